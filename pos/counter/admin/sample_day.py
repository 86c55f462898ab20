"""A morning's trade in a practice house, played through the real services."""

import contextlib
from collections.abc import Iterator
from random import Random

from db import models
from pos.counter.admin import practice
from pos.counter.cash.shifts import close_shift, shift_at
from pos.counter.core.people import Session
from pos.counter.drawing import draws
from pos.counter.ledger.drawers import load_drawer
from pos.counter.selling.checkout import check_out
from pos.counter.selling.voids import void_ticket
from pos.counter.station.unprinted import jobs_without_outcome
from pos.counter.tickets.judging import check_ticket
from pos.counter.tickets.pay_tables import list_pay_tables
from pos.errors import Refusal
from pos.games import GAMES
from pos.games.play import Play
from pos.games.rules import Bet, Rules
from pos.records.people import Role
from pos.records.receipts import Receipt, Void
from pos.records.shifts import CAGE_CASHIER, ShiftSlip
from pos.records.tickets import NewTicket

Event = Receipt | Void | ShiftSlip

_ROUNDS, _TICKETS_A_GAME = 3, 6
_LARGEST_PAID_CENTS = 400_00
_SHORT_CENTS = 40  # so that the report has a difference to show


def start_practice(session: Session) -> list[Receipt]:
    """Get a practice house ready to work in. Gives the trainee's sample tickets, which are due to print."""
    house = session.house
    practice.require_practice(house)
    with house.reading() as store:
        begun = store.newest(models.Shift, day=house.today().isoformat())
        earlier_jobs = store.last_id(models.PrintJob)
    if not begun:
        play_sample_day(session)
    practice.take_drawer(session)
    with house.reading() as store:
        skipped = [paper.job for paper in jobs_without_outcome(store, session.station) if paper.job > earlier_jobs]
    practice.skip_printing(session, skipped)
    return [] if begun else list(_tickets_to_try(session))


def play_sample_day(session: Session) -> list[Event]:
    """A whole shift for a sample writer at this station: sales, a void, draws, payouts and a count."""
    house, chance = session.house, Random()
    roles = (Role.WRITER, Role.CASHIER)  # no manager, so that the trainee needs nobody's approval
    writer = Session(
        house, practice.staff_member(house, "Sample Writer", roles), session.station, cage_cashier=CAGE_CASHIER
    )
    practice.take_drawer(writer, session)
    events: list[Event] = []
    for _ in range(_ROUNDS):
        for rules in GAMES.values():
            events += _play_game(writer, session, rules, chance)
    mistake = _sell(writer, next(iter(GAMES.values())), chance)
    events += [mistake, void_ticket(writer, _code(mistake), "Player changed their mind")]
    with house.reading() as store:
        shift = shift_at(store, session.station)
        expected = load_drawer(store, shift).expected_cents if shift else 0
    return [*events, close_shift(writer, max(expected - _SHORT_CENTS, 0))]


def _tickets_to_try(session: Session) -> Iterator[Receipt]:
    """For each game, an unpaid winner and then a ticket still to be drawn."""
    chance = Random()
    for rules in GAMES.values():
        winner = _sell(session, rules, chance)
        practice.draw_to_win(session, _code(winner))
        yield winner
        yield _sell(session, rules, chance)


def _play_game(writer: Session, caller: Session, rules: Rules, chance: Random) -> Iterator[Event]:
    practice.draw_waiting_game(caller, rules)
    sales = [_sell(writer, rules, chance) for _ in range(_TICKETS_A_GAME)]
    yield from sales
    draws.close_game(caller, rules)
    draws.draw_at_random(caller, rules)
    for code in map(_code, sales):
        verdict = check_ticket(writer, code)
        if verdict.payable and verdict.win_cents <= _LARGEST_PAID_CENTS:
            with contextlib.suppress(Refusal):  # such as a short drawer: it is left unclaimed
                yield check_out(writer, scans=[code])


def _sell(session: Session, rules: Rules, chance: Random) -> Receipt:
    """Within whatever wagers and pay table the trainee has left in force."""
    wager = chance.choice(session.house.settings().wagers(rules).keys_cents)
    sold = list_pay_tables(session, rules)[0].pay_table.spot_counts
    spots = chance.choice(([count for count in sold if 1 < count < 8]) or sold)
    area = next(((cells,) for cells in rules.areas.values() if len(cells) == spots), None)
    play = Play(rules, area or rules.quick_pick(spots, chance), Bet(wager))
    if rules.forms_groups and spots == 6 and 4 in sold and wager % 4 == 0:
        pairs = tuple(play.marks[0][start : start + 2] for start in (0, 2, 4))
        play = Play(rules, pairs, Bet(rates=((4, wager // 4), (6, wager // 4))))
    return check_out(session, [NewTicket(play, quick_pick=not area)])


def _code(receipt: Receipt) -> str:
    return receipt.sales[0].code or ""
