"""What each entry page does: setting up, joining, restoring, signing in, recovering a password, and practice."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Protocol, TypeVar

from pos.api import entry
from pos.api.admin import books
from pos.api.admin.backups import ListKeptBackups
from pos.api.client import NO_EXTRAS, Client, Extras, Seen
from pos.api.request import Request
from pos.api.staff import ChangeOwnPassword, ChooseLanguage, NewRecoveryCode, Recover
from pos.api.station import LeaveStation, ReadStationState, StartPractice, TakeStation
from pos.connect import pair_with_server
from pos.errors import Failure, Refusal
from pos.i18n import current_reader, reading_as, tr
from pos.papers.pending_prints import Printable
from pos.records.entry import HouseInfo, SignedIn
from pos.records.needs import ClockNeed, NeedsMore
from pos.records.office.backups import KeptBackups, Restored, is_piece
from pos.records.people import typed_twice
from pos.records.station import StationState
from pos.ui.languages import drawable
from pos.ui.runtime.worker import Worker
from pos.ui.shell.entry_pages import ClockCheck, NewPassword, SignIn
from pos.ui.shell.setup_pages import Join, Restore, RestoreTime, RestoreWarning, SetUp
from pos.ui.widgets.entry_page import EntryPage
from pos.ui.widgets.parts import field

T = TypeVar("T")


@dataclass(frozen=True)
class Arrival:
    """Someone has signed in and taken the station."""

    client: Client
    house: HouseInfo
    state: StationState
    to_print: Sequence[Printable]
    own_rate_card: bool = False  # a new house wants to enter its own pay tables


class EntryWindow(Protocol):
    """What the flow needs of the window."""

    sign_in_worker: Worker
    home: Path
    client: Client
    chosen_language: str

    def show_entry_page(self, form: EntryPage, submit: Callable[[], object]) -> None: ...
    def find_house(self) -> None: ...
    def show_failure(self, failure: Failure) -> None: ...
    def start_work(self, arrival: Arrival) -> None: ...


class SignInFlow:
    def __init__(self, window: EntryWindow) -> None:
        self._window = window

    def begin_set_up(self) -> None:
        def set_up(typed: Sequence[str], settings: Mapping[str, str], own_rate_card: bool, _: Extras) -> Arrival:
            casino, zone, manager, password, again = typed
            request = entry.SetUpHouse(casino, zone, manager, typed_twice(password, again), settings=settings)
            made = self._window.client.call(request)
            client = self._window.client.signed_in(made.token)
            arrival = self._take_station(client, lambda: [client.call(NewRecoveryCode())])
            return replace(arrival, own_rate_card=own_rate_card)

        def submit() -> None:
            typed = [each.text() for each in (form.casino, form.zone, form.manager, form.password, form.again)]
            try:
                settings = form.choices.settings()
            except Refusal as refusal:
                form.notice.say(refusal.message)
            else:
                self._run(partial(set_up, typed, settings, form.choices.own_card.value), self._window.start_work)

        self._window.show_entry_page(form := SetUp(), submit)

    def begin_joining(self) -> None:
        def submit() -> None:
            window = self._window
            if form.url.text().strip():
                self._make_house(books.JoinHouse(form.url.text()))
            else:
                pair = partial(pair_with_server, window.home, form.address.text(), form.code.text())
                window.sign_in_worker.run(pair, lambda _: window.find_house(), window.show_failure)

        self._window.show_entry_page(form := Join(), submit)

    def begin_restore(self) -> None:
        def not_listed(path: Path, failure: Failure) -> None:
            if path.is_dir():  # the backups may be further in
                form.browser.setDirectory(str(path))
            self._window.show_failure(failure)

        def submit() -> None:
            path, window = form.chosen, self._window
            if path.is_dir() or is_piece(path):
                listing = partial(window.client.call, ListKeptBackups(path))
                window.sign_in_worker.run(listing, partial(self._ask_restore_time, path), partial(not_listed, path))
            else:
                self._restore(books.Restore(path), form)

        self._window.show_entry_page(form := Restore(), submit)

    def _ask_restore_time(self, path: Path, kept: KeptBackups) -> None:
        def submit() -> None:
            backup = path if form.other_time else chosen.path
            self._restore(books.Restore(backup, at=form.other_time, key=form.key.text()), form)

        named = (each for each in kept.backups if each.path.name == path.name)
        chosen = next(named, kept.backups[-1])
        self._window.show_entry_page(form := RestoreTime(kept, chosen), submit)

    def _restore(self, request: books.Restore, form: EntryPage) -> None:
        def done(restored: Restored) -> None:
            if restored.warning:
                window.show_entry_page(RestoreWarning(restored.warning), window.find_house)
            else:
                window.find_house()

        window = self._window
        form.notice.say(tr("Restoring. A large house takes several minutes."), "wait")
        self._run(partial(window.client.call, request), done)

    def sign_in(self, form: SignIn) -> None:
        client, badge = self._window.client, form.badge.code
        request = entry.SignIn(badge or form.name.text(), form.password.text())
        form.password.clear()
        form.badge.forget()  # so that it is not left waiting for the next person's guess

        def signed_in(answer: SignedIn) -> None:
            theirs = client.signed_in(answer.token)
            if answer.password_overdue or answer.password_given:
                self._renew_password(theirs, request.password, with_badge=bool(badge), given=answer.password_given)
            else:
                window = self._window
                window.sign_in_worker.run(partial(self._take_station, theirs), window.start_work, window.show_failure)

        self._run(partial(client.call, request), signed_in)

    def begin_recovery(self) -> None:
        def recover(typed: Sequence[str], extras: Extras) -> Arrival:
            name, code, new, again = typed
            answer, next_code = self._window.client.call(Recover(code, name, typed_twice(new, again)), extras)
            return self._take_station(self._window.client.signed_in(answer.token), lambda: [next_code])

        def submit() -> None:
            typed = [each.text() for each in (*form.first, form.password, form.again)]
            self._run(partial(recover, typed), self._window.start_work)

        words = tr(
            "Ask a manager to set a new password on the Staff screen. A manager who has lost their own password "
            "enters the house's recovery code here."
        )
        form = NewPassword(
            tr("Lost password"), words, field(tr("Manager's name")), field(tr("Recovery code"), secret=True)
        )
        self._window.show_entry_page(form, submit)

    def enter_practice(self, practice_client: Client) -> None:
        def enter(_: Extras) -> Arrival:
            client = practice_client.signed_in(practice_client.call(entry.EnterPractice()).token)
            return self._take_station(client, partial(client.call, StartPractice()))

        self._run(enter, self._window.start_work)

    def _make_house(self, request: Request[object]) -> None:
        window = self._window
        window.sign_in_worker.run(
            partial(window.client.call, request), lambda _: window.find_house(), window.show_failure
        )

    def _renew_password(self, client: Client, typed: str, *, with_badge: bool, given: bool) -> None:
        """Someone who came with a badge typed their PIN. They give the old password now, and keep that PIN."""

        def renew(current: str, new: str, again: str, extras: Extras) -> Arrival:
            client.call(ChangeOwnPassword(current, typed_twice(new, again), typed if with_badge else ""), extras)
            return self._take_station(client)

        def submit() -> None:
            current = form.first[0].text() if with_badge else typed
            self._run(partial(renew, current, form.password.text(), form.again.text()), self._window.start_work)

        why = (
            tr("Somebody else set your password. Choose one that only you know.")
            if given
            else tr("Your password has expired.")
        )
        first = [field(tr("Current password"), secret=True)] if with_badge else []
        self._window.show_entry_page(form := NewPassword(tr("Choose a new password"), why, *first), submit)

    def _run(self, work: Callable[[Extras], T], done: Callable[[T], object], extras: Extras = NO_EXTRAS) -> None:
        """A second press while it is under way does nothing."""

        def failed(failure: Failure) -> None:
            if isinstance(failure, NeedsMore) and isinstance(failure.need, ClockNeed):
                again = partial(self._run, work, done, Extras(clock_is_right=True))
                self._window.show_entry_page(ClockCheck(failure.message), again)
            else:
                self._window.show_failure(failure)

        if not self._window.sign_in_worker.busy:
            self._window.sign_in_worker.run(partial(work, extras), done, failed)

    def come_back(self, client: Client, leave: Callable[[], None]) -> None:
        """Leave the station and take it again, so that every screen is built in the person's new language."""

        def again() -> Arrival:
            leave()
            client.resume_waiting()
            return self._take_station(client)

        self._window.sign_in_worker.run(again, self._window.start_work, self._window.show_failure)

    def _take_station(self, client: Client, prepare: Callable[[], Sequence[Printable]] | None = None) -> Arrival:
        """`prepare` gives anything that must be printed at once."""
        with contextlib.closing(client):  # this thread's connection: the station has its own
            taken = client.send(TakeStation(), NO_EXTRAS, Seen())
            taken.result()
            try:
                state = taken.station_state
                if language := self._window.chosen_language:
                    client.call(ChooseLanguage(language))
                to_print = prepare() if prepare else ()
                if language or prepare or state is None:
                    state = _read_state(client)
                # The state's sentences are in the sign-in page's language, which may not be this person's.
                if (reader := drawable(state.reader)) != current_reader():
                    with reading_as(reader):
                        state = _read_state(client)
                return Arrival(client, client.call(entry.OpenHouse()), state, to_print)
            except BaseException:
                client.call(LeaveStation(record=False))
                raise


def _read_state(client: Client) -> StationState:
    state = client.call(ReadStationState(Seen()))
    assert state  # nothing was seen, so there is always one
    return state
