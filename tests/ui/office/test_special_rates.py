from datetime import date, time

from pos.counter.core.house import open_house
from pos.counter.tickets.pay_tables import list_pay_tables, save_pay_table
from pos.games.pay_table import PayTable
from pos.records.rate_terms import RateTerms
from pos.ui.office.pay_tables.pay_tables_screen import PayTablesScreen
from tests.support.house_fixture import KENO, MOKO, PASSWORD
from tests.support.pseudo_language import PseudoCatalog, clipped

PAIR, SMALL = PayTable({(2, 2): 11_00}), (1024, 640)


def at_the_counter(lounge, open_window):
    driver = open_window(SMALL, lounge.clock)
    driver.type(f"Ann\r{PASSWORD}\r")
    return driver


def test_a_special_rate_is_one_touch_away_while_it_is_on_sale(lounge, open_window):
    save_pay_table(lounge.ann, KENO, "Fiver", PAIR, terms=RateTerms(5_00, hours=(time(11), time(13))))
    driver = at_the_counter(lounge, open_window)
    sell = driver.workspace.sell
    height = sell.card.height()
    assert not sell.specials.isVisible()  # Moko has none
    driver.click("Keno", "Fiver")
    driver.type("1 2")
    assert (sell.card.height(), driver.window.height()) == (height, SMALL[1])
    driver.press("F5", "F12")
    assert "at least $5.00 a way, not $1.00" in driver.notice
    driver.press("Alt+1", "Alt+1", "F12")
    assert lounge.sql("SELECT price_cents FROM ticket") == [(5_00,)]
    driver.press("Alt+1")
    driver.type("3 4")
    lounge.clock.set("2026-03-02T13:00:00-08:00")
    driver.until(lambda: not sell.specials.isVisible())
    assert "Fiver is not on sale now" in driver.words()
    driver.click("More", "Standard")
    driver.press("F12")
    assert lounge.draw().wins_cents == 55_00 + 5 * list_pay_tables(lounge.ann, KENO)[0].pay_table.pays(2, 2)


def test_terms_are_set_and_an_old_version_is_saved(lounge, open_window):
    save_pay_table(lounge.ann, KENO, "Pair/2", PAIR)
    driver = at_the_counter(lounge, open_window)
    driver.click("Pay tables", "Keno", "Standard", "Pair/2")
    driver.press("F5", "F8")
    driver.type("1.15\rlate\r\r2026-03-31")
    driver.press("Alt+5", "Alt+6", "F11")
    assert "is not a range of hours" in driver.words()
    driver.fill("Hours", "10pm-2am")
    driver.press("F11")
    assert list_pay_tables(lounge.ann, KENO)[1].version == 1
    driver.press("F12", "F11")
    assert list_pay_tables(lounge.ann, KENO)[1].terms == RateTerms(
        1_15, None, date(2026, 3, 31), (4, 5), (time(22), time(2))
    )
    assert "Days: Fri, Sat. Hours: 10:00 PM to 2:00 AM." in driver.words()
    driver.press("F5", "F9")
    driver.click("Pair/2, version 1")
    saved = lounge.house.home / "reports" / "keno-Pair-2-version-1.csv"
    assert saved.read_text() == "spots,catch,pays\n2,2,11.00\n"


def test_the_terms_fit_a_longer_language(lounge, open_window, monkeypatch):
    save_pay_table(lounge.ann, MOKO, "Saturday Night Six", PayTable({(2, 2): 5_00}), terms=RateTerms(1_20))
    monkeypatch.setattr("pos.i18n.messages.catalog_for", lambda _: PseudoCatalog())
    driver = at_the_counter(lounge, open_window)
    for keys in ("Alt+1", "Alt+C", "F5", "Alt+2", "F5", "F8", "Esc", "F5", "F9"):
        driver.press(keys)
        assert not clipped(driver.window), keys


def test_set_up_asks_for_games_limits_and_the_rate_card(open_window, tmp_path):
    driver = open_window(SMALL)
    driver.press("F1")
    driver.type("Silver Fern")
    for name, text in (("First manager's name", "Ann"), ("Password", PASSWORD), ("Password again", PASSWORD)):
        driver.fill(name, text)
    driver.press("F5", "F6", "F7", "F12")
    assert "at least one game" in driver.notice
    driver.fill("Largest ticket, per game", "lots")
    driver.press("F6", "F12")
    assert driver.notice.startswith("Largest ticket")
    driver.fill("Largest ticket, per game", "200")
    driver.fill("Aggregate limit per game", "250,000")
    driver.click("Our own", "Set up", "Done")
    assert driver.workspace.front is driver.workspace.screen_of(PayTablesScreen)
    house = open_house(tmp_path / "house")
    settings = house.settings()
    house.close()
    assert settings.games_on_sale == (KENO,)
    assert (settings.wagers(KENO).range_cents, settings.limit(KENO).aggregate_cents) == ((1_00, 200_00), 250_000_00)


def test_a_rate_that_is_stated_for_one_bet_is_sold_at_that_bet(lounge, open_window):
    save_pay_table(lounge.ann, KENO, "Island", PayTable.from_columns({(2, 2): {1_15: 12_00}}))
    driver = at_the_counter(lounge, open_window)
    driver.click("Keno", "Island")
    driver.type("1 2")
    driver.press("F12")
    assert (lounge.sql("SELECT price_cents FROM ticket"), lounge.draw().wins_cents) == ([(1_15,)], 12_00)
