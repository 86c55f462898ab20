"""The day's exceptions: acts out of the ordinary, with who did and who approved each."""

from dataclasses import dataclass
from datetime import date

from db import models
from db.store import Store
from pos.counter.people import staff_name


@dataclass(frozen=True)
class Incident:
    at: int
    kind: str
    ticket: int | None
    station: int
    by: str
    approver: str | None  # the same as `by` when a house's only manager acted alone
    detail: str


def incidents_on(store: Store, day: date) -> tuple[Incident, ...]:
    def load(row: models.Incident) -> Incident:
        entry = store.get(models.Journal, id=row.entry)
        by, approver = staff_name(store, entry.staff_id), entry.approver_id and staff_name(store, entry.approver_id)
        return Incident(entry.at, row.kind, row.ticket_id, entry.station, by, approver or None, row.detail)

    return tuple(map(load, store.matching(models.Incident, day=day.isoformat())))
