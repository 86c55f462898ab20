"""This station's printers, drawer, scanner and displays, and the test page that proves them together."""

import contextlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from pos.api.station import ChangeDevices
from pos.claim_code import read_code
from pos.errors import BadInput
from pos.i18n import tr, translatable
from pos.logs import process_log
from pos.papers.language import language_warning
from pos.papers.pending_prints import Printable
from pos.papers.print_service import Printed
from pos.papers.printer_messages import status_sentence
from pos.papers.slips.printer_test_page import PrinterTestPage
from pos.records.people import KEEP_DRAWER
from pos.scanning.picture import read_qr
from pos.settings.devices import DEVICE_SETTINGS, HOUSE, MAIN, Devices
from pos.ui.dialogs.board_prompt import BoardPrompt
from pos.ui.office.settings_form import SettingsForm
from pos.ui.runtime.station import Station
from pos.ui.runtime.support_file import SAVE_WORDS, save_from_window
from pos.ui.screen import Screen
from pos.ui.widgets.keypads import TouchKeyboard
from pos.ui.widgets.paper_view import PaperView
from pos.ui.widgets.parts import STRETCH, Button, column, field, frame, label, restyle, row, scrolling
from pos.ui.widgets.prompt import ClosingButton, Prompt
from printing import discovery
from printing.address import EXAMPLES, SCREEN
from printing.discovery import Found
from printing.status import Condition


def _printers() -> list[Found]:
    return [
        Found(SCREEN, tr("On screen")),
        Found(EXAMPLES["network"], tr("On the network: enter the printer's name or address")),
        *discovery.printers(),
    ]


_OFFERS: dict[str, Callable[[], list[Found]]] = {
    "printer.url": _printers,
    "house.url": lambda: [Found("", tr("None: both copies on one printer")), *_printers()],
    "scanner.url": lambda: [Found("", tr("None: the scanner types like a keyboard")), *discovery.serial_ports()],
}


