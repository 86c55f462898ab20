"""Money moves only as transfers between named accounts."""

from dataclasses import dataclass

from db import models
from db.journal import rows_written
from db.store import Store
from pos.counter.core.command import Command
from pos.counter.core.incident_kinds import IncidentKind
from pos.counter.ledger.balances import DEBT, PLAYER, TIPS, carry_forward
from pos.counter.ledger.cage_signatures import CAGE as CAGE
from pos.counter.ledger.cage_signatures import needs_signature, sign_for_cash
from pos.errors import ErrorCode
from pos.i18n import tr
from pos.money import dollars
from pos.records.needs import CageNeed, NeedsMore
from pos.records.transfers import TransferKind

WRITE, PAYOUTS, OVER_SHORT = "write", "payouts", "over_short"
TAX, ADJUSTMENTS, HANDOVERS = "tax", "adjustments", "handovers"
CHARGES, GIFTS = "charges", "gifts"
FREE_PLAY = "free_play"  # the write that coupons paid for, which is in no drawer


@dataclass(frozen=True)
class NoShift:
    """In place of a shift, for what a terminal or a draw does to an account."""

    day: str
    id: None = None


ShiftOrDay = models.Shift | NoShift


def no_shift(command: Command) -> NoShift:
    return NoShift(command.business_day().isoformat())


def player(account_id: int) -> str:
    return f"{PLAYER}{account_id}"


def debt(account_id: int) -> str:
    return f"{DEBT}{account_id}"


def tips(runner_id: int) -> str:
    return f"{TIPS}{runner_id}"


def drawer(shift_id: int) -> str:
    return f"drawer:{shift_id}"


def transfer(
    command: Command,
    shift: ShiftOrDay,
    kind: str,
    route: tuple[str, str],
    cents: int,
    ticket: int | None = None,
) -> None:
    """Move money along `route`, from and to, on the shift's day. A negative amount goes the other way."""
    if cents == 0:
        return
    if CAGE in route and not command.cage_cashier:
        unnamed = NeedsMore(ErrorCode.BAD_NAME, tr("Enter the name of the cage cashier."), CageNeed())
        command.refuse_or_log(
            unnamed,
            IncidentKind.CAGE_NOT_NAMED,
            tr("{amount}, shift {shift}", amount=dollars(abs(cents)), shift=shift.id),
            shift.day,
        )
    source, target = route if cents > 0 else route[::-1]
    row = command.entry.add(
        models.Transfer,
        kind=kind,
        source=source,
        target=target,
        cents=abs(cents),
        day=shift.day,
        shift_id=shift.id,
        ticket_id=ticket,
        cage_hand=command.cage_cashier if CAGE in route else "",
    )
    if needs_signature(row):
        command.last_checks.add(sign_for_cash)
    carry_forward(command, row)


def drawer_flows(store: Store, shift_id: int) -> dict[str, int]:
    """Net cents into a shift's drawer, by kind of transfer."""
    rows = store.run(
        "SELECT kind, SUM(CASE :drawer WHEN target THEN cents WHEN source THEN -cents ELSE 0 END) "
        "FROM transfer WHERE shift_id = :shift GROUP BY kind",
        drawer=drawer(shift_id),
        shift=shift_id,
    )
    return {kind: int(cents) for kind, cents in rows}


def expected_cents(flows: dict[str, int]) -> int:
    """What the drawer should hold before it is counted."""
    return sum(cents for kind, cents in flows.items() if kind not in (TransferKind.VARIANCE, TransferKind.TURN_IN))


def drawer_cents(store: Store, shift_id: int) -> int:
    """The cash that a shift's drawer should hold."""
    return expected_cents(drawer_flows(store, shift_id))


def payer(command: Command, shift: models.Shift, cents: int, *, from_cage: bool, account_id: int | None = None) -> str:
    """The ledger account that hands this much over, or a refusal if the drawer cannot."""
    if account_id:
        return player(account_id)
    if from_cage:
        return CAGE
    if cents > 0 and cents > drawer_cents(command.store, shift.id):
        raise NeedsMore(
            ErrorCode.DRAWER_SHORT,
            tr("The drawer does not hold {amount}. Get a fill, or pay it from the cage.", amount=dollars(cents)),
            CageNeed(to_pay=True),
        )
    return drawer(shift.id)


def cage_paid(store: Store, entry: models.Journal) -> bool:
    """Whether a past command's cash came from the cage."""
    return any(CAGE in (row.source, row.target) for row in rows_written(store, entry, models.Transfer))


def cage_cashier(store: Store, entry: models.Journal) -> str:
    """Who acted for the cage in a past command."""
    return max((row.cage_hand for row in rows_written(store, entry, models.Transfer)), default="")
