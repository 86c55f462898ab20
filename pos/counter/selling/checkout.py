"""Committing a customer's new tickets, voids and winners as one: all of it happens, or none."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple, replace
from functools import partial

from msgspec import structs

from db import models
from db.journal import rows_written
from pos import claim_code
from pos.api.accounts import ReleaseWins
from pos.api.request import Declaration
from pos.api.selling import CheckOut
from pos.counter.accounts.account_wins import waiting_wins
from pos.counter.accounts.accounts import account_moved, account_named, load_account, require_player
from pos.counter.cash.shifts import own_shift
from pos.counter.core.command import Command, Repeatable, perform
from pos.counter.core.house import House
from pos.counter.core.incident_kinds import IncidentKind
from pos.counter.core.people import Session, staff_name
from pos.counter.ledger import ledger
from pos.counter.selling.coupons import coupons_for, refund_coupons, refunds_recorded
from pos.counter.selling.payout_authority import CannotPay
from pos.counter.selling.payouts import PaymentTerms, pay_winners
from pos.counter.selling.runners import working_runner
from pos.counter.selling.sales import issue_code, write_ticket
from pos.counter.selling.tenders import check_number_is_free, pay_by_check, take_tenders, with_recorded_tenders
from pos.counter.selling.voids import check_order_voids, void_in_order
from pos.counter.tickets.customers import record_customer, require_identity
from pos.counter.tickets.endings import endings_recorded
from pos.counter.tickets.holds import hold_wins
from pos.counter.tickets.tax import record_wins
from pos.counter.tickets.tickets import load_ticket, write_bet
from pos.errors import BadInput, ErrorCode, Refusal
from pos.i18n import sentences, tr
from pos.money import dollars
from pos.records.needs import CustomerNeed, Held, NeedsMore
from pos.records.people import PAY, SELL, name_key
from pos.records.print_jobs import PrintKind
from pos.records.receipts import Receipt, Void
from pos.records.taxes.tax import Customer, TaxWin, must_ask_who
from pos.records.taxes.withholding import Amounts
from pos.records.tenders import Tender, checked, large_cash_cents, read_check_number
from pos.records.tickets import NewTicket, Sale
from pos.records.transfers import TransferKind
from pos.records.verdicts import TicketStatus, Verdict
from pos.typed_text import read_reason


def check_out(
    session: Session,
    new_tickets: Sequence[NewTicket] = (),
    scans: Sequence[str | int] = (),
    *,
    from_cage: bool = False,
    early: bool = False,
    customer: Customer | None = None,
    reason: str | Mapping[int, str] = "",
    shown_cents: int | None = None,
    account: str = "",
    runner: str = "",
    request_id: str | None = None,
    voids: Sequence[str] = (),
    tenders: Sequence[Tender] = (),
    check_number: str = "",
    coupons: Sequence[str] = (),
    amounts: Amounts | None = None,
    one_player: bool | None = None,
    without_id: bool = False,
) -> Receipt:
    """Sell `new_tickets`, void the tickets in `voids` that they replace, and pay those in `scans`.

    A number among the scans is a lost ticket. It needs a `reason`: one for them all, or one for each number.
    """
    claims = [scan if isinstance(scan, int) else claim_code.read_code(scan) for scan in scans]
    taken_back = [claim_code.read_code(scan) for scan in voids]
    if taken_back and not new_tickets:  # or a void could be logged as rewritten, and never give its real reason
        raise BadInput(
            ErrorCode.USAGE, tr("This order voids a ticket and writes no new one. Add one, or void it by itself.")
        )
    coupon_codes = [claim_code.read_code(scan) for scan in coupons]
    if len(coupon_codes) > len(new_tickets):
        raise BadInput(ErrorCode.USAGE, tr("Each coupon needs a new ticket. Add a ticket, or hand a coupon back."))
    if account and coupon_codes:  # an account's refunds are credited with nobody there to take a coupon
        raise BadInput(ErrorCode.USAGE, tr("A coupon cannot be used on an account. Sell its ticket for cash."))
    if not new_tickets and not claims:
        raise BadInput(ErrorCode.USAGE, tr("There is nothing to sell or pay."))
    if account and claims:
        raise BadInput(ErrorCode.USAGE, tr("Pay the winners first. An order on an account can only have new tickets."))
    tenders, check_number = [*map(checked, tenders)], check_number and read_check_number(check_number)
    if check_number and new_tickets:
        raise BadInput(ErrorCode.USAGE, tr("A check pays only winners. Sell the new tickets in an order of their own."))
    from_cage = from_cage or bool(check_number)
    lost = (claim for claim in claims if isinstance(claim, int))
    reasons = {number: read_reason(reason if isinstance(reason, str) else reason.get(number, "")) for number in lost}
    terms = PaymentTerms(
        from_cage=from_cage,
        early=early,
        customer=customer,
        reasons=reasons,
        shown_cents=shown_cents,
        sells_too=bool(new_tickets),
        by_check=bool(check_number),
        amounts=amounts,
        one_player=one_player,
        without_id=without_id,
    )

    def work(command: Command) -> Receipt:
        command.person.require(SELL if new_tickets else PAY)
        shift = own_shift(command)
        if check_number:
            check_number_is_free(command, check_number)
        buyer = account_named(command.store, account) if account else None
        carrier = working_runner(command, runner) if runner and new_tickets else None
        to_void = check_order_voids(command, taken_back, claims, buyer)
        free = coupons_for(command, coupon_codes, new_tickets, only_sells=not (claims or taken_back))
        # Money comes in before any goes out: an account has its refunds first, and a drawer its sales.
        voided = void_in_order(command, shift, to_void, from_cage=False) if buyer else ()
        sales = tuple(
            issue_code(command, write_ticket(command, shift, new_ticket, buyer, carrier, free.get(place)), 1)
            for place, new_ticket in enumerate(new_tickets)
        )
        paying = replace(terms, account=buyer, voids=to_void)
        paid, taxed = pay_winners(command, shift, claims, paying) if claims else ((), [])
        voided = voided or void_in_order(command, shift, to_void, from_cage=from_cage)
        receipt = take_tenders(command, shift, _receipt(command, paying, paid, sales, voided), tenders)
        return _record_customer_and_tax(
            command, shift, pay_by_check(command, shift, receipt, check_number), terms, taxed
        )

    wanted = [
        (new.play.rules.key, new.play.written, write_bet(new.play.bet), new.game_number, new.games, new.pay_table_name)
        for new in new_tickets
    ]
    # Nothing of the customer: the hash of a name or a taxpayer number could be guessed.
    # A part that is not used is left out, so that an order from an earlier version still has the same hash.
    content = [wanted, sorted(claims, key=str), from_cage, early]
    content += [name_key(account), name_key(runner)] if account or runner else []
    content += [{"voids": sorted(taken_back)}] if taken_back else []
    content += [{"tenders": [*map(astuple, tenders)], "check": check_number}] if tenders or check_number else []
    content += [{"coupons": sorted(coupon_codes)}] if coupon_codes else []
    content += ["one player"] if one_player else []
    return _commit(session, CheckOut.declared, work, request_id, content)


def release_wins(
    session: Session,
    name: str,
    cash_out: int | None = None,
    *,
    customer: Customer | None = None,
    request_id: str | None = None,
    amounts: Amounts | None = None,
) -> Receipt:
    """Credit an account with the wins that wait for a cashier or, with `cash_out`, end that multi-game ticket early."""

    def work(command: Command) -> Receipt:
        shift, account = own_shift(command), account_named(command.store, name)
        tickets = [cash_out] if cash_out else [each.ticket.number for each in waiting_wins(command.house, account.id)]
        if not tickets:
            raise Refusal(ErrorCode.NOT_A_WINNER, tr("{name} has no win waiting for a cashier.", name=account.name))
        if cash_out:
            require_player(command, account)
        terms = PaymentTerms(early=bool(cash_out), customer=customer, account=account, amounts=amounts)
        paid, taxed = pay_winners(command, shift, tickets, terms)
        return _record_customer_and_tax(command, shift, _receipt(command, terms, paid), terms, taxed)

    return _commit(session, ReleaseWins.declared, work, request_id, ["release", name_key(name), cash_out])


def _receipt(
    command: Command,
    terms: PaymentTerms,
    paid: tuple[Verdict, ...],
    sales: tuple[Sale, ...] = (),
    voids: Sequence[Void] = (),
) -> Receipt:
    receipt = Receipt(
        sales,
        paid,
        from_cage=terms.from_cage and bool(paid or voids) and not terms.account,
        settings=command.settings,
        slip_job=command.add_print_job(PrintKind.PAYOUT) if paid else None,
        approver=_approver(command.house, command.entry.approver_id),
        cage_cashier=command.cage_cashier,
        voided=tuple(void.verdict for void in voids),
        void_jobs=tuple(void.print_job for void in voids if void.print_job),
        coupons=refund_coupons(command, [*paid, *(void.verdict for void in voids)]),
    )
    if receipt.runner:
        receipt = structs.replace(receipt, summary_job=command.add_print_job(PrintKind.RUNNER))
    if terms.account:
        after = load_account(command.store, terms.account.id)
        receipt = structs.replace(receipt, account=after, repaid_cents=terms.account.owed_cents - after.owed_cents)
    return receipt


def _commit(
    session: Session,
    declared: Declaration,
    work: Callable[[Command], Receipt],
    request_id: str | None,
    content: object,
) -> Receipt:
    try:
        return perform(
            session,
            declared,
            work,
            Repeatable(request_id, content, partial(receipt_recorded, session.house)),
        )
    except CannotPay as refusal:
        message = sentences(refusal.message, tr("Until then the win is held, and does not expire."))
        raise Held(message, hold_wins(session, refusal.tickets)) from None


def _record_customer_and_tax(
    command: Command, shift: models.Shift, receipt: Receipt, terms: PaymentTerms, taxed: Sequence[TaxWin]
) -> Receipt:
    customer, cash_in = terms.customer, max(receipt.cash_cents, 0)
    cash_out = max(-receipt.cash_cents, 0) + (0 if receipt.check_number else receipt.cage_cents)
    require_identity(command, shift.day, customer, (cash_in, cash_out), without_id=terms.without_id)
    if customer is None:
        paid_cents = 0 if receipt.check_number else receipt.paid_cents
        cash = large_cash_cents(receipt.sales_cents - receipt.free_play_cents, paid_cents, receipt.tenders)
        if not receipt.account and must_ask_who(command.settings, *cash):
            if command.in_window and not terms.without_id:
                message = tr("This is a large cash amount, and each customer's cash is totaled for the day.")
                raise NeedsMore(ErrorCode.PAYEE_NEEDED, message, CustomerNeed())
            sums = {"cash_in": dollars(cash[0]), "cash_out": dollars(cash[1])}
            command.log_incident(
                IncidentKind.UNNAMED_CUSTOMER, tr("{cash_in} in and {cash_out} out", **sums), day=shift.day
            )
            return structs.replace(
                receipt,
                alert=tr(
                    "Nobody is named for {cash_in} in and {cash_out} out. Tell a manager: it may have to be reported.",
                    **sums,
                ),
            )
        return receipt
    number, alert = record_customer(command, shift.day, customer, cash_in, cash_out)
    return structs.replace(
        receipt, alert=alert, statement=record_wins(command, number, customer, taxed) if taxed else None
    )


def receipt_recorded(house: House, entry: models.Journal) -> Receipt:
    """A past order, less its codes."""
    sales = tuple(Sale(load_ticket(house, row.id)) for row in rows_written(house.store, entry, models.Ticket))
    from_cage = ledger.cage_paid(house.store, entry)
    ended = endings_recorded(house, entry)
    paid = tuple(verdict for verdict in ended if verdict.status is not TicketStatus.VOID)
    voided = tuple(verdict for verdict in ended if verdict.status is TicketStatus.VOID)
    receipt = Receipt(sales, paid, from_cage, house.settings(), replayed=True, voided=voided)
    receipt = with_recorded_tenders(house.store, entry, receipt)
    receipt = structs.replace(receipt, coupons=refunds_recorded(house.store, [*paid, *voided]))
    repaid = sum(
        row.cents for row in rows_written(house.store, entry, models.Transfer) if row.kind == TransferKind.REPAYMENT
    )
    receipt = structs.replace(receipt, account=account_moved(house.store, entry), repaid_cents=repaid)
    return structs.replace(
        receipt, approver=_approver(house, entry.approver_id), cage_cashier=ledger.cage_cashier(house.store, entry)
    )


def _approver(house: House, staff_id: int | None) -> str:
    return "" if staff_id is None else staff_name(house.store, staff_id)
