"""Slips that two people sign: an opening bank, a count sheet, a fill or drop, a correction and an adjustment."""

from pos.i18n import tr, trc
from pos.money import dollars, over_short
from pos.papers.language import in_house_language
from pos.papers.letterhead import headed
from pos.papers.slips.tender_lines import count_sheet_lines
from pos.records.journal import journal_mark
from pos.records.receipts import Adjustment, adjustment_label
from pos.records.shifts import CageSlip, CorrectionSlip, Drawer, ShiftSlip
from pos.records.transfers import TransferKind
from printing.document import Document, Element, Pair, Rule, Signature, Text

_MOST_RUNNING_LISTED = 200


@in_house_language
def shift_slip(slip: ShiftSlip) -> Document:
    drawer, when = slip.drawer, slip.settings.exactly_when
    shift, count = drawer.shift, drawer.count
    body: list[Element] = [
        Rule(),
        Pair(tr("Shift {number}", number=shift.number), tr("Station {number}", number=shift.station), bold=True),
        Pair(tr("Business day"), slip.settings.show_day(shift.day)),
        Pair(trc("slip", "Owner"), shift.owner),
        Pair(trc("slip", "Opened"), when(shift.opened_at)),
    ]
    if count:
        body += [Pair(trc("slip", "Closed"), when(drawer.counts[0].at)), Pair(tr("Counted by"), count.by), Rule()]
        body += [
            Pair(f"{number:,} x {dollars(cents)}", dollars(number * cents)) for cents, number in count.pieces.items()
        ]
        body += [
            *([Rule()] if count.pieces else []),
            *(Pair(label, amount) for label, amount in count_lines(drawer)),
            Rule(),
        ]
        body += [Text(trc("tender", "Cash"), centered=True)] if drawer.tenders else []
        body.append(Text(over_short(drawer.over_short_cents).upper(), centered=True, bold=True, large=True))
        body += [*count_sheet_lines(drawer.tenders), *([Rule()] if drawer.tenders else [])]
    else:
        body += [Rule(), Pair(tr("BANK"), dollars(shift.float_cents), bold=True, large=True)]
    body.append(Pair(tr("Taken by") if count else tr("Given by"), slip.other_hand or tr("Not named")))
    if count and slip.running:
        more = ["..."] if len(slip.running) > _MOST_RUNNING_LISTED else []
        listed = " ".join([*map(str, slip.running[:_MOST_RUNNING_LISTED]), *more])
        body += [
            Rule(),
            Text(
                tr(
                    "Multi-game tickets still running ({total}): {numbers}",
                    total=f"{len(slip.running):,}",
                    numbers=listed,
                )
            ),
        ]
    body += [
        Signature(trc("slip", "Owner")),
        Signature(tr("Witness")),
        Text(journal_mark(slip.head.entry, slip.head.hash)),
    ]
    return headed(
        slip.settings, tr("RECOUNT") if drawer.counts[1:] else tr("COUNT SHEET") if count else tr("SHIFT OPEN"), body
    )


def count_lines(drawer: Drawer) -> list[tuple[str, str]]:
    """From the opening bank to the count. For a closed shift only: the count is blind."""
    rare = [(tr("Tax withheld"), drawer.withheld_cents), (tr("Adjustments"), -drawer.adjustments_cents)]
    rare += ((tr("Deposits less withdrawals"), drawer.banked_cents), (tr("Tips paid"), -drawer.tips_cents))
    rare.append((tr("Not in cash"), -drawer.tendered_cents))
    cage = ((tr("Fills"), drawer.fills_cents), (tr("Drops"), -drawer.drops_cents))
    lines = (
        *(
            (tr("Sales"), drawer.sales_cents),
            (tr("Refunds"), -drawer.refunds_cents),
            (tr("Payouts"), -drawer.payouts_cents),
        ),
        *(line for line in rare if line[1]),
        *((tr("Net cash"), drawer.net_cents), (tr("Opening bank"), drawer.shift.float_cents)),
        *(line for line in cage if line[1]),
        (trc("slip", "Expected"), drawer.expected_cents),
        *((tr("Counted before"), count.counted_cents) for count in drawer.counts[:-1]),
        *((tr("Turned in"), count.counted_cents) for count in drawer.counts[-1:]),
    )
    return [(label, dollars(cents)) for label, cents in lines]


@in_house_language
def cage_slip(slip: CageSlip) -> Document:
    giver, taker = (slip.cage_cashier, slip.by) if slip.net_cents > 0 else (slip.by, slip.cage_cashier)
    body = (
        Rule(),
        Pair(tr("Slip {number}", number=slip.number), tr("Shift {number}", number=slip.shift), bold=True),
        Pair(trc("slip", "On"), slip.settings.exactly_when(slip.at)),
        Pair(tr("Given by"), giver),
        Pair(tr("Taken by"), taker),
        Rule(),
        Pair(TransferKind(slip.kind).word.upper(), dollars(slip.cents), bold=True, large=True),
        Signature(trc("slip", "Given")),
        Signature(trc("slip", "Taken")),
    )
    return headed(slip.settings, tr("FILL SLIP") if slip.kind == TransferKind.FILL else tr("DROP SLIP"), body)


@in_house_language
def correction_slip(slip: CorrectionSlip) -> Document:
    body: Document = (
        Rule(),
        Pair(tr("Correction {number}", number=slip.number), tr("Shift {number}", number=slip.figure.shift), bold=True),
        Pair(trc("slip", "Corrects"), slip.figure.name.capitalize()),
        Pair(trc("slip", "On"), slip.settings.exactly_when(slip.at)),
        Pair(tr("Reason"), slip.reason),
        Pair(trc("slip", "By"), slip.by),
        Pair(tr("Approved by"), tr("Acted alone") if slip.approver == slip.by else slip.approver),
        Pair(tr("Cage cashier"), slip.cage_cashier or tr("Not named")),
        Rule(),
        Pair(tr("Was recorded as"), dollars(slip.was_cents)),
        Pair(tr("NOW"), dollars(slip.figure.cents), bold=True, large=True),
        *map(Signature, (trc("slip", "Counter"), tr("Supervisor"), trc("slip", "Cage"))),
    )
    return headed(slip.settings, tr("CASH CORRECTION"), body)


@in_house_language
def adjustment_slip(made: Adjustment) -> Document:
    body: Document = (
        Rule(),
        Pair(tr("Adjustment {number}", number=made.number), adjustment_label(made.kind), bold=True),
        Pair(trc("slip", "On"), made.settings.exactly_when(made.at)),
        *([Pair(tr("Promotion"), made.promotion, bold=True)] if made.promotion else []),
        *([Pair(tr("Ticket"), str(made.ticket))] if made.ticket else []),
        *([Pair(tr("On the account of"), made.account)] if made.account else []),
        Pair(tr("Reason"), made.reason),
        Pair(trc("slip", "By"), made.by),
        Pair(tr("Approved by"), tr("Acted alone") if made.approver == made.by else made.approver),
        Rule(),
        *(
            [Pair(trc("slip", "Due"), dollars(made.cents)), Pair(tr("Tax withheld"), dollars(-made.withheld_cents))]
            if made.withheld_cents
            else []
        ),
        Pair(tr("PAID") if made.cents > 0 else tr("TAKEN"), dollars(abs(made.paid_cents)), bold=True, large=True),
        *map(Signature, (tr("Player"), tr("Manager"), *([trc("slip", "Cage")] if made.from_cage else []))),
    )
    return headed(made.settings, tr("ADJUSTMENT"), body)
