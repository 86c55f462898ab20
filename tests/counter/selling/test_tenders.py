from dataclasses import replace

import pytest

from pos.books.audit import audit
from pos.books.days import close_day, day_book
from pos.books.recompute_tenders import refoot_tenders
from pos.counter.cash.fills import move_cash, with_cage_cashier
from pos.counter.cash.shifts import close_shift, hand_over, recount_shift
from pos.counter.cash.tender_counts import tenders_to_count
from pos.counter.drawing.corrections import cancel_game
from pos.counter.selling.checkout import check_out
from pos.counter.selling.voids import void_ticket
from pos.papers.pending_prints import opens_drawer
from pos.papers.slips.cash_slips import shift_slip
from pos.papers.slips.payout_slips import payout_slip, void_slip
from pos.records.taxes.tax import Customer
from pos.records.tenders import Tender, TenderKind, checked
from pos.records.tickets import NewTicket
from printing.document import Pair
from tests.support.house_fixture import KENO, PAYEE, play, refused, tamper

CHIPS, VOUCHER, DEBIT = TenderKind
both_engines = pytest.mark.engines("sqlite", "postgres")


@pytest.fixture
def ann(lounge):
    lounge.set(chips="on", vouchers="on", debit="on", checks="on")
    return with_cage_cashier(lounge.ann, "Cy")


def ticket(cents=10_00, games=1, marks="79 80"):
    return NewTicket(play(KENO, marks, cents), games=games)


def sell(session, *tenders, tickets=None, **options):
    return check_out(session, tickets or [ticket()], tenders=[Tender(*each) for each in tenders], **options)


def pairs(document):
    return [tuple(vars(each).values())[:2] for each in document if isinstance(each, Pair)]


def sound_day(session):
    book = day_book(session)
    assert "Ledger check: passed." in book.sheet.notes[0]
    assert audit(session).problems == ()
    return book


def test_each_is_off_until_the_house_turns_it_on(lounge):
    for kind in TenderKind:
        with lounge.refuses("not_allowed", "turned off"):
            sell(lounge.ann, (kind, 10_00))
    code = lounge.winner()
    with lounge.refuses("not_allowed", "by check"):
        lounge.pay(code, check_number="7")
    with lounge.refuses("not_allowed"):
        close_shift(lounge.ann, 1001_00, tenders={CHIPS: 5_00})
    assert close_shift(lounge.ann, 1001_00).drawer.tenders == tenders_to_count(lounge.ann, 1) == ()
    assert not {"tenders", "checks_cents"} & set(day_book(lounge.ann).facts)


@both_engines
def test_a_mixed_order_is_counted_line_by_line(lounge, ann):
    tenders = (DEBIT, 4_00, "A1B2"), (CHIPS, 5_00), (VOUCHER, 2_35, "00-1234-5678-9012-3456")
    receipt = sell(ann, *tenders, request_id="once")
    assert (receipt.net_cents, receipt.cash_cents, receipt.change_cents) == (10_00, -1_35, 1_35)
    again = sell(ann, *tenders, request_id="once")
    assert (again.replayed, again.tenders, again.sales[0].ticket.debit_cents) == (True, receipt.tenders, 4_00)
    with lounge.refuses("request_conflict"):
        sell(ann, (CHIPS, 10_00), request_id="once")
    assert sell(ann, (CHIPS, 3_00)).cash_cents == 7_00
    slip = close_shift(ann, 1005_65, tenders={CHIPS: 7_00, VOUCHER: 2_35, DEBIT: 34_00})
    assert slip.drawer.over_short_cents == 0
    assert [line.over_short_cents for line in slip.drawer.tenders] == [-1_00, 0, 30_00]
    assert {("Chips", "$1.00 short"), ("Batch total", "$34.00"), ("Not in cash", "-$14.35")} < {
        *pairs(shift_slip(slip))
    }
    assert "Look into shift 1, of Ann. Debit: $30.00 over." in sound_day(ann).sheet.warnings
    slip = recount_shift(ann, 1, 1005_65, "A wrong batch", tenders={DEBIT: 4_00})
    assert [line.counts for line in slip.drawer.tenders] == [(7_00,), (2_35,), (34_00, 4_00)]
    facts = close_day(ann).facts
    assert facts["tenders"]["chips"] == {"taken_cents": 8_00, "refunded_cents": 0, "over_short_cents": -1_00}
    assert (facts["write_cents"], facts["over_short_cents"], audit(ann).problems) == (20_00, 0, ())


def test_what_a_tender_cannot_do(lounge, ann):
    with lounge.refuses("bad_amount", "$10.00 at most"):
        sell(ann, (DEBIT, 6_00), (DEBIT, 4_01))
    with lounge.refuses("bad_amount"):
        sell(ann, (CHIPS, -5_00))
    with lounge.refuses("drawer_short", "$1,000.01"):
        sell(ann, (VOUCHER, 1010_01))
    code = lounge.winner()
    with lounge.refuses("bad_amount", "nothing to collect"):
        sell(ann, (DEBIT, 1_00), scans=[code])
    lounge.open_account("Pat", 20_00)
    with lounge.refuses("bad_amount", "nothing to collect"):
        sell(lounge.player(), (DEBIT, 10_00), account="Pat")


@pytest.mark.parametrize("kind", TenderKind)
def test_a_card_number_is_refused_and_not_repeated(kind):
    cards = ("4111111111111111", "4111 1111 1111 1112", "visa 3782-822463-10005", "４１１１" * 4, "411111111111111118")
    for number in (*cards, "4111.1111.1111.1111 12/29"):
        with refused("bad_reference", "card number"):
            checked(Tender(kind, 1_00, number))
    assert checked(Tender(kind, 1_00, " 123456789012 ")).reference == "123456789012"


