"""Printers, scanners and crashes, through the real window."""

import os
import subprocess
import sys
import time

import pytest
from PySide6.QtCore import QTimer

from pos.counter.shifts import close_shift
from pos.papers.press import Press
from tests.lounge import FIXTURES, PASSWORD
from tests.printer_simulator import plug_in_pty, unplug_pty


@pytest.fixture
def printer(lounge, plug_in):
    made = plug_in()
    lounge.wire(printer__url=made.url)
    return made


def shows(hands, words):
    hands.until(lambda: hands.desk.header.printer.text().strip() == words)


def sign_in(open_window, lounge, name="Ann"):
    hands = open_window(clock=lounge.clock)
    hands.type(f"{name}\r{PASSWORD}\r")
    return hands


def test_a_manager_sets_up_a_printer_and_scans_its_test_page_back(hands, plug_in):
    printer = plug_in("serial")
    hands.click("Devices")
    hands.fill("Printer: Address", "com1")
    hands.press("F5")
    assert "Printer: Address: “com1” will not do" in hands.notice
    hands.fill("Printer: Address", printer.url)
    hands.click("Native", "Print a test page")
    assert (hands.desk.header.printer.text(), hands.window.strip.isVisible()) == ("Ready", False)
    hands.type(*printer.codes(), gap_ms=70)
    assert "more than 35 ms apart" in hands.words()
    hands.fill("Scanner: Longest gap between keys, ms", "80")
    hands.press("F5")
    hands.type(printer.codes()[1] + "\r", gap_ms=70)
    assert ("The test page scanned back" in hands.words(), hands.desk.front) == (True, hands.desk.devices)


def test_the_status_follows_the_printer(printer, hands):
    for state, words in (
        ({"paper": "low"}, "Paper low"),
        ({"cover_open": True}, "Cover open"),
        ({"silent": True}, "Unknown"),
    ):
        vars(printer).update(state)
        shows(hands, words)
    printer.switch_off()
    shows(hands, "Offline")


def test_the_writer_is_told_before_taking_money_and_the_ticket_waits_through_a_restart(printer, lounge, open_window):
    wes = lounge.hire("Wes", "writer")
    Press(wes).print(close_shift(lounge.ann, 1000_00))
    Press(wes).print(lounge.open_shift(wes))
    printer.paper = "out"
    hands = sign_in(open_window, lounge, "Wes")
    assert "The printer is out of paper. Take no money yet." in hands.words()
    hands.type("5r\r6r")
    hands.press("F12", "F12", "Return")
    assert lounge.sql("SELECT * FROM ticket") == []
    hands.click("Go on without paper")
    assert "so ticket 1 and 1 more did not print" in hands.notice
    hands.window.close()

    printer.paper = "ok"
    hands = sign_in(open_window, lounge, "Wes")
    hands.click("Reprint 2", "Reprint", "Did not print", "Reprint it")
    [code] = printer.codes()
    assert (lounge.check(code).ticket.number, hands.desk.reprint.heading.text()[:8]) == (1, "Ticket 2")
    hands.press("F7", "F5", "F11")
    hands.type("Ann\ra wrong guess")
    hands.press("F11")
    assert "do not match" in hands.words()
    hands.type(f"Ann\r{PASSWORD}\r")
    assert lounge.sql("SELECT * FROM ending") == [], "Enter approves nothing"
    hands.press("F11")
    assert (hands.notice, "Everything has printed" in hands.words()) == ("Ticket 2 is void. Hand back $0.60.", True)


def test_a_silent_printer_stops_no_sale_and_never_holds_up_the_window(printer, hands, lounge):
    printer.silent = True
    ticks, timer = [time.monotonic()], QTimer(interval=20)
    timer.timeout.connect(lambda: ticks.append(time.monotonic()))
    timer.start()
    hands.desk.sell.entry.setText("5r")
    hands.press("F12", wait=False)
    hands.until(lambda: "Sold ticket 1" in hands.notice)
    hands.press("Alt+O")
    hands.until(lambda: "Sign in at station" in hands.words())
    # The printer's silence takes over two seconds, and the window turned all the while.
    assert len(ticks) > 20
    hands.type(f"Ann\r{PASSWORD}\r")
    assert hands.desk.prompt is None
    hands.click("Reprint 1", "It did print")
    assert hands.desk.station.outlook.unprinted == ()


def test_a_silent_house_printer_does_not_hold_up_the_players_paper(printer, hands, lounge, plug_in, monkeypatch):
    second = plug_in()
    second.silent = True
    monkeypatch.setattr("printing.dialogue.REPLY_SECONDS", 3)
    lounge.wire(house__url=second.url)
    for number in (1, 2):
        hands.desk.sell.entry.setText("5r")
        hands.press("F12", wait=False)
        hands.until(lambda number=number: len(printer.pieces) == number)
    assert len(second.pieces) < 2
    second.silent = False


def test_a_reprint_by_number_retires_the_old_code(hands, lounge):
    code = lounge.winner()
    hands.press("Alt+U")
    hands.click("1", "Look up")
    assert "$12.00" not in hands.words()
    hands.press("F12", "F7", "F11")
    hands.scan(code)
    hands.press("F12")
    assert hands.desk.pay.headline.text() == "REPLACED"
    assert "on 2026-03-02 12:00:00 PST at station 1 by Ann" in hands.desk.pay.reason.text()
    assert lounge.sql("SELECT * FROM ending") == []


def test_a_no_sale_opens_the_drawer(printer, hands):
    hands.click("Shift", "No sale", "Making change", "Open it", "Report")
    assert (printer.kicks, "Making change" in hands.words()) == (1, True)


CRASH = """
import os, sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from pos.papers.press import Press
from pos.ui.window import CounterWindow
from tests.lounge import PASSWORD, Clock
from tests.ui.hands import Hands

application = QApplication([])
Press.print = lambda *_: os._exit(9)
hands = Hands(CounterWindow(Path(sys.argv[1]), clock=Clock()))
hands.type(f"Ann\\r{PASSWORD}\\r")
hands.type("5r")
hands.press("F12")
"""


def test_after_a_crash_the_last_sale_is_shown_and_asked_about(printer, lounge, open_window):
    assert subprocess.call([sys.executable, "-c", CRASH, lounge.house.home], cwd=FIXTURES.parent) == 9
    hands = sign_in(open_window, lounge)
    assert "Sold ticket 1, Moko game 1: $0.60" in hands.words()
    hands.press("F6", "F11")
    assert "Answer each question" in hands.words()
    hands.press("F8", "F11")
    assert "Collect $0.60" in hands.notice
    hands.press("Alt+U", "F12", "F5", "F11")
    assert ([lounge.check(code).ticket.number for code in printer.codes()], printer.kicks) == ([1], 0)


def test_a_serial_scanner_is_heard_and_found_again(lounge, hands, tmp_path):
    codes, port = [lounge.sell().code for _ in range(2)], tmp_path / "scanner"
    lounge.wire(scanner__url=f"serial:{port}")
    for number, scan in enumerate((f"\x02]Q1{codes[0]}\x03\r\n", codes[1]), 1):
        hands.until(lambda: "Scanner\n Offline" in hands.words())
        ends = plug_in_pty(port)
        hands.until(lambda: "Offline" not in hands.words())
        os.write(ends[0], scan.encode())
        hands.until(lambda number=number: f"Ticket {number} has not been drawn" in hands.words())
        unplug_pty(port, ends)
