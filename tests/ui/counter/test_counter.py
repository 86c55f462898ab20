import threading
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QPushButton

from pos.counter.cash.shifts import open_shift
from pos.counter.drawing import draws
from pos.counter.selling.look_ups import look_up_ticket
from pos.counter.staff.staff import change_staff
from pos.papers.print_service import PrintService
from pos.ui.counter.draw.draw_screen import DrawScreen
from pos.ui.counter.paper_screen import PaperScreen
from pos.ui.counter.shift_screen import ShiftScreen
from pos.ui.office.settings_screen import SettingsScreen
from pos.ui.widgets.parts import Button
from tests.support.clients import print_service
from tests.support.house_fixture import KENO, MOKO, PASSWORD, cases


def tickets(lounge):
    return lounge.sql("SELECT game, first_game, marks, price_cents FROM ticket")


def test_a_double_click_or_a_doubled_key_sells_one_ticket(driver, lounge):
    driver.type("5r")
    driver.click("Sell $0.60", double=True)
    driver.type("6l")
    driver.press("F12", "F12", wait=False)
    driver.wait()
    assert tickets(lounge) == [("moko", 1, "5R", 60), ("moko", 1, "6L", 60)]


def test_a_ticket_for_a_game_that_has_closed_is_offered_the_next(driver, lounge):
    driver.type("5r")
    draws.close_game(lounge.ann, MOKO)
    driver.until(lambda: driver.workspace.header.games["moko"].text() == "#2")
    driver.press("F12", "F12", "Return")
    assert "Moko game 1 has closed, so nothing was sold" in driver.words()
    assert tickets(lounge) == []
    driver.click("Sell on game 2")
    assert tickets(lounge) == [("moko", 2, "5R", 60)]


def test_bad_input_is_named_in_place_and_kept(driver, lounge):
    before = lounge.everything()
    driver.type("5r 21l")
    driver.press("F12")
    assert ("“21” is not a Moko number" in driver.notice, driver.field("Marks").text()) == (True, "5r 21l")
    driver.click("Keno", "Other")
    driver.type("40\r")
    assert "$1.00 to $39.00, not $40.00" in driver.words()
    driver.press("Esc", "F2")
    driver.type("1234\r")
    assert ("this has 4" in driver.words(), driver.field("Code").text()) == (True, "1234")
    driver.click("Sell", "Moko")
    assert driver.field("Marks").text() == "5r 21l"
    assert lounge.everything() == before


def test_an_order_line_can_be_changed_or_removed(driver, lounge):
    driver.type("1r\r2r\r3r\r")
    driver.touch_line(3, delete=True)
    driver.touch_line(2)
    driver.press("F7")
    driver.press("F10")
    driver.type("3\r")
    driver.press("F12")
    assert "still owes $0.60" in driver.notice
    driver.click("Tendered", "$5", "Sell $3.60")
    assert driver.notice == "Sold tickets 1 to 2. Change $1.40."
    assert tickets(lounge) == [("moko", 1, "1R", 60), ("moko", 1, "2R", 300)]


def test_a_winner_paid_elsewhere_spoils_no_sale_and_loses_no_ticket(driver, lounge):
    code, elsewhere = lounge.winner(), replace(lounge.ann, station=2)
    driver.scan(code)
    driver.click("Replay")
    open_shift(elsewhere, 100_00)
    lounge.pay(code, by=elsewhere)
    driver.press("F12")
    assert ("at station 2 by Ann" in driver.notice, len(tickets(lounge))) == (True, 1)
    assert driver.workspace.pay.headline.text() == "ALREADY PAID"
    driver.press("F12")
    assert driver.notice == "Sold ticket 2. Collect $1.00."


def test_a_win_that_the_drawer_cannot_cover_is_offered_to_the_cage(driver, lounge):
    code = lounge.winner("1 2 3 4 5 6")
    driver.scan(code)
    driver.press("F12")
    assert lounge.check(code).status == "winner"
    driver.type("Cage")
    driver.click("Pay from the cage")
    assert (lounge.check(code).status, driver.notice) == ("paid", "The cage pays $1,480.00 on 1 ticket.")


def test_nothing_of_one_customers_carries_over_to_the_next(driver, lounge):
    code = lounge.winner()
    driver.type("5r")
    driver.press("F10")
    driver.type("100\r")
    driver.press("Esc")
    driver.scan(code)
    driver.press("Alt+X", "F1")
    driver.type("7l")
    driver.press("F12")
    assert driver.notice == "Sold ticket 2. Collect $0.60."
    driver.press("F2", "F12")
    assert lounge.check(code).status == "winner"


