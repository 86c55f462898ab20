"""Every tax form and every day's large cash in a period: `report tax`, and the records for the year-end files."""

from collections.abc import Iterator
from datetime import date

from db import models
from db.dated_rows import dated, day_of
from db.store import Store
from pos.counter.core.people import Session, staff_name
from pos.counter.tickets.customers import stored_customer
from pos.counter.tickets.tax import stored_win
from pos.i18n import tr, trc
from pos.money import dollars
from pos.records.taxes.tax_files import DaysCash, KeptCustomer, TaxForm, TaxRecords
from pos.reports.listings import games_named
from pos.reports.period import ReportPeriod
from printing.sheet import Column, ColumnType, ReportTable, Row, columns_of

_PAID_ON = day_of("tax_win", "paid_on")
_FORMS = f"SELECT id, {_PAID_ON} FROM tax_win WHERE {_PAID_ON} BETWEEN :first AND :last ORDER BY id"
_LARGE_CASH = f"""
    SELECT on_day, name_hash, SUM(in_cents), SUM(out_cents) FROM (
        SELECT {day_of("customer")} AS on_day, name_hash, in_cents, out_cents FROM customer
        WHERE {dated("customer", "BETWEEN :first AND :last")}
    ) AS cash GROUP BY on_day, name_hash HAVING SUM(in_cents) > :over OR SUM(out_cents) > :over ORDER BY 1, 2
"""
_DAYS_CASH = f"""
    SELECT MAX(id), SUM(in_cents), SUM(out_cents) FROM customer WHERE {dated("customer")} GROUP BY name_hash ORDER BY 1
"""


def tax(period: ReportPeriod) -> Iterator[ReportTable]:
    """Wins go by the calendar date of payment, as the tax year does."""
    paid_on: dict[int, str] = dict(period.store.run(_FORMS, first=str(period.first), last=str(period.last)))
    wins = [period.store.get(models.TaxWin, id=row) for row in paid_on]

    def row(win: models.TaxWin) -> Row:
        payee = stored_customer(period.store.get(models.Customer, id=win.customer_id))
        form = "1042-S" if payee.foreign else "W-2G"
        figures = (win.win_cents, win.wager_cents, win.withheld_cents)
        return (
            paid_on[win.id],
            games_named(win.game, win.number, win.number) if win.game else tr("Ticket {number}", number=win.number),
            payee.name,
            payee.address,
            "; ".join(payee.ids),
            tr("{form}, number ending {digits}", form=form, digits=payee.tin)
            if payee.tin
            else tr("{form}, no number", form=form),
            *figures,
        )

    totals = (sum(getattr(win, f"{part}_cents") for win in wins) for part in ("win", "wager", "withheld"))
    columns = (
        Column(trc("report", "Paid on"), ColumnType.DATE),
        *columns_of(
            ColumnType.TEXT,
            trc("report", "Game"),
            trc("report", "Payee"),
            trc("report", "Address"),
            trc("report", "IDs"),
            trc("report", "Form"),
        ),
        *columns_of(ColumnType.MONEY, trc("prize", "Win"), trc("report", "Wager"), trc("report", "Withheld")),
    )
    yield ReportTable(
        trc("report", "Reportable wins"), columns, tuple(map(row, wins)), (trc("report", "Total"), *[""] * 5, *totals)
    )
    line = period.settings.cents("cash_alert_over")
    large = tuple(
        (day, stored_customer(period.store.get(models.Customer, id=record)).name, cash_in, cash_out)
        for day in period.days()
        for record, cash_in, cash_out in period.store.run(_DAYS_CASH, day=day)
        if max(cash_in, cash_out) > line
    )
    columns = (
        Column(trc("report", "Day"), ColumnType.DATE),
        Column(trc("report", "Customer")),
        *columns_of(ColumnType.MONEY, trc("report", "In"), trc("report", "Out")),
    )
    yield ReportTable(tr("One person's cash over {amount} in a day", amount=dollars(line)), columns, large)


def tax_records(session: Session, first: date, last: date) -> TaxRecords:
    days = {"first": first.isoformat(), "last": last.isoformat()}
    with session.house.reading() as store:
        settings = session.house.settings()
        cash = tuple(_large_cash(store, days, settings.cents("cash_alert_over")))
        keys = {row.id: row.secret for row in store.matching(models.TaxKey)}
        return TaxRecords(tuple(_forms(store, days)), cash, keys, settings)


def _forms(store: Store, days: dict[str, str]) -> Iterator[TaxForm]:
    for number, paid_on in store.run(_FORMS, **days):
        row = store.get(models.TaxWin, id=number)
        entry, payee = store.get(models.Journal, id=row.entry), store.get(models.Customer, id=row.customer_id)
        cashier = staff_name(store, entry.staff_id)
        yield TaxForm(number, paid_on, _kept(store, payee), stored_win(store, row), entry.station, cashier)


def _large_cash(store: Store, days: dict[str, str], over: int) -> Iterator[DaysCash]:
    for day, name_hash, cash_in, cash_out in store.run(_LARGE_CASH, over=over, **days):
        records = [_kept(store, row) for row in store.matching(models.Customer, day=day, name_hash=name_hash)]
        fullest = max(records, key=lambda each: (each.customer.is_identified, bool(each.customer.address), each.record))
        yield DaysCash(day, fullest, int(cash_in), int(cash_out))


def _kept(store: Store, row: models.Customer) -> KeptCustomer:
    number = store.newest(models.TaxNumber, customer_id=row.id)
    return KeptCustomer(row.id, stored_customer(row), *((number.tax_key_id, number.secret) if number else (0, "")))
