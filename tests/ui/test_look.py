"""The window on a small screen, its header and tabs, and the color of its answers."""

import pytest
from PySide6.QtCore import QSize

from pos.ui.office.devices_screen import DevicesScreen
from pos.ui.shell.rail import Rail
from pos.ui.theme import SMALLEST_WINDOW
from pos.ui.widgets.icons import SHAPES
from pos.ui.widgets.parts import Button, column, frame, label, scrolling
from tests.support.house_fixture import PASSWORD
from tests.support.pseudo_language import clipped


@pytest.fixture
def small(lounge, open_window):
    lounge.set(poker="on")
    made = open_window(SMALLEST_WINDOW, clock=lounge.clock)
    made.type(f"Ann\r{PASSWORD}\r")
    return made


def in_full_view(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


def test_the_check_notices_what_is_off_the_bottom_squeezed_or_overlapped(open_window):
    def faults(part, height):
        part.setFixedHeight(height)
        driver.window.turn_to(part)
        driver.wait()
        return clipped(driver.window)

    def buttons():
        return frame(column(*(Button(words, print) for words in ("One", "Two", "Three"))))

    driver = open_window(SMALLEST_WINDOW)
    assert faults(buttons(), 200) == faults(scrolling(buttons()), 100) == set()
    assert faults(buttons(), 100) == {"One", "Two", "Three"}
    assert faults(frame(column(label("Change due", "huge"))), 20) == {"Change due"}
    assert faults(frame(column(label("Top"), None, label("Bottom"))), 700) == {"Bottom"}
    assert faults(scrolling(frame(column(label("Out of reach")))), 700) == {"Out of reach"}


def test_the_window_never_needs_more_than_the_screen_has_free(open_window):
    window = open_window().window
    window.fit_within(QSize(1280, 672))  # 1080p at 150%, less the taskbar
    assert window.minimumSize() == QSize(1024, 640)
    window.fit_within(QSize(1097, 576))  # at 175%
    assert window.minimumHeight() < 576


def test_a_manager_reaches_every_tab_by_touch_in_the_smallest_window(small):
    rail, reached = small.window.findChild(Rail), set()
    tabs = {screen: tab for screen, tab in rail.tabs.items() if tab.isVisible()}
    for _ in range(2):
        for screen, tab in tabs.items():
            if screen not in reached and in_full_view(tab):
                small.click(tab)
                assert isinstance(small.workspace.front, screen)
                assert (tab.height() >= 44, tab.icon_name in SHAPES) == (True, True)
                reached.add(screen)
        assert in_full_view(rail.more)
        small.click(rail.more)
    assert (reached, len(reached)) == (set(tabs), 15)
    devices = rail.tabs[DevicesScreen]
    small.press("F1")
    assert not in_full_view(devices)
    small.press("Alt+D")
    assert in_full_view(devices)
    small.window.resize(1024, 768)
    small.wait()
    assert (rail.more.isVisible(), all(map(in_full_view, tabs.values()))) == (False, True)


def test_the_header_tells_the_houses_time_and_shows_only_games_on_sale(small, lounge):
    header = small.workspace.header
    assert header.time.text() == "12:00 PM"
    lounge.clock.set("2026-03-02T21:07:00+00:00")
    lounge.set(fantan__enabled="off", locale="zh_cn")
    small.until(lambda: header.time.text() == "13:07")
    assert [key for key, number in header.games.items() if number.isVisible()] == ["moko", "keno"]


@pytest.mark.parametrize(
    ("counted", "result", "tone"), [("990", "short", "warn"), ("1002", "over", "warn"), ("1000", "balanced", "good")]
)
def test_only_a_drawer_that_balances_is_green(small, counted, result, tone):
    def sign_for_the_cage():
        small.type("Cy")
        small.press("F11")

    notice = small.workspace.notice
    small.press("F4")
    small.type(counted)
    small.press("F12")
    sign_for_the_cage()
    assert (result in notice.text.lower(), notice.tone) == (True, tone), small.words()
    assert clipped(small.window) == set()
    small.press("Alt+B", "F6")
    small.type(f"1\r{counted}\rCounted twice")
    small.press("F11")
    sign_for_the_cage()
    assert (f"{result}." in notice.text, notice.tone) == (True, tone), small.words()
    small.press("F5", "F11")
    assert ("The day is closed" in notice.text, notice.tone) == (True, tone), small.words()
