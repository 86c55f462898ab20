"""Printers, scanners and crashes, through the real window."""

import os
import subprocess
import sys
import time

import pytest
from PySide6.QtCore import QTimer

from pos.counter.cash.shifts import close_shift
from pos.ui.counter.reprint_screen import ReprintScreen
from pos.ui.office.devices_screen import DevicesScreen
from tests.support.clients import print_service
from tests.support.house_fixture import FIXTURES, PASSWORD
from tests.support.printer_simulator import plug_in_pty, unplug_pty


@pytest.fixture
def printer(lounge, plug_in):
    made = plug_in()
    lounge.wire(printer__url=made.url)
    return made


def shows(driver, words):
    driver.until(lambda: driver.workspace.header.printer.text().strip() == words)


def sign_in(open_window, lounge, name="Ann"):
    driver = open_window(clock=lounge.clock)
    driver.type(f"{name}\r{PASSWORD}\r")
    return driver


def test_a_manager_sets_up_a_printer_and_scans_its_test_page_back(driver, plug_in):
    printer = plug_in("serial")
    driver.click("Devices")
    driver.fill("Printer: Address", "com1")
    driver.press("F5")
    assert "Printer: Address: “com1” is not a valid address" in driver.notice
    driver.fill("Printer: Address", printer.url)
    driver.click("Native", "Print a test page")
    assert (driver.workspace.header.printer.text(), driver.window.strip.isVisible()) == ("Ready", False)
    driver.type(*printer.codes(), gap_ms=70)
    assert "more than 35 ms apart" in driver.words()
    driver.fill("Scanner: Longest gap between keys, ms", "80")
    driver.press("F5")
    driver.type(printer.codes()[1] + "\r", gap_ms=70)
    assert "The test page scanned back" in driver.words()
    assert driver.workspace.front == driver.workspace.screen_of(DevicesScreen)


def test_the_status_follows_the_printer(printer, driver):
    for state, words in (
        ({"paper": "low"}, "Paper low"),
        ({"cover_open": True}, "Cover open"),
        ({"silent": True}, "Unknown"),
    ):
        vars(printer).update(state)
        shows(driver, words)
    printer.switch_off()
    shows(driver, "Offline")


def test_the_writer_is_told_before_taking_money_and_the_ticket_waits_through_a_restart(printer, lounge, open_window):
    wes = lounge.hire("Wes", "writer")
    print_service(wes).print(close_shift(lounge.ann, 1000_00))
    print_service(wes).print(lounge.open_shift(wes))
    printer.paper = "out"
    driver = sign_in(open_window, lounge, "Wes")
    assert "The printer is out of paper. Take no money yet." in driver.words()
    driver.type("5r\r6r")
    driver.press("F12", "F12", "Return")
    assert lounge.sql("SELECT * FROM ticket") == []
    driver.click("Continue without printing")
    assert "Ticket 1 and 1 more did not print" in driver.notice
    driver.window.close()

    printer.paper = "ok"
    driver = sign_in(open_window, lounge, "Wes")
    driver.click("Reprint 2", "Reprint", "Did not print", "Reprint it")
    [code] = printer.codes()
    assert lounge.check(code).ticket.number == 1
    assert driver.workspace.screen_of(ReprintScreen).heading.text()[:8] == "Ticket 2"
    driver.press("F7", "F5", "F11")
    driver.type("Ann\ra wrong guess")
    driver.press("F11")
    assert "do not match" in driver.words()
    driver.type(f"Ann\r{PASSWORD}\r")
    assert lounge.sql("SELECT * FROM ending") == [], "Enter approves nothing"
    driver.press("F11")
    assert (driver.notice, "Everything has printed" in driver.words()) == ("Ticket 2 is void. Hand back $0.60.", True)


