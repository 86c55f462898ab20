from math import atan2, tau

from pos.counter.station.poker_table import table_at
from pos.games.money_poker import SEATS
from pos.ui.players.players_screen import PlayersScreen
from pos.ui.theme import SMALLEST_WINDOW
from tests.support.house_fixture import PASSWORD
from tests.support.pseudo_language import clipped


def test_any_number_of_players_sit_clockwise_and_one_has_the_turn(lounge, open_window):
    lounge.set(poker="on")
    driver = open_window(SMALLEST_WINDOW, clock=lounge.clock)
    driver.type(f"Ann\r{PASSWORD}\r")
    driver.press("Alt+A")
    felt = driver.workspace.screen_of(PlayersScreen).poker.felt
    for players in SEATS:
        driver.press("F9")
        for seat in [0, 1] if players == 2 else [players - 1]:  # the others keep their seats
            driver.fill(f"Seat {seat + 1}" if seat else "Dealer", "ABCDEFGHI"[seat])
        driver.click("Deal")
        places = [seat.geometry().center() - felt.rect().center() for seat in felt.seats]
        angles = [atan2(place.y(), place.x()) for place in places]
        from_dealer = [(angle - angles[0]) % tau for angle in angles]
        assert (len(set(from_dealer)), from_dealer) == (players, sorted(from_dealer))
        turns = [seat.property("turn") for seat in felt.seats]
        assert (turns.count("yes"), turns.index("yes")) == (1, table_at(lounge.ann).series.turn)
        assert clipped(driver.window) == set()
