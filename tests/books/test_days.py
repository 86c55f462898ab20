from datetime import date

import pytest

from pos.books.audit import audit
from pos.books.backups import list_backups
from pos.books.days import close_day, day_book
from pos.counter.cash.shifts import close_shift, open_shift, recount_shift
from pos.counter.drawing.corrections import correct_draw
from pos.papers.sheets import save_sheet_pdf
from pos.records.office.reports import ReportKind
from pos.reports.catalog import range_report
from pos.reports.day import day_report
from tests.support.house_fixture import KENO, LOW_BALLS, tamper

pytestmark = pytest.mark.engines("sqlite", "postgres")


def test_a_day_closes_while_the_next_goes_on_and_prints_the_same_for_ever(lounge, tmp_path):
    code = lounge.winner()
    lounge.clock.set("2026-03-03T06:30:00-08:00")
    bo = lounge.hire("Bo", "writer", station=2, float_cents=50_00)
    with lounge.refuses("shift_open", "Ann's shift 1"):
        close_day(lounge.ann)
    close_shift(lounge.ann, 1001_00)
    with lounge.refuses("not_allowed", "3/2/26 comes first"):
        close_day(lounge.ann, date(2026, 3, 3))
    closed = close_day(lounge.ann)
    assert (closed.day, closed.facts["number"], closed.facts["unclaimed_cents"]) == (date(2026, 3, 2), 1, 12_00)
    assert ("report no. 1" in closed.sheet.title, len(list_backups(lounge.house))) == (True, 1)
    first = save_sheet_pdf(closed.sheet, tmp_path / "first.pdf").read_bytes()

    lounge.pay(code, by=bo)
    lounge.set(casino="Another Name", timezone="Asia/Tokyo")
    correct_draw(lounge.ann, KENO, 1, LOW_BALLS.replace("1 2 ", "1 80 "), "Misheard")
    again = day_book(lounge.ann, closed.day)
    assert (again, save_sheet_pdf(again.sheet, tmp_path / "again.pdf").read_bytes()) == (closed, first)
    assert day_report(lounge.ann, closed.day).total.unclaimed_cents == 12_00
    for act in (lambda: close_day(lounge.ann, closed.day), lambda: recount_shift(lounge.ann, 1, 5_00, "Late")):
        with lounge.refuses("day_closed"):
            act()


def test_a_shift_opened_after_its_day_has_closed_belongs_to_the_next(lounge):
    close_shift(lounge.ann, 1000_00)
    close_day(lounge.ann)
    with lounge.refuses("day_closed"):
        close_day(lounge.ann)
    assert open_shift(lounge.ann, 0).drawer.shift.day == date(2026, 3, 3)
    lounge.winner()
    assert [day_book(lounge.ann, date(2026, 3, day)).facts["unclaimed_cents"] for day in (2, 3)] == [0, 12_00]


def test_a_backup_that_fails_does_not_undo_the_close(lounge, tmp_path):
    lounge.set(backup_folder=str(tmp_path / "unplugged" / "drive"))
    close_shift(lounge.ann, 1000_00)
    book = close_day(lounge.ann)
    assert (book.number, "The backup to" in book.backup_trouble) == (1, True)


@pytest.mark.parametrize(
    ("day", "times"),
    [
        ("2026-03-07", ("07T22:00-08:00", "08T01:59-08:00", "08T03:00-07:00", "08T05:59-07:00", "08T06:00-07:00")),
        (
            "2026-10-31",
            ("10-31T22:00-07:00", "11-01T01:30-07:00", "11-01T01:30-08:00", "11-01T05:59-08:00", "11-01T06:00-08:00"),
        ),
    ],
)
def test_a_night_with_a_clock_change_reconciles_to_the_cent(lounge, day, times):
    """A shift opens at each of these times, and all go on selling and paying until after the cut-off."""
    close_shift(lounge.ann, 1000_00)
    close_day(lounge.ann)
    writers, cash = [], []
    for place, time in enumerate(times):
        lounge.clock.set(day[: 21 - len(time) + 1] + time)
        writers.append(lounge.hire(f"Writer {place}", "writer", station=place + 2, float_cents=100_00))
        cash.append(100_00)
        codes = [lounge.sell("1 2", 100 + n, by=writer).code for n, writer in enumerate(writers)]
        lounge.draw()
        lounge.pay(codes[0], by=writers[-1])
        cash = [cents + 100 + n for n, cents in enumerate(cash)]
        cash[-1] -= 12_00
    assert [
        close_shift(writer, cents).drawer.over_short_cents for writer, cents in zip(writers, cash, strict=True)
    ] == [0] * 5
    night, morning = close_day(lounge.ann).facts, close_day(lounge.ann).facts
    assert (night["date"], len(night["drawers"]), len(morning["drawers"])) == (day, 4, 1)
    assert (night["win_cents"], morning["win_cents"]) == (sum(cash[:4]) - 400_00, cash[4] - 100_00)
    assert morning["unclaimed_cents"] == sum(12 * (100 + n) * (5 - n) for n in range(1, 5))
    assert audit(lounge.ann).problems == ()


def test_the_audit_adds_up_afresh_what_a_close_carries_forward(lounge):
    lounge.winner()
    close_shift(lounge.ann, 1001_00)
    close_day(lounge.ann)
    assert audit(lounge.ann).problems == ()
    tamper(lounge.ann, "UPDATE day_close SET body = REPLACE(body, '1, 1200, 0]', '1, 1100, 0]')")
    assert "carries forward" in audit(lounge.ann).problems[-1]


@pytest.mark.parametrize("cashed_out", [False, True])
def test_a_win_that_a_later_correction_takes_away_stays_among_a_closed_days_unclaimed_wins(lounge, cashed_out):
    code = lounge.sell(games=2).code
    lounge.draw()
    close_shift(lounge.ann, 1002_00)
    day = close_day(lounge.ann).day
    lounge.clock.set("2026-03-03T12:00:00-08:00")
    open_shift(lounge.ann, 1000_00)
    losing = " ".join(map(str, range(41, 61)))
    correct_draw(lounge.approved(), KENO, 1, losing, "Misheard")
    if cashed_out:
        lounge.pay(code, early=True)
    lounge.draw(losing)
    listed = range_report(lounge.ann, ReportKind.UNCLAIMED, day, day).unclaimed
    assert [(each.ticket, each.win_cents) for each in listed] == [(1, 12_00)]
    assert audit(lounge.ann).problems == ()
