"""What a writer needs less often: a ticket's odds, kings, parts of the card and special rates."""

from collections.abc import Callable, Sequence
from functools import partial

from pos.drafts.draft import Draft
from pos.games.pay_table import STANDARD
from pos.games.rules import WagerRule
from pos.i18n import tr
from pos.papers.play_text import area_label
from pos.records.games import HousePayTable
from pos.ui.counter.sell.pattern_prompts import Edit
from pos.ui.counter.sell.special_buttons import on_rate
from pos.ui.widgets.parts import Button, Placed, alt_digit, button_grid, label, row
from pos.ui.widgets.prompt import ClosingButton, Prompt, menu_prompt


def more_prompt(
    draft: Draft, pay_tables: Sequence[HousePayTable], rule: WagerRule, edit: Edit, first: Sequence[Button]
) -> Prompt:
    def button(words: str, change: Callable[[Draft], Draft], keys: str = "") -> Button:
        return ClosingButton(words, partial(edit, change), keys)

    rules = draft.rules
    body: list[Placed] = [*first]
    if rules.forms_groups:
        body.append(button(tr("Make every mark a king"), lambda draft: draft.in_groups_of(1), "F6"))
    if rules.areas:
        areas = (
            button(area_label(name), partial(Draft.marking, marks=(cells,)), f"Alt+{name[0].upper()}")
            for name, cells in rules.areas.items()
        )
        body += [label(tr("Play a part of the card"), "small"), row(*areas)]
    if pay_tables[1:] or draft.pay_table_name != STANDARD:
        names = [button(each.name, partial(on_rate, each, rule), alt_digit(n)) for n, each in enumerate(pay_tables, 1)]
        caption = tr("Pay table: now {pay_table_name}", pay_table_name=draft.pay_table_name)
        body += [label(caption, "small"), button_grid(names, 3)]
    return menu_prompt(tr("More"), *body)
