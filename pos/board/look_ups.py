"""The routes on which a guest looks something up. They share one thread and one connection to the database."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import asdict
from datetime import date
from typing import TypeVar

from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from pos.api import request as api
from pos.api.games import CountNumbers, FindPastGame, FollowTicket, ListPastGames
from pos.board.answers import HEADERS, PRIVATE_HEADERS, Declined, chosen_language, failure, page_response, root_of
from pos.board.feed import Feed
from pos.board.markup import Site, trouble_page
from pos.board.near_misses import meant_path
from pos.board.prize_list import prize_list, wager_choices
from pos.board.rate_limit import RateLimit
from pos.board.result_pages import GAMES_COUNTED, game_page, hot_page, no_game_page, results_page
from pos.board.ticket_page import ticket_page
from pos.errors import ErrorCode, Failure, quoted
from pos.follow_token import ticket_in
from pos.full_width import to_half_width
from pos.games import GAMES
from pos.games.rules import plain_balls
from pos.i18n import Reader, reading_as, tr, trn
from pos.i18n.dates import read_date
from pos.records.players.board import CLOSED, BoardGame, BoardState, PastGame
from pos.records.players.followed_ticket import FollowedTicket
from pos.settings.house import Settings

T = TypeVar("T")
_Answer = Callable[[Request, BoardState], Awaitable[Response]]

# Each is a burst, and then so many a second. A casino's Wi-Fi gives all its guests one address.
FROM_ONE_ADDRESS, WRONG_TOKENS, FOR_ONE_TICKET = (100, 5.0), (20, 0.2), (30, 1.0)
_MOST_WAITING, _ANSWER_SECONDS, _RETRY_SECONDS = 300, 10, 5
_NO_HOUSE = Settings.stored(0, False, "{}")


class LookUps:
    def __init__(self, feed: Feed, first_poll: Callable[[], Awaitable[object]]) -> None:
        self._feed, self._first_poll = feed, first_poll
        self._thread, self._waiting = ThreadPoolExecutor(1, "board look-up"), 0
        self._addresses, self._guesses = RateLimit(*FROM_ONE_ADDRESS), RateLimit(*WRONG_TOKENS)
        self._tickets = RateLimit(*FOR_ONE_TICKET)
        answers = {
            "/t/{token}": self._ticket_page,
            "/api/t/{token}": self._ticket,
            "/api/games/{game}/{number}": self._game,
            "/api/prizes/{game}": self._prizes,
            "/{game}/results": self._results_page,
            "/{game}/hot": self._hot_page,
            "/{game}/{number}": self._game_page,
        }
        self.routes = [Route(path, self._guarded(answer)) for path, answer in answers.items()]

    def stop(self) -> None:
        self._thread.submit(self._feed.client.close)
        self._thread.shutdown()

    async def not_found(self, request: Request, _: Exception | None = None) -> Response:
        with reading_as(self._reader(request)):
            return self._decline(request, _no_page())

    def _guarded(self, answer: _Answer) -> Callable[[Request], Awaitable[Response]]:
        async def guarded(request: Request) -> Response:
            await self._first_poll()
            with reading_as(self._reader(request)):
                try:
                    self._admit(request)
                    if not (self._feed.seen and self._feed.live):
                        raise _out_of_reach()
                    return await answer(request, self._feed.seen[0])
                except Declined as declined:
                    return self._decline(request, declined)

        return guarded

    def _admit(self, request: Request) -> None:
        """A ticket that has been found has a limit of its own, so that no neighbor can use up its owner's."""
        address, token = _address(request), request.path_params.get("token", "")
        limit, key = (self._tickets, token) if token in self._tickets else (self._addresses, address)
        guessing = self._guesses.wait(address) if token and limit is self._addresses else 0
        if seconds := max(limit.wait(key), guessing):
            raise _too_many(seconds)
        limit.count(key)

    async def _ask(self, request: api.Request[T]) -> T:
        if self._waiting >= _MOST_WAITING:
            raise _too_many(_RETRY_SECONDS)
        self._waiting += 1
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                in_this_language = copy_context()
                asked = self._thread.submit(lambda: in_this_language.run(self._feed.client.call, request))
                return await asyncio.wrap_future(asked)
        except (Failure, TimeoutError):
            raise _out_of_reach() from None
        finally:
            self._waiting -= 1

    async def _follow(self, request: Request, before: int | None = None) -> FollowedTicket:
        token = request.path_params["token"]
        if ticket_in(token) is None or (ticket := await self._ask(FollowTicket(token, before))) is None:
            self._guesses.count(_address(request))
            message = tr("No ticket has this link. Scan the ticket's small code again, or see a writer.")
            raise Declined(404, ErrorCode.UNKNOWN_TICKET, message)
        if token not in self._tickets:
            self._tickets.count(token)
        return ticket

    async def _ticket(self, request: Request, _: BoardState) -> Response:
        ticket = await self._follow(request)
        facts = {"status": ticket.status, "win_cents": ticket.win_cents}
        return JSONResponse(facts, headers=PRIVATE_HEADERS)

    async def _ticket_page(self, request: Request, _: BoardState) -> Response:
        before = _number(request.query_params.get("before", ""))
        ticket = await self._follow(request, before)
        return page_response(request, ticket_page(self._site(request), ticket, before), private=True)

    async def _find(self, game: BoardGame, typed: str) -> PastGame:
        if (number := _number(typed)) is None:
            raise Declined(404, ErrorCode.USAGE, tr("{typed} is not a game's number.", typed=quoted(typed)))
        if found := await self._ask(FindPastGame(game.rules, number)):
            return found
        values = {"game": game.rules.title, "number": number, "selling": game.open_number}
        message = tr("{game} game {number} has no result. The game now open is {selling}.", **values)
        raise Declined(404, ErrorCode.GAME_NOT_CLOSED, message)

    async def _game(self, request: Request, state: BoardState) -> Response:
        game = await self._find(_game_named(request, state), request.path_params["number"])
        facts = {"number": game.number, "state": game.state, "balls": plain_balls(game.balls)}
        return JSONResponse(facts, headers=HEADERS)

    async def _game_page(self, request: Request, state: BoardState) -> Response:
        game = _game_named(request, state)
        found = await self._find(game, request.path_params["number"])
        page = page_response(request, game_page(self._site(request), game.rules, found, game.open_number - 1))
        if found.state == CLOSED:
            page.headers["Refresh"] = str(_RETRY_SECONDS)
        return page

    async def _results_page(self, request: Request, state: BoardState) -> Response:
        rules, asked, site = _game_named(request, state).rules, request.query_params, self._site(request)
        if typed := asked.get("number", "").strip():
            if (number := _number(typed)) is None:
                raise Declined(400, ErrorCode.USAGE, tr("{typed} is not a game's number.", typed=quoted(typed)))
            return RedirectResponse(f"{site.root}{rules.key}/{number}", 303, HEADERS)
        day = _day(asked.get("date", "").strip())
        found = await self._ask(ListPastGames(rules, day, _number(asked.get("before", ""))))
        return page_response(request, results_page(site, rules, day, found))

    async def _hot_page(self, request: Request, state: BoardState) -> Response:
        rules, asked = _game_named(request, state).rules, _number(request.query_params.get("games", ""))
        games = asked if asked and asked in GAMES_COUNTED else GAMES_COUNTED[0]
        counted = await self._ask(CountNumbers(rules, games))
        return page_response(request, hot_page(self._site(request), rules, games, counted))

    async def _prizes(self, request: Request, state: BoardState) -> Response:
        game, wager = _game_named(request, state), _number(request.query_params.get("wager", "")) or 0
        with reading_as(state.settings.reader(chosen_language(request))):
            if wager not in dict(wager_choices(game, state.settings)):
                raise _no_page()
            return JSONResponse(asdict(prize_list(game, state.settings, wager)), headers=HEADERS)

    def _decline(self, request: Request, declined: Declined) -> Response:
        site, path = self._site(request), request.scope["path"]
        meant = meant_path(path, site.games[0].key) if declined.status == 404 else None
        if _for_a_program(request):
            answer = failure(declined.status, declined.code, declined.message)
        elif meant is not None and f"/{meant}" != path:
            return RedirectResponse(site.root + meant + site.here().rstrip("?"), 307, PRIVATE_HEADERS)
        else:
            rules = None if declined.retry_seconds else GAMES.get(request.path_params.get("game", ""))
            html = no_game_page(site, rules, declined.message) if rules else trouble_page(site, declined.message)
            answer = page_response(request, html, declined.status, private=True)
            if declined.retry_seconds:
                answer.headers["Refresh"] = str(max(declined.retry_seconds, _RETRY_SECONDS))
        if declined.retry_seconds:
            answer.headers["Retry-After"] = str(declined.retry_seconds)
        return answer

    @property
    def _settings(self) -> Settings:
        return self._feed.seen[0].settings if self._feed.seen else _NO_HOUSE

    def _reader(self, request: Request) -> Reader:
        return Reader() if _for_a_program(request) else self._settings.reader(chosen_language(request))

    def _site(self, request: Request) -> Site:
        settings, games = self._settings, self._feed.seen[0].games if self._feed.seen else ()
        offered = tuple(game.rules for game in games if game.posted or game.rules in settings.games_on_sale)
        return Site(root_of(request), request.query_params, settings, offered or tuple(GAMES.values()))


