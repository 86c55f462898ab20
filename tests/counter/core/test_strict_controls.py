"""Strict controls: who is independent, ceilings, signing for cash, and a house that has lost its supervisor."""

from dataclasses import replace

import pytest

from pos.counter.admin.setting_changes import change_settings
from pos.counter.cash.fills import drop, fill, with_cage_cashier
from pos.counter.cash.shifts import close_shift, open_shift
from pos.counter.core.independence import independent
from pos.counter.core.people import Session
from pos.counter.drawing.corrections import cancel_game
from pos.counter.drawing.draws import close_game
from pos.counter.selling.adjustments import adjust
from pos.counter.selling.banking import give_tip
from pos.counter.selling.runners import pay_tips, set_runner
from pos.counter.staff.recovery import new_recovery_code, recover
from pos.counter.staff.staff import add_staff, change_own_password, change_staff
from pos.counter.station.devices import change_devices
from pos.records.needs import Held, NeedsMore
from pos.records.people import Role
from pos.records.tenders import TenderKind
from pos.settings.definitions import SETTINGS
from pos.settings.weakening import weakens
from tests.support.house_fixture import KENO, PASSWORD, PAYEE, refused
from tests.support.staffed_lounge import StaffedLounge

pytestmark = pytest.mark.engines("sqlite", "postgres")


@pytest.fixture
def strict(lounge):
    return StaffedLounge(lounge, "strict")


def add(by, name, role, **options):
    return Session(by.house, add_staff(by, name, [Role(role)], PASSWORD, **options).id, 1)


def are_two(lounge, one, other):
    with lounge.house.reading() as store:
        return independent(store, one.staff_id, other.staff_id, lounge.clock())


def test_only_the_first_supervisor_is_independent_at_once(lounge):
    ann = lounge.ann
    wes, ava, kim = add(ann, "Wes", "writer"), add(ann, "Ava", "approver"), add(ann, "Kim", "cashier")
    cal = add(replace(ann, approver_id=ava.staff_id), "Cal", "caller", witnessed=True)
    change_own_password(wes, PASSWORD, "a password that Ann may have chosen")
    assert [are_two(lounge, ann, each) for each in (ava, cal, wes, kim)] == [True, True, False, False]
    assert (are_two(lounge, wes, kim), are_two(lounge, wes, ava)) == (False, True)
    lounge.clock.at += 72 * 3600_000
    assert all(are_two(lounge, ann, each) for each in (wes, kim))


def test_an_invented_manager_cannot_vouch_for_another(lounge, strict):
    change_staff(strict.ann, "Ava", active=False)
    zed = add(strict.ann, "Zed", "manager")
    yul = add(strict.approved(zed, by=strict.ann), "Yul", "approver")
    assert not are_two(lounge, strict.ann, yul)


def test_setting_a_supervisors_password_ends_their_independence(lounge, strict):
    change_staff(strict.ann, "Ava", active=False, password="known to Ann")
    change_staff(strict.ann, "Ava", active=True)
    assert not are_two(lounge, strict.ann, strict.ava)


def test_the_recovery_code_gives_no_second_manager(lounge, strict):
    code = new_recovery_code(strict.approved(strict.ann)).code
    max_ = add(strict.approved(strict.ann), "Max", "manager")
    assert are_two(lounge, strict.ann, max_)
    recover(lounge.house, 1, code, "Max", "known to Ann")
    assert (are_two(lounge, strict.ann, max_), strict.to_review()) == (False, [("Staff",)])


def test_strict_binds_only_once_there_is_a_supervisor(lounge):
    lounge.set(controls="strict")
    assert lounge.pay(lounge.winner("1 2 3 4")).paid_cents == 113_00
    lounge.hire("Ava", "approver")
    code = lounge.winner("1 2 3 4")
    with lounge.refuses("approval_needed"):
        lounge.pay(code)


def test_a_supervisor_approves_only_up_to_their_ceiling(lounge, strict):
    change_staff(strict.approved(strict.ann), "Ava", ceiling_cents=3000_00)
    code = lounge.sell("1 2 3 4 5 6 7", by=strict.wes).code
    strict.draw()
    with lounge.refuses("approval_needed", "Ava approves up to $3,000.00"):
        lounge.pay(code, by=strict.approved(strict.kim), customer=PAYEE)
    with lounge.refuses("approval_needed", "Ava approves up to $3,000.00"):
        adjust(strict.approved(strict.ann), "goodwill", 3000_01, "A bad night")
    change_settings(strict.approved(strict.ann), {"controls": "standard"})
    assert lounge.pay(code, by=strict.approved(strict.kim), customer=PAYEE).paid_cents == 8100_00


def test_cash_for_the_cage_is_signed_for(lounge, strict):
    for signer, words in ((strict.wes, "your own cash"), (strict.kim, "Kim is not a cage cashier")):
        with lounge.refuses("approval_needed", words):
            drop(strict.signed(strict.wes, by=signer), 50_00)
    with pytest.raises(NeedsMore) as stopped:
        fill(with_cage_cashier(strict.wes, "Cy"), 200_00)
    assert stopped.value.need.preview == {"Kind": "Fill", "From the cage": "$200.00", "Drawer": "Station 2, Wes"}
    slips = [drop(strict.signed(strict.wes, by=signer), 50_00).number for signer in (strict.cy, strict.ava)]
    signatures = lounge.sql("SELECT transfer_id, staff_id FROM cage_signature ORDER BY id")
    assert signatures[-2:] == [*zip(slips, (strict.cy.staff_id, strict.ava.staff_id), strict=True)]


