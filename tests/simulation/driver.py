"""Whole days of random business, each act done to the real house and to the model, which must agree."""

import socket
from collections import Counter, deque
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import date, time
from functools import partial
from random import Random
from unittest.mock import patch

from pos.books.audit import audit
from pos.books.days import close_day, day_book, freeze_day
from pos.counter.accounts.account_limits import limit_losses
from pos.counter.cash import shifts
from pos.counter.cash.cash_corrections import correct_cash
from pos.counter.cash.fills import move_cash
from pos.counter.selling import banking
from pos.counter.selling.adjustments import adjust
from pos.counter.selling.checkout import check_out, release_wins
from pos.counter.selling.reprints import reprint_ticket
from pos.counter.selling.runners import pay_tips, set_runner
from pos.counter.selling.voids import void_ticket
from pos.counter.station import terminal
from pos.counter.station.devices import change_devices
from pos.counter.tickets.pay_tables import save_pay_table
from pos.errors import Refusal
from pos.games import GAMES
from pos.games.pay_table import PayTable
from pos.games.rules import Bet
from pos.records.needs import Held
from pos.records.office.reports import ReportKind
from pos.records.rate_terms import RateTerms
from pos.records.tenders import Tender, TenderKind
from pos.records.tickets import NewTicket
from pos.reports.catalog import range_report
from tests.simulation import model as paper
from tests.simulation.accounting_acts import AccountingActs
from tests.simulation.control_acts import ControlActs
from tests.simulation.coupon_acts import CouponActs
from tests.simulation.draw_acts import DrawActs
from tests.simulation.meter_acts import MeterActs
from tests.simulation.model import Model, Refused, require
from tests.simulation.outlet_acts import OutletActs
from tests.simulation.players import any_rate_card, any_ticket
from tests.simulation.restore_acts import RestoreActs
from tests.simulation.tax import SETTINGS as TAX_SETTINGS
from tests.simulation.tax_acts import TaxActs
from tests.support.clients import print_service
from tests.support.house_fixture import KENO, PASSWORD, PAYEE, play
from tests.support.printer_simulator import Sink

MINUTE_MS, SET_UP_ON = 60_000, date(2026, 3, 2)
PLAYERS, WRITERS = ("Pat", "Sam", "Lee"), {1: "Ann", 2: "Bo", 3: "Di"}
HOW_OFTEN = {
    **{"issue_coupons": 2, "sell_with_coupon": 8, "pay_promotion": 0.7},
    **{"sell": 34, "play_at_terminal": 5, "scan": 4, "pay": 17, "void": 3, "reprint": 2, "call": 12, "cancel": 0.5},
    **{"correct": 2, "settle": 1.5, "bank": 4, "lend": 1.5, "repay": 1, "tip": 1, "pay_tips": 0.5, "release": 1.5},
    **{"change_shift": 3, "move_cash": 1, "repeat": 3, "set_clock": 0.4, "change_terms": 0.6, "report": 1.5},
    **{"play_meter": 8, "change_meter": 1},
    **{"correct_cash": 0.7, "rewrite": 5},
    **{"sell_for_tenders": 9, "pay_by_check": 1},
    **{"sell_like_tickets": 1, "win_like_tickets": 1.5, "pay_as_one_player": 2},
    **{"change_outlet": 0.5, "move_station": 1, "find_cash": 1},
}

# What only some houses do, with the acts that each adds.
FEATURES = {
    "restores": {"back_up": 0.25},
    "holds": {"hold_win": 0.8, "pay_held_win": 0.8},
    "random": {"run_game_clock": 0.8, "change_method": 0.5},
    "strict": {},
}


