"""A void inside the order that rewrites the ticket."""

import json
from dataclasses import replace

import pytest

from db.journal import digest
from pos.api.selling import CheckOut
from pos.books.audit import audit
from pos.counter.accounts.account_limits import limit_losses
from pos.counter.cash.fills import move_cash, with_cage_cashier
from pos.counter.cash.shifts import close_shift
from pos.counter.drawing import draws
from pos.counter.selling.checkout import check_out
from pos.counter.selling.reprints import reprint_ticket
from pos.counter.selling.voids import void_ticket
from pos.counter.station.sessions import confirm_after_crash, take_station
from pos.counter.station.state import load_station_state
from pos.counter.station.unprinted import list_unprinted, print_copy
from pos.i18n import Reader, reading_as
from pos.papers.pending_prints import opens_drawer
from pos.records.needs import NeedsMore
from pos.records.tickets import NewTicket
from pos.reports.day import day_report
from pos.reports.day_sheet import day_sheet
from pos.ui.dialogs.receipt_text import outcome
from tests.support.clients import EncodingHost, client_for, print_service
from tests.support.house_fixture import KENO, MOKO, PAYEE, play
from tests.support.paper import words_in


def new(cents=100):
    return [NewTicket(play(KENO, "1 3", cents))]


def slips(session, printable):
    return [words_in(piece.escpos.read_bytes()) for piece in print_service(session).print(printable).paper]


@pytest.fixture
def wes(lounge):
    return lounge.hire("Wes", "writer", station=2, float_cents=0)


@pytest.mark.parametrize(
    ("cents", "words"), [(700, "Collect $2.00."), (500, "No cash moves."), (100, "Hand over $4.00.")]
)
def test_the_refund_is_netted_against_the_new_ticket(lounge, wes, cents, words):
    old = lounge.sell("1 2", 500, by=wes)
    receipt = client_for(wes, EncodingHost).call(CheckOut(tuple(new(cents)), voids=(old.code,)))
    assert (receipt.voids_cents, receipt.net_cents, opens_drawer(receipt)) == (500, cents - 500, cents != 500)
    assert outcome(receipt, None) == f"Voided ticket 1 for $5.00. Sold ticket 2. {words}"
    assert [lounge.check(code).status for code in (old.code, receipt.sales[0].code)] == ["void", "pending"]
    assert (close_shift(wes, cents).drawer.expected_cents, audit(lounge.ann).problems) == (cents, ())


def test_its_reason_is_logged_and_read_in_each_language(lounge, wes):
    lounge.set(language="es")
    old = lounge.sell(by=wes)
    receipt = client_for(wes, EncodingHost).call(CheckOut(tuple(new()), voids=(old.code,)))
    exceptions = day_sheet(day_report(lounge.ann)).tables[-1].as_text().rows
    assert ("Void, ticket 1", "Wes at station 2", "$1.00: Rewritten") in [row[2:] for row in exceptions]
    assert "Reescrito" in slips(wes, receipt)[-1]
    with reading_as(Reader("zh", "zh_CN")):
        assert "已重开" in lounge.check(old.code).reason


@pytest.mark.engines("sqlite", "postgres")
def test_a_repeated_request_voids_and_sells_once(lounge):
    winner, old, other = lounge.winner(), lounge.sell("1 2", 500), lounge.sell()
    first, again = (check_out(lounge.ann, new(), [winner], voids=[old.code], request_id="a") for _ in range(2))
    assert (again.replayed, again.net_cents, again.lines(9)) == (True, -16_00, first.lines(9))
    assert first.lines(9) == ["Voided ticket 2: $5.00", "Sold ticket 4, Keno game 2: $1.00", "Paid ticket 1: $12.00"]
    assert slips(lounge.ann, again) == []
    assert "1 new ticket $1.00\n1 ticket voided -$5.00\nNet to the player $16.00" in slips(lounge.ann, first)[-1]
    for voids in ([], [other.code]):
        with lounge.refuses("request_conflict"):
            check_out(lounge.ann, new(), [winner], voids=voids, request_id="a")


