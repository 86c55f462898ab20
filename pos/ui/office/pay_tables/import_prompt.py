"""Importing a pay table: choosing a file or pasting, answering its questions, and checking what was understood."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from pos.errors import BadInput
from pos.games.rules import Rules
from pos.i18n import tr
from pos.pay_table_files import Source
from pos.pay_table_files.questions import NO_ANSWERS, Answers, BetQuestion, Question, typed_bet
from pos.pay_table_files.reader import PayTableFile
from pos.pay_table_files.tables import CellTable, tables_in, tables_pasted
from pos.ui.dialogs.files import file_prompt
from pos.ui.office.pay_tables.import_preview import source_view, understood_view
from pos.ui.runtime.station import Station
from pos.ui.widgets.parts import (
    STRETCH,
    ShortLabel,
    alt_digit,
    button_grid,
    column,
    frame,
    label,
    row,
    scrolling,
)
from pos.ui.widgets.prompt import ClosingButton, Prompt, number_prompt


@dataclass(frozen=True)
class _Reading:
    source: Source
    answers: Answers
    outcome: PayTableFile | BadInput


def _read(source: Source, answers: Answers) -> _Reading:
    try:
        return _Reading(source, answers, source.read(answers))
    except BadInput as refusal:
        return _Reading(source, answers, refusal)


class PayTableImport:
    """`use` is given the source's name and the pay table, once the manager has seen it. Nothing goes into force."""

    def __init__(self, station: Station, rules: Rules, use: Callable[[str, PayTableFile], object]) -> None:
        self._station, self._rules, self._use = station, rules, use

    def start(self, browser_height: int) -> None:
        kinds = (tr("Pay tables") + " (*.csv *.tsv *.txt *.xlsx *.htm *.html)", tr("All files") + " (*)")
        paste = ClosingButton(tr("Paste a copied table"), self.paste, "F6")
        self._station.ask(file_prompt(self._title, ";;".join(kinds), self.open, browser_height, paste))

    def open(self, path: Path) -> None:
        self._load(path.name, partial(tables_in, path))

    def paste(self) -> None:
        copied = QGuiApplication.clipboard().mimeData()
        text, html = (copied.text(), copied.html()) if copied else ("", "")
        self._load(tr("Clipboard"), partial(tables_pasted, text, html))

    @property
    def _title(self) -> str:
        return tr("Import a {game} pay table", game=self._rules.title)

    def _load(self, name: str, tables: Callable[[], list[CellTable]]) -> None:
        self._station.in_background(lambda: _read(Source(self._rules, name, tables()), NO_ANSWERS), self._show)

    def _reread(self, reading: _Reading, answers: Answers) -> None:
        self._station.in_background(partial(_read, reading.source, answers), self._show)

    def _show(self, reading: _Reading) -> None:
        def confirm() -> None:
            if isinstance(outcome, PayTableFile):
                self._use(source.name, outcome)

        source, outcome = reading.source, reading.outcome
        tools = [ClosingButton(tr("Paste again"), self.paste, "F6")]
        if reading.answers != NO_ANSWERS:
            tools.insert(0, ClosingButton(tr("Undo answers"), partial(self._reread, reading, NO_ANSWERS), "F7"))
        yes, ask_bet = "", partial(self._ask_bet, reading)
        if isinstance(outcome, PayTableFile):
            heading, understood = tr("What was understood"), understood_view(self._rules, outcome)
            yes = tr("Load into the editor")
            if outcome.bet_is_open:
                tools.insert(0, ClosingButton(tr("Another bet"), ask_bet, "F5"))
        elif isinstance(outcome, Question):
            choices = [
                ClosingButton(words, partial(self._reread, reading, reading.answers | answer), alt_digit(n))
                for n, (words, answer) in enumerate(outcome.choices.items(), 1)
            ]
            if isinstance(outcome, BetQuestion):
                choices.append(ClosingButton(tr("Another bet"), ask_bet, "F5"))
            heading = tr("It can be read more than one way")
            understood = frame(column(label(outcome.asks, "strong", wrap=True), button_grid(choices, 2), STRETCH))
        else:
            heading = tr("It cannot be read")
            understood = frame(column(label(outcome.message, "wrong", wrap=True), STRETCH))
        table, right = source.table(reading.answers), scrolling(understood)
        left = scrolling(source_view(table))
        name = f"{source.name} · {table.sheet}" if table.sheet else source.name
        sides = row(
            (column(ShortLabel(name, "heading"), (left, 1)), 1), (column(ShortLabel(heading, "heading"), (right, 1)), 1)
        )
        prompt = Prompt(self._title, "", yes, confirm, (sides, 1), beside=frame(row(*tools)), whole=True)
        self._station.ask(prompt)
        right.setFocus()  # so that the arrow and page keys scroll it

    def _ask_bet(self, reading: _Reading) -> None:
        answers = [reading.answers]
        prompt = number_prompt(
            tr("Which bet are the prizes for?"), lambda text: answers.append(reading.answers | typed_bet(text)), {}
        )
        prompt.closed.connect(lambda: self._reread(reading, answers[-1]))  # Cancel goes back too
        self._station.ask(prompt)
