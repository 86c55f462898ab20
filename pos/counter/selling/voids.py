"""Taking a ticket back before its game closes: by itself, or in the order that rewrites it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from msgspec import structs

from db import models
from pos import claim_code
from pos.api.selling import VoidTicket
from pos.counter.cash.shifts import own_shift
from pos.counter.core.approvals import require_approval, ticket_preview
from pos.counter.core.command import Command, Repeatable, perform
from pos.counter.core.house import House
from pos.counter.core.incident_kinds import IncidentKind
from pos.counter.core.people import Session
from pos.counter.core.stops import before_restore
from pos.counter.ledger import ledger
from pos.counter.selling.coupons import refund_coupons, refunds_recorded
from pos.counter.tickets.endings import endings_recorded, void_and_end
from pos.counter.tickets.judging import judge_claim
from pos.errors import BadInput, ErrorCode, Refusal
from pos.i18n import sentences, tr
from pos.money import dollars
from pos.records.people import VOID
from pos.records.players.accounts import Account
from pos.records.print_jobs import PrintKind
from pos.records.receipts import REWRITTEN, Void
from pos.records.tickets import Ticket
from pos.records.verdicts import Verdict
from pos.typed_text import read_reason


@dataclass(frozen=True)
class OrderVoids:
    """The tickets that an order takes back, checked but not yet voided."""

    verdicts: tuple[Verdict, ...] = ()
    needing_approval: Mapping[int, str] = field(default_factory=dict)  # why, by ticket number

    @property
    def cents(self) -> int:
        return sum(verdict.ticket.paid_cents for verdict in self.verdicts)

    @property
    def cash_cents(self) -> int:
        return self.cents - sum(verdict.card_refund_cents for verdict in self.verdicts)

    @property
    def preview(self) -> dict[str, str]:
        """One approval covers the whole order, so whatever it is asked for, it shows these."""
        if not self.needing_approval:
            return {}
        lines: dict[str, str] = {
            tr("Void ticket {number}", number=ticket.number): ticket_preview(ticket)[tr("Sold for")]
            for ticket in (verdict.ticket for verdict in self.verdicts)
        }
        return {**lines, **_refund_preview(self.verdicts), tr("Reason"): tr(REWRITTEN)}


def void_ticket(
    session: Session, which: str | int, reason: str, request_id: str | None = None, *, from_cage: bool = False
) -> Void:
    """`which` is a scan of the player's copy or, when there is none to take back, the ticket's number."""
    house, which = session.house, which if isinstance(which, int) else claim_code.read_code(which)
    reason = read_reason(reason)

    def work(command: Command) -> Void:
        shift = own_shift(command)
        verdict = _voidable(house, which)
        ticket = verdict.ticket
        cash = ticket.paid_cents - verdict.card_refund_cents
        source = ledger.payer(command, shift, cash, from_cage=from_cage, account_id=ticket.account_id)
        if why := _why_approval_needed(command, ticket, by_number=isinstance(which, int)):
            preview = {**ticket_preview(ticket), tr("Marks"): ticket.play.written, **_refund_preview([verdict])}
            preview |= {tr("Paid from"): tr("The cage")} if source == ledger.CAGE else {}
            preview[tr("Reason")] = reason
            require_approval(command, why, ticket.number, preview=preview)
        void = _refund(command, shift, verdict, source, reason)
        return structs.replace(void, coupons=refund_coupons(command, [void.verdict]))

    request = Repeatable(request_id, [which, reason, from_cage], partial(void_recorded, house))
    return perform(session, VoidTicket.declared, work, request)


def check_order_voids(
    command: Command, codes: Sequence[str], claims: Sequence[str | int], account: Account | None
) -> OrderVoids:
    """`claims` are the order's winners, and `account` is the one that it is sold on."""
    if not codes:
        return OrderVoids()
    command.person.require(VOID)
    verdicts = tuple(_voidable(command.house, code) for code in codes)
    tickets = [verdict.ticket for verdict in verdicts]
    for code, ticket in zip(codes, tickets, strict=True):
        if codes.count(code) > 1 or code in claims or ticket.number in claims:
            raise BadInput(
                ErrorCode.BAD_CODE, tr("Ticket {number} was given twice. Give each ticket once.", number=ticket.number)
            )
        if ticket.account_id != (account.id if account else None):
            raise _paid_another_way(ticket)
    reasons = {ticket.number: _why_approval_needed(command, ticket, by_number=False) for ticket in tickets}
    total, most = sum(ticket.price_cents for ticket in tickets), command.settings.cents("void_alone_up_to")
    if total > most and len(tickets) > 1:
        together = tr("These voids come to {total}, which is over {most}.", total=dollars(total), most=dollars(most))
        reasons = {number: why or together for number, why in reasons.items()}
    return OrderVoids(verdicts, {number: why for number, why in reasons.items() if why})


