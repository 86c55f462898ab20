"""Correcting what a player was paid or charged, with a new entry, a reason, a supervisor and a slip."""

from dataclasses import replace
from functools import partial

from msgspec import structs

from db import models
from db.journal import rows_written
from pos.api.selling import Adjust
from pos.claim_code import mask_codes
from pos.counter.accounts.accounts import account_moved, account_named
from pos.counter.accounts.credit import repay_after_win
from pos.counter.cash.shifts import own_shift
from pos.counter.core.approvals import require_approval, ticket_preview
from pos.counter.core.command import Command, Repeatable, perform
from pos.counter.core.house import House
from pos.counter.core.incident_kinds import IncidentKind
from pos.counter.core.people import Session, staff_name
from pos.counter.core.stops import was_lost
from pos.counter.ledger import ledger
from pos.counter.selling.promotions import promotion_named, promotion_paid
from pos.counter.tickets import tax
from pos.counter.tickets.customers import record_customer
from pos.counter.tickets.judging import judge_number
from pos.counter.tickets.tickets import load_ticket
from pos.errors import BadInput, ErrorCode, Refusal, quoted
from pos.i18n import one_of, tr
from pos.money import dollars
from pos.records.coupons import read_promotion
from pos.records.print_jobs import PrintKind
from pos.records.receipts import ACCOUNT_KINDS, KINDS, PROMOTION, Adjustment, adjustment_label
from pos.records.taxes.tax import Customer, TaxWin, reportable, threshold_cents
from pos.records.taxes.withholding import Amounts
from pos.records.transfers import TransferKind
from pos.records.verdicts import SETTLING, Verdict
from pos.typed_text import read_reason

_UNRECORDED = ("unrecorded-win", "unrecorded-sale")


def adjust(
    session: Session,
    kind: str,
    cents: int,
    reason: str,
    ticket: int | None = None,
    *,
    from_cage: bool = False,
    customer: Customer | None = None,
    account: str = "",
    request_id: str | None = None,
    promotion: str = "",
    amounts: Amounts | None = None,
) -> Adjustment:
    """Through the open drawer at this station, whoever keeps it."""
    kinds = ACCOUNT_KINDS if account else {**KINDS, PROMOTION: 1}
    if kind not in kinds:
        raise BadInput(
            ErrorCode.USAGE,
            tr("{typed} is not a kind of adjustment. Choose {choices}.", typed=quoted(kind), choices=one_of(kinds)),
        )
    reason, paid = read_reason(reason), cents * kinds[kind]
    if cents <= 0:
        raise BadInput(ErrorCode.BAD_AMOUNT, tr("An adjustment must be more than $0.00."))
    if ticket is None and kind in (*SETTLING, *_UNRECORDED):
        raise BadInput(ErrorCode.USAGE, tr("Name the ticket that this adjustment settles."))
    if account and ticket is not None:  # or the money would follow the ticket, to cash or to another account
        raise BadInput(ErrorCode.USAGE, tr("An adjustment to a balance names only its account. Leave the ticket out."))
    if promotion and kind != PROMOTION:
        raise BadInput(ErrorCode.USAGE, tr("Only a promotional payout names a promotion. Change the kind."))
    promotion = read_promotion(promotion) if kind == PROMOTION else ""

    known = None if kind in _UNRECORDED else ticket

    def work(command: Command) -> Adjustment:
        if promotion:
            command.settings.require("coupons")
        shift = own_shift(command, any_owner=True)
        wins = _check_due(command, kind, cents, ticket) if ticket is not None else []
        wins = tax.taxed(command, tax.adjustment_payout(command, wins, cents), customer, amounts)
        withheld = sum(win.withheld_cents for win in wins)
        name = load_ticket(command.house, known).account if known else account
        on_account = account_named(command.store, name).id if name else None
        source = ledger.payer(command, shift, paid - withheld, from_cage=from_cage, account_id=on_account)
        large = paid > command.settings.cents("approve_wins_over")
        preview: dict[str, str] = {
            tr("Kind"): adjustment_label(kind),
            tr("Pays out") if paid > 0 else tr("Takes in"): dollars(cents),
            tr("Reason"): reason,
        }
        preview |= {tr("Tax withheld"): dollars(withheld)} if withheld else {}
        if name:
            preview[tr("Account")] = name
        elif source == ledger.CAGE:
            preview[tr("Paid from") if paid > 0 else tr("Goes to")] = tr("The cage")
        else:
            preview[tr("Drawer of")] = staff_name(command.store, shift.staff_id)
        preview |= {tr("Ticket"): str(ticket)} if ticket else {}
        preview |= ticket_preview(load_ticket(command.house, known)) if known else {}
        preview |= {tr("Promotion"): promotion} if promotion else {}
        tickets = [known] if known else []
        why = tr("An adjustment moves cash outside a game.")
        require_approval(command, why, *tickets, preview=preview, cents=cents, never_alone=large)
        row = command.entry.add(
            models.Adjustment,
            kind=kind,
            cents=paid,
            withheld_cents=withheld,
            ticket_id=known,
            unrecorded_ticket=None if known else ticket,
            reason=reason,
            day=shift.day,
            shift_id=shift.id,
        )
        if charged_to := promotion_named(command, promotion) if promotion else None:
            command.entry.add(models.PromotionPayout, adjustment_id=row.id, promotion_id=charged_to.id)
        ledger.transfer(command, shift, TransferKind.ADJUSTMENT, (source, ledger.ADJUSTMENTS), paid, known)
        ledger.transfer(command, shift, TransferKind.WITHHOLDING, (ledger.TAX, source), withheld, known)
        if on_account and kind == "underpayment":
            repay_after_win(command, shift, on_account)
        what = (
            tr("{kind} on ticket {ticket}", kind=adjustment_label(kind), ticket=ticket)
            if kind in _UNRECORDED
            else adjustment_label(kind)
        )
        what = tr("{kind} ({account})", kind=what, account=name) if name else what
        what = tr("{kind} ({promotion})", kind=what, promotion=charged_to.name) if charged_to else what
        command.log_incident(
            IncidentKind.ADJUSTMENT,
            tr("{kind}, {amount}: {reason}", kind=what, amount=dollars(cents), reason=reason),
            known,
            shift.day,
        )
        made = Adjustment(
            number=row.id,
            kind=kind,
            cents=paid,
            withheld_cents=withheld,
            ticket=ticket,
            reason=reason,
            from_cage=source == ledger.CAGE,
            by=command.person.name,
            approver=staff_name(command.store, command.entry.approver_id),
            at=command.at,
            settings=command.settings,
            print_job=command.add_print_job(PrintKind.ADJUSTMENT),
            account=name,
            promotion=charged_to.name if charged_to else "",
        )
        if not (wins and customer):
            return made
        record, alert = record_customer(command, shift.day, customer, 0, 0 if on_account else made.paid_cents)
        return structs.replace(made, statement=tax.record_wins(command, record, customer, wins), alert=alert)

    content = [kind, cents, reason, ticket, from_cage, *filter(None, [account, promotion])]
    request = Repeatable(request_id, content, partial(adjustment_recorded, session.house))
    return perform(session, Adjust.declared, work, request)


