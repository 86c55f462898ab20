"""The house's controls, through the real window."""

from pos.books.backups import back_up_to, list_backups
from pos.counter.corrections import correct_draw
from pos.counter.recovery import new_recovery_code
from pos.counter.staff import change_own_password
from pos.reports.day import day_report
from tests.lounge import KENO, LOW_BALLS, PASSWORD, Lounge, tamper


def approve(hands, name="Ava"):
    assert "A second person must approve" in hands.words()
    hands.type(f"{name}\r{PASSWORD}")
    hands.press("F11")


def said(hands):
    return " ".join(hands.words().split())


def test_a_large_win_is_approved_taxed_and_paid_by_the_cage(hands, lounge):
    code = lounge.winner("1 2 3 4 5 6 7")
    hands.scan(code)
    hands.press("F12")
    assert ("the win is held" in hands.notice, hands.desk.prompt) == (True, None)
    lounge.hire("Ava", "approver")
    hands.scan(code)
    hands.press("F12")
    assert "7 of 7 at $1.00 = $8,100.00" in hands.words()
    approve(hands)
    hands.type("Pat Sample\r1 Sample Street\rPassport")
    hands.press("F11")
    assert "two different IDs" in hands.words()
    hands.type("\rDriving licence")
    hands.press("F11")
    hands.type("Cy")
    hands.press("F11")
    assert hands.notice == "The cage pays $6,156.24 on 1 ticket, after $1,943.76 of tax."
    assert ("never saved" in hands.words(), lounge.check(code).status) == (True, "paid")


def test_a_large_underpayment_asks_for_the_payee_the_cage_and_a_second_person(hands, lounge):
    lounge.hire("Ava", "approver")
    lounge.pay(lounge.winner("1 2 3 4 5 6 60"))
    correct_draw(lounge.approved(), KENO, 1, LOW_BALLS.replace("20", "60"), "Misheard")
    hands.click("Search", "Adjust")
    hands.fill("Reason", "Misheard")
    hands.press("F11")
    hands.type("Pat Sample\r1 Sample Street\rPassport\rLicence\r900701234")
    hands.press("F11")
    hands.type("Cy")
    hands.press("F11")
    approve(hands)
    assert ("The cage pays" in hands.notice, "never saved" in hands.words()) == (True, True)
    assert lounge.sql("SELECT win_cents, wager_cents FROM tax_win") == [(8100_00, 1_00)]


def test_a_large_sale_asks_who_it_is(hands, lounge):
    hands.click("Keno", "$10.00", "1 game")
    hands.type("1000\r7\r8")
    hands.press("F12")
    assert lounge.sql("SELECT * FROM ticket") == []
    hands.type("Pat Sample")
    hands.press("F11")
    assert "cash in is $10,010.00 today" in hands.notice


def test_a_cash_out_that_has_gone_stale_is_shown_again_before_it_is_paid(hands, lounge):
    code = lounge.sell(games=5).code
    lounge.draw()
    hands.scan(code)
    hands.press("F9")
    lounge.draw()
    hands.until(lambda: hands.desk.basket.net.text() == "$27.00")
    hands.press("F12")
    assert "Hand over $27.00" in hands.notice


def test_a_drawer_is_filled_counted_handed_over_and_its_day_closed(hands, lounge):
    lounge.hire("Bo", "manager")
    hands.press("F4", "F7")
    hands.type("250\rCy")
    hands.press("F11", "F8")
    hands.type("50\rDi")
    hands.press("F11", "F7")
    hands.type("50\r")
    hands.press("F11", "F6")
    assert lounge.sql("SELECT cage_hand FROM transfer WHERE id > 1") == [("Cy",), ("Di",), ("Di",)]
    hands.type("12\r1")
    assert "$1,250.00" in hands.words()
    hands.press("F11", "F9")
    approve(hands, "Bo")
    assert "balanced. Sign its count sheet. Bo now signs in." in hands.notice
    hands.press("Alt+B", "F5", "F11")
    assert "Bo's shift 2" in hands.notice
    hands.press("F4")
    hands.type("1200")
    hands.press("F12", "F11", "Alt+B", "F6")
    hands.type("2\r1250\rA note was stuck")
    hands.press("F11", "F11", "F5", "F11")
    assert ("closed, report no. 1" in hands.words(), day_report(lounge.ann).over_short_cents) == (True, 0)


