import threading
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QPushButton

from pos.counter import draws
from pos.counter.shifts import open_shift
from pos.counter.staff import change_staff
from pos.papers.press import Press
from pos.ui.widgets.parts import Key
from tests.lounge import KENO, MOKO, PASSWORD, cases


def tickets(lounge):
    return lounge.sql("SELECT game, first_game, marks, price_cents FROM ticket")


def test_a_double_click_or_a_doubled_key_sells_one_ticket(hands, lounge):
    hands.type("5r")
    hands.click("Sell $0.60", double=True)
    hands.type("6l")
    hands.press("F12", "F12", wait=False)
    hands.wait()
    assert tickets(lounge) == [("moko", 1, "5R", 60), ("moko", 1, "6L", 60)]


def test_a_ticket_for_a_game_that_has_closed_is_offered_the_next(hands, lounge):
    hands.type("5r")
    draws.close_game(lounge.ann, MOKO)
    hands.until(lambda: hands.desk.header.games["moko"].text() == "#2")
    hands.press("F12", "F12", "Return")
    assert "Moko game 1 has closed, so nothing was sold" in hands.words()
    assert tickets(lounge) == []
    hands.click("Sell on game 2")
    assert tickets(lounge) == [("moko", 2, "5R", 60)]


def test_bad_input_is_named_in_place_and_kept(hands, lounge):
    before = lounge.everything()
    hands.type("5r 21l")
    hands.press("F12")
    assert ("“21” is not a Moko number" in hands.notice, hands.field("Marks").text()) == (True, "5r 21l")
    hands.click("Keno", "Other")
    hands.type("40\r")
    assert "$1.00 to $39.00, not $40.00" in hands.words()
    hands.press("Esc", "F2")
    hands.type("1234\r")
    assert ("this has 4" in hands.words(), hands.field("Code").text()) == (True, "1234")
    hands.click("Sell", "Moko")
    assert hands.field("Marks").text() == "5r 21l"
    assert lounge.everything() == before


def test_a_basket_line_can_be_changed_or_removed(hands, lounge):
    hands.type("1r\r2r\r3r\r")
    hands.click("✕", "$0.60  Moko game 1")
    hands.press("F7")
    hands.press("F10")
    hands.type("3\r")
    hands.press("F12")
    assert "still owes $0.60" in hands.notice
    hands.click("Given", "$5", "Sell $3.60")
    assert hands.notice == "Sold tickets 1 to 2. Change $1.40."
    assert tickets(lounge) == [("moko", 1, "1R", 60), ("moko", 1, "2R", 300)]


def test_a_winner_paid_elsewhere_spoils_no_sale_and_loses_no_ticket(hands, lounge):
    code, elsewhere = lounge.winner(), replace(lounge.ann, station=2)
    hands.scan(code)
    hands.click("Replay")
    open_shift(elsewhere, 100_00)
    lounge.pay(code, by=elsewhere)
    hands.press("F12")
    assert ("at station 2 by Ann" in hands.notice, len(tickets(lounge))) == (True, 1)
    assert hands.desk.pay.headline.text() == "ALREADY PAID"
    hands.press("F12")
    assert hands.notice == "Sold ticket 2. Collect $1.00."


def test_a_win_that_the_drawer_cannot_cover_is_offered_to_the_cage(hands, lounge):
    code = lounge.winner("1 2 3 4 5 6")
    hands.scan(code)
    hands.press("F12")
    assert lounge.check(code).status == "winner"
    hands.type("Cage")
    hands.click("Pay from the cage")
    assert (lounge.check(code).status, hands.notice) == ("paid", "The cage pays $1,480.00 on 1 ticket.")


def test_nothing_of_one_customers_carries_over_to_the_next(hands, lounge):
    code = lounge.winner()
    hands.type("5r")
    hands.press("F10")
    hands.type("100\r")
    hands.press("Esc")
    hands.scan(code)
    hands.press("F1")
    assert "Ticket 1's $12.00 is not paid" in hands.notice
    hands.type("7l")
    hands.press("F12")
    assert hands.notice == "Sold ticket 2. Collect $0.60."
    hands.press("F2", "F12")
    assert lounge.check(code).status == "winner"


