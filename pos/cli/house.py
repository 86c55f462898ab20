"""`init`, `staff`, `settings` and passwords."""

from functools import partial

import click

from pos.cli.desk import Desk, at_desk
from pos.cli.options import database_option, read_pairs
from pos.counter import recovery
from pos.counter import staff as staffing
from pos.counter.founding import found_house
from pos.counter.house import open_house
from pos.counter.people import Person, Role, Session
from pos.counter.setting_changes import change_settings
from pos.counter.setting_list import this_computers_zone
from pos.counter.settings import Settings

_KEEP = "The recovery code is {}. Keep it in the safe: it sets a manager's lost password."
_ROLE = click.Choice([role.value for role in Role], case_sensitive=False)


@click.command()
@click.option("--casino", required=True, metavar="NAME")
@click.option("--manager", required=True, metavar="NAME", help="Their password is MOKO_NEW_PASSWORD.")
@click.option("--timezone", metavar="ZONE", help="Such as America/Los_Angeles. By default, this computer's.")
@click.option("--practice", is_flag=True, help="Mark every screen and paper PRACTICE.")
@database_option
@at_desk
def init(desk: Desk, casino: str, manager: str, timezone: str | None, practice: bool, database: str | None) -> None:
    """Set up a house in an empty home."""
    session = found_house(
        desk.home,
        casino=casino,
        timezone=this_computers_zone() if timezone is None else timezone,
        manager=manager,
        password=desk.new_password(),
        practice=practice,
        station=desk.station,
        database=database,
    )
    house = desk.house = session.house
    values, code = house.settings().values, recovery.new_recovery_code(session).code
    where = house.store.name if database else house.home
    desk.answer_of_names(
        session,
        {
            "home": str(house.home),
            "database": house.store.name,
            "casino": values["casino"],
            "timezone": values["timezone"],
            "practice": practice,
            "recovery_code": code,
        },
        f"{values['casino']} is set up in {where}, on {values['timezone']} time.\n{_KEEP.format(code)}\n"
        "Add an approver (`moko staff add NAME --role approver`): a manager alone cannot pay a large win.",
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
    held, secret = [*map(Role, roles + more_roles)], desk.new_password()
    person = desk.approved(session, lambda acting: staffing.add_staff(acting, name, held, secret))
    desk.answer_of_names(session, _facts(person), _words(person))


@staff.command()
@click.argument("name")
@click.option("--role", "roles", type=_ROLE, multiple=True, help="All the roles that they now hold.")
@click.option("--active/--inactive", default=None, help="Switch their sign-in on or off.")
@click.option("--new-password", is_flag=True, help="Set their password to MOKO_NEW_PASSWORD.")
@at_desk
def change(desk: Desk, name: str, roles: tuple[str, ...], active: bool | None, new_password: bool) -> None:
    """Change someone's roles, sign-in or password."""
    session, secret = desk.sign_in(), desk.new_password() if new_password else None
    change_them = partial(
        staffing.change_staff, name=name, roles=[*map(Role, roles)] or None, active=active, password=secret
    )
    person = desk.approved(session, change_them)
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
    _show(desk, session, desk.approved(session, lambda acting: change_settings(acting, typed)))


@click.command()
@click.option("--pin", is_flag=True, help="Set the PIN that unlocks an idle station, and not the password.")
@at_desk
def password(desk: Desk, pin: bool) -> None:
    """Change your own password to MOKO_NEW_PASSWORD."""
    session = desk.sign_in()
    staffing.change_own_password(session, desk.password, **{"pin" if pin else "new": desk.new_password()})
    desk.answer({}, f"Your {'PIN' if pin else 'password'} is changed.")


@click.command()
@click.option("--manager", required=True, metavar="NAME")
@at_desk
def recover(desk: Desk, manager: str) -> None:
    """Set a manager's password to MOKO_NEW_PASSWORD, with the code in MOKO_RECOVERY_CODE."""
    house = desk.house = open_house(desk.home)
    code = desk.secret("MOKO_RECOVERY_CODE", "Recovery code")
    _, made = recovery.recover(house, desk.station, code, manager, desk.new_password())
    desk.answer(
        {"recovery_code": made.code}, f"The password is set, and that code is used up.\n{_KEEP.format(made.code)}"
    )


@click.command("recovery-code")
@at_desk
def recovery_code(desk: Desk) -> None:
    """Make a new recovery code, and retire the old."""
    session = desk.sign_in()
    made = desk.approved(session, recovery.new_recovery_code)
    desk.print_and_answer(session, made, {"recovery_code": made.code}, _KEEP.format(made.code))


COMMANDS = (init, staff, settings, password, recover, recovery_code)