@both_engines
def test_every_refund_of_debit_goes_back_to_the_card(lounge, ann):
    first, second = sell(ann, (DEBIT, 14_00), tickets=[ticket(), ticket()]).sales
    running, canceled = (sell(ann, (DEBIT, 5_00), tickets=[ticket(2_00, 4, "1")]).sales[0] for _ in range(2))
    lounge.set(debit="off")
    void = void_ticket(ann, second.code, "Asked")
    assert void.instruction == "Refund $4.00 on the card terminal, not in cash. Hand back $6.00."
    assert ("Back to the debit card", "$4.00") in pairs(void_slip(void))
    rewrite = check_out(ann, [ticket(3_00)], voids=[first.code])
    assert (rewrite.card_refund_cents, rewrite.cash_cents) == (10_00, 3_00)
    lounge.draw()
    paid = lounge.pay(running.code, early=True, shown_cents=7_00)
    assert (paid.wins_cents, paid.card_refund_cents, paid.cash_cents) == (6_00, 5_00, -7_00)
    cancel_game(ann, KENO, "A jam")
    lounge.draw(" ".join(map(str, range(21, 41))))
    lounge.draw(" ".join(map(str, range(21, 41))))
    paid = lounge.pay(canceled.code, by=ann, from_cage=True)
    assert (paid.card_refund_cents, paid.cage_cents) == (2_00, 6_00)
    assert tenders_to_count(ann, 1) == (CHIPS, VOUCHER, DEBIT)
    drawer = close_shift(ann, 1002_00, tenders={DEBIT: 3_00}).drawer
    assert (drawer.over_short_cents, [line.over_short_cents for line in drawer.tenders]) == (0, [0])
    assert sound_day(ann).facts["cage_payouts_cents"] == 6_00


def test_chips_are_handed_over_and_a_batch_is_not(lounge, ann):
    bo = lounge.hire("Bo", "writer", "cashier")
    sell(ann, (CHIPS, 25_00))
    on_card = sell(ann, (DEBIT, 10_00))
    assert not opens_drawer(on_card)
    hand_over(replace(ann, approver_id=bo.staff_id), 985_00, tenders={CHIPS: 20_00, DEBIT: 10_00})
    move_cash(bo := with_cage_cashier(bo, "Cy"), "drop", 985_00)
    assert void_ticket(bo, on_card.sales[0].code, "Asked").net_cents == 0  # though the drawer is empty
    lines = close_shift(bo, 0, tenders={DEBIT: -10_00}).drawer.tenders
    assert [(line.expected_cents, line.over_short_cents) for line in lines] == [(20_00, -20_00), (-10_00, 0)]
    sound_day(ann)


@both_engines
def test_a_check_is_taxed_and_approved_and_is_not_cash(lounge, ann):
    lounge.hire("Ava", "approver")
    large, small = lounge.sell("1 2 3 4 5 6 7", 5_00), lounge.sell()
    lounge.draw()
    with lounge.refuses("approval_needed"):
        lounge.pay(large.code, by=ann, check_number="1041", customer=PAYEE)
    ann = lounge.approved(ann)
    with lounge.refuses("payee_needed"):
        lounge.pay(large.code, by=ann, check_number="1041")
    terms = {"by": ann, "check_number": "1041", "customer": replace(PAYEE, tin=""), "request_id": "once"}
    paid = lounge.pay(large.code, **terms)
    assert paid.wins_cents > paid.paid_cents > 10_000_00
    assert (paid.cash_cents, paid.alert, lounge.sql("SELECT out_cents FROM customer")) == (0, "", [(0,)])
    assert ("Check number", "1041") in pairs(payout_slip(paid))
    assert lounge.pay(large.code, **terms).check_number == "1041"
    with lounge.refuses("check_used"):
        lounge.pay(small.code, by=ann, check_number="001041")
    book = sound_day(ann)
    assert book.facts["checks_cents"] == paid.paid_cents
    assert (("1041", 1, "1", paid.paid_cents),) in [table.rows for table in book.sheet.tables]
    tamper(ann, "UPDATE payout_check SET cents = 1")
    assert any("its payout_check 1 foots" in problem for problem in audit(ann).problems)


def test_only_the_cash_in_an_order_counts_toward_large_cash(lounge, ann):
    lounge.set(ask_customer_from="8")
    assert sell(ann, (DEBIT, 10_00)).alert == ""
    assert "$0.00 in and $90.00 out" in sell(ann, (CHIPS, 100_00)).alert
    sell(ann, (DEBIT, 7_00), customer=Customer("Pat"))
    assert lounge.sql("SELECT in_cents, out_cents FROM customer") == [(3_00, 0)]


@pytest.mark.parametrize(
    ("sql", "found"),
    [
        ("UPDATE tender SET cents = 1 WHERE kind = 'chips'", "chips tender"),
        ("UPDATE debit_ticket SET cents = 1", "debit_ticket"),
        ("UPDATE tender_count SET counted_cents = 1 WHERE kind = 'chips'", "chips counted_cents"),
        ("UPDATE transfer SET source = 'drawer:1' WHERE kind = 'refund' AND source = 'debit:1'", "debit refund"),
    ],
)
def test_the_audit_foots_tenders_without_the_journal(lounge, ann, sql, found):
    void_ticket(ann, sell(ann, (DEBIT, 6_00), (CHIPS, 5_00)).sales[0].code, "Asked")
    close_shift(ann, 995_00, tenders={CHIPS: 5_00, DEBIT: 0})
    tamper(ann, sql)
    with lounge.house.reading():
        assert any(f"its {found} foots" in problem for problem in refoot_tenders(lounge.house, "2026-03-02"))
