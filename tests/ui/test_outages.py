import pytest

from pos.books.moving import move_house
from tests.faulty_line import ANSWER, COMMIT
from tests.lounge import PASSWORD
from tests.postgres_server import free_port

pytestmark = pytest.mark.only_on("postgres")


@pytest.fixture
def hands(lounge, line, open_window):
    made = open_window(clock=lounge.clock)
    made.type(f"Ann\r{PASSWORD}\r")
    return made


def out_of_reach(hands):
    return "out of reach" in hands.window.strip.text()


@pytest.mark.parametrize("silent", [False, True], ids=["cut", "silent"])
def test_a_station_says_so_keeps_the_draft_and_reconnects(hands, lounge, line, silent):
    hands.type("5r 7l")
    line.flowing.clear() if silent else line.cut()
    hands.until(lambda: out_of_reach(hands))
    hands.press("F12", wait=False)
    assert ("Nothing is sold or paid" in hands.notice, hands.desk.sell.entry.text()) == (True, "5r 7l")
    line.down = False
    line.flowing.set()
    hands.until(lambda: not out_of_reach(hands))
    assert lounge.sql("SELECT marks FROM ticket") == []
    hands.press("F12")
    assert lounge.sql("SELECT marks FROM ticket") == [("5R 7L",)]


@pytest.mark.parametrize("lost", [ANSWER, COMMIT])
def test_a_sale_in_doubt_waits_and_then_prints_or_comes_back(hands, lounge, line, lost):
    hands.type("5r 7l")
    line.lose(lost, stay_down=True)
    hands.press("F12", wait=False)
    hands.until(lambda: "Move no cash" in hands.notice)
    line.down = False
    hands.until(lambda: not out_of_reach(hands))
    hands.wait()
    if lost == COMMIT:
        assert (len(hands.desk.basket.basket.orders), "nothing was recorded" in hands.notice) == (1, True)
        hands.press("F12")
    assert (hands.notice, lounge.sql("SELECT marks FROM ticket")) == ("Sold ticket 1. Collect $0.60.", [("5R 7L",)])
    assert len(list(lounge.house.home.glob("paper/station-1/*player*.png"))) == 1


def test_a_window_opened_in_an_outage_waits_for_the_house(line, open_window):
    line.cut()
    hands = open_window()
    assert "out of reach" in hands.notice
    line.down = False
    hands.until(lambda: "Sign in at station 1" in hands.words())


def test_a_new_computer_joins_from_the_first_screen(lounge, open_window):
    (lounge.house.home / "database.url").unlink()
    hands = open_window()
    hands.press("F4")
    hands.type("somewhere\r")
    assert "not a database's URL" in hands.notice
    hands.fill("Database URL", f"{lounge.database}\r")
    assert "Silver Fern" in hands.words()


def test_an_outage_leaves_the_last_sales_cash_in_sight_and_the_window_can_close(hands, line):
    hands.type("5r")
    hands.press("F12")
    line.flowing.clear()
    hands.until(lambda: out_of_reach(hands))
    assert hands.notice == "Sold ticket 1. Collect $0.60."
    assert hands.window.close()


@pytest.mark.only_on("sqlite")
def test_a_window_waiting_at_sign_in_follows_a_move_with_its_board(lounge, postgres, open_window):
    lounge.wire(board__serve="local", board__port=str(port := free_port()))
    hands = open_window(clock=lounge.clock)
    move_house(lounge.ann, postgres.empty_database())
    for _ in range(2):
        hands.type(f"Ann\r{PASSWORD}\r")
    floor = hands.desk.station.floor
    assert (floor.house.store.name[:10], floor.news) == (
        "postgresql",
        [f"The tally board is at http://127.0.0.1:{port}/"],
    )
