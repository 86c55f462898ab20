"""What is always in view: the house, the open games, the printer, and who is signed in where."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLabel

from pos.counter.devices import HOUSE, MAIN
from pos.counter.people import SHORTEST_PASSWORD
from pos.counter.staff import change_own_password, typed_twice
from pos.games import GAMES
from pos.ui.station import Station
from pos.ui.widgets.keypads import TouchKeyboard
from pos.ui.widgets.parts import Key, ShortLabel, captioned, column, field, frame, label, restyle, row
from pos.ui.widgets.prompt import Prompt
from printing.status import Condition, Status

_LOOKS = {Condition.READY: "passed", Condition.PAPER_LOW: "warned"}


class Header(QFrame):
    signing_out = Signal()

    def __init__(self, station: Station) -> None:
        super().__init__()
        self.setProperty("look", "bar")
        self._station = station
        self._casino, self._day = ShortLabel("", "heading"), ShortLabel("", "small")
        self._person, self._where = ShortLabel("", "strong"), label("", "small")
        self.games: dict[str, QLabel] = {key: label("", "strong") for key in GAMES}
        self.printer, self.house_printer = label("", "strong"), label("", "strong")
        self._house_copies = frame(column(label("House copies", "small"), self.house_printer, gap=0))
        self._scanner = frame(column(label("Scanner", "small"), label(" Offline ", "alarm"), gap=0))
        layout = row(
            (column(self._casino, self._day, gap=0), 1),
            *(column(label(GAMES[key].title, "small"), number, gap=0) for key, number in self.games.items()),
            column(label("Printer", "small"), self.printer, gap=0),
            self._house_copies,
            self._scanner,
            column(self._where, self._person, gap=0),
            row(Key("Password", self._ask_password, "Alt+Y"), Key("Sign out", self.signing_out.emit, "Alt+O"), gap=6),
            gap=18,
        )
        layout.setContentsMargins(14, 4, 8, 4)
        self.setLayout(layout)
        station.changed.connect(self._refresh)
        station.hardware.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        outlook = self._station.outlook
        self._casino.setText(outlook.settings.casino)
        self._day.setText(f"Business day {outlook.today}")
        self._person.setText(outlook.person.name)
        shift = f"shift {outlook.shift.number}" if outlook.shift and outlook.has_drawer else "no shift"
        self._where.setText(f"Station {self._station.session.station}, {shift}")
        for key, number in self.games.items():
            number.setText(f"#{outlook.games[key].open_number}")
        self._show_printer(MAIN, self.printer)
        self._show_printer(HOUSE, self.house_printer)
        self._house_copies.setVisible(HOUSE in outlook.devices.printers)
        self._scanner.setVisible(bool(self._station.hardware.scanner_trouble))

    def _show_printer(self, name: str, shown: QLabel) -> None:
        status = self._station.hardware.statuses.get(name, Status(Condition.UNKNOWN))
        on_screen = self._station.outlook.devices.on_screen(name) and not status.down
        words = "On screen" if on_screen else status.condition.replace("_", " ").capitalize()
        shown.setText(f" {words} " if status.down else words)
        restyle(shown, "look", "alarm" if status.down else _LOOKS.get(status.condition, "strong"))

    def _ask_password(self) -> None:
        current, again = field("Current password", secret=True), field("New password again", secret=True)
        new = field("New password", f"{SHORTEST_PASSWORD} characters or more", secret=True)

        def change() -> None:
            old, chosen = current.text(), typed_twice(new.text(), again.text())
            self._station.do(lambda session: change_own_password(session, old, chosen), changed)

        def changed(_: None) -> None:
            self._station.say("Your password is changed.")

        keyboard = TouchKeyboard()
        body = (captioned(current), row(captioned(new), captioned(again)), keyboard.switch, keyboard)
        self._station.ask(Prompt("Change your password", "", "Change it", change, *body))
