"""Taking chips, slot vouchers and debit for an order, and paying its winners by check.

A sale is always booked to the drawer. A tender then takes the place of that much of its cash, so change needs no entry.
"""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from db import models
from db.journal import rows_written
from db.store import Store
from pos.counter.core.command import Command
from pos.counter.ledger import ledger
from pos.counter.ledger.tender_lines import tender_account
from pos.counter.selling.tender_checks import check_tenders
from pos.errors import BadInput, ErrorCode, Refusal
from pos.i18n import tr
from pos.money import dollars
from pos.records.receipts import Receipt
from pos.records.tenders import Tender, TenderKind, check_against_bill, tendered_cents
from pos.records.tickets import Sale
from pos.records.transfers import TransferKind

CHECKS = "checks"  # the ledger account that the cage's checks are drawn on


def take_tenders(command: Command, shift: models.Shift, receipt: Receipt, tenders: Sequence[Tender]) -> Receipt:
    """They pay what is left once everything else in the order is counted. Cash pays the rest."""
    if not tenders:
        return receipt
    for tender in tenders:
        command.settings.require(tender.kind.setting)
    check_against_bill(tenders, receipt.net_cents)
    check_tenders(command, structs.replace(receipt, tenders=tuple(tenders)))
    for tender in tenders:
        kind, cents = tender.kind, tender.cents
        command.entry.add(models.Tender, shift_id=shift.id, kind=kind.value, cents=cents, reference=tender.reference)
        route = (ledger.drawer(shift.id), tender_account(kind, shift.id))
        ledger.transfer(command, shift, TransferKind.TENDER, route, cents)
    sales = _put_on_card(command, receipt.sales, tendered_cents(tenders, TenderKind.DEBIT))
    receipt = structs.replace(receipt, sales=sales, tenders=tuple(tenders))
    if receipt.change_cents and ledger.drawer_cents(command.store, shift.id) < 0:
        raise Refusal(
            ErrorCode.DRAWER_SHORT,
            tr(
                "The drawer does not hold {amount} for the change. Get a fill, or send the player to the cage.",
                amount=dollars(receipt.change_cents),
            ),
        )
    return receipt


def _put_on_card(command: Command, sales: Sequence[Sale], debit_cents: int) -> tuple[Sale, ...]:
    """Debit pays for the first tickets first. Each keeps its part, so that its refund can go back to the card."""
    marked = []
    for sale in sales:
        if cents := min(debit_cents, sale.ticket.paid_cents):
            command.entry.add(models.DebitTicket, ticket_id=sale.ticket.number, cents=cents)
        marked.append(replace(sale, ticket=replace(sale.ticket, debit_cents=cents)))
        debit_cents -= cents
    return tuple(marked)


def check_number_is_free(command: Command, number: str) -> None:
    """Before a supervisor or a payee is asked for anything."""
    command.settings.require("checks")
    if command.store.newest(models.PayoutCheck, number=number):
        raise Refusal(
            ErrorCode.CHECK_USED,
            tr("Check {number} has already paid another win. Read the number off this check again.", number=number),
        )


def pay_by_check(command: Command, shift: models.Shift, receipt: Receipt, number: str) -> Receipt:
    """The cage has been booked as paying. The check takes the place of its cash."""
    if not number:
        return receipt
    if receipt.wins_cents <= receipt.withheld_cents:
        raise BadInput(ErrorCode.USAGE, tr("Only a win is paid by check. Give this refund without one."))
    command.entry.add(models.PayoutCheck, shift_id=shift.id, number=number, cents=receipt.cage_cents)
    ledger.transfer(command, shift, TransferKind.CHECK, (CHECKS, ledger.CAGE), receipt.cage_cents)
    return structs.replace(receipt, check_number=number)


def with_recorded_tenders(store: Store, entry: models.Journal, receipt: Receipt) -> Receipt:
    rows, checks = rows_written(store, entry, models.Tender), rows_written(store, entry, models.PayoutCheck)
    tenders = tuple(Tender(TenderKind(row.kind), row.cents, row.reference) for row in rows)
    return structs.replace(receipt, tenders=tenders, check_number=checks[0].number if checks else "")
