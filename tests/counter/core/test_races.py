from collections import Counter
from dataclasses import replace

import pytest

from pos.books.audit import audit
from pos.counter.cash.shifts import open_shift
from pos.counter.selling.coupon_issues import issue_coupons
from pos.reports.day import day_report
from tests.support import racers

pytestmark = pytest.mark.engines("sqlite", "postgres")


def run_race(lounge, *entrants):
    """Each entrant is a station, a job and its argument for each round. Gives the answers, by round."""
    for station in {station for station, _, _ in entrants} - {1}:
        open_shift(replace(lounge.ann, station=station), 1000_00)
    context = racers.process_context()
    barrier, results = context.Barrier(len(entrants)), context.Queue()
    processes = [
        context.Process(target=racers.race, args=(lounge.house.home, place, *entrant, barrier, results), daemon=True)
        for place, entrant in enumerate(entrants)
    ]
    for process in processes:
        process.start()
    answers = sorted(results.get(timeout=120) for _ in processes)
    for process in processes:
        process.join()
    return list(zip(*(rounds for _, rounds in answers), strict=True))


def test_eight_processes_paying_one_ticket_pay_it_once(lounge):
    codes = [lounge.sell().code for _ in range(15)]
    lounge.draw()
    rounds = run_race(lounge, *((station, racers.pay, codes) for station in range(1, 9)))
    assert [Counter(answers) for answers in rounds] == [{1200: 1, "already_paid": 7}] * 15
    assert lounge.sql("SELECT COUNT(*), SUM(cents) FROM transfer WHERE kind = 'payout'") == [(15, 15 * 1200)]


def test_sales_racing_a_close_land_before_it_or_on_the_next_game(lounge):
    games = list(range(1, 21))
    sellers = [(station, racers.sell, [None] * 20) for station in (2, 3, 4)]
    rounds = run_race(lounge, (1, racers.close_and_draw, games), (5, racers.sell, games), *sellers)
    landed = Counter(game for _, *sold in rounds for game in sold)
    for number, (winners, named, *unnamed) in zip(games, rounds, strict=True):
        assert named in (number, "game_closed")
        assert set(unnamed) <= {number, number + 1}
        assert winners == landed[number]  # every ticket on the game was graded
    assert lounge.sql(
        "SELECT COUNT(*) FROM ticket JOIN game_close ON number = first_game WHERE ticket.entry > game_close.entry"
    ) == [(0,)]
    assert day_report(lounge.ann).total.tickets == landed.total() - landed["game_closed"]


def test_a_void_racing_a_close_is_either_refunded_or_graded(lounge):
    codes = [lounge.sell().code for _ in range(6)]
    voiders = ((station, racers.void, [code]) for station, code in enumerate(codes, 2))
    [(winners, *voids)] = run_race(lounge, (1, racers.close_and_draw, [None]), *voiders)
    assert winners == voids.count("game_closed") == 6 - voids.count(100)


def test_two_stations_using_one_coupon_use_it_once(lounge):
    lounge.set(coupons="on")
    codes = [each.code for each in issue_coupons(lounge.ann, 1_00, "Spring", 10).coupons]
    rounds = run_race(lounge, *((station, racers.use_coupon, codes) for station in (1, 2)))
    assert [Counter(answers) for answers in rounds] == [{100: 1, "coupon_used": 1}] * 10
    assert lounge.sql("SELECT COUNT(*) FROM ticket") == [(10,)]


def test_one_request_sent_by_four_processes_sells_once(lounge):
    rounds = run_race(lounge, *[(1, racers.sell_under, list("abcde"))] * 4)
    assert [sorted(replayed) for replayed in rounds] == [[False, True, True, True]] * 5
    assert lounge.sql("SELECT COUNT(*) FROM ticket") == [(5,)]


def test_two_terminals_and_a_withdrawal_cannot_overdraw_one_balance(lounge):
    lounge.open_account("Pat", 100_00)
    tries = [None] * 10
    rounds = run_race(lounge, (1, racers.withdraw, tries), (2, racers.spend, tries), (3, racers.spend, tries))
    answers = Counter(answer for each in rounds for answer in each)
    assert (answers["played"] + answers["withdrawal"], answers["balance_short"]) == (14, 16)
    assert (lounge.account_money(), audit(lounge.ann).problems) == ((2_00, 0), ())
