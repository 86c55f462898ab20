"""A house after years of trade, against a new one. Also the audit, and what a ticket takes to store."""

import shutil
import sys
import time
from functools import cache
from itertools import cycle

from pos.books.audit import audit
from pos.books.days import day_book
from pos.counter.core.house import open_house
from pos.counter.core.people import Session
from pos.drafts.request_id import new_request_id
from tools.benchmarks.rig import in_a_new_process, megabytes, side_by_side
from tools.benchmarks.trade import TICKETS_A_DAY, age, hurried, next_day, trade


@cache
def _one_day(rig):
    lounge = hurried(rig.lounge())
    codes = trade(lounge, TICKETS_A_DAY)
    lounge.house.close()
    return lounge, codes


def _aged(rig, tickets):
    lounge = rig.lounge()
    lounge.house.close()
    shutil.copyfile(_one_day(rig)[0].house.store.path, lounge.house.store.path)
    age(lounge, tickets)
    return lounge


@cache
def _after_years(rig):
    """Its last day is the first one played again, through the services."""
    lounge = _aged(rig, (200_000 if rig.quick else 5_000_000) - TICKETS_A_DAY)
    codes = trade(lounge, TICKETS_A_DAY)
    lounge.house.close()
    return lounge, codes


def scan_at_scale(rig):
    """The old house is given tickets of its first day and its last, in turn.

    The first pass reads much of its file from disk, and is told apart. The ratio is the second's.
    """
    (old, last_days), first_days, young = _after_years(rig), _one_day(rig)[1], _aged(rig, 5000)
    old_codes = cycle([pair[place % 2] for place, pair in enumerate(zip(first_days, last_days, strict=True))])
    young_codes = cycle(first_days)
    cold, warm = (
        side_by_side(TICKETS_A_DAY, lambda: old.check(next(old_codes)), lambda: young.check(next(young_codes)))
        for _ in range(2)
    )
    print(f"scan_at_scale, first pass: {cold[0]:.3g} s against {cold[1]:.3g} s", file=sys.stderr)
    return warm


def report_at_scale(rig):
    (old, _), (empty, _) = _after_years(rig), _one_day(rig)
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
    for day in range(11, 21):  # as the window sells
        trade(lounge, a_day, seed=day, new_id=new_request_id)
        next_day(lounge)
    grown = {"bytes_a_ticket": size - empty[2], "bytes_a_ticket_with_request_ids": _size(lounge) - size}
    return found | {name: added // (10 * a_day) for name, added in grown.items()}


def _audit(lounge):
    size = _size(lounge)
    return (*in_a_new_process(_audit_here, lounge.house.home), size)


def _size(lounge):
    lounge.house.store.run("PRAGMA wal_checkpoint(TRUNCATE)")
    return lounge.house.store.path.stat().st_size


def _audit_here(home):
    session, began = Session(open_house(home), 1, 1), time.perf_counter()
    assert audit(session).problems == ()
    return time.perf_counter() - began, megabytes("VmHWM")
