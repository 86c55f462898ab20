"""The simulation's found cash, and its checks of the ledger entries, the unpaid tickets and the month-end package."""

from collections import Counter
from functools import partial

from pos.counter.cash.found_cash import book_found_cash
from pos.records.office.reports import ReportKind
from pos.reports.catalog import range_report
from pos.settings.accounting import INCOME, Account
from tests.simulation.accountant import OWED, Accountant


class AccountingActs:
    def start_accounting(self):
        self.lounge.set(gaming_tax_percent="6.75", gaming_tax_on="write")
        self.accountant, self.posted = Accountant(self.model, list(self.outlets.values())), []

    def find_cash(self):
        numbered = list(enumerate(self.model.every_shift, 2))
        for number, shift in self._some([pair for pair in numbered if pair[1].over < 0][-12:], 1):
            cents = self.chance.randint(1, -shift.over)
            act = partial(book_found_cash, self.session, number, cents, "Under the till")
            self.both(partial(self.model.find_cash, shift, cents), act, lambda found: found.still_short_cents)

    def compare_entry(self, day):
        report, net = self._report(ReportKind.LEDGER, day, day), Counter()
        for line in report.ledger.lines:
            net[line.account.value] += line.cents
        assert {key: cents for key, cents in net.items() if cents} == self.accountant.close(day), (self.acts, day)
        assert report.sheet.warnings == ()
        self.posted += report.ledger.lines
        self.seen.update(f"entry with {key}" for key in net)

    def compare_unpaid(self, day):
        unpaid = (t for t in self.model.winners if (not t.ended or t.ended_on > day) and (t.last_day or day) >= day)
        dues = {self.numbers[t]: tuple(map(sum, zip(*t.due(day).values(), strict=True))) for t in unpaid if t.due(day)}
        listed = self._report(ReportKind.UNCLAIMED, day, day).unclaimed
        found = {each.ticket: (each.win_cents, each.refund_cents) for each in listed}
        assert found == dues, (self.acts, day, found.items() ^ dues.items())

    def compare_months(self):
        """Over every closed day, and over all but the first and last few."""
        if closed := sorted(self.accountant.closes):
            assert list(self._report(ReportKind.LEDGER, closed[0], closed[-1]).ledger.lines) == self.posted
            for days in filter(None, (closed, closed[3:-2])):
                self._compare_month(days, [day for day in closed if day < days[0]])

    def _compare_month(self, days, earlier):
        closes, sheet = self.accountant.closes, self._report(ReportKind.MONTH, days[0], days[-1]).sheet
        tables = {table.title: table for table in sheet.tables}
        reports, entries = Counter(), Counter()
        for day in days:
            reports.update(closes[day][1])
            entries.update(closes[day][2])
        assert sheet.warnings == ()
        for game, row in zip(("moko", "keno", "fantan"), tables["By game"].rows, strict=True):
            assert [row[2], row[3], row[5]] == [reports[game, f"{n}_cents"] for n in ("sales", "refunds", "payouts")]
        by_outlet = {row[0]: row[2:] for row in tables["By outlet"].rows} if "By outlet" in tables else {}
        for name, outlet in self.outlets.items():
            write, payouts, _, commission, owes = by_outlet.get(name, (0,) * 5)
            settled = [*map(sum, zip(*map(outlet.settlement, days), strict=True))]
            assert [write, payouts, commission, owes] == [settled[0], *settled[2:]]
        opening, closing = closes[earlier[-1]][0] if earlier else Counter(), closes[days[-1]][0]
        rolled = {row[0]: row[1:] for row in tables["Liabilities rolled forward"].rows}
        for key in OWED:
            start, added, paid, lapsed, end = rolled.get(Account(key).label, (0,) * 5)
            assert (start, start + added - paid - lapsed, end) == (opening[key], closing[key], closing[key]), key
        assert tables["Liabilities rolled forward"].total[4] == -entries["expired"]
        assert tables["From cash win to net income"].total[-1] == -sum(entries[key] for key in INCOME)
        amounts = [cell for row in tables["From cash win to net income"].rows for cell in row[1:2] if cell]
        cash_win = reports["sales_cents"] - reports["refunds_cents"] - reports["payouts_cents"]
        assert cash_win + sum(amounts) == tables["From cash win to net income"].total[-1]
        tenders = sum(reports[kind, "over_short_cents"] for kind in ("chips", "voucher", "debit"))
        assert (
            tables["Over/short by person"].total[-1] == reports["over_short_cents"] + tenders + reports["found_cents"]
        )
        assert tables["Gaming tax"].total[-1] == self.accountant.gaming_tax(days)
        self.seen["month"] += 1

    def _report(self, kind, first, last):
        return range_report(self.lounge.ann, kind, first, last)
