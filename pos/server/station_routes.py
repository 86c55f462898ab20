"""The routes for stations: pairing, calls, and the event stream."""

import asyncio
import contextlib
import hashlib
import hmac
import re
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Executor
from functools import partial
from typing import NamedTuple, TypeVar

from msgspec import DecodeError, json, msgpack
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from pos.api import codec, protocol
from pos.counter.admin.paired_stations import pair_station, station_of_key
from pos.errors import BadInput, ErrorCode, Failure, Fault, Refusal
from pos.host.host import Host
from pos.i18n import LANGUAGES, Reader, reading_as, tr
from pos.server.certificate import Certificate
from pos.server.guesses import WrongGuesses, guessed_wrong, holds_a_guess
from pos.server.requests import address_of, read_body, skip_small_body, status_of
from pos.server.station_host import Sender, StationHost
from pos.server.upkeep import Upkeep
from pos.server.window_locks import WindowLocks

T = TypeVar("T")

_MOST_PAIRING_BYTES = 1000
_KEEP_ANSWER_SECONDS = 300
_MOST_ANSWERS_KEPT = 20  # for each station, which sends one command at a time from each of a few threads
_RECHECK_KEY_SECONDS = 30
_ID = re.compile(r"[0-9a-f]{0,64}")
_VERSION = re.compile(r"[\w.+-]{1,20}", re.ASCII)


class _Answer(NamedTuple):
    data: bytes
    worth_keeping: bool


