import pytest
from PySide6.QtCore import QPoint

from pos.counter.core.incident_kinds import IncidentKind
from pos.ui import theme
from pos.ui.review.review_screen import ReviewScreen
from tests.support.house_fixture import PASSWORD
from tests.support.pseudo_language import clipped
from tests.support.reviews import hire_auditor, look_up, raise_for_review


@pytest.fixture
def raised(lounge):
    """Three exceptions of Ann's. Ida took part in the second."""
    ida = hire_auditor(lounge)
    lounge.sell("1")
    code = lounge.winner()
    look_up(lounge.ann, 1, 3_00)
    lounge.pay(code)
    return (
        raise_for_review(lounge.ann, 1, 2, detail="Ann sold these tickets, and entered the balls."),
        raise_for_review(lounge.ann, kind=IncidentKind.CONTROL_CHANGED, approver=ida),
        raise_for_review(lounge.ann, 2, kind=IncidentKind.LATE_PAY),
    )


@pytest.fixture
def ida(lounge, raised, open_window):
    driver = open_window(theme.SMALLEST_WINDOW, clock=lounge.clock)
    driver.type(f"Ida\r{PASSWORD}\r")
    return driver


def test_the_queue_is_worked_by_keyboard(ida, raised):
    first, second, third = raised
    ida.press("Ctrl+R")
    for words in ("3 are open", f"Exception {first}: Win on own draw", "Looked up by Ann", "Ticket 2: Keno game 1"):
        assert words in ida.words()
    assert "3/2/26 12:00 PM  Ann at station 1" in ida.words()
    assert clipped(ida.window) == set()
    ida.press("F12")
    assert ida.notice == "Note is required."
    ida.type("The recording agrees")
    ida.press("Down")
    assert ida.field("Note").text() == ""
    ida.press("Up", "F12")
    assert (ida.notice, "2 are open" in ida.words()) == (f"Exception {first} is reviewed.", True)
    assert "You took part in this" in ida.words()
    ida.type("I approved it")
    ida.press("F12")
    assert f"exception {second} stays open" in ida.notice
    assert f"Exception {third}: Late pay" in ida.words()
    ida.type("A regular")
    ida.press("F12")
    assert "1 is open" in ida.words()
    assert "Note by Ida, which is not its review: I approved it" in ida.words()
    ida.press("F7")
    assert "Writers compared for 2/1/26 to 3/2/26" in ida.words()


def test_the_queue_and_the_audit_log_are_worked_by_touch(ida, raised, lounge):
    ida.click("Review", "Keyboard")
    view = ida.workspace.screen_of(ReviewScreen).queue.work.view
    assert clipped(ida.window) == set()
    ida.click("Keyboard")
    ida._click_at(view.viewport(), view.visualRect(view.model().index(2)).topLeft() + QPoint(20, 20), False)
    ida.click("Keyboard", "o", "k", "Add note")
    assert ida.notice == f"Exception {raised[2]} is reviewed."
    lounge.clock.set("2026-03-03T12:00:00-08:00")
    ida.workspace.go(ReviewScreen)
    ida.wait()
    ida.click("Audit log: 1 due")
    assert "DUE since 3/3/26" in ida.words()
    ida.click("o", "k", "In order")
    assert (ida.notice, "Ida: In order. ok" in ida.words()) == ("It is in the audit log.", True)
    assert "Next due 3/4/26" in ida.words()


def test_a_manager_is_told_how_many_are_open_before_closing_the_day(raised, driver):
    driver.workspace.dismiss()
    driver.press("Alt+B", "F5")
    assert "3 exceptions are open for review." in driver.words()
