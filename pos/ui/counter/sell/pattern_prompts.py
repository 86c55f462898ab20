"""Marking many numbers at once: stock way patterns, rows and columns, and the house's saved patterns."""

from collections.abc import Callable
from functools import partial

from pos.api.patterns import RemovePattern, SavePattern
from pos.drafts.draft import Draft
from pos.games.patterns import Pattern, columns_of, rows_of, stock_patterns
from pos.games.play import Play
from pos.games.rules import Cell, Rules
from pos.i18n import tr
from pos.ui.runtime.station import Station
from pos.ui.widgets.form_prompt import form_prompt
from pos.ui.widgets.parts import Button, Placed, button_grid, column, field, label, row
from pos.ui.widgets.prompt import ClosingButton, Prompt, menu_prompt

Edit = Callable[[Callable[[Draft], Draft]], object]


def patterns_prompt(station: Station, rules: Rules, edit: Edit, use: Callable[[Pattern], object]) -> Prompt:
    def button(words: str, action: Callable[[], object], keys: str = "") -> Button:
        return ClosingButton(words, action, keys, look="")

    def adding(words: str, cells: tuple[Cell, ...]) -> Button:
        return button(words, partial(edit, lambda draft: draft.adding(*cells)))

    def grouping(words: str, size: int, keys: str) -> Button:
        return button(words, partial(edit, lambda draft: draft.in_groups_of(size)), keys)

    def section(caption: str, buttons: Placed) -> Placed:
        return column(label(caption, "small"), buttons, gap=3)

    body: list[Placed] = []
    if saved := station.state.games[rules.key].patterns:
        buttons = [button(each.name, partial(use, each), f"Alt+{place}") for place, each in enumerate(saved, 1)]
        if station.state.person.manages_house:
            buttons.append(button(tr("Remove one"), partial(_ask_to_remove, station, rules), "Alt+R"))
        body.append(section(tr("The house's patterns"), button_grid(buttons, 4)))
    if rules.forms_groups:
        stock = (button(each.name, partial(use, each), f"F{n}") for n, each in enumerate(stock_patterns(rules), 5))
        rows = (adding(f"{cells[0]}–{cells[-1]}", cells) for cells in rows_of(rules))
        columns = (adding(f"{cells[0]} ↓", cells) for cells in columns_of(rules))
        sizes = (grouping(tr("Groups of {size}", size=size), size, f"F{size}") for size in (2, 3, 4))
        body += [
            section(tr("Way tickets"), row(*stock, gap=4)),
            section(tr("Mark a row"), row(*rows, gap=4)),
            section(tr("Mark a column"), row(*columns, gap=4)),
            section(tr("Group the marked numbers, from the lowest"), row(*sizes, gap=4)),
        ]
    return menu_prompt(tr("Patterns"), *body)


def ask_to_save_pattern(station: Station, play: Play) -> None:
    name = field(tr("Pattern's name"))

    def save() -> None:
        station.do(SavePattern(name.text(), play), lambda _: station.say(tr("Saved. Find it under Patterns (Alt+V).")))

    words = tr("Every writer can then call up these marks and this wager by name.")
    station.ask(form_prompt(tr("Save as a pattern"), words, tr("Save"), save, [[name]]))


def _ask_to_remove(station: Station, rules: Rules) -> None:
    def ask(name: str) -> None:
        remove = partial(station.do, RemovePattern(rules, name), lambda _: station.say(tr("The pattern is removed.")))
        words = tr("Tickets already sold are not affected.")
        station.ask(Prompt(tr("Remove {name}?", name=name), words, tr("Remove it"), remove, look="grave"))

    saved = enumerate(station.state.games[rules.key].patterns, 1)
    buttons = [Button(each.name, partial(ask, each.name), f"Alt+{place}") for place, each in saved]
    station.ask(menu_prompt(tr("Remove which pattern?"), button_grid(buttons, 3)))
