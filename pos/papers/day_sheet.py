"""The day's reconciliation in words and tables: one text for the window, the PDF and the receipt printer."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from pathlib import Path

from pos.counter.shifts import Drawer
from pos.games import GAMES
from pos.money import dollars, over_short
from pos.papers.filing import save_pdf
from pos.papers.letterhead import PRACTICE, headed, journal_mark
from pos.reports.day import DayReport, Figures
from pos.reports.incidents import Incident
from pos.wording import counted, percent
from printing.document import Document, Element, Pair, Rule, Signature, Text
from printing.sheet import Row, Sheet, Table, table_on_receipt

_FIGURES = ("Tickets", "Sales", "Refunds", "Write", "Payouts", "Win", "Hold", "Unclaimed")
_DRAWER = ("Shift", "Owner", "Float", "Sales", "Refunds", "Payouts", "Expected", "Counted", "Over/short")
_NOTES = (
    "Write is sales less refunds. Win is write less payouts. Hold is win over write. Unclaimed wins are those "
    "unpaid and unexpired at the day's end, from any day.",
    "Refunds, payouts and unclaimed wins count against the writer who sold the ticket. The drawers show who "
    "handed the cash over.",
)


def day_sheet(report: DayReport) -> Sheet:
    total, settings = report.total, report.settings
    any_counted = report.open_drawers < len(report.drawers)
    return Sheet(
        house=settings.casino,
        title=f"Daily reconciliation for {report.day}",
        stamp=PRACTICE if settings.practice else "",
        highlights=(
            ("Write", dollars(total.write_cents)),
            ("Payouts", dollars(total.payouts_cents)),
            ("Win", dollars(total.win_cents)),
            ("Hold", _percent(total.hold)),
            ("Unclaimed", dollars(total.unclaimed_cents)),
            ("Over/short", over_short(report.over_short_cents) if any_counted else "No count"),
        ),
        warnings=tuple(_warnings(report)),
        tables=(
            _figures("Game", {GAMES[key].title: figures for key, figures in report.by_game.items()}, total),
            _figures("Writer", report.by_writer, total),
            _drawers(report),
            *([_exceptions(report)] if report.incidents else []),
        ),
        notes=(_proof(report), *_NOTES),
        signatures=("Manager", "Accounting"),
        footer=f"Made {settings.when(report.made_at)} by {report.made_by}. "
        + journal_mark(report.head.entry, report.head.hash),
    )


def day_receipt(report: DayReport) -> Document:
    sheet = day_sheet(report)
    body: list[Element] = [Rule(), *(Pair(label, value, bold=True) for label, value in sheet.highlights)]
    body += [Text(warning, bold=True) for warning in sheet.warnings]
    body += [element for table in sheet.tables for element in table_on_receipt(table)]
    body += [Rule(), Text(_proof(report)), *map(Signature, sheet.signatures), Text(sheet.footer)]
    return headed(report.settings, sheet.title, body)


def save_day_pdf(report: DayReport, path: Path) -> Path:
    from printing.pdf import render_pdf

    return save_pdf(render_pdf(day_sheet(report)), path)


def _percent(share: Fraction | None) -> str:
    return "-" if share is None else percent(share)


def _figures(kind: str, named: Mapping[str, Figures], total: Figures) -> Table:
    def row(name: str, f: Figures) -> Row:
        amounts = (f.sales_cents, f.refunds_cents, f.write_cents, f.payouts_cents, f.win_cents)
        return (name, f"{f.tickets:,}", *map(dollars, amounts), _percent(f.hold), dollars(f.unclaimed_cents))

    rows = tuple(row(name, figures) for name, figures in named.items())
    return Table(f"By {kind.lower()}", (kind, *_FIGURES), rows, row("Total", total) if rows else None)


def _drawers(report: DayReport) -> Table:
    def amounts(d: Drawer) -> tuple[int, ...]:
        return d.shift.float_cents, d.sales_cents, d.refunds_cents, d.payouts_cents, d.expected_cents

    def count(drawers: tuple[Drawer, ...]) -> Row:
        counts = [drawer.count for drawer in drawers if drawer.count]
        if not counts:
            return "Open", "-"
        return dollars(sum(c.counted_cents for c in counts)), over_short(sum(d.over_short_cents for d in drawers))

    def row(label: Row, drawers: tuple[Drawer, ...]) -> Row:
        sums = map(sum, zip(*map(amounts, drawers), strict=True))
        return (*label, *map(dollars, sums), *count(drawers))

    rows = tuple(row((f"{d.shift.number} (station {d.shift.station})", d.shift.owner), (d,)) for d in report.drawers)
    # With some drawers still open, a total of the counts would not match the total expected.
    total = row(("Total", ""), report.drawers) if rows else None
    if total and report.open_drawers:
        total = (*total[:-2], "-", total[-1])
    return Table("Drawers", _DRAWER, rows, total, text_columns=2)


def _exceptions(report: DayReport) -> Table:
    def row(incident: Incident) -> Row:
        what = f"{incident.kind}, ticket {incident.ticket}" if incident.ticket else incident.kind
        approval = "acted alone" if incident.approver == incident.by else f"approved by {incident.approver}"
        who = f"{incident.by} at station {incident.station}" + (f", {approval}" if incident.approver else "")
        return f"{report.settings.local(incident.at):%H:%M}", what, who, incident.detail

    return Table("Exceptions", ("Time", "What", "Who", "Why"), tuple(map(row, report.incidents)), text_columns=4)


def _proof(report: DayReport) -> str:
    cage = report.cage_payouts_cents
    less = f", less {dollars(cage)} paid from the cage," if cage else ""
    agrees = "agrees with" if report.drawer_win_cents == report.total.win_cents else "DOES NOT AGREE with"
    return (
        f"Expected cash less floats{less} is {dollars(report.drawer_win_cents)}, which {agrees} the win. "
        f"Wins that expired on this day: {dollars(report.total.expired_cents)}."
    )


def _warnings(report: DayReport) -> Iterator[str]:
    if report.drawer_win_cents != report.total.win_cents:
        yield "The drawers' ledger does not agree with the tickets. Keep this report and call the auditor."
    if report.open_drawers:
        yield f"Not final: {counted(report.open_drawers, 'shift')} still open."
    for drawer in report.drawers:
        if report.flagged(drawer):
            difference = over_short(drawer.over_short_cents)
            yield f"Look into shift {drawer.shift.number}: {drawer.shift.owner}'s drawer was {difference}."
    for shift in report.older_shifts:
        yield f"Shift {shift.number} at station {shift.station} is open since {shift.day}; its money is on that day."