def void_in_order(command: Command, shift: models.Shift, voids: OrderVoids, *, from_cage: bool) -> tuple[Void, ...]:
    if not voids.verdicts:
        return ()
    source = ledger.payer(
        command, shift, voids.cash_cents, from_cage=from_cage, account_id=voids.verdicts[0].ticket.account_id
    )
    if voids.needing_approval:
        why = sentences(*dict.fromkeys(voids.needing_approval.values()))
        require_approval(command, why, *voids.needing_approval, preview=voids.preview)
    return tuple(_refund(command, shift, verdict, source, tr(REWRITTEN)) for verdict in voids.verdicts)


def void_recorded(house: House, entry: models.Journal, number: int | None = None) -> Void:
    """An order may have voided several tickets, so `number` says which."""
    verdict = next(each for each in endings_recorded(house, entry) if number in (None, each.ticket.number))
    in_order = entry.kind != VoidTicket.declared.kind
    coupons = refunds_recorded(house.store, [verdict])
    return Void(verdict, house.settings(), ledger.cage_paid(house.store, entry), None, in_order, coupons)


def _refund_preview(verdicts: Sequence[Verdict]) -> dict[str, str]:
    """The whole refund and, unless it is all cash, how it goes back."""
    tickets = [each.ticket for each in verdicts]
    money, card = sum(each.paid_cents for each in tickets), sum(each.card_refund_cents for each in verdicts)
    free_play, account = sum(each.free_play_cents for each in tickets), tickets[0].account
    parts: dict[str, int] = {
        tr("To {name}'s account", name=account) if account else tr("In cash"): money - card,
        tr("To the debit card"): card,
        tr("As a coupon"): free_play,
    }
    split = {words: dollars(cents) for words, cents in parts.items() if cents} if card or free_play or account else {}
    return {tr("Refund"): dollars(money + free_play), **split}


def _voidable(house: House, which: str | int) -> Verdict:
    verdict = judge_claim(house, which)
    ticket = verdict.ticket
    if verdict.ending:
        raise verdict.refusal()
    if not verdict.voidable:
        raise Refusal(
            ErrorCode.GAME_CLOSED,
            tr(
                "{title} game {game} has closed, so ticket {ticket} can no longer be voided.",
                title=ticket.play.rules.title,
                game=ticket.first_game,
                ticket=ticket.number,
            ),
        )
    return verdict


def _paid_another_way(ticket: Ticket) -> Refusal:
    """A refund goes back the way that its wager came, so cash and an account are never netted."""
    return Refusal(
        ErrorCode.ACCOUNT_TICKET,
        tr(
            "Ticket {number} is on {account}'s account. Sell this order on that account, or void the ticket by itself.",
            number=ticket.number,
            account=ticket.account,
        )
        if ticket.account
        else tr(
            "Ticket {number} was bought with cash. Sell this order for cash, or void the ticket by itself.",
            number=ticket.number,
        ),
    )


def _refund(command: Command, shift: models.Shift, verdict: Verdict, source: str, reason: str) -> Void:
    ticket = verdict.ticket
    voided = void_and_end(command, shift, verdict, source, reason)
    command.log_incident(IncidentKind.VOID, reason, ticket.number, shift.day)
    return Void(voided, command.settings, source == ledger.CAGE, command.add_print_job(PrintKind.VOID, ticket.number))


def _why_approval_needed(command: Command, ticket: Ticket, *, by_number: bool) -> str:
    store, most = command.store, command.settings.cents("void_alone_up_to")
    if by_number:
        return tr("Ticket {number} is being voided without the player's copy.", number=ticket.number)
    if ticket.price_cents > most:
        return tr("This void is over {most}.", most=dollars(most))
    if before_restore(store, store.get(models.Ticket, id=ticket.number).entry):
        return tr(
            "Ticket {number} was sold before the house was restored, and may have been voided since.",
            number=ticket.number,
        )
    # Or a writer could reprint alone, void the new copy, and leave the player holding a worthless ticket.
    first, *reprints = store.matching(models.PrintJob, ticket_id=ticket.number, kind=PrintKind.TICKET)
    unapproved = reprints and store.get(models.Journal, id=reprints[-1].entry).approver_id is None
    if unapproved and not store.newest(models.PrintOutcome, job_id=first.id, printed="no"):
        return tr("The player may still hold the first copy of ticket {number}.", number=ticket.number)
    return ""
