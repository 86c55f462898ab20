"""The Draw screen: closing a game, replacing a ball, and the winners."""

import pytest
from PySide6.QtWidgets import QTableView

from pos.counter.drawing import draws
from pos.counter.drawing.winners import SHOWN_MS
from pos.ui.counter.draw.draw_screen import DrawScreen
from pos.ui.widgets.game_tabs import GameTabs
from tests.support.house_fixture import ALL_RIGHT, KENO, LOW_BALLS, MOKO, PASSWORD

DRAWS = {KENO: LOW_BALLS.split(), MOKO: ALL_RIGHT.split()}


def call(driver, lounge, rules, count=20):
    draws.close_game(lounge.ann, rules)
    for ball in DRAWS[rules][:count]:
        draws.call_ball(lounge.ann, rules, ball)
    driver.press("F3")
    driver.click(rules.title)
    draw = driver.workspace.screen_of(DrawScreen)
    driver.until(lambda: len(draw.balls.balls) == count)
    return draw


def tabs(driver):
    return driver.workspace.screen_of(DrawScreen).findChild(GameTabs)


def winners(driver):
    return [
        [table.model().index(row, column).data() for column in (0, 1)]
        for table in driver.workspace.screen_of(DrawScreen).findChildren(QTableView)
        if table.isVisible()
        for row in range(table.model().rowCount())
    ]


@pytest.mark.parametrize(
    ("rules", "keys", "new", "count"),
    [(KENO, ["3", "F9", "4", "2", "\r"], "42", 5), (MOKO, ["3", "F9", "3", "l"], "3L", 4)],
    ids=["keno", "moko"],
)
def test_the_third_of_twenty_balls_is_replaced_in_five_keys(driver, lounge, rules, keys, new, count):
    call(driver, lounge, rules)
    for key in keys:
        (driver.type if len(key) == 1 else driver.press)(key)
    assert len(keys) == count <= 5
    assert f"with {new} in place 3" in driver.notice
    driver.press("F12", "F11")
    assert lounge.sql("SELECT balls FROM draw") == [(" ".join([*DRAWS[rules][:2], new, *DRAWS[rules][3:]]),)]


@pytest.mark.parametrize("first", [("board", "3"), ("balls", 3)], ids=["on the board", "in the list"])
def test_the_third_of_twenty_balls_is_replaced_in_two_touches(driver, lounge, first):
    draw = call(driver, lounge, KENO)
    touches = [first, ("board", "42")]
    for part, target in touches:
        driver.touch(getattr(draw, part), target)
    assert (len(touches), draw.balls.balls) == (2, ("1", "2", "42", *DRAWS[KENO][3:]))
    assert draw.board.lit == draw.balls.balls


def test_a_replacement_can_be_refused_or_dropped_and_calling_goes_on(driver, lounge):
    draw = call(driver, lounge, KENO, 4)
    driver.type("9")
    driver.press("F9")
    assert "from 1 to 4" in driver.notice
    driver.press("Backspace", "F9", "F9")
    assert draw.call.text() == "Replace 3 with…"
    driver.type("1\r")
    assert (driver.notice, draw.call.text()) == ("Number 1 has been called already.", "Replace 3 with…")
    driver.press("Esc")
    driver.type("50\r")
    driver.touch(draw.board, "2")
    driver.type("60\r70\r")
    assert draw.balls.balls == ("1", "60", "3", "4", "50", "70")


def test_a_ball_that_another_station_has_replaced_is_not_replaced_again(driver, lounge):
    draw = call(driver, lounge, KENO, 4)
    driver.touch(draw.balls, 2)
    draws.replace_ball(lounge.hire("Bo", "caller", station=2), KENO, 2, "2", "22")
    driver.until(lambda: "22" in draw.balls.balls)
    driver.type("33\r")
    assert (draw.balls.balls, draw.call.text()) == (("1", "22", "3", "4"), "Number 4")
    assert "2 is no longer in place 2" in driver.notice


def test_closing_a_game_asks_first(driver, lounge):
    driver.press("F3", "F5", "F5", "Enter")
    assert "Close Moko game 1?" in driver.words()
    driver.press("Esc")
    assert lounge.sql("SELECT game FROM game_close") == []
    driver.press("F5", "F11")
    assert lounge.sql("SELECT game FROM game_close") == [("moko",)]


def test_draw_opens_on_the_game_being_sold_unless_one_is_being_called_here(driver, lounge, open_window):
    driver.workspace.station.game = KENO
    driver.press("F3")
    assert tabs(driver).rules is KENO
    driver.click("Moko")
    driver.press("F5", "F11")
    driver.window.close()
    driver = open_window(clock=lounge.clock)
    driver.type(f"Ann\r{PASSWORD}\r")
    driver.press("F3")
    assert tabs(driver).rules is MOKO
    driver.type(ALL_RIGHT.replace(" ", ""))
    driver.press("F12", "F11", "F4", "F3")
    assert tabs(driver).rules is KENO


def test_a_game_that_is_turned_off_keeps_its_tab_until_its_tickets_have_played(driver, lounge):
    lounge.sell(games=2)
    lounge.set(keno__enabled="off", fantan__enabled="off")
    lounge.draw()
    driver.until(lambda: driver.workspace.station.state.games["keno"].results)
    driver.press("F3")
    assert tabs(driver).offered == [MOKO, KENO]
    driver.click("Keno")
    lounge.draw()
    driver.until(lambda: "Result of game 2" in driver.words())
    driver.press("F5")
    assert (driver.workspace.prompt, "Keno is turned off" in driver.words()) == (None, True)
    driver.click("Moko")
    assert tabs(driver).offered == [MOKO]


@pytest.mark.also_through_server
def test_the_winners_are_listed_largest_first_for_a_while_and_a_large_one_is_announced(driver, lounge):
    sales = [lounge.sell(marks) for marks in ("1", "79 80", "1 2 3 4 5 6 7 8", "1 2")]
    heard = []
    driver.workspace.station.sounds.played.connect(heard.append)
    call(driver, lounge, KENO)
    driver.press("F12", "F11")
    won = [lounge.check(sales[place].code) for place in (2, 3, 0)]
    assert winners(driver) == [[f"Ticket {each.ticket.number}", f"${each.win_cents / 100:,.2f}"] for each in won]
    assert "Announce: ticket 3 wins $" in driver.words()
    driver.press("F4", "F3")
    driver.click("Keno")
    assert (len(winners(driver)), heard) == (3, ["winner"])
    lounge.clock.at += SHOWN_MS
    driver.until(lambda: not winners(driver))
    assert "Announce: ticket" not in driver.words()
