import threading
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from pos.books import backups, restoring
from pos.books.audit import audit
from pos.books.restoring import restore, resume
from pos.counter.core.house import open_house
from pos.counter.drawing import draws
from pos.counter.selling.adjustments import adjust
from pos.counter.selling.voids import void_ticket
from pos.counter.staff.sign_ins import sign_in
from pos.counter.station.state import load_station_state
from pos.games import GAMES
from pos.records.office.books import Backup, LastNumbers
from pos.reports.search import find_result
from tests.support.house_fixture import KENO, LOW_BALLS, PASSWORD, PAYEE, refused
from tests.support.reports import report_text

pytestmark = pytest.mark.engines("sqlite", "postgres")


@pytest.fixture
def move_into(lounge, tmp_path, new_database):
    def restore_and_sign_in(backup):
        restore(backup, tmp_path / "restored", lounge.clock, new_database())
        lounge.house.close()
        lounge.house = open_house(tmp_path / "restored", lounge.clock)
        lounge.ann = sign_in(lounge.house, "Ann", PASSWORD, 1)

    return restore_and_sign_in


def test_a_backup_taken_while_selling_restores_to_a_sound_house(lounge, tmp_path, move_into):
    selling = threading.Thread(target=lambda: [*(lounge.sell() for _ in range(60)), lounge.house.close()])
    selling.start()
    made = []
    while selling.is_alive():
        made.append(backups.back_up_to(lounge.ann, tmp_path / f"backup-{len(made)}"))
    assert lounge.sql("SELECT COUNT(*) FROM ticket") == [(60,)]
    move_into(made[len(made) // 2].path)
    assert audit(lounge.ann).problems == ()


def test_nothing_is_ever_overwritten_but_an_earlier_backup(lounge, tmp_path):
    (tmp_path / "letter.txt").write_text("Dear player")
    for path in (
        tmp_path / "letter.txt",
        lounge.house.home / ("database.url" if lounge.database else "house.sqlite3"),
        tmp_path,
    ):
        with refused("usage", "not an earlier backup"):
            backups.back_up_to(lounge.ann, path)
    for _ in range(2):
        backup = backups.back_up_to(lounge.ann, tmp_path / "nightly").path
    with lounge.refuses("house_exists"):
        restore(backup, lounge.house.home)


def test_a_damaged_backup_leaves_no_house(lounge, tmp_path, new_database):
    whole = backups.back_up_to(lounge.ann, tmp_path / "backup").path.read_bytes()
    for content in (whole[: len(whole) // 2], whole[:4096] + bytes(len(whole) - 4096), b"text", b""):
        (tmp_path / "backup").write_bytes(content)
        with refused("bad_backup"):
            restore(tmp_path / "backup", tmp_path / "new", database=new_database())
        assert list((tmp_path / "new").iterdir()) == []


@pytest.mark.engines("postgres")
def test_the_copy_that_a_killed_restore_left_is_cleared_by_the_next(tmp_path, new_database):
    (left := tmp_path / "new" / ".unpacked-killed").mkdir(parents=True)
    (tmp_path / "backup").write_bytes(b"text")
    with refused("bad_backup"):
        restore(tmp_path / "backup", tmp_path / "new", database=new_database())
    assert not left.exists()


def test_one_is_due_each_hour_in_which_something_happened(lounge, tmp_path):
    lounge.set(backup_folder=str(tmp_path / "drive"))
    made = []
    for time, sell in (("12:00", False), ("13:30", False), ("13:31", True), ("14:30", True), ("14:31", False)):
        lounge.clock.set(f"2026-03-02T{time}:00-08:00")
        made.append(bool((not sell or lounge.sell()) and backups.back_up_if_due(lounge.ann)))
    assert (made, len(list((tmp_path / "drive").iterdir()))) == ([True, False, True, False, True], 3)


def test_old_ones_are_thinned(lounge):
    now = datetime(2026, 3, 2, 23, tzinfo=UTC)
    hourly = [Backup(Path(), now - timedelta(hours=age), 0) for age in range(24 * 400)]
    spare = set(backups.outlived(hourly, now))
    ages = [(now - each.at).days for each in hourly if each not in spare]
    assert (sum(age < 2 for age in ages), [age for age in ages if 2 <= age < 35]) == (48, list(range(2, 35)))
    assert sum(age >= 35 for age in ages) == 13  # January 2025 to January 2026
    first = backups.back_up_now(lounge.ann, "asked").path
    stranger = first.with_name("house-00000000-20200101T000000Z-1-day.sqlite3")
    stranger.touch()
    for hours in range(1, 60):
        first.with_name(
            first.name.replace("20260302T200000Z", f"{now + timedelta(hours=hours - 3):%Y%m%dT%H%M%SZ}")
        ).touch()
    lounge.clock.at += 60 * 3600 * 1000
    backups.back_up_now(lounge.ann, "asked")
    # The last 48 hours', and the last of the day before them.
    assert (first.exists(), stranger.exists(), len(backups.list_backups(lounge.house))) == (False, True, 49)


@pytest.mark.parametrize("year", [2027, 2020])
def test_a_wrong_clock_costs_no_backup_and_makes_no_flood(lounge, year):
    def backs_up_at(when):
        lounge.clock.set(f"{when}:00-08:00")
        lounge.sell()
        return backups.back_up_if_due(lounge.ann)

    good = [backs_up_at(f"2026-03-02T{hour}:00") for hour in range(12, 19)]
    assert backs_up_at(f"{year}-03-02T19:00")
    made = [backs_up_at(f"2026-03-02T{time}") for time in ("19:05", "19:06", "19:07", "20:05")]
    assert ([*map(bool, made)], all(each.path.exists() for each in good)) == ([True, False, False, True], True)
    assert backups.newest_backup(lounge.house).path == made[-1].path


def test_what_a_killed_backup_left_is_cleared_by_the_next(lounge, tmp_path):
    first = backups.back_up_now(lounge.ann, "asked").path
    left = [first.with_name(f".{first.name}.1a2b3c4d.part{end}") for end in ("", "-journal")]
    another_houses = first.with_name(".house-00000000-20260302T000000Z-1-day.sqlite3.1a2b3c4d.part")
    for path in (*left, another_houses):
        path.touch()
    under_way = lounge.house.store.process_lock("backup")
    assert under_way.acquire()
    backups.back_up_now(lounge.ann, "asked")
    assert all(path.exists() for path in left)
    under_way.release()
    backups.back_up_now(lounge.ann, "asked")
    assert list(first.parent.glob(".*")) == [another_houses]


@pytest.fixture
def restored(lounge, tmp_path, move_into):
    """Gives a winner and a two-game ticket, both sold before the backup."""
    lounge.hire("Ava", "approver")
    codes = lounge.winner(), lounge.sell(games=2).code
    move_into(backups.back_up_to(lounge.ann, tmp_path / "backup").path)
    return codes


ON_PAPER = LastNumbers(9, {"moko": 3, "keno": 6, "fantan": 0})


def test_a_restored_house_is_read_only_until_it_is_resumed(lounge, restored):
    assert lounge.check(restored[0]).status == "winner"
    for act in (lounge.sell, lounge.draw, lambda: lounge.pay(restored[0]), lambda: lounge.set(casino="X")):
        with lounge.refuses("read_only"):
            act()
    with lounge.refuses("confirm_needed"):
        resume(lounge.ann, ON_PAPER, original_retired=False)
    for numbers in (
        LastNumbers(1, ON_PAPER.games),
        LastNumbers(9, {"keno": 6}),
        LastNumbers(9, {**ON_PAPER.games, "keno": 0}),
    ):
        with lounge.refuses("usage", "he backup ends at"):
            resume(lounge.ann, numbers, original_retired=True)


def test_no_number_repeats_and_old_tickets_need_a_supervisor(lounge, restored):
    resume(lounge.ann, ON_PAPER, original_retired=True)
    new = lounge.sell()
    assert (new.ticket.number, new.ticket.first_game, load_station_state(lounge.ann).games["moko"].open_number) == (
        10,
        7,
        4,
    )
    assert [draws.confirm_draw(lounge.ann, KENO, LOW_BALLS).number for _ in range(2)] == [2, 3]
    assert lounge.draw().number == 7
    assert lounge.pay(new.code).paid_cents == 12_00
    with lounge.refuses("approval_needed", "before the house was restored"):
        lounge.pay(*restored)
    assert lounge.pay(*restored, by=lounge.approved()).paid_cents == 36_00
    assert adjust(lounge.approved(), "unrecorded-win", 3_00, "From its house copy", 7).net_cents == -3_00
    assert (audit(lounge.ann).problems, restoring.last_recorded(lounge.ann).ticket) == ((), 10)


def test_a_ticket_sold_after_the_backup_is_settled_once_and_taxed(lounge, restored):
    def settle(ticket, **terms):
        return adjust(lounge.approved(), "unrecorded-win", 5000_00, "House copy", ticket, from_cage=True, **terms)

    resume(lounge.ann, ON_PAPER, original_retired=True)
    for not_lost in (0, 1, 10, 2**70):
        with lounge.refuses("not_allowed", "not sold between"):
            settle(not_lost)
    with lounge.refuses("payee_needed"):
        settle(9)
    assert settle(9, customer=replace(PAYEE, tin="")).paid_cents == 3800_00
    with lounge.refuses("already_paid"):
        settle(9, customer=PAYEE)
    assert report_text(lounge.ann, "tax")[0].rows[0][1] == "Ticket 9"
    assert audit(lounge.ann).problems == ()


def test_what_the_original_may_have_done_is_not_done_again(lounge, tmp_path, move_into):
    lounge.hire("Ava", "approver")
    lounge.set(keno__method="random")
    winner, voided = lounge.sell().code, lounge.sell("1 3", rules=GAMES["fantan"]).code
    draws.close_game(lounge.ann, KENO)
    move_into(backups.back_up_to(lounge.ann, tmp_path / "backup").path)
    resume(lounge.ann, ON_PAPER, original_retired=True)
    with lounge.refuses("approval_needed", "may have been voided"):
        void_ticket(lounge.ann, voided, "Again")
    with lounge.refuses("not_allowed", "enter its balls"):
        draws.draw_at_random(lounge.ann, KENO)
    draws.confirm_draw(lounge.ann, KENO, LOW_BALLS)
    assert lounge.check(winner).win_cents == 12_00
    with lounge.refuses("not_drawn", "on paper only"):
        find_result(lounge.ann, KENO, 6)
    assert "cancelled" not in str(report_text(lounge.ann, "games"))
