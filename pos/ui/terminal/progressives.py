"""Playing a progressive at the terminal, where it is the only way to choose a special rate."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pos.drafts.draft import Draft
from pos.errors import BadInput, ErrorCode
from pos.games.pay_table import STANDARD
from pos.games.rules import WagerRule
from pos.i18n import tr
from pos.money import dollars
from pos.papers.meter_text import offer_words
from pos.records.meters import Meter
from pos.records.players.board import BoardGame
from pos.ui.widgets.parts import alt_digit, label
from pos.ui.widgets.prompt import ClosingButton, Prompt, menu_prompt


def progressives_prompt(game: BoardGame, choose: Callable[[Meter | None], object]) -> Prompt:
    buttons = [
        ClosingButton(f"{dollars(each.cents)}  ·  {offer_words(each)}", partial(choose, each), alt_digit(n))
        for n, each in enumerate(game.meters, 1)
    ]
    sharing = label(tr("Tickets that hit in the same game share the meter."), wrap=True)
    without = ClosingButton(tr("Play without a progressive"), partial(choose, None), "F5")
    return menu_prompt(tr("Progressives"), sharing, *buttons, without)


def on_meter(draft: Draft, meter: Meter | None, rule: WagerRule) -> Draft:
    """With no meter, it is back on the standard pay table, at one of the wager keys."""
    if meter:
        return replace(draft, pay_table_name=meter.terms.pay_table_name, wager_cents=meter.terms.price_cents)
    wager = draft.wager_cents if draft.wager_cents in rule.keys_cents else rule.keys_cents[0]
    return replace(draft, pay_table_name=STANDARD, wager_cents=wager)


def marks_wanted(meter: Meter) -> str:
    return tr("This progressive takes {spots}.", spots=meter.terms.rules.spots_label(meter.terms.spots))


def check_marks(draft: Draft, meter: Meter | None) -> None:
    """Any other spot count would be sold on the special rate, with no meter to win."""
    if meter and draft.new_ticket().play.spots != meter.terms.spots:
        raise BadInput(ErrorCode.BAD_MARKS, marks_wanted(meter))
