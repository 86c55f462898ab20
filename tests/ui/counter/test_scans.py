"""Slow and broken scans, other keyboard layouts, and what the Pay screen shows, through the real window."""

import os
import random
import threading
import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from pos.claim_code import find_codes, new_code, spaced
from pos.counter.drawing import draws
from pos.counter.selling.look_ups import look_up_ticket
from pos.ui.counter.draw.draw_screen import DrawScreen
from pos.ui.counter.sell.sell_screen import SellScreen
from pos.ui.counter.shift_screen import ShiftScreen
from pos.ui.office.search_screen import SearchScreen
from tests.support.house_fixture import KENO
from tests.support.printer_simulator import plug_in_pty, unplug_pty

ALT, KEYPAD = Qt.KeyboardModifier.AltModifier, Qt.KeyboardModifier.KeypadModifier
FRENCH = str.maketrans("0123456789", "à&é\"'(-è_ç")


def alt_codes(driver, text, *, echo=False):
    """With `echo`, the system types each character too, as Windows does."""
    driver.type("")  # some time after the last key
    for letter in text:
        driver.send(Qt.Key.Key_Alt, kinds=["Press"])
        for digit in f"{ord(letter):03}":
            driver.send(ord(digit), digit, ALT | KEYPAD)
        driver.send(Qt.Key.Key_Alt, kinds=["Release"])
        if echo:
            driver.send(0, letter)
    driver.wait()


def in_parts(driver, code):
    for part in (code[:2], code[2:12], code[12:21], code[21:]):
        driver.scan(part, ending="")


SCANNERS = {
    "a pause after the first digit": lambda driver, code: driver.scan(code, pauses={1: 60}),
    "a pause in the middle": lambda driver, code: driver.scan(code, pauses={12: 60}),
    "a pause before the last digits": lambda driver, code: driver.scan(code, pauses={22: 60}),
    "a pause in the prefix": lambda driver, code: driver.scan(f"]Q1{code}", "\r\n", pauses={2: 60, 27: 60}),
    "long pauses and no ending": in_parts,
    "slow": lambda driver, code: driver.type(f"]C1{code}\r", gap_ms=400),
    "slow and French": lambda driver, code: driver.type(f"$A&{code.translate(FRENCH)}\t", gap_ms=70),
    "by hand": lambda driver, code: driver.type(spaced(code)),
    "Alt codes": lambda driver, code: alt_codes(driver, f"{code}\r"),
    "Alt codes on Windows": lambda driver, code: alt_codes(driver, f"{code}\r", echo=True),
}


def calling(driver, lounge):
    draws.close_game(lounge.ann, KENO)
    driver.press("F3")
    driver.click("Keno")
    driver.until(driver.workspace.screen_of(DrawScreen).entry.isVisible)


def balls(driver):
    return driver.workspace.station.state.games["keno"].closed.balls


@pytest.mark.parametrize("scanner", SCANNERS)
def test_an_issued_code_is_a_scan_and_leaves_no_digit_behind(driver, lounge, scanner):
    code, workspace = lounge.winner(), driver.workspace

    def scan():
        SCANNERS[scanner](driver, code)
        assert (workspace.front, workspace.pay.headline.text(), workspace.pay.entry.text()) == (
            workspace.pay,
            "WINNER $12.00",
            "",
        )

    driver.press("Alt+G")
    driver.type("10 20 30 ")
    scan()
    assert [new_ticket.play.written for new_ticket in workspace.order.order.new_tickets] == ["10 20 30"]
    driver.press("Esc")
    scan()
    driver.press("F4")
    driver.type("12")
    scan()
    assert workspace.screen_of(ShiftScreen).entry.text() == "12"
    calling(driver, lounge)
    driver.type("7")
    scan()
    assert (workspace.screen_of(DrawScreen).entry.text(), balls(driver)) == ("7", ())


def test_typed_numbers_that_check_by_chance_stay_typed(driver, lounge):
    lists = (" ".join(map(str, random.Random(seed).sample(range(1, 81), 20))) for seed in range(999))
    typed = next(each for each in lists if find_codes(each[:-6]))
    driver.press("Alt+G")
    driver.type(typed)
    assert (driver.workspace.front, driver.field("Marks").text()) == (driver.workspace.sell, typed)
    calling(driver, lounge)
    driver.type(typed.replace(" ", "\r") + "\r")
    assert balls(driver) == tuple(typed.split())


def test_a_failed_scan_says_what_to_change_and_sells_and_calls_nothing(driver, lounge):
    cut = new_code(practice=False)[:20]
    driver.press("Alt+G")
    driver.type("10 20 30 ")
    driver.scan(cut, pauses={1: 60})
    assert (driver.workspace.front, driver.workspace.order.order.new_tickets) == (driver.workspace.sell, ())
    assert "Delete any digits that it typed" in driver.notice
    calling(driver, lounge)
    driver.scan(f"7{cut}42", pauses={1: 60, 21: 60})
    assert (balls(driver), "raise its gap on Devices" in driver.notice) == ((), True)
    driver.press("F2")
    driver.scan(cut)
    assert (driver.workspace.pay.headline.text(), "keyboard layout" in driver.notice) == ("NOT A TICKET CODE", True)


def test_another_houses_ticket_with_a_pause_leaves_no_digit(driver):
    driver.scan(new_code(practice=False), pauses={1: 60})
    assert (driver.workspace.pay.headline.text(), driver.workspace.sell.entry.text()) == ("UNKNOWN TICKET", "")


