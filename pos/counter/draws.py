"""The caller's work: closing a game, entering its balls, and confirming them."""

from collections.abc import Sequence
from random import SystemRandom

from db import models
from pos.counter.command import Command, perform
from pos.counter.game_state import ClosedGame, Result, closed_game, open_number
from pos.counter.grading import end_game
from pos.counter.people import CALL, Session
from pos.counter.setting_list import BLOWER, RANDOM
from pos.games.rules import Ball, Rules
from pos.refusals import BadInput, Refusal
from pos.wording import counted


def close_game(session: Session, rules: Rules, number: int | None = None) -> ClosedGame:
    """Stop selling the open game, which opens the next. `number` guards against closing the wrong one."""

    def work(command: Command) -> ClosedGame:
        if waiting := closed_game(command.store, rules):
            raise Refusal(
                "draw_pending",
                f"{rules.title} game {waiting.number} is closed and not yet drawn. Draw it before closing the next.",
            )
        closing, method = open_number(command.store, rules), command.settings.method(rules)
        if number not in (None, closing):
            raise Refusal("game_closed", f"{rules.title} game {number} is not open. Game {closing} is.")
        command.entry.add(models.GameClose, game=rules.key, number=closing, method=method, at=command.at)
        return ClosedGame(rules, closing, method, ())

    return perform(session, "game.close", CALL, work)


def call_ball(session: Session, rules: Rules, text: str, number: int | None = None) -> ClosedGame:
    def work(command: Command) -> ClosedGame:
        game = _to_draw(command, rules, BLOWER, number)
        if game.complete:
            raise BadInput(
                "bad_balls", f"The draw has its {counted(len(game.balls), rules.ball_name)}. Confirm it, or undo."
            )
        _record_calls(command, game, [rules.read_ball(text, game.balls)])
        return _to_draw(command, rules, BLOWER, number)

    return perform(session, "game.call", CALL, work)


def undo_ball(session: Session, rules: Rules, ball: Ball, number: int | None = None) -> ClosedGame:
    """Take back the last ball. It is named, so that a double click takes back only one."""

    def work(command: Command) -> ClosedGame:
        game = _to_draw(command, rules, BLOWER, number)
        if game.balls[-1:] != (ball,):
            raise BadInput("bad_balls", f"{ball} is not the last ball called, so it cannot be taken back.")
        _record_calls(command, game, [None])
        return _to_draw(command, rules, BLOWER, number)

    return perform(session, "game.undo", CALL, work)


def confirm_draw(session: Session, rules: Rules, written: str, number: int | None = None) -> Result:
    """Grade the closed game on these balls, which must begin with any already entered."""
    balls = rules.read_draw(written)

    def work(command: Command) -> Result:
        game = _to_draw(command, rules, BLOWER, number)
        if balls[: len(game.balls)] != game.balls:
            raise BadInput(
                "bad_balls",
                f"{rules.title} game {game.number} already has {' '.join(game.balls)} entered, and these balls "
                "do not begin with those. Undo any that are wrong on the Draw screen.",
            )
        _record_calls(command, game, balls[len(game.balls) :])
        return end_game(command, rules, game.number, balls, BLOWER)

    return perform(session, "game.draw", CALL, work)


def draw_at_random(session: Session, rules: Rules, number: int | None = None) -> Result:
    """Draw and grade in one commit, so that no ball is seen before all are fixed."""

    def work(command: Command) -> Result:
        game = _to_draw(command, rules, RANDOM, number)
        rest = rules.random_balls(game.balls, SystemRandom())
        return end_game(command, rules, game.number, game.balls + rest, RANDOM)

    return perform(session, "game.draw", CALL, work)


def _to_draw(command: Command, rules: Rules, method: str, number: int | None) -> ClosedGame:
    game = closed_game(command.store, rules)
    if game is None:
        selling = open_number(command.store, rules)
        raise Refusal("game_not_closed", f"No {rules.title} game is waiting for its balls. Close game {selling} first.")
    if number not in (None, game.number):
        raise Refusal("game_not_closed", f"{rules.title} game {number} is not the one being drawn: {game.number} is.")
    if game.method != method and not command.house.practice:
        how = "with the blower, so enter its balls" if game.method == BLOWER else "at random, so it takes no balls"
        raise Refusal("not_allowed", f"{rules.title} game {game.number} was closed to be drawn {how}.")
    return game


def _record_calls(command: Command, game: ClosedGame, calls: Sequence[Ball | None]) -> None:
    key, number = game.rules.key, game.number
    last = command.store.newest(models.Call, "step", game=key, number=number)
    steps = enumerate(calls, last.step + 1 if last else 1)
    command.entry.add_many(
        models.Call, [{"game": key, "number": number, "step": step, "ball": ball} for step, ball in steps]
    )