class DevicesScreen(Screen):
    title, keys, permission = translatable("Devices"), "Alt+D", KEEP_DRAWER
    for_outlets = True
    hint = translatable(
        "These belong to this station, and a manager changes them. Print a test page, then scan its code."
    )

    stations_wanted = Signal()

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self._page: PrinterTestPage | None = None
        self._png: Path | None = None
        finders = {key: Button(tr("Find"), partial(self._find, key)) for key in _OFFERS}
        self.form = SettingsForm(DEVICE_SETTINGS.values(), finders)
        self.form.field("house.url").setPlaceholderText(tr("None: both copies on one printer"))
        self.form.field("scanner.url").setPlaceholderText(tr("None: it types like a keyboard"))
        self.form.field("blanks.camera").setPlaceholderText(tr("None. The first is 0"))
        self.form.field("blanks.folder").setPlaceholderText(tr("None, or a folder's full path"))
        self._panels = frame(column(*self.form.panels, STRETCH))
        self._states, self.verdict = label("", wrap=True), label("", "muted", wrap=True)
        self._language_warning = label("", "caution", wrap=True)
        self._paper = PaperView(whole=True)
        self.entry = field(tr("Test code"), tr("Scan the test page"))
        self._keyboard = TouchKeyboard()
        self._save = Button(tr("Save the settings"), partial(self._save_then, lambda: None), "F12", "main")
        test = Button(tr("Print a test page"), partial(self._save_then, self._print_page), "F5", "answer")
        board = Button(tr("Keno board"), lambda: station.ask(BoardPrompt(station)), "F6")
        self._stations = Button(tr("Stations"), self.stations_wanted.emit, "F8")
        support = Button(tr(SAVE_WORDS), self._save_support_file, "F7")
        side = column(
            label(tr("Now"), "heading"),
            self._states,
            self._language_warning,
            row(board, self._stations),
            test,
            self.verdict,
            self.entry,
            (self._paper, 1),
            margin=12,
        )
        title = label(tr("Devices at station {number}", number=station.number), "title")
        top = row(title, STRETCH, support, self._keyboard.switch, self._save)
        self.setLayout(column(top, (row((scrolling(self._panels), 2), (frame(side, "side"), 1)), 1), self._keyboard))
        self._paper.clicked.connect(self._scan_paper)
        self.entry.textEdited.connect(self._typed)
        station.hardware.changed.connect(self.refresh)
        station.background.changed.connect(self.refresh)
        station.printed.connect(self._page_printed)

    def enter(self) -> None:
        self.form.load(self.station.state.devices.values)
        super().enter()

    def take_focus(self) -> None:
        (self.entry if self._page else self.form.field("printer.url")).setFocus()

    def refresh(self) -> None:
        station, manages = self.station, self.station.state.person.manages_house
        states = [status_sentence(name, status) for name, status in station.hardware.statuses.items()]
        if station.state.devices.serial_scanner:
            trouble = station.hardware.scanner_trouble
            states.append(
                tr("The scanner is offline ({cause}).", cause=trouble) if trouble else tr("The scanner is connected.")
            )
        self._states.setText("\n".join([*states, *station.background.news]) or tr("Asking the printer…"))
        self._language_warning.setText(warning := language_warning(station.state.settings))
        self._language_warning.setVisible(bool(warning))
        self._panels.setEnabled(manages)
        for button in (self._save, self._stations, self._keyboard.switch):
            button.setVisible(manages)
        self.entry.setVisible(self._page is not None)

    def takes(self, scan: str) -> bool:
        """True if this is the test page, read by a scanner."""
        if not self._is_page(scan):
            return False
        self.entry.clear()
        self._conclude(tr("The test page scanned back. The printer and the scanner work together."), "passed")
        return True

    def _typed(self, text: str) -> None:
        if self._is_page(text):
            self.entry.clear()
            gap = self.station.state.devices.scan_gap_ms
            self._conclude(
                tr(
                    "The code is right, but its keys came more than {gap} ms apart, like typing. If it was scanned, "
                    "raise the scanner's gap. This house's tickets scan anyway, but any other barcode will land in "
                    "fields.",
                    gap=gap,
                ),
                "caution",
            )

    def _is_page(self, text: str) -> bool:
        with contextlib.suppress(BadInput):
            return self._page is not None and read_code(text) == self._page.code
        return False

    def _conclude(self, words: str, look: str) -> None:
        self.verdict.setText(words)
        restyle(self.verdict, "look", look)

    def _save_then(self, go_on: Callable[[], object]) -> None:
        def saved(devices: Devices) -> None:
            self.form.load(devices.values)
            self.station.say(tr("Saved for station {number}.", number=self.station.number))
            go_on()

        if edited := self.form.edited():
            self.station.do(ChangeDevices(edited), saved)
        else:
            self.station.say(tr(self.hint), "plain")
            go_on()

    def _save_support_file(self) -> None:
        station = self.station
        home = process_log.home() or station.home  # the practice house logs in the home that holds it
        station.say(tr("Saving a support file…"), "wait")
        station.in_background(partial(save_from_window, home, station.number), station.say)

    def _print_page(self) -> None:
        self._page = PrinterTestPage(self.station.state.settings, self.station.number)
        self._conclude(tr("Printing…"), "muted")
        self._show_paper(None)
        self.refresh()
        self.take_focus()
        self.station.print(self._page)

    def _page_printed(self, printable: Printable, outcome: Printed) -> None:
        if printable is not self._page or HOUSE in outcome.statuses:
            return
        self._show_paper(outcome.paper[0].png if outcome.paper else None)
        mute = MAIN in outcome.statuses and outcome.statuses[MAIN].condition is Condition.UNKNOWN
        if outcome.trouble and mute:
            self._conclude(
                tr("If the page came out, this printer cannot answer: turn its status checks off."), "caution"
            )
        elif outcome.trouble:
            self._conclude(outcome.trouble, "wrong")
        else:
            self._conclude(tr("Check the page's edges and letters, then scan its code."), "muted")

    def _show_paper(self, png: Path | None) -> None:
        self._png = png
        self._paper.load(png)

    def _scan_paper(self) -> None:
        if png := self._png:
            self.station.in_background(partial(read_qr, png), self.takes)

    def _find(self, key: str) -> None:
        def offer(found: list[Found]) -> None:
            def choose(address: str) -> None:
                self.form.field(key).setText(address)
                self.form.field(key).setFocus()

            lines = [
                ClosingButton(f"{each.description}\n{each.address}".strip(), partial(choose, each.address), look="line")
                for each in found
            ]
            listing = scrolling(frame(column(*lines, STRETCH, gap=6)))
            listing.setMinimumHeight(self.height() // 2)
            prompt = Prompt(tr("Found on this computer"), "", tr("Look again"), partial(self._find, key), listing)
            self.station.ask(prompt)

        self.station.in_background(_OFFERS[key], offer)
