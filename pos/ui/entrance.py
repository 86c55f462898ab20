"""The screens before work starts: the first welcome, setting up a house, and signing in."""

from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from pos.counter.people import SHORTEST_PASSWORD
from pos.counter.setting_list import this_computers_zone
from pos.ui.widgets.keypads import TouchKeyboard
from pos.ui.widgets.notice import Notice
from pos.ui.widgets.parts import CENTRE, STRETCH, Key, Placed, captioned, column, field, frame, label, row, scrolling
from pos.ui.widgets.zone_field import offer_zones


class Door(QWidget):
    """A form in the middle of the window."""

    submitted = Signal()
    practice_chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.notice = Notice()
        self.keyboard = TouchKeyboard()
        self._fields: tuple[QLineEdit, ...] = ()

    def take_focus(self) -> None:
        next((entry for entry in self._fields if not entry.text()), self).setFocus()

    def _lay_out(self, heading: str, words: str, *parts: Placed, look: str = "door") -> None:
        top = (label(heading, "brand", wrap=True, align=CENTRE), label(words, "muted", wrap=True, align=CENTRE))
        form = frame(column(*top, *parts, gap=12, margin=24), look)
        middle = frame(column(STRETCH, row(STRETCH, form, STRETCH), STRETCH))
        self.setLayout(column((scrolling(middle), 1), self.keyboard, margin=8))

    def _enter_moves_on(self, *fields: QLineEdit) -> None:
        self._fields = fields
        for entry, following in pairwise(fields):
            entry.returnPressed.connect(following.setFocus)
        fields[-1].returnPressed.connect(self.submitted)

    def _practice_key(self) -> Key:
        return Key("Open the practice house", self.practice_chosen.emit, "F2", "answer")


class Welcome(Door):
    def __init__(self) -> None:
        super().__init__()
        self._lay_out(
            "Moko counter",
            "Sell, draw, pay and reconcile Moko and keno.",
            self.notice,
            Key("Set up a house", self.submitted.emit, "F1", "main"),
            label("Your casino's name, its time zone and its first manager.", "small", align=CENTRE),
            self._practice_key(),
            label("A sample day, every role, and no real money.", "small", align=CENTRE),
        )


class SetUp(Door):
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.casino, self.zone, self.manager = field("Casino name"), field("Time zone"), field("First manager's name")
        self.password = field("Password", f"{SHORTEST_PASSWORD} characters or more", secret=True)
        self.again = field("Password again", secret=True)
        self.zone.setText(this_computers_zone())
        offer_zones(self.zone)
        self._enter_moves_on(self.casino, self.zone, self.manager, self.password, self.again)
        self._lay_out(
            "Set up a house",
            "Keep the manager's password safe: there is no default one, and no way round it.",
            captioned(self.casino),
            row(captioned(self.zone), captioned(self.manager)),
            row(captioned(self.password), captioned(self.again)),
            self.notice,
            row(
                Key("Back", self.cancelled.emit, "Esc"),
                self.keyboard.switch,
                (Key("Set up", self.submitted.emit, "F12", "main"), 1),
            ),
            look="wide_door",
        )


class SignIn(Door):
    def __init__(self, casino: str, words: str) -> None:
        super().__init__()
        self.name, self.password = field("Name"), field("Password", secret=True)
        self._enter_moves_on(self.name, self.password)
        self._lay_out(
            casino,
            words,
            captioned(self.name),
            captioned(self.password),
            self.notice,
            row(self.keyboard.switch, (Key("Sign in", self.submitted.emit, look="main"), 1)),
            self._practice_key(),
        )


class Closed(Door):
    """For a house that will not open."""

    def __init__(self) -> None:
        super().__init__()
        again = Key("Try again", self.submitted.emit, "F1", "main")
        self._lay_out("Moko counter", "The house could not be opened.", self.notice, again, self._practice_key())
