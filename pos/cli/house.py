"""`init`, `staff` and `settings`: a manager's set-up."""

import click

from pos.cli.desk import Desk, at_desk, read_pairs
from pos.counter import staff as staffing
from pos.counter.founding import found_house
from pos.counter.people import Person, Role, Session
from pos.counter.setting_changes import change_settings
from pos.counter.setting_list import this_computers_zone
from pos.counter.settings import Settings

_ROLE = click.Choice([role.value for role in Role], case_sensitive=False)


@click.command()
@click.option("--casino", required=True, metavar="NAME")
@click.option("--manager", required=True, metavar="NAME", help="Their password is MOKO_NEW_PASSWORD.")
@click.option("--timezone", metavar="ZONE", help="Such as America/Los_Angeles. By default, this computer's.")
@click.option("--practice", is_flag=True, help="Mark every screen and paper PRACTICE.")
@at_desk
def init(desk: Desk, casino: str, manager: str, timezone: str | None, practice: bool) -> None:
    """Set up a house in an empty home."""
    session = found_house(
        desk.home,
        casino=casino,
        timezone=this_computers_zone() if timezone is None else timezone,
        manager=manager,
        password=desk.new_password(),
        practice=practice,
        station=desk.station,
    )
    house = desk.house = session.house
    values = house.settings().values
    desk.answer_of_names(
        session,
        {
            "home": str(house.home),
            "casino": values["casino"],
            "timezone": values["timezone"],
            "practice": practice,
        },
        f"{values['casino']} is set up in {house.home}, on {values['timezone']} time.",
    )


@click.group(no_args_is_help=False)
def staff() -> None:
    """Add, change and list staff."""


def _facts(person: Person) -> dict[str, object]:
    return {"name": person.name, "roles": person.roles, "active": person.active}


def _words(person: Person) -> str:
    return f"{person.name}: {', '.join(person.roles)}{'' if person.active else ' (switched off)'}"


@staff.command()
@click.argument("name")
@click.option("--role", "roles", type=_ROLE, multiple=True, required=True, help="One or more.")
@click.argument("more_roles", metavar="[ROLE]...", type=_ROLE, nargs=-1)
@at_desk
def add(desk: Desk, name: str, roles: tuple[str, ...], more_roles: tuple[str, ...]) -> None:
    """Add someone, with the password in MOKO_NEW_PASSWORD."""
    session = desk.sign_in()
    person = staffing.add_staff(session, name, [*map(Role, roles + more_roles)], desk.new_password())
    desk.answer_of_names(session, _facts(person), _words(person))


@staff.command()
@click.argument("name")
@click.option("--role", "roles", type=_ROLE, multiple=True, help="All the roles that they now hold.")
@click.option("--active/--inactive", default=None, help="Switch their sign-in on or off.")
@click.option("--new-password", is_flag=True, help="Set their password to MOKO_NEW_PASSWORD.")
@at_desk
def change(desk: Desk, name: str, roles: tuple[str, ...], active: bool | None, new_password: bool) -> None:
    """Change someone's roles, sign-in or password."""
    person = staffing.change_staff(
        desk.sign_in(),
        name,
        roles=[*map(Role, roles)] or None,
        active=active,
        password=desk.new_password() if new_password else None,
    )
    desk.answer(_facts(person), _words(person))


@staff.command("list")
@at_desk
def list_(desk: Desk) -> None:
    """Everyone, with their roles."""
    people = staffing.list_staff(desk.sign_in())
    desk.answer({"staff": [*map(_facts, people)]}, "\n".join(map(_words, people)))


@click.group(no_args_is_help=False)
def settings() -> None:
    """Show and change the house's settings."""


def _show(desk: Desk, session: Session, current: Settings) -> None:
    words = "\n".join(f"{key} = {value}" for key, value in current.values.items())
    desk.answer_of_names(session, {"version": current.version, "settings": current.values}, words)


@settings.command()
@at_desk
def show(desk: Desk) -> None:
    """The settings in force."""
    session = desk.sign_in()
    _show(desk, session, session.house.settings())


@settings.command("set")
@click.argument("changes", metavar="KEY=VALUE...", nargs=-1, required=True)
@at_desk
def set_(desk: Desk, changes: tuple[str, ...]) -> None:
    """Put a new version in force. Tickets already sold keep their terms."""
    typed, session = read_pairs(changes, "keno.method=random"), desk.sign_in()
    _show(desk, session, change_settings(session, typed))


COMMANDS = (init, staff, settings)
