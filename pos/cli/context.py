"""What every command shares: the house, the sign-in, the common options and the form of an answer."""

import json
import os
import signal
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property, wraps
from pathlib import Path
from typing import Any, TypeVar

import click
from msgspec import structs

from pos.api.client import Client, Credentials, Extras, Progress
from pos.api.entry import FindHouse, OpenHouse, SignIn
from pos.api.request import Caller, Request
from pos.api.staff import ListPrintedNames
from pos.cli.global_options import GlobalOptions
from pos.cli.options import F, house_options
from pos.connect import connect
from pos.errors import BadInput, ErrorCode, Refusal
from pos.i18n import current_reader, sentences, set_reader, tr, trc
from pos.papers.font_check import font_warning
from pos.papers.pending_prints import Printable
from pos.papers.print_service import Printed, PrintService
from pos.records.entry import HouseInfo, SignedIn
from pos.records.needs import (
    ApprovalNeed,
    ConfirmNeed,
    CustomerNeed,
    Held,
    NeedsMore,
    PlayerNeed,
    RecoveryCodeNeed,
    SignatureNeed,
)

T = TypeVar("T")


@dataclass
class CliContext(GlobalOptions):
    password: str = field(default="", repr=False)
    _client: Client | None = None

    @property
    def client(self) -> Client:
        self._client = self._client or connect(self.home, self.station)
        return self._client

    @cached_property
    def house(self) -> HouseInfo:
        house = self.call(OpenHouse())
        if not self.as_json:
            set_reader(house.settings.reader(current_reader().language))  # for its dates
        return house

    def sign_in(self) -> None:
        """`call` does this when it must. Do it earlier in a command that then asks for a new password."""
        if self.client.token:
            return
        _ = self.house  # so that nobody types a password for a house that is not there
        name, password = _ask("MOKO_USER", tr("Name")), _ask("MOKO_PASSWORD", tr("Password"), hide_input=True)
        if name is None or password is None:
            raise Refusal(ErrorCode.SIGN_IN_FAILED, tr("Nobody is signed in. Set MOKO_USER and MOKO_PASSWORD."))
        self.use_sign_in(self.client.call(SignIn(name, password)))
        self.password = password

    def use_sign_in(self, signed_in: SignedIn) -> None:
        self._client = self.client.signed_in(signed_in.token)
        if signed_in.clock_warning:
            self.warn(signed_in.clock_warning)
        if signed_in.password_overdue:
            self.warn(tr("Your password is overdue for a change. Use `moko password`."))

    def call(self, request: Request[T], progress: Progress | None = None) -> T:
        """Send a request. If it needs an approver or a player's password, ask for that once and send it again."""
        if type(request) in (OpenHouse, FindHouse):
            with ExitStack() as shown:  # only if there is an upgrade
                bar = cache(lambda: shown.enter_context(self.progress(tr("Upgrading the house"))))
                return self.client.call(request, progress=lambda done, total: bar()(done, total))
        if request.declared.caller is Caller.STAFF:
            self.sign_in()
        extras = Extras(cage_cashier=self.given.get("cage"))
        while True:
            try:
                return self.client.call(request, extras, progress)
            except NeedsMore as refusal:
                if isinstance(refusal.need, RecoveryCodeNeed):
                    request = _with_recovery_code(request, refusal)
                else:
                    extras = _supply(refusal, extras)
            except Held as held:
                PrintService(self.client, self.home).print(held.hold)
                raise

    def secret(self, variable: str, prompt: str) -> str:
        if (given := _ask(variable, prompt, hide_input=True)) is None:
            raise BadInput(ErrorCode.USAGE, tr("Give it in {variable}.", variable=variable))
        return given

    @contextmanager
    def progress(self, doing: str) -> Iterator[Progress]:
        """A bar on the terminal, if there is one."""
        if not sys.stderr.isatty():
            yield lambda *_: None
            return
        from rich import progress
        from rich.console import Console

        with progress.Progress(console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task(doing, total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total)

    def new_password(self) -> str:
        password = _ask("MOKO_NEW_PASSWORD", tr("New password"), hide_input=True, confirmation_prompt=True)
        if password is None:
            raise BadInput(ErrorCode.USAGE, tr("Give the new password in MOKO_NEW_PASSWORD."))
        return password

    def answer(self, facts: Mapping[str, object], words: str) -> None:
        click.echo(json.dumps(facts) if self.as_json else words)

    def warn(self, words: str) -> None:
        click.echo(f"moko: {words}", err=True)

    def until_stopped(self, facts: Mapping[str, object], words: str) -> Iterator[None]:
        """Give the answer, then come round four times a second until Ctrl+C or SIGTERM."""
        stops: list[int] = []
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda number, _: stops.append(number))
        self.answer(facts, "\n".join([words, tr("Ctrl+C stops it.")]))
        while not stops:
            time.sleep(0.25)
            yield

    def answer_with_font_warning(self, facts: Mapping[str, object], words: str) -> None:
        """It has a `warning` if some name in the house will not print."""
        warning = font_warning(self.call(ListPrintedNames()))
        self.answer({**facts, "warning": warning} if warning else facts, f"{words}\n{warning}".rstrip())

    def print_and_answer(self, printable: Printable, facts: Mapping[str, object], words: str) -> None:
        try:
            outcome = PrintService(self.client, self.home).print(printable)
        except Exception as error:  # the money is recorded, so the answer must still be given
            outcome = Printed("unknown", (), tr("Printing failed ({cause}).", cause=f"{type(error).__name__}: {error}"))
        paper = [{"copy": p.copy, "png": str(p.png), "escpos": str(p.escpos)} for p in outcome.paper]
        lines = [words, *(_printed_words(piece.copy, piece.png) for piece in outcome.paper), outcome.trouble]
        if outcome.unsaved:
            lines.append(tr("The on-screen printer never saves a tax statement, a recovery code, a badge or a card."))
        if facts.get("replayed"):
            lines.append(tr("This request was already done. Nothing changed and nothing printed."))
        trouble = {"print_trouble": outcome.trouble} if outcome.trouble else {}
        self.answer({**facts, "printed": outcome.printed, "paper": paper, **trouble}, "\n".join(filter(None, lines)))

    def close(self) -> None:
        if self._client:
            self._client.close()


