"""The customer's order, its net cash and change, and the button that commits it."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QStackedWidget

from pos.drafts.order import Order, change_cents
from pos.drafts.request_id import new_request_id
from pos.errors import ErrorCode, Failure, Fault, Refusal
from pos.i18n import sentences, tr, trn
from pos.money import dollars, read_dollars
from pos.papers.pending_prints import Printable
from pos.papers.print_service import Printed
from pos.papers.printer_messages import status_sentence
from pos.records.games import pay_table_named
from pos.records.needs import Held, NeedsMore
from pos.records.receipts import Receipt
from pos.records.tenders import Tender, kinds_taken
from pos.records.tickets import NewTicket
from pos.settings.devices import MAIN
from pos.ui.counter.checking_out import GoOn, ask_for_account, ask_for_cash_sale, with_order
from pos.ui.counter.order_list import OrderList
from pos.ui.counter.order_tools import OrderTools
from pos.ui.counter.orders import Orders
from pos.ui.counter.read_back import ReadBack
from pos.ui.counter.tender_prompts import BILLS, ask_for_check, tender_lines, tender_prompt
from pos.ui.dialogs.questions import ask_if_printer_down
from pos.ui.dialogs.receipt_text import outcome
from pos.ui.displays.customer_display import CustomerTotal
from pos.ui.needs.attempt import Attempt
from pos.ui.runtime.station import Station
from pos.ui.screen import CounterScreen
from pos.ui.widgets.paper_view import PaperView
from pos.ui.widgets.parts import (
    CENTER,
    RIGHT,
    Button,
    ShortLabel,
    alt_digit,
    button_grid,
    column,
    frame,
    label,
    restyle,
    row,
    toggle,
)
from pos.ui.widgets.prompt import ClosingButton, Prompt, menu_prompt, number_prompt

_SLOW_SECONDS = 1.0

Asking = Callable[[Station, Order, GoOn], None]


def _commit_words(order: Order) -> str:
    amount = dollars(abs(order.net_cents))
    if order.voids:
        return tr("Void and sell")
    if order.new_tickets:
        return tr("Sell and pay") if order.winners else tr("Sell {amount}", amount=amount)
    return tr("Pay {amount}", amount=amount) if order.winners else ""


def _sums(totals: Order | Receipt) -> str:
    """The tally of a stack, and the parts of a net amount."""
    parts = []
    if isinstance(totals, Order) and len(totals.scanned) > 1:
        scans = trn("{count} scanned", "{count} scanned", len(totals.scanned))
        winners = len(totals.winners)
        won = trn("{count} winner, {amount}", "{count} winners, {amount}", winners, amount=dollars(totals.paid_cents))
        parts.append(f"{scans}: {won if winners else tr('No winners')}")
    if totals.sales_cents and totals.paid_cents:
        sales, paid = dollars(totals.sales_cents), dollars(totals.paid_cents)
        parts.append(tr("Tickets {sales}, winners {paid}", sales=sales, paid=paid))
    if totals.sales_cents and totals.voids_cents:
        sales, voids = dollars(totals.sales_cents), dollars(totals.voids_cents)
        parts.append(tr("Tickets {sales}, voids {voids}", sales=sales, voids=voids))
    if totals.free_play_cents:
        sales, free = dollars(totals.sales_cents), dollars(totals.free_play_cents)
        parts.append(tr("Tickets {sales}, free play {free}", sales=sales, free=free))
    if isinstance(totals, Order) and totals.new_tickets and totals.unused_coupon_cents:
        parts.append(tr("Coupons give no change: {amount} is unused", amount=dollars(totals.unused_coupon_cents)))
    return "\n".join((*parts, *tender_lines(totals)))


class OrderPanel(QFrame):
    next_customer = Signal()
    totaled = Signal()

    def __init__(self, station: Station) -> None:
        super().__init__()
        self.setProperty("look", "order")
        self._station = station
        self.orders, self.customer_total = Orders(station, self), CustomerTotal("", "")
        self._screen: CounterScreen | None = None
        self._receipt: Receipt | None = None  # stays up until the next customer, for making change
        self._tendered_cents: int | None = None
        self._recording: list[float] = []  # when each unanswered commit began

        self.heading, self.lines, self.read_back = ShortLabel("", "heading"), OrderList(), ReadBack()
        self._paper, self._placeholder = PaperView(whole=True), label("", "muted", wrap=True, align=CENTER)
        self._middle = QStackedWidget()
        self._middle.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)  # the total comes first
        for page in (self._placeholder, frame(column((self.lines, 1), (self.read_back, 1), gap=4)), self._paper):
            self._middle.addWidget(page)
        self._sums = label("", "small", wrap=True)
        self.net_words, self.net = label("", "muted"), label("", "net", align=RIGHT)
        self.change = label("", "heading", align=RIGHT)
        self.printer_warning = label("", "alarm", wrap=True, align=CENTER)
        self._tools = OrderTools(station, self.orders, self._take_current_item)
        self._cash = Button(tr("Cash tendered"), self._ask_tenders, "F10", "answer")
        self._on_account = Button(tr("On account"), partial(self._commit, ask_for_account), "Alt+Q")
        self._runner = toggle("", self._ask_runner, "Alt+J")
        self.commit_button = Button("", partial(self._commit, ask_for_cash_sale), "F12", "money")
        for button in (self._runner, self._cash, self.commit_button):
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setLayout(
            column(
                self.heading,
                (self._middle, 1),
                self.printer_warning,
                self._tools,
                row((self._on_account, 1), (self._runner, 1), gap=4),
                self._sums,
                row(self.net_words, (self.net, 1)),
                self.change,
                row((self._cash, 1), (self.commit_button, 2), gap=4),
                gap=4,
                margin=8,
            )
        )
        self.orders.changed.connect(self.refresh)
        self.lines.deleted.connect(self.orders.delete)
        station.printed.connect(self._show_paper)
        station.changed.connect(self._show_account_and_runner)
        station.hardware.changed.connect(self._warn_of_printer)
        self._warn_of_printer()

    @property
    def order(self) -> Order:
        return self.orders.in_hand

    @property
    def recording(self) -> bool:
        return bool(self._recording)

    def work_beside(self, screen: CounterScreen) -> None:
        self._screen = screen
        self.refresh()

    def forget_last_customer(self) -> None:
        """Their total must not stand beside someone else's ticket."""
        if self._receipt:
            self._receipt = self._tendered_cents = None
            self.refresh()

    def refresh(self) -> None:
        current = self._current_item()
        whole = self.order.adding(current)
        if self._receipt and not whole.empty:
            self._receipt = self._tendered_cents = None
            self.next_customer.emit()
        if whole.empty and not self._receipt:
            self._tendered_cents = None  # or the next customer would get change from it
        if whole.empty and whole.tenders:
            self.orders.in_hand = whole = replace(whole, tenders=())
        totals = self._receipt or whole
        self._show_lines(whole, current)
        self._sums.setText(_sums(totals))
        self._sums.setVisible(bool(self._sums.text()))
        self.net_words.setText(tr("Pay out") if totals.net_cents < 0 else tr("Collect"))
        self.net.setText(amount := dollars(abs(totals.net_cents)))
        change = self._show_change(totals.net_cents)
        change = self._show_tenders(totals) or change
        self._tools.refresh(has_items=not whole.empty)
        self._on_account.setEnabled(bool(whole.new_tickets))
        self._show_account_and_runner()
        restyle(self.commit_button, "look", "idle" if whole.empty else "money")
        self.commit_button.retitle(_commit_words(whole) or (tr(self._screen.title) if self._screen else ""))
        total = (
            tr("You receive {amount}", amount=amount) if totals.net_cents < 0 else tr("Total {amount}", amount=amount)
        )
        self.customer_total = CustomerTotal(total if self._receipt or whole.items else "", change)
        self.totaled.emit()

    def _show_lines(self, whole: Order, current: NewTicket | None) -> None:
        tickets = len(whole.items) - len(whole.coupons)
        heading = trn("Order: {count} ticket", "Order: {count} tickets", tickets) if tickets else tr("Order")
        self.heading.setText(tr("Recording…") if self._recording else tr("Last customer") if self._receipt else heading)
        self.lines.setVisible(not self.order.empty)
        self.lines.list_items(self.order.items)
        self.read_back.setVisible(current is not None)
        if current:
            pay_tables = self._station.state.games[current.play.rules.key].pay_tables
            pay_table = pay_table_named(pay_tables, current.pay_table_name)
            self.read_back.display(current, pay_table, roomy=self.order.empty)
        pictured = self._receipt and self._station.state.devices.on_screen()
        self._middle.setCurrentIndex(2 if pictured else 0 if whole.empty else 1)
        sold = "\n".join(self._receipt.lines(most=8)) if self._receipt else ""
        self._placeholder.setText(sold or tr("A customer's new tickets and winners are listed here."))

    def _show_account_and_runner(self) -> None:
        state = self._station.state
        self._on_account.setVisible(state.settings.on("accounts"))
        self._runner.setVisible(state.settings.on("runners") and any(runner.active for runner in state.runners))
        self._runner.retitle(self.order.runner or tr("No runner"))
        self._runner.setChecked(bool(self.order.runner))

    def _ask_runner(self) -> None:
        def choose(name: str) -> None:
            self.orders.hold(replace(self.order, runner=name))

        names = ["", *(runner.name for runner in self._station.state.runners if runner.active)]
        buttons = [
            ClosingButton(name or tr("No runner"), partial(choose, name), alt_digit(n)) for n, name in enumerate(names)
        ]
        self._show_account_and_runner()
        self._station.ask(menu_prompt(tr("Who carries these tickets?"), button_grid(buttons, 3)))

    def _current_item(self) -> NewTicket | None:
        try:
            return self._screen.current_item() if self._screen else None
        except Refusal:
            return None

    def _take_current_item(self) -> bool:
        """Move the ticket on the card into the order. False if it is not fit to sell, and the writer is told why."""
        try:
            current = self._screen.current_item() if self._screen else None
        except Refusal as refusal:
            self._station.refuse(refusal)
            return False
        if self._screen and current:
            self.orders.add(current)
            self._screen.item_taken()
        return True

    def _show_change(self, net_cents: int) -> str:
        """Gives what it showed."""
        self._cash.setEnabled(net_cents > 0)
        given = self._tendered_cents if net_cents > 0 else None
        self.change.setVisible(given is not None)
        self._cash.retitle(tr("Cash tendered") if given is None else tr("Tendered {given}", given=dollars(given)))
        back = change_cents(net_cents, given or 0)
        amount = dollars(abs(back))
        words = tr("Change {amount}", amount=amount) if back >= 0 else tr("Still owed {amount}", amount=amount)
        self.change.setText(words)
        restyle(self.change, "look", "change" if back >= 0 else "owed")
        return "" if given is None else words

    def _show_tenders(self, totals: Order | Receipt) -> str:
        """For a house that takes more than cash. Gives what it showed in place of the change."""
        if self._by_check(totals):
            self._cash.setEnabled(True)
            self._cash.retitle(tr("By check"))
        elif self._takes_tenders(totals):
            self._cash.setEnabled(totals.net_cents > 0 or bool(totals.tenders))
            self._cash.retitle(tr("Tenders"))
        if not totals.tenders or totals.net_cents <= 0:
            return ""
        back = change_cents(totals.cash_cents, self._tendered_cents or 0)
        amount = dollars(abs(back))
        self.net_words.setText(tr("Order"))
        words = tr("Change {amount}", amount=amount) if back >= 0 else tr("Cash due {amount}", amount=amount)
        self.change.setText(words)
        self.change.show()
        restyle(self.change, "look", "change" if back >= 0 else "owed")
        return words

    def _takes_tenders(self, totals: Order | Receipt) -> bool:
        return isinstance(totals, Order) and bool(totals.tenders or kinds_taken(self._station.state.settings))

    def _by_check(self, totals: Order | Receipt) -> bool:
        if isinstance(totals, Receipt) or totals.tenders or len(totals.winners) < len(totals.items):
            return False
        return self._station.state.settings.on("checks") and any(each.verdict.win_cents for each in totals.winners)

    def _ask_tenders(self) -> None:
        def use(cash_cents: int | None, tenders: tuple[Tender, ...]) -> None:
            self._tendered_cents = cash_cents
            self.orders.hold(replace(self.order, tenders=tenders))

        totals = self._receipt or self.order.adding(self._current_item())
        if self._by_check(totals):
            self._commit(ask_for_check)
        elif isinstance(totals, Order) and self._takes_tenders(totals):
            kinds = kinds_taken(self._station.state.settings)
            self._station.ask(tender_prompt(totals, kinds, self._tendered_cents, use))
        else:
            self._ask_cash()

    def _ask_cash(self) -> None:
        def use(text: str) -> None:
            self._tendered_cents = read_dollars(text) if text.strip() else None
            self.refresh()

        self._station.ask(number_prompt(tr("Cash tendered"), use, {f"${bill}": str(bill) for bill in BILLS}))

    def _warn_of_printer(self) -> None:
        status = self._station.hardware.statuses.get(MAIN)
        self.printer_warning.setVisible(bool(status and status.down))
        if status:
            trouble = status_sentence(MAIN, replace(status, cause=""))
            self.printer_warning.setText(sentences(trouble, tr("Take no money yet.")))

    def _commit(self, ask: Asking) -> None:
        if outage := self._station.poller.outage:
            self._station.refuse(outage)
        elif self._recording and time.monotonic() - self._recording[0] >= _SLOW_SECONDS:
            self._station.say(tr("The last order is still being recorded. Wait for its answer first."), "bad")
        elif self.order.adding(self._current_item()).empty:
            self._check_out(ask)  # which says what is wrong, if the screen has an item
        else:
            words = tr("If you continue, the order is recorded. Print it later from the Reprint screen.")
            ask_if_printer_down(self._station, words, tr("Continue without printing"), partial(self._check_out, ask))

    def _check_out(self, ask: Asking) -> None:
        tendered, net_cents = self._tendered_cents, self.order.adding(self._current_item()).cash_cents
        if tendered is not None and (back := change_cents(net_cents, tendered)) < 0:
            self._station.say(
                tr("The customer still owes {back}. F10 changes the cash tendered.", back=dollars(-back)), "bad"
            )
        elif self._take_current_item() and not self.order.empty:
            ask(self._station, self.order, self._record)

    def _record(self, attempt: Attempt[Receipt]) -> None:
        if self.order.empty:  # its last line dropped out while a question was open
            return
        # Cleared at once: a second press finds nothing to sell, and typing goes to the next ticket.
        tendered, self._tendered_cents = self._tendered_cents, None
        self._recording.append(time.monotonic())
        order = self.orders.take()
        self._station.say(tr("Recording…"), "wait")
        done, failed = partial(self._checked_out, tendered), partial(self._failed, order, tendered, attempt)
        self._station.commit_attempt(with_order(attempt, order), done, failed, self._record)

    def _checked_out(self, tendered: int | None, receipt: Receipt) -> None:
        del self._recording[0]
        if self.order.adding(self._current_item()).empty:
            self._receipt, self._tendered_cents = receipt, tendered
            self._paper.load(None)
        self.refresh()
        self._station.say(outcome(receipt, tendered), "wait" if receipt.replayed or receipt.alert else "good")

    def _failed(self, order: Order, tendered: int | None, attempt: Attempt[Receipt], failure: Failure) -> None:
        del self._recording[0]
        # After a fault the commit may have landed, so the same id must go again. A refusal used none.
        request_id = order.request_id if isinstance(failure, Fault) else new_request_id()
        order = replace(order.followed_by(self.order), request_id=request_id)
        self._receipt, self._tendered_cents = None, tendered
        self.orders.hold(order.without(*order.winners) if isinstance(failure, Held) else order)
        self._station.refuse(failure)
        games, voiding = self._station.state.games, [each.verdict.ticket for each in order.voids]
        too_late_to_void = any(each.first_game != games[each.play.rules.key].open_number for each in voiding)
        if failure.code == ErrorCode.GAME_CLOSED and not too_late_to_void:
            self._offer_next_game(failure, attempt)
        elif not isinstance(failure, NeedsMore):
            self.orders.recheck()

    def _offer_next_game(self, failure: Failure, attempt: Attempt[Receipt]) -> None:
        numbers = {key: game.open_number for key, game in self._station.state.games.items()}
        moved = {
            numbers[o.play.rules.key] for o in self.order.new_tickets if o.game_number != numbers[o.play.rules.key]
        }
        offer = tr("Sell on game {number}", number=min(moved)) if len(moved) == 1 else tr("Sell on the open games")

        def sell() -> None:
            self.orders.hold(self.order.on_games(numbers))
            self._record(attempt)

        words = sentences(failure.message, tr("Ask the player whether to play it."))
        self._station.ask(Prompt(tr("The game has closed"), words, offer, sell, look="money", no=tr("Back")))

    def _show_paper(self, printable: Printable, outcome: Printed) -> None:
        if printable is self._receipt and outcome.paper:
            self._paper.load(outcome.paper[0].png)
