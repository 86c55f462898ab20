"""Badges and players' cards, through the real window, printer and scanners."""

import os
from functools import partial

import pytest
from PySide6.QtWidgets import QLineEdit

from pos.counter.accounts.cards import issue_card, record_identity
from pos.counter.staff.badges import issue_badge
from pos.counter.staff.staff import change_own_password
from pos.records.badges import read_identity
from pos.ui.counter.draw.draw_screen import DrawScreen
from pos.ui.shell.idle_lock import IdleLock
from pos.ui.terminal.game import TerminalGame
from pos.ui.terminal.window import TerminalWindow
from tests.support.house_fixture import PASSWORD
from tests.support.printer_simulator import plug_in_pty, unplug_pty

PIN = "2468"


def badge_for(lounge, session, name):
    change_own_password(session, PASSWORD, pin=PIN)
    return issue_badge(lounge.ann, name).code


def on_screen(driver):
    return driver.words() + " ".join(entry.text() for entry in driver.window.findChildren(QLineEdit))


def lock(driver):
    driver.window.wedge.last_touched -= 3600
    driver.workspace.findChild(IdleLock)._lock_if_idle()
    driver.wait()


@pytest.fixture
def card(lounge):
    lounge.open_account("Pat", 50_00)
    record_identity(lounge.ann, "Pat", read_identity("1980-01-31", "Nevada license", "NV1234567"))
    return issue_card(lounge.ann, "Pat", PASSWORD).code


@pytest.mark.parametrize("gap_ms", [4, 70], ids=["fast", "slow"])
def test_a_scan_and_a_pin_sign_in_approve_and_unlock(lounge, open_window, gap_ms):
    avas, anns = badge_for(lounge, lounge.hire("Ava", "approver"), "Ava"), badge_for(lounge, lounge.ann, "Ann")
    lounge.open_account("Pat")
    driver = open_window(clock=lounge.clock)
    scan = partial(driver.type, gap_ms=gap_ms)
    scan(f"{anns}\r")
    assert ("Badge PIN for Ann" in driver.words(), anns[:8] in on_screen(driver)) == (True, False)
    driver.type(f"{PIN}\r")
    driver.type("5r 6r")
    scan(f"{avas}\r")
    assert (driver.workspace.front, driver.notice[:26]) == (driver.workspace.sell, "That is Ava's staff badge.")
    assert avas[:8] not in on_screen(driver)
    driver.press("Alt+A")
    driver.type("Pat\r")
    driver.press("Alt+X", "F9")
    driver.type(f"{PASSWORD}\r{PASSWORD}")
    driver.press("F11")
    scan(f"{avas}\r")
    assert (driver.field("Supervisor's name").text(), avas[:8] in on_screen(driver)) == ("Ava", False)
    driver.type(PIN)
    driver.press("F11")
    assert lounge.sql("SELECT approver_id FROM journal WHERE kind = 'account.password'") == [(2,)]
    lock(driver)
    scan(f"{avas}\r")
    driver.type(f"{PIN}\r")
    assert ("someone else is signed in" in driver.words(), driver.workspace.isEnabled()) == (True, False)
    scan(f"{anns}\r")
    driver.type(f"{PIN}\r")
    assert driver.workspace.isEnabled()


def test_a_serial_scanner_signs_in_and_unlocks(lounge, open_window, tmp_path, caplog):
    caplog.set_level("INFO", "pos.scanning.serial_scanner")
    code, port = badge_for(lounge, lounge.hire("Cal", "caller"), "Cal"), tmp_path / "scanner"
    lounge.wire(scanner__url=f"serial:{port}")
    ends = plug_in_pty(port)
    driver = open_window(clock=lounge.clock)
    for connections in (1, 2):
        driver.until(lambda count=connections: caplog.text.count("is connected") == count)
        os.write(ends[0], f"{code}\r".encode())
        driver.until(lambda: "Badge PIN for Cal" in driver.words())
        driver.type(f"{PIN}\r")
        assert driver.workspace.isEnabled()
        lock(driver)
    driver.window.close()
    unplug_pty(port, ends)