def with_context(function: F) -> F:
    """Give a command the common options, and the context as its first argument."""

    @wraps(function)
    def command(*given: Any, **options: Any) -> Any:
        options_given = click.get_current_context().ensure_object(GlobalOptions)
        with closing(CliContext(options_given.as_json, options_given.given)) as context:
            return function(context, *given, **options)

    return house_options(command)  # type: ignore[return-value]


def _printed_words(copy: str, picture: Path) -> str:
    names = {"player": trc("copy", "player"), "house": trc("copy", "house"), "slip": trc("copy", "slip")}
    return tr("Printed ({copy}): {file}", copy=names.get(copy, copy), file=picture)


def _supply(refusal: NeedsMore, given: Extras) -> Extras:
    """The extras with what the refusal needs. If that cannot be had, it raises the refusal with how to give it."""
    match refusal.need:
        case ApprovalNeed(preview=preview) if preview and preview != given.approved:
            if signer := _ask_signature(refusal, preview, tr("Supervisor's name"), tr("Supervisor's password")):
                return structs.replace(given, approver=signer, approved=preview)
            advice = tr("Set MOKO_APPROVER and MOKO_APPROVER_PASSWORD.")
        case SignatureNeed(preview=preview) if preview and preview != given.cage_signed:
            if signer := _ask_signature(refusal, preview, tr("Name"), tr("Password")):
                return structs.replace(given, cage_signer=signer, cage_signed=preview)
            advice = tr("Set MOKO_APPROVER and MOKO_APPROVER_PASSWORD.")
        case PlayerNeed(name=player) if not given.player:
            password = _ask("MOKO_PLAYER_PASSWORD", tr("Player's password"), hide_input=True)
            if password is not None:
                return structs.replace(given, player=Credentials(player, password))
            advice = tr("Set MOKO_PLAYER_PASSWORD.")
        case CustomerNeed():
            advice = tr("Give them with --payee FILE.")
        case ConfirmNeed():
            advice = tr("Add --confirm if you are sure.")
        case _:
            raise refusal
    raise NeedsMore(refusal.code, sentences(refusal.message, advice), refusal.need) from None


def _ask_signature(refusal: NeedsMore, preview: Mapping[str, str], who: str, secret: str) -> Credentials | None:
    shown = "".join(f"  {caption}: {value}\n" for caption, value in preview.items())
    name = _ask("MOKO_APPROVER", f"{refusal.message}\n{shown}{who}")
    password = _ask("MOKO_APPROVER_PASSWORD", secret, hide_input=True) if name else None
    return Credentials(name, password) if name and password is not None else None


def _with_recovery_code(request: Request[T], refusal: NeedsMore) -> Request[T]:
    if code := _ask("MOKO_RECOVERY_CODE", f"{refusal.message}\n" + tr("Recovery code"), hide_input=True):
        return structs.replace(request, recovery_code=code)
    advice = tr("Give it in {variable}.", variable="MOKO_RECOVERY_CODE")
    raise NeedsMore(refusal.code, sentences(refusal.message, advice), refusal.need)


def _ask(variable: str, prompt: str, **manner: Any) -> str | None:
    if variable in os.environ:
        return os.environ[variable]
    return str(click.prompt(prompt, err=True, **manner)) if sys.stdin and sys.stdin.isatty() else None
