"""The whole job through the real window, by key presses and clicks alone."""

from tests.paper import codes_in, pdf_words, words_in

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


def change_places(hands, name):
    hands.click("Sign out")
    hands.type(f"{name}\r{name} password\r")


def test_from_first_start_to_the_days_report(open_window, tmp_path):
    hands, home = open_window(), tmp_path / "house"

    # 1. Set up a house, add staff, edit a setting.
    hands.click("Set up a house")
    hands.type("Silver Fern")
    hands.fill("Time zone", "america/los_angeles")
    hands.press("Tab")
    for name, text in (("First manager's name", "Ann"), ("Password", "Ann password"), ("Password again", "typo")):
        hands.fill(name, text)
    hands.click("Set up")
    assert "passwords differ" in hands.notice
    hands.fill("Password again", "Ann password\r")
    assert "The recovery code" in hands.words()
    hands.click("Done", "Staff")
    for name, role in (("Wes", "Writer"), ("Cal", "Caller"), ("Cash", "Cashier")):
        hands.type(f"{name}\t{name} password\t{name} password")
        hands.click(role, "Add to the staff")
        assert hands.notice == f"Saved {name}: {role.lower()}."
    hands.click("Settings")
    hands.fill("Keno: Aggregate limit a game", "1,000")
    hands.press("F12")

    # 2. A writer opens a shift and enters marks, by keyboard and by touch.
    change_places(hands, "Wes")
    hands.click("2", "0", "0", "Open the shift")
    hands.type("Cage")
    hands.click("Open the shift")
    hands.type("5r 7l 12lcr")
    hands.press("F6")
    assert "3 spots, 3 ways   ·   $1.20   ·   top prize $6.40" in hands.words()
    hands.type("\r")
    hands.click("Keno")
    hands.touch(hands.desk.sell.card, "3", "17", "80", "42", "80")
    hands.click("$2.00", "Cash given", "$20")
    assert "Change $16.80" in hands.words()
    hands.click("Sell $3.20")

    # 3 and 4. Two copies of each, drawn from the printer's bytes.
    [moko], [keno] = map(codes_in, newest(home, "player", 2))
    assert [codes_in(png) for png in newest(home, "house", 2)] == [[], []]
    for png in (newest(home, "player", 2)[0], newest(home, "house", 2)[0]):
        for fact in ("Silver Fern", "MOKO GAME 1", "Ticket 1 Station 1", "Writer Wes", "5R 7L 12LCR", "WAGER $1.20"):
            assert fact in printed(png)
    hands.type("1 2 3 4 5 6")
    assert "top prize $2,960.00 is over the $1,000.00 limit" in hands.words()
    hands.press("F12")
    [capped] = codes_in(*newest(home, "player"))
    hands.type("79 80")
    hands.press("F8", "F12")
    [loser] = codes_in(*newest(home, "player"))
    hands.click("Quick pick", "8", "$5.00", "Sell $5.00")
    assert "Quick pick" in printed(*newest(home, "house"))
    [mistake] = codes_in(*newest(home, "player"))
    hands.scan(mistake)
    hands.click("Void", "Wrong wager", "Void and refund $5.00")
    assert "REFUND $5.00" in printed(*newest(home, "slip"))
    hands.scan(moko)
    assert hands.desk.pay.headline.text() == "NOT DRAWN YET"

    # 5. A caller closes each game and enters its balls.
    change_places(hands, "Cal")
    hands.click("Close game 1")
    hands.type("".join(MOKO_CALLS[:4]))
    hands.click("5", "Left", "Undo last ball", "5", "Right")
    assert hands.desk.draw.call.text() == "Right, number five"
    assert hands.desk.draw.board.lit == ("1R", "2R", "3R", "4R", "5R")
    hands.type("".join(MOKO_CALLS[5:]))
    hands.press("F12", "F11")
    assert "1 winner, $6.40" in hands.notice
    hands.press("Alt+G", "F5")
    hands.type("".join(f"{ball}\r" for ball in range(1, 20)))
    hands.touch(hands.desk.draw.board, "42")
    hands.click("Confirm the draw", "Confirm and grade")
    moko_win, keno_win = 40 * 14 + 2 * 40 * 1, 200 * 42
    capped_win = 1000_00 - keno_win
    assert f"2 winners, {money(keno_win + capped_win)}" in hands.notice

    # 2 again. The writer cashes a winner and plays it again, in one basket, and 7: counts the drawer.
    change_places(hands, "Wes")
    hands.scan(moko)
    hands.click("Replay")
    assert (hands.desk.basket.net_words.text(), hands.desk.basket.net.text()) == ("Pay out", money(moko_win - 120))
    hands.press("F12")
    assert "MOKO GAME 2" in printed(*newest(home, "player"))
    moko_sales, keno_sales = [120, 120], [200, 200, 1000, 500]
    wes_expected = 200_00 + sum(moko_sales + keno_sales) - 500 - moko_win
    hands.press("F4")
    assert money(wes_expected) not in hands.words()
    hands.type("209")
    hands.press("F12")
    hands.type("Cage")
    hands.press("F11")
    assert f"{money(wes_expected - 209_00)} short" in hands.words()

    # 6. A cashier types one code and scans the others.
    change_places(hands, "Cash")
    hands.type("300")
    hands.press("F12")
    hands.type("Cage")
    hands.press("F11")
    hands.type(f"{keno}\r")
    assert hands.desk.pay.headline.text() == f"WINNER {money(keno_win)}"
    assert hands.desk.pay.card.marked == {"3", "17", "42"} < set(hands.desk.pay.card.lit)
    hands.click(f"Pay {money(keno_win)}")
    assert f"PAID {money(keno_win)}" in printed(*newest(home, "slip"))
    for code, headline, reason in (
        (keno, "ALREADY PAID", "on 2026-03-02 12:00:00 PST at station 1 by Cash"),
        (loser, "NO WIN", "caught 0 of 2"),
        (mistake, "VOID", "Wrong wager"),
        ("130943684771778234770069", "UNKNOWN TICKET", "never issued"),
    ):
        hands.scan(code)
        hands.press("F12")
        assert hands.desk.pay.headline.text() == headline
        assert reason in hands.desk.pay.reason.text()
    hands.scan(capped)
    assert hands.desk.pay.headline.text() == f"WINNER {money(capped_win)}"
    hands.press("F4")
    hands.type("216")
    hands.press("F12", "F11")

    # 7. The manager's reconciliation: in the window, as a PDF and on the receipt printer.
    change_places(hands, "Ann")
    hands.click("Report", "Save as PDF", "Done", "Print on receipt")
    [pdf] = (home / "reports").glob("*.pdf")
    rows = (
        figures("Moko", moko_sales, 0, moko_win, 0),
        figures("Keno", keno_sales, 500, keno_win, capped_win),
        figures("Wes", moko_sales + keno_sales, 500, moko_win + keno_win, capped_win),
        figures("Total", moko_sales + keno_sales, 500, moko_win + keno_win, capped_win),
        f"Wes $200.00 $21.40 $5.00 {money(moko_win)} {money(wes_expected)} $209.00 $1.00 short",
        f"Cash $300.00 $0.00 $0.00 {money(keno_win)} {money(300_00 - keno_win)} $216.00 Balanced",
    )
    for row in rows:
        assert row in pdf_words(pdf)
        assert row in " ".join(hands.words().split())
    assert f"Unclaimed {money(capped_win)}" in printed(*newest(home, "slip"))


def test_practice_with_no_hardware_from_sale_to_payout(open_window, tmp_path):
    hands = open_window()
    hands.click("Open the practice house")
    hands.touch(hands.desk.sell.card, "5R", "12C")
    hands.click("Insure", "Sell $0.60", "Paper", "Ticket 62, house copy")
    assert "No QR code" in hands.notice
    hands.click("Scan ticket 62")
    assert hands.desk.pay.card.marked == {"5R", "12L", "12C", "12R"}
    hands.click("Draw so that this ticket wins", "Pay $1.35")
    assert hands.desk.pay.headline.text() == "PAID $1.35"
    for screen in (
        "Sell",
        "Pay",
        "Draw",
        "Shift",
        "Paper",
        "Reprint",
        "Report",
        "Charts",
        "Devices",
        "Staff",
        "Settings",
        "Password",
    ):
        hands.click(screen)
        assert "PRACTICE" in hands.words()
    assert not (tmp_path / "house" / "house.sqlite3").exists()