def test_a_manager_prints_a_badge_and_revokes_it(lounge, plug_in, open_window):
    lounge.hire("Bo", "writer")
    lounge.wire(printer__url=(printer := plug_in()).url)
    driver = open_window((1024, 640), clock=lounge.clock)
    driver.type(f"Ann\r{PASSWORD}\r")
    driver.click("Staff", "Bo\n", "Print a badge")
    assert driver.notice == "Hand the badge to Bo, who must sign in and set a PIN before it works."
    driver.scan(code := printer.codes()[0])
    assert "That is Bo's staff badge" in driver.notice
    driver.press("F7", "F11")
    driver.scan(code)
    assert driver.notice == "That staff badge no longer works. Give it to a manager."


def test_a_new_person_chooses_their_own_password_first(lounge, open_window):
    lounge.own_passwords = False
    lounge.hire("Cal", "caller")
    driver = open_window(clock=lounge.clock)
    driver.type(f"Cal\r{PASSWORD}\r")
    assert "Somebody else set your password" in driver.words()
    driver.type("my very own\rmy very own\r")
    assert driver.workspace.front is driver.workspace.screen_of(DrawScreen)


def test_a_badge_with_an_expired_password_asks_for_the_old_one_and_keeps_its_pin(lounge, open_window):
    code = badge_for(lounge, lounge.ann, "Ann")
    lounge.set(password_days="1")
    lounge.clock.at += 23 * 3600_000
    lounge.set(casino="Golden Fern")
    lounge.clock.at += 3600_000
    driver = open_window(clock=lounge.clock)
    driver.scan(code)
    driver.type(f"{PIN}\r")
    driver.type(f"{PASSWORD}\rmy very own\rmy very own\r")
    driver.press("Alt+O")
    driver.scan(code)
    driver.type(f"{PIN}\r")
    assert driver.workspace.station.state.person.name == "Ann"


def test_an_account_is_opened_played_and_emptied_with_no_password_typed(lounge, plug_in, open_window):
    lounge.set(accounts="on")
    lounge.wire(printer__url=(printer := plug_in()).url)
    driver = open_window((1024, 640), clock=lounge.clock)
    driver.type(f"Ann\r{PASSWORD}\r")
    driver.press("Alt+A", "F5", "F6")
    driver.type("Sam\r7/4/1975\rPassport\rX99887766")
    driver.press("F11")
    [code] = printer.codes()
    driver.press("F6")
    driver.type("20")
    driver.press("F11", "F1")
    driver.type("5r 6r")
    driver.scan(code)
    assert "That is Sam's player's card" in driver.notice
    driver.press("Alt+Q")
    driver.scan(code)
    assert (driver.field("Account").text(), lounge.account_money("Sam")) == ("Sam", (20_00, 0))
    driver.press("F11")
    [(price,)] = lounge.sql("SELECT price_cents FROM ticket")
    driver.press("Alt+A")
    driver.scan(code)
    assert "ID: Passport …7766, born 7/4/75. Has a card." in driver.words()
    driver.press("F7")
    driver.type("5")
    driver.press("F11")
    driver.scan(code)
    driver.press("F11")
    assert lounge.account_money("Sam") == (15_00 - price, 0)
    driver.press("Alt+X", "F4", "F7", "F11")
    driver.scan(code)
    assert "no longer works" in driver.notice


@pytest.mark.parametrize("gap_ms", [4, 70], ids=["fast", "slow"])
def test_a_card_signs_in_at_a_terminal(lounge, card, open_window, gap_ms):
    newer = issue_card(lounge.ann, "Pat", PASSWORD).code
    terminal = open_window(clock=lounge.clock, kind=TerminalWindow)
    terminal.type(f"{card}\r", gap_ms)
    assert "no longer works" in terminal.words()
    terminal.press("Esc")
    terminal.type(f"{newer}\r", gap_ms)
    assert isinstance(terminal.window.page, TerminalGame)
    terminal.scan(newer)
    assert "Pat is signed in here" in terminal.words()
