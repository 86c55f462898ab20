import csv
import io
from datetime import date
from random import Random
from statistics import mean

import pytest

from pos.counter.cash.no_sales import no_sale
from pos.counter.cash.shifts import close_shift
from pos.counter.drawing.corrections import correct_draw
from pos.games import GAMES
from pos.papers.sheets import save_sheet_csv, save_sheet_pdf
from pos.records.office.books import Search
from pos.records.office.reports import REPORT_TITLES
from pos.reports.catalog import range_report
from pos.reports.day import day_report
from pos.reports.review.balls import chi_square, chi_square_p_value
from pos.reports.search import find_tickets, ticket_history
from tests.support.busy_day import play_busy_day
from tests.support.house_fixture import KENO, LOW_BALLS, HouseFixture, refused
from tests.support.paper import pdf_words
from tests.support.reports import report_text

pytestmark = pytest.mark.engines("sqlite", "postgres")

MARCH = (date(2026, 3, 1), date(2026, 3, 31))
FACTS = {
    "recap": "3/3/26 10 $16.20 $7.00 $9.20 $36.00 -$26.80 -291.3% 35.1%",
    "writers": "Bo 3 $3.60 $0.00 $3.60 $24.00 -$20.40",
    "shifts": "2 3/2/26 Bo Bo Recounted $178.60 $178.00 -$0.60",
    "months": "2026-03 $1.80 $1.80 100.0% - $1.80",
    "tickets": "Ann, station 1 9 Void $5.00",
    "payouts": "approved by Ava $8,100.00 $0.00 $1,943.76 $6,156.24",
    "games": "canceled, by Ann 1 $0.00 0 $0.00",
    "wins": "$1.00 $8,100.00",
    "balls": "Keno Too few draws to tell 3",
    "exceptions": "[Note by Ann: Seen]",
    "adjustments": "11 Keno game 1 Overpaid $12.00 $7.00",
    "cage": "Payout Ann, shift 1 Cy $6,156.24 $0.00",
    "tax": "W-2G, no number $8,100.00 $1.00 $1,943.76",
    "accounts": "3/3/26 $70.00 $10.00 -$10.00 $100.00 $0.00 $10.00 $155.00 $100.00",
    "runners": "Ria 1 $1.00 $5.00 $3.00 $2.00",
    "rates": "Keno Jackpot 1 $2.00 $0.00 $2.00 $0.00 $2.00 100.0%",
    "promotions": "Spring $8.00 $3.00 $2.00 $10.00 $11.00 $4.00",
    "access": "Ava supervisor Active 3/2/26 12:00 PM 3/3/26 12:00 PM",
    "shift-totals": "Swing shift 14:00 0 $0.00",
    "comparison": "Ann 4 17 $12.00 23.5% 0.0%",
    "regrade": "Sold by Ann, paid by Ann Standard, version 1",
    "audit-log": "Test the barcode readers Ann In order",
    "outlets": "Joe's Bar 2 $2.00 $2.00 $24.00 $0.15 $0.00 -$22.15",
    "unclaimed": "Keno 3/3/26 3/3/27 28 337 $8,100.00",
    "ledger": "3/2/26 1 2170 Keno tax withheld Withholding $1,943.76",
    "month": "Future write $0.00 $51.60 $49.60 $0.00 $2.00",
}


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    lounge = HouseFixture(tmp_path_factory.mktemp("busy") / "house")
    play_busy_day(lounge)
    return lounge.ann


@pytest.mark.parametrize("kind", REPORT_TITLES)
def test_each_report_as_pdf_and_csv_and_over_no_days(busy, tmp_path, kind):
    sheet = range_report(busy, kind, *MARCH).sheet
    assert FACTS[kind] in pdf_words(save_sheet_pdf(sheet, tmp_path / "report.pdf"))
    lines = list(csv.reader(io.StringIO(save_sheet_csv(sheet, tmp_path / "report.csv").read_text("utf-8-sig"))))
    assert len(lines) > sum(len(table.all_rows) for table in sheet.tables)
    empty = range_report(busy, kind, date(2020, 1, 1), date(2020, 12, 31)).sheet
    assert ("for 12/31/20" if kind == "unclaimed" else "1/1/20 to 12/31/20") in pdf_words(
        save_sheet_pdf(empty, tmp_path / "empty.pdf")
    )


def test_a_range_adds_up_to_its_days_and_moves_the_progress_bar(busy):
    moved, days = [], [day_report(busy, date(2026, 3, day)) for day in (2, 3)]
    plotted = range_report(busy, "recap", *MARCH, lambda *at: moved.append(at)).plot
    assert ([each.win_cents for each in plotted], moved) == (
        [day.total.win_cents for day in days],
        [(0, 2), (1, 2)],
    )
    assert [day.future_write_cents for day in days] == [2 * 100, 120]
    with refused("usage", "after the last"):
        range_report(busy, "recap", *reversed(MARCH))


