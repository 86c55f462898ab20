"""Committing a customer's new tickets and winners as one: all of it happens, or none."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from db import models
from db.journal import ids_written
from pos import claim_code
from pos.counter import ledger
from pos.counter.command import Command, Paper, Request, perform
from pos.counter.endings import endings_recorded
from pos.counter.house import House
from pos.counter.payouts import pay_winners
from pos.counter.people import PAY, SELL, Session
from pos.counter.sales import Order, Sale, write_ticket
from pos.counter.settings import Settings
from pos.counter.shifts import own_shift
from pos.counter.tickets import load_ticket, write_bet
from pos.counter.verdicts import Verdict
from pos.money import dollars
from pos.refusals import BadInput


@dataclass(frozen=True)
class Receipt:
    sales: tuple[Sale, ...]
    paid: tuple[Verdict, ...]
    from_cage: bool
    settings: Settings
    slip_job: int | None = None
    replayed: bool = False

    @property
    def sales_cents(self) -> int:
        return sum(sale.ticket.price_cents for sale in self.sales)

    @property
    def wins_cents(self) -> int:
        return sum(verdict.win_cents for verdict in self.paid)

    @property
    def refunds_cents(self) -> int:
        return sum(verdict.refund_cents for verdict in self.paid)

    @property
    def paid_cents(self) -> int:
        return self.wins_cents + self.refunds_cents

    @property
    def net_cents(self) -> int:
        """Cash into this drawer. Negative when the customer leaves with more."""
        return self.sales_cents - (0 if self.from_cage else self.paid_cents)

    def lines(self, most: int) -> list[str]:
        sold, payer = (sale.ticket for sale in self.sales), "The cage paid" if self.from_cage else "Paid"
        lines = [f"Sold ticket {ticket.number}, {ticket.game_name}: {dollars(ticket.price_cents)}" for ticket in sold]
        lines += [f"{payer} ticket {paid.ticket.number}: {dollars(paid.due_cents)}" for paid in self.paid]
        return lines if len(lines) <= most else [*lines[: most - 1], f"and {len(lines) - most + 1} more"]


def check_out(
    session: Session,
    orders: Sequence[Order] = (),
    scans: Sequence[str] = (),
    *,
    from_cage: bool = False,
    early: bool = False,
    request_id: str | None = None,
) -> Receipt:
    """Sell `orders` and pay the tickets in `scans`. With `early`, any with games to come are cashed out."""
    house, codes = session.house, [claim_code.read_code(scan) for scan in scans]
    if not orders and not codes:
        raise BadInput("usage", "There is nothing to sell or pay.")

    def work(command: Command) -> Receipt:
        shift = own_shift(command)
        sales = tuple(write_ticket(command, shift, order) for order in orders)
        if not codes:
            return Receipt(sales, (), False, command.settings)
        paid = pay_winners(command, shift, codes, from_cage=from_cage, early=early)
        return Receipt(sales, paid, from_cage, command.settings, command.owe_paper(Paper.PAYOUT))

    wanted = [
        (o.play.rules.key, o.play.written, write_bet(o.play.bet), o.game_number, o.games, o.chart_name) for o in orders
    ]
    request = Request(request_id, [wanted, sorted(codes), from_cage, early], partial(receipt_recorded, house))
    return perform(session, "basket", SELL if orders else PAY, work, request)


def receipt_recorded(house: House, entry: models.Journal) -> Receipt:
    """A past basket, less its codes."""
    sales = tuple(Sale(load_ticket(house, number)) for number in ids_written(entry, models.Ticket))
    from_cage = ledger.cage_paid(house.store, entry)
    return Receipt(sales, endings_recorded(house, entry), from_cage, house.settings(), replayed=True)
