"""Which way an adjustment's money goes, and whose approval it takes."""

import pytest

from pos.counter.cash.fills import with_cage_cashier
from pos.counter.drawing.corrections import correct_draw
from pos.counter.selling.adjustments import adjust
from pos.counter.selling.banking import deposit, open_account
from pos.counter.staff.staff import change_staff
from tests.support.house_fixture import KENO, PASSWORD
from tests.support.staffed_lounge import StaffedLounge


@pytest.fixture
def pat(lounge):
    lounge.set(accounts="on")
    open_account(lounge.ann, "Pat", PASSWORD)
    deposit(lounge.ann, "Pat", 500_00)


def test_a_recovery_at_the_cage_is_collected_and_not_paid(lounge):
    code = lounge.sell().code
    lounge.draw()
    lounge.pay(code)
    correct_draw(lounge.ann, KENO, 1, " ".join(map(str, range(61, 81))), "Misheard")
    ann = with_cage_cashier(lounge.ann, "Cy")
    assert adjust(ann, "recovery", 1_00, "Returned", 1, from_cage=True).instruction == "The cage collects $1.00."
    assert adjust(ann, "goodwill", 1_00, "For the trouble", from_cage=True).instruction == "The cage pays $1.00."


def test_an_adjustment_to_a_balance_is_never_paid_in_cash(lounge, pat):
    cash_ticket = lounge.sell().ticket.number
    with lounge.refuses("usage", "Leave the ticket out"):
        adjust(lounge.ann, "to-account", 5_00, "Mistyped", cash_ticket, account="Pat")


@pytest.mark.parametrize(("kind", "cents"), [("to-account", 100_00), ("from-account", -100_00)])
def test_a_ceiling_holds_whichever_way_the_money_goes(lounge, pat, kind, cents):
    staff = StaffedLounge(lounge, "strict")
    change_staff(staff.approved(staff.ann), "Ava", ceiling_cents=100_00)
    with lounge.refuses("approval_needed", "Ava approves up to $100.00"):
        adjust(staff.approved(staff.ann), kind, 100_01, "Mistyped", account="Pat")
    assert adjust(staff.approved(staff.ann), kind, 100_00, "Mistyped", account="Pat").cents == cents
