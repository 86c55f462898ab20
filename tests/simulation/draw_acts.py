"""The simulation's draws: with the blower, at random on request, and sealed by the game clock."""

from functools import partial
from random import Random
from unittest.mock import patch

from pos.counter.core.game_state import draw_of, load_result
from pos.counter.drawing import draws
from pos.counter.drawing.corrections import cancel_game, correct_draw
from pos.counter.drawing.game_clock import tick
from pos.counter.tickets.judging import check_ticket
from pos.games import GAMES
from tests.simulation import model as paper
from tests.simulation.model import require
from tests.simulation.players import any_balls, is_a_draw

CLOCK_MINUTES, BALL_MS = 5, 2000


class DrawActs:
    def start_random_draws(self):
        """Seeded, so that a house that fails will fail again."""
        self.enter_context(patch.object(draws, "SystemRandom", lambda: Random(self.chance.random())))
        self._set_method("keno", at_random=True)

    def change_method(self):
        self._set_method(self.chance.choice(paper.GAMES), at_random=self.chance.random() < 0.6)

    def call(self):
        game = self.chance.choice((*paper.GAMES, "keno"))
        balls = any_balls(game, self.chance)
        if self.model.drawn[game] + 1 == self.model.selling[game] or self.chance.random() < 0.05:
            self._close(game)
        else:
            self.draw(game, balls)

    def draw(self, game, balls):
        """Its next game, closing it if need be. The balls are used only if they are to be typed and none is known."""
        model, rules, number = self.model, GAMES[game], self.model.drawn[game] + 1
        if number == model.selling[game]:
            self._close(game)
        balls = self.known_balls.get((game, number), balls)
        typed = partial(draws.confirm_draw, self.session, rules, balls)
        if (game, number) not in model.at_random:
            self._end_game(game, number, balls, typed)
        elif (game, number) != self.sealed:
            if self.chance.random() < 0.1:
                self.both(partial(require, False, "not_allowed"), typed, moves_money=False)
            result = self.send(partial(draws.draw_at_random, self.session, rules))
            assert is_a_draw(game, result.balls), result.balls
            self._end_game(game, number, " ".join(result.balls), lambda: result)
            self.seen["drawn on request"] += 1
        elif self.chance.random() < 0.3:
            self.lounge.clock.at = max(self.lounge.clock.at, self.last_ball_at + 15_000)  # the clock has gone away
            self._end_game(game, number, balls, partial(draws.draw_at_random, self.session, rules))
            self.seen["sealed, and finished on request"] += 1
        else:
            # A time that was set back may have crept up to just before the last ball, when no other is due yet.
            if 0 < self.last_ball_at - self.lounge.clock.at <= BALL_MS:
                self.lounge.clock.at = self.last_ball_at
            self._tick(len(balls.split()) - self.balls_shown)
            model.controls.person = None
            self._end_game(game, number, balls, partial(self._last_tick, game, number))
            self.seen["drawn by the clock"] += 1

    def run_game_clock(self):
        """It closes a game, seals its balls and shows some. Business goes on, and `call` finishes it."""
        model, ready = self.model, sorted(self.model.random_games)
        for game in self._some([each for each in ready if model.drawn[each] + 1 == model.selling[each]], 1):
            if self.sealed:
                return self.draw(self.sealed[0], "")
            self.lounge.set(**{f"{game}__clock": "on", f"{game}__clock_minutes": str(CLOCK_MINUTES)})
            tick(self.lounge.house)
            self.lounge.clock.at += CLOCK_MINUTES * 60_000
            self.sealed = game, model.selling[game]
            model.close_game(game)
            for _ in ("close", "wind", "seal"):
                tick(self.lounge.house)
            self.lounge.set(**{f"{game}__clock": "off"})
            tick(self.lounge.house)
            [(secret,)] = self._of_sealed_game("SELECT secret FROM sealed_draw")
            balls = secret.split()[1:]
            assert is_a_draw(game, balls), balls
            self.known_balls[self.sealed], self.balls_shown = " ".join(balls), 0
            self._tick(self.chance.randint(0, len(balls)))
            for ticket in self._some([t for t in model.on_game[self.sealed] if t in self.codes and not t.ended], 1):
                check = partial(check_ticket, self.session, self.codes[ticket])
                self.both(lambda: "pending", check, lambda verdict: verdict.status, moves_money=False)
        return None

    def cancel(self):
        game = self.chance.choice(paper.GAMES)
        self._end_game(game, self.model.drawn[game] + 1, "", partial(cancel_game, self.session, GAMES[game], "A jam"))

    def correct(self):
        game = self.chance.choice(paper.GAMES)
        number, balls = self.model.drawn[game] - self.chance.choice((0, 0, 1, 3, 30)), any_balls(game, self.chance)
        if self.balls.get((game, number)) in (None, "", balls):
            return
        act = partial(correct_draw, self.session, GAMES[game], number, balls, "Misheard")
        if (game, number) in self.model.at_random:
            self.both(partial(require, False, "not_allowed"), act, moves_money=False)
        else:
            self._end_game(game, number, balls, act, lambda correction: correction.result.wins_cents)
            self.unsettled += self.model.on_game[game, number]

    def _set_method(self, game, at_random):
        self.lounge.set(**{f"{game}__method": "random" if at_random else "blower"})
        (self.model.random_games.add if at_random else self.model.random_games.discard)(game)

    def _close(self, game):
        close = partial(draws.close_game, self.session, GAMES[game])
        self.both(partial(self.model.close_game, game), close, moves_money=False)

    def _tick(self, balls):
        """The clock shows that many more of the sealed balls, in their order."""
        for _ in range(balls):
            self.lounge.clock.at += BALL_MS
            tick(self.lounge.house)
        self.balls_shown, self.last_ball_at = self.balls_shown + balls, self.lounge.clock.at
        shown = [ball for (ball,) in self._of_sealed_game('SELECT ball FROM "call"', "ORDER BY step")]
        assert shown == self.known_balls[self.sealed].split()[: self.balls_shown], self.acts
        self.lounge.clock.at += BALL_MS

    def _last_tick(self, game, number):
        tick(self.lounge.house)
        with self.lounge.house.reading() as store:
            return load_result(store, draw_of(store, GAMES[game], number))

    def _of_sealed_game(self, select, order=""):
        game, number = self.sealed
        return self.lounge.sql(f"{select} WHERE game = :game AND number = :number {order}", game=game, number=number)

    def _end_game(self, game, number, balls, act, read=lambda result: result.wins_cents):
        self.both(partial(self.model.end_game, game, number, balls), act, read, moves_money=False)
        self.balls[game, number] = balls
        self.sealed = None if self.sealed == (game, number) else self.sealed
        known = {*self.owed, *self.held}
        self.owed += [t for t in self.model.on_game[game, number] if t.results and t in self.codes and t not in known]
