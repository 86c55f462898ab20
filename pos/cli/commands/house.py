"""`init`, `staff`, `settings` and passwords."""

import os

import click
from msgspec import structs

from pos.api.entry import OpenHouse, SetUpHouse
from pos.api.staff import AddStaff, ChangeOwnPassword, ChangeSettings, ChangeStaff, ListStaff, NewRecoveryCode, Recover
from pos.cli.context import CliContext, with_context
from pos.cli.options import database_option, read_pairs
from pos.errors import ErrorCode, Refusal
from pos.i18n import tr, translatable
from pos.money import dollars, read_dollars
from pos.records.people import Person, Role
from pos.settings.definitions import SETTINGS, STANDARD_CONTROLS, this_computers_zone
from pos.settings.house import Settings

_KEEP = translatable("The recovery code is {code}. Keep it in the safe: it sets a manager's lost password.")
_ROLE = click.Choice([role.value for role in Role], case_sensitive=False)


@click.command()
@click.option("--casino", required=True, metavar="NAME")
@click.option("--manager", required=True, metavar="NAME", help="Their password is MOKO_NEW_PASSWORD.")
@click.option("--timezone", metavar="ZONE", help="Such as America/Los_Angeles. By default, this computer's.")
@click.option("--practice", is_flag=True, help="Mark every screen, ticket and slip PRACTICE.")
@click.option(
    "--controls",
    type=click.Choice(SETTINGS["controls"].choices, case_sensitive=False),
    default=STANDARD_CONTROLS,
    help="Standard logs a risky act for review. Strict also stops it until a supervisor approves.",
)
@database_option
@with_context
def init(
    context: CliContext,
    casino: str,
    manager: str,
    timezone: str | None,
    practice: bool,
    controls: str,
    database: str | None,
) -> None:
    """Set up a house in an empty home."""
    zone = this_computers_zone() if timezone is None else timezone
    set_up = SetUpHouse(casino, zone, manager, context.new_password(), practice, database, {"controls": controls})
    context.use_sign_in(context.call(set_up))
    house, code = context.house, context.call(NewRecoveryCode()).code
    values, where = house.settings.values, house.database if database else house.home
    lines = [
        tr(
            "{casino} is set up in {place}, on {zone} time.",
            casino=values["casino"],
            place=where,
            zone=values["timezone"],
        ),
        tr(_KEEP, code=code),
        tr("Add a supervisor (`moko staff add NAME --role approver`): a manager alone cannot pay a large win."),
    ]
    if controls == STANDARD_CONTROLS:
        lines.append(tr("With more than one person on duty, use strict controls: `moko settings set controls=strict`."))
    context.answer_with_font_warning(
        {
            "home": str(house.home),
            "database": house.database,
            "casino": values["casino"],
            "timezone": values["timezone"],
            "practice": practice,
            "recovery_code": code,
        },
        "\n".join(lines),
    )


@click.group(no_args_is_help=False)
def staff() -> None:
    """Add, change and list staff."""


def _facts(person: Person) -> dict[str, object]:
    facts = {"name": person.name, "roles": person.roles, "active": person.active, "ceiling_cents": person.ceiling_cents}
    return {**facts, **({"outlet": person.outlet} if person.outlet else {})}


def _words(person: Person) -> str:
    roles = ", ".join(role.word for role in person.roles)
    if person.outlet:
        roles = tr("{roles} at {outlet}", roles=roles, outlet=person.outlet)
    if person.ceiling_cents:
        roles = tr("{roles}, up to {amount}", roles=roles, amount=dollars(person.ceiling_cents))
    return (
        f"{person.name}: {roles}"
        if person.active
        else tr("{name}: {roles} (deactivated)", name=person.name, roles=roles)
    )


_ceiling_option = click.option(
    "--ceiling", metavar="AMOUNT", help="The most that they approve under strict controls. 0 is no ceiling."
)
_outlet_option = click.option("--outlet", metavar="NAME", help="They work only at this outlet, and see only it.")


def _save(context: CliContext, request: AddStaff | ChangeStaff) -> Person:
    """A supervisor who is standing by approves it, so that the person is independent of the manager at once."""
    if request.password and "MOKO_APPROVER" in os.environ:
        try:
            return context.call(structs.replace(request, witnessed=True))
        except Refusal as refusal:
            if refusal.code not in (ErrorCode.APPROVAL_NEEDED, ErrorCode.SIGN_IN_FAILED):
                raise
    return context.call(request)


