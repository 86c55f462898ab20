"""Slips for cash that leaves a drawer, and for a shift's opening and close."""

from collections.abc import Iterator

from pos.counter.checkout import Receipt
from pos.counter.no_sales import NoSale
from pos.counter.shifts import Drawer, ShiftSlip
from pos.counter.verdicts import Verdict
from pos.counter.voids import Void
from pos.money import dollars, over_short
from pos.papers.letterhead import headed, journal_mark
from pos.papers.working import win_working
from pos.wording import counted
from printing.document import Document, Element, Pair, Rule, Signature, Text

_MOST_GAMES_IN_DETAIL = 20
_FROM_THE_CAGE: Document = (Text("Paid from the cage", centred=True, bold=True), Signature("Cage"))


def payout_slip(receipt: Receipt) -> Document:
    body: list[Element] = [*_who_and_when(receipt.paid[0], "Paid")]
    for verdict in receipt.paid:
        body += _ticket_lines(verdict)
        body += _winnings(verdict)
    body += [Rule(), Pair("PAID", dollars(receipt.paid_cents), bold=True, large=True)]
    if receipt.from_cage:
        body += _FROM_THE_CAGE
    elif receipt.sales:
        net = "Net from the player" if receipt.net_cents > 0 else "Net to the player"
        body.append(Pair(counted(len(receipt.sales), "new ticket"), dollars(receipt.sales_cents)))
        body.append(Pair(net, dollars(abs(receipt.net_cents)), bold=True))
    return headed(receipt.settings, "PAYOUT SLIP", body)


def _winnings(verdict: Verdict) -> Iterator[Element]:
    ticket, in_detail = verdict.ticket, len(verdict.wins) <= _MOST_GAMES_IN_DETAIL
    for won in verdict.wins:
        if ticket.games > 1:
            yield Pair(
                f"Game {won.number}, caught {ticket.play.caught(won.balls)}", dollars(won.win_cents), bold=in_detail
            )
        if in_detail:
            # A plain x, which the printer's own font has.
            yield from (Pair(line.replace("×", "x"), f"= {dollars(cents)}") for line, cents in win_working(ticket, won))
    if verdict.refund_cents:
        yield Text("CASHED OUT EARLY", centred=True, bold=True)
        yield Pair(
            f"Stakes on {counted(ticket.games - verdict.games_played, 'game')} left", dollars(verdict.refund_cents)
        )


def void_slip(void: Void) -> Document:
    verdict = void.verdict
    body: Document = (
        *_who_and_when(verdict, "Voided"),
        *_ticket_lines(verdict),
        Pair("Reason", verdict.ending.reason if verdict.ending else ""),
        Rule(),
        Pair("REFUND", dollars(void.refund_cents), bold=True, large=True),
        Text("Keep the player's copy with this slip.", centred=True),
        Signature("Writer"),
        *(_FROM_THE_CAGE if void.from_cage else ()),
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