def test_a_request_with_no_voids_hashes_as_it_was_released(lounge):
    check_out(lounge.ann, new(), request_id="a")
    released = ["basket", 1, 1, [[["keno", "1 3", '{"wager_cents":100}', None, 1, "Standard"]], [], False, False]]
    [(stored,)] = lounge.sql("SELECT request_hash FROM journal WHERE request_id = 'a'")
    assert stored == digest(json.dumps(released))[:16]


def test_any_refusal_leaves_the_old_ticket_standing_and_sells_nothing(lounge):
    loser = lounge.sell("79 80").code
    lounge.draw()
    old, gone, running = lounge.sell().code, lounge.sell().code, lounge.sell(games=3)
    torn, closed = lounge.sell(), lounge.sell("1r", 60, MOKO).code
    void_ticket(lounge.ann, gone, "Asked")
    reprint_ticket(lounge.ann, torn.ticket.number, "Torn")
    draws.close_game(lounge.ann, MOKO)
    by_number = {"scans": [running.ticket.number], "reason": "Lost", "early": True}
    for code, words, order in (
        ("game_closed", "can no longer be voided", {"voids": [old, closed]}),
        ("voided", "", {"voids": [old, gone]}),
        ("replaced", "", {"voids": [torn.code]}),
        ("bad_code", "given twice", {"voids": [old, old]}),
        ("bad_code", "given twice", {"voids": [running.code], "scans": [running.code], "early": True}),
        ("bad_code", "given twice", {"voids": [running.code], **by_number}),
        ("bad_code", "", {"voids": ["2"]}),
        ("not_a_winner", "", {"voids": [old], "scans": [loser]}),
        ("usage", "writes no new one", {"voids": [old], "new_tickets": []}),
        ("game_closed", "nothing was sold", {"voids": [old], "new_tickets": [replace(new()[0], game_number=1)]}),
    ):
        with lounge.refuses(code, words):
            check_out(lounge.ann, **{"new_tickets": new(), **order})
    cashier = lounge.hire("Cal", "cashier", station=2, float_cents=100_00)
    with lounge.refuses("not_allowed"):
        check_out(cashier, new(), voids=[old])


def test_the_voids_count_together_toward_approval(lounge, wes):
    seller = lounge.hire("Sol", "writer", "approver", station=3, float_cents=0)
    codes = [lounge.sell("1 2", cents, by=by).code for cents, by in ((25_00, wes), (25_00, wes), (25_01, seller))]
    with lounge.refuses("approval_needed", "These voids come to $50.01, which is over $50.00."):
        check_out(wes, new(39_00), voids=codes[1:])
    with lounge.refuses("approval_needed", "Sol sold, reprinted or drew it"):
        check_out(replace(wes, approver_id=seller.staff_id), new(39_00), voids=codes[1:])
    assert check_out(wes, new(39_00), voids=codes[:2]).approver == ""
    dear = lounge.sell("1 2", 30_00, by=wes, games=2).code
    with lounge.refuses("approval_needed", "This void is over $50.00."):
        check_out(wes, new(), voids=[dear])
    assert check_out(replace(wes, approver_id=lounge.ann.staff_id), new(), voids=[dear]).approver == "Ann"


def test_a_copy_that_the_writer_reprinted_alone_takes_approval(lounge, wes):
    code = reprint_ticket(wes, lounge.sell(by=wes).ticket.number, "Torn").sale.code
    with lounge.refuses("approval_needed", "may still hold the first copy"):
        check_out(wes, new(), voids=[code])


def test_a_supervisor_who_approves_a_payout_is_shown_the_voids_too(lounge, wes):
    running, dear = lounge.sell(by=wes, games=2).code, lounge.sell("1 2", 30_00, by=wes, games=2).code
    order = {"new_tickets": new(), "scans": [running], "early": True, "voids": [dear]}
    with pytest.raises(NeedsMore, match="cashed out early") as asked:
        check_out(wes, **order)
    preview = asked.value.need.preview
    assert (list(preview), preview["Refund"]) == (["Pays", "Void ticket 2", "Refund", "Reason", "Asked by"], "$60.00")
    assert (
        check_out(replace(wes, approver_id=lounge.ann.staff_id, approved_preview=preview), **order).net_cents == -6100
    )


