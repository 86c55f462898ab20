"""The on-screen printer's newest tickets and slips. In the practice house, choosing a ticket scans it."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from pos.i18n import tr, translatable
from pos.papers.pending_prints import PLAYER
from pos.papers.printer_messages import printout_name
from pos.records.people import ANYONE
from pos.scanning.picture import read_qr
from pos.settings.devices import HOUSE
from pos.ui.runtime.station import Station
from pos.ui.screen import Screen
from pos.ui.widgets.paper_view import PaperView
from pos.ui.widgets.parts import STRETCH, Button, column, label, row, scrolling
from printing.screen_printer import SavedPrint

_MOST_SIDE_BY_SIDE = 4


def _caption(printout: SavedPrint, scannable: bool) -> str:
    """A subject is part of a file's name, so it is stored in English."""
    number = printout.subject.removeprefix("ticket ")
    if printout.copy == PLAYER and number.isdecimal():
        return (
            tr("Scan ticket {number}, player's copy", number=number)
            if scannable
            else tr("Ticket {number}, player's copy", number=number)
        )
    if printout.copy == HOUSE and number.isdecimal():
        return tr("Ticket {number}, house copy", number=number)
    return printout_name(printout.subject)


class _Slot(QFrame):
    chosen = Signal(object)

    def __init__(self, keys: str) -> None:
        super().__init__()
        self.printout: SavedPrint | None = None
        self.view = PaperView()
        self._caption = Button("", self._choose, keys)
        self._caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._scroll = scrolling(self.view)
        self._scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setLayout(column(self._caption, (self._scroll, 1)))
        self.view.clicked.connect(self._choose)

    def display(self, printout: SavedPrint | None, scannable: bool) -> None:
        self._caption.setVisible(printout is not None)
        self._scroll.setVisible(printout is not None)
        if printout:
            self._caption.retitle(_caption(printout, scannable))
        if printout != self.printout:
            self.printout = printout
            self.view.load(printout.png if printout else None)

    def _choose(self) -> None:
        self.chosen.emit(self.printout)


class PaperScreen(Screen):
    title, keys, permission = translatable("Printouts"), "Alt+P", ANYONE
    for_outlets = True
    hint = translatable("Tickets and slips from the on-screen printer, exactly as a real printer would print them.")

    scanned = Signal(str)

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self._printouts: list[SavedPrint] = []
        self._first = 0
        self.slots = [_Slot(f"F{5 + place}") for place in range(_MOST_SIDE_BY_SIDE)]
        self._place = label("", "muted")
        self._newer = Button(tr("◀ Newer"), partial(self._turn, -1), "Left", repeats=True)
        self._older = Button(tr("Older ▶"), partial(self._turn, 1), "Right", repeats=True)
        top = row(label(tr(self.title), "title"), STRETCH, self._place, self._newer, self._older)
        self.setLayout(column(top, (row(*((slot, 1) for slot in self.slots)), 1)))
        for slot in self.slots:
            slot.chosen.connect(self._scan)
        station.printed.connect(self.refresh)

    def enter(self) -> None:
        self._first = 0
        super().enter()

    def refresh(self) -> None:
        if self.isVisible():
            self.station.in_background(self.station.hardware.screen.pieces, self._list)

    def _list(self, printouts: list[SavedPrint]) -> None:
        state = self.station.state
        # A live player's copy can claim a win, so only the drawer's owner sees it.
        sees_codes = state.settings.practice or state.has_drawer
        self._printouts = [printout for printout in printouts if sees_codes or printout.copy != PLAYER]
        self._turn(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._turn(0)

    def _turn(self, pages: int) -> None:
        # Show only as many as leaves room for a whole ticket, including its QR code.
        across = _MOST_SIDE_BY_SIDE - 1 if self.width() < self.height() * 1.8 else _MOST_SIDE_BY_SIDE
        count = len(self._printouts)
        self._first = max(0, min(self._first + pages * across, count - 1))
        shown = self._printouts[self._first : self._first + across]
        for place, slot in enumerate(self.slots):
            slot.setVisible(place < across)
            slot.display(shown[place] if place < len(shown) else None, self.station.state.settings.practice)
        last = self._first + len(shown)
        self._place.setText(
            tr("{first} to {last} of {total}", first=self._first + 1, last=last, total=count)
            if shown
            else tr("Nothing has printed yet")
        )
        self._newer.setEnabled(self._first > 0)
        self._older.setEnabled(last < count)

    def _scan(self, printout: SavedPrint | None) -> None:
        if not self.station.state.settings.practice:
            self.station.say(tr("In a live house, scan the player's printed ticket instead."), "bad")
        elif printout:
            self.station.in_background(partial(read_qr, printout.png), self.scanned.emit)
