"""Which business days exist, which are closed, and which one new business belongs to.

A close that was made with a wrong clock can be withdrawn, so always find closes with these functions.
"""

from datetime import date, timedelta

from db import models
from db.dated_rows import dated, day_of
from db.store import Store

_CLOSE_STANDS = (
    "NOT EXISTS (SELECT 1 FROM day_move WHERE stored_day = day_close.day AND before_entry > day_close.entry)"
)
_LATEST_CLOSE = f"""
    SELECT id, day FROM day_close WHERE day BETWEEN :first AND :last AND {_CLOSE_STANDS} ORDER BY day DESC LIMIT 1
"""
_DAYS = """
    SELECT date, EXISTS (SELECT 1 FROM day_move WHERE stored_day = date) FROM day
    WHERE date BETWEEN :first AND :last ORDER BY date
"""
# Every other dated row comes with one of these.
_HAS_BUSINESS = "SELECT " + " OR ".join(
    f"EXISTS (SELECT 1 FROM {table} WHERE {dated(table)})" for table in ("shift", "draw", "balance", "incident")
)
_FIRST_WITH_MONEY = "SELECT MIN(day) FROM ({}) AS firsts".format(
    " UNION ALL ".join(
        f"SELECT MIN({day_of(table)}) AS day FROM {table} WHERE {dated(table, '>= :first')}"
        for table in ("shift", "balance", "found_cash")
    )
)
_LAST_SHIFT_DAY = f"SELECT MAX({day_of('shift')}) FROM shift WHERE {dated('shift', '>= :first')}"


def last_close(store: Store, before: date | None = None) -> models.DayClose | None:
    return _latest_close(store, date.min, before - timedelta(days=1) if before else date.max)


def close_of(store: Store, day: date) -> models.DayClose | None:
    return _latest_close(store, day, day)


def last_closed_day(store: Store, before: date | None = None) -> date | None:
    """Quicker than `last_close`, which reads the day's whole report."""
    last = before - timedelta(days=1) if before else date.max
    rows = store.run(_LATEST_CLOSE, first=str(date.min), last=str(last))
    return date.fromisoformat(rows[0][1]) if rows else None


def first_open_day(store: Store, before: date | None = None) -> date:
    """The day after the last close, or the last before `before`. Nothing can be recorded on an earlier day."""
    closed = last_closed_day(store, before)
    return closed + timedelta(days=1) if closed else date.min


def days_in_use(store: Store, first: date = date.min, last: date = date.max) -> list[str]:
    """Those on which anything happened, leaving out any whose business was all moved to another."""
    return [
        day
        for day, moved in store.run(_DAYS, first=str(first), last=str(last))
        if not moved or store.run(_HAS_BUSINESS, day=day)[0][0] or close_of(store, date.fromisoformat(day))
    ]


def business_day(store: Store, today: date) -> date:
    """Today or, once that is closed, the next open day."""
    if is_before_every_day(store, today):
        today = date.fromisoformat(days_in_use(store)[-1])
    return max(today, first_open_day(store))


def is_before_every_day(store: Store, today: date) -> bool:
    """If so, the clock is almost surely behind, as when a computer's battery dies."""
    [(earliest,)] = store.run("SELECT MIN(date) FROM day")
    return bool(earliest) and str(today) < earliest


def oldest_open_day(store: Store) -> date | None:
    """The first that has money on it and is not closed."""
    [(day,)] = store.run(_FIRST_WITH_MONEY, first=str(first_open_day(store)))
    return date.fromisoformat(day) if day else None


def latest_day_reached(store: Store, today: date) -> date:
    """Today or, if the clock has gone back, the latest day on which a shift was opened."""
    [(day,)] = store.run(_LAST_SHIFT_DAY, first=str(today))
    return date.fromisoformat(day) if day else today


def days_ahead(store: Store, today: date) -> list[date]:
    """Days that have business or a close, though they have not come yet. A clock that ran ahead dated them."""
    tomorrow = today + timedelta(days=1)
    days = {*days_in_use(store, tomorrow)}
    if close_of(store, today) and not close_of(store, tomorrow):
        days.discard(str(tomorrow))  # a shift that opens after today's close belongs to tomorrow
    paid_on = day_of("tax_win", "paid_on")
    late = f"SELECT {paid_on} FROM tax_win WHERE paid_on > :tomorrow AND {paid_on} > :tomorrow"
    return sorted(map(date.fromisoformat, days | {day for (day,) in store.run(late, tomorrow=str(tomorrow))}))


def _latest_close(store: Store, first: date, last: date) -> models.DayClose | None:
    rows = store.run(_LATEST_CLOSE, first=str(first), last=str(last))
    return store.get(models.DayClose, id=rows[0][0]) if rows else None
