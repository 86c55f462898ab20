"""The game clock: it closes games on time, and calls a random draw ball by ball.

Every step follows from the records and the time, so a process that takes over carries on where the last one stopped.
A game is graded only after its last ball has been shown, so until then there is no result to see or pay.
"""

import contextlib
import logging
import threading
from collections.abc import Callable
from functools import partial

from db import models
from db.store import Store
from pos.api.request import Declaration, EvenWhen
from pos.counter.core.command import Command, perform
from pos.counter.core.game_state import closed_game, countdown, last_event_at, open_number
from pos.counter.core.house import House, storage_faults
from pos.counter.core.people import Session
from pos.counter.core.stops import MOVED, RESTORED, stop_in_force
from pos.counter.drawing import draws
from pos.counter.drawing.grading import end_game, write_on
from pos.errors import Failure
from pos.games import GAMES
from pos.games.rules import Rules
from pos.records.games import LAST_CALL_MS, ClosedGame
from pos.records.people import THE_HOUSE
from pos.settings.definitions import RANDOM
from pos.settings.house import Settings

BALL_MS = 2000
_MISSED_MS = 5000  # a close this late was missed, and gets a last call rather than come as a surprise
_MINUTE_MS = 60_000
_TICK_SECONDS, _RESTING_SECONDS = 0.1, 1.0

Step = tuple[str, Callable[[Command], object]]  # its kind in the journal, and its work


class _Overtaken(Exception):
    """A caller did it first."""


def tick(house: House, *, questions_clock: bool = False) -> bool:
    """Take the step that is due in each game, if any is. True if another will soon be."""
    with house.reading() as store:
        if any(stop_in_force(store, kind) is not None for kind in (RESTORED, MOVED)):
            return False
        settings, now = house.settings(), house.clock()
        due = [(rules, step[0]) for rules in GAMES.values() if (step := _step(house, rules, settings, now))]
        soon = any(_busy_soon(store, rules, now) for rules in GAMES.values())
    for rules, kind in due:
        with contextlib.suppress(_Overtaken):
            # Its next tick sees whether a commit with no answer landed.
            session = Session(house, THE_HOUSE, THE_HOUSE, in_window=questions_clock, patient=lambda _: False)
            perform(session, Declaration(kind, None, EvenWhen.HALTED), partial(_take, rules, kind))
    return soon or bool(due)


class GameClock:
    """Runs on its own thread. Only the process that holds the clock's lock acts, and the others stand by."""

    def __init__(self, house: House, *, questions_clock: bool = False) -> None:
        self._questions_clock = questions_clock  # so it waits, after a large jump, for someone to check the time
        self.trouble = ""
        self.running = False
        self._house, self._stopping = house, threading.Event()
        self._thread = threading.Thread(target=self._keep_time, name="clock", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _keep_time(self) -> None:
        lock = self._house.store.process_lock("clock")
        while not self._stopping.is_set():
            soon = False
            try:
                with storage_faults():
                    self.running = lock.acquire()
                soon = self.running and tick(self._house, questions_clock=self._questions_clock)
                self.trouble = ""
            except Exception as error:
                if not isinstance(error, Failure) and str(error) != self.trouble:
                    logging.getLogger(__name__).exception("The game clock failed")
                self.running, self.trouble = False, str(error)
                lock.release()  # another station may do better
            self._stopping.wait(_TICK_SECONDS if soon else _RESTING_SECONDS)
        lock.release()
        self._house.close()


def _busy_soon(store: Store, rules: Rules, now: int) -> bool:
    if closed := closed_game(store, rules):
        return closed.sealed
    due = countdown(store, rules, open_number(store, rules))
    return due is not None and (due.due_at - now) / 1000 < 2 * _RESTING_SECONDS


def _take(rules: Rules, kind: str, command: Command) -> None:
    step = _step(command.house, rules, command.settings, command.at)
    if step is None or step[0] != kind:
        raise _Overtaken
    step[1](command)


def _step(house: House, rules: Rules, settings: Settings, now: int) -> Step | None:
    store, minutes = house.store, settings.clock_minutes(rules)
    number, closed = open_number(store, rules), closed_game(store, rules)
    due = countdown(store, rules, number)
    draws_it = closed is not None and (closed.sealed or (minutes > 0 and closed.method == RANDOM))
    if minutes and rules not in settings.games_on_sale and not write_on(store, rules, number)[0]:
        minutes = 0  # a game that is turned off runs only until its tickets have played

    def wind(due_at: int | None, minutes: int) -> Step:
        return "clock.wind", lambda command: command.entry.add(
            models.Closing, game=rules.key, number=number, due_at=due_at, minutes=minutes
        )

    if due is None and minutes:
        last = store.newest(models.GameClose, game=rules.key, number=number - 1)
        began = last.at if last and 0 <= now - last.at < _MISSED_MS else now  # so that the games do not drift
        return wind(began + minutes * _MINUTE_MS, minutes)
    if due and due.minutes not in (0, minutes):
        return wind(now + minutes * _MINUTE_MS if minutes else None, minutes)
    if due and due.due_at - now > (longest := due.minutes * _MINUTE_MS or LAST_CALL_MS):
        return wind(now + longest, due.minutes)  # the time has been set back
    if closed:
        return _drawing(house, closed, now) if draws_it else None
    if due and now - due.due_at > _MISSED_MS:
        return wind(now + LAST_CALL_MS, 0) if minutes else wind(None, 0)
    if due and now >= due.due_at:
        return "game.close", lambda command: draws.close(command, rules, number)
    return None


def _drawing(house: House, game: ClosedGame, now: int) -> Step | None:
    store, number = house.store, game.number
    if not game.sealed:
        return "game.seal", lambda command: draws.seal(command, game)
    if 0 <= now - last_event_at(store, game) < BALL_MS:
        return None
    balls = draws.random_draw(store, game)
    if game.complete:
        return "game.draw", lambda command: end_game(command, game.rules, number, balls, RANDOM)
    return "game.call", lambda command: draws.record_calls(command, game, [balls[len(game.balls)]])