def _for_a_program(request: Request) -> bool:
    return bool(request.scope["path"].startswith("/api/"))


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


def _game_named(request: Request, state: BoardState) -> BoardGame:
    name = request.path_params["game"]
    for game in state.games:
        if game.rules.key == (name.lower() if _for_a_program(request) else name):
            return game
    raise _no_page()


def _number(text: str) -> int | None:
    digits = re.fullmatch(r"#?([0-9]{1,12})", to_half_width(text).replace(",", ""))
    return int(digits[1]) if digits else None


def _day(text: str) -> date | None:
    try:
        return read_date(text) if text else None
    except ValueError:
        message = tr("{typed} is not a date. Write it like 2026-12-25.", typed=quoted(text))
        raise Declined(400, ErrorCode.USAGE, message) from None


def _no_page() -> Declined:
    return Declined(404, ErrorCode.USAGE, tr("There is no page at this address. Choose a game."))


def _out_of_reach() -> Declined:
    message = tr("Results are out of reach just now. Tickets are still good. Try again shortly.")
    return Declined(503, ErrorCode.UNREACHABLE, message, _RETRY_SECONDS)


def _too_many(seconds: int) -> Declined:
    message = trn(
        "There have been too many requests. Try again in {count} second.",
        "There have been too many requests. Try again in {count} seconds.",
        seconds,
    )
    return Declined(429, ErrorCode.TOO_MANY_TRIES, message, seconds)
