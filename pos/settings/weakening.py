"""Which changes to the settings weaken a control. Those need review and, under strict controls, approval."""

from collections.abc import Callable
from fractions import Fraction

from pos.settings.definitions import BLOWER, STANDARD_CONTROLS
from pos.settings.tax import OTHER_WAGER, read_thresholds, threshold_in

Test = Callable[[str, str], bool]  # of the stored values, before and after


def _raised(before: str, after: str) -> bool:
    return Fraction(after) > Fraction(before)


def _lowered(before: str, after: str) -> bool:
    return _raised(after, before)


def _lengthened(before: str, after: str) -> bool:
    """Where 0 means never."""
    return before != "0" and (after == "0" or _raised(before, after))


def _any_year_raised(before: str, after: str) -> bool:
    earlier, later = read_thresholds(before), read_thresholds(after)
    return any(threshold_in(later, year) > threshold_in(earlier, year) for year in earlier | later)


def _reports_fewer_wins(before: str, after: str) -> bool:
    return after == "off" or (before, after) == ("on", OTHER_WAGER)


def _becomes(value: str) -> Test:
    return lambda _, after: after == value


_WEAKENS: dict[str, Test] = {
    "controls": _becomes(STANDARD_CONTROLS),
    "method": _becomes(BLOWER),
    "us_reporting": _becomes("off"),
    "tax": _reports_fewer_wins,
    **dict.fromkeys(("writer_pays_up_to", "small_win", "approve_wins_over", "void_alone_up_to"), _raised),
    **dict.fromkeys(("flag_over_short", "flag_hold_points", "ask_customer_from", "cash_alert_over"), _raised),
    **dict.fromkeys(("credit_line", "credit_lines", "credit_repay_from", "lock_after", "terminal_idle"), _raised),
    **dict.fromkeys(("withhold_percent", "withhold_foreign_percent", "lock_minutes"), _lowered),
    **dict.fromkeys(("withhold_state_percent", "other_withhold_percent", "least_age"), _lowered),
    **dict.fromkeys(("other_times_wager", "other_withhold_over"), _raised),
    **dict.fromkeys(("password_days", "idle_minutes"), _lengthened),
    "tax_thresholds": _any_year_raised,
    "backup_folder": lambda before, _: bool(before),
    "backup_station": lambda _, after: after != "0",  # it may name a station that is never used
    "monitor.customer": _becomes("off"),  # the player no longer sees the verdict
}


def weakens(key: str, before: str, after: str) -> bool:
    """For a setting of the house or of a station. A game's is listed without its game."""
    test = _WEAKENS.get(key) or _WEAKENS.get(key.partition(".")[2])
    return test is not None and before != after and test(before, after)
