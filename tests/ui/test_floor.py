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

from pos.counter import draws
from pos.counter.game_clock import BALL_MS
from pos.games import GAMES
from pos.ui.widgets.parts import Key
from tests.lounge import KENO, LOW_BALLS, PASSWORD
from tests.postgres_server import free_port

TWO_MONITORS = """
from PySide6.QtWidgets import QApplication, QWidget
from pos.ui.customer_display import CustomerDisplay
application, counter, display = QApplication([]), QWidget(), CustomerDisplay()
counter.show()
for monitor in ("second", "third"):
    print(display.put_on(monitor, counter), display.isVisible(), display.screen().name(), display.isFullScreen())
"""


def words_on(display):
    return " ".join(label.text() for label in display.findChildren(QLabel) if label.isVisible())


@pytest.mark.only_on("sqlite", "postgres")
def test_every_station_shows_the_last_call_and_follows_the_close_and_the_draw(hands, lounge, open_window):
    lounge.hire("Cal", "caller")
    hands.scan(lounge.sell().code)
    caller = open_window(station=2, clock=lounge.clock)
    caller.type(f"Cal\r{PASSWORD}\r")
    caller.click("Keno", "Last call")
    hands.until(lambda: {"LAST CALL 0:15", "Keno 1"} <= set(hands.words().splitlines()))
    lounge.clock.at += 15_000
    hands.until(lambda: hands.desk.header.games["keno"].text() == "#2")
    assert "LAST CALL" not in hands.words()
    draws.confirm_draw(lounge.ann, KENO, LOW_BALLS)
    hands.until(lambda: hands.desk.pay.headline.text() == "WINNER $12.00")


def test_the_clock_draws_and_the_caller_is_told_what_to_announce(hands, lounge):
    lounge.set(fantan__clock="on", fantan__method="random", approve_wins_over="1")
    for corners in ("1 2", "3 4"):
        lounge.sell(corners, rules=GAMES["fantan"], games=2)
    hands.press("F3")
    hands.click("Fan Tan", "Close game 1")
    hands.until(lambda: hands.desk.station.outlook.games["fantan"].closed.sealed)
    hands.until(lambda: hands.desk.header.titles["fantan"].text() == "Fan Tan 6:00")
    lounge.clock.at += BALL_MS
    hands.until(lambda: "Corner" in hands.desk.draw.call.text())
    lounge.clock.at += BALL_MS
    hands.until(lambda: "Announce: multi-game ticket" in hands.notice)


def test_the_customer_sees_their_ticket_its_price_and_its_result(hands, lounge):
    code = lounge.winner()
    hands.press("Alt+D")
    hands.click(hands.desk.devices.form.entries["monitor.customer"].findChildren(Key)[-1], "Save")
    display = hands.desk.station.floor.displays["customer"]
    assert words_on(display) == "Silver Fern Welcome"
    hands.press("F1")
    hands.type("5r 7l")
    assert (display.card.marked, display.headline.text()) == ({"5R", "7L"}, "Moko game 1  ·  $0.60")
    hands.scan(code)
    assert (display.headline.text(), display.total.text()) == ("WINNER $12.00", "You receive $11.40")
    assert (display.card.marked, len(display.card.lit)) == ({"1", "2"}, 20)
    hands.press("F12")
    hands.scan(code)
    assert ("ALREADY PAID" in (words := words_on(display)), "Ann" in words, code in words) == (True, False, False)
    hands.press("Alt+O")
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


def test_a_full_screen_board_lights_the_balls_and_any_key_closes_it(hands, lounge):
    hands.press("F3", "Alt+X", "F8", "F5")
    board = hands.desk.station.floor.board_here
    draws.close_game(lounge.ann, KENO)
    draws.call_ball(lounge.ann, KENO, "17")
    hands.until(lambda: board.card.lit == ("17",))
    assert (board.isFullScreen(), board.heading.text(), board.stale.isVisible()) == (True, "Game 1", False)
    QTest.keyClick(board, Qt.Key.Key_Escape)
    assert not board.isVisible()


def test_a_manager_starts_the_page_and_it_outlasts_their_sign_in(hands, lounge):
    def status():
        (connection := HTTPConnection("127.0.0.1", port)).request("GET", "/")
        return connection.getresponse().status

    lounge.wire(board__port=str(port := free_port()))
    hands.press("Alt+D", "F6", "F7")
    assert f"The tally board is at http://127.0.0.1:{port}/" in hands.words()
    hands.press("Esc", "Alt+O")
    assert status() == 200
    hands.window.close()
    with pytest.raises(ConnectionRefusedError):
        status()


def test_a_game_that_the_clock_closed_does_not_keep_an_empty_desk_unlocked(hands, lounge):
    lounge.set(moko__clock="on")
    hands.press("F3", "F5")
    assert not hands.desk.drawing
    hands.type("5r")
    assert hands.desk.drawing
