"""Running one call for a paired station."""

from dataclasses import dataclass, fields, replace
from pathlib import Path
from types import NoneType
from typing import Any, TypeVar

from msgspec import structs

from pos.api.client import Call, Progress, Reply
from pos.api.codec import not_from_a_station
from pos.api.request import LOCAL_ONLY, Caller
from pos.api.staff import ChangeSettings
from pos.api.table import answer_type
from pos.counter.core.house import House
from pos.counter.core.people import Session
from pos.counter.station.terminal import Visit
from pos.errors import ErrorCode, Refusal
from pos.host.host import Host
from pos.i18n import tr
from pos.records.entry import HouseInfo
from pos.server.tokens import SignIn, Tokens
from pos.server.window_locks import WindowLock, WindowLocks

T = TypeVar("T")


@dataclass(frozen=True)
class Sender:
    """Who sent a call. Only the station's number has been proved: the rest is as the station gave it."""

    station: int
    key_hash: str
    window: str
    call_id: str


class StationHost(Host):
    """Made for each call. The station never says who is signed in, which station it is, or what time it is."""

    def __init__(self, house: House, sender: Sender, secret: bytes, locks: WindowLocks) -> None:
        super().__init__(house.home, sender.station, in_window=bool(sender.window))
        self._house, self._sender, self._tokens = house, sender, Tokens(secret, sender.key_hash)
        self._window_lock = WindowLock(locks, house.store, sender.station, sender.window)
        self._call: tuple[str, str] | None = None

    def admit(self, caller: Session | Visit) -> str:
        session = caller.session if isinstance(caller, Visit) else caller
        visit = [getattr(caller, field.name) for field in fields(caller)[1:]] if isinstance(caller, Visit) else []
        return self._tokens.issue(
            SignIn(self.now(), session.staff_id, session.in_window, session.password_overdue, tuple(visit))
        )

    def caller_for(self, token: str) -> Session | Visit | None:
        signed = self._tokens.read(token)
        if signed is None or signed.expired(self.now()):
            return None
        session = Session(
            self.house,
            signed.staff_id,
            self.station,
            player_id=signed.visit[0] if signed.visit else None,
            in_window=signed.in_window,
            password_overdue=signed.password_overdue,
            call=self._call,
            window_lock=self._window_lock,
        )
        return Visit(session, *signed.visit) if signed.visit else session

    def check(self, call: Call[Any]) -> None:
        """Refuse a call that is not to be looked at."""
        if type(call.request).__name__ in LOCAL_ONLY:
            raise not_from_a_station()
        if call.request.declared.caller is not Caller.ANYBODY:
            if not (signed := self._tokens.read(call.token)):
                raise Refusal(ErrorCode.SIGN_IN_FAILED, tr("Nobody who may do that is signed in here. Sign in first."))
            if signed.expired(self.now()):
                raise Refusal(ErrorCode.SIGN_IN_FAILED, tr("Your sign-in has expired. Sign out, then sign in again."))
        if isinstance(call.request, ChangeSettings):
            self._check_backup_folder(call.request.typed.get("backup_folder"))

    def _check_backup_folder(self, typed: str | None) -> None:
        """A backup holds password hashes and sealed balls, and a station could name a folder that it shares."""
        with self.house.reading():
            if typed is not None and typed.strip() != self.house.settings().values["backup_folder"]:
                message = tr("The backup folder is on the server. Change it on the server's own computer.")
                raise Refusal(ErrorCode.NOT_ALLOWED, message)

    def send(self, call: Call[T], progress: Progress | None = None) -> Reply[T]:
        declared = call.request.declared
        if declared.must_happen_once and self._sender.call_id:
            self._call = declared.kind, f"call {self.station} {self._sender.call_id}"
        # The station does the waiting, or an outage would use up the server's threads.
        reply = super().send(structs.replace(call, patient=False))
        if isinstance(reply.answer, HouseInfo):  # it needs no sign-in, so it does not say where the house is kept
            return replace(reply, answer=structs.replace(reply.answer, home=Path(), database=""))
        repeated = reply.failure and reply.failure.code is ErrorCode.ALREADY_RECORDED
        return replace(reply, failure=None) if repeated and answer_type(type(call.request)) is NoneType else reply
