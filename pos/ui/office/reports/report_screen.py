"""The day's reconciliation and every other report: on screen, and from there to a file or the receipt printer."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import TypeVar

from pos.api.admin.books import AddNote, ReadDayBook, ReadReport
from pos.api.admin.outlets import ListOutlets
from pos.api.request import Request
from pos.errors import BadInput, Failure
from pos.i18n import tr, translatable, trc
from pos.i18n.dates import show_date
from pos.papers.sheets import save_sheet_csv, save_sheet_pdf, save_sheet_xlsx
from pos.records.office.accounting import LedgerEntries
from pos.records.office.books import DayBook
from pos.records.office.reports import BY_OUTLET, FOR_ACCOUNTING, REPORT_TITLES, PlotDay, RangeReport, ReportKind
from pos.records.office.reviews import noted_words
from pos.records.outlets import Outlet
from pos.records.people import READ_BOOKS
from pos.settings.accounting import fiscal_year_start, whole_month
from pos.typed_text import read_day, read_number
from pos.ui.dialogs.files import offer_pdf
from pos.ui.office.reports.ledger_prompts import ask_to_export
from pos.ui.office.reports.recap_plot import RecapPlot
from pos.ui.office.reports.report_table import ReportTableView
from pos.ui.office.reports.tax_prompts import ask_about_tax_files
from pos.ui.runtime.station import Station
from pos.ui.runtime.worker import OnFailure
from pos.ui.screen import Screen
from pos.ui.widgets.form_prompt import form_prompt
from pos.ui.widgets.keypads import TouchKeyboard
from pos.ui.widgets.parts import (
    CENTER,
    STRETCH,
    Button,
    button_grid,
    column,
    field,
    frame,
    label,
    refill,
    row,
    scrolling,
)
from pos.ui.widgets.progress import ProgressBar
from pos.ui.widgets.prompt import ClosingButton, menu_prompt
from printing.sheet import Sheet

T = TypeVar("T")

_DAY = "day"
_TITLES = {_DAY: translatable("Daily reconciliation")} | {kind.value: title for kind, title in REPORT_TITLES.items()}


class ReportScreen(Screen):
    title, keys, permission = translatable("Reports"), "Alt+R", READ_BOOKS
    for_outlets = True
    hint = translatable(
        "Press F9 to choose a report. Touch a heading to sort. A shift's money counts on the day that the shift opened."
    )

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self.sheet: Sheet | None = None
        self._file_name = ""  # of the sheet that is showing, which may not be the report last chosen
        self._only_table: ReportTableView | None = None
        self._kind, self._first, self._last = _DAY, station.state.today, station.state.today
        self._which = Button("", self._ask_which, "F9", "choice")
        self._from, self._to = (
            field(tr("First day"), tr("YYYY-MM-DD"), "date"),
            field(tr("Business day"), tr("YYYY-MM-DD"), "date"),
        )
        self._bar, self._body, keyboard = ProgressBar(), column(), TouchKeyboard()
        self._scroll = scrolling(frame(self._body))
        self._receipt, self._note = (
            Button(tr("Print on receipt"), self._print, "F8"),
            Button(tr("Add a note"), self._ask_note, "F8"),
        )
        self._tax = Button(tr("Tax key and files"), lambda: ask_about_tax_files(station, self._last.year), "F8")
        self._outlet, self._settle = "", Button(tr("Settlement sheet"), self._ask_outlet, "F8")
        self._ledger = LedgerEntries()
        self._export = Button(tr("Export"), lambda: ask_to_export(station, self._ledger, self._path), "F8")
        outputs = (
            self._export,
            self._settle,
            self._tax,
            self._receipt,
            self._note,
            Button(tr("Save as PDF"), self._save_pdf, "F7"),
            Button(tr("CSV"), self._save_csv, "F10"),
            Button(tr("Excel"), self._save_xlsx, "F12"),
        )
        earlier, later = (
            Button(sign, partial(self._step, way), keys, repeats=True)
            for sign, way, keys in (("◀", -1, "F5"), ("▶", 1, "F6"))
        )
        self._since = frame(row(self._from, label(trc("between two dates", "to"), "muted")))
        spans = (
            (tr("One day"), "Alt+1", lambda d: d),
            (tr("Month to date"), "Alt+2", lambda d: d.replace(day=1)),
            (tr("Year to date"), "Alt+3", self._year_start),
        )
        self._spans = frame(row(*(Button(name, partial(self._from_start, start), keys) for name, keys, start in spans)))
        days = row(earlier, self._since, self._to, later, self._spans, STRETCH)
        top = row((self._which, 1), *outputs, keyboard.switch)
        self.setLayout(column(top, days, self._bar, (self._scroll, 1), keyboard, gap=5))
        for entry in (self._from, self._to):
            entry.setAlignment(CENTER)
            entry.returnPressed.connect(self._load_typed)

    def enter(self) -> None:
        self.open(ReportKind.OUTLETS if self.station.state.person.outlet_id else _DAY)

    def take_focus(self) -> None:
        (self._only_table or self._scroll).setFocus()

    def open(self, kind: str, day: date | None = None) -> None:
        self._kind, self._outlet, whole_house = kind, "", not self.station.state.person.outlet_id
        self._which.retitle(f"{tr(_TITLES[kind])} ▾")
        for part, shown in (
            (self._since, kind not in (_DAY, ReportKind.UNCLAIMED)),
            (self._spans, kind not in (_DAY, ReportKind.UNCLAIMED)),
            (self._export, False),  # until there are entries to export
            (self._receipt, kind == _DAY),
            (self._tax, kind == ReportKind.TAX),
            (self._note, kind == ReportKind.EXCEPTIONS and whole_house),
            (self._settle, kind == ReportKind.OUTLETS and whole_house),
        ):
            part.setVisible(shown)
        if kind == _DAY:
            self._read(ReadDayBook(day), self._show_day)
        elif kind in (ReportKind.MONTH, ReportKind.UNCLAIMED):
            self._read(ReadReport(ReportKind(kind)), self._show_range)
        else:
            self._last = day or self._last
            start: dict[str, date] = {
                ReportKind.TAX: date(self._last.year, 1, 1),
                ReportKind.RECAP: self._last.replace(day=1),
                ReportKind.LEDGER: self._last.replace(day=1),
                ReportKind.COMPARISON: self._last - timedelta(days=29),
                ReportKind.AUDIT_LOG: date(self._last.year, 1, 1),
                ReportKind.MONTHS: date(self._last.year, 1, 1),
            }
            self._load(min(self._first, self._last, start.get(kind, self._first)), self._last)
        self.take_focus()

    def _ask_which(self) -> None:
        def choose(kind: str) -> None:
            self.station.say(tr(self.hint), "plain")
            self.open(kind, self._last)

        unused = {"accounts", "runners", "promotions", "outlets"} - self.station.state.in_use
        unused |= _TITLES.keys() - {*BY_OUTLET} if self.station.state.person.outlet_id else set()
        buttons = [
            ClosingButton(tr(name), partial(choose, kind)) for kind, name in _TITLES.items() if kind not in unused
        ]
        self.station.ask(menu_prompt(tr("Reports"), button_grid(buttons, 4)))

    def _ask_outlet(self) -> None:
        def choose(name: str) -> None:
            self._outlet = name
            self._load(self._first, self._last)

        def offer(outlets: Sequence[Outlet]) -> None:
            buttons = [ClosingButton(each.name, partial(choose, each.name)) for each in outlets]
            buttons.append(ClosingButton(tr("All outlets"), partial(choose, "")))
            self.station.ask(menu_prompt(tr("Settlement sheet"), button_grid(buttons, 2)))

        self.station.read(ListOutlets(), offer)

    def _read(self, request: Request[T], done: Callable[[T], object]) -> None:
        self.station.read(request, *self._with_progress(done), self._bar.report)

    def _save(self, save: Callable[[], Path], done: Callable[[Path], object]) -> None:
        self.station.in_background(save, *self._with_progress(done))

    def _with_progress(self, done: Callable[[T], object]) -> tuple[Callable[[T], None], OnFailure]:
        """Show the progress bar. Gives the callbacks for an answer and a failure, which hide it."""

        def finished(answer: T) -> None:
            self._bar.hide()
            done(answer)

        def failed(failure: Failure) -> None:
            self._bar.hide()
            self.station.refuse(failure)

        self._bar.begin()
        return finished, failed

    def _load(self, first: date, last: date) -> None:
        if self._kind == _DAY:
            self._read(ReadDayBook(last), self._show_day)
        else:
            self._read(ReadReport(ReportKind(self._kind), first, last, self._outlet), self._show_range)

    def _load_typed(self) -> None:
        try:
            first, last = read_day(self._from.text()), read_day(self._to.text())
        except BadInput as refusal:
            self.station.refuse(refusal)
        else:
            self._load(first, last)

    def _from_start(self, start: Callable[[date], date]) -> None:
        self._load(start(self._last), self._last)

    def _year_start(self, day: date) -> date:
        fiscal = self.station.state.settings.number("fiscal_year_starts")
        return fiscal_year_start(day, fiscal if self._kind in FOR_ACCOUNTING else 1)

    def _step(self, way: int) -> None:
        first, last = whole_month(self._last)
        if (
            self._kind in FOR_ACCOUNTING
            and self._first == first
            and (self._last > first or self._kind == ReportKind.MONTH)
        ):
            self._load(*whole_month((last if way > 0 else first) + timedelta(days=way)))
            return
        step = way * (self._last - self._first + timedelta(days=1))
        self._load(self._first + step, self._last + step)

    def _show_day(self, book: DayBook) -> None:
        self._file_name = _DAY
        self._show(book.sheet, book.day, book.day, ())

    def _show_range(self, report: RangeReport) -> None:
        self._ledger = report.ledger or LedgerEntries()
        self._export.setVisible(report.kind == ReportKind.LEDGER)
        only = report.outlets[0].outlet if len(report.outlets) == 1 else None
        self._file_name = f"settlement-{only.id}" if only else report.kind.value
        self._show(report.sheet, report.first, report.last, report.plot)

    def _show(self, sheet: Sheet, first: date, last: date, plot: Sequence[PlotDay]) -> None:
        self.sheet, self._first, self._last = sheet, first, last
        self._from.setText(show_date(first))
        self._to.setText(show_date(last))
        tiles = [
            frame(column(label(n, "small", wrap=True), label(v, "heading"), gap=2, margin=6), "panel")
            for n, v in sheet.highlights
        ]
        alone = len(sheet.tables) == 1 and bool(sheet.tables[0].rows)
        views = [ReportTableView(table, fills=alone) for table in sheet.tables]
        panels = [
            frame(
                column(
                    *([] if alone else [label(view.table.title, "heading")]),
                    view if view.table.all_rows else label(tr("None."), "muted"),
                    gap=4,
                    margin=8,
                ),
                "panel",
            )
            for view in views
        ]
        # Taking away the table that has the focus would hand it to whichever button comes next.
        focused = self.focusWidget()
        reading = focused is self._scroll or bool(focused and self._scroll.isAncestorOf(focused))
        self._only_table = views[0] if alone else None
        refill(
            self._body,
            label(sheet.title, "heading"),
            *([frame(row(*((tile, 1) for tile in tiles), gap=4))] if tiles else []),
            *([frame(column(RecapPlot(plot), margin=12), "panel")] if plot else []),
            *(label(warning, "caution", wrap=True) for warning in sheet.warnings),
            *panels,
            *(label(note, "small", wrap=True) for note in (*sheet.notes, sheet.footer)),
            *([] if alone else [STRETCH]),
        )
        if alone:
            self._body.setStretchFactor(panels[0], 1)
        if reading and self.isVisible():
            self.take_focus()

    def _path(self, suffix: str) -> Path:
        # Each is kept: one that has been signed is never overwritten by a later one.
        days = str(self._first) + (f"-to-{self._last}" if self._last != self._first else "")
        return self.station.home / "reports" / f"{self._file_name}-{days}-journal-{self.station.state.entry}.{suffix}"

    def _save_pdf(self) -> None:
        if sheet := self.sheet:
            path = self._path("pdf")
            self._save(lambda: save_sheet_pdf(sheet, path, self._bar.report), partial(offer_pdf, self.station))

    def _save_csv(self) -> None:
        if sheet := self.sheet:
            path = self._path("csv")
            self._save(lambda: save_sheet_csv(sheet, path), self._saved)

    def _save_xlsx(self) -> None:
        if sheet := self.sheet:
            path = self._path("xlsx")
            self._save(lambda: save_sheet_xlsx(sheet, path, self._bar.report), self._saved)

    def _saved(self, path: Path) -> None:
        self.station.say(tr("Saved {path}", path=path))

    def _print(self) -> None:
        if self.sheet:
            self.station.say(tr("The report has gone to the receipt printer."))
            self.station.print(self.sheet)

    def _noted(self, exception: int, still_open: bool) -> None:
        self.station.say(noted_words(exception, still_open=still_open), "warn" if still_open else "good")
        self._load(self._first, self._last)

    def _ask_note(self) -> None:
        number, words = field(tr("Exception number")), field(tr("Note"))

        def add() -> None:
            note = AddNote(read_number(number.text(), tr("Exception number")), words.text())
            self.station.do(note, partial(self._noted, note.exception))

        self.station.ask(
            form_prompt(
                tr("Add a review note"), tr("It cannot be changed afterward."), tr("Add note"), add, [[number], [words]]
            )
        )