def adjustment_recorded(house: House, entry: models.Journal) -> Adjustment:
    store = house.store
    row = rows_written(store, entry, models.Adjustment)[0]
    people = (staff_name(store, entry.staff_id), staff_name(store, entry.approver_id))
    from_cage = ledger.cage_paid(store, entry)
    facts = (row.kind, row.cents, row.withheld_cents, row.ticket_id or row.unrecorded_ticket, mask_codes(row.reason))
    account = moved.name if (moved := account_moved(store, entry)) else ""
    made = Adjustment(row.id, *facts, from_cage, *people, entry.at, house.settings(), account=account)
    return structs.replace(made, promotion=promotion_paid(store, row.id)) if row.kind == PROMOTION else made


def _check_due(command: Command, kind: str, cents: int, ticket: int) -> list[TaxWin]:
    """Refuse what this ticket is not due. Gives the win that paying it makes reportable, if any."""
    store, settings = command.store, command.settings
    if kind in _UNRECORDED:
        if not was_lost(store, ticket):
            raise Refusal(
                ErrorCode.NOT_ALLOWED,
                tr(
                    "Ticket {ticket} was not sold between a backup and its restore. One that the house has is paid "
                    "by its code or its number.",
                    ticket=ticket,
                ),
            )
        if done := store.newest(models.Adjustment, kind=kind, unrecorded_ticket=ticket):
            raise Refusal(
                ErrorCode.ALREADY_PAID,
                tr(
                    "Adjustment {number} has settled the unrecorded win on ticket {ticket} already.",
                    number=done.id,
                    ticket=ticket,
                )
                if KINDS[kind] > 0
                else tr(
                    "Adjustment {number} has settled the unrecorded sale on ticket {ticket} already.",
                    number=done.id,
                    ticket=ticket,
                ),
            )
        large = cents >= threshold_cents(settings, settings.local(command.at).year)
        return [TaxWin("", ticket, cents, 0)] if large and KINDS[kind] > 0 and settings.on("us_reporting") else []
    verdict = judge_number(command.house, ticket)
    if kind in SETTLING and cents > (owed := verdict.unsettled_cents * KINDS[kind]):
        values = {"ticket": ticket, "owed": dollars(max(owed, 0)), "amount": dollars(cents)}
        raise Refusal(
            ErrorCode.NOT_ALLOWED,
            tr("Ticket {ticket} is underpaid by {owed}, not {amount}.", **values)
            if KINDS[kind] > 0
            else tr("Ticket {ticket} is overpaid by {owed}, not {amount}.", **values),
        )
    return _unreported_win(command, verdict, cents) if kind == "underpayment" else []


def _unreported_win(command: Command, verdict: Verdict, cents: int) -> list[TaxWin]:
    """The part of a corrected win that no statement has yet."""
    store, number = command.store, verdict.ticket.number
    wins = reportable([verdict], command.settings, command.at)
    if not wins:
        return []
    win = max(wins, key=lambda each: each.win_cents)
    if tax.is_reported(store, number, win.game, win.number):
        return [replace(win, win_cents=cents, wager_cents=0)]
    return [replace(win, win_cents=max(win.win_cents - verdict.unsettled_cents, 0) + cents)]
