from datetime import date

from pos.books.days import day_book, freeze_day
from pos.counter.cash.shifts import close_shift
from pos.ui.office.reports.report_screen import ReportScreen
from tests.support.house_fixture import PASSWORD


def test_accounts_are_set_and_a_month_is_exported_and_cash_is_found(driver, lounge):
    lounge.hire("Ava", "approver")
    lounge.winner()
    close_shift(lounge.ann, 990_00)
    freeze_day(lounge.ann, date(2026, 3, 2))
    driver.press("Alt+S")
    assert "Balance sheet accounts" not in driver.words()
    driver.press("F9")
    driver.fill("Balance sheet accounts: Cash in the cage and drawers", "100 Cage")
    driver.press("F12", "Alt+R", "F9")
    driver.click("Ledger entries")
    driver.press("F8", "F6")
    [saved] = (lounge.house.home / "reports").glob("ledger-*.quickbooks.csv")
    assert "KENO-1,03/02/2026,Cage,,10.00," in saved.read_text()
    driver.press("F9")
    driver.click("Month-end package")
    assert "Tie-out: passed." in driver.words()
    driver.press("F5")
    assert "Month-end package for 2/1/26 to 2/28/26" in driver.words()
    driver.press("F6", "F9")
    driver.click("Unclaimed wins")
    assert "3/2/27" in driver.words()
    driver.press("F4", "Ctrl+F")
    driver.type("1\r4\rCy\rIn the safe")
    driver.press("F11")
    assert "From $11.00 to $7.00" in driver.words()
    driver.type(f"Ava\r{PASSWORD}")
    driver.press("F11")
    assert ("leaves $7.00" in driver.notice, day_book(lounge.ann, date(2026, 3, 3)).facts["found_cents"]) == (
        True,
        4_00,
    )


def test_a_saved_report_is_named_for_the_sheet_that_is_showing(driver, lounge):
    driver.press("Alt+R")
    driver.workspace.screen_of(ReportScreen).open("tickets", date(1999, 1, 1))  # refused, so the day's sheet stays
    driver.wait()
    driver.press("F10")
    assert [path.name.split("-")[0] for path in (lounge.house.home / "reports").glob("*.csv")] == ["day"]


def test_ledger_entries_cannot_be_exported_before_they_have_loaded(driver):
    driver.press("Alt+R")
    reports = driver.workspace.screen_of(ReportScreen)
    reports.open("ledger")
    assert not reports._export.isVisible()
    driver.wait()
    assert reports._export.isVisible()
