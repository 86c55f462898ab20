"""What each process does in a race. They meet at the barrier before every round."""

import multiprocessing
import time
from dataclasses import replace

from pos.counter.core.house import open_house
from pos.counter.core.people import Session
from pos.counter.drawing import draws
from pos.counter.drawing.game_clock import GameClock
from pos.counter.selling import banking
from pos.counter.selling.checkout import check_out
from pos.counter.selling.voids import void_ticket
from pos.counter.station import terminal
from pos.errors import Refusal
from pos.records.people import THE_HOUSE
from pos.records.tickets import NewTicket
from tests.support.house_fixture import KENO, LOW_BALLS, Clock, play


def process_context():
    """Where it can, it loads the program once and forks each racer from that."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    multiprocessing.set_forkserver_preload([__name__, "db.postgres"])
    return multiprocessing.get_context("forkserver")


def pay(session, code):
    return check_out(session, scans=[code]).wins_cents


def sell(session, number):
    return check_out(session, [NewTicket(play(KENO, "1 2"), number)]).sales[0].ticket.first_game


def sell_under(session, request_id):
    return check_out(session, [NewTicket(play(KENO, "1 2"))], request_id=request_id).replayed


def use_coupon(session, code):
    return check_out(session, [NewTicket(play(KENO, "1 2"))], coupons=[code]).free_play_cents


def void(session, code):
    return void_ticket(session, code, "Race").refund_cents


def close_and_draw(session, _):
    draws.close_game(session, KENO)
    return draws.confirm_draw(session, KENO, LOW_BALLS).winners


def spend(session, _):
    visit = terminal.Visit(Session(session.house, THE_HOUSE, session.station, player_id=1), 1, 0, 0, 1, 0)
    return terminal.play(visit, NewTicket(play(KENO, "80", 700))) or "played"


def withdraw(session, _):
    return banking.withdraw(replace(session, player_id=1), "Pat", 700).kind


def keep_time(home):
    GameClock(open_house(home, Clock()))
    time.sleep(120)


def race(home, place, station, job, rounds, barrier, results):
    session, answers = Session(open_house(home, Clock()), 1, station), []
    for argument in rounds:
        barrier.wait(60)
        try:
            answers.append(job(session, argument))
        except Refusal as refusal:
            answers.append(refusal.code)
    results.put((place, answers))
