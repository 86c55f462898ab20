"""`badge` and `card`."""

from pathlib import Path

import click

from pos.api.badges import (
    IssueBadge,
    IssueCard,
    ListBadges,
    OpenWithCard,
    ReadCardStanding,
    RecordIdentity,
    RevokeBadge,
    RevokeCard,
)
from pos.cli.context import CliContext, with_context
from pos.cli.failures import already_recorded
from pos.cli.options import FILE, F
from pos.i18n import sentences, tr
from pos.papers.badges import save_wallet_pdf
from pos.records.badges import CardStanding, IssuedBadge, read_identity

_name = click.argument("name")
_pdf_option = click.option(
    "--pdf",
    type=FILE,
    metavar="FILE",
    help="Save it wallet-size instead of printing it. Delete the file once it is printed.",
)


def _identity_options(command: F) -> F:
    born = click.option("--born", required=True, metavar="YYYY-MM-DD", help="The date of birth.")
    kind = click.option("--id-type", required=True, metavar="TEXT", help="The ID's type and state.")
    return born(kind(click.option("--id-number", required=True, metavar="TEXT")(command)))


@click.group(no_args_is_help=False)
def badge() -> None:
    """Staff badges. A badge's code does for a name, with its PIN as the password."""


@badge.command("print")
@_name
@_pdf_option
@with_context
def print_badge(context: CliContext, name: str, pdf: Path | None) -> None:
    """Print someone a badge, and retire their old one."""
    _hand_over(context, context.call(IssueBadge(name)), pdf)


@badge.command("revoke")
@_name
@with_context
def revoke_badge(context: CliContext, name: str) -> None:
    """Stop a lost badge from working."""
    name = context.call(RevokeBadge(name))
    context.answer({"name": name}, tr("{name}'s badge is revoked.", name=name))


@badge.command("list")
@with_context
def list_badges(context: CliContext) -> None:
    """Everyone who has a badge."""
    holders = context.call(ListBadges())
    lines = [each.name if each.has_pin else tr("{name} (needs a PIN)", name=each.name) for each in holders]
    facts = {"badges": [{"name": each.name, "has_pin": each.has_pin} for each in holders]}
    context.answer(facts, "\n".join(lines) or tr("Nobody has a badge."))


@click.group(no_args_is_help=False)
def card() -> None:
    """Players' cards and IDs. A card's code does for MOKO_PLAYER_PASSWORD."""


@card.command("open")
@_name
@_identity_options
@_pdf_option
@with_context
def open_with_card(context: CliContext, name: str, born: str, id_type: str, id_number: str, pdf: Path | None) -> None:
    """Open an account that has a card and no password."""
    context.sign_in()
    issued = context.call(OpenWithCard(name, read_identity(born, id_type, id_number)))
    with already_recorded(tr("The account is open. Make its card with `moko card print --no-password`.")):
        _hand_over(context, issued, pdf)


@card.command("id")
@_name
@_identity_options
@with_context
def record_id(context: CliContext, name: str, born: str, id_type: str, id_number: str) -> None:
    """Record a date of birth and an ID on an account."""
    context.sign_in()
    _show(context, context.call(RecordIdentity(name, read_identity(born, id_type, id_number))))


@card.command("print")
@_name
@click.option("--no-password", is_flag=True, help="A supervisor approves, in place of the player's password.")
@_pdf_option
@with_context
def print_card(context: CliContext, name: str, no_password: bool, pdf: Path | None) -> None:
    """Print an account's card, and retire its old one."""
    context.sign_in()
    password = "" if no_password else context.secret("MOKO_PLAYER_PASSWORD", tr("Player's password"))
    _hand_over(context, context.call(IssueCard(name, password)), pdf)


@card.command("revoke")
@_name
@with_context
def revoke_card(context: CliContext, name: str) -> None:
    """Stop a lost card from working."""
    _show(context, context.call(RevokeCard(name)))


@card.command()
@_name
@with_context
def show(context: CliContext, name: str) -> None:
    """Show an account's ID, and whether it has a card."""
    _show(context, context.call(ReadCardStanding(name)))


def _show(context: CliContext, standing: CardStanding) -> None:
    facts: dict[str, object] = {"name": standing.name, "has_card": standing.has_card}
    if identity := standing.identity:
        facts |= {"born": identity.born.isoformat(), "id_type": identity.kind, "id_number": identity.number}
    context.answer(facts, standing.words)


def _hand_over(context: CliContext, issued: IssuedBadge, pdf: Path | None) -> None:
    facts = {"name": issued.name, "code": issued.code}
    if pdf:
        path = save_wallet_pdf(issued, pdf)
        context.answer({**facts, "file": str(path)}, sentences(issued.advice, tr("Saved {path}", path=path)))
    else:
        context.print_and_answer(issued, facts, issued.advice)


COMMANDS = (badge, card)
