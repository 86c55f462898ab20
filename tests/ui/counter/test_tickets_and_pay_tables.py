from pos.counter.tickets.pay_tables import list_pay_tables
from pos.ui.counter.draw.draw_screen import DrawScreen
from pos.ui.office.pay_tables.pay_tables_screen import PayTablesScreen
from tests.support.house_fixture import KENO, PASSWORD
from tests.support.paper import codes_in, pdf_words


def sold(lounge):
    return lounge.sql("SELECT marks, bet, last_game - first_game + 1, price_cents FROM ticket")


def last_code(driver):
    return codes_in(
        next(piece for piece in driver.workspace.station.hardware.screen.pieces() if piece.copy == "player").png
    )[0]


def test_a_way_ticket_by_touch_alone_and_its_win_explained(driver, lounge):
    card = driver.workspace.sell.card
    driver.click("Keno")
    for group in (("1", "2", "3", "77"), ("4", "5", "6", "78", "60", "60"), ("7", "8", "9", "79")):
        driver.touch(card, *group)
        driver.click("Next group")
    assert ({card.group_of[cell] for cell in ("1", "77")}, card.group_of["79"]) == ({0}, 2)
    assert driver.workspace.sell.offer.text() == "3/4  3/8  1/12"
    driver.click("Rates")
    driver.click(driver.field("Rate on 8s"), ".", "2", "Use these rates")
    assert "costs $1.00 to $39.00, not $0.60" in driver.words()
    driver.click("⌫", "5", "Use these rates", "Sell $1.50")
    assert sold(lounge) == [("1 2 3 77 / 4 5 6 78 / 7 8 9 79", '{"rates":[[8,50]]}', 1, 150)]
    lounge.draw()
    driver.scan(last_code(driver))
    assert driver.workspace.pay.working.text().replace("\u00a0", " ") == "3 × 6 of 8 at $0.50 = $135.00"
    driver.press("F6", "F12")
    assert sold(lounge)[1] == sold(lounge)[0]


def test_kings_splits_and_parts_of_the_card_by_keyboard(driver, lounge):
    driver.press("Alt+G")
    driver.type("1 2 3 4")
    driver.press("Alt+X", "F6", "F12")
    assert ("Set the rates" in driver.notice, sold(lounge)) == (True, [])
    driver.press("F5")
    driver.type("\t.25\r\r1 2/3 4 5")
    driver.press("F6")
    driver.type("2\r\r")
    driver.press("Alt+X", "Alt+E", "F5", "Alt+X", "F5")
    assert "returns 73.34%" in driver.words()
    driver.press("Esc", "F12")
    assert sold(lounge) == [
        ("1 / 2 / 3 / 4", '{"rates":[[2,25]]}', 1, 150),
        ("1 2 / 3 4 5", '{"wager_cents":200,"split":true}', 1, 400),
        ("edge", '{"wager_cents":100}', 1, 100),
    ]


def test_a_multi_game_ticket_shows_its_wins_so_far_and_is_cashed_out_with_approval(lounge, open_window):
    wes = lounge.hire("Wes", "writer", station=2, float_cents=100_00)
    driver = open_window(clock=lounge.clock, station=wes.station)
    driver.type(f"Wes\r{PASSWORD}\r")
    driver.click("Keno", "1 game", "5 games")
    driver.type("1 2")
    driver.click("Sell $5.00")
    assert driver.key("1 game"), "the next ticket starts at one game"
    code = last_code(driver)
    lounge.draw()
    lounge.draw(" ".join(map(str, range(61, 81))))
    driver.scan(code)
    driver.press("F12", "PgDown")
    assert (driver.workspace.pay.headline.text(), "Game 2: caught 0 of 2, no win" in driver.words()) == (
        "$12.00 SO FAR",
        True,
    )
    driver.click("Cash out $15.00", "Pay $15.00")
    assert lounge.check(code).status == "pending"
    driver.type(f"Ann\r{PASSWORD}")
    driver.press("F11")
    assert (driver.workspace.pay.headline.text(), "Hand over $15.00" in driver.notice) == ("PAID $15.00", True)


