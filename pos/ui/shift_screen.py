"""Opening the drawer with a float, and closing it with a blind count."""

from functools import partial

from PySide6.QtCore import Signal

from pos.counter.basket import new_request_id
from pos.counter.no_sales import no_sale
from pos.counter.people import KEEP_DRAWER, MANAGE
from pos.counter.shifts import ShiftSlip, close_shift, open_shift
from pos.money import dollars, over_short, read_dollars
from pos.papers.slips import count_lines
from pos.refusals import Refusal
from pos.ui.questions import reason_prompt
from pos.ui.screen import Screen
from pos.ui.station import Station
from pos.ui.widgets.keypads import Keypad
from pos.ui.widgets.parts import RIGHT, STRETCH, Key, column, field, frame, label, refill, row
from pos.ui.widgets.prompt import Prompt

_NO_SALE_REASONS = ("Making change", "Counting the drawer", "Putting in the float")


class ShiftScreen(Screen):
    title, keys, duty = "Shift", "F4", KEEP_DRAWER
    hint = "Count the cash, enter the total, then F12."

    opened = Signal()

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self._request_id = new_request_id()
        self._just_closed: ShiftSlip | None = None
        self._heading, self._words = label("", "title"), label("", "muted", wrap=True)
        self.entry = field("Amount", "0.00", "amount")
        self.entry.setAlignment(RIGHT)
        self._go = Key("", self._submit, "F12", "main")
        self._form = frame(column(self.entry, (Keypad(self.entry), 1), self._go))
        self._facts = column(gap=10, margin=20)
        asking = frame(column(self._heading, self._words, (self._form, 20), STRETCH, gap=10, margin=20), "panel")
        self._no_sale = Key("No sale: open the drawer", self._ask_no_sale, "F5", "answer")
        self.setLayout(row((asking, 1), (column((frame(self._facts, "panel"), 1), self._no_sale), 1)))

    def take_focus(self) -> None:
        self.entry.setFocus()

    def refresh(self) -> None:
        outlook, shift = self.station.outlook, self.station.outlook.shift
        may_close = outlook.has_drawer or outlook.person.may(MANAGE)
        if shift is None:
            heading, words = "Open a shift", "Count the float that the drawer starts with."
        elif may_close:
            whose = "your" if outlook.has_drawer else "this"
            heading = f"Close {whose} shift"
            words = "Count all the cash in the drawer, float included. What it should hold shows afterwards."
        else:
            heading, words = "This drawer is in use", f"{shift.owner} or a manager must close the shift first."
        self._heading.setText(heading)
        self._words.setText(words)
        self._form.setVisible(shift is None or may_close)
        self._no_sale.setEnabled(shift is None or may_close)
        self._go.retitle("Close the shift" if shift else "Open the shift")
        if self.isVisible():
            self._show_facts()

    def _show_facts(self) -> None:
        shift, settings = self.station.outlook.shift, self.station.outlook.settings
        verdict = ""
        if shift:
            heading = f"Shift {shift.number} is open"
            facts = [
                ("Owner", shift.owner),
                ("Business day", shift.day.isoformat()),
                ("Opened", settings.when(shift.opened_at)),
                ("Float", dollars(shift.float_cents)),
            ]
        elif self._just_closed:
            drawer = self._just_closed.drawer
            heading, facts = f"Shift {drawer.shift.number} is closed", count_lines(drawer)
            verdict = over_short(drawer.over_short_cents)
        else:
            heading, facts = f"No shift at station {self.station.session.station}", []
        lines = [
            frame(row(label(name, "muted"), (label(value, "strong", wrap=True, align=RIGHT), 1)))
            for name, value in facts
        ]
        idle = [] if facts else [label("Nothing can be sold or paid here until one is open.", "muted", wrap=True)]
        refill(self._facts, label(heading, "title"), *lines, *idle, label(verdict, "call", align=RIGHT), STRETCH)

    def _ask_no_sale(self) -> None:
        def open_drawer(reason: str) -> None:
            self.station.commit(partial(no_sale, reason=reason), lambda _: self.station.say("The no-sale is logged."))

        words = "It is logged with your name, and shows in the day's report."
        self.station.ask(reason_prompt("Open the drawer?", words, "Open it", _NO_SALE_REASONS, open_drawer))

    def _submit(self) -> None:
        try:
            cents = read_dollars(self.entry.text())
        except Refusal as refusal:
            self.station.refuse(refusal)
            return
        if shift := self.station.outlook.shift:
            close = partial(close_shift, counted_cents=cents, request_id=self._request_id)
            words = f"You counted {dollars(cents)}. The count cannot be changed afterwards."
            commit = partial(self.station.commit, close, self._done)
            self.station.ask(Prompt(f"Close shift {shift.number}?", words, "Close the shift", commit, no="Count again"))
        else:
            self.station.commit(partial(open_shift, float_cents=cents, request_id=self._request_id), self._done)

    def _done(self, slip: ShiftSlip) -> None:
        self._request_id = new_request_id()
        self.entry.clear()
        drawer, number = slip.drawer, slip.drawer.shift.number
        if drawer.count:
            self._just_closed = slip
            self.enter()
            self.station.say(f"Shift {number} is closed. Sign its slip, and turn in the cash.")
        else:
            self._just_closed = None
            self.opened.emit()
            self.station.say(f"Shift {number} is open with {dollars(drawer.shift.float_cents)}.")
