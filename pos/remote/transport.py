"""Carrying a station's calls to the house's server."""

import secrets
import time
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar, cast

from msgspec import structs

from pos.api import codec, protocol
from pos.api.admin.books import BackUpIfDue, JoinHouse, Restore
from pos.api.client import Call, Progress, Reply
from pos.api.entry import HasJoined, RunGameClock, SetUpHouse, StopGameClock
from pos.api.games import ReadBoard
from pos.api.request import LOCAL_ONLY, Request
from pos.api.station import ReadStationState
from pos.api.terminal import ReadPlayerView
from pos.claim_code import mask_codes
from pos.errors import ErrorCode, Failure, Fault, Refusal, quoted
from pos.i18n import reading_as, sentences, tr
from pos.logs import process_log
from pos.records.entry import HouseInfo
from pos.remote.connections import LINE_ERRORS, Connections
from pos.remote.events import EventStream
from pos.remote.link import ServerLink
from pos.remote.replies import out_of_reach, refusal_in, station_headers

T = TypeVar("T")

PATIENCE_SECONDS = 20  # for a lost answer, unless the caller waits out the whole outage
_ANSWER_SECONDS = 10  # then it checks that the line is alive, and goes on waiting
_ASK_AGAIN_SECONDS = 0.25
_POLL_ANYWAY_SECONDS = 4  # which keeps a window's hold on its station, and its connection ready for a sale
_POLLS = (ReadStationState, ReadPlayerView, ReadBoard)
# The server does these itself.
_NOTHING_TO_DO: dict[type[Request[Any]], object] = {
    HasJoined: True,
    RunGameClock: "",
    StopGameClock: None,
    BackUpIfDue: None,
}


class _AnswerLost(Exception):
    """The call was sent, so it may have been done."""


