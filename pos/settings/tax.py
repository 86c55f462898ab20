"""Reading the settings for the payer's details, the W-2G thresholds and withholding."""

import re
from collections.abc import Mapping

from pos.errors import BadInput, ErrorCode, quoted
from pos.i18n import tr
from pos.money import read_dollars
from pos.taxpayer_numbers import digits_of, is_ein
from pos.typed_text import read_text, tidy

OTHER_WAGER = "other"  # a value of `GAME.tax`


def read_payer_detail(text: str) -> str:
    return tidy(text) and read_text(text, "", 160, ErrorCode.BAD_SETTING)


def read_ein(text: str) -> str:
    digits = digits_of(text)
    if digits and not is_ein(digits):
        raise BadInput(ErrorCode.BAD_SETTING, tr("That EIN cannot exist. Write its nine digits like 12-3456789."))
    return digits and f"{digits[:2]}-{digits[2:]}"


def read_percent(text: str) -> str:
    if not re.fullmatch(r"[0-9]{1,2}(\.[0-9]{1,3})?", text.strip()):
        message = tr("{typed} is not a percentage under 100. Write it like 5 or 4.25.", typed=quoted(text))
        raise BadInput(ErrorCode.BAD_SETTING, message)
    return text.strip()


def read_thresholds(stored: str) -> dict[int, int]:
    """The W-2G thresholds in cents, by year."""
    return {int(word[:4]): read_dollars(word[5:]) for word in stored.split()}


def threshold_in(thresholds: Mapping[int, int], year: int) -> int:
    """For a year that the table lacks, the last figure before it."""
    return thresholds[max((known for known in thresholds if known <= year), default=min(thresholds))]