def test_text_stays_text_and_figures_are_numbers_in_a_spreadsheet(lounge, tmp_path):
    for station, name in enumerate(("=1+1", "+cmd", "-2", "@SUM(A1)"), 2):
        session = lounge.hire(name, "writer", station=station, float_cents=0)
        lounge.sell(by=session)
        no_sale(session, name)
    lounge.pay(lounge.winner())

    def cells(kind):
        path = save_sheet_csv(range_report(lounge.ann, kind).sheet, tmp_path / f"{kind}.csv")
        return list(csv.reader(io.StringIO(path.read_text("utf-8-sig"))))

    heading, *rows = cells("writers")
    assert [row[0] for row in rows] == ["'+cmd", "'-2", "'=1+1", "'@SUM(A1)", "Ann", "Total"]
    assert (heading[-2:], rows[4][-2:]) == (["Win", "Hold %"], ["-11.00", "-1100.0"])
    assert not [cell for row in cells("exceptions") for cell in row if cell.startswith(tuple("=+-@"))]


def test_a_month_three_points_from_the_twelve_before_is_flagged(lounge):
    for month, losing_cents in (("03", 38_00), ("04", 39_00), ("05", 30_00)):
        close_shift(lounge.ann, 0)
        lounge.clock.set(f"2026-{month}-10T12:00:00-07:00")
        lounge.open_shift(lounge.ann)
        lounge.sell("80", losing_cents)
        lounge.pay(lounge.winner())
    rows = report_text(lounge.ann, "months", date(2026, 4, 1), date(2026, 5, 31))[1].rows
    assert [(row[0], row[1], *row[4:7]) for row in rows] == [
        ("2026-04", "", "70.0%", "69.2%", "$79.00"),
        ("2026-05", "LOOK INTO", "61.3%", "69.6%", "$110.00"),
    ]


def test_the_sample_is_one_win_in_a_hundred_and_always_the_same(lounge):
    for _ in range(101):
        lounge.sell()
    lounge.draw()
    first, again = (report_text(lounge.ann, "wins")[1].rows for _ in range(2))
    assert (len(first), first) == (2, again)


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_the_chi_square_of_fair_draws_averages_its_degrees_of_freedom(rules):
    chance, cells, statistics = Random(1), [cell for panel in rules.card.panels for cell in panel.cells], []
    for _ in range(150):
        lit = [cell for _ in range(24) for cell in rules.lit_cells(rules.random_balls((), chance))]
        statistics.append(chi_square(rules, [*map(lit.count, cells)], 24))
    assert abs(mean(statistics) - rules.freedom) < 3 * (2 * rules.freedom / 150) ** 0.5


def test_the_chi_square_tail_matches_the_tables_and_a_stuck_blower_is_flagged(lounge):
    assert [round(chi_square_p_value(*pair), 3) for pair in ((7.815, 3), (63.691, 40), (100.749, 79), (0, 3))] == [
        0.05,
        0.01,
        0.05,
        1,
    ]
    for _ in range(20):
        lounge.draw()
    assert report_text(lounge.ann, "balls")[0].rows[0][:3] == ("Keno", "LOOK INTO", "20")


@pytest.mark.parametrize(
    ("search", "found"),
    [
        (Search(number="3"), [3]),
        (Search(game="moko"), [12, 4]),
        (Search(game="keno", game_number="2"), [15, 14, 13, 8, 6]),
        (Search(writer="bO"), [14, 4, 1]),
        (Search(writer="%' OR 1 --"), []),
        (Search(since="2026-03-02 12:01"), [*range(21, 11, -1)]),
        (Search(game="moko", until="2026-03-02"), [4]),
        (Search(amount="39"), [3]),
        (Search(amount="8000-9000"), [14, 10]),
    ],
)
def test_search(busy, search, found):
    assert [verdict.ticket.number for verdict in find_tickets(busy, search)] == found


def test_a_tickets_history(busy):
    assert [words for _, words in ticket_history(busy, 11).events if "copy" not in words] == [
        "Sold for $1.00 by Ann at station 1",
        "Keno game 1 drawn: $12.00 due (balls entered by Ann)",
        "Win on own draw (Ann at station 1): Ann typed the balls of Keno game 1, "
        "and sold or paid $8,179.50 of its wins",
        "Paid $12.00 by Ann at station 1",
        "Keno game 1 corrected: no win (balls entered by Ann)",
        "Adjustment (Ann at station 1, approved by Ava): Recovery, $5.00: Part returned",
    ]


def test_after_a_correction_the_wins_report_has_each_ticket_once_with_the_right_balls(lounge):
    lounge.sell("1 2 3 4 5 6 7")
    lounge.sell("1 2")
    lounge.sell("19 20")
    lounge.draw()
    correct_draw(lounge.ann, KENO, 1, right := LOW_BALLS.replace("20", "60"), "Misheard")
    large, sample = report_text(lounge.ann, "wins")
    assert [(row[0], row[3]) for row in (*large.all_rows, *sample.all_rows)] == [("1", right), ("2", right)]


def test_an_approval_counts_as_an_act_in_the_access_list(lounge):
    lounge.hire("Ava", "approver")
    assert report_text(lounge.ann, "access")[0].all_rows[1][-1] == "Never"
    lounge.set(small_win="50")
    assert report_text(lounge.ann, "access")[0].all_rows[1][-1] == "2026-03-02 12:00"
