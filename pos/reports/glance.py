"""Today at a glance. It is read every few seconds, so it leaves out whatever needs earlier days."""

from collections.abc import Iterator, Sequence
from datetime import date

from db import journal, models
from db.dated_rows import dated
from db.store import Store
from pos.counter.admin.paired_stations import list_stations
from pos.counter.cash.shifts import open_shifts
from pos.counter.core.business_days import business_day
from pos.counter.core.outlets import load_outlet, only_outlet, outlet_at, outlet_id_at
from pos.counter.core.people import Session, staff_name
from pos.counter.ledger.drawers import load_drawer
from pos.counter.station.unprinted import waiting_paper
from pos.counter.tickets.progressives import list_progressives
from pos.games import GAMES
from pos.i18n import all_of, sentences, tr, trc, trn
from pos.records.journal import JournalHead
from pos.records.office.paired_stations import PairedStation
from pos.records.office.reports import PRACTICE, report_footer
from pos.records.print_jobs import Unprinted
from pos.records.shifts import Drawer
from pos.reports.day_sheet import older_shift_warning, over_short_warning
from pos.reports.figures import Figures, WriterFigures, added, sales_and_payouts
from pos.reports.performance import figure_highlights
from pos.settings.house import Settings
from printing.sheet import Column, ColumnType, ReportTable, Row, Sheet, columns_of, percent_cell

_STATIONS = "SELECT DISTINCT station FROM sitting"
_LAST_PRINT = """
    SELECT printed, journal.at FROM print_outcome AS outcome CROSS JOIN journal
    WHERE journal.id = outcome.entry AND outcome.job_id = (
        SELECT id FROM print_job AS job WHERE station = :station
        AND EXISTS (SELECT 1 FROM print_outcome WHERE job_id = job.id) ORDER BY entry DESC LIMIT 1
    ) ORDER BY outcome.id DESC LIMIT 1
"""


def glance(session: Session) -> Sheet:
    """An outlet's staff get their outlet's."""
    house = session.house
    with house.reading() as store:
        person, settings, head = session.person(), house.settings(), journal.head(store)
        day, outlet = business_day(store, house.today()), person.outlet_id
        parts, drawers = sales_and_payouts(store, day.isoformat(), outlet), _drawers(store, day, outlet)
        total, paired = added(part.figures for part in parts), {each.number: each for each in list_stations(session)}
        known = {*paired, *(each.shift.station for each in drawers), *(number for (number,) in store.run(_STATIONS))}
        waiting = {n: waiting_paper(store, n) for n in sorted(known) if person.works_at(outlet_id_at(store, n))}
        title = tr("Today, {day}", day=day)
        return Sheet(
            house=settings.casino,
            title=tr("{outlet}: {report}", outlet=load_outlet(store, outlet).name, report=title) if outlet else title,
            stamp=tr(PRACTICE) if settings.practice else "",
            highlights=figure_highlights(total),
            warnings=tuple(_warnings(day, drawers, waiting, settings)),
            tables=(
                _game_table(parts, settings),
                _drawer_table(drawers),
                _station_table(store, list(waiting), paired, settings),
                _printer_table(store, waiting, settings),
                *_meter_table(session),
            ),
            notes=(tr("A printer's state comes from its last print job. The time last seen is right to the hour."),),
            signatures=(),
            footer=report_footer(settings, house.clock(), person.name, JournalHead(head.entry, head.hash)),
        )


def _drawers(store: Store, day: date, outlet: int | None) -> list[Drawer]:
    """The day's, and any other that is open."""
    sql = f"SELECT id FROM shift WHERE {dated('shift')} AND {only_outlet('shift', outlet)}"
    numbers = {number for (number,) in store.run(sql, day=day.isoformat())}
    numbers |= {each.id for each in open_shifts(store) if outlet in (None, outlet_id_at(store, each.station))}
    return [load_drawer(store, store.get(models.Shift, id=number)) for number in sorted(numbers)]


