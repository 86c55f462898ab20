"""What the counter answers when it sells, pays, voids, holds or adjusts."""

from dataclasses import dataclass

from pos.i18n import sentences, tr, translatable, trc, trn
from pos.money import dollars
from pos.records.coupons import IssuedCoupon, hand_over_words
from pos.records.games import Result
from pos.records.players.accounts import Account
from pos.records.slip import SlipRecord
from pos.records.taxes.tax import TaxStatement
from pos.records.tenders import Tender, card_refund_words, tendered_cents
from pos.records.tickets import Sale
from pos.records.verdicts import Verdict
from pos.settings.house import Settings

REWRITTEN = translatable("Rewritten")  # the reason for every void in an order


class Receipt(SlipRecord, frozen=True):
    sales: tuple[Sale, ...]
    paid: tuple[Verdict, ...]
    from_cage: bool
    settings: Settings
    slip_job: int | None = None
    replayed: bool = False
    statement: TaxStatement | None = None
    alert: str = ""
    approver: str = ""
    cage_cashier: str = ""
    account: Account | None = None  # that it was all done on, as it then stood
    repaid_cents: int = 0  # of its credit, from these wins
    voided: tuple[Verdict, ...] = ()
    void_jobs: tuple[int, ...] = ()  # one for each of those, or none for a repeated request
    summary_job: int | None = None  # for a runner's order
    tenders: tuple[Tender, ...] = ()
    check_number: str = ""  # if the cage paid by check
    coupons: tuple[IssuedCoupon, ...] = ()  # the free play in its refunds

    @property
    def runner(self) -> str:
        return self.sales[0].ticket.runner if self.sales else ""

    @property
    def sales_cents(self) -> int:
        return sum(sale.ticket.price_cents for sale in self.sales)

    @property
    def free_play_cents(self) -> int:
        """The part of its sales that coupons paid."""
        return sum(sale.ticket.free_play_cents for sale in self.sales)

    @property
    def wins_cents(self) -> int:
        return sum(verdict.win_cents for verdict in self.paid)

    @property
    def refunds_cents(self) -> int:
        """Less any free play, as is `voids_cents`."""
        return sum(verdict.money_refund_cents for verdict in self.paid)

    @property
    def withheld_cents(self) -> int:
        return sum(verdict.ending.withheld_cents for verdict in self.paid if verdict.ending)

    @property
    def paid_cents(self) -> int:
        to_cards = sum(verdict.card_refund_cents for verdict in self.paid)
        return self.wins_cents + self.refunds_cents - self.withheld_cents - to_cards

    @property
    def voids_cents(self) -> int:
        return sum(verdict.ticket.paid_cents - verdict.card_refund_cents for verdict in self.voided)

    @property
    def cage_cents(self) -> int:
        """When the cage pays, it pays the winners and the voids alike."""
        return self.paid_cents + self.voids_cents if self.from_cage else 0

    @property
    def net_cents(self) -> int:
        """What the customer pays here, in cash or other tenders. Negative when they leave with more."""
        bought = self.sales_cents - self.free_play_cents
        return 0 if self.account else bought - self.paid_cents - self.voids_cents + self.cage_cents

    @property
    def cash_cents(self) -> int:
        """Cash into this drawer."""
        return self.net_cents - tendered_cents(self.tenders)

    @property
    def change_cents(self) -> int:
        """From chips and vouchers."""
        return max(-self.cash_cents, 0) if self.tenders else 0

    @property
    def card_refund_cents(self) -> int:
        return sum(verdict.card_refund_cents for verdict in (*self.paid, *self.voided))

    @property
    def tender_words(self) -> str:
        """What was not in cash."""
        taken = (tr("{tender}: {result}.", tender=each.kind.word, result=dollars(each.cents)) for each in self.tenders)
        check = tr("It is paid by check {number}.", number=self.check_number) if self.check_number else ""
        return sentences(*taken, check, card_refund_words(self.card_refund_cents))

    @property
    def void_slips(self) -> tuple["Void", ...]:
        jobs = self.void_jobs or (None,) * len(self.voided)
        return tuple(
            Void(verdict, self.settings, self.from_cage, job, rewritten=True)
            for verdict, job in zip(self.voided, jobs, strict=True)
        )

    def lines(self, most: int) -> list[str]:
        lines: list[str] = [void.line for void in self.void_slips]
        lines += [
            tr(
                "Sold ticket {number}, {game}: {price}",
                number=sold.number,
                game=sold.game_name,
                price=dollars(sold.price_cents),
            )
            for sold in (sale.ticket for sale in self.sales)
        ]
        for paid in self.paid:
            number, amount = paid.ticket.number, dollars(paid.due_cents)
            lines.append(
                tr("The cage paid ticket {number}: {amount}", number=number, amount=amount)
                if self.from_cage
                else tr("Paid ticket {number}: {amount}", number=number, amount=amount)
            )
        lines += [tr("{label}: {text}", label=each.kind.word, text=dollars(each.cents)) for each in self.tenders]
        lines += filter(None, [card_refund_words(self.card_refund_cents)])
        if len(lines) <= most:
            return lines
        return [*lines[: most - 1], trn("and {count} more", "and {count} more", len(lines) - most + 1)]