class StationRoutes:
    def __init__(
        self, host: Host, certificate: Certificate, threads: Executor, loop: asyncio.AbstractEventLoop
    ) -> None:
        self._host, self._certificate, self._threads, self._loop = host, certificate, threads, loop
        self._locks, self._guesses, self._news = WindowLocks(), WrongGuesses(), asyncio.Event()
        self._known_keys: dict[str, int] = {}  # which may since have been revoked
        self._revoked_keys: set[str] = set()  # of those. Their stations go on polling, which is not guessing.
        self._answers: dict[str, dict[str, asyncio.Future[_Answer]]] = {}  # by key, then by call
        self._stopping = False
        self.upkeep = Upkeep(host, self._locks, lambda: loop.call_soon_threadsafe(self._announce))
        self.routes = [
            Route(protocol.CALL_PATH, partial(self._respond, self._call), methods=["POST"]),
            Route(protocol.PAIR_PATH, partial(self._respond, self._pair), methods=["POST"]),
            Route(protocol.EVENTS_PATH, partial(self._respond, self._events)),
        ]

    def end_streams(self) -> None:
        self._stopping = True
        self._loop.call_soon_threadsafe(self._announce)

    def _announce(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    async def _respond(self, handle: Callable[[Request], Awaitable[Response]], request: Request) -> Response:
        """A station takes any status but 200 to mean that its call was not looked at."""
        try:
            with reading_as(_reader(request)):
                response = await handle(request)
        except Failure as failure:
            await skip_small_body(request)
            response = Response(codec.encode_failure(failure), status_of(failure), media_type=protocol.CONTENT_TYPE)
            response.headers["connection"] = "close"  # its body may be unread
        response.headers.update(
            {protocol.VERSION_HEADER: protocol.VERSION, protocol.TIME_HEADER: str(self._host.now())}
        )
        return response

    def _in_thread(self, request: Request, work: Callable[[], T]) -> asyncio.Future[T]:
        def translated() -> T:
            with reading_as(_reader(request)):
                return work()

        return self._loop.run_in_executor(self._threads, translated)

    async def _sender(self, request: Request) -> Sender:
        """Before any body is read. A key that was good before is checked again with the call itself."""
        headers = request.headers
        key_hash = hashlib.sha256(headers.get(protocol.KEY_HEADER, "").encode()).hexdigest()
        version = headers.get(protocol.VERSION_HEADER, "")
        if key_hash in self._revoked_keys:
            raise _not_paired()
        if key_hash not in self._known_keys:
            self._guesses.check(address := address_of(request))
            try:
                await self._in_thread(request, partial(self._check_key, key_hash))
            except Refusal:
                self._guesses.count(address)
                raise
        elif version != protocol.VERSION:  # it gets no further, and its version is about to be recorded
            await self._in_thread(request, partial(self._check_key, key_hash))
        station = self._known_keys[key_hash]
        self.upkeep.heard[station] = version if _VERSION.fullmatch(version) else "?"
        _check_version(request)
        window, call_id = (headers.get(name, "") for name in (protocol.WINDOW_HEADER, protocol.CALL_HEADER))
        if not (_ID.fullmatch(window) and _ID.fullmatch(call_id)):
            raise BadInput(ErrorCode.USAGE, tr("That is not a valid request: {error}.", error=protocol.CALL_HEADER))
        return Sender(station, key_hash, window, call_id)

    def _check_key(self, key_hash: str) -> None:
        if (station := station_of_key(self._host.house, key_hash)) is None:
            self._answers.pop(key_hash, None)
            if key_hash in self._known_keys:
                self._revoked_keys.add(key_hash)
            raise _not_paired()
        self._known_keys[key_hash] = station

    async def _call(self, request: Request) -> Response:
        """A call that comes again gets the first one's answer, claim codes and all, for as long as that is kept."""
        sender = await self._sender(request)
        body = await read_body(request, protocol.MOST_CALL_BYTES)
        answers, same_call = self._answers.setdefault(sender.key_hash, {}), _call_key(sender, body)
        if (answer := answers.get(same_call)) is None:
            answer = answers[same_call] = self._in_thread(request, partial(self._answer, sender, body))
            answer.add_done_callback(partial(self._keep_or_forget, answers, same_call))
        else:
            await self._in_thread(request, partial(self._check_key, sender.key_hash))
        return Response((await asyncio.shield(answer)).data, media_type=protocol.CONTENT_TYPE)

    def _keep_or_forget(
        self, answers: dict[str, asyncio.Future[_Answer]], key: str, answer: asyncio.Future[_Answer]
    ) -> None:
        if answer.exception() or not answer.result().worth_keeping:
            answers.pop(key, None)
            return
        self._loop.call_later(_KEEP_ANSWER_SECONDS, answers.pop, key, None)
        for oldest in list(answers)[:-_MOST_ANSWERS_KEPT]:
            del answers[oldest]

    def _answer(self, sender: Sender, body: bytes) -> _Answer:
        self._check_key(sender.key_hash)
        call = codec.decode_call(body)
        host = StationHost(self._host.house, sender, self._certificate.secret, self._locks)
        host.check(call)
        if guess := holds_a_guess(call):
            self._guesses.check(sender.station)
        reply = host.send(call)
        if guess and guessed_wrong(call, reply):
            self._guesses.count(sender.station)
        recorded = call.request.declared.must_happen_once and not isinstance(reply.failure, Fault)
        return _Answer(codec.encode_reply(reply), recorded and bool(sender.call_id))

    async def _pair(self, request: Request) -> Response:
        _check_version(request)
        self._guesses.check(address := address_of(request))
        try:
            asked = msgpack.decode(await read_body(request, _MOST_PAIRING_BYTES), type=protocol.PairingRequest)
            answer = await self._in_thread(request, partial(self._paired, asked))
        except (DecodeError, UnicodeDecodeError) as error:
            raise BadInput(ErrorCode.USAGE, tr("That is not a valid request: {error}.", error=error)) from None
        except Refusal:
            self._guesses.count(address)
            raise
        return Response(msgpack.encode(answer), media_type=protocol.CONTENT_TYPE)

    def _paired(self, asked: protocol.PairingRequest) -> protocol.PairingAnswer:
        def proof(code_hash: str, side: str) -> str:
            return protocol.pairing_proof(code_hash, side, self._certificate.fingerprint, asked.key_hash)

        def knows_code(code_hash: str) -> bool:
            return hmac.compare_digest(proof(code_hash, "station").encode(), asked.proof.encode())

        house = self._host.house
        pairing = pair_station(house, asked.key_hash, knows_code)
        return protocol.PairingAnswer(pairing.station, house.settings().casino, proof(pairing.secret, "server"))

    async def _events(self, request: Request) -> Response:
        sender = await self._sender(request)
        await self._in_thread(request, partial(self._check_key, sender.key_hash))

        async def pulses() -> AsyncIterator[bytes]:
            # Always the newest and never a queue, so a slow station holds up nothing.
            checked_at = time.monotonic()
            try:
                while not self._stopping:
                    news = self._news
                    yield json.encode(protocol.Pulse(self.upkeep.version, self._host.now())) + b"\n"
                    with contextlib.suppress(TimeoutError):
                        await asyncio.wait_for(news.wait(), protocol.PULSE_SECONDS)
                    if time.monotonic() - checked_at > _RECHECK_KEY_SECONDS:
                        await self._in_thread(request, partial(self._check_key, sender.key_hash))
                        checked_at = time.monotonic()
            except Failure:
                return
            finally:  # a window that has crashed lets go of its station at once
                with contextlib.suppress(RuntimeError):
                    self._threads.submit(self._locks.release, sender.station, sender.window)

        return StreamingResponse(pulses(), media_type="application/x-ndjson")


def _not_paired() -> Refusal:
    return Refusal(
        ErrorCode.NOT_ALLOWED,
        tr("This computer is not paired with the house, or was revoked. Ask a manager for a pairing code."),
    )


def _call_key(sender: Sender, body: bytes) -> str:
    return hashlib.sha256((sender.call_id or secrets.token_hex()).encode() + body).hexdigest()


def _check_version(request: Request) -> None:
    if request.headers.get(protocol.VERSION_HEADER) != protocol.VERSION:
        raise Fault(ErrorCode.OTHER_VERSION, tr("The server has version {version}.", version=protocol.VERSION))


def _reader(request: Request) -> Reader:
    language = request.headers.get("accept-language", "")
    return Reader(language if language in LANGUAGES else "en")
