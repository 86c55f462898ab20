"""Exceptions: acts out of the ordinary, with who did and who approved each, and what a reviewer made of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from db import models
from db.dated_rows import dated
from db.store import Store
from pos.claim_code import mask_codes
from pos.counter.core.incident_kinds import IncidentKind
from pos.counter.core.outlets import only_outlet
from pos.counter.core.people import staff_name
from pos.i18n import tr, trc
from pos.i18n.rereading import joined, released_as
from pos.i18n.stored import from_stored
from pos.money import dollars
from pos.records.office.reviews import ExceptionRecord, ReviewNote
from pos.settings.house import Settings
from printing.sheet import Column, ColumnType, ReportTable, Row, columns_of

_AT_OUTLET = f"""
    SELECT incident.id FROM incident CROSS JOIN journal
    WHERE journal.id = incident.entry AND {dated("incident")} AND {{there}} AND (ticket_id IS NOT NULL OR :outlet = (
        SELECT outlet_id FROM staff_version WHERE staff_id = journal.staff_id AND entry < journal.id
        ORDER BY id DESC LIMIT 1
    )) ORDER BY incident.id
"""


@dataclass(frozen=True)
class Incident:
    number: int
    at: int
    kind: str
    ticket: int | None
    station: int
    by: str
    approver: str | None  # the same as `by` when a house's only manager acted alone
    detail: str
    notes: tuple[ReviewNote, ...]
    tickets: tuple[int, ...]
    is_open: bool

    @property
    def who(self) -> str:
        values = {"name": self.by, "station": self.station}
        if not self.approver:
            return tr("{name} at station {station}", **values)
        if self.approver == self.by:
            return tr("{name} at station {station}, acted alone", **values)
        return tr("{name} at station {station}, approved by {approver}", approver=self.approver, **values)

    @property
    def kind_word(self) -> str:
        return word_for(self.kind)

    def record(self, settings: Settings) -> ExceptionRecord:
        return ExceptionRecord(
            number=self.number,
            at=settings.local(self.at).isoformat(),
            kind=key_for(self.kind),
            what=self.kind_word,
            who=self.who,
            by=self.by,
            approver=self.approver,
            station=self.station,
            detail=self.detail,
            tickets=self.tickets,
            needs_review=self.is_open,
            notes=self.notes,
        )


def word_for(stored_kind: str) -> str:
    try:
        kind = IncidentKind(stored_kind)
    except ValueError:  # a kind that only an older format wrote
        return stored_kind
    # The first kinds are stored as the English that they were released with, and the later ones as their keys.
    return kind.word if stored_kind == kind.key else released_as(stored_kind, kind.word)


def key_for(stored_kind: str) -> str:
    try:
        return IncidentKind(stored_kind).key
    except ValueError:
        return stored_kind.lower().replace(" ", "_")


def load_incident(store: Store, row: models.Incident) -> Incident:
    entry = store.get(models.Journal, id=row.entry)
    by = staff_name(store, entry.staff_id)
    approver = staff_name(store, entry.approver_id) if entry.approver_id else None
    review = store.newest(models.Review, incident_id=row.id)
    closed = store.newest(models.ClosedReview, review_id=review.id) if review else None
    notes = tuple(_load_note(store, note, closed) for note in store.matching(models.Note, incident_id=row.id))
    tickets = tuple(map(int, review.tickets.split())) if review else (row.ticket_id,) if row.ticket_id else ()
    detail = mask_codes(from_stored(row.detail))  # format 2 let a scan into a reason
    if row.kind == IncidentKind.VOID and row.ticket_id:
        price = dollars(store.get(models.Ticket, id=row.ticket_id).price_cents)
        detail = joined(": ", (price, detail))
    is_open = bool(review and not closed)
    return Incident(
        row.id, entry.at, row.kind, row.ticket_id, entry.station, by, approver, detail, notes, tickets, is_open
    )


def _load_note(store: Store, note: models.Note, closed: models.ClosedReview | None) -> ReviewNote:
    entry = store.get(models.Journal, id=note.entry)
    is_review = closed is not None and closed.note_id == note.id
    return ReviewNote(entry.at, staff_name(store, entry.staff_id), mask_codes(note.words), is_review)


def incidents_on(store: Store, day: str) -> tuple[Incident, ...]:
    return tuple(load_incident(store, row) for row in store.matching(models.Incident, day=day))


def outlet_incidents_on(store: Store, day: str, outlet_id: int) -> tuple[Incident, ...]:
    """Those at its stations, but for what the house's own staff did there that was not about a ticket."""
    sql = _AT_OUTLET.format(there=only_outlet("journal", outlet_id))
    rows = (store.get(models.Incident, id=number) for (number,) in store.run(sql, day=day, outlet=outlet_id))
    return tuple(load_incident(store, row) for row in rows)


def incident_table(incidents: Sequence[Incident], settings: Settings, time_type: ColumnType) -> ReportTable:
    def note_words(note: ReviewNote) -> str:
        signed = f"{note.by}: {note.words}"
        return tr("[Reviewed by {note}]", note=signed) if note.is_review else tr("[Note by {note}]", note=signed)

    def row(each: Incident) -> Row:
        what = (
            tr("{exception}, ticket {ticket}", exception=each.kind_word, ticket=each.ticket)
            if each.ticket
            else each.kind_word
        )
        why = joined(" ", [each.detail, *map(note_words, each.notes), *([tr("[OPEN]")] if each.is_open else [])])
        return each.number, settings.local(each.at).isoformat(), what, each.who, why

    columns = (
        Column(trc("report", "No."), ColumnType.ID),
        Column(trc("report", "Time"), time_type),
        *columns_of(ColumnType.TEXT, trc("report", "What"), trc("report", "Who"), trc("report", "Why")),
    )
    return ReportTable(trc("report", "Exceptions"), columns, tuple(map(row, incidents)))
