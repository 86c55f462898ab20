"""How an order is paid besides in cash: the customer's tenders, and the cage's check for a win."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLineEdit

from pos.api.client import Extras
from pos.api.selling import CheckOut
from pos.drafts.order import Order
from pos.errors import BadInput
from pos.i18n import tr, trc
from pos.money import dollars, plain_dollars, read_dollars
from pos.records.receipts import Receipt
from pos.records.shifts import read_cage_cashier
from pos.records.tenders import (
    Tender,
    TenderKind,
    check_against_bill,
    read_check_number,
    read_tender,
    refuse_card_number,
)
from pos.ui.counter.checking_out import GoOn
from pos.ui.needs.attempt import Attempt
from pos.ui.runtime.station import Station
from pos.ui.widgets.form_prompt import form_prompt
from pos.ui.widgets.keypads import Keypad
from pos.ui.widgets.parts import RIGHT, STRETCH, Button, captioned, column, field, filled, frame, row
from pos.ui.widgets.prompt import Prompt

BILLS = (5, 10, 20, 50, 100)
_REST_KEYS = {TenderKind.CHIPS: "F5", TenderKind.VOUCHER: "F6", TenderKind.DEBIT: "F7"}


def tender_lines(totals: Order | Receipt) -> list[str]:
    """For under the order."""
    lines: list[str] = [
        tr("{label}: {text}", label=each.kind.word, text=dollars(each.cents)) for each in totals.tenders
    ]
    if totals.card_refund_cents:
        lines.append(tr("{label}: {text}", label=tr("Back to the debit card"), text=dollars(totals.card_refund_cents)))
    return lines


def tender_prompt(
    order: Order, kinds: Sequence[TenderKind], cash: int | None, use: Callable[[int | None, tuple[Tender, ...]], object]
) -> Prompt:
    """It moves no money, so Enter answers."""
    given = {each.kind: each for each in order.tenders}
    kinds = [kind for kind in TenderKind if kind in kinds or kind in given]
    cash_entry = filled(tr("Cash tendered"), "" if cash is None else plain_dollars(cash))
    amounts = {kind: filled(kind.word, plain_dollars(given[kind].cents) if kind in given else "") for kind in kinds}
    captions = {TenderKind.VOUCHER: tr("Voucher number"), TenderKind.DEBIT: tr("Approval code")}
    references = {
        kind: filled(caption, given[kind].reference if kind in given else "")
        for kind, caption in captions.items()
        if kind in kinds
    }

    def cents_in(entry: QLineEdit) -> int:
        refuse_card_number(entry.text())
        return read_dollars(entry.text()) if entry.text().strip() else 0

    def confirm() -> None:
        tenders = tuple(
            read_tender(kind, entry.text(), references[kind].text() if kind in references else "")
            for kind, entry in amounts.items()
            if cents_in(entry)
        )
        check_against_bill(tenders, order.net_cents)
        use(cents_in(cash_entry) if cash_entry.text().strip() else None, tenders)

    def pay_the_rest(kind: TenderKind) -> None:
        try:
            others = sum(cents_in(entry) for entry in (cash_entry, *amounts.values()) if entry is not amounts[kind])
        except BadInput as refusal:
            prompt.notice.say(refusal.message)
            return
        amounts[kind].setText(plain_dollars(max(order.net_cents - others, 0)))
        amounts[kind].selectAll()
        references.get(kind, amounts[kind]).setFocus()

    def pay_with(bill: int) -> None:
        cash_entry.setText(str(bill))
        prompt.accept()

    grid = QGridLayout()
    grid.addLayout(captioned(cash_entry), 0, 0)
    for place, (kind, entry) in enumerate(amounts.items(), 1):
        grid.addLayout(captioned(entry), place, 0)
        if kind in references:
            grid.addLayout(captioned(references[kind]), place, 1)
        rest = Button(trc("tender", "The rest"), partial(pay_the_rest, kind), _REST_KEYS[kind])
        grid.addLayout(column(STRETCH, rest, gap=0), place, 2)
    bills = row(*(Button(f"${bill}", partial(pay_with, bill), look="wager") for bill in BILLS))
    title = tr("Tenders for {amount}", amount=dollars(max(order.net_cents, 0)))
    prompt = Prompt(title, "", tr("OK"), confirm, row((grid, 1), frame(column(Keypad()), "pad"), gap=16), bills)
    for entry in (cash_entry, *amounts.values()):
        entry.setAlignment(RIGHT)
    for entry in (cash_entry, *amounts.values(), *references.values()):
        entry.returnPressed.connect(prompt.accept)
    return prompt


def ask_for_check(station: Station, order: Order, go_on: GoOn) -> None:
    number, cage = field(tr("Check number")), filled(tr("Cage cashier"), station.cage_cashier)

    def confirm() -> None:
        request = CheckOut(check_number=read_check_number(number.text()))
        go_on(Attempt(request, Extras(cage_cashier=read_cage_cashier(cage.text()))))

    title = tr("Pay {amount} by check?", amount=dollars(order.paid_cents))
    words = tr("Tax may be withheld. Have the cage fill in the amount from the payout slip.")
    station.ask(form_prompt(title, words, tr("Pay by check"), confirm, [[number, cage]], look="money", no=tr("Back")))
