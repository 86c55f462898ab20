"""The web office's routes: its cookies, its guard against forged forms, its limits, and its own threads."""

import asyncio
import hmac
import logging
import secrets
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http import HTTPStatus
from math import ceil
from urllib.parse import parse_qsl

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from pos.api.admin.office import SignInToOffice
from pos.api.client import Client, Seen
from pos.api.protocol import OFFICE_PATH
from pos.api.station import ReadStationState
from pos.errors import BadInput, ErrorCode, Failure, Fault, Refusal, fault_from
from pos.host.host import Host
from pos.i18n import LANGUAGES, Reader, reading_as, tr, trn
from pos.office.entry import return_to, sign_in_page, trouble_page
from pos.office.rendering import STATIC_FILES, link, static_file
from pos.office.site import Page, pages
from pos.office.visit import Visit
from pos.records.people import THE_HOUSE, name_key
from pos.server.guesses import WrongGuesses
from pos.server.office_host import LASTS_MS, OfficeHost
from pos.server.requests import address_of, read_body, status_of

# `__Host-` makes a browser take them only from this host, over TLS.
SIGN_IN_COOKIE, FORM_COOKIE, LANGUAGE_COOKIE = "__Host-office", "__Host-form", "__Host-language"
# How many wrong passwords, in how many seconds. One address alone cannot use up a name's.
FROM_AN_ADDRESS, FOR_A_NAME = (10, 300), (40, 900)
MOST_WAITING = 20
_MOST_FORM_BYTES, _FORM_SECONDS = 8192, 10
# No Strict-Transport-Security: it would also send the boards, on this host's plain port, to TLS.
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "cache-control": "no-store",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
_log = logging.getLogger(__name__)


class _Workers:
    """Threads that no station uses, with a short queue."""

    def __init__(self, count: int, name: str) -> None:
        self.threads, self._waiting = ThreadPoolExecutor(count, name), 0

    async def run(self, request: Request, work: Callable[[], Response]) -> Response:
        def translated() -> Response:
            with reading_as(_reader(request)):
                return work()

        if self._waiting >= MOST_WAITING:
            raise Refusal(ErrorCode.TOO_MANY_TRIES, tr("The web office is busy. Try again in a minute."))
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self.threads.submit(translated))
        finally:
            self._waiting -= 1


