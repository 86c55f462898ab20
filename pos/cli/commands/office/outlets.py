"""`outlet`: the places that sell on the house's draws."""

from collections.abc import Sequence
from dataclasses import asdict

import click

from pos.api.admin.outlets import AddOutlet, ChangeOutlet, ListOutlets
from pos.cli.context import CliContext, with_context
from pos.games.progressive import read_percent
from pos.i18n import tr
from pos.money import read_dollars
from pos.records.outlets import Outlet, OutletFigures, OutletTotal

_commission_option = click.option("--commission", metavar="PERCENT", help="Its share of its write, such as 5 or 7.5.")
_limit_option = click.option("--pay-limit", metavar="AMOUNT", help="The most that it pays one player. 0 is no limit.")


@click.group(no_args_is_help=False)
def outlet() -> None:
    """Add, change and list the outlets that sell on the house's draws."""


@outlet.command()
@click.argument("name")
@_commission_option
@_limit_option
@with_context
def add(context: CliContext, name: str, commission: str | None, pay_limit: str | None) -> None:
    """Add an outlet. Then put stations and staff in it."""
    share, most = _terms(commission, pay_limit)
    made = context.call(AddOutlet(name, share or 0, most or 0))
    context.answer_with_font_warning(_facts(made), _words(made))


@outlet.command()
@click.argument("name")
@click.option("--name", "new_name", metavar="NAME", help="Its new name.")
@_commission_option
@_limit_option
@with_context
def change(context: CliContext, name: str, new_name: str | None, commission: str | None, pay_limit: str | None) -> None:
    """Change an outlet. A day that it has begun keeps its commission."""
    made = context.call(ChangeOutlet(name, new_name, *_terms(commission, pay_limit)))
    context.answer_with_font_warning(_facts(made), _words(made))


@outlet.command("list")
@with_context
def list_(context: CliContext) -> None:
    """Each outlet, with its commission and payout limit."""
    found = context.call(ListOutlets())
    words = "\n".join(map(_words, found)) or tr("The house has no outlets.")
    context.answer_with_font_warning({"outlets": [*map(_facts, found)]}, words)


def outlet_report_facts(totals: Sequence[OutletTotal]) -> dict[str, object]:
    facts: dict[str, object] = {
        "outlets": [{"name": each.outlet.name, **_figures(each.figures)} for each in totals if each.outlet]
    }
    for house in (each.figures for each in totals if not each.outlet):
        shared = ("tickets", "sales_cents", "voids_cents", "other_refunds_cents", "write_cents", "payouts_cents")
        facts["house_counter"] = {key: getattr(house, key) for key in shared}
    return facts


def _figures(figures: OutletFigures) -> dict[str, int]:
    return {**asdict(figures), "write_cents": figures.write_cents, "owes_cents": figures.owes_cents}


def _terms(commission: str | None, pay_limit: str | None) -> tuple[int | None, int | None]:
    return (
        None if commission is None else read_percent(commission),
        None if pay_limit is None else read_dollars(pay_limit),
    )


def _facts(each: Outlet) -> dict[str, object]:
    return {"name": each.name, "commission_percent": each.percent, "pay_limit_cents": each.pay_limit_cents}


def _words(each: Outlet) -> str:
    return tr("{label}: {text}", label=each.name, text=each.terms)


COMMANDS = (outlet,)
