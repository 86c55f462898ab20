"""Putting money right with a new entry, a reason, a second person and a slip."""

from dataclasses import dataclass
from functools import partial

from db import models
from db.journal import ids_written
from pos.counter import ledger
from pos.counter.approvals import require_approval
from pos.counter.command import Command, Paper, Request, perform
from pos.counter.house import House
from pos.counter.judging import judge_number
from pos.counter.names import read_reason
from pos.counter.people import MANAGE, Session, staff_name
from pos.counter.settings import Settings
from pos.counter.shifts import own_shift
from pos.counter.verdicts import SETTLING
from pos.money import dollars
from pos.refusals import BadInput, Refusal

# Whether each pays the player, or takes cash in. The last two are for business done after a restored backup.
KINDS = {"underpayment": 1, "recovery": -1, "goodwill": 1, "unrecorded-win": 1, "unrecorded-sale": -1}


@dataclass(frozen=True)
class Adjustment:
    number: int
    kind: str
    cents: int  # to the player
    ticket: int | None
    reason: str
    from_cage: bool
    by: str
    approver: str
    at: int
    settings: Settings
    print_job: int | None = None  # none for a repeated request

    @property
    def net_cents(self) -> int:
        """Cash into this drawer."""
        return 0 if self.from_cage else -self.cents

    @property
    def replayed(self) -> bool:
        return self.print_job is None


def adjust(
    session: Session,
    kind: str,
    cents: int,
    reason: str,
    ticket: int | None = None,
    *,
    from_cage: bool = False,
    request_id: str | None = None,
) -> Adjustment:
    """Through the open drawer at this station, whoever keeps it."""
    reason, paid = read_reason(reason), cents * KINDS[kind]
    if cents <= 0:
        raise BadInput("bad_amount", "An adjustment is more than $0.00.")
    if ticket is None and kind in SETTLING:
        raise BadInput("usage", f"Name the ticket that this {kind} settles.")

    def work(command: Command) -> Adjustment:
        shift = own_shift(command, any_owner=True)
        owed = 0 if ticket is None else judge_number(command.house, ticket).unsettled_cents * KINDS[kind]
        if kind in SETTLING and cents > owed:
            state = "underpaid" if paid > 0 else "overpaid"
            raise Refusal(
                "not_allowed", f"Ticket {ticket} is {state} by {dollars(max(owed, 0))}, not {dollars(cents)}."
            )
        require_approval(command, "An adjustment moves cash outside a game.", *filter(None, [ticket]))
        source = ledger.payer(command, shift, max(paid, 0), from_cage=from_cage)
        row = command.entry.add(
            models.Adjustment, kind=kind, cents=paid, ticket_id=ticket, reason=reason, day=shift.day, shift_id=shift.id
        )
        ledger.transfer(command, shift, ledger.ADJUSTMENT, (source, ledger.ADJUSTMENTS), paid, ticket)
        command.log_incident("Adjustment", f"{kind}, {dollars(cents)}: {reason}", ticket, shift.day)
        people = (command.person.name, staff_name(command.store, command.entry.approver_id))
        job = command.owe_paper(Paper.ADJUSTMENT)
        return Adjustment(row.id, kind, paid, ticket, reason, from_cage, *people, command.at, command.settings, job)

    request = Request(request_id, [kind, cents, reason, ticket, from_cage], partial(adjustment_recorded, session.house))
    return perform(session, "adjustment", MANAGE, work, request)


def adjustment_recorded(house: House, entry: models.Journal) -> Adjustment:
    store = house.store
    row = store.get(models.Adjustment, id=ids_written(entry, models.Adjustment)[0])
    people = (staff_name(store, entry.staff_id), staff_name(store, entry.approver_id))
    from_cage = ledger.cage_paid(store, entry)
    return Adjustment(
        row.id, row.kind, row.cents, row.ticket_id, row.reason, from_cage, *people, entry.at, house.settings()
    )
