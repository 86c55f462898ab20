"""A card in several columns, typed in the editor and read back on Sell."""

from pos.counter.tickets.pay_tables import list_pay_tables, save_pay_table
from pos.games.pay_table import PayTable
from pos.ui.office.pay_tables.pay_tables_screen import PayTablesScreen
from tests.support.house_fixture import KENO
from tests.support.paper import codes_in
from tests.support.pseudo_language import clipped


def said(driver):
    return " ".join(driver.words().split())


def in_force(lounge):
    return list_pay_tables(lounge.ann, KENO)[0].pay_table


def test_columns_are_added_typed_and_removed(driver, lounge):
    save_pay_table(lounge.approved(), KENO, "Standard", PayTable({(1, 1): 3_00, (2, 2): 12_00}))
    driver.until(lambda: driver.workspace.station.state.games["keno"].pay_tables[0].version == 2)
    driver.window.resize(1024, 640)
    driver.click("Pay tables", "Keno")
    driver.press("Ctrl+B")
    driver.type("1\r")
    assert "There is a column for $1.00 already" in said(driver)
    driver.fill("New column's bet", ".70\r")
    driver.click("Bet columns", "Remove $1.00")
    assert "What $0.70 pays" in said(driver)
    driver.press("Ctrl+B", "F6")
    driver.type("3\r")
    driver.fill("$3.00 pays on 1 of 1", "")
    driver.press("F12")
    assert "Spot count 1 has no prize in its $3.00 column" in driver.notice
    driver.click(driver.field("$3.00 pays on 1 of 1"), *"8.40")
    assert not list(clipped(driver.workspace.screen_of(PayTablesScreen).editor))
    driver.fill("$3.00 pays on 0 of 1", "0.10")
    driver.press("F12")
    assert "The prize for 0 of 1 is blank in the $0.70 column" in driver.notice
    driver.fill("$0.70 pays on 0 of 1", "0")
    assert "$0.70 75.00% $3.00 72.50%" in said(driver)
    driver.press("F12")
    assert "To sell one for $0.70, change the wagers in Settings." in said(driver)
    driver.press("F11")
    assert in_force(lounge).columns == {(1, 0): {70: 0, 300: 10}, (1, 1): {70: 2_10, 300: 8_40}, (2, 2): {70: 8_40}}


def test_sell_and_the_verdict_use_the_wagers_column(driver, lounge):
    save_pay_table(lounge.approved(), KENO, "Standard", PayTable.from_columns({(2, 2): {100: 12_00, 300: 20_00}}))
    driver.until(lambda: driver.workspace.station.state.games["keno"].pay_tables[0].version == 2)
    driver.click("Keno", "$2.00")
    driver.type("1 2")
    assert "Catch 2 of 2 $20.00" in said(driver)
    driver.press("F12")
    lounge.draw()
    [ticket] = (piece for piece in driver.workspace.station.hardware.screen.pieces() if piece.copy == "player")
    driver.scan(codes_in(ticket.png)[0])
    assert "2 of 2 at $2.00, cut to the prize for $3.00" in said(driver)
