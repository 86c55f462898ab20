"""A business day's book: live while the day is open, then frozen under a number."""

import json
from dataclasses import asdict, replace
from datetime import date, timedelta
from typing import Any

from db import models
from pos.api.admin.books import CloseDay
from pos.books.audit import quick_check
from pos.books.backups import back_up_now
from pos.books.stored_sheets import is_english_only, load_sheet, stored_sheet
from pos.counter.cash.shifts import open_shifts
from pos.counter.core.business_days import close_of, first_open_day, last_closed_day, oldest_open_day
from pos.counter.core.command import Command, perform
from pos.counter.core.day_emails import queue_email
from pos.counter.core.people import Session, staff_name
from pos.counter.tickets.expired_hits import record_expired_hits
from pos.errors import ErrorCode, Failure, Refusal
from pos.i18n import Reader, reading_as, tr
from pos.records.office.books import DayBook
from pos.records.shifts import Drawer
from pos.reports.accounting.closed_days import to_post
from pos.reports.day import DayReport, check_day, day_report, usual_day
from pos.reports.day_sheet import day_sheet
from pos.reports.editions import with_editions
from pos.reports.figures import Figures
from pos.reports.meters import meter_facts
from pos.reports.performance import expected_win, recap_to_store, wagers_on
from pos.reports.tenders import tender_facts
from pos.reports.unclaimed import to_carry
from pos.settings.house import Settings


def day_book(session: Session, day: date | None = None) -> DayBook:
    with session.house.reading() as store:
        day = day or usual_day(session)
        if close := close_of(store, day):
            return frozen_book(close, session.house.settings())
        report = day_report(session, day)
        return DayBook(day, None, day_facts(report), with_editions(day_sheet(report), report.settings.reader()))


def day_to_close(session: Session) -> date:
    """The oldest with business that is not closed, or else today."""
    with session.house.reading() as store:
        return oldest_open_day(store) or session.house.today()


def is_closed(session: Session, day: date) -> bool:
    with session.house.reading() as store:
        return day < first_open_day(store)


def close_day(session: Session, day: date | None = None) -> DayBook:
    """Check it, freeze its report, and back the house up. Later days' shifts go on meanwhile."""
    closing = check_day(day or day_to_close(session))
    if problems := quick_check(session, closing.isoformat()):
        raise Refusal(
            ErrorCode.HALTED,
            tr(
                "The books failed their check, and a manager must review the problems first: {problem}",
                problem=problems[0],
            ),
        )
    book = freeze_day(session, closing)
    try:
        back_up_now(session, "day")
    except Failure as failure:
        return replace(book, backup_trouble=failure.message)
    return book


def freeze_day(session: Session, closing: date) -> DayBook:
    on = closing.isoformat()
    with session.house.reading() as store:  # before the write lock, so that sales do not wait for it
        wagers = wagers_on(store, on)
        expected = expected_win(session.house, wagers)

    def work(command: Command) -> DayBook:
        store, last = command.store, last_closed_day(command.store)
        if last and last >= closing:
            raise Refusal(
                ErrorCode.DAY_CLOSED,
                tr(
                    "The days through {day} are closed. `moko report day` prints one again.",
                    day=last,
                ),
            )
        if (older := oldest_open_day(store) or command.house.today()) < closing:
            raise Refusal(ErrorCode.NOT_ALLOWED, tr("Days close in order, and {day} comes first.", day=older))
        if closing - max(command.house.today(), last or date.min) > timedelta(days=1):
            raise Refusal(
                ErrorCode.NOT_ALLOWED,
                tr("{day} has not come yet. If the clock was wrong, correct that day's date first.", day=closing),
            )
        for shift in open_shifts(store):
            if shift.day <= on:
                raise Refusal(
                    ErrorCode.SHIFT_OPEN,
                    tr(
                        "{name}'s shift {shift} at station {station} belongs to {day}, and is still open. "
                        "Close it first.",
                        name=staff_name(store, shift.staff_id),
                        shift=shift.id,
                        station=shift.station,
                        day=date.fromisoformat(shift.day),
                    ),
                )
        command.use_day(closing)
        record_expired_hits(command, closing)
        with reading_as(Reader()):  # so that nothing stored depends on who closes the day
            report, number = day_report(session, closing), store.last_id(models.DayClose) + 1
            sheet, facts = day_sheet(report, number), {**day_facts(report), "number": number}
            body = {"facts": facts, "sheet": stored_sheet(sheet.for_data), "shown": stored_sheet(sheet)}
        now = wagers_on(store, on)
        recap = recap_to_store(*(expected if now == wagers else expected_win(command.house, now)))
        stored = json.dumps({**body, **recap, **to_carry(store, closing), **to_post(command, closing, facts)})
        revision = len(store.matching(models.DayClose, day=on)) + 1
        close = command.entry.add(models.DayClose, day=on, body=stored, revision=revision)
        queue_email(command, close)
        return frozen_book(close, command.settings)

    return perform(session, CloseDay.declared, work)


def day_facts(made: DayReport) -> dict[str, Any]:
    return {
        "date": made.day.isoformat(),
        "number": None,
        **_figure_facts(made.total),
        "over_short_cents": made.over_short_cents,
        "cage_payouts_cents": made.cage_payouts_cents,
        "adjustments_cents": made.adjustments_cents,
        "free_play_cents": made.free_play_cents,
        **({"found_cents": made.found_cents} if made.found_cents else {}),
        "unverified_cents": made.unverified_cents,
        "future_write_cents": made.future_write_cents,
        "open_exceptions": made.open_exceptions,
        **asdict(made.players),
        **tender_facts(made.drawers, made.checks),
        **meter_facts(made.meters),
        "games": {game: _figure_facts(figures) for game, figures in made.by_game.items()},
        "writers": {name: _figure_facts(figures) for name, figures in made.by_writer.items()},
        "drawers": [*map(_drawer_facts, made.drawers)],
    }


def frozen_book(close: models.DayClose, settings: Settings) -> DayBook:
    body = json.loads(close.body)
    sheet = load_sheet(body["sheet"])
    if "shown" in body:  # in earlier closes, people and CSV had the same tables
        sheet = replace(load_sheet(body["shown"]), data_edition=sheet)
    if not is_english_only(body["sheet"]):
        sheet = with_editions(sheet, settings.reader())
    return DayBook(date.fromisoformat(close.day), close.id, body["facts"], sheet)


def _figure_facts(figures: Figures) -> dict[str, object]:
    return {**asdict(figures), "write_cents": figures.write_cents, "win_cents": figures.win_cents}


def _drawer_facts(drawer: Drawer) -> dict[str, object]:
    return {
        "shift": drawer.shift.number,
        "station": drawer.shift.station,
        "owner": drawer.shift.owner,
        "float_cents": drawer.shift.float_cents,
        "expected_cents": drawer.expected_cents,
        "counted_cents": drawer.count.counted_cents if drawer.count else None,
        "over_short_cents": drawer.over_short_cents if drawer.count else None,
        **({"tenders": {line.kind.value: line.facts for line in drawer.tenders}} if drawer.tenders else {}),
    }
