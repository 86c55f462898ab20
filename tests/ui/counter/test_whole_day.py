"""The whole job through the real window, by key presses and clicks alone."""

from pos.ui.counter.draw.draw_screen import DrawScreen
from tests.support.paper import codes_in, pdf_words, words_in

# Right: 1 to 6. Left: 7 to 11. Center: 12 to 20.
MOKO_CALLS = [f"{number}{'r' if number <= 6 else 'l' if number <= 11 else 'c'}" for number in range(1, 21)]


def money(cents):
    return f"{'-' * (cents < 0)}${abs(cents) // 100:,}.{abs(cents) % 100:02}"


def figures(name, sales, refunds, payouts, unclaimed):
    write = sum(sales) - refunds
    amounts = " ".join(map(money, (sum(sales), refunds, write, payouts, write - payouts)))
    return f"{name} {len(sales)} {amounts} {100 * (write - payouts) / write:.1f}% {money(unclaimed)}"


def newest(home, copy, count=1):
    return sorted((home / "paper" / "station-1").glob(f"*_{copy}_*.png"))[-count:]


def printed(png):
    return words_in(png.with_suffix(".escpos").read_bytes())


def change_places(driver, name, *, first_time=False):
    """The password that Ann gave must be changed at the first sign-in."""
    driver.click("Sign out")
    driver.type(f"{name}\r{'from Ann' if first_time else f'{name} password'}\r")
    if first_time:
        driver.type(f"{name} password\r{name} password\r")


