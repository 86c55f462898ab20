"""The one way in which a front end reaches the house."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar, cast

from msgspec import Struct
from msgspec import field as call_field

from pos.api.request import Request
from pos.errors import Failure
from pos.i18n import Reader, current_reader

if TYPE_CHECKING:
    from pos.records.station import PlayerView, StationState

T = TypeVar("T")
Progress = Callable[[int, int], object]  # how much is done, and of how much


class Credentials(Struct, frozen=True):
    name: str
    password: str

    def __repr__(self) -> str:
        return "<Credentials>"


class Extras(Struct, frozen=True):
    """What a request turned out to need from the people at the station. They count for that one call."""

    approver: Credentials | None = None
    approved: Mapping[str, str] | None = None  # the preview that they saw. If it has changed, they are asked again.
    player: Credentials | None = None
    cage_cashier: str | None = None
    clock_is_right: bool = False
    cage_signer: Credentials | None = None
    cage_signed: Mapping[str, str] | None = None  # as `approved`


class Seen(Struct, frozen=True):
    """The newest state that a station has. It is sent a new one only if that is out of date."""

    entry: int = 0
    today: date | None = None


NO_EXTRAS = Extras()


class Call(Struct, Generic[T], frozen=True):
    request: Request[T]
    token: str = ""  # from signing in
    extras: Extras = NO_EXTRAS
    seen: Seen | None = None  # none if the caller shows no state
    patient: bool = False  # if a commit's answer is lost, wait out the whole outage for it
    reader: Reader = call_field(default_factory=current_reader)  # the answer's text is written for them

    def __repr__(self) -> str:
        return f"<Call {self.request!r}>"


@dataclass(frozen=True)
class Reply(Generic[T]):
    """An answer or a failure, with the caller's new state, so that one act takes one call."""

    answer: T | None = field(default=None, repr=False)
    failure: Failure | None = None
    station_state: "StationState | None" = None
    player_view: "PlayerView | None" = None

    def result(self) -> T:
        if self.failure:
            raise self.failure
        return cast("T", self.answer)


class Transport(Protocol):
    """Carries calls to a host. Any thread may use it."""

    def send(self, call: Call[T], progress: Progress | None = None) -> Reply[T]: ...

    def now(self) -> int:
        """The house's time, in UTC milliseconds. It never waits."""

    def close(self) -> None:
        """Close what this thread has open. The next call opens it again."""

    def stop_waiting(self, token: str) -> None:
        """End the patience of this sign-in's calls, now and from now on."""

    def resume_waiting(self, token: str) -> None:
        """Undo `stop_waiting`."""

    def disconnect(self) -> None:
        """Fail every call that is waiting on a line that has gone silent."""


@dataclass(frozen=True)
class Client:
    transport: Transport
    station: int
    token: str = field(default="", repr=False)

    def call(self, request: Request[T], extras: Extras = NO_EXTRAS, progress: Progress | None = None) -> T:
        """Gives the answer, or raises the failure."""
        return self.transport.send(Call(request, self.token, extras), progress).result()

    def send(self, request: Request[T], extras: Extras, seen: Seen, *, patient: bool = False) -> Reply[T]:
        """As `call`, for a window: the reply also brings its state up to date, even after a refusal."""
        return self.transport.send(Call(request, self.token, extras, seen, patient))

    def signed_in(self, token: str) -> "Client":
        return replace(self, token=token)

    def now(self) -> int:
        return self.transport.now()

    def stop_waiting(self) -> None:
        self.transport.stop_waiting(self.token)

    def resume_waiting(self) -> None:
        self.transport.resume_waiting(self.token)

    def close(self) -> None:
        self.transport.close()


@contextmanager
def disconnecting_after(clients: Sequence[Client], seconds: float) -> Iterator[None]:
    """If the block takes longer than this, cut their connections until it ends. A commit is then left in doubt."""
    ended = threading.Event()

    def cut() -> None:
        while not ended.wait(seconds):
            for client in clients:
                client.transport.disconnect()

    threading.Thread(target=cut, name="disconnecting", daemon=True).start()
    try:
        yield
    finally:
        ended.set()