def test_a_silent_database_does_not_keep_the_keyboard(driver, lounge, monkeypatch):
    code, go_on = lounge.winner(), threading.Event()
    monkeypatch.setattr("pos.counter.tickets.issued_codes.was_issued", lambda *_: go_on.wait(30))
    monkeypatch.setattr(driver, "wait", lambda: None)
    driver.window.wedge._patience.setInterval(0)
    driver.type(f"{code} 5")
    driver.until(lambda: driver.workspace.sell.entry.text() == f"{code} 5")
    go_on.set()


def test_a_slow_code_that_the_house_never_issued_stays_and_says_so(driver):
    driver.type(code := new_code(practice=False))
    assert (driver.field("Marks").text(), "Delete them, and scan it on Pay" in driver.notice) == (code, True)


def test_a_reason_never_stores_a_code(driver, lounge):
    look_up_ticket(lounge.ann, code := lounge.winner())  # a person's first look-up of a winner is recorded
    before = lounge.everything()
    driver.click("Shift", "No sale")
    driver.field("Reason").setText(f"Pasted {spaced(code)}")
    driver.press("F11")
    assert "Reason: This holds a ticket's 24-digit code" in driver.words()
    driver.fill("Reason", f"Slow {code}\r")
    driver.press("F11")
    assert (driver.workspace.pay.headline.text(), lounge.everything()) == ("WINNER $12.00", before)


def test_a_serial_scanner_may_pause(lounge, driver, tmp_path):
    code, port = lounge.winner(), tmp_path / "scanner"
    lounge.wire(scanner__url=f"serial:{port}")
    driver.until(lambda: "Scanner\n Offline" in driver.words())
    ends = plug_in_pty(port)
    driver.until(lambda: "Offline" not in driver.words())
    os.write(ends[0], code[:12].encode())
    time.sleep(0.3)
    os.write(ends[0], code[12:].encode())
    driver.until(lambda: "WINNER $12.00" in driver.words())
    unplug_pty(port, ends)


def test_shortcuts_go_by_key_on_a_russian_layout(driver, monkeypatch):
    monkeypatch.setattr("pos.ui.widgets.shortcuts.sys", type("Linux", (), {"platform": "linux"}))
    driver.send(ord("П"), "п", ALT, scan_code=42)
    assert (driver.field("Marks").text(), "Keno game 1 is open" in driver.words()) == ("", True)
    driver.type("12")
    driver.send(ord("Ф"), "ф", Qt.KeyboardModifier.ControlModifier, scan_code=38)
    assert driver.field("Marks").selectedText() == "12"
    driver.press("F9")
    driver.send(ord("А"), "а", ALT, scan_code=41)
    assert driver.workspace.front is driver.workspace.sell, "a prompt covers the keys behind it"
    driver.press("Esc")
    driver.send(ord("А"), "а", ALT, scan_code=41)
    assert driver.workspace.front is driver.workspace.screen_of(SearchScreen)


def test_alt_and_one_keypad_digit_is_still_a_shortcut(driver, lounge):
    lounge.open_account()
    driver.until(lambda: "Players" in [key.words for key in driver.workspace._tabs.values() if key.isVisible()])
    driver.press("Alt+A")
    before = driver.words()
    QTest.keyClick(driver.window.windowHandle(), Qt.Key.Key_2, ALT | KEYPAD)
    driver.wait()
    by_keypad = driver.words()
    driver.press("Alt+1", "Alt+2")
    assert before != by_keypad == driver.words()


def test_the_keypads_decimal_key_is_a_point_in_an_amount_and_a_space_between_marks(driver):
    for screen, name, expected in (("F4", "Amount", "1.50"), ("Alt+F", "Amount", "1.50"), ("F1", "Marks", "1 50")):
        driver.press(screen)
        driver.fill(name, "1")
        driver.send(Qt.Key.Key_Comma, ",", KEYPAD)
        driver.type("50")
        assert driver.field(name).text() == expected


def test_an_amount_that_reads_two_ways_records_nothing(driver, lounge):
    before = lounge.everything()
    driver.click("Shift", "Fill")
    driver.type("1.500\r")
    assert ("could mean $1.50 or $1,500.00" in driver.words(), lounge.everything()) == (True, before)


def test_a_ticket_paid_by_number_is_not_shown_beside_the_last_verdict(driver, lounge):
    lounge.winner(cents=200)
    driver.scan(lounge.winner())
    driver.press("F12")
    assert driver.workspace.pay.headline.text() == "PAID $12.00"
    driver.press("Alt+F")
    driver.type("1\r")
    driver.press("F5", "F5", "F11")
    assert (driver.workspace.pay.headline.text(), driver.workspace.order.commit_button.words) == (
        "Scan a ticket",
        "Pay $24.00",
    )


def test_no_verdict_outlasts_its_customer(driver, lounge):
    pay, code = driver.workspace.pay, lounge.sell().code
    driver.scan(code)
    driver.press("F1")
    lounge.draw()
    driver.press("F2", "F12")
    assert (pay.headline.text(), lounge.check(code).status) == ("Scan a ticket", "winner")
    driver.scan(code)
    driver.workspace.scan(code)
    assert pay.headline.text() == "Looking up…"
    driver.workspace.go(SellScreen)
    driver.press("F2")
    assert pay.headline.text() == "Scan a ticket"
