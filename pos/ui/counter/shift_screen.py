"""Opening the drawer with a bank, and closing it with a blind count."""

from functools import partial

from PySide6.QtCore import Signal

from pos.api.cash import CloseShift, Drop, Fill, HandOver, OpenDrawer, OpenShift
from pos.api.client import Extras
from pos.drafts.request_id import new_request_id
from pos.errors import Refusal
from pos.i18n import sentences, tr, translatable, trn
from pos.money import dollars, over_short, plain_dollars, read_dollars
from pos.papers.slips.cash_slips import count_lines
from pos.records.people import KEEP_DRAWER, MANAGE
from pos.records.shifts import ShiftSlip, total_of
from pos.records.tenders import count_results
from pos.records.transfers import TransferKind
from pos.ui.counter.found_cash_prompt import ask_about_found_cash
from pos.ui.dialogs.correction_prompts import ask_to_correct_cash
from pos.ui.dialogs.count_prompt import count_prompt
from pos.ui.dialogs.questions import ask_if_amount_unusual, cage_question, reason_prompt
from pos.ui.dialogs.tender_count_prompt import Counts, ask_for_tender_counts
from pos.ui.runtime.station import Station
from pos.ui.screen import Screen
from pos.ui.widgets.keypads import Keypad
from pos.ui.widgets.notice import count_tone
from pos.ui.widgets.parts import (
    RIGHT,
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
from pos.ui.widgets.prompt import number_prompt

_NO_SALE_REASONS = (
    translatable("Making change"),
    translatable("Counting the drawer"),
    translatable("Putting in the bank"),
)


class ShiftScreen(Screen):
    title, keys, permission = translatable("Shift"), "F4", KEEP_DRAWER
    for_outlets = True
    hint = translatable("Count the cash, enter the total, and press F12.")

    opened = Signal()

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self._request_id = new_request_id()
        self._just_closed: ShiftSlip | None = None
        self._by_denomination: dict[int, int] = {}
        self._heading, self._words = label("", "title"), label("", "muted", wrap=True)
        self.entry = field(tr("Amount"), "0.00", "amount")
        self.entry.setAlignment(RIGHT)
        self._go = Button("", self._submit, "F12", "main")
        self._form = frame(
            column(
                row((self.entry, 1), Button(tr("By denomination"), self._ask_denominations, "F6", "answer")),
                (Keypad(self.entry), 1),
                self._go,
            )
        )
        self._facts = column(gap=7, margin=20)
        asking = frame(column(self._heading, self._words, (self._form, 20), STRETCH, gap=10, margin=20), "panel")
        self._no_sale = Button(tr("No sale"), self._ask_no_sale, "F5", "answer")
        self._owners_buttons = (
            Button(tr("Hand over"), partial(self._submit, handing_over=True), "F9", "answer"),
            Button(tr("Fill"), partial(self._ask_cage, TransferKind.FILL), "F7", "answer"),
            Button(tr("Drop"), partial(self._ask_cage, TransferKind.DROP), "F8", "answer"),
        )
        correct = Button(tr("Correct a bank, fill or drop"), partial(ask_to_correct_cash, station), "F10")
        self._found = Button(tr("Found cash"), partial(ask_about_found_cash, station), "Ctrl+F")
        facts = column(
            (scrolling(frame(self._facts, "panel")), 1),
            button_grid([self._no_sale, *self._owners_buttons], 2),
            correct,
            self._found,
        )
        self.setLayout(row((asking, 1), (facts, 1)))

    def take_focus(self) -> None:
        self.entry.setFocus()

    def refresh(self) -> None:
        state, shift = self.station.state, self.station.state.shift
        may_close = state.has_drawer or state.person.may(MANAGE)
        if shift is None:
            heading, words = tr("Open a shift"), tr("Count your opening bank.")
        elif may_close:
            heading = tr("Close your shift") if state.has_drawer else tr("Close this shift")
            words = tr(
                "Count all the cash in the drawer, including the bank. The expected amount shows after you close."
            )
        else:
            heading, words = (
                tr("This drawer is in use"),
                tr("{owner} or a manager must close the shift first.", owner=shift.owner),
            )
        self._heading.setText(heading)
        self._words.setText(words)
        self._form.setVisible(shift is None or may_close)
        self._no_sale.setEnabled(shift is None or may_close)
        self._found.setVisible(state.person.may(MANAGE) and not state.person.outlet_id)
        for button in self._owners_buttons:
            button.setEnabled(state.has_drawer)
        self._go.retitle(tr("Close the shift") if shift else tr("Open the shift"))
        if self.isVisible():
            self._show_facts()

    def _show_facts(self) -> None:
        shift, settings = self.station.state.shift, self.station.state.settings
        verdict = ""
        if shift:
            heading = tr("Shift {number} is open", number=shift.number)
            facts: list[tuple[str, str]] = [
                (tr("Owner"), shift.owner),
                (tr("Business day"), settings.show_day(shift.day)),
                (tr("Opened"), settings.when(shift.opened_at)),
                (tr("Opening bank"), dollars(shift.float_cents)),
            ]
        elif self._just_closed:
            drawer = self._just_closed.drawer
            heading, facts = tr("Shift {number} is closed", number=drawer.shift.number), count_lines(drawer)
            facts += [(line.kind.word, over_short(line.over_short_cents or 0)) for line in drawer.tenders]
            verdict = over_short(drawer.over_short_cents)
        else:
            heading, facts = tr("No shift at station {number}", number=self.station.number), []
        lines = [
            frame(row(label(name, "muted"), (label(value, "strong", wrap=True, align=RIGHT), 1)))
            for name, value in facts
        ]
        idle = [] if facts else [label(tr("Nothing can be sold or paid here until one is open."), "muted", wrap=True)]
        refill(self._facts, label(heading, "title"), *lines, *idle, label(verdict, "call", align=RIGHT), STRETCH)

    def _ask_no_sale(self) -> None:
        def open_drawer(reason: str) -> None:
            self.station.commit(OpenDrawer(reason), lambda _: self.station.say(tr("The no-sale is logged.")))

        words = tr("It is logged with your name, and shows in the day's report.")
        self.station.ask(reason_prompt(tr("Open the drawer?"), words, tr("Open it"), _NO_SALE_REASONS, open_drawer))

    def _ask_denominations(self) -> None:
        def use(counts: dict[int, int]) -> None:
            self.entry.setText(plain_dollars(total_of(counts)))
            self._by_denomination = counts

        self.station.ask(count_prompt(self._by_denomination, use))

    def _ask_cage(self, kind: str) -> None:
        is_fill = kind == TransferKind.FILL

        def confirm(text: str) -> None:
            cents = read_dollars(text)
            request = (Fill if is_fill else Drop)(cents, new_request_id())
            amount = dollars(cents)
            if is_fill:
                done = tr("A fill of {amount} is recorded. Both of you sign its slip.", amount=amount)
                words = (
                    tr("A fill of {amount}?", amount=amount),
                    tr("It goes from the cage into the drawer."),
                    tr("Record the fill"),
                )
            else:
                done = tr("A drop of {amount} is recorded. Both of you sign its slip.", amount=amount)
                words = (
                    tr("A drop of {amount}?", amount=amount),
                    tr("It goes from the drawer to the cage."),
                    tr("Record the drop"),
                )

            def commit(cage: Extras) -> None:
                self.station.commit(request, lambda _: self.station.say(done), extras=cage)

            ask_if_amount_unusual(
                self.station, cents, lambda: self.station.ask(cage_question(self.station, *words, commit))
            )

        self.station.ask(number_prompt(tr("Amount of the fill") if is_fill else tr("Amount of the drop"), confirm, {}))

    def _submit(self, *, handing_over: bool = False) -> None:
        try:
            cents = read_dollars(self.entry.text())
        except Refusal as refusal:
            self.station.refuse(refusal)
        else:
            ask_if_amount_unusual(self.station, cents, partial(self._count_tenders, cents, handing_over))

    def _count_tenders(self, cents: int, handing_over: bool) -> None:
        if shift := self.station.state.shift:
            ask_for_tender_counts(self.station, shift.number, partial(self._confirm, cents, handing_over))
        else:
            self._confirm(cents, handing_over, {})

    def _confirm(self, cents: int, handing_over: bool, tenders: Counts) -> None:
        station, request_id, shift = self.station, self._request_id, self.station.state.shift
        # Drop the count by denomination once the typed total no longer matches it.
        counted = self._by_denomination if self._by_denomination and total_of(self._by_denomination) == cents else cents

        def close(cage: Extras) -> None:
            station.commit(CloseShift(counted, request_id, tenders), self._done, extras=cage)

        def open_(cage: Extras) -> None:
            station.commit(OpenShift(cents, request_id), self._done, extras=cage)

        if handing_over:
            station.commit(HandOver(counted, request_id, tenders), self._done)
        elif shift:
            cash = tr("You counted {amount}. The count cannot be changed afterward.", amount=dollars(cents))
            others = (tr("{tender}: {result}.", tender=kind.word, result=dollars(n)) for kind, n in tenders.items())
            words = sentences(cash, *others)
            station.ask(
                cage_question(
                    station,
                    tr("Close shift {number}?", number=shift.number),
                    words,
                    tr("Close the shift"),
                    close,
                    tr("Count again"),
                )
            )
        else:
            station.ask(
                cage_question(
                    station,
                    tr("Open with {amount}?", amount=dollars(cents)),
                    "",
                    tr("Open the shift"),
                    open_,
                    tr("Count again"),
                )
            )

    def _done(self, slip: ShiftSlip) -> None:
        self._request_id, self._by_denomination = new_request_id(), {}
        self.entry.clear()
        drawer, number = slip.drawer, slip.drawer.shift.number
        if drawer.count:
            self._just_closed = slip
            self.enter()
            closed = tr(
                "Shift {number} is closed: {result}.", number=number, result=over_short(drawer.over_short_cents)
            )
            then = (
                tr("{other_hand} now signs in.", other_hand=slip.other_hand)
                if self.station.state.shift
                else tr("Turn in the cash.")
            )
            running = trn(
                "It lists {count} ticket still running.", "It lists {count} tickets still running.", len(slip.running)
            )
            words = sentences(
                closed,
                count_results(drawer.tenders),
                tr("Sign its count sheet."),
                running if slip.running else "",
                then,
            )
            self.station.say(words, count_tone(drawer.worst_over_short_cents))
        else:
            self._just_closed = None
            self.opened.emit()
            self.station.say(
                tr("Shift {number} is open with {float}.", number=number, float=dollars(drawer.shift.float_cents))
            )
