"""The one wrapper that gives every command its lock, role check, request id and journal entry."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Generic, TypeVar

from db import models
from db.journal import Entry, Heading, digest
from db.store import Store
from pos.counter.house import House, storage_faults
from pos.counter.people import Duty, Person, Session
from pos.counter.settings import Settings
from pos.refusals import BadInput, Refusal, quoted

T = TypeVar("T")

_LONGEST_REQUEST_ID = 200


@dataclass(frozen=True)
class Request(Generic[T]):
    """Lets a command be sent twice and happen once. `recall` rebuilds the first answer from its entry."""

    id: str | None
    content: object
    recall: Callable[[models.Journal], T]


@dataclass(frozen=True)
class Command:
    """What a service works with while it holds the write lock."""

    house: House
    entry: Entry
    person: Person
    station: int
    at: int
    settings: Settings

    @property
    def store(self) -> Store:
        return self.house.store

    def business_day(self) -> date:
        """Today's date, which gets its row on first use."""
        today = self.settings.business_date(self.at)
        if not self.store.newest(models.Day, date=today.isoformat()):
            self.entry.add(models.Day, date=today.isoformat())
        return today

    def owe_paper(self, kind: str, ticket: int | None = None) -> int:
        return self.entry.add(models.PrintJob, kind=kind, station=self.station, ticket_id=ticket).id


def perform(
    session: Session, kind: str, duty: Duty, work: Callable[[Command], T], request: Request[T] | None = None
) -> T:
    """Do `work` under the write lock and commit it with its journal entry. A refusal rolls it all back."""
    house, store = session.house, session.house.store
    request_id, request_hash = _identify(session, kind, request)
    with storage_faults(), store.writing():
        person = session.person(duty)
        if request and request_id and (earlier := store.newest(models.Journal, request_id=request_id)):
            if earlier.request_hash != request_hash:
                raise Refusal(
                    "request_conflict",
                    f"Request {quoted(request_id)} was already used for something else, or by someone else. "
                    "Check what was recorded, and use a new id.",
                )
            return request.recall(earlier)
        at = house.clock()
        entry = Entry(store, Heading(at, kind, session.station, person.id, None, request_id, request_hash))
        answer = work(Command(house, entry, person, session.station, at, house.settings()))
        entry.seal()
        return answer


def _identify(session: Session, kind: str, request: Request[T] | None) -> tuple[str | None, str | None]:
    if request is None or request.id is None:
        return None, None
    if not (0 < len(request.id) <= _LONGEST_REQUEST_ID and request.id.isprintable()):
        raise BadInput("usage", f"A request id is 1 to {_LONGEST_REQUEST_ID} printable characters.")
    # Who and where count as content: a replay at another drawer must not look like cash to hand over.
    return request.id, digest(json.dumps([kind, session.staff_id, session.station, request.content]))