def test_a_draw_is_corrected_and_its_tickets_settled_and_a_game_cancelled(hands, lounge):
    lounge.hire("Ava", "approver")
    lounge.sell("60")
    lounge.pay(lounge.winner("19 20"))
    hands.click("Draw", "Keno", "More", "Correct a draw")
    hands.type("1\r")
    hands.fill("The draw, as it should be", LOW_BALLS.replace("20", "60") + "\rMisheard")
    hands.press("F11")
    approve(hands)
    assert "1 paid ticket now over- or underpaid" in hands.notice
    hands.click("Search")
    assert "Keno game 1 corrected: no win" in hands.words()
    hands.click("Adjust")
    hands.fill("Reason", "Returned")
    hands.press("F11")
    approve(hands)
    assert "Collect $12.00" in hands.notice
    hands.press("Down", "F5", "F5", "F11", "F12")
    approve(hands)
    assert "Hand over $3.00" in hands.notice
    code = lounge.sell(cents=500).code
    hands.click("Draw", "More", "Cancel this game", "The blower failed", "Cancel the game")
    hands.scan(code)
    assert hands.desk.pay.headline.text() == "REFUND $5.00"
    hands.press("F12", "Esc", "F5")
    hands.click("Keno", "Print it")
    assert hands.notice == "The result of Keno game 2 has gone to the printer."


def test_reports_are_chosen_noted_and_saved(hands, lounge):
    lounge.pay(code := lounge.winner())
    hands.scan(code)
    hands.click("Report", "Daily reconciliation", "Overview and recap")
    assert "Total 1 $1.00 $0.00 $1.00 $12.00 -$11.00 -1,100.0% 27.8%" in said(hands)
    hands.click("Overview", "Exceptions", "Add a note")
    hands.type("1\rAsked the player")
    hands.press("F11", "F10")
    assert "Already paid [Note by Ann: Asked the player]" in said(hands)
    assert "Asked the player" in next((lounge.house.home / "reports").glob("exceptions-*.csv")).read_text()


def test_an_idle_station_locks_with_its_draft_intact_but_never_during_a_draw(hands, lounge):
    def leave_idle():
        hands.window.wedge.last_touched -= 300
        next(each for each in hands.desk.children() if hasattr(each, "_lock_if_idle"))._lock_if_idle()
        hands.wait()

    change_own_password(lounge.ann, PASSWORD, pin="2468")
    code = lounge.winner()
    hands.type("5r 7l")
    leave_idle()
    hands.scan(code)
    hands.press("F12")
    hands.type("1111\r")
    assert ("not right" in hands.words(), "Basket" in hands.words(), len(lounge.sql("SELECT * FROM ticket"))) == (
        True,
        False,
        1,
    )
    hands.click("2", "4", "6", "8", "Unlock")
    assert hands.field("Marks").text() == "5r 7l"
    hands.press("F3", "F5")
    leave_idle()
    assert "Locked" not in hands.words()


def test_an_old_password_must_be_changed_and_a_lost_one_can_be_recovered(lounge, open_window):
    code = new_recovery_code(lounge.ann).code
    lounge.clock.set("2026-07-01T12:00:00-07:00")
    hands = open_window(clock=lounge.clock)
    hands.type(f"Ann\r{PASSWORD}\r")
    hands.type(f"{PASSWORD}\r{PASSWORD}\r")
    assert "not the one you have" in hands.notice
    hands.click("Back", "Lost password")
    hands.type(f"Ann\r{code}\ra new password\ra new password\r")
    assert ("The recovery code" in hands.words(), code in hands.words()) == (True, False)
    hands.click("Add an approver")
    assert hands.key("Approver").isChecked()


def test_a_failed_check_at_the_start_stops_selling_until_a_manager_has_seen_why(lounge, open_window):
    lounge.winner()
    tamper(lounge.ann, "UPDATE win SET win_cents = 1")
    hands = open_window(clock=lounge.clock)
    hands.type(f"Ann\r{PASSWORD}\r")
    hands.until(lambda: "failed their check" in hands.window.strip.text())
    hands.press("Esc", "F1")
    hands.type("5r")
    hands.press("F12")
    assert "nothing is sold or paid" in hands.notice
    assert len(list_backups(lounge.house)) == 1
    hands.click("Books")
    assert "win 1: changed from the journal" in hands.words()
    hands.press("F12", "F5", "F11", "F8", "F11")
    assert "2 problems" in hands.words()
    hands.press("F1", "F12")
    assert "Sold ticket 2" in hands.notice


def test_a_backup_is_restored_and_resumed(open_window, tmp_path):
    original = Lounge(tmp_path / "original")
    backup = back_up_to(original.ann, tmp_path / "backup.sqlite3").path
    hands = open_window()
    hands.click("Restore a backup")
    hands.fill("", f"{backup}\r")
    hands.type(f"Ann\r{PASSWORD}\r")
    hands.click("Resume business", "Yes, for good")
    hands.fill("Last ticket", "40\r3\r0\r0")
    hands.press("F11", "F1")
    hands.type("5r")
    hands.press("F12")
    assert ("Sold ticket 41" in hands.notice, hands.desk.header.games["moko"].text()) == (True, "#4")