class OfficeRoutes:
    def __init__(self, host: Host, secret: bytes, troubles: Mapping[str, str]) -> None:
        self._host, self._secret, self._troubles = OfficeHost(host), secret, troubles
        self._by_address, self._by_name = WrongGuesses(*FROM_AN_ADDRESS), WrongGuesses(*FOR_A_NAME)
        # One thread for passwords, so that guesses sent together are still counted one by one.
        self._entry = _Workers(1, "office-entry")
        self._pages, self._reports = _Workers(2, "office"), _Workers(1, "office-report")
        self.routes = [
            Route("/", RedirectResponse(link())),
            self._route("sign-in", self._sign_in_form),
            self._route("sign-in", self._sign_in, "POST"),
            self._route("sign-out", self._sign_out, "POST"),
            *(self._route(f"static/{name}", partial(self._static, name)) for name in STATIC_FILES),
            *(self._route(page.path, partial(self._page, page), page.method) for page in pages()),
        ]

    def stop(self) -> None:
        for workers in (self._entry, self._pages, self._reports):
            workers.threads.shutdown(cancel_futures=True)

    def _route(self, path: str, handle: Callable[[Request], Awaitable[Response]], method: str = "GET") -> Route:
        async def respond(request: Request) -> Response:
            with reading_as(_reader(request)):
                try:
                    response = await handle(request)
                except Failure as failure:
                    response = trouble_page(failure, status_of(failure))
                except Exception as error:
                    _log.exception("A page of the web office failed")
                    response = trouble_page(fault_from(error), HTTPStatus.SERVICE_UNAVAILABLE)
            for name, value in _HEADERS.items():
                response.headers.setdefault(name, value)
            return response

        return Route(OFFICE_PATH + path, respond, methods=[method])

    async def _static(self, name: str, _: Request) -> Response:
        return static_file(name)

    async def _sign_in_form(self, request: Request) -> Response:
        return await self._entry.run(request, partial(self._form, request, request.query_params))

    def _form(self, request: Request, fields: Mapping[str, str], failure: Failure | None = None) -> Response:
        cookie = request.cookies.get(FORM_COOKIE) or secrets.token_urlsafe()
        response = sign_in_page(self._form_token(cookie), fields, failure)
        response.status_code = status_of(failure) if failure else HTTPStatus.OK
        if not request.cookies.get(FORM_COOKIE):
            _set_cookie(response, FORM_COOKIE, cookie)
        return response

    async def _sign_in(self, request: Request) -> Response:
        fields = await _read_form(request)

        def work() -> Response:
            try:
                self._check_form(request, fields, FORM_COOKIE)
                token = self._check_password(address_of(request), fields.get("name", ""), fields.get("password", ""))
            except Failure as failure:
                return self._form(request, fields, failure)
            self._host.sign_out(request.cookies.get(SIGN_IN_COOKIE, ""))
            response = return_to(fields.get("next", ""))
            _set_cookie(response, SIGN_IN_COOKIE, token)
            return response

        return await self._entry.run(request, work)

    def _check_password(self, address: str, name: str, password: str) -> str:
        """Gives the sign-in's token."""
        if wait := max(self._by_address.seconds_to_wait(address), self._by_name.seconds_to_wait(name_key(name))):
            message = trn(
                "Too many wrong passwords. Try again in {count} minute. You can still sign in at the counter.",
                "Too many wrong passwords. Try again in {count} minutes. You can still sign in at the counter.",
                ceil(wait / 60),
            )
            raise Refusal(ErrorCode.TOO_MANY_TRIES, message)
        try:
            return Client(self._host, THE_HOUSE).call(SignInToOffice(name, password)).token
        except Refusal as refusal:
            if refusal.code is ErrorCode.SIGN_IN_FAILED:
                self._by_address.count(address)
                self._by_name.count(name_key(name))
            raise

    async def _sign_out(self, request: Request) -> Response:
        fields, token = await _read_form(request), request.cookies.get(SIGN_IN_COOKIE, "")
        response = RedirectResponse(link("sign-in"), HTTPStatus.SEE_OTHER)
        if token:
            self._check_form(request, fields, SIGN_IN_COOKIE)
            self._host.sign_out(token)
            _set_cookie(response, SIGN_IN_COOKIE, "")
        return response

    async def _page(self, page: Page, request: Request) -> Response:
        fields = await _read_form(request) if page.method == "POST" else dict(request.query_params)
        if not self._host.knows(token := request.cookies.get(SIGN_IN_COOKIE, "")):
            return _to_sign_in(request)
        if page.method == "POST":
            self._check_form(request, fields, SIGN_IN_COOKIE)
        workers = self._reports if page.slow else self._pages
        return await workers.run(request, partial(self._show, page, request, token, fields | request.path_params))

    def _show(self, page: Page, request: Request, token: str, fields: Mapping[str, str]) -> Response:
        client, visit = Client(self._host, THE_HOUSE, token), None
        try:
            state = client.call(ReadStationState(Seen()))
            assert state is not None
            here = _return_address(request)
            visit = Visit(client, state, fields, here, self._form_token(token), "backups" in self._troubles)
            with reading_as(state.reader):
                response = page.show(visit)
        except Failure as failure:
            if failure.code is ErrorCode.SIGN_IN_FAILED:
                return _to_sign_in(request)
            with reading_as(visit.state.reader if visit else _reader(request)):
                return trouble_page(failure, status_of(failure), None if isinstance(failure, Fault) else visit)
        if request.cookies.get(LANGUAGE_COOKIE) != state.reader.language:  # for pages that cannot ask the database
            _set_cookie(response, LANGUAGE_COOKIE, state.reader.language)
        return response

    def _form_token(self, cookie: str) -> str:
        return hmac.new(self._secret, b"office form " + cookie.encode(), "sha256").hexdigest()

    def _check_form(self, request: Request, fields: Mapping[str, str], cookie_name: str) -> None:
        """Another site can make a browser send a form, but cannot read the token that goes with its cookie."""
        cookie, ours = request.cookies.get(cookie_name), request.headers.get("sec-fetch-site") in (None, "same-origin")
        given = fields.get("form_token", "").encode()
        if not (ours and cookie and hmac.compare_digest(given, self._form_token(cookie).encode())):
            message = tr("That form is out of date, or came from another site. Reload the page and try again.")
            raise Refusal(ErrorCode.NOT_ALLOWED, message)


async def _read_form(request: Request) -> dict[str, str]:
    body = await read_body(request, _MOST_FORM_BYTES, _FORM_SECONDS)
    try:
        return dict(parse_qsl(body.decode(), errors="strict"))
    except ValueError as error:
        raise BadInput(ErrorCode.USAGE, tr("That is not a valid request: {error}.", error="UTF-8")) from error


def _return_address(request: Request) -> str:
    """Where to come back to. A form's own address cannot be opened."""
    query = request.scope["query_string"].decode(errors="replace")
    return request.scope["path"] + (f"?{query}" if query else "") if request.method != "POST" else link()


def _to_sign_in(request: Request) -> Response:
    ended = "1" if SIGN_IN_COOKIE in request.cookies else ""
    return RedirectResponse(link("sign-in", next=_return_address(request), ended=ended), HTTPStatus.SEE_OTHER)


def _set_cookie(response: Response, name: str, value: str) -> None:
    """An empty value removes it."""
    response.set_cookie(name, value, LASTS_MS // 1000 if value else 0, secure=True, httponly=True, samesite="strict")


def _reader(request: Request) -> Reader:
    """For when nobody is signed in: the language last used here, or else the browser's."""
    asked = (each.strip()[:2].lower() for each in request.headers.get("accept-language", "").split(","))
    return Reader(
        next((each for each in (request.cookies.get(LANGUAGE_COOKIE, ""), *asked) if each in LANGUAGES), "en")
    )
