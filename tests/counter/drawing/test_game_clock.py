from contextlib import closing
from dataclasses import replace

import pytest

from pos.books.audit import audit
from pos.counter.core.house import open_house
from pos.counter.drawing import draws
from pos.counter.drawing.board_state import read_board
from pos.counter.drawing.corrections import cancel_game
from pos.counter.drawing.game_clock import BALL_MS, GameClock, tick
from pos.counter.station.state import load_station_state
from pos.reports.search import find_result
from tests.support import racers
from tests.support.house_fixture import KENO, LOW_BALLS, refused
from tests.support.reports import report_text
from tests.support.waiting import until

pytestmark = pytest.mark.engines("sqlite", "postgres")

MINUTE = 60_000


def after(lounge, ms=0):
    """Let the time pass and the clock catch up. Gives keno as a station sees it."""
    lounge.clock.at += ms
    for _ in range(3):
        tick(lounge.house)
    return load_station_state(lounge.ann).games["keno"]


def left(lounge, game):
    return game.countdown and game.countdown.words(lounge.clock())


@pytest.fixture
def drawing(lounge):
    """Game 1 of a clocked, random keno has just closed. Gives a ticket on it."""
    lounge.set(keno__clock="on", keno__method="random")
    sale = lounge.sell("top")
    after(lounge)
    after(lounge, 6 * MINUTE)
    return sale


def test_the_clock_of_a_game_that_is_turned_off_stops_once_its_tickets_have_played(lounge):
    lounge.set(keno__clock="on")
    lounge.sell(games=2)
    lounge.set(keno__enabled="off")
    for number in (1, 2):
        game = after(lounge)
        assert after(lounge, game.countdown.due_at - lounge.clock()).closed.number == number
        draws.confirm_draw(lounge.ann, KENO, LOW_BALLS)
    before = lounge.everything()
    assert (after(lounge, 60 * MINUTE).countdown, lounge.everything()) == (None, before)
    lounge.set(keno__enabled="on")
    assert left(lounge, after(lounge)) == "6:00"


def test_with_no_clock_on_nothing_is_written(lounge):
    before = lounge.everything()
    assert (after(lounge, 60 * MINUTE).countdown, lounge.everything()) == (None, before)


def test_games_close_every_six_minutes_without_drifting(lounge):
    lounge.set(keno__clock="on")
    assert left(lounge, after(lounge)) == "6:00"
    assert (after(lounge, 6 * MINUTE - 1).open_number, after(lounge, 1).open_number) == (1, 2)
    assert left(lounge, game := after(lounge, MINUTE)) == "5:00"
    assert (game.closed.balls, game.closed.sealed) == ((), False)  # a blower's balls are the caller's
    assert load_station_state(lounge.ann).games["moko"].countdown is None


def test_a_game_waits_for_the_one_before_and_then_gets_a_last_call(lounge):
    lounge.set(keno__clock="on")
    after(lounge)
    after(lounge, 6 * MINUTE)
    assert after(lounge, 10 * MINUTE).open_number == 2
    draws.confirm_draw(lounge.ann, KENO, LOW_BALLS)
    assert (left(lounge, after(lounge)), after(lounge, 15_000).open_number) == ("0:15", 3)


def test_missed_games_are_not_caught_up(lounge):
    lounge.set(keno__clock="on", keno__method="random")
    after(lounge)
    game = after(lounge, 180 * MINUTE)
    assert (game.open_number, left(lounge, game)) == (1, "0:15")
    game = after(lounge, 15_000)
    assert (game.open_number, left(lounge, game)) == (2, "6:00")


def test_the_countdown_follows_the_settings_and_a_clock_set_back(lounge):
    seen = []
    for change in ({"clock": "on"}, {"clock_minutes": "10"}, {"clock": "off"}, {"clock": "on"}):
        lounge.set(**{f"keno__{key}": value for key, value in change.items()})
        seen.append(left(lounge, after(lounge, MINUTE)))
    assert [*seen, left(lounge, after(lounge, -600 * MINUTE))] == ["6:00", "10:00", None, "10:00", "10:00"]


