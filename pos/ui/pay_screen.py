"""Looking a ticket up. Paying is the basket's key, a separate act."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from pos.claim_code import read_code
from pos.counter.basket import Winner, new_request_id
from pos.counter.people import CALL, LOOK_UP, PAY, SELL, VOID, Session
from pos.counter.practice import draw_to_win
from pos.counter.sales import Order
from pos.counter.verdicts import Status, Verdict, check_ticket
from pos.counter.voids import void_ticket
from pos.games import GAMES
from pos.games.rules import cells_of
from pos.money import dollars
from pos.refusals import Refusal
from pos.ui.questions import ask_to_void
from pos.ui.screen import CounterScreen
from pos.ui.station import Station
from pos.ui.widgets.card import CardView
from pos.ui.widgets.keypads import CLEAR, Keypad
from pos.ui.widgets.parts import CENTRE, Key, ShortLabel, column, field, frame, label, restyle, row

_VERDICTS = {
    Status.WINNER: ("WINNER", "good"),
    Status.LOSER: ("NO WIN", "dull"),
    Status.PENDING: ("NOT DRAWN YET", "wait"),
    Status.PAID: ("ALREADY PAID", "bad"),
    Status.VOID: ("VOID", "bad"),
    Status.EXPIRED: ("EXPIRED", "bad"),
    Status.REPLACED: ("REPLACED", "bad"),
}
_REFUSALS = {"bad_code": "NOT A TICKET CODE", "unknown_ticket": "UNKNOWN TICKET"}


class PayScreen(CounterScreen):
    title, keys, duty = "Pay", "F2", LOOK_UP
    hint = "Scan a ticket from any screen, or type its 24 digits. Looking pays nothing: F12 does."

    looking = Signal()

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self._shown: Winner | None = None  # any looked-up ticket, with its code
        self._handed_over = self._replayed = False
        self._lookups = 0

        self.entry = field("Code", "The 24 digits under the QR code", "entry")
        self.headline, self.reason = label("", "huge", align=CENTRE), label("", wrap=True, align=CENTRE)
        self._banner = frame(column(self.headline, self.reason, gap=2, margin=10), "verdict")
        self.card = CardView(next(iter(GAMES.values())).card, paper=False)
        self._details, self._legend = ShortLabel("", "muted"), ShortLabel("", "small")
        self._add = Key("To basket", self._add_to_basket, "F5")
        self._replay = Key("Replay", self._play_again, "F6")
        self._void = Key("Void", self._ask_void, "F7")
        self._rig = Key("Draw so that this ticket wins", self._draw_to_win, "F8")
        for key in (self._add, self._replay, self._void, self._rig):
            key.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        actions = row(self._add, self._replay, self._void, self._rig)
        self._below = QStackedWidget()
        self._below.addWidget(Keypad(self.entry, extra=CLEAR))
        self._below.addWidget(frame(column((self.card, 1), column(self._details, self._legend, gap=2), actions)))
        top = row((self.entry, 1), Key("Look up", self._look_up_typed), Key("Next", self._next_ticket, "Esc"))
        self.setLayout(column(top, self._banner, (self._below, 1)))
        self.entry.returnPressed.connect(self._look_up_typed)
        self._next_ticket()

    def take_focus(self) -> None:
        self.entry.setFocus()

    def in_hand(self) -> Winner | None:
        payable = self._shown and self._shown.verdict.status is Status.WINNER and not self._handed_over
        return self._shown if payable and self.station.outlook.person.may(PAY) else None

    def hand_over(self) -> None:
        self._handed_over = self._handed_over or self.in_hand() is not None
        self._display()

    def look_up(self, scan: str) -> None:
        # Drop the last ticket first, so that F12 cannot pay it in place of the one just scanned.
        self._shown, self._handed_over, self._replayed = None, False, False
        self.hand_changed.emit()
        self.looking.emit()
        self._lookups += 1
        self._check(scan)

    def refresh(self) -> None:
        """Follow the ticket on show: its game may be drawn, or another station may pay it."""
        if self._shown and self.isVisible():
            self._check(self._shown.code)

    def _check(self, scan: str) -> None:
        lookup = self._lookups

        def find(session: Session) -> Winner:
            return Winner(read_code(scan), check_ticket(session, scan))

        def found(ticket: Winner) -> None:
            if lookup == self._lookups:
                if self._shown is None:
                    self.entry.clear()
                self._shown = ticket
                self._display()

        def refused(refusal: Refusal) -> None:
            if lookup == self._lookups:
                self._show_no_ticket(_REFUSALS.get(refusal.code, "CANNOT CHECK"), refusal.message, "bad")

        self.station.do(find, found, refused)

    def _look_up_typed(self) -> None:
        if self.entry.text().strip():
            self.look_up(self.entry.text())

    def _next_ticket(self) -> None:
        self._lookups += 1
        self.entry.clear()
        practice = " In practice, touch a player's copy on the Paper screen." * self.station.outlook.settings.practice
        self._show_no_ticket("Scan a ticket", f"Or type the digits under its QR code.{practice}", "plain")

    def _show_no_ticket(self, headline: str, reason: str, tone: str) -> None:
        self._shown = None
        self._announce(headline, reason, tone)
        self._below.setCurrentIndex(0)
        self.hand_changed.emit()

    def _announce(self, headline: str, reason: str, tone: str) -> None:
        self.headline.setText(headline)
        self.reason.setText(reason)
        restyle(self._banner, "tone", tone)

    def _display(self) -> None:
        if self._shown is None:
            return
        verdict, outlook = self._shown.verdict, self.station.outlook
        ticket, play = verdict.ticket, verdict.ticket.play
        headline, tone = _VERDICTS[verdict.status]
        if verdict.status is Status.WINNER:
            headline += f" {dollars(verdict.win_cents)}"
        elif verdict.status is Status.PAID and self._paid_here(verdict):
            headline, tone = f"PAID {dollars(verdict.win_cents)}", "dull"
        self._announce(headline, verdict.reason, tone)
        self.card.display(play.rules.card, cells_of(play.marks), play.rules.lit_cells(verdict.balls))
        sold = ticket.settings.when(ticket.sold_at)
        self._details.setText(f"{ticket.game_name}, {dollars(ticket.price_cents)}, sold {sold} by {ticket.writer}")
        self._legend.setText("Squares are the player's marks. Balls are the draw. A ball in a square is a catch.")
        self._add.setVisible(verdict.status is Status.WINNER)
        self._add.setEnabled(self.in_hand() is not None)
        self._replay.setEnabled(outlook.person.may(SELL) and not self._replayed)
        self._void.setVisible(verdict.voidable and outlook.person.may(VOID))
        pending = verdict.status is Status.PENDING
        self._rig.setVisible(pending and outlook.settings.practice and outlook.person.may(CALL))
        self._below.setCurrentIndex(1)
        self.hand_changed.emit()

    def _paid_here(self, verdict: Verdict) -> bool:
        """By this cashier, since this scan. A fresh scan always says ALREADY PAID."""
        return self._handed_over and bool(verdict.ending and verdict.ending.station == self.station.session.station)

    def _add_to_basket(self) -> None:
        if winner := self.in_hand():
            self.hand_over()
            self.offered.emit(winner)

    def _play_again(self) -> None:
        if self._shown:
            play = self._shown.verdict.ticket.play
            self._replayed = True
            self._add_to_basket()
            self._display()
            self.offered.emit(Order(play, self.station.outlook.games[play.rules.key].open_number))

    def _draw_to_win(self) -> None:
        if shown := self._shown:
            self.station.do(lambda session: draw_to_win(session, shown.code), lambda _: None)

    def _ask_void(self) -> None:
        if shown := self._shown:
            request_id = new_request_id()
            ask_to_void(
                self.station,
                shown.verdict.ticket,
                "Take the player's copy back first.",
                lambda session, reason: void_ticket(session, shown.code, reason, request_id),
            )
