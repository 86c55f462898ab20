"""The one wrapper that gives every command its lock, permission check, request id and journal entry."""

import json
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Generic, NoReturn, TypeVar

from db import models
from db.journal import Entry, Head, Heading, digest
from db.migrations import check_not_upgraded
from db.store import CommitInDoubt, Store, StoreError
from pos.api.request import Declaration
from pos.claim_code import holds_code, mask_codes
from pos.counter.core.business_days import business_day
from pos.counter.core.clock_check import check_no_jump, note_clock_change
from pos.counter.core.house import House, storage_faults
from pos.counter.core.incident_kinds import ALWAYS_REVIEWED, REVIEWED_WHEN_ALONE, IncidentKind
from pos.counter.core.independence import who_can_act_as
from pos.counter.core.passwords import password_is_old, password_was_given
from pos.counter.core.people import Session, Signature
from pos.counter.core.stops import check_not_stopped
from pos.errors import BadInput, ErrorCode, Fault, Refusal, quoted
from pos.i18n import sentences, tr
from pos.i18n.stored import to_stored
from pos.records.people import Person
from pos.records.print_jobs import PrintKind
from pos.settings.house import Settings

T = TypeVar("T")

_LONGEST_REQUEST_ID = 200
_REQUEST_HASH_DIGITS = 16  # enough to notice an id that is used twice. Older entries have all 64.
_ASK_AGAIN_SECONDS = 0.25


@dataclass(frozen=True)
class Repeatable(Generic[T]):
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
    approver_id: int | None
    player_id: int | None
    cage_cashier: str
    in_window: bool
    approved_preview: Mapping[str, str] | None  # what the approver was shown
    cage_signature: Signature | None
    to_approve: dict[str, str] = field(default_factory=dict)  # all that has needed approval so far
    last_checks: set[Callable[["Command"], None]] = field(default_factory=set)  # to run when the work is done
    balances: dict[str, tuple[int, int]] = field(default_factory=dict)  # by holder: its step and cents so far
    _logged: set[IncidentKind] = field(default_factory=set)

    @property
    def store(self) -> Store:
        return self.house.store

    def business_day(self) -> date:
        """Today's date or, once that is closed, the next. It gets its row on first use."""
        return self.use_day(business_day(self.store, self.settings.business_date(self.at)))

    def use_day(self, day: date) -> date:
        if not self.store.newest(models.Day, date=day.isoformat()):
            self.entry.add(models.Day, date=day.isoformat())
        return day

    def add_print_job(self, kind: PrintKind, ticket: int | None = None, about: int | None = None) -> int:
        about = about or self.entry.id
        return self.entry.add(models.PrintJob, kind=kind.value, station=self.station, ticket_id=ticket, about=about).id

    def log_incident(self, kind: IncidentKind, detail: str, ticket: int | None = None, day: str | None = None) -> None:
        alone = self.entry.approver_id == self.person.id
        if kind in ALWAYS_REVIEWED or (alone and kind in REVIEWED_WHEN_ALONE):
            self.log_for_review(kind, detail, [ticket] if ticket else [], day=day)
        else:
            self._add_incident(kind, detail, ticket, day)

    def log_for_review(
        self,
        kind: IncidentKind,
        detail: str,
        tickets: Sequence[int] = (),
        *,
        staff: Iterable[int] = (),
        day: str | None = None,
    ) -> None:
        """An exception that stays open. `staff` took part, as did whoever acts and approves, and cannot review it."""
        number = self._add_incident(kind, detail, next(iter(tickets), None), day)
        # Whoever could have signed in as this person today must not review it when they no longer can.
        others = {*staff, *who_can_act_as(self.store, self.person.id, self.at)} - {self.person.id}
        listed = {"tickets": " ".join(map(str, tickets)), "staff": " ".join(map(str, sorted(others)))}
        self.entry.add(models.Review, incident_id=number, **listed)

    def _add_incident(self, kind: IncidentKind, detail: str, ticket: int | None, day: str | None) -> int:
        day = day or self.business_day().isoformat()
        return self.entry.add(models.Incident, kind=kind, day=day, ticket_id=ticket, detail=to_stored(detail)).id

    def refuse_or_log(self, refusal: Refusal, kind: IncidentKind, detail: str, day: str | None = None) -> None:
        """For a rule that the `moko` command was released without. Scripts keep working, and it is an exception."""
        if self.in_window:
            raise refusal
        if self.first_time(kind):
            self.log_incident(kind, detail, day=day)

    def first_time(self, kind: IncidentKind) -> bool:
        """For an exception that is logged once in a command."""
        first = kind not in self._logged
        self._logged.add(kind)
        return first


