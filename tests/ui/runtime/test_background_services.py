"""Several stations, the game clock, the boards and the customer display."""

import json
import os
import subprocess
import sys
from http.client import HTTPConnection

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from pos.counter.drawing import draws
from pos.counter.drawing.game_clock import BALL_MS
from pos.games import GAMES
from pos.ui.counter.draw.draw_screen import DrawScreen
from pos.ui.office.devices_screen import DevicesScreen
from pos.ui.widgets.parts import Button
from tests.support.house_fixture import KENO, LOW_BALLS, PASSWORD
from tests.support.postgres_server import free_port

TWO_MONITORS = """
from PySide6.QtWidgets import QApplication, QWidget
from pos.ui.displays.customer_display import CustomerDisplay
application, counter, display = QApplication([]), QWidget(), CustomerDisplay()
counter.show()
for monitor in ("second", "third"):
    print(display.put_on(monitor, counter), display.isVisible(), display.screen().name(), display.isFullScreen())
"""


def words_on(display):
    return " ".join(label.text() for label in display.findChildren(QLabel) if label.isVisible())


@pytest.mark.engines("sqlite", "postgres")
def test_every_station_shows_the_last_call_and_follows_the_close_and_the_draw(driver, lounge, open_window):
    lounge.hire("Cal", "caller")
    driver.scan(lounge.sell().code)
    caller = open_window(station=2, clock=lounge.clock)
    caller.type(f"Cal\r{PASSWORD}\r")
    caller.click("Keno", "Last call")
    driver.until(lambda: {"LAST CALL 0:15", "Keno 1"} <= set(driver.words().splitlines()))
    lounge.clock.at += 15_000
    driver.until(lambda: driver.workspace.header.games["keno"].text() == "#2")
    assert "LAST CALL" not in driver.words()
    draws.confirm_draw(lounge.ann, KENO, LOW_BALLS)
    driver.until(lambda: driver.workspace.pay.headline.text() == "WINNER $12.00")


def test_the_clock_draws_and_the_caller_is_told_what_to_announce(driver, lounge):
    lounge.set(fantan__clock="on", fantan__method="random", approve_wins_over="1")
    for corners in ("1 2", "3 4"):
        lounge.sell(corners, rules=GAMES["fantan"], games=2)
    driver.press("F3")
    driver.click("Fan Tan", "Close game 1", "Close the game")
    driver.until(lambda: driver.workspace.station.state.games["fantan"].closed.sealed)
    driver.until(lambda: driver.workspace.header.titles["fantan"].text() == "Fan Tan 6:00")
    lounge.clock.at += BALL_MS
    driver.until(lambda: "Corner" in driver.workspace.screen_of(DrawScreen).call.text())
    lounge.clock.at += BALL_MS
    driver.until(lambda: "Announce: multi-game ticket" in driver.notice)


def test_the_customer_sees_their_ticket_its_price_and_its_result(driver, lounge):
    code = lounge.winner()
    driver.press("Alt+D")
    driver.click(
        driver.workspace.screen_of(DevicesScreen).form.entries["monitor.customer"].findChildren(Button)[-1], "Save"
    )
    display = driver.workspace.station.background.displays["customer"]
    assert words_on(display) == "Silver Fern Welcome"
    driver.press("F1")
    driver.type("5r 7l")
    assert (display.card.marked, display.headline.text()) == ({"5R", "7L"}, "Moko game 1  ·  $0.60")
    driver.scan(code)
    assert (display.headline.text(), display.total.text()) == ("WINNER $12.00", "You receive $11.40")
    assert (display.card.marked, len(display.card.lit)) == ({"1", "2"}, 20)
    driver.press("F12")
    driver.scan(code)
    assert ("ALREADY PAID" in (words := words_on(display)), "Ann" in words, code in words) == (True, False, False)
    driver.press("Alt+O")
    assert words_on(display) == "Silver Fern This window is closed"


def test_a_display_fills_the_other_monitor_and_never_covers_the_counter(tmp_path):
    screens = [
        {"name": name, "x": x, "y": 0, "width": 1280, "height": 720} for name, x in (("own", 0), ("other", 1280))
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    said = subprocess.check_output(
        [sys.executable, "-c", TWO_MONITORS],
        env={**os.environ, "QT_QPA_PLATFORM": "offscreen:configfile=screens.json"},
        cwd=tmp_path,
        text=True,
    )
    assert said.splitlines() == ["True True other True", "False False other True"]


def test_a_full_screen_board_lights_the_balls_and_any_key_closes_it(driver, lounge):
    driver.press("F3", "Alt+X", "F8", "F5")
    board = driver.workspace.station.background.board_here
    draws.close_game(lounge.ann, KENO)
    draws.call_ball(lounge.ann, KENO, "17")
    driver.until(lambda: board.card.lit == ("17",))
    assert (board.isFullScreen(), board.heading.text(), board.stale.isVisible()) == (True, "Game 1", False)
    QTest.keyClick(board, Qt.Key.Key_Escape)
    assert not board.isVisible()


def test_a_manager_starts_the_page_and_it_outlasts_their_sign_in(driver, lounge):
    def status():
        (connection := HTTPConnection("127.0.0.1", port)).request("GET", "/")
        return connection.getresponse().status

    lounge.wire(board__port=str(port := free_port()))
    driver.press("Alt+D", "F6", "F7")
    assert f"The keno board is at http://127.0.0.1:{port}/" in driver.words()
    driver.press("Esc", "Alt+O")
    assert status() == 200
    driver.window.close()
    with pytest.raises(ConnectionRefusedError):
        status()


def test_a_game_that_the_clock_closed_does_not_keep_an_empty_desk_unlocked(driver, lounge):
    lounge.set(moko__clock="on")
    driver.press("F3", "F5", "F11")
    assert not driver.workspace.drawing
    driver.type("5r")
    assert driver.workspace.drawing
