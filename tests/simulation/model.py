"""A keno house on paper. It predicts every refusal, payout, drawer and report, and imports nothing of the product."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import cached_property
from zoneinfo import ZoneInfo

from tests.simulation.controls import Controls
from tests.simulation.coupons import Coupons
from tests.simulation.meters import Meters
from tests.simulation.odds import default_pay_table, prize, under_limit, ways_of
from tests.simulation.outlets import Outlet
from tests.simulation.tax import Tax

GAMES, ZONE = ("moko", "keno", "fantan"), ZoneInfo("America/Los_Angeles")
SMALL_WIN, APPROVED_OVER = 20_00, 150_00
TENDERS = ("chips", "voucher", "debit")
LINE, CHARGE, MOST_LINES, CREDIT_UNDER, REPAY_FROM = 100_00, 10_00, 3, 39_00, 150_00


class Refused(Exception):
    pass


def require(holds, code):
    if not holds:
        raise Refused(code)


@dataclass(eq=False)
class Ticket:
    game: str
    ways: list
    pay_table: dict
    first: int
    last: int
    writer: str
    expiry_days: int
    account: object
    played_to: int  # its last game, unless it is voided or cashed out
    sold_on: date = date.min
    booked_on: date = date.min
    results: dict = field(default_factory=lambda: defaultdict(list))  # by game: each revision's day, win and refund
    last_day: date | None = None
    ended: str = ""
    ended_on: date | None = None
    paid_win: int = 0
    got_win: int = 0  # with any adjustments
    waits: bool = False
    coupon: object = None
    free: int = 0  # of its price
    debit: int = 0  # of its price
    outlet: Outlet = None  # that sold it
    reprinters: frozenset = frozenset()
    ended_by: str | None = None  # at a counter
    held_from: date | None = None  # what its last day was

    @cached_property
    def stake(self):
        return int(sum(stake for _, stake in self.ways))

    @property
    def price(self):
        return self.stake * (self.last - self.first + 1)

    def due(self, day=date.max):
        """Its win and refund on each game, as the draws stood at the end of a day."""
        if day == date.max:
            return {number: known[-1][1:] for number, known in self.results.items() if any(known[-1][1:])}
        known = ((n, [each[1:] for each in revisions if each[0] <= day]) for n, revisions in self.results.items())
        return {number: revisions[-1] for number, revisions in known if revisions and any(revisions[-1])}

    @property
    def win(self):
        return sum(win for win, _ in self.due().values())


@dataclass(eq=False)
class Account:
    balance: int = 0
    lines: int = 0
    loss_limit: int = 0
    identified: bool = False
    losses: list = field(default_factory=list)  # when, and how much


@dataclass
class Shift:
    day: date
    owner: str
    cash: int
    bank: int = 0
    counted: bool = False
    tenders: Counter = field(default_factory=Counter)  # what it should have of each kind
    outlet: Outlet = None
    over: int = 0  # in cash, or short if negative
    tenders_over: Counter = field(default_factory=Counter)
    found: list = field(default_factory=list)  # each day and amount


class Model:
    def __init__(self, clock):
        self.clock, self.closed_through = clock, date.min
        self.coupons, self.tax, self.controls = Coupons(self), Tax(self), Controls(self)
        self.limit, self.expiry_days = 0, 0
        self.pay_tables = {(game, "Standard"): default_pay_table(game) for game in GAMES}
        self.selling, self.drawn = dict.fromkeys(GAMES, 1), dict.fromkeys(GAMES, 0)
        self.limits, self.on_game, self.drawn_on = {}, defaultdict(list), {}
        self.random_games, self.at_random = set(), set()  # as they are set now; each game and number closed so
        self.lost_games, self.lost_settled = set(), set()
        self.shifts, self.accounts, self.tips = {}, defaultdict(Account), 0
        self.every_shift, self.every_ticket = [], []
        self.counter = Outlet()  # the house's own
        self.outlet_of = dict.fromkeys((1, 2, 3, None), self.counter)  # by station. None is the terminal.
        self.meters = Meters(self)
        self.terms = {}  # of special rates: the least wager, the days, the hour it opens, and for how many hours
        self.books, self.winners, self.open_days = defaultdict(Counter), set(), set()

    def __getstate__(self):
        """A backup has no clock."""
        return vars(self) | {"clock": None}

    def date_at(self, at):
        return (datetime.fromtimestamp(at // 1000, ZONE).replace(tzinfo=None) - timedelta(hours=6)).date()

    @property
    def day(self):
        return max(self.date_at(self.clock()), self.closed_through + timedelta(days=1))

    def shift(self, station):
        require(station in self.shifts, "no_shift")
        return self.shifts[station]

    def open_shift(self, station, owner, cash):
        require(station not in self.shifts, "shift_open")
        self.shifts[station] = Shift(self.day, owner, cash, cash, outlet=self.outlet_of[station])
        self.every_shift.append(self.shifts[station])
        self.controls.through_cage = cash > 0
        self.open_days.add(self.day)

    def move_station(self, station, outlet):
        require(outlet is self.outlet_of[station] or station not in self.shifts, "shift_open")
        self.outlet_of[station] = outlet

    def close_shift(self, station, counted):
        shift = self.shift(station)
        self.books[shift.day]["over_short_cents"] += counted - self.shifts.pop(station).cash
        shift.counted, shift.over = True, counted - shift.cash
        self.controls.through_cage = counted > 0
        return shift.cash

    def count_tenders(self, shift, counted):
        """Gives what was expected of each."""
        self.controls.through_cage |= any(cents for kind, cents in counted.items() if kind != "debit")
        for kind in TENDERS:
            self.books[shift.day][kind, "over_short_cents"] += counted.get(kind, 0) - shift.tenders[kind]
            shift.tenders_over[kind] = counted.get(kind, 0) - shift.tenders[kind]
        return {kind: cents for kind, cents in shift.tenders.items() if cents}

    def sell_for_tenders(self, station, wanted, tenders):
        shift, (game, marks, bet, games, pay_table) = self.shift(station), wanted
        self._check_terms(game, marks, bet, pay_table)
        price = int(sum(stake for _, stake in ways_of(game, marks, bet))) * games
        require(tenders.get("debit", 0) <= price, "bad_amount")
        require(sum(tenders.values()) <= price + max(shift.cash, 0), "drawer_short")
        ticket = self.sell(station, *wanted, None)
        ticket.debit, shift.cash = tenders.get("debit", 0), shift.cash - sum(tenders.values())
        shift.tenders.update(tenders)
        self.books[shift.day].update({(kind, "taken_cents"): cents for kind, cents in tenders.items()})
        return ticket

    def pay_by_check(self, station, ticket, payee):
        on_card = self._on_card([ticket])
        wins, refunds, tax = self.pay(station, [ticket], False, True, payee)
        shift = self.shifts[station]
        self.books[shift.day]["checks_cents"] += wins + refunds - on_card - tax
        shift.outlet.books[shift.day]["checks_cents"] += wins + refunds - on_card - tax
        return wins, refunds, tax

    def _on_card(self, tickets):
        """What their refunds owe to debit cards."""
        return sum(min(ticket.debit, self._worth(ticket)[1]) for ticket in tickets)

    def _refund_cards(self, shift, tickets):
        shift.tenders["debit"] -= self._on_card(tickets)
        shift.outlet.take(shift.day, -self._on_card(tickets))
        self.books[shift.day]["debit", "refunded_cents"] += self._on_card(tickets)

    def move_cash(self, station, cents):
        require(self.shift(station).cash + cents >= 0, "drawer_short")
        self.shifts[station].cash += cents
        self.controls.through_cage = True

    def correct_cash(self, shift, more):
        """The drawer should have held this much more, as an amount was mistyped."""
        require(shift.day > self.closed_through, "day_closed")
        shift.cash += more
        self.controls.through_cage = True
        if shift.counted:
            self.books[shift.day]["over_short_cents"] -= more
            shift.over -= more

    def find_cash(self, shift, cents):
        """Gives what is still short."""
        left = -shift.over - sum(found for _, found in shift.found) - cents
        require(shift.day <= self.closed_through and left >= 0, "not_allowed")
        shift.found.append((self.day, cents))
        self.controls.through_cage = True
        self.books[self.day]["found_cents"] += cents
        self.open_days.add(self.day)
        return left

    def sell(self, station, game, marks, bet, games, pay_table, account):
        """With no station, at a terminal."""
        shift, ways = self.shift(station) if station else Shift(self.day, "the house", 0), ways_of(game, marks, bet)
        self._check_terms(game, marks, bet, pay_table)
        first, last = self.selling[game], self.selling[game] + games - 1
        ticket = Ticket(
            game, ways, self.pay_tables[game, pay_table], first, last, shift.owner, self.expiry_days, account, last
        )
        price, ticket.sold_on = ticket.stake * games, self.date_at(self.clock())
        if account:
            require(price <= self._left_to_lose(account), "loss_limit")
            self._post(account, shift.day, -price, loss=True)
        else:
            shift.cash += price
            shift.outlet.take(shift.day, price)
        ticket.outlet = self.outlet_of[station]
        ticket.outlet.write(shift.day, price)
        for number in range(first, last + 1):
            self.limits.setdefault((game, number), self.limit)
            self.on_game[game, number].append(ticket)
        ticket.booked_on = shift.day
        self.every_ticket.append(ticket)
        self._book(shift.day, ticket, tickets=1, sales_cents=price)
        return ticket

    def _check_terms(self, game, marks, bet, pay_table):
        if (game, pay_table) in self.terms:
            least, weekdays, opens, hours = self.terms[game, pay_table]
            now = datetime.fromtimestamp(self.clock() // 1000, ZONE).replace(tzinfo=None)
            opened = (now.replace(hour=opens, minute=0, second=0) - timedelta(days=ago) for ago in (0, 1))
            require(
                any(at.weekday() in weekdays and at <= now < at + timedelta(hours=hours) for at in opened),
                "not_allowed",
            )
            require(all(stake >= least for _, stake in ways_of(game, marks, bet)), "bad_wager")

    def status(self, ticket):
        if ticket.ended or self.drawn[ticket.game] < ticket.last:
            return ticket.ended or "pending"
        if not ticket.due():
            return "loser"
        if self.date_at(self.clock()) > ticket.last_day:
            return "expired"
        return "winner" if ticket.win else "refund_due"

    def void(self, station, ticket, from_cage):
        shift = self.shift(station)
        self._check_voidable(ticket)
        self._hand_over(shift, 0 if ticket.account else ticket.price - ticket.free - ticket.debit, from_cage)
        self._refund_cards(shift, [ticket])
        return self._end(ticket, shift.day, "void")[1]

    def rewrite(self, station, old, wanted, account, winners, from_cage):
        """Void the old tickets, sell the wanted one and pay the winners, or do nothing. Gives the new ticket."""
        shift, (game, marks, bet, games, pay_table) = self.shift(station), wanted
        for ticket in old:
            self._check_voidable(ticket)
        require(all(ticket.account is account for ticket in old), "account_ticket")
        self._check_terms(game, marks, bet, pay_table)
        price = int(sum(stake for _, stake in ways_of(game, marks, bet))) * games
        more = price - sum(ticket.price - ticket.free for ticket in old) + self._on_card(old)
        if account:
            require(more <= self._left_to_lose(account), "loss_limit")
            require(more <= account.balance, "balance_short")
        else:
            self._check_limit(shift, winners)
            due = sum(sum(self._worth(each)) for each in winners) - self._on_card(winners)
            due -= self.tax.withheld(self.tax.forms(winners), None) if winners else 0
            handed_over = due + price - more  # a corrected bank can leave the drawer's figure below nothing
            require(from_cage or handed_over <= max(shift.cash + price, 0), "drawer_short")
            shift.cash -= 0 if from_cage else price - more
            self.controls.through_cage = from_cage and price > more
            shift.outlet.take(shift.day, more - price)
            self._refund_cards(shift, old)
        coupons, earlier = self.coupons.all, len(self.coupons.all)
        for ticket in old:
            self._end(ticket, shift.day, "void")
        of_voids, coupons[earlier:] = coupons[earlier:], []  # which are numbered after the winners'
        new = self.sell(station, *wanted, account)
        if winners:
            self.pay(station, winners, False, from_cage, None)
        coupons += of_voids
        return new

    def pay(self, station, tickets, early, from_cage, payee, account=None, one_player=False):
        """Gives the wins, refunds and tax."""
        shift = self.shift(station)
        for ticket in tickets:
            status, drawn = self.status(ticket), self.drawn[ticket.game]
            require(ticket.account is account, "account_ticket")
            running = early and status == "pending" and ticket.last > ticket.first
            why = {"pending": "not_drawn", "loser": "not_a_winner", "paid": "already_paid", "void": "voided"}
            require(running or status in ("winner", "refund_due"), why.get(status, status))
            require(not (running and ticket.first <= drawn + 1 < self.selling[ticket.game]), "draw_pending")
        self._check_limit(shift, [] if account else tickets)
        tax = self.tax.withheld(forms := self.tax.forms(tickets, one_player), payee)
        due = sum(sum(self._worth(each)) for each in tickets) - self._on_card(tickets)
        self._hand_over(shift, 0 if account else due - tax, from_cage)
        self.controls.through_cage |= bool(from_cage and tax and not account)  # even a win that all goes in tax
        self.tax.file(forms, payee)
        self._refund_cards(shift, tickets)
        for ticket in tickets:
            shift.outlet.pay(shift.day, ticket, *self._worth(ticket))
        wins, refunds = map(sum, zip(*(self._end(each, shift.day, "paid") for each in tickets), strict=True))
        self.books[shift.day]["withheld_cents"] += tax
        if account:
            self._post(account, shift.day, -tax)
            self._repay_after(wins, account, shift.day)
        return wins, refunds, tax

    def pay_without_supervisor(self, station, tickets, supervisor_away):
        """For winners that need one. With Ava away, large wins are held if no manager could approve them either."""
        self._check_limit(self.shift(station), tickets)
        large = sum(ticket.win for ticket in tickets) > APPROVED_OVER
        require(large and supervisor_away and self.controls.nobody_can_approve(tickets), "approval_needed")
        for ticket in tickets:
            ticket.held_from, ticket.last_day = ticket.held_from or ticket.last_day, date.max
        raise Refused("held")

    def resume(self, last_closed):
        """After a restore. A game that closed since waits for its balls from paper, unless it has no ticket here."""
        for game, last in last_closed.items():
            self.at_random -= {(game, number) for number in range(self.drawn[game] + 1, last + 1)}
            for number in range(self.selling[game], last + 1):
                if not any(number <= ticket.played_to for ticket in self.on_game[game, number]):
                    self.lost_games.add((game, number))
            self.selling[game] = last + 1
            self._pass_lost_games(game)

    def settle_lost(self, station, number, cents):
        """The win on a ticket that was sold after the backup or, if negative, its sale."""
        shift = self.shift(station)
        require((number, cents > 0) not in self.lost_settled, "already_paid")
        self._hand_over(shift, cents, False)
        self.lost_settled.add((number, cents > 0))
        self.books[shift.day]["adjustments_cents"] += cents
        return cents

    def waiting(self, account):
        return [
            t for t in self.winners if t.account is account and t.waits and self.status(t) in ("winner", "refund_due")
        ]

    def close_game(self, game):
        require(self.drawn[game] + 1 == self.selling[game], "draw_pending")
        if game in self.random_games:
            self.at_random.add((game, self.selling[game]))
        self.selling[game] += 1

    def end_game(self, game, number, balls):
        """Draw it, correct it or, with no balls, cancel it. Gives its wins."""
        self.drawn[game], self.selling[game] = max(self.drawn[game], number), max(self.selling[game], number + 1)
        self.drawn_on.setdefault((game, number), self.day)
        self.controls.drawers[game, number].add(self.controls.person)
        playing = [ticket for ticket in self.on_game[game, number] if number <= ticket.played_to]
        prizes = {ticket: prize(game, ticket.ways, ticket.pay_table, balls) if balls else 0 for ticket in playing}
        hits = self.meters.draw(game, number, playing, balls, prizes)
        prizes |= dict.fromkeys(hits, 0)
        wins, by_account = under_limit(prizes, self.limits.get((game, number), 0), SMALL_WIN), defaultdict(list)
        prizes, wins = prizes | hits, wins | hits
        for ticket in playing:
            if prizes[ticket] or not balls or number in ticket.results:
                ticket.results[number].append((self.day, wins[ticket], 0 if balls else ticket.stake))
                self.winners.add(ticket)
            if ticket.results and ticket.last <= self.drawn[game]:
                ticket.last_day = ticket.last_day or self._claimed_from(ticket) + timedelta(days=ticket.expiry_days)
                if ticket.account and self.status(ticket) in ("winner", "refund_due"):
                    by_account[ticket.account].append(ticket)
        credited = {ticket for tickets in by_account.values() for ticket in tickets}
        own_draws = {t.account for t in credited if self.controls.own_draw(t, credited, SMALL_WIN)}
        for account, tickets in by_account.items():
            won = sum(ticket.win for ticket in tickets)
            for ticket in tickets:
                ticket.waits = True
            if won <= APPROVED_OVER and not self.tax.forms(tickets) and account not in own_draws:
                for ticket in tickets:
                    self._end(ticket, self.day, "paid")
                    ticket.ended_by = None
                self._repay_after(won, account, self.day)
        self._pass_lost_games(game)
        return sum(wins.values())

    def settle(self, station, ticket, from_cage):
        """Put right what a correction left over- or underpaid."""
        shift, cents = self.shift(station), ticket.win - ticket.got_win
        tax = self.tax.withheld(forms := self.tax.settling_forms(ticket, cents), None)
        if ticket.account:
            self._post(ticket.account, shift.day, cents - tax)
            self._repay_after(cents > 0, ticket.account, shift.day)
        else:
            self._hand_over(shift, cents - tax, from_cage)
        self.tax.file(forms, None)
        ticket.got_win += cents
        self.books[shift.day].update(adjustments_cents=cents, withheld_cents=tax)
        return cents - tax

    def bank(self, station, account, cents, from_cage):
        """A deposit or, if negative, a withdrawal."""
        shift = self.shift(station)
        require(cents > 0 or not account.lines, "credit_refused")
        require(account.balance + cents >= 0, "balance_short")
        self._hand_over(shift, -cents, from_cage and cents < 0)
        self._post(account, shift.day, cents)
        self.books[shift.day]["deposits_cents" if cents > 0 else "withdrawals_cents"] += abs(cents)

    def lend(self, account):
        offered = account.lines < MOST_LINES and account.balance < CREDIT_UNDER
        require(account.identified or not self.controls.strict, "credit_refused")
        require(offered and self._left_to_lose(account) > CHARGE, "credit_refused")
        account.lines += 1
        self._post(account, self.day, LINE)
        self._post(account, self.day, -CHARGE, loss=True)
        self.books[self.day].update(credit_out_cents=LINE, charges_cents=CHARGE)

    def repay(self, account, day):
        require(account.lines, "not_allowed")
        self._post(account, day, -LINE)
        account.lines -= 1
        self.books[day]["credit_out_cents"] -= LINE

    def tip(self, account, cents):
        require(not account.lines or cents <= account.balance - account.lines * LINE, "credit_refused")
        self._post(account, self.day, -cents)
        self.tips += cents
        self.books[self.day]["tips_owed_cents"] += cents

    def pay_tips(self, station, from_cage):
        shift, owed = self.shift(station), self.tips
        require(owed, "balance_short")
        self._hand_over(shift, owed, from_cage)
        self.tips, self.controls.through_cage = 0, True
        self.books[shift.day]["tips_owed_cents"] -= owed
        return owed

    def report(self, day):
        """Figures by their keys in the day report. One for a game or a writer has that name first."""
        figures = Counter(self.books[day])
        for key in ("balances_cents", "credit_out_cents", "tips_owed_cents"):
            figures[key] = sum(book[key] for on, book in self.books.items() if on <= day)
        for ticket in (each for each in self.winners if not each.ended or each.ended_on > day):
            wins, refunds = (sum(part[place] for part in ticket.due(day).values()) for place in (0, 1))
            if (ticket.last_day or day) >= day:
                _add(figures, ticket, unclaimed_cents=wins, refunds_owed_cents=refunds)
            elif ticket.last_day == day - timedelta(days=1):
                _add(figures, ticket, expired_cents=wins + refunds)
        return figures

    def _pass_lost_games(self, game):
        while (game, self.drawn[game] + 1) in self.lost_games:
            self.drawn[game] += 1
            self.drawn_on[game, self.drawn[game]] = self.day

    def _check_limit(self, shift, tickets):
        require(not tickets or shift.outlet.may_pay(tickets, sum(sum(self._worth(t)) for t in tickets)), "not_allowed")

    def _check_voidable(self, ticket):
        require(not ticket.ended, {"void": "voided", "paid": "already_paid"}.get(ticket.ended))
        require(self.selling[ticket.game] == ticket.first, "game_closed")

    def _claimed_from(self, ticket):
        """A clock that has gone back takes no day from a player."""
        return max(self.day, ticket.sold_on, *(shift.day for shift in self.every_shift))

    def _worth(self, ticket):
        """In money, so without a coupon's share."""
        return ticket.win, self._refund(ticket) - self.coupons.share(ticket, self._refund(ticket))

    def _refund(self, ticket):
        unplayed = ticket.last - max(min(self.drawn[ticket.game], ticket.last), ticket.first - 1)
        return sum(refund for _, refund in ticket.due().values()) + unplayed * ticket.stake

    def _end(self, ticket, day, how):
        win, refund = self._worth(ticket)
        ticket.outlet.write(day, -self._refund(ticket))
        ticket.outlet.books[day]["voids_cents"] += ticket.price if how == "void" else 0
        self._book(day, ticket, refunds_cents=self.coupons.give_back(ticket, self._refund(ticket), day, how))
        ticket.ended, ticket.ended_on, ticket.paid_win, ticket.got_win = how, day, win, win
        ticket.ended_by = self.controls.person
        ticket.played_to = min(ticket.last, self.drawn[ticket.game])
        self._book(day, ticket, payouts_cents=win, refunds_cents=refund)
        if ticket.account:
            self._post(ticket.account, day, win + refund, loss=True)
        return win, refund

    def _hand_over(self, shift, cents, from_cage):
        require(from_cage or cents <= max(shift.cash, 0), "drawer_short")
        shift.cash -= 0 if from_cage else cents
        self.controls.through_cage |= bool(from_cage and cents)
        shift.outlet.take(shift.day, -cents)

    def _post(self, account, day, cents, loss=False):
        require(account.balance + cents >= 0, "balance_short")
        account.balance += cents
        account.losses += [(self.clock(), -cents)] * bool(loss and account.loss_limit)
        self.books[day]["balances_cents"] += cents
        self.open_days.add(day)

    def _repay_after(self, won, account, day):
        while won and account.lines and account.balance >= REPAY_FROM:
            self.repay(account, day)

    def _left_to_lose(self, account):
        today = self.date_at(self.clock())
        lost = sum(cents for at, cents in account.losses if self.date_at(at) >= today)
        return account.loss_limit - lost if account.loss_limit else float("inf")

    def _book(self, day, ticket, **figures):
        _add(self.books[day], ticket, **figures)


def _add(book, ticket, **figures):
    for key, cents in figures.items():
        book.update({key: cents, (ticket.game, key): cents, (ticket.writer, key): cents})
