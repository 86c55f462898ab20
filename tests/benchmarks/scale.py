"""A house after years of trade, against a new one. Also the audit, and what a ticket takes to store."""

import time
from functools import cache
from itertools import cycle

from pos.books.audit import audit
from pos.books.days import day_book
from pos.counter.house import open_house
from pos.counter.people import Session
from tests.benchmarks.rig import in_a_new_process, megabytes, side_by_side
from tests.benchmarks.trade import TICKETS_A_DAY, age, hurried, next_day, trade


def _with_a_real_day(rig, older_tickets):
    """Gives the house, and codes from its first day and its last, in turn."""
    lounge = hurried(rig.lounge())
    old = age(lounge, older_tickets) if older_tickets else []
    new = trade(lounge, TICKETS_A_DAY, seed=2)
    lounge.house.close()
    return lounge, cycle([code for pair in zip(old, new, strict=False) for code in pair])


@cache
def _aged(rig):
    return _with_a_real_day(rig, (200_000 if rig.quick else 5_000_000) - TICKETS_A_DAY)


@cache
def _young(rig):
    return _with_a_real_day(rig, TICKETS_A_DAY)


def scan_at_scale(rig):
    (old, old_codes), (young, young_codes) = _aged(rig), _young(rig)
    return side_by_side(2000, lambda: old.check(next(old_codes)), lambda: young.check(next(young_codes)))


def report_at_scale(rig):
    (old, _), (empty, _) = _aged(rig), _with_a_real_day(rig, 0)
    assert day_book(old.ann).facts["payouts_cents"] == day_book(empty.ann).facts["payouts_cents"]
    return side_by_side(30 if rig.quick else 100, lambda: day_book(old.ann), lambda: day_book(empty.ann))


def audits(rig):
    """Each in a process of its own, over one day of real trade and then ten."""
    lounge, a_day = hurried(rig.lounge()), 100 if rig.quick else TICKETS_A_DAY
    empty, found = _audit(lounge), {}
    for day in range(1, 11):
        trade(lounge, a_day, seed=day)
        next_day(lounge)
        if day in (1, 10):
            seconds, peak, size = _audit(lounge)
            figures = {"seconds": round(seconds, 2), "peak_mb": peak}
            found[f"{day * a_day}_tickets"] = figures
    return {**found, "bytes_a_ticket": (size - empty[2]) // (10 * a_day)}


def _audit(lounge):
    lounge.house.store.run("PRAGMA wal_checkpoint(TRUNCATE)")
    return (*in_a_new_process(_audit_here, lounge.house.home), lounge.house.store.path.stat().st_size)


def _audit_here(home):
    session, began = Session(open_house(home), 1, 1), time.perf_counter()
    assert audit(session).problems == ()
    return time.perf_counter() - began, megabytes("VmHWM")
