"""A manager's work on progressives: setting one up, adjusting its meter, and retiring it."""

from dataclasses import replace

from db import models
from pos.api.progressives import AddProgressive, AdjustProgressive, RetireProgressive
from pos.counter.core.approvals import require_approval
from pos.counter.core.command import Command, Repeatable, perform
from pos.counter.core.game_state import closed_game
from pos.counter.core.incident_kinds import IncidentKind
from pos.counter.core.people import Session
from pos.counter.tickets.expired_hits import due_moves, record_expired_hits
from pos.counter.tickets.meter_moves import choose_heir, finish_retiring, move_meter
from pos.counter.tickets.meter_rates import check_terms
from pos.counter.tickets.meters import every_meter, load_meter
from pos.counter.tickets.pay_tables import meter_return, pay_tables_in_force
from pos.errors import BadInput, ErrorCode, Refusal
from pos.games.pay_table import STANDARD
from pos.games.progressive import Progressive
from pos.i18n import tr
from pos.money import MOST_CENTS, dollars
from pos.records.games import pay_table_named
from pos.records.meters import Meter, MeterState, MoveKind
from pos.typed_text import read_reason
from pos.wording import percent

_PLAYING = """
    SELECT 1 FROM ticket CROSS JOIN meter_ticket
    WHERE game = :game AND last_game >= :number AND first_game <= :number
    AND meter_ticket.ticket_id = ticket.id AND meter_id = :meter LIMIT 1
"""


def list_progressives(session: Session) -> tuple[Meter, ...]:
    with session.house.reading() as store:
        meters = {meter.id: meter for meter in every_meter(store)}
        for due in due_moves(session.house):
            meters[due.meter.id] = replace(due.meter, fund_cents=due.meter.fund_cents + due.cents)
        return tuple(meter for meter in meters.values() if _is_listed(meter))


def add_progressive(session: Session, terms: Progressive, *, confirmed: bool = False) -> Meter:
    def work(command: Command) -> Meter:
        rules = terms.rules
        rate = pay_table_named(pay_tables_in_force(command.store, rules), terms.pay_table_name)
        if rate.name == STANDARD:
            raise Refusal(ErrorCode.NOT_ALLOWED, tr("A progressive belongs to a special rate. Create one first."))
        for other in rate.meters:
            if other.terms.spots == terms.spots and other.on_sale:
                raise Refusal(
                    ErrorCode.NOT_ALLOWED,
                    tr("There is a progressive on {meter} already. Retire it first.", meter=other.title),
                )
        new = Meter(0, replace(terms, pay_table_name=rate.name), 0)
        command.settings.check_price(rules, terms.price_cents)
        check_terms(new.terms, rate.pay_table, confirmed=confirmed)
        rate.terms.check_wager(rate.name, terms.sample_play)
        words = tr(
            "{price} a ticket, won by catching {catch}. Seed {seed}, growing by {percent}%. Cap: {cap}. Return: "
            "{returns}",
            price=dollars(terms.price_cents),
            catch=terms.catch,
            seed=dollars(terms.seed_cents),
            percent=terms.percent,
            cap=dollars(terms.cap_cents) if terms.cap_cents else tr("no cap"),
            returns=percent(terms.long_run_return(rate.pay_table), 2),
        )
        figures = {key: value for key, value in vars(terms).items() if key not in ("rules", "pay_table_name")}
        row = command.entry.add(models.Meter, game=rules.key, name=rate.name, **figures)
        move_meter(command, replace(new, id=row.id), MoveKind.SEED, terms.seed_cents)
        record_expired_hits(command)
        finish_retiring(command)
        started = load_meter(command.store, row.id)  # with any growth that a retired meter left waiting
        lines: dict[str, str] = {tr("Terms"): words, tr("Meter"): dollars(started.cents)}
        _approve(command, started, tr("This starts a progressive."), words, lines, started)
        return started

    return perform(session, AddProgressive.declared, work)


def adjust_progressive(
    session: Session, meter_id: int, cents: int, reason: str, *, request_id: str | None = None
) -> Meter:
    reason = read_reason(reason)
    if not 0 < abs(cents) <= MOST_CENTS:
        raise BadInput(ErrorCode.BAD_AMOUNT, tr("An adjustment must be more than $0.00."))

    def work(command: Command) -> Meter:
        record_expired_hits(command)
        meter = _listed_meter(command, meter_id)
        if -cents > (growth := meter.fund_cents - meter.least_cents):
            raise Refusal(
                ErrorCode.NOT_ALLOWED,
                tr("A meter never goes under its seed. Lower it by {amount} at most.", amount=dollars(growth)),
            )
        values = {"amount": dollars(abs(cents)), "reason": reason}
        words = (
            tr("Raised by {amount}: {reason}", **values) if cents > 0 else tr("Lowered by {amount}: {reason}", **values)
        )
        after = replace(meter, fund_cents=meter.fund_cents + cents)
        lines: dict[str, str] = {
            tr("Raised by") if cents > 0 else tr("Lowered by"): dollars(abs(cents)),
            tr("Meter"): _from_to(meter.cents, after.cents),
        }
        if meter.reserve_cents or after.reserve_cents:
            lines[tr("Reserve")] = _from_to(meter.reserve_cents, after.reserve_cents)
        lines[tr("Reason")] = reason
        _approve(command, meter, tr("This changes a progressive's meter."), words, lines, after if cents > 0 else None)
        return move_meter(command, meter, MoveKind.ADJUSTMENT, cents)

    request = Repeatable(request_id, [meter_id, cents, reason], lambda _: load_meter(session.house.store, meter_id))
    return perform(session, AdjustProgressive.declared, work, request)