class RunnerSummary(SlipRecord, frozen=True):
    """A runner's order, as the slip that they settle against."""

    receipt: Receipt

    @property
    def settings(self) -> Settings:
        return self.receipt.settings


class Void(SlipRecord, frozen=True):
    verdict: Verdict
    settings: Settings
    from_cage: bool
    print_job: int | None  # none for a repeated request
    rewritten: bool = False  # in an order, with the tickets that replace it
    coupons: tuple[IssuedCoupon, ...] = ()  # the free play in its refund. In an order, the receipt has it.

    @property
    def refund_cents(self) -> int:
        """Less any free play."""
        return self.verdict.ticket.paid_cents

    @property
    def net_cents(self) -> int:
        """Cash into this drawer."""
        return 0 if self.from_cage or self.verdict.ticket.account else -self.cash_cents

    @property
    def cash_cents(self) -> int:
        """The part of the refund that is handed over."""
        return self.refund_cents - self.verdict.card_refund_cents

    @property
    def line(self) -> str:
        return tr(
            "Voided ticket {number}: {refund}", number=self.verdict.ticket.number, refund=dollars(self.refund_cents)
        )

    @property
    def instruction(self) -> str:
        money = self._money_instruction() if self.refund_cents else tr("No cash moves.")
        return sentences(money, hand_over_words(self.coupons))

    def _money_instruction(self) -> str:
        amount = dollars(self.refund_cents)
        if account := self.verdict.ticket.account:
            return tr("{amount} went back to {account}'s account. No cash moves.", amount=amount, account=account)
        amount = dollars(self.cash_cents)
        cash = (
            tr("The cage pays {amount}.", amount=amount) if self.from_cage else tr("Hand back {amount}.", amount=amount)
        )
        return sentences(card_refund_words(self.verdict.card_refund_cents), cash if self.cash_cents else "")

    @property
    def replayed(self) -> bool:
        return self.print_job is None


class Hold(SlipRecord, frozen=True):
    verdicts: tuple[Verdict, ...]
    by: str
    at: int
    settings: Settings
    print_job: int | None = None


# Whether each pays the player, or takes cash in. The last two are for business done after a restored backup.
KINDS = {"underpayment": 1, "recovery": -1, "goodwill": 1, "unrecorded-win": 1, "unrecorded-sale": -1}
PROMOTION = "promotion"  # a promotional payout, which names its promotion
ACCOUNT_KINDS = {"to-account": 1, "from-account": -1}  # which move no cash


def adjustment_label(kind: str) -> str:
    return {
        "underpayment": trc("adjustment", "Underpayment"),
        "recovery": trc("adjustment", "Recovery"),
        "goodwill": trc("adjustment", "Goodwill"),
        PROMOTION: trc("adjustment", "Promotional payout"),
        "unrecorded-win": trc("adjustment", "Unrecorded win"),
        "unrecorded-sale": trc("adjustment", "Unrecorded sale"),
        "to-account": trc("adjustment", "To the account"),
        "from-account": trc("adjustment", "From the account"),
    }.get(kind, kind)


class Adjustment(SlipRecord, frozen=True):
    number: int
    kind: str
    cents: int  # to the player
    withheld_cents: int
    ticket: int | None
    reason: str
    from_cage: bool
    by: str
    approver: str
    at: int
    settings: Settings
    print_job: int | None = None  # none for a repeated request
    statement: TaxStatement | None = None
    alert: str = ""
    account: str = ""  # that its ticket is on, so that no cash moves
    promotion: str = ""

    @property
    def paid_cents(self) -> int:
        return self.cents - self.withheld_cents

    @property
    def net_cents(self) -> int:
        """Cash into this drawer."""
        return 0 if self.from_cage or self.account else -self.paid_cents

    @property
    def instruction(self) -> str:
        amount = dollars(abs(self.paid_cents))
        if self.account and self.cents > 0:
            return tr("{amount} went to {account}'s account. No cash moves.", amount=amount, account=self.account)
        if self.account:
            return tr("{amount} went from {account}'s account. No cash moves.", amount=amount, account=self.account)
        if self.from_cage and self.cents > 0:
            return tr("The cage pays {amount}.", amount=amount)
        if self.from_cage:
            return tr("The cage collects {amount}.", amount=amount)
        return tr("Hand over {amount}.", amount=amount) if self.cents > 0 else tr("Collect {amount}.", amount=amount)

    @property
    def replayed(self) -> bool:
        return self.print_job is None


@dataclass(frozen=True)
class Correction:
    result: Result
    unsettled: tuple[Verdict, ...]  # tickets that were paid more or less than they now win
