"""The slip that a runner settles an order against. It has no claim code, so it can claim nothing."""

from collections.abc import Iterator

from pos.i18n import tr, trc, trn
from pos.money import dollars
from pos.papers.language import in_house_language
from pos.papers.letterhead import headed
from pos.papers.play_text import brief_marks
from pos.papers.slips.tender_lines import order_tender_lines
from pos.records.receipts import Receipt, RunnerSummary
from printing.document import Document, Element, Pair, Rule, Signature, Text


@in_house_language
def runner_summary(summary: RunnerSummary) -> Document:
    receipt, first = summary.receipt, summary.receipt.sales[0].ticket
    body = (
        Rule(),
        Pair(tr("Runner"), receipt.runner, bold=True),
        Pair(trc("slip", "On"), receipt.settings.exactly_when(first.sold_at)),
        Pair(tr("Station {number}", number=first.station), first.writer),
        *_sold(receipt),
        *_paid(receipt),
        *_voided(receipt),
        Rule(),
        *_net(receipt),
        Signature(tr("Runner")),
        Signature(tr("Writer")),
    )
    return headed(receipt.settings, tr("RUNNER'S SUMMARY"), body)


def _sold(receipt: Receipt) -> Iterator[Element]:
    yield Rule()
    for ticket in (sale.ticket for sale in receipt.sales):
        yield Pair(tr("Ticket {number}", number=ticket.number), dollars(ticket.price_cents))
        yield Text(tr("{game}: {marks}", game=ticket.game_name, marks=brief_marks(ticket.play)))
    count = trn("{count} new ticket", "{count} new tickets", len(receipt.sales))
    yield Pair(count, dollars(receipt.sales_cents), bold=True)
    if receipt.free_play_cents:
        yield Pair(tr("Paid by coupon"), dollars(-receipt.free_play_cents), bold=True)


def _paid(receipt: Receipt) -> Iterator[Element]:
    if receipt.paid:
        yield Rule()
        for verdict in receipt.paid:
            yield Pair(tr("Ticket {number}", number=verdict.ticket.number), dollars(-verdict.due_cents))
        if receipt.withheld_cents:
            yield Pair(tr("Tax withheld"), dollars(receipt.withheld_cents))
        count = trn("{count} winner paid", "{count} winners paid", len(receipt.paid))
        yield Pair(count, dollars(-receipt.paid_cents), bold=True)


def _voided(receipt: Receipt) -> Iterator[Element]:
    if receipt.voided:
        yield Rule()
        for ticket in (verdict.ticket for verdict in receipt.voided):
            yield Pair(tr("Ticket {number}", number=ticket.number), dollars(-ticket.paid_cents))
        count = trn("{count} ticket voided", "{count} tickets voided", len(receipt.voided))
        yield Pair(count, dollars(-receipt.voids_cents), bold=True)


def _net(receipt: Receipt) -> Iterator[Element]:
    if receipt.account:
        yield Pair(tr("Account"), receipt.account.name)
    if receipt.from_cage:
        yield Pair(tr("Paid from the cage"), dollars(receipt.cage_cents))
    yield from order_tender_lines(receipt)
    if receipt.cash_cents:
        yield Text(tr("Net from the runner") if receipt.cash_cents > 0 else tr("Net to the runner"), bold=True)
    yield Pair(tr("NET CASH"), dollars(abs(receipt.cash_cents)), bold=True, large=True)
