"""What is always in view: the house, the time, the open games, the printer, and who is signed in where."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame, QLabel

from pos.api.staff import ChangeOwnPassword
from pos.games import GAMES
from pos.i18n import reading_as, tr, trc
from pos.i18n.dates import show_time
from pos.records.people import SHORTEST_PASSWORD, typed_twice
from pos.settings.devices import HOUSE, MAIN
from pos.ui.runtime.station import Station
from pos.ui.widgets.form_prompt import form_prompt
from pos.ui.widgets.parts import CENTER, Button, ShortLabel, column, field, frame, label, restyle, row
from printing.status import Condition, PrinterStatus

_TICK_MS = 200
_LOOKS = {Condition.READY: "passed", Condition.PAPER_LOW: "warned"}


def _condition_label(condition: Condition) -> str:
    return {
        Condition.READY: trc("printer", "Ready"),
        Condition.PAPER_LOW: trc("printer", "Paper low"),
        Condition.PAPER_OUT: trc("printer", "Paper out"),
        Condition.COVER_OPEN: trc("printer", "Cover open"),
        Condition.OFFLINE: trc("printer", "Offline"),
        Condition.UNKNOWN: trc("printer", "Unknown"),
    }[condition]


class Header(QFrame):
    signing_out = Signal()
    help_wanted = Signal()

    def __init__(self, station: Station) -> None:
        super().__init__()
        self.setProperty("look", "bar")
        self._station = station
        self._casino, self._day = ShortLabel("", "heading"), ShortLabel("", "small")
        self._person, self._where = ShortLabel("", "strong"), ShortLabel("", "small")
        self.games: dict[str, QLabel] = {key: label("", "strong") for key in GAMES}
        self.printer, self.house_printer = label("", "strong"), label("", "strong")
        self._house_copies = frame(column(ShortLabel(tr("House copies"), "small"), self.house_printer, gap=0))
        self._scanner = frame(column(label(tr("Scanner"), "small"), label(f" {tr('Offline')} ", "alarm"), gap=0))
        self.titles = {key: label(rules.title, "small") for key, rules in GAMES.items()}
        self._game_boxes = {key: frame(column(self.titles[key], self.games[key], gap=0)) for key in GAMES}
        self.time = label("", "heading")
        self._house, self._calling = frame(column(self._casino, self._day, gap=0)), ShortLabel("", "small")
        self.last_call = label("", "heading")
        # In the casino's place, so that nothing moves under a writer's finger.
        self._banner = frame(column(self.last_call, self._calling, gap=0, margin=3), "last_call")
        for line in (self.last_call, self._calling):
            line.setAlignment(CENTER)
        help_button = Button("?", self.help_wanted.emit, "Alt+H", "help")
        help_button.setAccessibleName(tr("Help"))
        who = column(self._where, self._person, gap=0)
        who.setContentsMargins(8, 0, 0, 0)  # or the name reads as the end of the printer's status
        layout = row(
            (self._house, 1),
            (self._banner, 1),
            *self._game_boxes.values(),
            column(label(tr("Printer"), "small"), self.printer, gap=0),
            self._house_copies,
            self._scanner,
            who,
            self.time,
            row(
                help_button,
                Button(tr("Password"), self._ask_password, "Alt+Y", "quiet"),
                Button(tr("Sign out"), self.signing_out.emit, "Alt+O", "quiet"),
                gap=6,
            ),
            gap=10,
        )
        layout.setContentsMargins(12, 2, 8, 2)
        self.setLayout(layout)
        station.changed.connect(self._refresh)
        station.hardware.changed.connect(self._refresh)
        timer = QTimer(self, interval=_TICK_MS)
        timer.timeout.connect(self._count_down)
        timer.start()
        self._refresh()

    def _count_down(self) -> None:
        now, closing, settings = self._station.now(), [], self._station.state.settings
        with reading_as(settings.reader()):
            self.time.setText(show_time(settings.local(now)))
        for rules in settings.games_on_sale:
            key, game = rules.key, self._station.state.games[rules.key]
            title, left = rules.title, game.countdown.words(now) if game.countdown else ""
            self.titles[key].setText(f"{title} {left}".strip())
            if game.countdown and game.countdown.is_last_call(now):
                closing.append((left, f"{title} {game.open_number}"))
        self._house.setVisible(not closing)
        self._banner.setVisible(bool(closing))
        crowded = self._house_copies.isVisible() or self._scanner.isVisible()
        self.time.setVisible(not (closing and crowded))  # the last call needs its room
        if closing:
            self.last_call.setText(tr("LAST CALL {time}", time=min(closing)[0]))
            self._calling.setText(", ".join(game for _, game in closing))

    def _refresh(self) -> None:
        self._count_down()
        state = self._station.state
        self._casino.setText(state.outlet.name if state.outlet else state.settings.casino)
        self._day.setText(tr("Business day {day}", day=state.settings.show_day(state.today)))
        self._person.setText(state.person.name)
        station = self._station.number
        if state.shift and state.has_drawer:
            self._where.setText(tr("Station {station}, shift {shift}", station=station, shift=state.shift.number))
        else:
            self._where.setText(tr("Station {station}, no shift", station=station))
        for key, number in self.games.items():
            number.setText(f"#{state.games[key].open_number}")
            self._game_boxes[key].setVisible(GAMES[key] in state.settings.games_on_sale)
        self._show_printer(MAIN, self.printer)
        self._show_printer(HOUSE, self.house_printer)
        self._house_copies.setVisible(HOUSE in state.devices.printers)
        self._scanner.setVisible(bool(self._station.hardware.scanner_trouble))

    def _show_printer(self, name: str, shown: QLabel) -> None:
        status = self._station.hardware.statuses.get(name, PrinterStatus(Condition.UNKNOWN))
        on_screen = self._station.state.devices.on_screen(name) and not status.down
        words = tr("On screen") if on_screen else _condition_label(status.condition)
        shown.setText(f" {words} " if status.down else words)
        restyle(shown, "look", "alarm" if status.down else _LOOKS.get(status.condition, "strong"))

    def _ask_password(self) -> None:
        current, again = field(tr("Current password"), secret=True), field(tr("New password again"), secret=True)
        new = field(tr("New password"), tr("{number} characters or more", number=SHORTEST_PASSWORD), secret=True)
        pin = field(tr("New PIN, for your badge or to unlock your shift"), tr("4 or 5 digits"), secret=True)

        def change() -> None:
            request = ChangeOwnPassword(current.text(), typed_twice(new.text(), again.text()), pin.text())
            self._station.do(request, lambda _: self._station.say(tr("Your change is saved.")))

        words = tr("Change your password, your PIN or both. If you carry a badge, set the PIN with each new password.")
        self._station.ask(
            form_prompt(
                tr("Your password and PIN"), words, trc("verb", "Change"), change, [[current], [new, again], [pin]]
            )
        )