def test_a_ticket_on_the_card_stays_in_the_total_through_a_change_of_game_and_a_scan(driver, lounge):
    code = lounge.winner()
    driver.until(lambda: driver.workspace.header.games["keno"].text() == "#2")
    driver.type("5r")
    driver.press("Alt+G")
    driver.type("1 2")
    driver.scan(code)
    driver.press("F12")
    assert driver.notice == "Sold tickets 2 to 3. Paid $12.00 on 1 ticket. Hand over $10.40."


def test_a_slow_commit_says_so_and_is_not_sold_again(driver, lounge, monkeypatch):
    monkeypatch.setattr("pos.ui.counter.order_panel._SLOW_SECONDS", 0)
    with lounge.house.store.writing():
        for expected in ("Recording…", "still being recorded"):
            driver.workspace.sell.entry.setText("5r")
            driver.press("F12", wait=False)
            assert expected in driver.notice
    driver.wait()
    assert len(tickets(lounge)) == 1


def test_a_refund_that_the_drawer_cannot_cover_is_offered_to_the_cage(driver, lounge):
    code = lounge.sell(cents=39_00, games=100, by=lounge.hire("Bo", "writer", station=2, float_cents=0)).code
    driver.scan(code)
    driver.press("F7", "F5", "F11")
    driver.type("Cage")
    driver.click("Pay from the cage")
    assert lounge.sql("SELECT source, cents FROM transfer WHERE kind = 'refund'") == [("cage", 3900_00)]


def test_a_station_has_one_window(driver, open_window):
    second = open_window()
    second.type(f"Ann\r{PASSWORD}\r")
    assert "Station 1 is open in another window" in second.notice


@pytest.mark.not_through_server  # a year later, the sign-in has expired too
def test_an_expired_ticket(driver, lounge):
    code = lounge.winner()
    lounge.clock.set("2027-03-04T12:00:00-08:00")
    driver.scan(code)
    driver.press("F12")
    assert (driver.workspace.pay.headline.text(), lounge.sql("SELECT * FROM ending")) == ("EXPIRED", [])


def test_a_scan_lands_in_no_field_and_answers_no_prompt(driver, lounge):
    look_up_ticket(lounge.ann, code := lounge.winner())  # a person's first look-up of a winner is recorded
    before = lounge.everything()
    driver.type("5r 7")
    driver.scan(code, "\r\n")
    assert (driver.workspace.pay.headline.text(), driver.workspace.sell.entry.text()) == ("WINNER $12.00", "5r 7")
    driver.press("F4")
    driver.type("12")
    driver.press("F12")
    driver.key("Close the shift").setFocus()
    driver.scan(f" {code}")
    assert driver.workspace.front == driver.workspace.pay
    assert driver.workspace.screen_of(ShiftScreen).entry.text() == "12"
    assert lounge.everything() == before


def test_a_scan_is_caught_in_a_pop_up_list(driver, lounge, qapp):
    code = lounge.winner()
    driver.press("Alt+S")
    driver.fill("House: Time zone", "amer")
    assert qapp.activePopupWidget()
    driver.scan(code)
    assert (driver.workspace.pay.headline.text(), qapp.activePopupWidget()) == ("WINNER $12.00", None)


def test_every_form_of_scan_gives_its_answer(driver):
    for case in cases("scans"):
        driver.press("F2", "Esc", "F1")
        driver.scan(case["input"], ending="")
        expected = "UNKNOWN TICKET" if case["code"] else "NOT A TICKET CODE" if case["input"] else "Scan a ticket"
        assert (driver.workspace.pay.headline.text(), driver.workspace.sell.entry.text()) == (expected, ""), case[
            "form"
        ]


def test_fast_typing_is_not_a_scan(driver, lounge):
    driver.type("5r 7l 12lcr", gap_ms=5)
    driver.press("F12")
    assert tickets(lounge) == [("moko", 1, "5R 7L 12LCR", 60)]


def test_selling_goes_on_while_the_printer_is_busy_and_closing_waits_for_the_paper(driver, lounge, monkeypatch):
    go_on, threads, really_print = threading.Event(), [], PrintService.print

    def slow_print(press, printable):
        threads.append(threading.current_thread())
        go_on.wait(30)
        return really_print(press, printable)

    monkeypatch.setattr(PrintService, "print", slow_print)
    for number in (1, 2):
        driver.workspace.sell.entry.setText("5r")
        driver.press("F12", wait=False)
        driver.until(lambda number=number: f"Sold ticket {number}" in driver.notice)
    go_on.set()
    driver.window.close()
    assert len(print_service(lounge.ann).screen.pieces()) == 4
    assert threading.main_thread() not in threads


