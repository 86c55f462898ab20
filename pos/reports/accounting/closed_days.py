"""Closed days, with the figures and the ledger entry that each close stored."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from db import models
from db.store import Store
from pos.counter.core.business_days import close_of, last_close
from pos.counter.core.command import Command
from pos.records.outlets import OutletFigures
from pos.reports.accounting.postings import Facts, Postings, work_out
from pos.reports.period import ReportPeriod
from pos.settings.accounting import Account
from pos.settings.definitions import SETTINGS
from pos.settings.house import Settings


@dataclass(frozen=True)
class ClosedDay:
    day: date
    number: int
    facts: Facts
    postings: Postings
    settings: Settings  # at the close

    def debits(self, *accounts: Account, cause: str | None = None) -> int:
        """Less credits."""
        lines = self.postings.lines.items()
        return sum(cents for (account, why), cents in lines if account in accounts and cause in (None, why))

    def settings_for(self, key: str, today: Settings) -> Settings:
        """Those at the close or, if the house had not yet made this setting, today's."""
        return today if self.settings.values[key] == SETTINGS[key].default else self.settings


def closed_days(period: ReportPeriod) -> Iterator[ClosedDay]:
    store = period.store
    for day in map(date.fromisoformat, period.days()):
        if close := close_of(store, day):
            body = json.loads(close.body)
            # Formats 1 and 2 stored no entry. Nothing can be added to a closed day, so it always works out the same.
            postings = stored_postings(body) or worked_again(store, close)
            yield ClosedDay(day, close.id, body["facts"], postings, period.house.settings_as_of(close.entry))


def facts_before(store: Store, day: date) -> Facts:
    close = last_close(store, before=day)
    return {"date": close.day, **json.loads(close.body).get("facts", {})} if close else {}


def to_post(command: Command, day: date, facts: Facts) -> dict[str, object]:
    """For the body of the day's close."""
    made = work_out(command.store, facts, facts_before(command.store, day), command.entry.id)
    return {
        "ledger": {
            "lines": sorted((*line, cents) for line, cents in made.lines.items()),
            "outlets": [(outlet, vars(figures)) for outlet, figures in made.outlets.items()],
            "outlets_over_short_cents": made.outlets_over_short_cents,
        }
    }


def stored_postings(body: Mapping[str, Any]) -> Postings | None:
    if not (stored := body.get("ledger")):
        return None
    return Postings(
        {(Account(account), cause): cents for account, cause, cents in stored["lines"]},
        {outlet: OutletFigures(**figures) for outlet, figures in stored["outlets"]},
        stored["outlets_over_short_cents"],
    )


def worked_again(store: Store, close: models.DayClose) -> Postings:
    before = facts_before(store, date.fromisoformat(close.day))
    return work_out(store, json.loads(close.body)["facts"], before, close.entry)


def debits(days: Iterable[ClosedDay], *accounts: Account, cause: str | None = None) -> int:
    return sum(day.debits(*accounts, cause=cause) for day in days)


def reported(days: Iterable[ClosedDay], figure: str) -> int:
    """The sum of their reports. An older report lacks the figures of what came later."""
    return sum(day.facts.get(figure, 0) for day in days)
