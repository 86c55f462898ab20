"""The house's pay tables. Each change is a new version, and a ticket keeps the one that it was sold on."""

from fractions import Fraction

from db import models
from db.store import Store
from pos.api.games import SavePayTable, WithdrawPayTable
from pos.counter.core.approvals import require_approval
from pos.counter.core.command import Command, perform
from pos.counter.core.incident_kinds import IncidentKind
from pos.counter.core.people import Session
from pos.counter.core.stored_lists import with_commas
from pos.counter.core.strict import strict_binds
from pos.counter.tickets.meter_rates import check_may_withdraw, check_new_prizes
from pos.counter.tickets.meters import with_meters
from pos.counter.tickets.prize_changes import prize_changes
from pos.counter.tickets.rate_terms import TERMS_COLUMNS, record_terms, stored_terms
from pos.errors import BadInput, ErrorCode, Refusal
from pos.games.pay_table import STANDARD, PayTable, read_pay_table, write_pay_table
from pos.games.rules import Rules
from pos.i18n import tr, trc
from pos.records.games import HousePayTable, losing_spots, pay_table_named, read_pay_table_name
from pos.records.meters import Meter
from pos.records.needs import ConfirmNeed, NeedsMore
from pos.records.people import name_key
from pos.records.rate_terms import NO_TERMS, RateTerms
from pos.wording import percent


def pay_tables_in_force(store: Store, rules: Rules) -> tuple[HousePayTable, ...]:
    """The standard one first."""
    newest = "SELECT MAX(id) AS id, COUNT(*) AS version FROM chart_version WHERE game = :game GROUP BY name"
    rows = store.run(
        f"SELECT newest.id, version, name, body, {TERMS_COLUMNS} FROM ({newest}) AS newest "
        "JOIN chart_version USING (id) LEFT JOIN rate_terms ON chart_id = newest.id",
        game=rules.key,
    )
    pay_tables = (
        HousePayTable(row, version, name, read_pay_table(body), stored_terms(*terms))
        for row, version, name, body, *terms in rows
        if body
    )
    in_order = tuple(sorted(pay_tables, key=lambda each: (each.name != STANDARD, name_key(each.name))))
    return with_meters(store, rules, in_order)


def list_pay_tables(session: Session, rules: Rules) -> tuple[HousePayTable, ...]:
    with session.house.reading() as store:
        return pay_tables_in_force(store, rules)


def save_pay_table(
    session: Session,
    rules: Rules,
    name: str,
    pay_table: PayTable,
    *,
    confirmed: bool = False,
    terms: RateTerms | None = None,
) -> HousePayTable:
    """Put a pay table in force, in place of the whole of any with that name. With no `terms`, it keeps that one's."""
    name = read_pay_table_name(name)
    if terms and terms != NO_TERMS:
        terms.validate()
        if name_key(name) == name_key(STANDARD):
            raise BadInput(
                ErrorCode.USAGE, tr("Only a special rate has a least wager, dates, days or hours. Give it a name.")
            )
    if not pay_table.rows:
        raise BadInput(ErrorCode.BAD_CHART, tr("The pay table has no prizes, so nothing could be sold on it."))
    losing = losing_spots(rules, pay_table)

    def work(command: Command) -> HousePayTable:
        if losing and not confirmed:
            raise NeedsMore(
                ErrorCode.CONFIRM_NEEDED,
                tr("This pay table returns {returns}, so the house would not win there.", returns=losing),
                ConfirmNeed(),
            )
        in_force = pay_tables_in_force(command.store, rules)
        check_new_prizes(in_force, name, pay_table, terms, confirmed=confirmed)
        stored_name = next((each.name for each in in_force if name_key(each.name) == name_key(name)), name)
        _record(command, rules, stored_name, pay_table, terms)
        return pay_table_named(pay_tables_in_force(command.store, rules), stored_name)

    return perform(session, SavePayTable.declared, work)


def withdraw_pay_table(session: Session, rules: Rules, name: str) -> HousePayTable:
    def work(command: Command) -> HousePayTable:
        found = pay_table_named(pay_tables_in_force(command.store, rules), name)
        if found.name == STANDARD:
            raise Refusal(
                ErrorCode.NOT_ALLOWED,
                tr("A game always has its {standard} pay table. Change it instead.", standard=STANDARD),
            )
        check_may_withdraw(found)
        _record(command, rules, found.name, None)
        return found

    return perform(session, WithdrawPayTable.declared, work)


def _record(
    command: Command, rules: Rules, name: str, pay_table: PayTable | None, terms: RateTerms | None = None
) -> None:
    old = next((each for each in pay_tables_in_force(command.store, rules) if each.name == name), None)
    terms = (terms or (old.terms if old else NO_TERMS)) if pay_table else NO_TERMS
    losing = _losing(rules, old, pay_table) if pay_table else ""
    require_approval(
        command,
        tr("This changes what tickets pay."),
        preview={tr("Pay table"): with_commas([rules.title, name]), **_changes(rules, old, pay_table, terms, losing)},
        never_alone=bool(losing) and strict_binds(command),
    )
    body = write_pay_table(pay_table) if pay_table else ""
    row = command.entry.add(models.ChartVersion, game=rules.key, name=name, body=body)
    record_terms(command.entry, row.id, terms)
    version = len(command.store.matching(models.ChartVersion, game=rules.key, name=name))
    values = {"title": rules.title, "name": name, "version": version}
    if pay_table is None:
        detail = tr("{title}, {name}, version {version}, withdrawn", **values)
    elif losing:
        detail = tr("{title}, {name}, version {version}, returning {returns}", returns=losing, **values)
    else:
        detail = tr("{title}, {name}, version {version}", **values)
    if words := terms.words(rules):
        detail = tr("{field}: {message}", field=detail, message=words)
    # Even with a supervisor: it need be on sale for only a minute, and whoever knows of it can buy it.
    (command.log_for_review if losing else command.log_incident)(IncidentKind.CHART, detail)


def _losing(rules: Rules, old: HousePayTable | None, pay_table: PayTable) -> str:
    """Words for where the house would not win, counting the rate's progressives as their meters stand."""
    meters = (
        tr("{percent} on {spots}", percent=percent(returns, 2), spots=meter.title)
        for meter in (old.meters if old else ())
        if meter.on_sale and (returns := meter_return(meter, pay_table)) >= 1
    )
    return losing_spots(rules, pay_table) or with_commas(meters)


def meter_return(meter: Meter, pay_table: PayTable) -> Fraction:
    """What its ticket returns today or, if that is more, in the long run."""
    return max(meter.terms.odds(pay_table).returns_at(meter.cents), meter.terms.long_run_return(pay_table))


def _changes(
    rules: Rules, old: HousePayTable | None, pay_table: PayTable | None, terms: RateTerms, losing: str
) -> dict[str, str]:
    def words(of: RateTerms) -> str:
        return of.words(rules) or tr("Any wager, at any time.")

    lines: dict[str, str] = {tr("Replaces"): tr("Version {version}", version=old.version)} if old else {}
    if pay_table is None:
        return {**lines, trc("approval", "Change"): tr("It is no longer sold")}
    if losing:
        lines[tr("The house would not win")] = losing
    if old and old.terms != terms:
        lines |= {tr("Terms until now"): words(old.terms), tr("New terms"): words(terms)}
    else:
        lines[tr("Terms") if old else tr("New terms")] = words(terms)
    prizes = prize_changes(rules, old.pay_table if old else PayTable({}), pay_table)
    return lines | (prizes or {tr("Prizes"): tr("No prize changes.")})
