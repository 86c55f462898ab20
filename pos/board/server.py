"""The board's web server. It answers GET alone."""

import asyncio
import contextlib
import json
import socket
import threading
import time
from collections.abc import AsyncIterator
from dataclasses import asdict
from html import escape
from math import inf
from pathlib import Path
from string import Template

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from pos.api.client import Client
from pos.board.answers import HEADERS, chosen_language, failure, page_response
from pos.board.connections import LimitedConnection
from pos.board.event_loop import new_event_loop
from pos.board.feed import Feed
from pos.board.listening import host_and_port, listen
from pos.board.look_ups import LookUps
from pos.board.text import STALE_SECONDS, BoardText, board_labels, board_text
from pos.board.turns import turn_at
from pos.errors import ErrorCode
from pos.games import GAMES
from pos.games.rules import plain_balls
from pos.i18n import LANGUAGES, Reader, reading_as, translatable
from pos.records.games import LAST_CALL_MS
from pos.records.players.board import BoardState
from pos.settings.devices import LOOPBACK
from printing import typefaces

_PAGE = Path(__file__).parent / "page"
_FILES = {
    **{f"/{name}": _PAGE / name for name in ("board.css", "board.js", "live.js", "phone.css", "ticket.js")},
    "/board.ttf": Path(str(typefaces.SANS_BOLD)),
}
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".ttf": "font/ttf"}  # Windows' registry may be wrong
_PULSE_SECONDS = 1


class BoardServer:
    """Serves on its own thread until it is stopped."""

    def __init__(self, client: Client, host: str, port: int) -> None:
        host = host or LOOPBACK  # to a socket, no host means every one
        listener = listen(host, port, translatable("The board cannot listen on {host}, port {port}: {cause}."))
        self.url = f"http://{host_and_port(listener, host)}/"
        self._loop, self._news, self._polled = new_event_loop(), asyncio.Event(), asyncio.Event()
        self._shown: tuple[BoardState, BoardText] | None = None
        self._boards: dict[str, bytes] = {}  # the event in each language that a screen has asked for
        self._pulse = b""
        self._pulsed_at = 0.0
        self._template = Template((_PAGE / "board.html").read_text(encoding="utf-8"))
        self._feed = Feed(client, lambda: self._loop.call_soon_threadsafe(self._publish))
        routes = [Route(path, _file) for path in _FILES]
        routes += [Route(f"/{game}", self._page) for game in ("", *GAMES)]
        routes += [Route("/api/events", self._events), Route("/api/games/{game}/latest", self._latest)]
        self._look_ups = LookUps(self._feed, self._first_poll)
        self._server = uvicorn.Server(
            uvicorn.Config(
                Starlette(routes=routes + self._look_ups.routes, exception_handlers={404: self._look_ups.not_found}),
                lifespan="off",
                log_config=None,
                log_level="error",
                server_header=False,
                http=LimitedConnection,
                ws="none",
                timeout_graceful_shutdown=_PULSE_SECONDS,
            )
        )
        serve = self._loop.run_until_complete
        self._thread = threading.Thread(target=serve, args=[self._serve(listener)], name="board", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        if self._server.should_exit:
            return
        self._server.should_exit = True
        self._loop.call_soon_threadsafe(self._news.set)
        self._thread.join()
        self._look_ups.stop()
        self._feed.stop()
        self._loop.close()

    async def _serve(self, listener: socket.socket) -> None:
        with listener:
            serving = asyncio.create_task(self._server.serve([listener]))
            while not serving.done():
                await asyncio.wait([serving], timeout=_PULSE_SECONDS)
                self._publish(polled=False)  # a feed that hangs must not leave the boards looking live

    def _publish(self, polled: bool = True) -> None:
        if polled:
            self._polled.set()
            self._polled = asyncio.Event()
        if self._feed.seen is None:
            return
        state, text = self._feed.seen
        if self._shown is None or (text is not self._shown[1] and text != self._shown[1]):
            self._shown, self._boards = (state, text), {}
        elif time.monotonic() - self._pulsed_at < _PULSE_SECONDS:
            return
        now = self._feed.client.now()
        pulse = {"now": now, "live": self._feed.live, **asdict(turn_at(state, now))}
        self._pulse, self._pulsed_at = _event("pulse", pulse), time.monotonic()
        self._news.set()
        self._news = asyncio.Event()

    async def _first_poll(self) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(STALE_SECONDS):
                while self._feed.seen_at == -inf:
                    await self._polled.wait()

    def _board_in(self, language: str) -> bytes:
        if self._shown is None:
            return b""
        state, text = self._shown
        if (language := language or text.language) not in self._boards:
            translated = text if language == text.language else board_text(state, language)
            self._boards[language] = _event("board", _board(translated))
        return self._boards[language]

    async def _page(self, request: Request) -> Response:
        language = chosen_language(request) or (self._shown[1].language if self._shown else "en")
        with reading_as(Reader(language)):
            words = {name: escape(text) for name, text in asdict(board_labels()).items()}
        links = "".join(f'<a href="?lang={key}" lang="{key}">{name}</a>' for key, name in LANGUAGES.items())
        return page_response(request, self._template.substitute(words, language=language, languages=links))

    async def _events(self, request: Request) -> Response:
        language = chosen_language(request)

        async def stream() -> AsyncIterator[bytes]:
            # Always the newest and never a queue, so a slow screen holds up nothing.
            sent = b""
            yield b"retry: 1000\n\n"
            while request.method == "GET" and not self._server.should_exit:
                news, board = self._news, self._board_in(language)
                yield (board if board is not sent else b"") + self._pulse
                sent = board
                await news.wait()

        return StreamingResponse(stream(), headers=HEADERS, media_type="text/event-stream")

    async def _latest(self, request: Request) -> Response:
        key, asked = request.path_params["game"].lower(), time.monotonic()
        if key not in GAMES:
            return failure(404, ErrorCode.USAGE, f"The games are {', '.join(GAMES)}.")
        try:
            async with asyncio.timeout(STALE_SECONDS):
                while self._feed.seen is None or self._feed.seen_at < asked:
                    await self._polled.wait()
        except TimeoutError:
            return failure(503, ErrorCode.UNREACHABLE, "The house's database is out of reach.")
        for game in self._feed.seen[0].games:
            if game.rules.key == key and game.posted:
                last = game.posted[0]
                facts = {"number": last.number, "state": last.state, "balls": plain_balls(last.balls)}
                return JSONResponse(facts, headers=HEADERS)
        with reading_as(Reader()):  # scripts read this route, so it is always English
            return failure(404, ErrorCode.GAME_NOT_CLOSED, f"No {GAMES[key].title} game has closed yet.")


async def _file(request: Request) -> Response:
    path = _FILES[request.scope["path"]]
    return FileResponse(path, headers=HEADERS, media_type=_MEDIA_TYPES[path.suffix])


def _board(text: BoardText) -> dict[str, object]:
    with reading_as(Reader(text.language)):
        cards = {
            key: {
                "across": rules.card.across,
                "panels": [{"heading": panel.heading, "cells": panel.cells} for panel in rules.card.panels],
            }
            for key, rules in GAMES.items()
        }
    return {**asdict(text), "cards": cards, "last_call_ms": LAST_CALL_MS}


def _event(name: str, facts: object) -> bytes:
    return f"event: {name}\ndata: {json.dumps(facts, separators=(',', ':'))}\n\n".encode()
