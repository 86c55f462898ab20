"""Reportable wins, and what is withheld from them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from db import models
from db.journal import rows_written
from pos.counter.command import Command, Paper
from pos.counter.customers import Customer, stored_customer
from pos.counter.house import House
from pos.counter.settings import Settings
from pos.counter.verdicts import Verdict
from pos.games import GAMES
from pos.money import dollars, read_dollars
from pos.refusals import Refusal


@dataclass(frozen=True)
class TaxWin:
    """One customer's winning tickets on one game."""

    game: str  # empty for a ticket that is known only by its house copy
    number: int  # the game's or, with no game, that ticket's
    win_cents: int
    wager_cents: int
    withheld_cents: int = 0

    @property
    def name(self) -> str:
        return f"{GAMES[self.game].title} game {self.number}" if self.game else f"Ticket {self.number}"

    @property
    def net_cents(self) -> int:
        return self.win_cents - self.wager_cents


@dataclass(frozen=True)
class Statement:
    number: int
    payee: Customer
    wins: tuple[TaxWin, ...]
    paid_on: date
    settings: Settings
    print_job: int | None = None


def threshold_cents(settings: Settings, year: int) -> int:
    """For a year that the table lacks, the last figure before it."""
    table = _thresholds(settings)
    return table[max((known for known in table if known <= year), default=min(table))]


def threshold_warning(settings: Settings, now: int) -> str:
    year = settings.local(now).year
    if not settings.on("us_reporting") or year <= max(_thresholds(settings)):
        return ""
    figure = dollars(threshold_cents(settings, year))
    return f"The settings have no reporting threshold for {year}, so {figure} is used. Ask your adviser, and add it."


def reportable(
    verdicts: Iterable[Verdict], settings: Settings, now: int, alongside: Iterable[Verdict] = ()
) -> list[TaxWin]:
    """Wins `alongside` count towards the threshold, but are not being paid now."""
    least, others, found = threshold_cents(settings, settings.local(now).year), _by_game(alongside), []
    for (game, number), tickets in _by_game(verdicts).items():
        nets = [win - stake for win, stake in (*tickets, *others[game, number])]
        # A ticket that won less than its stake must not hide another that is reportable alone.
        if settings.on("us_reporting") and settings.on(f"{game}.tax") and max(sum(nets), *nets) >= least:
            found.append(TaxWin(game, number, sum(win for win, _ in tickets), sum(stake for _, stake in tickets)))
    return found


def _by_game(verdicts: Iterable[Verdict]) -> dict[tuple[str, int], list[tuple[int, int]]]:
    """Each win, with its stake."""
    games = defaultdict(list)
    for verdict in verdicts:
        for won in verdict.wins:
            if won.win_cents:
                games[verdict.ticket.play.rules.key, won.number].append(
                    (won.win_cents, verdict.ticket.play.price_cents)
                )
    return games


def taxed(wins: Sequence[TaxWin], customer: Customer | None, settings: Settings) -> list[TaxWin]:
    """Reportable wins with their withholding, or a refusal until the payee is known."""
    if not wins:
        return []
    if customer is None or not customer.is_payee:
        win = f"The win of {dollars(wins[0].win_cents)} on {wins[0].name}"
        raise Refusal("payee_needed", f"{win} is reportable. It needs the payee's name, address and two IDs.")
    return [withholding(win, customer, settings) for win in wins]


def withholding(win: TaxWin, payee: Customer, settings: Settings) -> TaxWin:
    if payee.foreign:
        base, rate = win.win_cents, settings.number("withhold_foreign_percent")
    else:
        base, rate = 0 if payee.tin else max(win.net_cents, 0), settings.number("withhold_percent")
    return replace(win, withheld_cents=(base * rate + 50) // 100)


def withheld_by_ticket(verdicts: Iterable[Verdict], wins: Iterable[TaxWin]) -> Counter[int]:
    """Each game's withholding comes out of its tickets in turn."""
    left, shares = {(win.game, win.number): win.withheld_cents for win in wins}, Counter[int]()
    for verdict in verdicts:
        for won in verdict.wins:
            game = (verdict.ticket.play.rules.key, won.number)
            if taken := min(left.get(game, 0), won.win_cents):
                left[game] -= taken
                shares[verdict.ticket.number] += taken
    return shares


def record_wins(command: Command, customer_id: int, payee: Customer, wins: Sequence[TaxWin]) -> Statement:
    paid_on = command.settings.local(command.at).date()
    common: dict[str, int | str] = {"customer_id": customer_id, "paid_on": paid_on.isoformat()}
    for win in wins:
        figures = {"win_cents": win.win_cents, "wager_cents": win.wager_cents, "withheld_cents": win.withheld_cents}
        command.entry.add(models.TaxWin, game=win.game, number=win.number, **figures, **common)
    return Statement(customer_id, payee, tuple(wins), paid_on, command.settings, command.owe_paper(Paper.TAX))


def statement_recorded(house: House, entry: models.Journal) -> Statement:
    """With only the last four digits of the taxpayer number."""
    store = house.store
    rows = rows_written(store, entry, models.TaxWin)
    wins = tuple(TaxWin(r.game, r.number, r.win_cents, r.wager_cents, r.withheld_cents) for r in rows)
    payee = stored_customer(store.get(models.Customer, id=rows[0].customer_id))
    return Statement(rows[0].customer_id, payee, wins, date.fromisoformat(rows[0].paid_on), house.settings())


def _thresholds(settings: Settings) -> dict[int, int]:
    return {int(word[:4]): read_dollars(word[5:]) for word in settings.values["tax_thresholds"].split()}
