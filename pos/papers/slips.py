"""Slips for cash that leaves a drawer, and for a shift's opening and close."""

from collections.abc import Iterator
from math import floor

from pos.counter.checkout import Receipt
from pos.counter.no_sales import NoSale
from pos.counter.shifts import Drawer, ShiftSlip
from pos.counter.verdicts import Verdict
from pos.counter.voids import Void
from pos.money import dollars, over_short
from pos.papers.letterhead import counted, headed, journal_mark
from printing.document import Document, Element, Pair, Rule, Signature, Text


def payout_slip(receipt: Receipt) -> Document:
    body: list[Element] = [*_who_and_when(receipt.paid[0], "Paid")]
    for verdict in receipt.paid:
        body += _ticket_lines(verdict)
        body += [Pair(label, dollars(cents)) for label, cents in win_working(verdict)]
    body += [Rule(), Pair("PAID", dollars(receipt.wins_cents), bold=True, large=True)]
    if receipt.from_cage:
        body += [Text("Paid from the cage", centred=True, bold=True), Signature("Cage")]
    elif receipt.sales:
        net = "Net from the player" if receipt.net_cents > 0 else "Net to the player"
        body.append(Pair(counted(len(receipt.sales), "new ticket"), dollars(receipt.sales_cents)))
        body.append(Pair(net, dollars(abs(receipt.net_cents)), bold=True))
    return headed(receipt.settings, "PAYOUT SLIP", body)


def win_working(verdict: Verdict) -> Iterator[tuple[str, int]]:
    """Lines that add up to the win, to the cent."""
    ticket, shown_cents = verdict.ticket, 0
    ways = ticket.play.ways
    for prize in ticket.play.prizes(ticket.chart, verdict.balls):
        share = f" on {prize.ways:,} of {ways[prize.spots]:,} ways" if ways[prize.spots] > 1 else ""
        shown_cents += floor(prize.cents)
        yield f"Catch {prize.catch} of {prize.spots}{share}", floor(prize.cents)
    if verdict.graded_cents > shown_cents:
        yield "Their fractions of a cent", verdict.graded_cents - shown_cents
    if verdict.graded_cents > verdict.win_cents:
        yield "Less, for the game's limit", verdict.win_cents - verdict.graded_cents


def void_slip(void: Void) -> Document:
    verdict = void.verdict
    body = (
        *_who_and_when(verdict, "Voided"),
        *_ticket_lines(verdict),
        Pair("Reason", verdict.ending.reason if verdict.ending else ""),
        Rule(),
        Pair("REFUND", dollars(void.refund_cents), bold=True, large=True),
        Text("Keep the player's copy with this slip.", centred=True),
        Signature("Writer"),
    )
    return headed(void.settings, "VOID SLIP", body)


def no_sale_slip(opening: NoSale) -> Document:
    body = (
        Rule(),
        Pair("Opened", opening.settings.when(opening.at)),
        Pair(f"Station {opening.station}", opening.by),
        Pair("Reason", opening.reason),
        Text("Keep this slip in the drawer.", centred=True),
    )
    return headed(opening.settings, "NO SALE", body)


def shift_slip(slip: ShiftSlip) -> Document:
    drawer, when = slip.drawer, slip.settings.when
    shift, count = drawer.shift, drawer.count
    body: list[Element] = [
        Rule(),
        Pair(f"Shift {shift.number}", f"Station {shift.station}", bold=True),
        Pair("Business day", shift.day.isoformat()),
        Pair("Owner", shift.owner),
        Pair("Opened", when(shift.opened_at)),
    ]
    if count:
        body += [
            Pair("Closed", when(count.at)),
            Pair("Counted by", count.by),
            Rule(),
            *(Pair(label, amount) for label, amount in count_lines(drawer)),
            Rule(),
            Text(over_short(drawer.over_short_cents).upper(), centred=True, bold=True, large=True),
        ]
    else:
        body += [Rule(), Pair("FLOAT", dollars(shift.float_cents), bold=True, large=True)]
    body += [Signature("Owner"), Signature("Witness"), Text(journal_mark(slip.head.entry, slip.head.hash))]
    return headed(slip.settings, "SHIFT CLOSE" if count else "SHIFT OPEN", body)


def count_lines(drawer: Drawer) -> list[tuple[str, str]]:
    """From the float to the count. For a closed shift only: the count is blind."""
    return [
        ("Float", dollars(drawer.shift.float_cents)),
        ("Sales", dollars(drawer.sales_cents)),
        ("Refunds", dollars(-drawer.refunds_cents)),
        ("Payouts", dollars(-drawer.payouts_cents)),
        ("Expected", dollars(drawer.expected_cents)),
        ("Counted", dollars(drawer.count.counted_cents) if drawer.count else ""),
    ]


def _who_and_when(verdict: Verdict, act: str) -> Iterator[Element]:
    if ending := verdict.ending:
        yield Rule()
        yield Pair(act, verdict.ticket.settings.when(ending.at))
        yield Pair(f"Station {ending.station}", ending.by)


def _ticket_lines(verdict: Verdict) -> Iterator[Element]:
    ticket = verdict.ticket
    yield Rule()
    yield Pair(f"Ticket {ticket.number}", ticket.game_name, bold=True)
    yield Pair("Marks", ticket.play.written)
    yield Pair("Wager", dollars(ticket.price_cents))