def _warnings(
    day: date, drawers: Sequence[Drawer], waiting: dict[int, tuple[Unprinted, ...]], settings: Settings
) -> Iterator[str]:
    for drawer in drawers:
        if drawer.shift.day < day:
            yield older_shift_warning(drawer.shift)
        if abs(drawer.over_short_cents) > settings.cents("flag_over_short"):
            yield over_short_warning(drawer)
    if stations := [station for station, papers in waiting.items() if papers]:
        yield (
            tr("Print jobs are waiting at stations {stations}.", stations=all_of(stations))
            if len(stations) > 1
            else tr("Print jobs are waiting at station {station}.", station=stations[0])
        )


def _game_table(parts: Sequence[WriterFigures], settings: Settings) -> ReportTable:
    by_game = {rules: added(part.figures for part in parts if part.game == key) for key, rules in GAMES.items()}
    rows = tuple(
        (rules.title, each.tickets, each.write_cents, each.win_cents, percent_cell(each.hold))
        for rules, each in by_game.items()
        if rules in settings.games_on_sale or each != Figures()
    )
    columns = (
        Column(trc("report", "Game")),
        Column(trc("report", "Tickets"), ColumnType.COUNT),
        *columns_of(ColumnType.MONEY, trc("report", "Write"), trc("report", "Win")),
        Column(trc("report", "Hold"), ColumnType.PERCENT),
    )
    return ReportTable(trc("report", "By game"), columns, rows)


def _drawer_table(drawers: Sequence[Drawer]) -> ReportTable:
    """Nothing of an open drawer's cash, so that its count stays blind."""

    def row(drawer: Drawer) -> Row:
        result = drawer.over_short_cents if drawer.count else trc("drawer state", "Open")
        return drawer.shift.number, drawer.shift.station, drawer.shift.owner, result

    columns = (
        *columns_of(ColumnType.ID, trc("report", "Shift"), tr("Station")),
        Column(trc("report", "Owner")),
        Column(trc("report", "Over/short"), ColumnType.OVER_SHORT),
    )
    return ReportTable(trc("report", "Drawers"), columns, tuple(map(row, drawers)))


def _station_table(
    store: Store, stations: Sequence[int], paired: dict[int, PairedStation], settings: Settings
) -> ReportTable:
    has_outlets = store.newest(models.Outlet) is not None

    def row(number: int) -> Row:
        outlet, window = outlet_at(store, number), store.newest(models.StationSession, station=number)
        place = [outlet.name if outlet else None] if has_outlets else []
        who = (
            staff_name(store, store.get(models.Journal, id=window.entry).staff_id)
            if window and window.working
            else None
        )
        return number, *place, who, *([pairing(paired.get(number))] if paired else [])

    def pairing(station: PairedStation | None) -> str | None:
        if station and station.last_seen:
            return tr("{status}, last seen {time}", status=station.status.word, time=settings.when(station.last_seen))
        return station.status.word if station else None

    columns = (
        Column(tr("Station"), ColumnType.ID),
        *([Column(tr("Outlet"))] if has_outlets else []),
        Column(tr("Signed in")),
        *([Column(tr("Pairing"))] if paired else []),
    )
    return ReportTable(tr("Stations"), columns, tuple(map(row, stations)))


def _printer_table(store: Store, waiting: dict[int, tuple[Unprinted, ...]], settings: Settings) -> ReportTable:
    def state(station: int) -> str | None:
        if papers := waiting[station]:
            count = trn("{count} print job is waiting.", "{count} print jobs are waiting.", len(papers))
            return sentences(count, papers[-1].trouble)
        for printed, at in store.run(_LAST_PRINT, station=station):
            if printed == "yes":
                return tr("Last printed {time}", time=settings.when(at))
            return tr("Nothing is waiting, but the last print job may not have printed.")
        return None

    rows = tuple((station, words) for station in waiting if (words := state(station)))
    return ReportTable(tr("Printers"), (Column(tr("Station"), ColumnType.ID), Column(tr("Printer"))), rows)


def _meter_table(session: Session) -> Iterator[ReportTable]:
    if rows := tuple((meter.title, meter.cents) for meter in list_progressives(session)):
        yield ReportTable(tr("Progressives"), (Column(tr("Progressive")), Column(tr("Meter"), ColumnType.MONEY)), rows)