def test_fan_tan_from_marks_to_the_report(driver):
    driver.click("Fan Tan")
    driver.touch(driver.workspace.sell.card, "3")
    driver.click("$10.00", "Sell $10.00", "Draw", "Fan Tan", "Close game 1", "Close the game")
    driver.touch(driver.workspace.screen_of(DrawScreen).board, "2")
    driver.click("9", "1", "Enter")
    assert driver.workspace.screen_of(DrawScreen).call.text() == "Corner 3, on 91 beans"
    assert driver.workspace.screen_of(DrawScreen).board.lit == ("3",)
    driver.press("F12", "F11")
    driver.scan(last_code(driver))
    driver.click("Pay $38.50", "Report")
    assert "Fan Tan 1 $10.00 $0.00 $10.00 $38.50 -$28.50" in " ".join(driver.words().split())


def test_the_editor_follows_each_key_and_a_losing_pay_table_is_confirmed_as_such(driver, lounge):
    driver.click("Pay tables", "Keno")
    driver.fill("Pays on 1 of 1", "3.6")
    assert "1 90.00% 10.00% 1 in 4.00" in " ".join(driver.words().split())
    driver.type("x")
    driver.press("F12")
    assert "The prize for 1 of 1: “3.6x” is not an amount" in driver.notice
    driver.fill("Pays on 1 of 1", "4.4")
    assert driver.workspace.screen_of(PayTablesScreen).editor.plot.odds[1].returns * 10 == 11
    driver.press("F12")
    assert "It returns 110.00% on 1 spot" in driver.words()
    assert list_pay_tables(lounge.ann, KENO)[0].version == 1
    driver.click("Sell it at a loss")
    assert list_pay_tables(lounge.ann, KENO)[0].pay_table.pays(1, 1) == 4_40


def test_the_notes_on_a_file_are_shown_before_it_goes_into_force(driver, lounge, tmp_path):
    limits = "".join(f"Maximum payout ${n}0,000 per game\n" for n in range(1, 8))
    (tmp_path / "summer.csv").write_text(f"Summer special - prizes for a $2 ticket\nPick,Catch,Pays\n4,4,120\n{limits}")
    driver.click("Pay tables", "Keno", "Import")
    driver.type(f"{tmp_path / 'summer.csv'}\r")
    assert driver.words().count("Note: ") == 8
    driver.press("F11", "F12")
    for words in ("the prizes were read for a $2.00 bet", "Maximum payout $50,000 per game", "And 2 more"):
        assert words in driver.words()
    assert list_pay_tables(lounge.ann, KENO)[0].version == 1
    driver.press("F11")
    assert list_pay_tables(lounge.ann, KENO)[0].pay_table.pays(4, 4) == 60_00
    driver.fill("$2.00 pays on 3 of 4", "3")
    driver.press("F12")
    assert "Note:" not in driver.words()


def test_a_special_rate_is_imported_put_in_the_brochure_and_sold(driver, lounge, tmp_path):
    (tmp_path / "bad.csv").write_text("Pick;Hit;Win\n2;3;11,00\n")
    (tmp_path / "pair.csv").write_text("Pick;Hit;Win\n2;2;11,00\n")
    driver.click("Pay tables", "Keno", "Standard", "New special rate")
    driver.type("Pair\r")
    for name, words, key in (("bad.csv", "Line 2: 2 spots cannot catch 3", "Esc"), ("pair.csv", "$11.00", "F11")):
        driver.click("Import")
        driver.type(f"{tmp_path / name}\r")
        assert words in driver.words()
        driver.press(key)
    assert "not yet in force" in driver.notice
    driver.press("F12", "F11", "F7", "Esc")
    assert "Special rate: Pair" in pdf_words(*(lounge.house.home / "reports").glob("keno-brochure-*"))
    driver.click("Sell", "Keno", "More", "Pair")
    driver.type("1 2")
    assert "Pair  ·  2 spots  ·  $1.00  ·  top prize $11.00" in driver.words()
    driver.press("F12")
    assert lounge.draw().wins_cents == 11_00