def test_from_first_start_to_the_days_report(open_window, tmp_path):
    driver, home = open_window(), tmp_path / "house"

    # 1. Set up a house, add staff, edit a setting.
    driver.click("Set up a house")
    driver.type("Silver Fern")
    driver.fill("Time zone", "america/los_angeles")
    driver.press("Tab")
    for name, text in (("First manager's name", "Ann"), ("Password", "Ann password"), ("Password again", "typo")):
        driver.fill(name, text)
    driver.click("Set up")
    assert "passwords differ" in driver.notice
    driver.fill("Password again", "Ann password\r")
    assert "The recovery code" in driver.words()
    driver.click("Done")
    assert "Before you take real money" in driver.words()
    driver.press("F6")
    for name, role in (("Wes", "Writer"), ("Cal", "Caller"), ("Cash", "Cashier")):
        driver.type(f"{name}\tfrom Ann\tfrom Ann")
        driver.click(role, "Add to the staff")
        assert driver.notice == f"Saved {name}: {role.lower()}."
    driver.click("Settings")
    driver.fill("Keno: Aggregate limit per game", "1,000")
    driver.press("F12")

    # 2. A writer opens a shift and enters marks, by keyboard and by touch.
    change_places(driver, "Wes", first_time=True)
    driver.click("2", "0", "0", "Open the shift")
    driver.type("Cage")
    driver.click("Open the shift")
    driver.type("5r 7l 12lcr")
    driver.press("F6")
    assert "3 spots, 3 ways  ·  $1.20  ·  top prize $6.40" in driver.words()
    driver.type("\r")
    driver.click("Keno")
    driver.touch(driver.workspace.sell.card, "3", "17", "80", "42", "80")
    driver.click("$2.00", "Cash tendered", "$20")
    assert "Change $16.80" in driver.words()
    driver.click("Sell $3.20")

    # 3 and 4. Two copies of each, drawn from the printer's bytes.
    [moko], [keno] = map(codes_in, newest(home, "player", 2))
    assert [codes_in(png) for png in newest(home, "house", 2)] == [[], []]
    for png in (newest(home, "player", 2)[0], newest(home, "house", 2)[0]):
        for fact in ("Silver Fern", "MOKO GAME 1", "Ticket 1 Station 1", "Writer Wes", "5R 7L 12LCR", "WAGER $1.20"):
            assert fact in printed(png)
    driver.type("1 2 3 4 5 6")
    driver.press("F6")
    assert "top prize $2,960.00 is over the $1,000.00 limit" in driver.words()
    driver.press("F12")
    [capped] = codes_in(*newest(home, "player"))
    driver.type("79 80")
    driver.press("F8", "F12")
    [loser] = codes_in(*newest(home, "player"))
    driver.click("Quick pick", "8", "$5.00", "Sell $5.00")
    assert "Quick pick" in printed(*newest(home, "house"))
    [mistake] = codes_in(*newest(home, "player"))
    driver.scan(mistake)
    driver.click("Void", "Wrong wager", "Void and refund $5.00")
    assert "REFUND $5.00" in printed(*newest(home, "slip"))
    driver.scan(moko)
    assert driver.workspace.pay.headline.text() == "NOT DRAWN YET"

    # 5. A caller closes each game and enters its balls.
    change_places(driver, "Cal", first_time=True)
    driver.click("Moko", "Close game 1", "Close the game")
    driver.type("".join(MOKO_CALLS[:4]))
    driver.click("5", "Left", "Undo last ball", "5", "Right")
    assert driver.workspace.screen_of(DrawScreen).call.text() == "Right, number five"
    assert driver.workspace.screen_of(DrawScreen).board.lit == ("1R", "2R", "3R", "4R", "5R")
    driver.type("".join(MOKO_CALLS[5:]))
    driver.press("F12", "F11")
    assert "1 winner, $6.40" in driver.notice
    driver.press("Alt+G", "F5", "F11")
    driver.type("".join(f"{ball}\r" for ball in range(1, 20)))
    driver.touch(driver.workspace.screen_of(DrawScreen).board, "42")
    driver.click("Confirm the draw", "Confirm and grade")
    moko_win, keno_win = 40 * 14 + 2 * 40 * 1, 200 * 42
    capped_win = 1000_00 - keno_win
    assert f"2 winners, {money(keno_win + capped_win)}" in driver.notice

    # 2 again. The writer cashes a winner and plays it again, in one order, and 7: counts the drawer.
    change_places(driver, "Wes")
    driver.scan(moko)
    driver.click("Replay")
    assert (driver.workspace.order.net_words.text(), driver.workspace.order.net.text()) == (
        "Pay out",
        money(moko_win - 120),
    )
    driver.press("F12")
    assert "MOKO GAME 2" in printed(*newest(home, "player"))
    moko_sales, keno_sales = [120, 120], [200, 200, 1000, 500]
    wes_expected = 200_00 + sum(moko_sales + keno_sales) - 500 - moko_win
    driver.press("F4")
    assert money(wes_expected) not in driver.words()
    driver.type("209")
    driver.press("F12")
    driver.type("Cage")
    driver.press("F11")
    assert f"{money(wes_expected - 209_00)} short" in driver.words()

    # 6. A cashier types one code and scans the others.
    change_places(driver, "Cash", first_time=True)
    driver.type("300")
    driver.press("F12")
    driver.type("Cage")
    driver.press("F11")
    driver.type(f"{keno}\r")
    assert driver.workspace.pay.headline.text() == f"WINNER {money(keno_win)}"
    assert driver.workspace.pay.card.marked == {"3", "17", "42"} < set(driver.workspace.pay.card.lit)
    driver.click(f"Pay {money(keno_win)}")
    assert f"PAID {money(keno_win)}" in printed(*newest(home, "slip"))
    for code, headline, reason in (
        (keno, "ALREADY PAID", "on 3/2/26 12:00 PM at station 1 by Cash"),
        (loser, "NO WIN", "caught 0 of 2"),
        (mistake, "VOID", "Wrong wager"),
        ("130943684771778234770069", "UNKNOWN TICKET", "never issued"),
    ):
        driver.scan(code)
        driver.press("F12")
        assert driver.workspace.pay.headline.text() == headline
        assert reason in driver.workspace.pay.reason.text()
    driver.scan(capped)
    assert driver.workspace.pay.headline.text() == f"WINNER {money(capped_win)}"
    driver.press("Alt+X", "F4")
    driver.type("216")
    driver.press("F12", "F11")

    # 7. The manager's reconciliation: in the window, as a PDF and on the receipt printer.
    change_places(driver, "Ann")
    driver.click("Report", "Save as PDF", "Done", "Print on receipt")
    [pdf] = (home / "reports").glob("*.pdf")
    rows = (
        figures("Moko", moko_sales, 0, moko_win, 0),
        figures("Keno", keno_sales, 500, keno_win, capped_win),
        figures("Wes", moko_sales + keno_sales, 500, moko_win + keno_win, capped_win),
        figures("Total", moko_sales + keno_sales, 500, moko_win + keno_win, capped_win),
        f"Wes $200.00 $21.40 $5.00 {money(moko_win)} {money(wes_expected)} $209.00 -$1.00",
        f"Cash $300.00 $0.00 $0.00 {money(keno_win)} {money(300_00 - keno_win)} $216.00 $0.00",
    )
    for row in rows:
        assert row in pdf_words(pdf)
        assert row in " ".join(driver.words().split())
    assert f"Unclaimed {money(capped_win)}" in printed(*newest(home, "slip"))


def test_practice_with_no_hardware_from_sale_to_payout(open_window, tmp_path):
    driver = open_window()
    driver.click("Open the practice house")
    driver.touch(driver.workspace.sell.card, "5R", "12C")
    driver.click("Insure", "Sell $0.60", "Printouts", "Ticket 62, house copy")
    assert "No QR code" in driver.notice
    driver.click("Scan ticket 62")
    assert driver.workspace.pay.card.marked == {"5R", "12L", "12C", "12R"}
    driver.click("Draw so that this ticket wins", "Pay $1.35")
    assert driver.workspace.pay.headline.text() == "PAID $1.35"
    for screen in (
        "Sell",
        "Pay",
        "Draw",
        "Shift",
        "Printouts",
        "Reprint",
        "Report",
        "Pay tables",
        "Devices",
        "Staff",
        "Settings",
        "Password",
    ):
        driver.click(screen)
        assert "PRACTICE" in driver.words()
    assert not (tmp_path / "house" / "house.sqlite3").exists()