@staff.command()
@click.argument("name")
@click.option("--role", "roles", type=_ROLE, multiple=True, required=True, help="One or more.")
@_ceiling_option
@_outlet_option
@click.argument("more_roles", metavar="[ROLE]...", type=_ROLE, nargs=-1)
@with_context
def add(
    context: CliContext,
    name: str,
    roles: tuple[str, ...],
    more_roles: tuple[str, ...],
    ceiling: str | None,
    outlet: str | None,
) -> None:
    """Add someone, with the password in MOKO_NEW_PASSWORD."""
    context.sign_in()
    held, most = tuple(map(Role, roles + more_roles)), read_dollars(ceiling or "0")
    person = _save(context, AddStaff(name, held, context.new_password(), most, outlet=outlet or ""))
    context.answer_with_font_warning(_facts(person), _words(person))


@staff.command()
@click.argument("name")
@click.option("--role", "roles", type=_ROLE, multiple=True, help="All the roles that they now hold.")
@click.option("--active/--inactive", default=None, help="Activate or deactivate them.")
@click.option("--new-password", is_flag=True, help="Set their password to MOKO_NEW_PASSWORD.")
@_ceiling_option
@_outlet_option
@click.option("--no-outlet", is_flag=True, help="Make them one of the house's own staff.")
@with_context
def change(
    context: CliContext,
    name: str,
    roles: tuple[str, ...],
    active: bool | None,
    new_password: bool,
    ceiling: str | None,
    outlet: str | None,
    no_outlet: bool,
) -> None:
    """Change someone's roles, sign-in or password."""
    if outlet == "" or (outlet and no_outlet):
        raise click.UsageError(tr("Give either --outlet or --no-outlet."))
    context.sign_in()
    secret = context.new_password() if new_password else None
    most = None if ceiling is None else read_dollars(ceiling)
    held, place = tuple(map(Role, roles)) or None, "" if no_outlet else outlet
    person = _save(context, ChangeStaff(name, held, active, secret, most, outlet=place))
    context.answer(_facts(person), _words(person))


@staff.command("list")
@with_context
def list_(context: CliContext) -> None:
    """Everyone, with their roles."""
    people = context.call(ListStaff())
    context.answer({"staff": [*map(_facts, people)]}, "\n".join(map(_words, people)))


@click.group(no_args_is_help=False)
def settings() -> None:
    """Show and change the house's settings."""


def _show(context: CliContext, current: Settings) -> None:
    words = "\n".join(f"{key} = {value}" for key, value in current.values.items())
    context.answer_with_font_warning({"version": current.version, "settings": current.values}, words)


@settings.command()
@with_context
def show(context: CliContext) -> None:
    """The settings in force."""
    context.sign_in()
    _show(context, context.house.settings)


@settings.command("set")
@click.argument("changes", metavar="KEY=VALUE...", nargs=-1, required=True)
@with_context
def set_(context: CliContext, changes: tuple[str, ...]) -> None:
    """Put a new version in force. Tickets already sold keep their terms."""
    _show(context, context.call(ChangeSettings(read_pairs(changes, "keno.method=random"))))


@click.command()
@click.option("--pin", is_flag=True, help="Set the PIN that unlocks an idle station, and not the password.")
@with_context
def password(context: CliContext, pin: bool) -> None:
    """Change your own password to MOKO_NEW_PASSWORD."""
    context.sign_in()
    new = context.new_password()
    context.call(ChangeOwnPassword(context.password, pin=new) if pin else ChangeOwnPassword(context.password, new))
    context.answer({}, tr("Your PIN is changed.") if pin else tr("Your password is changed."))


@click.command()
@click.option("--manager", required=True, metavar="NAME")
@with_context
def recover(context: CliContext, manager: str) -> None:
    """Set a manager's password to MOKO_NEW_PASSWORD, with the code in MOKO_RECOVERY_CODE."""
    context.call(OpenHouse())
    code = context.secret("MOKO_RECOVERY_CODE", tr("Recovery code"))
    _, made = context.call(Recover(code, manager, context.new_password()))
    context.answer(
        {"recovery_code": made.code},
        "\n".join([tr("The password is set, and that code is used up."), tr(_KEEP, code=made.code)]),
    )


@click.command("recovery-code")
@with_context
def recovery_code(context: CliContext) -> None:
    """Make a new recovery code, and retire the old."""
    made = context.call(NewRecoveryCode())
    context.print_and_answer(made, {"recovery_code": made.code}, tr(_KEEP, code=made.code))


COMMANDS = (init, staff, settings, password, recover, recovery_code)