def perform(
    session: Session, declared: Declaration, work: Callable[[Command], T], request: Repeatable[T] | None = None
) -> T:
    """Do `work` under the write lock and commit it with its journal entry. A refusal rolls it all back."""
    house, store, kind = session.house, session.house.store, declared.kind
    request = _once_for_call(session, kind, request)
    request_id, request_hash = _identify(session, kind, request)
    sealed = None
    with storage_faults():
        try:
            with store.writing(session.station, kind):
                check_not_upgraded(store)
                person = session.person()
                if declared.permission:
                    person.require(declared.permission)
                if request and request_id and (earlier := _earlier(store, request_id, request)):
                    return request.recall(_same_request(earlier, request_hash))
                check_not_stopped(store, declared.even_when)
                at, station = house.clock(), session.station
                check_no_jump(session, at, kind)
                entry = Entry(store, Heading(at, kind, station, person.id or None, None, request_id, request_hash))
                others = session.approver_id, session.player_id, session.cage_cashier
                signed = session.approved_preview, session.cage_signature
                command = Command(
                    house, entry, person, station, at, house.settings(), *others, session.in_window, *signed
                )
                answer = work(command)
                for check in command.last_checks:
                    check(command)
                # Last, since a report made by `work` could not read an exception whose entry is not yet written.
                if session.password_overdue and declared.permission:
                    _insist_on_new_password(command)
                if set_back := note_clock_change(store, entry, command.settings, at, kind):
                    command.log_incident(IncidentKind.CLOCK_SET_BACK, set_back)
                sealed = entry.seal()
        except CommitInDoubt as lost:
            if sealed is None:
                raise
            if not _landed(session, sealed, request.id if request else None):
                raise Fault(
                    ErrorCode.UNREACHABLE, tr("The connection failed, and nothing was recorded. Try again.")
                ) from lost
    return answer


def _once_for_call(session: Session, kind: str, request: Repeatable[T] | None) -> Repeatable[T] | None:
    """A station sends a call again when its answer is lost, so even a command with no request id must happen once."""
    if session.call is None or session.call[0] != kind or (request and request.id is not None):
        return request
    return replace(request, id=session.call[1]) if request else Repeatable(session.call[1], None, _already_recorded)


def _already_recorded(_: models.Journal) -> NoReturn:
    raise Refusal(
        ErrorCode.ALREADY_RECORDED,
        tr("That was recorded, but the server's answer was lost. Do not do it again."),
    )


def _insist_on_new_password(command: Command) -> None:
    store, kind, name = command.store, IncidentKind.OVERDUE_PASSWORD, command.person.name
    just_changed = store.get(models.Password, staff_id=command.person.id).entry == command.entry.id
    if not just_changed and command.in_window and password_was_given(store, command.person.id, command.settings):
        raise Refusal(ErrorCode.NOT_ALLOWED, tr("Somebody else set your password. Choose one that only you know."))
    if not just_changed and password_is_old(store, command.person.id, command.settings, command.at):
        logged_today = store.matching(
            models.Incident, day=str(command.business_day()), kind=kind, detail=to_stored(name)
        )
        if command.in_window or not logged_today:
            refusal = Refusal(ErrorCode.NOT_ALLOWED, tr("Your password has expired. Choose a new one first."))
            command.refuse_or_log(refusal, kind, name)


def _earlier(store: Store, stored_id: str, request: Repeatable[T]) -> models.Journal | None:
    found = store.newest(models.Journal, request_id=stored_id)
    if found is None and request.id != stored_id:  # format 2 stored even an id with a claim code as it was given
        return store.newest(models.Journal, request_id=request.id)
    return found


def _same_request(earlier: models.Journal, request_hash: str | None) -> models.Journal:
    if (earlier.request_hash or "")[:_REQUEST_HASH_DIGITS] != request_hash:
        named = quoted(mask_codes(earlier.request_id or ""))
        raise Refusal(
            ErrorCode.REQUEST_CONFLICT,
            tr(
                "Request {named} was already used for something else, or by someone else. Check what was recorded, "
                "and use a new id.",
                named=named,
            ),
        )
    return earlier


def _landed(session: Session, sealed: Head, request_id: str | None) -> bool:
    """Ask after a commit whose answer was lost. Its hash covers the request id, and the claim codes that it issued."""
    store, began = session.house.store, time.monotonic()
    while session.patient(time.monotonic() - began):
        try:
            with store.writing():  # the lock comes only when that commit has ended, one way or the other
                return store.newest(models.Journal, id=sealed.entry, hash=sealed.hash) is not None
        except StoreError:
            time.sleep(_ASK_AGAIN_SECONDS)
    doubt = tr(
        "The database {name} went out of reach as this was committed, so it may be recorded. Move no cash.",
        name=store.name,
    )
    if request_id:
        advice = tr("When it is back, send request {request} again.", request=quoted(mask_codes(request_id)))
    else:
        advice = tr("When it is back, check what was recorded.")
    raise Fault(ErrorCode.IN_DOUBT, sentences(doubt, advice))


def _identify(session: Session, kind: str, request: Repeatable[T] | None) -> tuple[str | None, str | None]:
    if request is None or request.id is None:
        return None, None
    if not (0 < len(request.id) <= _LONGEST_REQUEST_ID and request.id.isprintable()):
        raise BadInput(
            ErrorCode.USAGE,
            tr(
                "A request id is 1 to {longest_request_id} printable characters.",
                longest_request_id=_LONGEST_REQUEST_ID,
            ),
        )
    # A script may well name its request after the code that it pays, and the journal must never hold one.
    stored_id = digest(request.id) if holds_code(request.id) else request.id
    # Who and where count as content: a replay at another drawer must not look like cash to hand over.
    content = json.dumps([kind, session.staff_id, session.station, request.content])
    return stored_id, digest(content)[:_REQUEST_HASH_DIGITS]