def test_a_ticket_on_the_card_stays_in_the_total_through_a_change_of_game_and_a_scan(hands, lounge):
    code = lounge.winner()
    hands.until(lambda: hands.desk.header.games["keno"].text() == "#2")
    hands.type("5r")
    hands.press("Alt+G")
    hands.type("1 2")
    hands.scan(code)
    hands.press("F12")
    assert hands.notice == "Sold tickets 2 to 3. Paid $12.00 on 1 ticket. Hand over $10.40."


def test_a_slow_commit_says_so_and_is_not_sold_again(hands, lounge, monkeypatch):
    monkeypatch.setattr("pos.ui.basket_panel._SLOW_SECONDS", 0)
    with lounge.house.store.writing():
        for expected in ("Recording…", "still being recorded"):
            hands.desk.sell.entry.setText("5r")
            hands.press("F12", wait=False)
            assert expected in hands.notice
    hands.wait()
    assert len(tickets(lounge)) == 1


def test_a_refund_that_the_drawer_cannot_cover_is_offered_to_the_cage(hands, lounge):
    code = lounge.sell(cents=39_00, games=100, by=lounge.hire("Bo", "writer", station=2, float_cents=0)).code
    hands.scan(code)
    hands.press("F7", "F5", "F11")
    hands.type("Cage")
    hands.click("Pay from the cage")
    assert lounge.sql("SELECT source, cents FROM transfer WHERE kind = 'refund'") == [("cage", 3900_00)]


def test_a_station_has_one_window(hands, open_window):
    second = open_window()
    second.type(f"Ann\r{PASSWORD}\r")
    assert "Station 1 is open in another window" in second.notice


def test_an_expired_ticket(hands, lounge):
    code = lounge.winner()
    lounge.clock.set("2027-03-04T12:00:00-08:00")
    hands.scan(code)
    hands.press("F12")
    assert (hands.desk.pay.headline.text(), lounge.sql("SELECT * FROM ending")) == ("EXPIRED", [])


def test_a_scan_lands_in_no_field_and_answers_no_prompt(hands, lounge):
    code = lounge.winner()
    before = lounge.everything()
    hands.type("5r 7")
    hands.scan(code, "\r\n")
    assert (hands.desk.pay.headline.text(), hands.desk.sell.entry.text()) == ("WINNER $12.00", "5r 7")
    hands.press("F4")
    hands.type("12")
    hands.press("F12")
    hands.key("Close the shift").setFocus()
    hands.scan(f" {code}")
    assert (hands.desk.front, hands.desk.shift.entry.text()) == (hands.desk.pay, "12")
    assert lounge.everything() == before


def test_a_scan_is_caught_in_a_pop_up_list(hands, lounge, qapp):
    code = lounge.winner()
    hands.press("Alt+S")
    hands.fill("House: Time zone", "amer")
    assert qapp.activePopupWidget()
    hands.scan(code)
    assert (hands.desk.pay.headline.text(), qapp.activePopupWidget()) == ("WINNER $12.00", None)


def test_every_form_of_scan_gives_its_answer(hands):
    for case in cases("scans"):
        hands.press("F2", "Esc", "F1")
        hands.scan(case["input"], ending="")
        expected = "UNKNOWN TICKET" if case["code"] else "NOT A TICKET CODE" if case["input"] else "Scan a ticket"
        assert (hands.desk.pay.headline.text(), hands.desk.sell.entry.text()) == (expected, ""), case["form"]


def test_fast_typing_is_not_a_scan(hands, lounge):
    hands.type("5r 7l 12lcr", gap_ms=5)
    hands.press("F12")
    assert tickets(lounge) == [("moko", 1, "5R 7L 12LCR", 60)]


def test_selling_goes_on_while_the_printer_is_busy_and_closing_waits_for_the_paper(hands, lounge, monkeypatch):
    go_on, threads, really_print = threading.Event(), [], Press.print

    def slow_print(press, printable):
        threads.append(threading.current_thread())
        go_on.wait(30)
        return really_print(press, printable)

    monkeypatch.setattr(Press, "print", slow_print)
    for number in (1, 2):
        hands.desk.sell.entry.setText("5r")
        hands.press("F12", wait=False)
        hands.until(lambda number=number: f"Sold ticket {number}" in hands.notice)
    go_on.set()
    hands.window.close()
    assert len(Press(lounge.ann).screen.pieces()) == 4
    assert threading.main_thread() not in threads