def test_a_last_call_sells_on_for_15_seconds_and_cannot_be_put_off(lounge):
    draws.give_last_call(lounge.ann, KENO, 1)
    after(lounge, 10_000)
    assert draws.give_last_call(lounge.ann, KENO)[1].words(lounge.clock()) == "0:05"
    assert lounge.sell().ticket.first_game == 1
    game = after(lounge, 5000)
    assert (game.open_number, game.countdown) == (2, None)
    draws.close_if_open(lounge.ann, KENO, 1)
    with lounge.refuses("draw_pending"):
        draws.give_last_call(lounge.ann, KENO)


def test_a_last_call_that_a_crash_cut_short_lapses(lounge):
    draws.give_last_call(lounge.ann, KENO)
    game = after(lounge, 60 * MINUTE)
    assert (game.open_number, game.countdown) == (1, None)


def test_nothing_shows_or_pays_ahead_of_the_board(lounge, drawing):
    [(secret,)] = lounge.sql("SELECT secret FROM sealed_draw")
    balls = tuple(secret.split()[1:])
    for shown in range(1, 21):
        game = after(lounge, BALL_MS)
        assert game.closed.balls == read_board(lounge.house).games[1].posted[0].balls == balls[:shown]
        assert (lounge.check(drawing.code).latest, game.results) == (None, ())
        assert report_text(lounge.ann, "games")[0].rows == ()
    assert " ".join(balls) not in str(lounge.everything()["journal"])
    for act in (lambda: lounge.pay(drawing.code), lambda: find_result(lounge.ann, KENO, 1)):
        with lounge.refuses("not_drawn"):
            act()
    assert after(lounge, BALL_MS).results[0].balls == lounge.check(drawing.code).latest.balls == balls
    assert "by the house" in str(report_text(lounge.ann, "games")[0].rows)
    assert audit(lounge.ann).problems == ()


def test_a_draw_that_was_cut_short_goes_on_with_the_same_balls(lounge, drawing):
    [(secret,)] = lounge.sql("SELECT secret FROM sealed_draw")
    after(lounge, BALL_MS)
    assert after(lounge, 60 * MINUTE).closed.balls == tuple(secret.split()[1:3])
    with lounge.refuses("not_allowed", "do not enter balls"):
        draws.call_ball(lounge.ann, KENO, "1")
    with lounge.refuses("not_allowed", "Let it finish"):
        draws.draw_at_random(lounge.ann, KENO)
    lounge.clock.at += MINUTE  # and no clock is running
    assert draws.draw_at_random(lounge.ann, KENO).balls == tuple(secret.split()[1:])


def test_cancelling_a_sealed_draw_takes_a_supervisor(lounge, drawing):
    lounge.hire("Ava", "approver")
    with refused("approval_needed", "has begun to draw"):
        cancel_game(lounge.ann, KENO, "Why")
    cancel_game(lounge.approved(), KENO, "Why")
    assert after(lounge, BALL_MS).results[0].cancelled


def test_one_process_runs_it_and_another_takes_over_when_that_one_dies(lounge):
    lounge.set(keno__clock="on")
    first = racers.process_context().Process(target=racers.keep_time, args=[lounge.house.home], daemon=True)
    first.start()
    until(lambda: load_station_state(lounge.ann).games["keno"].countdown)
    lounge.clock.at += 6 * MINUTE  # here, but not there
    with closing(open_house(lounge.house.home, lounge.clock)) as house:
        assert not house.store.process_lock("clock").acquire()
        second = GameClock(house)
        assert load_station_state(replace(lounge.ann, house=house)).games["keno"].open_number == 1
        first.kill()
        until(lambda: load_station_state(lounge.ann).games["keno"].open_number == 2)
        assert second.running
        second.stop()
