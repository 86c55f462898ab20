"""Looking tickets up. Each winner joins the order, and paying is the order's button, a separate act."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from pos.api.coupons import CheckCoupon
from pos.api.selling import CheckTicket, ScanTicket
from pos.api.station import DrawToWin
from pos.claim_code import read_code
from pos.drafts.order import CouponLine, TicketToVoid, Winner
from pos.errors import ErrorCode, Failure
from pos.games import GAMES
from pos.games.rules import cells_of
from pos.i18n import sentences, tr, translatable
from pos.money import dollars
from pos.papers.play_text import win_working
from pos.records.coupons import Coupon
from pos.records.people import CALL, LOOK_UP, PAY, SELL, VOID
from pos.records.tickets import NewTicket, Ticket
from pos.records.verdicts import PlayedGame, TicketStatus, Verdict
from pos.scanning.picture import qr_in
from pos.ui.counter.orders import Orders
from pos.ui.counter.viewfinder import Viewfinder
from pos.ui.dialogs.game_prompts import ask_for_result
from pos.ui.dialogs.questions import ask_to_void
from pos.ui.displays.customer_display import CustomerView
from pos.ui.players.account_prompts import credit_wins
from pos.ui.runtime.station import Station
from pos.ui.runtime.tones import Sound
from pos.ui.screen import CounterScreen
from pos.ui.widgets.card import CardView
from pos.ui.widgets.keypad_keys import KeypadKeys
from pos.ui.widgets.keypads import Keypad
from pos.ui.widgets.parts import CENTER, Button, ShortLabel, column, field, frame, label, restyle, row
from pos.ui.widgets.prompt import menu_prompt

_VERDICTS = {
    TicketStatus.WINNER: (translatable("WINNER {amount}"), "good"),
    TicketStatus.REFUND_DUE: (translatable("REFUND {amount}"), "good"),
    TicketStatus.LOSER: (translatable("NO WIN"), "dull"),
    TicketStatus.PENDING: (translatable("NOT DRAWN YET"), "wait"),
    TicketStatus.PAID: (translatable("ALREADY PAID"), "bad"),
    TicketStatus.VOID: (translatable("VOID"), "bad"),
    TicketStatus.EXPIRED: (translatable("EXPIRED"), "bad"),
    TicketStatus.REPLACED: (translatable("REPLACED"), "bad"),
}
_TURNS = (("◀", -1, "PgUp"), ("▶", 1, "PgDown"))
_MOST_WORKING = 6
_REFUSALS = {
    ErrorCode.BAD_CODE: translatable("NOT A TICKET CODE"),
    ErrorCode.UNKNOWN_TICKET: translatable("UNKNOWN TICKET"),
}


class PayScreen(CounterScreen):
    title, keys, permission = translatable("Pay"), "F2", LOOK_UP
    hint = translatable("Scan a ticket from any screen, or type its 24 digits. Nothing is paid until you press F12.")

    lookup_began = Signal()
    scanned = Signal(str)  # by the camera
    selling_wanted = Signal()  # by the keypad
    rewrite_wanted = Signal(object)  # the ticket to void

    def __init__(self, station: Station, orders: Orders) -> None:
        super().__init__(station)
        self._orders = orders
        self._shown: Winner | None = None  # any looked-up ticket, with its code
        self._offered = self._replayed = False  # since it was scanned
        self._viewing: int | None = None  # the game whose draw is on the card, once there is one
        self._lookups = 0

        self.entry = field(tr("Code"), tr("The ticket's 24 digits"), "entry")
        self.headline, self.reason = label("", "huge", align=CENTER), label("", wrap=True, align=CENTER)
        self._banner = frame(column(self.headline, self.reason, gap=0, margin=6), "verdict")
        self.card = CardView(next(iter(GAMES.values())).card, paper=False)
        self._details, self._legend = ShortLabel("", "muted"), ShortLabel("", "small")
        self.working, self._round = label("", "passed", wrap=True), ShortLabel("", "strong")
        earlier, later = (Button(sign, partial(self._turn, step), keys, repeats=True) for sign, step, keys in _TURNS)
        self._rounds = frame(row((earlier, 1), (self._round, 5), (later, 1)))
        self._round.setAlignment(CENTER)
        self._cash_out = Button(tr("Cash out"), self._cash_out_early, "F9")
        self._add = Button(tr("Add to order"), self._add_to_order, "F5")
        self._hand_back = Button(tr("Hand back"), self._take_out_of_order, "Alt+X")
        self._rewrite = Button(tr("Rewrite"), self._ask_rewrite, "Alt+W")
        self._credit = Button(tr("Credit the account"), self._credit_account, "F5")
        self._replay = Button(tr("Replay"), self._play_again, "F6")
        self._void = Button(tr("Void"), self._ask_void, "F7")
        self._make_winner = Button(tr("Draw so that this ticket wins"), self._draw_to_win, "F8")
        buttons = (self._add, self._hand_back, self._credit, self._replay, self._rewrite, self._void, self._cash_out)
        for button in (*buttons, self._make_winner):
            button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._cash_out.hide()
        self._credit.hide()
        actions = row(*buttons, self._make_winner, gap=4)
        self._below = QStackedWidget()
        result = Button(tr("Print a game's result"), partial(ask_for_result, station), "F5")
        self._below.addWidget(frame(column((Keypad(self.entry, clears=True), 1), result, gap=6)))
        self._below.addWidget(
            frame(
                column(
                    (self.card, 1),
                    self._rounds,
                    column(self.working, self._details, self._legend, gap=2),
                    actions,
                    gap=6,
                )
            )
        )
        top = row(
            (self.entry, 1),
            Button(tr("Look up"), self._look_up_typed),
            Button(tr("Camera"), self._ask_camera, "Alt+K"),
            Button(tr("Next"), self.leave, "Esc"),
        )
        self.setLayout(column(top, self._banner, (self._below, 1), gap=6))
        self.entry.returnPressed.connect(self._look_up_typed)
        KeypadKeys(self.entry, {"+": self.commit_wanted.emit, "*": self.selling_wanted.emit})
        orders.changed.connect(self._show_buttons)
        self._next_ticket()

    def take_focus(self) -> None:
        self.entry.setFocus()

    def customer_view(self) -> CustomerView | None:
        if self._shown is None:
            return None
        verdict, card, (headline, tone) = self._shown.verdict, self.card, self._headline(self._shown.verdict)
        # How it ended names the staff.
        words = (
            tr("Ticket {number}, {game_name}", number=verdict.ticket.number, game_name=verdict.ticket.game_name)
            if verdict.ending
            else verdict.reason
        )
        return CustomerView(headline, words, tone, card.card, card.marked, verdict.ticket.play.groups, card.lit)

    def look_up(self, scan: str) -> None:
        self._offered, self._replayed, self._viewing = False, False, None
        self._show_no_ticket(tr("Looking up…"), "", "plain")
        self.lookup_began.emit()
        self._lookups += 1
        self._check(scan)

    def leave(self) -> None:
        """Forget the ticket, or its verdict would stand beside the next customer's total."""
        self._next_ticket()
        self._orders.forget_scans()

    def _may_pay(self, verdict: Verdict) -> bool:
        return verdict.payable and not verdict.ticket.account and self.station.state.person.may(PAY)

    def refresh(self) -> None:
        """Follow the ticket showing: its game may be drawn, or another station may pay it."""
        if self._shown and self.isVisible():
            self._check(self._shown.code)

    def _check(self, scan: str) -> None:
        lookup, just_scanned = self._lookups, self._shown is None

        def found(verdict: Verdict) -> None:
            ticket, showing = Winner(read_code(scan), verdict), lookup == self._lookups
            if just_scanned:
                self._orders.count_scan(verdict.ticket.number)
                self._sound(verdict)
            # Even if the next ticket of a stack has been scanned meanwhile.
            if self._may_pay(verdict) and (just_scanned or (showing and not self._offered)):
                self._offered = self._offered or showing
                self.offered.emit(ticket)
            if showing:
                if just_scanned:
                    self.entry.clear()
                self._shown = ticket
                self._display()

        def found_coupon(coupon: Coupon) -> None:
            if self.station.state.person.may(SELL):
                self.offered.emit(CouponLine(read_code(scan), coupon))
            if lookup == self._lookups:
                self.entry.clear()
                headline = tr("FREE PLAY {amount}", amount=dollars(coupon.cents))
                self._show_no_ticket(headline, sentences(coupon.words, tr("It pays for one new ticket.")), "good")

        def failed(failure: Failure, headline: str = "") -> None:
            if failure.code == ErrorCode.IS_COUPON:
                self.station.do(CheckCoupon(scan), found_coupon, partial(failed, headline=tr("COUPON REFUSED")))
                return
            if just_scanned:
                self.station.sounds.play("error")
                if lookup != self._lookups:
                    self.station.say(sentences(tr("An earlier scan failed."), failure.message), "bad")
            if lookup == self._lookups:
                self._show_no_ticket(
                    tr(_REFUSALS[failure.code]) if failure.code in _REFUSALS else headline or tr("CANNOT CHECK"),
                    failure.message,
                    "bad",
                )

        self.station.do(ScanTicket(scan) if just_scanned else CheckTicket(scan), found, failed)

    def _sound(self, verdict: Verdict) -> None:
        """A ticket that is not drawn yet has no verdict to hear."""
        sounds: dict[str, Sound] = {"good": "winner", "dull": "loser", "bad": "error"}
        if sound := sounds.get(_VERDICTS[verdict.status][1]):
            self.station.sounds.play(sound)

    def _ask_camera(self) -> None:
        viewfinder = Viewfinder(self.station, qr_in, self.scanned.emit, self.height() // 2)
        self.station.ask(menu_prompt(tr("Show the camera the ticket's QR code"), viewfinder))

    def _look_up_typed(self) -> None:
        if self.entry.text().strip():
            self.look_up(self.entry.text())

    def _next_ticket(self) -> None:
        self._lookups += 1
        self.entry.clear()
        practice = self.station.state.settings.practice
        advice = tr("In practice, touch a player's copy on the Printouts screen.") if practice else ""
        self._show_no_ticket(
            tr("Scan a ticket"), sentences(tr("Or type the digits under its QR code."), advice), "plain"
        )

    def _show_no_ticket(self, headline: str, reason: str, tone: str) -> None:
        self._shown = None
        self._announce(headline, reason, tone)
        self._below.setCurrentIndex(0)
        self.item_changed.emit()

    def _announce(self, headline: str, reason: str, tone: str) -> None:
        self.headline.setText(headline)
        self.reason.setText(reason)
        restyle(self._banner, "tone", tone)

    def _headline(self, verdict: Verdict) -> tuple[str, str]:
        """With its tone."""
        (english, tone), amount = _VERDICTS[verdict.status], dollars(verdict.due_cents)
        if verdict.payable and not verdict.due_cents:
            return tr("FREE PLAY {amount}", amount=dollars(verdict.coupon_refund_cents)), tone
        if verdict.ticket.account and verdict.payable:
            return tr("WAITING {amount}", amount=amount), "wait"
        if verdict.ticket.account and verdict.status is TicketStatus.PAID:
            return tr("CREDITED {amount}", amount=amount), "wait"
        if verdict.status is TicketStatus.PAID and self._paid_here(verdict):
            withheld_cents = verdict.ending.withheld_cents if verdict.ending else 0
            return tr("PAID {amount}", amount=dollars(verdict.due_cents - withheld_cents)), "dull"
        if verdict.running and verdict.latest and not verdict.payable:
            return tr("{win} SO FAR", win=dollars(verdict.win_cents)), tone
        return tr(english, amount=amount), tone

    def _display(self) -> None:
        if self._shown is None:
            return
        verdict, ticket = self._shown.verdict, self._shown.verdict.ticket
        headline, tone = self._headline(verdict)
        no_cash = tr("It is on {account}'s account, and never paid in cash.", account=ticket.account)
        self._announce(
            headline, sentences(verdict.reason, no_cash if ticket.account and not verdict.ending else ""), tone
        )
        self._show_round(verdict)
        sold = ticket.settings.when(ticket.sold_at)
        self._details.setText(
            tr(
                "{game_name}, {price}, sold {sold} by {writer}",
                game_name=ticket.game_name,
                price=dollars(ticket.price_cents),
                sold=sold,
                writer=ticket.writer,
            )
        )
        self._legend.setText(tr("Squares are the player's marks. Balls are the draw. A ball in a square is a catch."))
        self._show_buttons()
        self._below.setCurrentIndex(1)
        self.item_changed.emit()

    def _show_buttons(self) -> None:
        if self._shown is None:
            return
        verdict, state = self._shown.verdict, self.station.state
        ticket, may = verdict.ticket, state.person.may
        in_order = self._orders.in_hand.line_for(ticket.number) is not None
        on_sale = may(SELL) and ticket.play.rules in state.settings.games_on_sale
        self._add.setVisible(self._may_pay(verdict) and not in_order)
        self._hand_back.setVisible(in_order)
        self._credit.setVisible(verdict.payable and bool(ticket.account) and may(PAY))
        self._replay.setEnabled(on_sale and not self._replayed)
        self._cash_out.setVisible(verdict.running and not verdict.game_open and may(PAY) and not in_order)
        self._cash_out.retitle(tr("Cash out {due}", due=dollars(verdict.due_cents)))
        self._void.setVisible(verdict.voidable and may(VOID) and not in_order)
        self._rewrite.setVisible(verdict.voidable and may(VOID) and on_sale and not (ticket.account or in_order))
        pending = verdict.status is TicketStatus.PENDING
        self._make_winner.setVisible(pending and state.settings.practice and may(CALL))

    def _show_round(self, verdict: Verdict) -> None:
        ticket, play = verdict.ticket, verdict.ticket.play
        usual = verdict.wins[-1] if verdict.wins else verdict.latest
        shown = next((each for each in verdict.rounds if each.number == self._viewing), usual)
        lit = play.rules.lit_cells(shown.balls) if shown else ()
        self.card.display(play.rules.card, cells_of(play.marks), lit, groups=play.groups)
        working = _working(ticket, shown) if shown and shown.balls else ""
        self.working.setText(working)
        self.working.setVisible(bool(working))
        self._legend.setVisible(not working)
        self._rounds.setVisible(bool(shown) and ticket.games > 1)
        if shown:
            self._round.setText(_round_words(ticket, shown))
            self._viewing = shown.number

    def _turn(self, step: int) -> None:
        numbers = [each.number for each in self._shown.verdict.rounds] if self._shown else []
        if self._viewing in numbers:
            self._viewing = numbers[(numbers.index(self._viewing or 0) + step) % len(numbers)]
            self._display()

    def _cash_out_early(self) -> None:
        if shown := self._shown:
            if game := shown.verdict.being_called:
                self.station.say(
                    tr("Game {game} is being called. Cash the ticket out after its draw.", game=game), "bad"
                )
            elif shown.verdict.ticket.account:
                self._credit_account()
            else:
                self._add_to_order()

    def _credit_account(self) -> None:
        if self._shown:
            verdict = self._shown.verdict
            credit_wins(self.station, verdict.ticket.account, verdict.ticket.number if verdict.running else None)

    def _paid_here(self, verdict: Verdict) -> bool:
        """By this cashier, since this scan. A fresh scan always says ALREADY PAID."""
        return self._offered and bool(verdict.ending and verdict.ending.station == self.station.number)

    def _add_to_order(self) -> None:
        self._offered = True
        self.offered.emit(self._shown)

    def _take_out_of_order(self) -> None:
        if self._shown and (line := self._orders.in_hand.line_for(self._shown.verdict.ticket.number)):
            self._orders.delete(line)

    def _ask_rewrite(self) -> None:
        if self._shown:
            self.rewrite_wanted.emit(TicketToVoid(self._shown.code, self._shown.verdict))

    def _play_again(self) -> None:
        if self._shown:
            ticket = self._shown.verdict.ticket
            number = self.station.state.games[ticket.play.rules.key].open_number
            self._replayed = True
            self._display()
            self.offered.emit(NewTicket(ticket.play, number, games=ticket.games, pay_table_name=ticket.pay_table_name))

    def _draw_to_win(self) -> None:
        if shown := self._shown:
            self.station.do(DrawToWin(shown.code), lambda _: None)

    def _ask_void(self) -> None:
        if shown := self._shown:
            ask_to_void(self.station, shown.verdict.ticket, shown.code)


def _round_words(ticket: Ticket, played: PlayedGame) -> str:
    if not played.balls:
        return tr("Game {number}: canceled", number=played.number)
    catch = ticket.play.caught(played.balls)
    if played.win_cents:
        return tr(
            "Game {number}: caught {catch}, wins {win}",
            number=played.number,
            catch=catch,
            win=dollars(played.win_cents),
        )
    return tr("Game {number}: caught {catch}, no win", number=played.number, catch=catch)


def _working(ticket: Ticket, played: PlayedGame) -> str:
    """No line breaks inside a sum."""
    lines = [f"{words} = {dollars(cents)}".replace(" ", "\u00a0") for words, cents in win_working(ticket, played)]
    if len(lines) > _MOST_WORKING:
        lines = [
            *lines[1 - _MOST_WORKING :],
            tr("and {number} more on the slip", number=len(lines) - _MOST_WORKING + 1),
        ]
    return "      ".join(lines)
