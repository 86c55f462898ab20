"""Only the shift that handed its cash over is past recounting."""

from dataclasses import replace

import pytest

from pos.books.audit import audit
from pos.counter.cash.cash_corrections import correct_cash
from pos.counter.cash.fills import with_cage_cashier
from pos.counter.cash.shifts import close_shift, hand_over, recount_shift

pytestmark = pytest.mark.engines("sqlite", "postgres")


@pytest.mark.parametrize("mistyped", [10_000_00, 0])
def test_the_next_shift_is_recounted_and_the_first_is_not(lounge, mistyped):
    di, ava = with_cage_cashier(lounge.hire("Di", "writer"), "Cy"), lounge.hire("Ava", "approver")
    hand_over(replace(lounge.ann, approver_id=di.staff_id), mistyped)
    with lounge.refuses("not_allowed", "was handed over"):
        recount_shift(lounge.ann, 1, 50_00, "Again")
    correct_cash(replace(di, approver_id=ava.staff_id), 1000_00, "Mistyped")
    close_shift(di, 900_00)
    assert recount_shift(lounge.ann, 2, 1000_00, "Found a bill").drawer.over_short_cents == 0
    assert audit(lounge.ann).problems == ()