def test_chips_that_are_turned_in_are_signed_for_even_with_no_cash(lounge, strict):
    lounge.set(chips="on")
    with pytest.raises(NeedsMore) as stopped:
        close_shift(with_cage_cashier(strict.wes, "Cy"), 0, tenders={TenderKind.CHIPS: 20_000_00})
    assert stopped.value.need.preview["Chips and vouchers to the cage"] == "$20,000.00"
    close_shift(strict.signed(strict.wes), 0, tenders={TenderKind.CHIPS: 20_000_00})
    signed = "SELECT cents FROM cage_signature JOIN transfer ON transfer.id = transfer_id WHERE target = 'cage_chips'"
    assert lounge.sql(signed) == [(20_000_00,)]


def test_a_manager_cannot_drop_cash_to_a_cage_cashier_whom_she_invented(lounge, strict):
    zed = add(strict.ann, "Zed", "cage")
    with lounge.refuses("approval_needed", "Zed is not independent of Ann"):
        drop(strict.signed(strict.ann, by=zed, name="Zed"), 500_00)


def test_a_runners_tips_are_signed_for(lounge, strict):
    lounge.open_account("Pat", 20_00)
    set_runner(strict.ann, "Ria")
    give_tip(lounge.player(), "Pat", "Ria", 3_00)
    with lounge.refuses("approval_needed"):
        pay_tips(strict.wes, "Ria")
    assert pay_tips(strict.signed(strict.wes), "Ria").cents == 3_00


def test_a_house_with_no_supervisor_goes_on_and_can_leave_strict_after_72_hours(lounge, strict):
    code, ann = new_recovery_code(strict.approved(strict.ann)).code, strict.ann
    for name in ("Ava", "Cy"):
        change_staff(ann, name, active=False)
    close_shift(with_cage_cashier(ann, "Lee"), 20_000_00)
    open_shift(with_cage_cashier(ann, "Lee"), 1000_00)
    assert strict.to_review() == [("control_changed",), ("unsigned_cash",), ("unsigned_cash",)]
    assert lounge.pay(lounge.winner("1 2")).paid_cents == 12_00
    with pytest.raises(Held):
        lounge.pay(lounge.winner("1 2 3 4"))
    strict.wait(hours=71)
    with lounge.refuses("approval_needed", "you can do it alone with the recovery code"):
        change_settings(ann, {"controls": "standard"}, code)
    strict.wait(hours=1)
    with lounge.refuses("approval_needed", "Enter the recovery code"):
        change_settings(ann, {"controls": "standard"})
    with lounge.refuses("sign_in_failed"):
        change_settings(ann, {"controls": "standard"}, "WRONG")
    with lounge.refuses("approval_needed"):
        change_settings(ann, {"controls": "standard", "small_win": "5000"}, code)
    assert not change_settings(ann, {"controls": "standard"}, code).strict


def test_a_limit_is_approved_with_its_old_and_new_values(lounge, strict):
    with pytest.raises(NeedsMore) as stopped:
        change_settings(strict.ann, {"approve_wins_over": "99999"})
    shown = stopped.value.need.preview
    assert shown == {"Approvals: Wins in one order over": "From $1,500.00 to $99,999.00", "Asked by": "Ann"}
    with lounge.refuses("approval_needed", "It has changed since it was shown"):
        change_settings(replace(strict.approved(strict.ann), approved_preview=shown), {"approve_wins_over": "999999"})


def test_turning_the_customer_display_off_weakens_a_control(lounge, strict):
    change_devices(strict.ann, {"monitor.customer": "window"})
    with refused("approval_needed"):
        change_devices(strict.ann, {"monitor.customer": "off"})


def test_a_win_paid_after_its_day_is_logged_and_a_large_one_needs_review(lounge, strict):
    codes = [lounge.sell(marks, by=strict.wes).code for marks in ("1 2", "1 2 3 4")]
    strict.draw()
    strict.wait(hours=24)
    for code in codes:
        lounge.pay(code, by=strict.kim)
    assert lounge.sql("SELECT ticket_id FROM incident WHERE kind = 'late_pay' ORDER BY id") == [(1,), (2,)]
    assert strict.to_review() == [("late_pay", 2)]


@pytest.mark.engines("sqlite")
@pytest.mark.parametrize(
    ("key", "weaker", "stronger"),
    [
        ("writer_pays_up_to", "200.01", "199.00"),
        ("password_days", "0", "30"),
        ("idle_minutes", "6", "4"),
        ("withhold_percent", "0", "28"),
        ("tax_thresholds", "2025:1500.00 2026:9000.00", "2025:1500.00 2026:1900.00"),
        ("tax_thresholds", "2025:1500.00 2026:2000.00 2027:9000.00", "2025:1500.00 2026:2000.00 2027:2000.00"),
        ("tax_thresholds", "2026:2000.00", "2025:1500.00"),
        ("moko.tax", "off", "on"),
        ("moko.tax", "other", "on"),
    ],
)
def test_only_one_direction_weakens_a_control(key, weaker, stronger):
    assert [weakens(key, SETTINGS[key].default, value) for value in (weaker, stronger)] == [True, False]


def test_a_house_with_no_supervisor_can_cancel_a_jammed_game_for_review(lounge, strict):
    lounge.sell()
    close_game(strict.cal, KENO)
    change_staff(strict.ann, "Ava", active=False)
    assert cancel_game(strict.ann, KENO, "A jam").refunds_cents == 1_00
    assert strict.to_review()[-1] == ("Cancelled game",)
