"""The kinds of line in the exceptions report. Code calls them incidents, as Python has the other word."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache

from pos.i18n import trc
from pos.i18n.rereading import reread


class IncidentKind(StrEnum):
    """The values are stored, so they never change."""

    ACCOUNT = "Account"
    ADJUSTMENT = "Adjustment"
    AFTER_A_CRASH = "After a crash"
    CANCELLED_GAME = "Cancelled game"
    CAGE_NOT_NAMED = "Cage cashier not named"
    CASH_ALERT = "Cash alert"
    CASH_CORRECTION = "Cash correction"
    CASH_OUT = "Cash-out"
    CHART = "Chart"
    CHECK_ACKNOWLEDGED = "Check acknowledged"
    CHECK_FAILED = "Check failed"
    CLOCK_SET_BACK = "Clock set back"
    CORRECTED_DRAW = "Corrected draw"
    COUPON = "Coupon"
    CRASH = "Crash"
    DATABASE_ROLE = "Database role"
    DATE_CORRECTED = "Date corrected"
    DEVICES = "Devices"
    FORCED_CLOSE = "Forced close"
    HELD_WIN = "Held win"
    LARGE_WIN = "Large win"
    LOCK_OUT = "Lock-out"
    MOVE = "Move"
    NO_SALE = "No sale"
    NO_MANAGER = "Lost ticket paid without a manager"
    OVERDUE_PASSWORD = "Overdue password used"
    PAID_AFTER_EXPIRY = "Paid after expiry"
    PAID_BY_NUMBER = "Paid by number"
    PROGRESSIVE = "Progressive"
    RECOUNT = "Recount"
    REFUSED_SCAN = "Refused scan"
    REPRINT = "Reprint"
    RESTORE = "Restore"
    SETTINGS = "Settings"
    STAFF = "Staff"
    TENDER = "Tender"
    UNNAMED_CUSTOMER = "Unnamed customer"
    VOID = "Void"

    OWN_DRAW = "own_draw"
    SPLIT_CLAIM = "split_claim"
    PAID_LATER = "paid_later"
    CREDIT = "credit"
    NOT_INDEPENDENT = "not_independent"
    OWN_RECOUNT = "own_recount"
    CONTROL_CHANGED = "control_changed"
    COPY_MADE = "copy_made"
    OVER_SHORT = "over_short"
    LATE_PAY = "late_pay"
    UNSIGNED_CASH = "unsigned_cash"
    STATION = "station"

    @property
    def key(self) -> str:
        """What JSON calls it."""
        return self.name.lower()

    @property
    def word(self) -> str:
        return reread(_words()[self])


@cache
def _words() -> Mapping[IncidentKind, str]:
    """In the language of whoever asked first."""
    return {
        IncidentKind.ACCOUNT: trc("exception", "Account"),
        IncidentKind.ADJUSTMENT: trc("exception", "Adjustment"),
        IncidentKind.AFTER_A_CRASH: trc("exception", "After a crash"),
        IncidentKind.CANCELLED_GAME: trc("exception", "Canceled game"),
        IncidentKind.CAGE_NOT_NAMED: trc("exception", "Cage cashier not named"),
        IncidentKind.CASH_ALERT: trc("exception", "Cash alert"),
        IncidentKind.CASH_CORRECTION: trc("exception", "Cash correction"),
        IncidentKind.CASH_OUT: trc("exception", "Cash-out"),
        IncidentKind.CHART: trc("exception", "Pay table"),
        IncidentKind.CHECK_ACKNOWLEDGED: trc("exception", "Check acknowledged"),
        IncidentKind.CHECK_FAILED: trc("exception", "Check failed"),
        IncidentKind.CLOCK_SET_BACK: trc("exception", "Clock set back"),
        IncidentKind.CORRECTED_DRAW: trc("exception", "Corrected draw"),
        IncidentKind.COUPON: trc("exception", "Coupon"),
        IncidentKind.CRASH: trc("exception", "Crash"),
        IncidentKind.DATABASE_ROLE: trc("exception", "Database role"),
        IncidentKind.DATE_CORRECTED: trc("exception", "Date corrected"),
        IncidentKind.DEVICES: trc("exception", "Devices"),
        IncidentKind.FORCED_CLOSE: trc("exception", "Forced close"),
        IncidentKind.HELD_WIN: trc("exception", "Held win"),
        IncidentKind.LARGE_WIN: trc("exception", "Large win"),
        IncidentKind.LOCK_OUT: trc("exception", "Lock-out"),
        IncidentKind.MOVE: trc("exception", "Move"),
        IncidentKind.NO_SALE: trc("exception", "No sale"),
        IncidentKind.NO_MANAGER: trc("exception", "Lost ticket paid without a manager"),
        IncidentKind.OVERDUE_PASSWORD: trc("exception", "Overdue password used"),
        IncidentKind.PAID_AFTER_EXPIRY: trc("exception", "Paid after expiry"),
        IncidentKind.PAID_BY_NUMBER: trc("exception", "Paid by number"),
        IncidentKind.PROGRESSIVE: trc("exception", "Progressive"),
        IncidentKind.RECOUNT: trc("exception", "Recount"),
        IncidentKind.REFUSED_SCAN: trc("exception", "Refused scan"),
        IncidentKind.REPRINT: trc("exception", "Reprint"),
        IncidentKind.RESTORE: trc("exception", "Restore"),
        IncidentKind.SETTINGS: trc("exception", "Settings"),
        IncidentKind.STAFF: trc("exception", "Staff"),
        IncidentKind.TENDER: trc("exception", "Tender"),
        IncidentKind.UNNAMED_CUSTOMER: trc("exception", "Unnamed customer"),
        IncidentKind.VOID: trc("exception", "Void"),
        IncidentKind.OWN_DRAW: trc("exception", "Win on own draw"),
        IncidentKind.SPLIT_CLAIM: trc("exception", "Split claim"),
        IncidentKind.PAID_LATER: trc("exception", "Looked up, paid later"),
        IncidentKind.CREDIT: trc("exception", "Line of credit"),
        IncidentKind.NOT_INDEPENDENT: trc("exception", "Not independent"),
        IncidentKind.OWN_RECOUNT: trc("exception", "Own recount"),
        IncidentKind.CONTROL_CHANGED: trc("exception", "Control weakened"),
        IncidentKind.COPY_MADE: trc("exception", "Copy of the house"),
        IncidentKind.OVER_SHORT: trc("exception", "Over/short"),
        IncidentKind.LATE_PAY: trc("exception", "Late pay"),
        IncidentKind.UNSIGNED_CASH: trc("exception", "Cash not signed for"),
        IncidentKind.STATION: trc("exception", "Station"),
    }


ALWAYS_REVIEWED = frozenset(
    {IncidentKind.CHECK_FAILED, IncidentKind.NO_MANAGER, IncidentKind.PAID_AFTER_EXPIRY, IncidentKind.UNNAMED_CUSTOMER}
)
# These move money, so they need review when a house's only manager was their own supervisor.
REVIEWED_WHEN_ALONE = frozenset(
    {
        *(IncidentKind.ADJUSTMENT, IncidentKind.CANCELLED_GAME, IncidentKind.CASH_CORRECTION, IncidentKind.COUPON),
        *(IncidentKind.CORRECTED_DRAW, IncidentKind.PAID_BY_NUMBER, IncidentKind.REPRINT, IncidentKind.VOID),
    }
)