def retire_progressive(session: Session, meter_id: int, reason: str, heir_id: int | None = None) -> Meter:
    reason = read_reason(reason)

    def work(command: Command) -> Meter:
        record_expired_hits(command)
        meter = _listed_meter(command, meter_id)
        if not meter.on_sale:
            raise Refusal(
                ErrorCode.NOT_ALLOWED, tr("The progressive on {meter} is retired already.", meter=meter.title)
            )
        words = tr("Retired: {reason}", reason=reason)
        if heir_id is not None:
            chosen = _listed_meter(command, heir_id)
            if chosen.id == meter.id or not chosen.on_sale:
                raise BadInput(ErrorCode.USAGE, tr("Its growth must go to another meter that is on sale."))
            words = tr("Retired, with its growth going to {meter}: {reason}", meter=chosen.title, reason=reason)
        others = (each for each in every_meter(command.store) if each.on_sale and each.id != meter.id)
        growth, heir = meter.fund_cents - meter.terms.seed_cents, choose_heir(meter, others, heir_id)
        raised = heir and replace(heir, fund_cents=heir.fund_cents + growth)
        lines: dict[str, str] = {
            tr("Seed, back to the house"): dollars(meter.terms.seed_cents),
            tr("Growth"): dollars(growth),
            tr("Growth goes to"): heir.title if heir else tr("The next progressive that is started"),
        }
        if heir and raised:
            lines[tr("That meter")] = _from_to(heir.cents, raised.cents)
        lines[tr("Reason")] = reason
        _approve(command, meter, tr("This retires a progressive."), words, lines, raised if growth else None)
        move_meter(command, replace(meter, state=MeterState.RETIRING, heir_id=heir_id), MoveKind.SALE_STOPPED, 0)
        finish_retiring(command)
        return load_meter(command.store, meter_id)

    return perform(session, RetireProgressive.declared, work)


def _is_listed(meter: Meter) -> bool:
    return meter.state is not MeterState.RETIRED or meter.fund_cents > 0


def _listed_meter(command: Command, meter_id: int) -> Meter:
    for meter in every_meter(command.store):
        if meter.id == meter_id and _is_listed(meter):
            return meter
    raise Refusal(ErrorCode.NOT_ALLOWED, tr("There is no such progressive now. Look at the list again."))


def _from_to(before_cents: int, after_cents: int) -> str:
    return tr("From {before} to {after}", before=dollars(before_cents), after=dollars(after_cents))


def _approve(command: Command, meter: Meter, why: str, words: str, lines: dict[str, str], raised: Meter | None) -> None:
    """`raised` is the meter that gains by it, as it will stand."""
    warning = _warning(command, raised) if raised else ""
    preview: dict[str, str] = {tr("Progressive"): meter.title}
    if warning:
        preview[tr("Warning")] = warning
    require_approval(command, why, preview=preview | lines)
    detail = tr("{meter}. {change}", meter=meter.title, change=words)
    if warning:
        command.log_for_review(IncidentKind.PROGRESSIVE, tr("{warning} {change}", warning=warning, change=detail))
    elif command.entry.approver_id == command.person.id:
        command.log_for_review(IncidentKind.PROGRESSIVE, detail)
    else:
        command.log_incident(IncidentKind.PROGRESSIVE, detail)


def _warning(command: Command, meter: Meter) -> str:
    """Why whoever knows of the change could count on winning it."""
    rules = meter.terms.rules
    if meter.on_sale:
        rate = pay_table_named(pay_tables_in_force(command.store, rules), meter.terms.pay_table_name)
        if (returns := meter_return(meter, rate.pay_table)) >= 1:
            return tr("A ticket on {meter} will return {percent}.", meter=meter.title, percent=percent(returns, 2))
    closed = closed_game(command.store, rules)
    if closed and command.store.run(_PLAYING, game=rules.key, number=closed.number, meter=meter.id):
        return tr(
            "{title} game {number} has closed, so its draw may have been seen.", title=rules.title, number=closed.number
        )
    return ""