def test_a_draw_resumes_after_a_restart_and_a_bad_ball_is_named(hands, lounge, open_window):
    hands.press("F3", "F5")
    hands.type("5r7l5c")
    assert hands.notice == "Number 5 has been called already: Right."
    hands.window.close()
    hands = open_window()
    hands.type(f"Ann\r{PASSWORD}\r")
    hands.press("F3")
    hands.type("9c")
    assert hands.desk.draw.board.lit == ("5R", "7L", "9C")


def test_a_random_draw_fills_the_board_ball_by_ball(hands, lounge):
    hands.click("Settings")
    hands.click(*hands.desk.settings.form.entries["keno.method"].findChildren(Key)[1:])
    hands.click("Save the settings", "Draw", "Keno", "Close game 1", "Draw at random")
    [(balls,)] = lounge.sql("SELECT balls FROM draw")
    hands.until(lambda: "is drawn" in hands.notice)
    assert hands.desk.draw.board.lit == KENO.read_draw(balls)


def test_signing_in_by_touch_shows_only_ones_own_screens(lounge, open_window):
    lounge.hire("Bo", "caller")
    hands = open_window()
    hands.click("Keyboard", "Shift", "B", "o", hands.field("Password"), "x", "Sign in")
    assert "do not match" in hands.notice
    hands.click(*("Space" if letter == " " else letter for letter in PASSWORD), "Sign in")
    tabs = [key.words for key in hands.window.findChildren(Key) if key.property("look") == "nav" and key.isVisible()]
    assert tabs == ["Pay", "Draw", "Paper"]
    change_staff(lounge.ann, "Bo", active=False)
    hands.until(lambda: "Sign in at station 1" in hands.words())


def test_a_prompt_is_answered_by_touch_alone_and_opens_no_other_window(hands, lounge, qapp):
    hands.scan(lounge.sell().code)
    hands.click("Void", "Keyboard", "Shift", "N", "o")
    assert qapp.focusWindow() is hands.window.windowHandle()
    hands.click("Void and refund")
    assert lounge.sql("SELECT reason FROM ending") == [("No",)]


def test_a_live_players_copy_is_shown_only_to_the_drawers_owner(hands, lounge):
    lounge.hire("Bo", "auditor")
    hands.type("5r")
    hands.press("F12", "Alt+P")
    assert [slot.piece.copy for slot in hands.desk.paper.slots if slot.piece] == ["house", "player"]
    hands.click("Ticket 1, player's copy")
    assert (hands.desk.front, "On-screen printer" in hands.window.strip.text()) == (hands.desk.paper, True)
    hands.click("Sign out")
    hands.type(f"Bo\r{PASSWORD}\r")
    hands.click("Paper")
    assert [slot.piece.copy for slot in hands.desk.paper.slots if slot.piece] == ["house"]


def test_a_damaged_house_says_so_and_practice_still_opens(open_window, tmp_path):
    (tmp_path / "house").mkdir()
    (tmp_path / "house" / "house.sqlite3").write_bytes(b"not a database " * 100)
    hands = open_window()
    assert "not a database" in hands.notice
    hands.click("Open the practice house")
    assert hands.desk.front is hands.desk.sell


@pytest.mark.parametrize("size", [(1024, 700), (1024, 768), (1920, 1080), (3840, 2160)])
def test_every_screen_fits_and_every_target_takes_a_finger(open_window, size):
    hands = open_window(size, practice=True)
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
        hands.press(*keys)
        front, needs = hands.desk.front, hands.desk.front.minimumSizeHint()
        assert needs.width() <= front.width(), front.title
        assert needs.height() <= front.height(), front.title
        targets = [key.rect() for key in hands.window.findChildren(QPushButton) if key.isVisible()]
        targets += hands.desk.sell.card.places().values() if front is hands.desk.sell else []
        assert min(min(target.width(), target.height()) for target in targets) >= 44, front.title
