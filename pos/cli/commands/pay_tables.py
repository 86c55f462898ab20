"""`chart`: checking, importing and listing pay tables, and the players' brochure."""

from fractions import Fraction
from pathlib import Path

import click

from pos.api.games import ListPayTables, ListPayTableVersions, SavePayTable, WithdrawPayTable
from pos.cli.context import CliContext, with_context
from pos.cli.options import FILE, NUMBER, game_argument
from pos.cli.pay_table_file import bet_option, read_file
from pos.cli.rate_terms import terms_facts, terms_options
from pos.games.pay_table import STANDARD, PayTable, write_pay_table
from pos.games.rules import ExactCents, Rules
from pos.i18n import sentences, tr
from pos.money import dollars, plain_dollars
from pos.papers.brochure import save_brochure
from pos.papers.prizes import unsold_bets
from pos.pay_table_files.reader import PayTableFile
from pos.records.games import pay_table_named
from pos.records.office.pay_table_versions import prizes_of_version, versions_named
from pos.records.rate_terms import RateTerms
from pos.wording import one_in, percent, spans
from printing.layout import width_of

_file_argument = click.argument("file", type=Path)
_name_option = click.option("--name", default=STANDARD, metavar="NAME", help="A special rate's name.")


@click.group("chart", no_args_is_help=False)
def pay_table() -> None:
    """Check, import and list pay tables."""


def _exact_dollars(cents: ExactCents) -> str:
    """`0.85`, or `6/7` where that is not whole cents."""
    return plain_dollars(int(cents)) if cents.denominator == 1 else str(Fraction(cents, 100))


def _facts(rules: Rules, found: PayTable) -> dict[str, object]:
    columns = [
        {
            "spots": spots,
            "bet": plain_dollars(bet),
            "prizes": {catch: _exact_dollars(pays) for catch, pays in found.prizes(spots, bet).items()},
            "return": float(odds.returns),
        }
        for spots in found.spot_counts
        for bet, odds in found.column_odds(rules, spots).items()
    ]
    return {
        "rows": [{"spots": spots, "catch": catch, "pays": _exact_dollars(pays)} for spots, catch, pays in found.rows],
        "returns": {spots: float(found.odds(rules, spots).returns) for spots in found.spot_counts},
        **({} if found.is_for_a_dollar else {"columns": columns}),
    }


def _row(spots: str, returns: str, any_win: str, prizes: str) -> str:
    def gap(text: str, width: int) -> str:
        return " " * (width - width_of(text))

    width = max(5, width_of(tr("Spots")))
    return f"{gap(spots, width)}{spots} {gap(returns, 9)}{returns}  {any_win}{gap(any_win, 13)} {prizes}"


def _words(rules: Rules, found: PayTable) -> str:
    heading = tr("Prizes for a dollar, by catch") if found.is_for_a_dollar else tr("The bet, and its prizes by catch")
    lines = [_row(tr("Spots"), tr("Return"), tr("Any win"), heading)]
    for spots in found.spot_counts:
        for bet, odds in found.column_odds(rules, spots).items():
            prizes = "  ".join(f"{catch}: {_exact_dollars(pays)}" for catch, pays in found.prizes(spots, bet).items())
            stated = prizes if found.is_for_a_dollar else f"{dollars(bet):<7} {prizes}"
            lines.append(_row(str(spots), percent(odds.returns, 2), one_in(odds.any_win), stated))
    if unsold := set(rules.spot_counts) - set(found.spot_counts):
        if rules.balls_are_cells:
            lines.append(tr("It sells no ticket of {numbers} spots.", numbers=spans(unsold)))
        else:
            lines.append(tr("It sells no ticket of {numbers} corners.", numbers=spans(unsold)))
    return "\n".join(lines)


def _file_facts(rules: Rules, found: PayTableFile) -> dict[str, object]:
    return {**_facts(rules, found.pay_table), "notes": list(found.notes)}


def _file_words(rules: Rules, found: PayTableFile) -> str:
    return "\n".join([_words(rules, found.pay_table), *(tr("Note: {note}", note=note) for note in found.notes)])


