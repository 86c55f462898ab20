from functools import partial

import pytest

from pos.counter import draws
from pos.counter.checkout import check_out
from pos.counter.founding import found_house
from pos.counter.house import open_house
from pos.counter.judging import check_ticket
from pos.counter.people import Role
from pos.counter.sales import Order
from pos.counter.setting_changes import change_settings
from pos.counter.shifts import close_shift, open_shift
from pos.counter.sign_ins import sign_in
from pos.counter.staff import add_staff, change_own_password, change_staff
from pos.counter.voids import void_ticket
from pos.refusals import Refusal
from pos.reports.day import day_report
from tests.lounge import KENO, LOW_BALLS, PASSWORD, play, refused


def test_signing_in(lounge):
    assert sign_in(lounge.house, " ann ", PASSWORD, 3).staff_id == lounge.ann.staff_id
    for name, password in (("Ann", "wrong"), ("Ann", ""), ("Nobody", PASSWORD)):
        with refused("sign_in_failed"):
            sign_in(lounge.house, name, password, 1)


def test_passwords_change_and_are_not_in_the_journal(lounge):
    with refused("sign_in_failed"):
        change_own_password(lounge.ann, "wrong", "another password")
    with lounge.refuses("bad_password", "8 characters"):
        change_own_password(lounge.ann, PASSWORD, "short")
    change_own_password(lounge.ann, PASSWORD, "another password")
    with refused("sign_in_failed"):
        sign_in(lounge.house, "Ann", PASSWORD, 1)
    assert sign_in(lounge.house, "Ann", "another password", 1).staff_id == 1
    assert "argon2" not in str(lounge.everything()["journal"])


def test_someone_switched_off_is_stopped_at_once(lounge):
    bo = lounge.hire("Bo", "writer", station=2, float_cents=0)
    change_staff(lounge.ann, "bo", active=False)
    with lounge.refuses("not_allowed", "switched off"):
        lounge.sell(by=bo)
    with refused("sign_in_failed"):
        sign_in(lounge.house, "Bo", PASSWORD, 2)


def test_a_house_keeps_a_manager_and_names_are_unique(lounge):
    with lounge.refuses("last_manager"):
        change_staff(lounge.ann, "Ann", roles=[Role.WRITER])
    with lounge.refuses("staff_exists"):
        lounge.hire("ANN", "writer")
    with lounge.refuses("bad_role"):
        lounge.hire("Bo")


@pytest.mark.parametrize(
    ("role", "allowed"),
    [
        ("writer", "open sell void check pay close"),
        ("cashier", "open check pay close"),
        ("caller", "check game draw"),
        ("auditor", "check report"),
        ("approver", ""),
        ("manager", "open sell void check pay game draw report staff settings close"),
    ],
)
def test_what_each_role_may_do(lounge, role, allowed):
    winner, pending, session = lounge.winner(), lounge.sell().code, lounge.hire("Bo", role, station=2)
    jobs = {
        "open": partial(open_shift, float_cents=100_00),
        "sell": partial(check_out, orders=[Order(play(KENO, "1"))]),
        "void": partial(void_ticket, which=pending, reason="Test"),
        "check": partial(check_ticket, scan=winner),
        "pay": partial(check_out, scans=[winner]),
        "game": partial(draws.close_game, rules=KENO),
        "draw": partial(draws.confirm_draw, rules=KENO, written=LOW_BALLS),
        "report": day_report,
        "staff": partial(add_staff, name="Cy", roles=[Role.WRITER], password=PASSWORD),
        "settings": partial(change_settings, typed={"expiry_days": "30"}),
        "close": partial(close_shift, counted=0),
    }
    answers = {}
    for name, job in jobs.items():
        try:
            job(session)
            answers[name] = "done"
        except Refusal as refusal:
            answers[name] = refusal.code
    assert answers == {name: "done" if name in allowed.split() else "not_allowed" for name in jobs}


def test_one_shift_a_station_and_only_a_manager_closes_anothers(lounge):
    bo = lounge.hire("Bo", "writer", station=2, float_cents=50_00)
    cy = lounge.hire("Cy", "writer", station=2)
    with lounge.refuses("shift_open", "Bo has shift 2 open"):
        open_shift(cy, 0)
    with lounge.refuses("no_shift", "belongs to Bo"):
        close_shift(cy, 50_00)
    manager = sign_in(lounge.house, "Ann", PASSWORD, bo.station)
    drawer = close_shift(manager, 49_00, "count").drawer
    assert (drawer.shift.owner, drawer.count.by, drawer.over_short_cents) == ("Bo", "Ann", -100)
    assert open_shift(cy, 0).drawer.shift.number == 3
    assert close_shift(manager, 49_00, "count").drawer == drawer  # a repeat does not close Cy's


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("timezone", "Mars/Olympus", "not a time zone"),
        ("day_starts", "25:00", "not a time of day"),
        ("expiry_days", "0", "1 to 3650"),
        ("keno.limit", "0", "more than $0.00"),
        ("keno.most_wager", "5", "$10.00 is outside $1.00 to $5.00"),
        ("moko.wagers", "", "1 to 4 amounts"),
        ("moko.method", "dice", "blower or random"),
        ("casino", "\x1b", "casino's name"),
        ("colour", "red", "not a setting"),
    ],
)
def test_bad_settings_name_the_cause(lounge, key, value, cause):
    with lounge.refuses("bad_setting", cause):
        change_settings(lounge.ann, {key: value})


def test_a_house_is_never_set_up_twice_or_by_accident(lounge, tmp_path):
    with lounge.refuses("house_exists"):
        found_house(lounge.house.home, casino="Other", timezone="UTC", manager="Bo", password=PASSWORD)
    with refused("no_house"):
        open_house(tmp_path / "mistyped")
    assert not (tmp_path / "mistyped").exists()
