"""The day's reconciliation, on screen and from there to a PDF or the receipt printer."""

from datetime import date, timedelta
from functools import partial

from pos.counter.people import READ_BOOKS
from pos.papers.day_sheet import day_sheet, save_day_pdf
from pos.refusals import quoted
from pos.reports.day import DayReport, day_report
from pos.ui.files import offer_pdf
from pos.ui.screen import Screen
from pos.ui.station import Station
from pos.ui.widgets.parts import CENTRE, STRETCH, Key, column, field, frame, label, refill, row, scrolling
from pos.ui.widgets.table import table_view


class ReportScreen(Screen):
    title, keys, duty = "Report", "Alt+R", READ_BOOKS
    hint = "A shift, and all its money, belongs to the business day on which it opened."

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self.report: DayReport | None = None
        self._date = field("Business day", "YYYY-MM-DD", "date")
        self._date.setAlignment(CENTRE)
        self._body = column()
        self._scroll = scrolling(frame(self._body))
        days = (
            Key("◀", partial(self._step, -1), "F5", repeats=True),
            self._date,
            Key("▶", partial(self._step, 1), "F6", repeats=True),
        )
        outputs = (Key("Save as PDF", self._save_pdf, "F7"), Key("Print on receipt", self._print, "F8"))
        self.setLayout(column(row(label("Daily reconciliation", "title"), STRETCH, *days, *outputs), (self._scroll, 1)))
        self._date.returnPressed.connect(self._load_typed)

    def enter(self) -> None:
        self._load(None)
        self.take_focus()

    def take_focus(self) -> None:
        self._scroll.setFocus()

    def _load(self, day: date | None) -> None:
        self.station.read(partial(day_report, day=day), self._show)

    def _load_typed(self) -> None:
        try:
            self._load(date.fromisoformat(self._date.text().strip()))
        except ValueError:
            self.station.say(f"{quoted(self._date.text())} is not a date. Write it like 2026-01-31.", "bad")

    def _step(self, days: int) -> None:
        if self.report:
            self._load(self.report.day + timedelta(days=days))

    def _show(self, report: DayReport) -> None:
        self.report, sheet = report, day_sheet(report)
        self._date.setText(report.day.isoformat())
        tiles = (
            frame(column(label(n, "small"), label(v, "heading"), gap=2, margin=10), "panel")
            for n, v in sheet.highlights
        )
        refill(
            self._body,
            frame(row(*((tile, 1) for tile in tiles))),
            *(label(warning, "caution", wrap=True) for warning in sheet.warnings),
            *map(table_view, sheet.tables),
            *(label(note, "small", wrap=True) for note in (*sheet.notes, sheet.footer)),
            STRETCH,
        )

    def _save_pdf(self) -> None:
        if report := self.report:
            # Each is kept: one that has been signed is never overwritten by a later one.
            name = f"day-{report.day}-journal-{report.head.entry}.pdf"
            self.station.read(
                lambda session: save_day_pdf(report, session.house.home / "reports" / name),
                partial(offer_pdf, self.station),
            )

    def _print(self) -> None:
        if self.report:
            self.station.say("The report has gone to the receipt printer.")
            self.station.print(self.report)