def test_the_new_tickets_cash_counts_before_the_refund(lounge, wes):
    old = lounge.sell("1 2", 500).code
    with lounge.refuses("drawer_short", "$5.00"):
        check_out(wes, new(499), voids=[old])
    assert check_out(wes, new(500), voids=[old]).net_cents == 0


def test_the_cage_pays_the_winners_and_the_voids_together(lounge, wes):
    winner, old, wes = lounge.winner(), lounge.sell("1 2", 500).code, with_cage_cashier(wes, "Cy")
    move_cash(wes, "fill", 15_00)
    with lounge.refuses("drawer_short", "$17.00"):
        check_out(wes, new(), [winner], voids=[old])
    receipt, again = (check_out(wes, new(), [winner], voids=[old], from_cage=True, request_id="a") for _ in range(2))
    assert (receipt.cage_cents, receipt.net_cents, again.net_cents) == (17_00, 100, 100)
    assert outcome(receipt, None) == (
        "Voided ticket 2 for $5.00. The cage pays $5.00. Sold ticket 3. The cage pays $12.00 on 1 ticket. "
        "Collect $1.00."
    )
    assert ["Paid from the cage" in slip for slip in slips(wes, receipt)[2:]] == [True, True]
    assert close_shift(wes, 16_00).drawer.expected_cents == 16_00


def test_an_account_is_refunded_before_it_buys_and_is_never_netted_with_cash(lounge):
    lounge.open_account("Pat", 5_00)
    lounge.open_account("Sam", 5_00)
    limit_losses(lounge.ann, "Pat", 5_00)
    pats, cash = lounge.sell("1 2", 500, account="Pat").code, lounge.sell().code
    for account, code, words in (
        ("", pats, "Pat's account"),
        ("Sam", pats, "Pat's account"),
        ("Sam", cash, "with cash"),
    ):
        with lounge.refuses("account_ticket", words):
            check_out(lounge.player("Sam"), new(), voids=[code], account=account)
    with lounge.refuses("loss_limit"):
        check_out(lounge.player(), new(501), voids=[pats], account="Pat")
    order = {"voids": [pats], "account": "Pat", "from_cage": True, "request_id": "a"}
    for receipt in (check_out(lounge.player(), new(400), **order) for _ in range(2)):
        assert (receipt.net_cents, receipt.from_cage, receipt.account.balance_cents) == (0, False, 100)
    assert (lounge.account_money(), audit(lounge.ann).problems) == ((100, 0), ())


def test_a_named_customer_is_recorded_for_the_cash_that_changed_hands(lounge):
    ann = with_cage_cashier(lounge.ann, "Cy")
    for cents, from_cage in ((700, False), (100, False), (100, True)):
        check_out(ann, new(cents), voids=[lounge.sell("1 2", 500).code], customer=PAYEE, from_cage=from_cage)
    assert lounge.sql("SELECT in_cents, out_cents FROM customer ORDER BY id") == [(200, 0), (0, 400), (100, 500)]


def test_after_a_crash_the_voids_are_shown_and_each_slip_prints_again(lounge):
    ann, codes = lounge.ann, [lounge.sell("1 2", cents).code for cents in (200, 300)]
    take_station(ann)
    check_out(ann, new(), voids=codes)
    take_station(ann)
    doubt = load_station_state(ann).unconfirmed
    assert (doubt.lines[:2], doubt.net_cents) == (["Voided ticket 1: $2.00", "Voided ticket 2: $3.00"], -400)
    confirm_after_crash(ann, doubt.entry, paper=False, cash=True)
    jobs = [paper.job for paper in list_unprinted(ann) if paper.name == "Void slip"]
    for job, refund in zip(jobs, ("$2.00", "$3.00"), strict=True):
        [copy] = slips(ann, print_copy(ann, job))
        assert all(words in copy for words in ("COPY", "Reason Rewritten", f"REFUND {refund}"))
