"""The rush drill, played in the real window on the real Sell and Pay screens."""

import pytest
from PySide6.QtWidgets import QLabel

from pos.games.rules import cells_of
from pos.money import plain_dollars
from pos.records.games import LAST_CALL_MS
from pos.ui.practice.drill_screen import DrillScreen
from tests.support.house_fixture import Clock
from tests.support.pseudo_language import PseudoCatalog, clipped, showing

KENO_ONLY, FIVE_CUSTOMERS, ONE_MINUTE = "Keno", "F5", "F10"


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def trainee(open_window, clock):
    return open_window((1024, 640), clock, practice=True)


def start(driver):
    driver.press("Alt+0", FIVE_CUSTOMERS, ONE_MINUTE)
    driver.click(KENO_ONLY)
    driver.press("F12")


def keno(driver):
    return driver.workspace.station.state.games["keno"]


def write(driver, wants, marks):
    play, keys = wants.play, driver.workspace.station.state.settings.wagers(wants.play.rules).keys_cents
    driver.press("F1")
    driver.click("Keno")
    if wants.quick_pick:
        driver.press("F9")
        driver.type(f"{play.spots}\r")
    else:
        driver.type(marks)
    if play.bet.rates:
        driver.press("F5")
        assert marks in [line.text() for line in showing(driver.workspace.prompt, QLabel)]
        for spots, cents in play.bet.rates:
            driver.fill(f"Rate on {spots}s", plain_dollars(cents))
        driver.press("F11")
    else:
        driver.press(f"F{5 + keys.index(play.bet.wager_cents)}")


def test_a_whole_drill_with_one_wrong_number(trainee, clock):
    workspace = trainee.workspace
    settings, room = workspace.station.state.settings, workspace.sell.size()
    start(trainee)
    drill, panel = workspace.screen_of(DrillScreen).drill, workspace.screen_of(DrillScreen).panel
    assert workspace.front is workspace.sell
    assert workspace.sell.height() >= room.height()
    for customer in drill.customers:
        clock.at += 8000
        wants, marks = customer.wants, panel.request.marks.text()
        if wants and not (wants.quick_pick or wants.play.groups or customer.change):
            right, *others = marks.split()
            wrong = next(cell for cell in map(str, range(1, 81)) if cell not in cells_of(wants.play.marks))
            marks = " ".join([wrong, *others])
        if wants:
            write(trainee, wants, marks)
        for _ in customer.brings:
            trainee.press("Alt+5")
        trainee.press("F12", "Alt+6", wait=False)  # before the paper has printed
        trainee.wait()
        if customer.change:
            assert panel.request.says.text().startswith("“Wait, ")
            trainee.press("Alt+5")
            trainee.click("Rewrite")
            trainee.press("Ctrl+A", "Backspace")
            write(trainee, customer.change.wants, panel.request.marks.text())
            trainee.press("F12", "F11", "Alt+6")
        trainee.until(lambda customer=customer: drill.finished or drill.customers[drill.place - 1] is not customer)

    assert workspace.front is workspace.screen_of(DrillScreen)
    assert workspace.header.isVisible()
    assert "0:40\nTime in all\n0:08\nPer customer\n0\nMissed their game\n1\nMistakes" in trainee.words()
    assert f"Wrong number: they wanted {right}, and got {wrong}." in trainee.words()
    assert workspace.station.state.settings == settings


def test_games_close_on_the_line_and_stopping_leaves_the_house_as_it_was(trainee, clock):
    workspace, settings = trainee.workspace, trainee.workspace.station.state.settings
    start(trainee)
    drill, panel, first = (
        workspace.screen_of(DrillScreen).drill,
        workspace.screen_of(DrillScreen).panel,
        keno(trainee).open_number,
    )

    def last_call():
        clock.at += 60_000 - LAST_CALL_MS
        trainee.until(lambda: keno(trainee).countdown and panel.time_left.text() == "LAST CALL 0:15")

    def close(number):
        clock.at += LAST_CALL_MS
        trainee.until(lambda: keno(trainee).results[0].number == number)
        trainee.wait()

    last_call()
    close(first)
    while drill.turn.wants is None:
        trainee.press("Alt+6")
    write(trainee, drill.turn.wants, panel.request.marks.text())
    trainee.press("F12")
    place = drill.place
    trainee.press("Alt+6")
    trainee.until(lambda: drill.place > place)
    last_call()
    trainee.press("Alt+0", "F11")
    assert f"They were in line for Keno game {first}, and missed it." in trainee.words()
    assert f"Stopped with {5 - place} customers in line." in trainee.words()
    close(first + 1)
    assert (keno(trainee).closed, keno(trainee).countdown, workspace.station.state.settings) == (None, None, settings)


def test_every_request_and_the_score_fit_a_longer_language(monkeypatch, open_window, clock):
    monkeypatch.setattr("pos.i18n.messages.catalog_for", lambda _: PseudoCatalog())
    driver = open_window((1024, 640), clock, practice=True)
    driver.press("Alt+0", "F7", "F12")
    drill, panel = driver.workspace.screen_of(DrillScreen).drill, driver.workspace.screen_of(DrillScreen).panel
    for place in range(1, 21):
        assert panel.request.marks.sizeHint().width() <= panel.request.marks.width()
        assert not clipped(panel)
        driver.press("Alt+6")
        driver.until(lambda place=place: drill.place > place)
    driver.wait()
    assert not clipped(driver.workspace.screen_of(DrillScreen))
    assert driver.window.size().toTuple() == (1024, 640)


def test_a_live_house_shows_no_drill(driver):
    driver.press("Alt+0")
    assert driver.workspace.front is driver.workspace.sell
    with pytest.raises(AssertionError, match="No key says"):
        driver.key("Drill")
