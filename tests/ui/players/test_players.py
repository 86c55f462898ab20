from pos.counter.selling.banking import give_tip
from pos.counter.station.poker_table import table_at
from pos.papers.slips.poker_slips import debt_lines
from pos.ui.players.players_screen import PlayersScreen
from pos.ui.widgets.parts import Button
from tests.support.house_fixture import PASSWORD
from tests.support.paper import words_in


def last_paper(lounge, subject):
    return words_in(max(lounge.house.home.glob(f"paper/*/*{subject}*.escpos")).read_bytes())


def turn_on(driver, lounge, **parts):
    lounge.set(**parts)
    driver.until(lambda: all(driver.workspace.station.state.settings.values[key] == on for key, on in parts.items()))
    driver.wait()


def test_a_counter_that_does_not_use_them_shows_none_of_it(driver):
    shown = {key.words for key in driver.window.findChildren(Button) if key.isVisible()}
    assert not shown & {"Players", "On account", "No runner"}


def test_an_account_and_a_runner_at_the_counter(driver, lounge):
    turn_on(driver, lounge, accounts="on", runners="on", credit="on")
    driver.press("Alt+A", "F5")
    driver.type(f"Pat\r{PASSWORD}\r{PASSWORD}")
    driver.press("F11", "F6")
    driver.type("30")
    driver.press("F11")
    assert driver.notice == "Collect $30.00. Pat has $30.00."
    assert driver.workspace.screen_of(PlayersScreen).accounts.balance.text() == "$30.00"
    driver.press("Alt+2", "F5")
    driver.type("Ria")
    driver.press("F11", "F1", "Alt+G")
    driver.type("1 2")
    driver.press("Alt+J", "Alt+1", "Alt+Q")
    driver.type("Pat\rnot the password")
    driver.press("F11")
    driver.type(f"Pat\r{PASSWORD}")
    lounge.draw()
    driver.press("F11", "F11")  # the game closed meanwhile, and it must still go on the account
    assert driver.notice == "Sold ticket 1. No cash moves. Pat's balance is $29.00."
    receipt = last_paper(lounge, "player")
    assert all(words in receipt for words in ("ACCOUNT RECEIPT", "Runner Ria", "Account Pat"))
    lounge.draw()
    driver.scan("".join(max(receipt.splitlines(), key=lambda line: sum(map(str.isdigit, line))).split()))
    driver.press("F12")
    assert (driver.workspace.pay.headline.text(), lounge.account_money()) == ("CREDITED $12.00", (41_00, 0))
    driver.press("Alt+A", "Alt+1")
    driver.type("pa\r")
    driver.press("F7")
    driver.type("11")
    driver.press("F11")
    driver.type(PASSWORD)
    driver.press("F11")
    assert driver.notice == "Hand over $11.00. Pat has $30.00."
    driver.press("F8")
    driver.type(PASSWORD)
    driver.press("F11", "Alt+X", "F6")
    driver.type("50")
    driver.press("F11", "Alt+X", "F5")
    statement = last_paper(lounge, "statement")
    assert all(words in statement for words in ("Balance $120.00", "Credit owed $100.00", "Daily loss limit $50.00"))
    give_tip(lounge.player(), "Pat", "Ria", 5_00)
    driver.press("F9", "F11", "Alt+2")
    driver.click("Pay Ria's tips", "Pay $5.00")
    assert ("TIPS PAID $5.00" in last_paper(lounge, "tip"), lounge.account_money()) == (True, (15_00, 0))


def test_a_whole_series_of_money_poker_with_a_restart(driver, lounge, open_window, plug_in):
    lounge.wire(printer__url=(printer := plug_in()).url)
    turn_on(driver, lounge, poker="on")
    driver.press("Alt+A", "F9")
    driver.type("Di\rEd\rFlo")
    driver.press("F11")
    serials, nets, leader = lounge.sql("SELECT secret FROM poker_series")[0][0].split()[1:], [0, 0, 0], 1
    for game in range(5):
        for _ in range(3):
            driver.press(*["F5"] * (game == 0), *[str(game)] * (game > 0), str(game + 1))  # a used bill's key is dead
        assert f"Game {game + 1} of 5: {('Di', 'Ed', 'Flo')[leader]} to bid" in driver.words()
        driver.type("2x7\r")
        driver.type("2x6\r")
        assert "does not beat" in driver.notice
        driver.click("Pass", "0s", "Pass")
        if game == 2:
            driver.window.close()
            driver = open_window(clock=lounge.clock)
            driver.type(f"Ann\r{PASSWORD}\r")
            driver.press("Alt+A")
        driver.press("F5", "F8", "F5")
        bills, bidder = serials[game::5], (leader + 2) % 3
        told = driver.words().replace(" ", "") + str(lounge.everything()["journal"][-12:])
        assert not any(serial in told for serial in bills)
        driver.press("F12")
        assert all(serial in driver.words().replace(" ", "") for serial in bills)
        made = sum(serial.count("0") for serial in bills) >= 2
        nets = [net + (2 if seat == bidder else -1) * (100 if made else -100) for seat, net in enumerate(nets)]
        leader = (bidder + made) % 3
    series = table_at(lounge.ann).series
    assert [*map(series.net_cents, range(3))] == nets
    printed = "\n".join(map(words_in, printer.pieces))
    assert all(f"{serial[:4]} {serial[4:]}" in printed for serial in serials)
    assert all(line in printed for line in ("MONEY POKER SCORE", *debt_lines(series)))
    assert lounge.sql("SELECT kind FROM transfer") == [("float",)]


def test_real_bills_are_typed_at_the_showdown(driver, lounge):
    turn_on(driver, lounge, poker="on")
    driver.press("Alt+A", "F9")
    driver.type("Di\rEd")
    driver.click("Real bills", "No cap", "Deal")
    driver.type("5x8\r")
    driver.press("F5", "F12")
    driver.type("B88881234C\r8765432")
    driver.press("F11")
    assert "is not a serial number" in driver.words()
    driver.type("1")
    driver.press("F11")
    assert "Ed bid 5 × 8s. There were 5: made." in driver.words()
