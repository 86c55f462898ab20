"""The supervisor approval that some acts need."""

from collections.abc import Iterable, Mapping, Sequence

from db import models
from db.store import Store
from pos.counter.core.command import Command
from pos.counter.core.incident_kinds import IncidentKind
from pos.counter.core.independence import independent
from pos.counter.core.people import ceiling_cents, everyone_at, staff_name
from pos.counter.core.stored_lists import with_commas
from pos.counter.core.strict import strict_binds
from pos.errors import ErrorCode, Refusal
from pos.i18n import sentences, tr
from pos.money import dollars
from pos.records.needs import ApprovalNeed, NeedsMore
from pos.records.people import APPROVE, MANAGE
from pos.records.tickets import Ticket
from pos.records.verdicts import Verdict


class NobodyCanApprove(Refusal):
    pass


def require_approval(
    command: Command,
    why: str,
    *tickets: int,
    preview: Mapping[str, str],
    wins: Sequence[Verdict] = (),
    cents: int = 0,
    never_alone: bool = False,
    alone_if_nobody: bool = False,
    also_not: Iterable[int | None] = (),
    being_deactivated: int | None = None,
) -> None:
    """Refuse unless a fit person approves, and record who did.

    `preview` says exactly what would be signed, and `wins` are shown for regrading. Under standard controls, a house's
    only manager approves their own acts. Under strict, the supervisor must be independent, and have a ceiling of
    `cents` or more. Then `alone_if_nobody` is for what a house must still do with no supervisor, such as adding one.

    With `never_alone`, even an only manager needs a supervisor. Whoever handled `tickets`, or is in `also_not`, cannot
    approve. A supervisor who is `being_deactivated` does not count, so a manager can remove the only other one.
    """
    store, person, strict = command.store, command.person.id, strict_binds(command)
    need = ApprovalNeed(_add_to_preview(command, preview), tuple(wins))
    approvers = [each for each in everyone_at(store, command.station) if each.may(APPROVE)]
    leaving = being_deactivated if being_deactivated not in (person, command.approver_id) else None
    others = [each for each in approvers if each.id != leaving]
    only_manager = others[0].id if len(others) == 1 and others[0].may(MANAGE) and not (never_alone or strict) else None
    handlers = {*also_not, *(staff for ticket in tickets for staff in _staff_who_handled(store, ticket))}
    involved = {each for each in handlers if each} if only_manager is None else set()
    objections = {each.id: _objection(command, each.id, involved, cents, strict=strict) for each in approvers}
    fit = {each for each, objection in objections.items() if not objection}
    if only_manager == person or (strict and alone_if_nobody and not fit - {leaving}):
        command.entry.approved_by(person)
    elif command.approver_id is not None and command.approver_id in fit:
        shown = command.approved_preview
        if shown and not need.preview.items() <= shown.items():
            changed = tr("It has changed since it was shown. Approve it again.")
            raise NeedsMore(ErrorCode.APPROVAL_NEEDED, sentences(why, changed), need)
        command.entry.approved_by(command.approver_id)
        log_if_dependent(command, command.approver_id, [person, *sorted(involved)], tickets)
    elif not fit:
        advice = tr("Everyone who could approve this was involved in it. A manager must add another supervisor.")
        reasons = [objections[each] for each in sorted(objections.keys() - involved - {person})]
        raise NobodyCanApprove(ErrorCode.APPROVAL_NEEDED, sentences(why, *reasons[:3] or [advice]))
    else:
        raise NeedsMore(ErrorCode.APPROVAL_NEEDED, sentences(why, _advice(command, objections)), need)


def stop_if_strict(command: Command, why: str, *tickets: int, preview: Mapping[str, str]) -> None:
    """For an act that standard controls only log."""
    if strict_binds(command):
        require_approval(command, why, *tickets, preview=preview)


def log_if_dependent(command: Command, signer: int, people: Sequence[int], tickets: Sequence[int] = ()) -> None:
    other = _depends_on(command, signer, people)
    if other and command.first_time(IncidentKind.NOT_INDEPENDENT):
        names = {"signer": staff_name(command.store, signer), "name": staff_name(command.store, other)}
        detail = tr("{signer} signed for {name}, within 72 hours of a password that one manager set alone", **names)
        command.log_for_review(IncidentKind.NOT_INDEPENDENT, detail, tickets, staff=[signer, other])


def _depends_on(command: Command, signer: int, people: Iterable[int]) -> int | None:
    return next((each for each in people if not independent(command.store, signer, each, command.at)), None)


def _objection(command: Command, approver: int, involved: set[int], cents: int, *, strict: bool) -> str:
    """Why this supervisor cannot approve, or nothing if they can."""
    name = staff_name(command.store, approver)
    if approver == command.person.id:
        return tr("You cannot approve your own work. Ask another manager or supervisor.")
    if approver in involved:
        return tr("{name} sold, reprinted or drew it, so someone else must approve.", name=name)
    if strict and (other := _depends_on(command, approver, [command.person.id, *sorted(involved)])):
        return tr(
            "{name} is not independent of {other} until 72 hours after a password that one manager set alone.",
            name=name,
            other=staff_name(command.store, other),
        )
    if strict and 0 < (ceiling := ceiling_cents(command.store, approver)) < cents:
        return tr("{name} approves up to {ceiling}, so someone else must approve.", name=name, ceiling=dollars(ceiling))
    return ""


def _advice(command: Command, objections: Mapping[int, str]) -> str:
    if command.approver_id is None:
        return tr("A manager or supervisor must approve it.")
    if command.approver_id == command.person.id:
        return tr("You cannot approve your own work. Ask another manager or supervisor.")
    name = staff_name(command.store, command.approver_id)
    return objections.get(command.approver_id) or tr(
        "{name} is not a manager or supervisor, so someone else must approve.", name=name
    )


def _add_to_preview(command: Command, lines: Mapping[str, str]) -> dict[str, str]:
    """One signature covers the whole command, so a second reason for approval is shown along with the first."""
    for caption, value in lines.items():
        place, count = caption, 1
        while command.to_approve.setdefault(place, value) != value:
            count += 1
            place = f"{caption} ({count})"
    return {**command.to_approve, tr("Asked by"): command.person.name}


def ticket_preview(ticket: Ticket) -> dict[str, str]:
    """It leaves out any win, or staff could try ticket numbers in turn to find unclaimed ones."""
    sold = tr(
        "{price}, by {writer} on {time}",
        price=dollars(ticket.price_cents),
        writer=ticket.writer,
        time=ticket.settings.when(ticket.sold_at),
    )
    return {tr("Ticket"): with_commas([str(ticket.number), ticket.game_name]), tr("Sold for"): sold}


def _staff_who_handled(store: Store, number: int) -> set[int]:
    """Whoever sold, reprinted or drew the ticket."""
    ticket = store.get(models.Ticket, id=number)
    rows = store.run(
        "SELECT staff_id FROM journal WHERE id IN (SELECT entry FROM claim WHERE ticket_id = :ticket) "
        "UNION SELECT staff_id FROM draw WHERE game = :game AND number BETWEEN :first AND :last",
        ticket=number,
        game=ticket.game,
        first=ticket.first_game,
        last=ticket.last_game,
    )
    return {staff_id for (staff_id,) in rows}