@pay_table.command()
@game_argument
@_file_argument
@bet_option
@with_context
def check(context: CliContext, rules: Rules, file: Path, file_bet: str | None) -> None:
    """Read a CSV, xlsx or HTML pay table, and show what it returns. It needs no house."""
    found = read_file(rules, file, file_bet)
    context.answer(_file_facts(rules, found), _file_words(rules, found))


@pay_table.command("import")
@game_argument
@_file_argument
@bet_option
@_name_option
@click.option("--confirm", is_flag=True, help="Even if it returns 100% or more.")
@terms_options
@with_context
def import_(
    context: CliContext,
    rules: Rules,
    file: Path,
    file_bet: str | None,
    name: str,
    confirm: bool,
    terms: RateTerms | None,
) -> None:
    """Put a pay table in force, in place of the whole of the old one. Tickets already sold keep theirs."""
    found = read_file(rules, file, file_bet)
    saved = context.call(SavePayTable(rules, name, found.pay_table, confirm, terms))
    in_force = tr(
        "Version {version} is in force as {game}'s {name} pay table.",
        version=saved.version,
        game=rules.title,
        name=saved.name,
    )
    unsold = unsold_bets(context.house.settings, rules, saved.pay_table)
    words = f"{_file_words(rules, found)}\n{sentences(in_force, saved.terms.words(rules), unsold)}"
    facts = {"name": saved.name, "version": saved.version, **_file_facts(rules, found), **terms_facts(saved.terms)}
    context.answer(facts, words)


@pay_table.command("list")
@game_argument
@with_context
def list_(context: CliContext, rules: Rules) -> None:
    """The pay tables on sale."""
    found = context.call(ListPayTables(rules))
    facts = [
        {"name": each.name, "version": each.version, **_facts(rules, each.pay_table), **terms_facts(each.terms)}
        for each in found
    ]
    words = (
        tr("{name}, version {version}", name=each.name, version=each.version)
        + f"\n{each.terms.words(rules)}".rstrip()
        + f"\n{_words(rules, each.pay_table)}"
        for each in found
    )
    context.answer({"charts": facts}, "\n\n".join(words))


@pay_table.command()
@game_argument
@click.option("--name", metavar="NAME", help="Only this pay table's.")
@with_context
def versions(context: CliContext, rules: Rules, name: str | None) -> None:
    """Every version of a game's pay tables, the newest first."""
    every, settings = context.call(ListPayTableVersions(rules)), context.house.settings
    found = every if name is None else versions_named(every, name)
    facts = [
        {
            "name": each.name,
            "version": each.version,
            "at": settings.local(each.at).isoformat(),
            "by": each.by,
            "approver": each.approver,
            "in_force": each.in_force,
            "withdrawn": each.pay_table is None,
            **terms_facts(each.terms),
        }
        for each in found
    ]
    lines = (f"{each.words(settings)}  {each.terms.words(rules)}".rstrip() for each in found)
    context.answer({"versions": facts}, "\n".join(lines))


@pay_table.command()
@game_argument
@_name_option
@click.option("--version", type=NUMBER, metavar="N", help="An earlier version. By default, the one in force.")
@with_context
def export(context: CliContext, rules: Rules, name: str, version: int | None) -> None:
    """Print a pay table as CSV, to edit and import."""
    text = write_pay_table(
        prizes_of_version(context.call(ListPayTableVersions(rules)), name, version)
        if version
        else pay_table_named(context.call(ListPayTables(rules)), name).pay_table
    )
    context.answer({"csv": text}, text.rstrip())


@pay_table.command()
@game_argument
@click.argument("name")
@with_context
def withdraw(context: CliContext, rules: Rules, name: str) -> None:
    """Stop selling a special rate."""
    gone = context.call(WithdrawPayTable(rules, name))
    context.answer({"name": gone.name}, tr("{name} is no longer sold.", name=gone.name))


@pay_table.command()
@game_argument
@click.option("--pdf", required=True, type=FILE)
@with_context
def brochure(context: CliContext, rules: Rules, pdf: Path) -> None:
    """Save the rules, prizes and limit for players."""
    pay_tables, settings = context.call(ListPayTables(rules)), context.house.settings
    saved = save_brochure(settings, pay_tables, rules, settings.business_date(context.client.now()), pdf.absolute())
    context.answer({"pdf": str(saved)}, tr("Saved {file}", file=pdf))


COMMANDS = (pay_table,)