def test_a_draw_resumes_after_a_restart_and_a_bad_ball_is_named(driver, lounge, open_window):
    driver.press("F3", "F5", "F11")
    driver.type("5r7l5c")
    assert driver.notice == "Number 5 has been called already: Right."
    driver.window.close()
    driver = open_window()
    driver.type(f"Ann\r{PASSWORD}\r")
    driver.press("F3")
    driver.type("9c")
    assert driver.workspace.screen_of(DrawScreen).board.lit == ("5R", "7L", "9C")


def test_a_random_draw_is_announced_even_if_the_caller_turns_to_another_game(driver, lounge):
    lounge.set(keno__method="random")
    driver.click("Draw", "Keno", "Close game 1", "Close the game", "Draw at random", "Moko")
    assert "Keno game 1 is drawn" in driver.notice


def test_a_random_draw_fills_the_board_ball_by_ball(driver, lounge):
    driver.click("Settings")
    driver.click(*driver.workspace.screen_of(SettingsScreen).form.entries["keno.method"].findChildren(Button)[1:])
    driver.click("Save the settings", "Draw", "Keno", "Close game 1", "Close the game", "Draw at random")
    [(balls,)] = lounge.sql("SELECT balls FROM draw")
    driver.until(lambda: "is drawn" in driver.notice)
    assert driver.workspace.screen_of(DrawScreen).board.lit == KENO.read_draw(balls)


def test_signing_in_by_touch_shows_only_ones_own_screens(lounge, open_window):
    lounge.hire("Bo", "caller")
    driver = open_window()
    driver.click("Keyboard", "Shift", "B", "o", driver.field("Password"), "x", "Sign in")
    assert "do not match" in driver.notice
    driver.click(*("Space" if letter == " " else letter for letter in PASSWORD), "Sign in")
    tabs = [
        key.words for key in driver.window.findChildren(Button) if key.property("look") == "nav" and key.isVisible()
    ]
    assert tabs == ["Pay", "Draw", "Printouts"]
    change_staff(lounge.ann, "Bo", active=False)
    driver.until(lambda: "Sign in at station 1" in driver.words())


def test_a_prompt_is_answered_by_touch_alone_and_opens_no_other_window(driver, lounge, qapp):
    driver.scan(lounge.sell().code)
    driver.click("Void", "Keyboard", "Shift", "N", "o")
    assert qapp.focusWindow() is driver.window.windowHandle()
    driver.click("Void and refund")
    assert lounge.sql("SELECT reason FROM ending") == [("No",)]


def test_a_live_players_copy_is_shown_only_to_the_drawers_owner(driver, lounge):
    lounge.hire("Bo", "auditor")
    driver.type("5r")
    driver.press("F12", "Alt+P")
    assert [slot.printout.copy for slot in driver.workspace.screen_of(PaperScreen).slots if slot.printout] == [
        "house",
        "player",
    ]
    driver.click("Ticket 1, player's copy")
    assert driver.workspace.front == driver.workspace.screen_of(PaperScreen)
    assert "On-screen printer" in driver.window.strip.text()
    driver.click("Sign out")
    driver.type(f"Bo\r{PASSWORD}\r")
    driver.click("Printouts")
    assert [slot.printout.copy for slot in driver.workspace.screen_of(PaperScreen).slots if slot.printout] == ["house"]


def test_a_damaged_house_says_so_and_practice_still_opens(open_window, tmp_path):
    (tmp_path / "house").mkdir()
    (tmp_path / "house" / "house.sqlite3").write_bytes(b"not a database " * 100)
    driver = open_window()
    assert "not a database" in driver.notice
    driver.click("Open the practice house")
    assert driver.workspace.front is driver.workspace.sell


@pytest.mark.parametrize("size", [(1024, 700), (1024, 768), (1920, 1080), (3840, 2160)])
def test_every_screen_fits_and_every_target_takes_a_finger(open_window, size):
    driver = open_window(size, practice=True)
    for keys in (
        ["F1"],
        ["Alt+G"],
        ["F2"],
        ["F3", "F5"],
        ["F4"],
        ["Alt+P"],
        ["Alt+R"],
        ["Alt+T"],
        ["Alt+S"],
        ["Alt+U"],
        ["Alt+D"],
        ["Alt+F"],
        ["Alt+B"],
        ["Alt+C"],
        ["Alt+A"],
        ["Alt+2"],
        ["Alt+3"],
    ):
        driver.press(*keys)
        front, needs = driver.workspace.front, driver.workspace.front.minimumSizeHint()
        assert needs.width() <= front.width(), front.title
        assert needs.height() <= front.height(), front.title
        targets = [key.rect() for key in driver.window.findChildren(QPushButton) if key.isVisible()]
        targets += driver.workspace.sell.card.places().values() if front is driver.workspace.sell else []
        assert min(min(target.width(), target.height()) for target in targets) >= 44, front.title
