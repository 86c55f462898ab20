"""Every version of a game's pay tables, each of which can be saved as a file."""

import re
from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QLayout

from pos.api.games import ListPayTableVersions
from pos.games.pay_table import PayTable, write_pay_table
from pos.games.rules import Rules
from pos.i18n import tr
from pos.papers.saving import save_file
from pos.records.office.pay_table_versions import PayTableVersion
from pos.ui.runtime.station import Station
from pos.ui.widgets.parts import STRETCH, column, frame, label, scrolling
from pos.ui.widgets.prompt import ClosingButton, menu_prompt


def show_versions(station: Station, rules: Rules, height: int) -> None:
    station.read(ListPayTableVersions(rules), partial(_show, station, rules, height))


def _show(station: Station, rules: Rules, height: int, versions: Sequence[PayTableVersion]) -> None:
    def export(version: PayTableVersion, pay_table: PayTable) -> None:
        name = re.sub(r"\W+", "-", version.name)
        path = station.home / "reports" / f"{rules.key}-{name}-version-{version.version}.csv"
        save = partial(save_file, write_pay_table(pay_table).encode(), path, "csv")
        station.in_background(save, lambda _: station.say(tr("Saved {path}", path=path)))

    def line(version: PayTableVersion) -> QLayout:
        words, terms = version.words(station.state.settings), version.terms.words(rules)
        button = ClosingButton(
            words, lambda: export(version, version.pay_table) if version.pay_table else None, look="line"
        )
        button.setEnabled(version.pay_table is not None)
        return column(button, *([label(terms, "small", wrap=True)] if terms else []), gap=2)

    lines = scrolling(frame(column(*map(line, versions), STRETCH)))
    lines.setMinimumHeight(height)
    advice = label(tr("Choose a version to save its prizes as a CSV file, which Import can load."), wrap=True)
    station.ask(menu_prompt(tr("Versions of the {game} pay tables", game=rules.title), advice, lines))