class Simulation(
    AccountingActs, ControlActs, CouponActs, DrawActs, MeterActs, OutletActs, RestoreActs, TaxActs, ExitStack
):
    def __init__(self, lounge, seed, features=()):
        super().__init__()
        self.features, self.how_often = features, dict(HOW_OFTEN)
        for feature in features:
            self.how_often |= FEATURES[feature]
        self.last_ticket, self.held, self.backup, self.restore_at = 0, [], None, 0
        self.known_balls, self.sealed = {}, None  # from a seal or from paper; the game that the clock is calling
        self.lounge, self.chance, self.model, self.seen = lounge, Random(seed), Model(lounge.clock), Counter()
        self.recent, self.owed, self.requests, self.unsettled = (
            deque(maxlen=60),
            deque(maxlen=300),
            deque(maxlen=50),
            [],
        )
        self.codes, self.numbers, self.balls, self.acts = {}, {}, {}, 0
        self.slips = deque(maxlen=4)  # of fills and drops: the shift, the slip's number, its sign and its amount
        lounge.clock.set("2026-03-05T12:00:00-08:00")  # the clocks go forward on the 8th
        shifts.close_shift(lounge.ann, 1000_00)
        self.model.open_days.add(SET_UP_ON)
        staff = {1: lounge.ann, **{n: lounge.hire(WRITERS[n], "manager", station=n) for n in (2, 3)}}
        lounge.hire("Ava", "approver")
        self.staff = {station: replace(lounge.approved(each), cage_cashier="Cy") for station, each in staff.items()}
        self._set_up()

    def _set_up(self):
        lounge, model, dead = self.lounge, self.model, self.enter_context(socket.socket())
        self.hurry()
        self.enter_context(patch("printing.links.network._RETRY_SECONDS", 0))  # station 3's printer fails at once
        lounge.set(small_win="20", tax_thresholds="2026:100", approve_wins_over="150", **TAX_SETTINGS)
        lounge.set(chips="on", vouchers="on", debit="on", checks="on")
        self.change_terms()
        self.start_meters()
        for name in PLAYERS:
            lounge.open_account(name)
        set_runner(lounge.ann, "Ria")
        self.start_coupons()
        self.start_outlets()
        self.start_accounting()
        self.start_like_tickets()
        limit_losses(lounge.ann, "Lee", 150_00)
        model.accounts["Lee"].loss_limit = 150_00
        self.visits = {name: terminal.begin_visit(lounge.house, 9, name, PASSWORD) for name in PLAYERS}
        dead.bind(("127.0.0.1", 0))  # station 3's printer, which never answers
        working = self.enter_context(closing(Sink())).url
        for station, session in self.staff.items():
            url = f"network://127.0.0.1:{dead.getsockname()[1]}" if station == 3 else working
            change_devices(session, {"printer.url": url, "printer.status": "off"})
        if "random" in self.features:
            self.start_random_draws()
        if "strict" in self.features:
            self.start_strict_controls()

    def hurry(self):
        """The crash sweep is what tests durability."""
        if not self.lounge.database:
            self.lounge.house.store.run("PRAGMA synchronous = OFF")

    def send(self, act):
        return act()

    def disconnect(self):
        """From a house that is about to be lost."""

    def go_to(self, station):
        self.station, self.model.controls.person = station, WRITERS[station]
        self.session = replace(self.staff[station], player_id=self.visits[self.name].account_id)

    def run(self, operations, out_of_time=lambda: False):
        """Gives how often each act had each outcome."""
        while self.acts < operations and not out_of_time():
            self.lounge.clock.at += self.chance.randint(0, 12 * MINUTE_MS)
            station, self.name = self.chance.choice(list(WRITERS)), self.chance.choice(PLAYERS)
            self.from_cage, [self.act] = (
                self.chance.random() < 0.15,
                self.chance.choices(*zip(*self.how_often.items(), strict=True)),
            )
            self.account = self.model.accounts[self.name]
            self.go_to(station)
            getattr(self, self.act)()
            if self.backup and self.acts >= self.restore_at:
                self.restore()
        for day in sorted(self.model.open_days):
            self._compare(day_book(self.lounge.ann, day))
        self.compare_months()
        assert audit(self.lounge.ann).problems == ()
        return self.seen

    def both(self, predict, act, read=lambda _: None, *, moves_money=True):
        """Gives the model's answer and the house's, or None for each if both refused."""
        self.acts, controls = self.acts + 1, self.model.controls
        controls.through_cage = False
        act = partial(act, request_id=str(self.acts)) if moves_money else act
        try:
            expected, why = predict(), ""
        except Refused as refusal:
            expected, why = None, refusal.args[0]
        try:
            (answer, signed), code = self.signed_if_asked(act), ""
        except Refusal as refusal:
            answer, code = None, "held" if isinstance(refusal, Held) else refusal.code
        assert code == why, f"act {self.acts}, {self.act}: the house says {code!r}, and the model {why!r}"
        self.seen[f"{self.act} {code}".strip()] += 1
        if not code:
            found = expected if isinstance(expected, paper.Ticket) else read(answer)
            assert found == expected, f"act {self.acts}, {self.act}: the house says {found}, and the model {expected}"
            assert signed == (controls.strict and controls.through_cage), f"act {self.acts}, {self.act}: {signed=}"
            self.seen["signed for"] += signed
            self.requests += [act] * moves_money
            self.keep_coupons(answer if moves_money else None)
            if moves_money and answer and self.chance.random() < (0.006 if self.station == 3 else 0.03):
                self.seen[f"printed {print_service(self.session).print(answer).printed}"] += 1
        return expected, answer

    def sell(self, at_terminal=False):
        wanted, new_ticket = self._any_ticket()
        name = self.name if at_terminal or self.chance.random() < 0.2 else ""
        station, account = None if at_terminal else self.station, self.account if name else None
        act = partial(check_out, self.session, [new_ticket], account=name, runner=self.chance.choice(("", "", "Ria")))
        ticket, receipt = self.both(
            partial(self.model.sell, station, *wanted, account),
            partial(terminal.play, self.visits[name], new_ticket) if at_terminal else act,
        )
        self._sold(ticket, receipt)

    def sell_for_tenders(self):
        wanted, new_ticket = self._any_ticket()
        price, kinds = new_ticket.price_cents, self._some((*paper.TENDERS, "debit"), 3)
        given = {kind: self.chance.choice((price, self.chance.randint(1, price + 50))) for kind in kinds}
        given |= {"voucher": 400_00} if self.chance.random() < 0.05 else {}
        tenders = [Tender(TenderKind(kind), cents) for kind, cents in given.items()]
        ticket, receipt = self.both(
            partial(self.model.sell_for_tenders, self.station, wanted, given),
            partial(check_out, self.session, [new_ticket], tenders=tenders),
        )
        self._sold(ticket, receipt)
        assert not receipt or receipt.cash_cents == ticket.price - sum(given.values())

    def pay_by_check(self):
        for ticket in self._some([t for t in self.owed if self.model.status(t) == "winner"], 1):
            payee, scans = self._payee(), [self.codes[ticket]]
            self.both(
                partial(self.model.pay_by_check, self.station, ticket, payee),
                partial(check_out, self.session, scans=scans, customer=payee, check_number=str(self.acts + 1)),
                _paid,
            )

    def rewrite(self):
        """Mostly of tickets that can be voided, and on the account that the first of them is on."""
        still_open = [t for t in self.recent if not t.ended and self.model.selling[t.game] == t.first]
        if not (old := self._some(self.chance.choice((still_open, still_open, still_open, self.recent)), 2)):
            return
        (wanted, new_ticket), account = self._any_ticket(), old[0].account
        name = next((name for name in PLAYERS if self.model.accounts[name] is account), "")
        payable = [t for t in self.owed if not (account or t.account or t in old) and self.model.status(t) == "winner"]
        winners = self._some(payable, 2) * (self.chance.random() < 0.5)
        session = replace(self.session, player_id=self.visits[name].account_id) if name else self.session
        scans, voids = ([self.codes[ticket] for ticket in tickets] for tickets in (winners, old))
        terms = {"voids": voids, "account": name, "from_cage": self.from_cage, "customer": PAYEE}
        shift = self.model.shifts.get(self.station)
        cash_before = shift and shift.cash
        ticket, receipt = self.both(
            partial(self.model.rewrite, self.station, old, wanted, account, winners, self.from_cage),
            partial(check_out, session, [new_ticket], scans, runner=self.chance.choice(("", "Ria")), **terms),
        )
        self._sold(ticket, receipt)
        if receipt:
            assert (receipt.net_cents, receipt.voids_cents) == (
                shift.cash - cash_before,
                sum(t.price - t.free - t.debit for t in old),
            )
            kinds = {"on account": account, "with winners": winners, "from the cage": receipt.from_cage}
            self.seen.update(f"rewrite {kind}" for kind, happened in kinds.items() if happened)

    def _any_ticket(self):
        """As the model takes it, and as the house does."""
        game, marks, bet, pay_table = any_ticket(self.chance)
        games, split = self.chance.choice((1, 1, 1, 2, 5)), "/" in marks and isinstance(bet, int)
        played = play(GAMES[game], marks, Bet(bet, split=True) if split else bet)
        return (game, marks, bet, games, pay_table), NewTicket(played, games=games, pay_table_name=pay_table)

    def _sold(self, ticket, receipt):
        if ticket:
            self.numbers[ticket] = self.last_ticket = self.last_ticket + 1
        if receipt:
            [sale] = receipt.sales
            assert (sale.ticket.number, sale.ticket.price_cents) == (self.numbers[ticket], ticket.price)
            self.codes[ticket] = sale.code
            self.recent.append(ticket)

    def play_at_terminal(self):
        self.sell(at_terminal=True)

    def scan(self):
        for ticket in self._some(self.chance.choice((self.recent, self.owed)), 1):
            expected = self.model.status(ticket), ticket.paid_win if ticket.ended else ticket.win
            check = partial(self.lounge.check, self.codes[ticket])
            self.both(
                lambda e=expected: e, check, lambda verdict: (verdict.status, verdict.win_cents), moves_money=False
            )

    def pay(self):
        payable = [t for t in self.owed if not (t.ended or t.account)][-12:]
        if tickets := self._some(self.chance.choice((payable, payable, self.owed, self.recent)), 3):
            early, payee = self.chance.random() < 0.5, self._payee()
            codes = [self.codes[ticket] for ticket in tickets]
            self.both(
                partial(self.model.pay, self.station, tickets, early, self.from_cage, payee),
                partial(check_out, self.session, scans=codes, early=early, from_cage=self.from_cage, customer=payee),
                _paid,
            )

    def release(self):
        def predict():
            self.model.shift(self.station)
            require(tickets, "not_a_winner")
            return self.model.pay(self.station, tickets, bool(early), False, payee, self.account)

        own = [t for t in self.recent if t.account is self.account]
        running = [t for t in own if t.last > t.first and self.model.status(t) == "pending"]
        early = self._some(self.chance.choice((running, running, own, [])), 1)
        tickets, payee = early or self.model.waiting(self.account), self._payee()
        number = self.numbers[early[0]] if early else None
        self.both(predict, partial(release_wins, self.session, self.name, number, customer=payee), _paid)

    def void(self):
        for ticket in self._some(list(self.recent)[-8:], 1):
            self.both(
                partial(self.model.void, self.station, ticket, self.from_cage),
                partial(void_ticket, self.session, self.codes[ticket], "Asked", from_cage=self.from_cage),
                lambda void: void.refund_cents,
            )

    def reprint(self):
        for ticket in self._some(self.recent, 1):
            why = {"paid": "already_paid", "void": "voided", "expired": "expired"}.get(self.model.status(ticket))
            act = partial(reprint_ticket, self.session, self.numbers[ticket], "Torn")
            if reprint := self.both(partial(require, not why, why), act)[1]:
                ticket.reprinters |= {WRITERS[self.station]}
                old, self.codes[ticket] = self.codes[ticket], reprint.sale.code
                if self.station in self.model.shifts and not ticket.account:
                    self.both(partial(require, False, "replaced"), partial(check_out, self.session, scans=[old]))

    def settle(self):
        self.unsettled = [ticket for ticket in self.unsettled if ticket.ended and ticket.win != ticket.got_win]
        for ticket in self._some(self.unsettled, 1):
            cents = ticket.win - ticket.got_win
            facts = ("underpayment" if cents > 0 else "recovery", abs(cents), "Corrected", self.numbers[ticket])
            self.both(
                partial(self.model.settle, self.station, ticket, self.from_cage),
                partial(adjust, self.session, *facts, from_cage=self.from_cage, customer=PAYEE),
                lambda made: made.paid_cents,
            )

    def bank(self):
        cents = self.chance.randint(1, 150_00) * self.chance.choice((1, 1, -1))
        act = banking.deposit if cents > 0 else partial(banking.withdraw, from_cage=self.from_cage)
        predict = partial(self.model.bank, self.station, self.account, cents, self.from_cage)
        self.both(predict, partial(act, self.session, self.name, abs(cents)))
        assert self.lounge.account_money(self.name) == (self.account.balance, self.account.lines * paper.LINE)

    def lend(self):
        self.both(partial(self.model.lend, self.account), partial(terminal.take_credit, self.visits[self.name]))

    def repay(self):
        self.bank()
        self.both(
            partial(self.model.repay, self.account, self.model.day),
            partial(banking.repay_credit, self.session, self.name),
        )

    def tip(self):
        cents = self.chance.randint(1, 5_00)
        self.both(
            partial(self.model.tip, self.account, cents), partial(terminal.tip, self.visits[self.name], "Ria", cents)
        )

    def pay_tips(self):
        act = partial(pay_tips, self.session, "Ria", from_cage=self.from_cage)
        self.both(partial(self.model.pay_tips, self.station, self.from_cage), act, lambda slip: slip.cents)

    def change_shift(self):
        cents = self.chance.randint(0, 300_00)
        if self.station in self.model.shifts:
            shift = self.model.shifts[self.station]
            counted = {TenderKind(kind): self.chance.randint(0, 50_00) for kind in self._some(paper.TENDERS, 3)}
            self.both(
                lambda: (self.model.close_shift(self.station, cents), self.model.count_tenders(shift, counted)),
                partial(shifts.close_shift, self.session, cents, tenders=counted),
                _expected,
            )
        if self.chance.random() < 0.9:
            predict = partial(self.model.open_shift, self.station, WRITERS[self.station], cents)
            self.both(predict, partial(shifts.open_shift, self.session, cents))

    def move_cash(self):
        cents = self.chance.randint(1, 900_00) * self.chance.choice((1, -1))
        act = partial(move_cash, self.session, "fill" if cents > 0 else "drop", abs(cents))
        if slip := self.both(partial(self.model.move_cash, self.station, cents), act)[1]:
            self.slips.append([self.model.shifts[self.station], slip.number, 1 if cents > 0 else -1, abs(cents)])

    def correct_cash(self):
        """A recent fill, drop or opening bank, whether or not its shift has been counted."""
        cents = self.chance.randint(0, 300_00)
        numbered = list(enumerate(self.model.every_shift, 2))[-4:]
        if self.slips and self.chance.random() < 0.5:
            shift, slip, sign, was = figure = self.chance.choice(self.slips)
            act = partial(correct_cash, self.session, cents, "Mistyped", slip=slip)
            if cents != was and self.both(partial(self.model.correct_cash, shift, sign * (cents - was)), act)[1]:
                figure[-1] = cents
            return
        for number, shift in self._some([pair for pair in numbered if pair[1].bank != cents], 1):
            act = partial(correct_cash, self.session, cents, "Mistyped", number)
            if self.both(partial(self.model.correct_cash, shift, cents - shift.bank), act)[1]:
                shift.bank = cents

    def repeat(self):
        [(last,)] = self.lounge.sql("SELECT MAX(id) FROM journal")
        kinds = "SELECT kind FROM journal WHERE id > :last AND kind <> 'station.seen'"  # a server's, at any time
        added = partial(self.lounge.sql, kinds, last=last)
        for again in self._some(self.requests, 1):
            self.both(list, again, lambda _: added(), moves_money=False)

    def set_clock(self):
        self.lounge.clock.at += self.chance.choice((-26 * 60, -180, -60, 60, 20 * 60)) * MINUTE_MS
        self.seen["set_clock"] += 1

    def change_terms(self):
        model, pays = self.model, self.chance.randint(201, 399)
        model.limit, model.expiry_days = (
            self.chance.choice((60_00, 300_00, 50_000_00, 50_000_00)),
            self.chance.randint(1, 3),
        )
        limits = {f"{game}__limit": str(model.limit // 100) for game in paper.GAMES}
        self.lounge.set(expiry_days=str(model.expiry_days), **limits)
        game = self.chance.choice(sorted(paper.GAMES))
        card = model.pay_tables[game, "Standard"] = any_rate_card(game, self.chance)
        save_pay_table(self.lounge.approved(), GAMES[game], "Standard", PayTable.from_columns(card))
        least, opens, hours = self.chance.randint(3_00, 12_00), self.chance.randrange(24), self.chance.randint(16, 22)
        weekdays = tuple(sorted(self.chance.sample(range(7), 6)))
        terms = RateTerms(least, weekdays=weekdays, hours=(time(opens), time((opens + hours) % 24)))
        model.terms["keno", "Special"] = least, weekdays, opens, hours
        save_pay_table(self.lounge.approved(), KENO, "Special", PayTable({(1, 1): pays}), terms=terms)
        model.pay_tables["keno", "Special"] = {(1, 1): {100: pays}}

    def report(self):
        """Read an open day, or close the oldest if it is over."""
        model, self.acts = self.model, self.acts + 1
        oldest = min(model.open_days, default=model.day)
        if oldest < model.day and all(shift.day > oldest for shift in model.shifts.values()):
            model.meters.expire(closing=oldest)
            # A whole close also checks the books and backs them up. Every house is audited at its end anyway.
            self._compare((freeze_day if self.seen["close_day"] % 8 else close_day)(self.session, oldest))
            model.closed_through, self.seen["close_day"] = oldest, self.seen["close_day"] + 1
            model.open_days.discard(oldest)
            self.compare_entry(oldest)
        else:
            self._compare(day_book(self.session, self.chance.choice((oldest, model.day))))

    def _compare(self, book):
        facts, found = book.facts, Counter()
        for name, figures in (*facts["games"].items(), *facts["writers"].items()):
            found.update({(name, key): figures[key] for key in _SHARED})
        found.update({key: facts[key] for key in (*_SHARED, *_WHOLE)})
        for kind, figures in facts.get("tenders", {}).items():
            found.update({(kind, key): cents for key, cents in figures.items()})
            self.seen.update(f"report with {kind} {key}" for key, cents in figures.items() if cents)
        found.update({key: facts.get(key, 0) for key in ("checks_cents", "found_cents")})
        expected = self.model.report(book.day)
        differ = {key: (found[key], expected[key]) for key in (*found, *expected) if found[key] != expected[key]}
        assert not differ, f"act {self.acts}, {book.day}: the house and the model say {differ}"
        assert not (self.model.controls.strict and book.day > SET_UP_ON and facts["unverified_cents"]), book.day
        self.compare_meters(book)
        for table in range_report(self.lounge.ann, ReportKind.RATES, book.day, book.day).sheet.tables:
            footed = [sum(row[column] for row in table.rows) for column in (-6, -5, -3)]
            assert footed == [facts[f"{part}_cents"] for part in ("sales", "refunds", "payouts")], table.title
        assert "Ledger check: passed." in book.sheet.notes[0]
        self.compare_promotions(book.day)
        self.compare_outlets(book)
        self.compare_unpaid(book.day)
        self.seen.update(f"report with {key}" for key in (*_SHARED, *_WHOLE) if facts[key])

    def _some(self, many, most):
        return self.chance.sample(list(many), min(len(many), self.chance.randint(1, most)))


def _expected(slip):
    drawer = slip.drawer
    return drawer.expected_cents, {line.kind: line.expected_cents for line in drawer.tenders if line.expected_cents}


def _paid(receipt):
    return receipt.wins_cents, receipt.refunds_cents, receipt.withheld_cents


_SHARED = (
    "tickets",
    *(f"{part}_cents" for part in ("sales", "refunds", "payouts", "unclaimed", "refunds_owed", "expired")),
)
_WHOLE = tuple(
    f"{part}_cents"
    for part in (
        "withheld",
        "over_short",
        "adjustments",
        "free_play",
        "balances",
        "credit_out",
        "charges",
        "tips_owed",
        "deposits",
        "withdrawals",
    )
)
