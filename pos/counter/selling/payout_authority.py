"""Who may pay a win, when it takes a supervisor, and the exceptions that paying it raises."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from db import models
from pos.counter.cash.shifts import own_shift
from pos.counter.core.approvals import NobodyCanApprove, require_approval
from pos.counter.core.business_days import last_closed_day
from pos.counter.core.command import Command
from pos.counter.core.game_state import draw_of
from pos.counter.core.incident_kinds import IncidentKind
from pos.counter.core.stops import before_restore
from pos.counter.core.stored_lists import with_semicolons
from pos.counter.core.strict import strict_binds
from pos.counter.selling.voids import OrderVoids
from pos.counter.tickets.risky_wins import risks_in_paying
from pos.errors import ErrorCode, Refusal
from pos.i18n import sentences, tr, trn
from pos.money import dollars
from pos.records.people import MANAGE, PAY_ANY_AMOUNT, READ_BOOKS
from pos.records.transfers import TransferKind
from pos.records.verdicts import Verdict

_MOST_REASONS = 3
_LAST_PAID_OUT = f"""
    SELECT balance.entry FROM balance CROSS JOIN transfer
    WHERE transfer.id = transfer_id AND holder = :holder
    AND kind IN ('{TransferKind.WITHDRAWAL}', '{TransferKind.TIPS_PAID}')
    ORDER BY step DESC LIMIT 1
"""


class CannotPay(Refusal):
    """A win that nobody is fit to approve."""

    def __init__(self, refusal: Refusal, tickets: Sequence[int]) -> None:
        super().__init__(refusal.code, refusal.message)
        self.tickets = tickets


def check_may_pay_balance(command: Command, name: str, holder: str, since_entry: int, cents: int) -> None:
    """A withdrawal, or a runner's tips."""
    _check_may_hand_over(command, cents)
    last_paid = next((entry for (entry,) in command.store.run(_LAST_PAID_OUT, holder=holder)), since_entry)
    if before_restore(command.store, last_paid):
        why = tr(
            "The house has been restored, and {name} may have been paid since the backup. Check the slips.", name=name
        )
        require_approval(command, why, preview={tr("Paid to"): name, tr("Amount"): dollars(cents)})


def _check_may_hand_over(command: Command, cents: int) -> None:
    if cents > (most := command.settings.cents("writer_pays_up_to")) and not command.person.may(PAY_ANY_AMOUNT):
        raise Refusal(
            ErrorCode.NOT_ALLOWED,
            tr(
                "A writer pays up to {most}, and this is {amount}. Call a cashier.",
                most=dollars(most),
                amount=dollars(cents),
            ),
        )


def check_may_pay_lost(
    command: Command, winners: Sequence[Verdict], reasons: Mapping[int, str], voids: OrderVoids
) -> None:
    """Before anything is said of their wins, or ticket numbers could be tried in turn to find unclaimed ones."""
    if not command.person.may(MANAGE):
        refusal = Refusal(ErrorCode.NOT_ALLOWED, tr("Only a manager pays a ticket by its number. Call a manager."))
        command.refuse_or_log(
            refusal, IncidentKind.NO_MANAGER, tr("Ticket {number}", number=", ".join(map(str, reasons)))
        )
    preview: dict[str, str] = {tr("Ticket {number}", number=number): reason for number, reason in reasons.items()}
    may_see_wins = command.person.may(READ_BOOKS)  # who could search for them anyway
    preview |= _payout_preview(winners) if may_see_wins else {}
    why = tr("Ticket {number} is being paid without the player's copy.", number=next(iter(reasons)))
    require_approval(command, why, *reasons, preview=preview | voids.preview, wins=winners if may_see_wins else ())


def _payout_preview(winners: Sequence[Verdict]) -> dict[str, str]:
    due = dollars(sum(each.due_cents for each in winners))
    return {
        tr("Pays"): trn(
            "{amount} on {count} ticket, before any tax",
            "{amount} on {count} tickets, before any tax",
            len(winners),
            amount=due,
        )
    }


