"""Writing one ticket, as part of a basket."""

from dataclasses import asdict, dataclass, field

from db import models
from pos import claim_code
from pos.counter import ledger
from pos.counter.command import Command, Paper
from pos.counter.game_state import fixed_limit, open_number
from pos.counter.tickets import Ticket, load_ticket, write_bet
from pos.games.play import Play
from pos.refusals import Refusal


@dataclass(frozen=True)
class Order:
    """A ticket that a player wants. With no game number, it goes on whichever game is open."""

    play: Play
    game_number: int | None = None
    quick_pick: bool = False


@dataclass(frozen=True)
class Sale:
    """The code exists only here and on the player's paper, so a repeated request has none."""

    ticket: Ticket
    code: str | None = field(default=None, repr=False)
    print_job: int | None = None
    house_job: int | None = None


def write_ticket(command: Command, shift: models.Shift, order: Order) -> Sale:
    play, rules = order.play, order.play.rules
    chart_id, chart = command.house.chart_in_force(rules)
    play.check(chart)
    command.settings.check_price(rules, play.price_cents)
    number = open_number(command.store, rules)
    if order.game_number not in (None, number):
        state = "has closed" if (order.game_number or 0) < number else "is not open yet"
        raise Refusal(
            "game_closed",
            f"{rules.title} game {order.game_number} {state}, so nothing was sold. Game {number} is open.",
        )
    if not fixed_limit(command.store, rules, number):
        limit = asdict(command.settings.limit(rules))
        command.entry.add(models.GameLimit, game=rules.key, number=number, **limit)
    row = command.entry.add(
        models.Ticket,
        game=rules.key,
        first_game=number,
        last_game=number,
        marks=play.written,
        bet=write_bet(play.bet),
        quick_pick=order.quick_pick,
        price_cents=play.price_cents,
        chart_id=chart_id,
        settings_id=command.settings.version,
        day=shift.day,
        shift_id=shift.id,
        staff_id=command.person.id,
        station=command.station,
        at=command.at,
    )
    route = (ledger.WRITE, ledger.drawer(shift.id))
    ledger.transfer(command, shift, ledger.SALE, route, row.price_cents, row.id)
    return issue_code(command, load_ticket(command.house, row.id), 1)


def issue_code(command: Command, ticket: Ticket, issue: int) -> Sale:
    """A new code, which retires any earlier one, and the two copies that it owes."""
    code = claim_code.new_code(practice=command.house.practice)
    command.entry.add(models.Claim, ticket_id=ticket.number, issue=issue, code_hash=claim_code.fingerprint(code))
    jobs = (command.owe_paper(kind, ticket.number) for kind in (Paper.TICKET, Paper.HOUSE_COPY))
    return Sale(ticket, code, *jobs)
