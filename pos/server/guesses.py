"""Slowing down whoever keeps giving wrong passwords or codes."""

import threading
import time
from collections import deque
from collections.abc import Hashable
from math import ceil
from typing import Any

from msgspec import structs

from pos.api.client import Call, Reply
from pos.api.entry import WasIssued
from pos.errors import ErrorCode, Refusal
from pos.i18n import trn

MOST_WRONG, _COUNTS_FOR_SECONDS = 20, 60
_WRONG = (ErrorCode.SIGN_IN_FAILED, ErrorCode.UNKNOWN_TICKET, ErrorCode.UNKNOWN_COUPON)
_SECRET_FIELDS = {
    *("password", "current", "badge", "code", "recovery_code"),
    *("scan", "scans", "which", "voids", "coupons"),
}


class WrongGuesses:
    """Counted for each station or address, so that nobody's guesses hold up anybody else.

    No stretch of `seconds` holds more than `most`. The board's token bucket would allow twice that, and would let a
    flood of new names push a counted one out.
    """

    def __init__(self, most: int = MOST_WRONG, seconds: int = _COUNTS_FOR_SECONDS) -> None:
        self._most, self._seconds = most, seconds
        self._times: dict[Hashable, deque[float]] = {}
        self._counting = threading.Lock()

    def seconds_to_wait(self, who: Hashable) -> float:
        with self._counting:
            times = self._times.get(who, deque())
            return max(0, times[0] + self._seconds - time.monotonic()) if len(times) >= self._most else 0

    def check(self, who: Hashable) -> None:
        if wait := self.seconds_to_wait(who):
            raise Refusal(
                ErrorCode.TOO_MANY_TRIES,
                trn(
                    "Too many wrong passwords or codes came from this computer. Try again in {count} second.",
                    "Too many wrong passwords or codes came from this computer. Try again in {count} seconds.",
                    ceil(wait),
                ),
            )

    def count(self, who: Hashable) -> None:
        now = time.monotonic()
        with self._counting:
            self._times = {key: times for key, times in self._times.items() if now - times[-1] < self._seconds}
            self._times.setdefault(who, deque(maxlen=self._most)).append(now)


def holds_a_guess(call: Call[Any]) -> bool:
    """A station that is being slowed down can still sell for cash."""
    fields, extras = structs.asdict(call.request), call.extras
    signers = extras.approver or extras.player or extras.cage_signer
    return bool(signers or any(fields.get(name) for name in _SECRET_FIELDS) or isinstance(fields.get("typed"), str))


def guessed_wrong(call: Call[Any], reply: Reply[Any]) -> bool:
    if reply.failure:
        return reply.failure.code in _WRONG
    return isinstance(call.request, WasIssued) and not reply.answer
