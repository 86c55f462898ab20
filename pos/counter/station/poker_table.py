"""Refereeing Money Poker at a station. Every move is recorded, so a series survives a restart. No house money moves."""

import json
import secrets
from collections.abc import Callable, Sequence
from random import SystemRandom

from db import models
from pos.api.poker import CallBid, ChooseBill, DealSlip, SeatPlayers, ShowDown, TakeBackMove
from pos.api.request import Declaration
from pos.counter.core.command import Command, perform
from pos.counter.core.house import House
from pos.counter.core.people import Session
from pos.errors import ErrorCode, Refusal
from pos.games.money_poker import GAMES_IN_SERIES, SERIAL_DIGITS, Bid, Hands, Series, read_bid, read_serial
from pos.i18n import tr
from pos.records.players.poker import Hand, PokerTable, read_names


def table_at(session: Session) -> PokerTable | None:
    with session.house.reading() as store:
        row = store.newest(models.PokerSeries, station=session.station)
        return _load(session.house, row) if row else None


def seat_players(session: Session, typed: Sequence[str], *, capped: bool = True, dealt: bool = True) -> PokerTable:
    """Clockwise from the dealer. It replaces any series at this station."""
    names = read_names(typed)

    def work(command: Command) -> PokerTable:
        command.settings.require("poker")
        numbers = SystemRandom().sample(range(10**SERIAL_DIGITS), GAMES_IN_SERIES * len(names) if dealt else 0)
        # Salted, or the journal's hash would give away the last bills to someone who had seen the others.
        secret = " ".join([secrets.token_hex(16), *(f"{number:0{SERIAL_DIGITS}}" for number in numbers)])
        row = command.entry.add(
            models.PokerSeries, station=command.station, names=json.dumps(names), capped=capped, secret=secret
        )
        return _load(command.house, row)

    return perform(session, SeatPlayers.declared, work)


def deal_slip(session: Session, table: PokerTable, seat: int) -> Hand:
    def move(_: PokerTable, hands: Hands) -> str:
        _check_dealt(seat, hands)
        return f"slip {seat}"

    after = _move(session, DealSlip.declared, table, move)
    with session.house.reading() as store:
        return Hand(after, seat, _hands(store.get(models.PokerSeries, id=table.number))[seat])


def choose_bill(session: Session, table: PokerTable, seat: int, bill: int) -> PokerTable:
    def move(now: PokerTable, hands: Hands) -> str:
        _check_dealt(seat, hands)
        if not now.slips[seat]:
            raise Refusal(
                ErrorCode.NOT_ALLOWED, tr("{names} has no slip yet. Print it first.", names=now.series.names[seat])
            )
        return f"bill {seat} {bill}"

    return _move(session, ChooseBill.declared, table, move)


def call(session: Session, table: PokerTable, seat: int, bid: Bid | None) -> PokerTable:
    return _move(session, CallBid.declared, table, lambda *_: f"call {seat} {bid or ''}".strip())


def show_down(session: Session, table: PokerTable, typed: Sequence[str] = ()) -> PokerTable:
    """`typed` has the serials of real bills."""

    def move(now: PokerTable, hands: Hands) -> str:
        chosen = (hand[bill - 1] for hand, bill in zip(hands, now.series.chosen, strict=False))
        return " ".join(["show", *(chosen if hands else map(read_serial, typed))])

    return _move(session, ShowDown.declared, table, move)


def take_back(session: Session, table: PokerTable) -> PokerTable:
    """The last choice or call of this game. A showdown stands, as its bills have been seen."""

    def move(now: PokerTable, _: Hands) -> str:
        if not (now.series.chosen or now.series.calls):
            raise Refusal(ErrorCode.NOT_ALLOWED, tr("Nothing has been chosen or bid in this game."))
        return "undo"

    return _move(session, TakeBackMove.declared, table, move)


def _move(
    session: Session, declared: Declaration, seen: PokerTable, move: Callable[[PokerTable, Hands], str]
) -> PokerTable:
    """`move` judges by the recorded table. Of the caller's copy, only its number and step are believed."""

    def work(command: Command) -> PokerTable:
        command.settings.require("poker")
        row = command.store.newest(models.PokerSeries, station=command.station)
        now = _load(command.house, row) if row else None
        if row is None or now is None or (now.number, now.step) != (seen.number, seen.step):
            raise Refusal(
                ErrorCode.OUT_OF_TURN,
                tr("The table changed before that move was recorded. Check the table and try again."),
            )
        command.entry.add(models.PokerMove, series_id=row.id, step=now.step + 1, move=move(now, _hands(row)))
        return _load(command.house, row)  # which refuses a move that breaks a rule

    return perform(session, declared, work)


def _check_dealt(seat: int, hands: Hands) -> None:
    if seat not in range(len(hands)):
        raise Refusal(ErrorCode.NOT_ALLOWED, tr("No bills were dealt to that seat. Check the table and try again."))


def _hands(row: models.PokerSeries) -> Hands:
    serials, each = row.secret.split()[1:], GAMES_IN_SERIES
    return tuple(tuple(serials[start : start + each]) for start in range(0, len(serials), each))


def _load(house: House, row: models.PokerSeries) -> PokerTable:
    names, moves = tuple(json.loads(row.names)), house.store.matching(models.PokerMove, series_id=row.id)
    states, slips = [Series(names, bool(row.capped), bool(_hands(row)))], [0] * len(names)
    for move in moves:
        match move.move.split():
            case ["slip", seat]:
                slips[int(seat)] += 1
            case ["bill", seat, bill]:
                states.append(states[-1].choosing(int(seat), int(bill)))
            case ["call", seat, *bid]:
                states.append(states[-1].calling(int(seat), read_bid(bid[0]) if bid else None))
            case ["show", *serials]:
                states.append(states[-1].showing(serials))
            case ["undo"]:
                states.pop()
    return PokerTable(row.id, states[-1], tuple(slips), len(moves), house.settings())
