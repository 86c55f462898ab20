"""The practice house: real services and real printing, with no money behind them."""

import secrets
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from random import Random

from pos.api.station import DrawToWin
from pos.counter.admin.setup import set_up_house
from pos.counter.cash.shifts import close_shift, open_shift, shift_at
from pos.counter.core.command import Command, perform
from pos.counter.core.game_state import closed_game
from pos.counter.core.house import Clock, House, find_house
from pos.counter.core.people import Session, everyone
from pos.counter.drawing import draws
from pos.counter.drawing.grading import end_game
from pos.counter.ledger.drawers import load_drawer
from pos.counter.selling.print_log import record_prints
from pos.counter.staff.staff import add_staff, change_staff
from pos.counter.tickets.judging import check_ticket
from pos.errors import ErrorCode, Failure, Refusal
from pos.games.rules import Ball, Rules
from pos.i18n import sentences, tr
from pos.records.games import Result
from pos.records.people import APPROVE, MANAGE, Role, name_key
from pos.records.print_jobs import PrintResult
from pos.records.shifts import CAGE_CASHIER, TRAINEE
from pos.records.tickets import Ticket
from pos.records.verdicts import TicketStatus
from pos.settings.definitions import this_computers_zone

FLOAT_CENTS = 500_00
_LARGEST_WIN_CENTS = 200_00  # small enough to pay from the practice bank


def enter_practice(home: Path, station: int = 1, clock: Clock | None = None) -> Session:
    """Sign in with every role to `home` if it is a practice house, or else to the one kept inside it."""
    house = _practice_house_in(home, clock) or find_house(home / "practice", clock)
    if house is None:
        return set_up_house(
            home / "practice",
            casino="Practice Casino",
            timezone=this_computers_zone(),
            manager=TRAINEE,
            password=secrets.token_urlsafe(),
            practice=True,
            roles=Role,
            station=station,
            clock=clock,
        )
    return trainee(house, station)


def trainee(house: House, station: int) -> Session:
    return Session(house, staff_member(house, TRAINEE, tuple(Role)), station)


def staff_member(house: House, name: str, roles: tuple[Role, ...]) -> int:
    """Make sure that someone of this name can work in these roles."""
    require_practice(house)
    with house.reading() as store:
        people = everyone(store)
    managers = [person.id for person in people if person.may(MANAGE)]
    second = next((person.id for person in people if person.may(APPROVE) and person.id != managers[0]), None)
    manager = Session(house, managers[0], 1, second)
    person = next((person for person in people if name_key(person.name) == name_key(name)), None)
    if person is None:
        return add_staff(manager, name, roles, secrets.token_urlsafe()).id
    if not (person.active and set(roles) <= set(person.roles)):
        change_staff(manager, name, roles={*roles, *person.roles}, active=True)
    return person.id


def take_drawer(session: Session, manager: Session | None = None) -> None:
    """Give someone a shift of today's at this station. They, or `manager`, close any other as balanced."""
    require_practice(session.house)
    session = replace(session, cage_cashier=CAGE_CASHIER)
    with session.house.reading() as store:
        row = shift_at(store, session.station)
        drawer = load_drawer(store, row) if row else None
    if drawer:
        if drawer.shift.owner_id == session.staff_id and drawer.shift.day >= session.house.today():
            return
        close_shift(manager or session, max(drawer.expected_cents, 0))
    open_shift(session, FLOAT_CENTS)


def skip_printing(session: Session, jobs: Iterable[int]) -> None:
    record_prints(session, [PrintResult(job, "no", False, tr("A sample, which is not printed.")) for job in jobs])


def draw_to_win(session: Session, scan: str) -> Result:
    """Close and draw a ticket's next game so that it wins. An earlier game still waiting is drawn at random."""
    require_practice(session.house)
    verdict = check_ticket(session, scan)
    ticket, rules = verdict.ticket, verdict.ticket.play.rules
    if verdict.status is not TicketStatus.PENDING:
        raise Refusal(ErrorCode.GAME_CLOSED, sentences(tr("It is too late to choose the draw."), verdict.reason))
    number = ticket.first_game + verdict.games_played
    if verdict.being_called:
        return _draw(session, rules, number, _winning_balls(ticket))
    draw_waiting_game(session, rules)
    return close_and_draw(session, rules, number, _winning_balls(ticket))


def draw_waiting_game(session: Session, rules: Rules) -> None:
    """Draw at random a game that is closed and not yet drawn, if there is one."""
    with session.house.reading() as store:
        waiting = closed_game(store, rules)
    if waiting:
        draws.draw_at_random(session, rules, waiting.number)


def close_and_draw(session: Session, rules: Rules, number: int | None, balls: tuple[Ball, ...]) -> Result:
    """End the open game with these balls."""
    require_practice(session.house)
    return _draw(session, rules, draws.close_game(session, rules, number).number, balls)


def _draw(session: Session, rules: Rules, number: int, balls: tuple[Ball, ...]) -> Result:
    def work(command: Command) -> Result:
        game = closed_game(command.store, rules)
        if game is None or game.number != number or game.sealed:
            name = tr("{game} game {number}", game=rules.title, number=number)
            raise Refusal(ErrorCode.GAME_CLOSED, tr("{game_name} has just been drawn by someone else.", game_name=name))
        return end_game(command, rules, game.number, balls, "practice")

    return perform(session, DrawToWin.declared, work)


def _winning_balls(ticket: Ticket) -> tuple[Ball, ...]:
    play, chance = ticket.play, Random()
    wins = {play.win_cents(ticket.pay_table, balls): balls for balls in play.rules.trial_draws(play.marks, chance)}
    payable = [cents for cents in wins if 0 < cents <= _LARGEST_WIN_CENTS]
    balls = wins[max(payable) if payable else min(wins, key=lambda cents: (cents == 0, cents))]
    return tuple(chance.sample(balls, len(balls)))


def _practice_house_in(home: Path, clock: Clock | None) -> House | None:
    try:
        house = find_house(home, clock)
    except Failure:
        return None  # a live house that will not open is no reason to go without practice
    if house and not house.practice:
        house.close()
        return None
    return house


def require_practice(house: House) -> None:
    if not house.practice:
        raise Refusal(
            ErrorCode.NOT_ALLOWED, tr("{home} holds a live house, and this is for practice only.", home=house.home)
        )
