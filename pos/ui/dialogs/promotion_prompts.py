"""Issuing, reprinting and canceling coupons, and making a promotional payout."""

from datetime import timedelta
from functools import partial

from pos.api.coupons import CancelCoupons, IssueCoupons, ReprintCoupon
from pos.api.selling import Adjust
from pos.drafts.request_id import new_request_id
from pos.i18n import sentences, tr
from pos.money import read_dollars
from pos.records.coupons import DAYS_GOOD, CouponBatch, read_promotion
from pos.records.receipts import PROMOTION
from pos.typed_text import read_day, read_number, read_reason
from pos.ui.dialogs.adjustment_prompt import commit_adjustment
from pos.ui.dialogs.questions import ask_if_amount_unusual, ask_if_printer_down
from pos.ui.runtime.station import Station
from pos.ui.widgets.form_prompt import form_prompt
from pos.ui.widgets.parts import field, filled


def ask_to_issue_coupons(station: Station) -> None:
    request_id, state = new_request_id(), station.state
    promotion, amount, count = field(tr("Promotion")), field(tr("Value of each")), filled(tr("How many"), "1")
    until = filled(tr("Good through"), state.settings.show_day(state.today + timedelta(days=DAYS_GOOD)))

    def confirm() -> None:
        name, cents = read_promotion(promotion.text()), read_dollars(amount.text())
        many = read_number(count.text(), tr("How many"))
        request = IssueCoupons(cents, name, many, read_day(until.text()), request_id)
        ask_if_amount_unusual(station, cents, partial(_print, station, request))

    words = tr("A new name starts a promotion. Each coupon is good once, on one ticket.")
    lines = [[promotion], [amount, count, until]]
    station.ask(form_prompt(tr("Issue coupons"), words, tr("Print them"), confirm, lines, look="money"))


def ask_to_reprint_coupon(station: Station) -> None:
    request_id, number, reason = new_request_id(), field(tr("Coupon number")), field(tr("Reason"))

    def confirm() -> None:
        wanted = read_number(number.text(), tr("Coupon number"))
        _print(station, ReprintCoupon(wanted, read_reason(reason.text()), request_id))

    words = tr("A reprinted coupon has a new code, and the old one stops.")
    station.ask(form_prompt(tr("Reprint a coupon"), words, tr("Reprint it"), confirm, [[number], [reason]]))


def ask_to_cancel_coupons(station: Station) -> None:
    first, reason = field(tr("First coupon number")), field(tr("Reason"))
    last = field(tr("Last coupon number"), tr("Empty for one coupon"))

    def confirm() -> None:
        lowest = read_number(first.text(), tr("First coupon number"))
        highest = read_number(last.text(), tr("Last coupon number")) if last.text().strip() else lowest
        station.do(CancelCoupons(lowest, highest, read_reason(reason.text())), lambda done: station.say(done.words))

    words = tr("A canceled coupon can never be used. The exceptions report has each batch's numbers.")
    lines = [[first, last], [reason]]
    station.ask(
        form_prompt(tr("Cancel coupons"), words, tr("Cancel the coupons"), confirm, lines, look="grave", no=tr("Back"))
    )


def ask_for_promotional_payout(station: Station) -> None:
    request_id = new_request_id()
    promotion, amount, reason = field(tr("Promotion")), field(tr("Amount")), field(tr("Reason"))

    def confirm() -> None:
        name, cents = read_promotion(promotion.text()), read_dollars(amount.text())
        request = Adjust(PROMOTION, cents, read_reason(reason.text()), request_id=request_id, promotion=name)
        commit_adjustment(station, request)

    words = tr("It is paid in cash from this drawer, and the player signs its slip.")
    lines = [[promotion, amount], [reason]]
    station.ask(form_prompt(tr("Promotional payout"), words, tr("Record it"), confirm, lines, look="money"))


def _print(station: Station, request: IssueCoupons | ReprintCoupon) -> None:
    def issued(batch: CouponBatch) -> None:
        first, last = batch.coupons[0].coupon, batch.coupons[-1].coupon
        many = tr("Issued coupons {first} to {last}.", first=first.number, last=last.number)
        replayed = tr("This was already recorded, so nothing printed now.") if batch.replayed else ""
        station.say(sentences(replayed, first.words if first == last else many), "wait" if replayed else "good")

    words = tr("A coupon that does not print waits on the Reprint screen.")
    ask_if_printer_down(station, words, tr("Continue without printing"), lambda: station.commit(request, issued))