def check_authority(command: Command, winners: Sequence[Verdict], voids: OrderVoids) -> None:
    """Asks for one approval, which gives every reason for it."""
    wins, numbers = sum(each.win_cents for each in winners), [each.ticket.number for each in winners]
    large, strict = command.settings.cents("approve_wins_over"), strict_binds(command)
    _check_may_hand_over(command, sum(each.due_cents for each in winners))
    reasons = [(verdict.ticket.number, why) for verdict in winners for why in _reasons_to_approve(command, verdict)]
    risks, preview = risks_in_paying(command, winners), _payout_preview(winners) | voids.preview
    whys, checked = [why for _, why in reasons[:_MOST_REASONS]], {number for number, _ in reasons}
    if wins > large:
        whys.append(tr("Wins of {wins} are over {large}.", wins=dollars(wins), large=dollars(large)))
        checked |= {*numbers}
    if strict and risks:
        whys.append(tr("Strict controls stop this payout."))
        checked |= {*numbers}
    if whys:
        for kind in dict.fromkeys(risk.kind for risk in risks):
            preview[kind.word] = with_semicolons(risk.detail for risk in risks if risk.kind is kind)
        try:
            require_approval(
                command,
                sentences(*whys),
                *sorted(checked),
                preview=preview,
                wins=winners,
                cents=max([wins, *(risk.cents for risk in risks)]),
                never_alone=wins > large,
            )
        except NobodyCanApprove as refusal:
            if wins > large or (strict and wins):
                raise CannotPay(refusal, numbers) from None
            raise
    for risk in risks:
        risk.log(command, own_shift(command).day)


def _reasons_to_approve(command: Command, verdict: Verdict) -> Iterator[str]:
    number = verdict.ticket.number
    if verdict.running and (strict_binds(command) or not command.person.may(MANAGE)):
        yield tr("Ticket {number} is being cashed out early.", number=number)
    if _expired_on_the_books(command, verdict):
        why = tr(
            "Ticket {number}'s last day is {last_day}, and a later day has already been closed.",
            number=number,
            last_day=verdict.last_day,
        )
        yield sentences(why, tr("Check that this computer's date is right."))
    if before_restore(command.store, command.store.get(models.Ticket, id=number).entry):
        why = tr(
            "Ticket {number} was sold before the house was restored, and may have been paid since the backup.",
            number=number,
        )
        yield sentences(why, tr("Check the payout slips."))


def _expired_on_the_books(command: Command, verdict: Verdict) -> bool:
    """Either a day was closed with the clock ahead, or the clock has been set back to revive the ticket."""
    closed = last_closed_day(command.store)
    return bool(closed and verdict.last_day and closed > verdict.last_day)


def log_exceptions(command: Command, shift: models.Shift, verdict: Verdict, reason: str, order_cents: int) -> None:
    ticket, win = verdict.ticket, dollars(verdict.win_cents)
    if verdict.running:
        command.log_incident(
            IncidentKind.CASH_OUT,
            trn(
                "After {played} of {count} game: wins {wins}, wagers {wagers}",
                "After {played} of {count} games: wins {wins}, wagers {wagers}",
                ticket.games,
                played=f"{verdict.games_played:,}",
                wins=win,
                wagers=dollars(verdict.refund_cents),
            ),
            ticket.number,
            shift.day,
        )
    if _expired_on_the_books(command, verdict):
        detail = tr(
            "{due}: its last day is {last_day}, and a later day was closed",
            due=dollars(verdict.due_cents),
            last_day=verdict.last_day,
        )
        command.log_incident(IncidentKind.PAID_AFTER_EXPIRY, detail, ticket.number, shift.day)
    if reason:
        command.log_incident(
            IncidentKind.PAID_BY_NUMBER,
            tr("{amount}: {reason}", amount=dollars(verdict.due_cents), reason=reason),
            ticket.number,
            shift.day,
        )
    if order_cents > command.settings.cents("approve_wins_over"):
        command.log_incident(
            IncidentKind.LARGE_WIN,
            tr("{win}, in an order of {order}", win=win, order=dollars(order_cents)),
            ticket.number,
            shift.day,
        )
    _log_if_late(command, shift, verdict)


def _log_if_late(command: Command, shift: models.Shift, verdict: Verdict) -> None:
    """A win that is paid after the business day of its last game."""
    ticket = verdict.ticket
    last = draw_of(command.store, ticket.play.rules, ticket.last_game) if verdict.win_cents else None
    if last and last.day < max(shift.day, command.settings.business_date(command.at).isoformat()):
        detail = tr("{amount}, won on {day}", amount=dollars(verdict.win_cents), day=date.fromisoformat(last.day))
        if verdict.win_cents > command.settings.cents("small_win"):
            command.log_for_review(IncidentKind.LATE_PAY, detail, [ticket.number], day=shift.day)
        else:
            command.log_incident(IncidentKind.LATE_PAY, detail, ticket.number, shift.day)