class RemoteTransport:
    def __init__(self, home: Path, link: ServerLink, *, in_window: bool) -> None:
        self._home, self._link = home, link
        self._window = secrets.token_hex(8) if in_window else ""
        self._connections = Connections(link.url, link.fingerprint)
        self._events = EventStream(self._connections, station_headers(link.key, self._window))
        self._clock_ahead_ms = (time.time() - time.monotonic()) * 1000  # until the server has been heard
        self._impatient: set[str] = set()
        self._hung_up_at = -float("inf")
        self._unchanged: dict[tuple[str, Request[Any]], tuple[str, float]] = {}
        process_log.house_found_in(home)

    def send(self, call: Call[T], progress: Progress | None = None) -> Reply[T]:
        kind = type(call.request)
        with reading_as(call.reader):
            try:
                if kind in _NOTHING_TO_DO:
                    return Reply(cast("T", _NOTHING_TO_DO[kind]))
                if kind.__name__ in LOCAL_ONLY:
                    raise self._not_here(call.request)
                reply = self._poll(call) if kind in _POLLS else self._send_until_answered(call)
            except Failure as failure:
                return Reply(failure=failure)
        if isinstance(reply.answer, HouseInfo):
            return replace(reply, answer=structs.replace(reply.answer, home=self._home, database=self._link.url))
        return reply

    def now(self) -> int:
        return int(time.monotonic() * 1000 + self._clock_ahead_ms)

    def close(self) -> None:
        """No thread has a connection of its own, and an idle one saves the next call two round trips."""

    def stop_waiting(self, token: str) -> None:
        self._impatient.add(token)

    def resume_waiting(self, token: str) -> None:
        self._impatient.discard(token)

    def disconnect(self) -> None:
        self._hung_up_at = time.monotonic()
        self._connections.hang_up()

    def _poll(self, call: Call[T]) -> Reply[T]:
        """The server is asked only if the house may have changed since it last gave this poll nothing."""
        version, poll, now = self._events.version(), (call.token, call.request), time.monotonic()
        asked_in, asked_at = self._unchanged.get(poll, ("", 0.0))
        if version and version == asked_in and now - asked_at < _POLL_ANYWAY_SECONDS:
            return Reply()
        reply = self._send_until_answered(call)
        recent = {key: each for key, each in self._unchanged.items() if now - each[1] < _POLL_ANYWAY_SECONDS}
        self._unchanged = recent | ({poll: (version, now)} if reply == Reply() else {})
        return reply

    def _send_until_answered(self, call: Call[T]) -> Reply[T]:
        body, call_id, began = codec.encode_call(call), secrets.token_hex(16), time.monotonic()
        lost_at: float | None = None
        if len(body) > protocol.MOST_CALL_BYTES:
            raise codec.too_large()
        while True:
            try:
                reply = self._exchange(call, body, call_id)
                if lost_at is None or _settles(reply):
                    return reply
                if not isinstance(reply.failure, Fault):
                    # The station or its sign-in was refused, so it cannot find out what became of the first try.
                    if call.request.declared.must_happen_once:
                        raise self._in_doubt(call)
                    raise cast("Failure", reply.failure)
                trouble: Failure = reply.failure
            except _AnswerLost as lost:
                self._connections.close_idle()  # they went the same way
                trouble = out_of_reach(self._link.url, lost.__cause__ or lost)
                slow = isinstance(lost.__cause__, TimeoutError)
                if (slow or lost_at is None) and self._hung_up_at < began:
                    lost_at = time.monotonic()
                    continue
                lost_at = lost_at or time.monotonic()
            except Fault as fault:
                if lost_at is None or fault.code is ErrorCode.IN_DOUBT:
                    raise
                trouble = fault
            if not call.request.declared.must_happen_once:
                raise trouble
            if self._hung_up_at > began or not self._patient(call, time.monotonic() - lost_at):
                raise self._in_doubt(call)
            time.sleep(_ASK_AGAIN_SECONDS)

    def _exchange(self, call: Call[T], body: bytes, call_id: str) -> Reply[T]:
        url, headers = self._link.url, station_headers(self._link.key, self._window)
        try:
            connection = self._connections.borrow()
        except LINE_ERRORS as error:
            raise out_of_reach(url, error) from error
        try:
            connection.sock.settimeout(_ANSWER_SECONDS)
            connection.request("POST", protocol.CALL_PATH, body, headers | {protocol.CALL_HEADER: call_id})
            response = connection.getresponse()
            data = response.read()
        except LINE_ERRORS as error:
            connection.close()
            raise _AnswerLost from error
        self._connections.give_back(connection)
        if (now := response.getheader(protocol.TIME_HEADER, "")).isdigit():
            self._clock_ahead_ms = int(now) - time.monotonic() * 1000
        if failure := refusal_in(url, response, data):
            return _TurnedAway(failure=failure)
        return codec.decode_reply(data, call.request)

    def _patient(self, call: Call[Any], seconds: float) -> bool:
        return call.token not in self._impatient if call.patient else seconds < PATIENCE_SECONDS

    def _in_doubt(self, call: Call[Any]) -> Fault:
        doubt = tr(
            "The server {url} went out of reach after this was sent, so it may be recorded. Move no cash.",
            url=self._link.url,
        )
        if request_id := getattr(call.request, "request_id", None):
            advice = tr("When it is back, send request {request} again.", request=quoted(mask_codes(request_id)))
        else:
            advice = tr("When it is back, check what was recorded.")
        return Fault(ErrorCode.IN_DOUBT, sentences(doubt, advice))

    def _not_here(self, request: Request[Any]) -> Refusal:
        if isinstance(request, SetUpHouse | Restore | JoinHouse):
            message = tr("{home} is paired with {url}. Choose another folder.", home=self._home, url=self._link.url)
            return Refusal(ErrorCode.HOUSE_EXISTS, message)
        return codec.not_from_a_station()


class _TurnedAway(Reply[Any]):
    """The server did not look at the call."""


def _settles(reply: Reply[Any]) -> bool:
    """Whether this reply to a repeated call says what became of the first."""
    return not (isinstance(reply, _TurnedAway) or isinstance(reply.failure, Fault))