def test_a_silent_printer_stops_no_sale_and_never_holds_up_the_window(printer, driver, lounge):
    printer.silent = True
    ticks, timer = [time.monotonic()], QTimer(interval=20)
    timer.timeout.connect(lambda: ticks.append(time.monotonic()))
    timer.start()
    driver.workspace.sell.entry.setText("5r")
    driver.press("F12", wait=False)
    driver.until(lambda: "Sold ticket 1" in driver.notice)
    driver.press("Alt+O")
    driver.until(lambda: "Sign in at station" in driver.words())
    # The printer's silence takes over two seconds, and the window turned all the while.
    assert len(ticks) > 20
    driver.type(f"Ann\r{PASSWORD}\r")
    assert driver.workspace.prompt is None
    driver.click("Reprint 1", "It did print")
    assert driver.workspace.station.state.unprinted == ()


def test_a_silent_house_printer_does_not_hold_up_the_players_paper(printer, driver, lounge, plug_in, monkeypatch):
    second = plug_in()
    second.silent = True
    monkeypatch.setattr("printing.status_protocol.REPLY_SECONDS", 3)
    lounge.wire(house__url=second.url)
    for number in (1, 2):
        driver.workspace.sell.entry.setText("5r")
        driver.press("F12", wait=False)
        driver.until(lambda number=number: len(printer.pieces) == number)
    assert len(second.pieces) < 2
    second.silent = False


def test_a_reprint_by_number_retires_the_old_code(driver, lounge):
    code = lounge.winner()
    driver.press("Alt+U")
    driver.click("1", "Look up")
    assert "$12.00" not in driver.words()
    driver.press("F12", "F7", "F11")
    driver.scan(code)
    driver.press("F12")
    assert driver.workspace.pay.headline.text() == "REPLACED"
    assert "on 3/2/26 12:00 PM at station 1 by Ann" in driver.workspace.pay.reason.text()
    assert lounge.sql("SELECT * FROM ending") == []


def test_a_no_sale_opens_the_drawer(printer, driver):
    driver.click("Shift", "No sale", "Making change", "Open it", "Report")
    assert (printer.kicks, "Making change" in driver.words()) == (1, True)


CRASH = """
import os, sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from pos.papers.print_service import PrintService
from pos.ui.shell.window import CounterWindow
from tests.support.house_fixture import PASSWORD, Clock
from tests.support.window_driver import WindowDriver

application = QApplication([])
PrintService.print = lambda *_: os._exit(9)
driver = WindowDriver(CounterWindow(Path(sys.argv[1]), clock=Clock()))
driver.type(f"Ann\\r{PASSWORD}\\r")
driver.type("5r")
driver.press("F12")
"""


def test_after_a_crash_the_last_sale_is_shown_and_asked_about(printer, lounge, open_window):
    assert subprocess.call([sys.executable, "-c", CRASH, lounge.house.home], cwd=FIXTURES.parent) == 9
    driver = sign_in(open_window, lounge)
    assert "Sold ticket 1, Moko game 1: $0.60" in driver.words()
    driver.press("F6", "F11")
    assert "Answer each question" in driver.words()
    driver.press("F8", "F11")
    assert "Collect $0.60" in driver.notice
    driver.press("Alt+U", "F12", "F5", "F11")
    assert ([lounge.check(code).ticket.number for code in printer.codes()], printer.kicks) == ([1], 0)


def test_a_serial_scanner_is_heard_and_found_again(lounge, driver, tmp_path):
    codes, port = [lounge.sell().code for _ in range(2)], tmp_path / "scanner"
    lounge.wire(scanner__url=f"serial:{port}")
    for number, scan in enumerate((f"\x02]Q1{codes[0]}\x03\r\n", codes[1]), 1):
        driver.until(lambda: "Scanner\n Offline" in driver.words())
        ends = plug_in_pty(port)
        driver.until(lambda: "Offline" not in driver.words())
        os.write(ends[0], scan.encode())
        driver.until(lambda number=number: f"Ticket {number} has not been drawn" in driver.words())
        unplug_pty(port, ends)
