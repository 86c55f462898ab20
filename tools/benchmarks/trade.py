"""An ordinary lounge's trade, played through the real services, and years of it copied from one such day."""

from dataclasses import replace
from datetime import timedelta
from random import Random

from db.models import TABLES
from db.store import columns_of, name_of
from pos.books.days import freeze_day
from pos.counter.cash.shifts import close_shift, open_shift
from pos.counter.selling.checkout import check_out
from pos.counter.selling.print_log import record_prints
from pos.games import GAMES
from pos.games.play import Play
from pos.games.rules import Bet, number_of
from pos.records.print_jobs import PrintResult
from pos.records.tickets import NewTicket
from tests.support.house_fixture import KENO, MOKO, PAYEE

FANTAN = GAMES["fantan"]
DAY_MS = 24 * 3600 * 1000
TICKETS_A_DAY, TICKETS_A_GAME = 2500, 25
NEVER_CLAIMED = 0.05

_COUNTS_FROM = {"entry": "journal", "about": "journal", "job_id": "print_job"}
_NOT_DAILY = ("schema_version", "house", "settings_version", "chart_version", "staff", "staff_version", "password")


def keno_order(chance):
    """Four in five are straight. The others have 3 to 6 groups of 1 to 4, played at up to three spot counts."""
    if chance.random() < 0.8:
        marks = KENO.quick_pick(chance.randint(1, 15), chance)
        return NewTicket(Play(KENO, marks, Bet(chance.choice((100, 200, 500, 1000)))))
    cells = iter(chance.sample(KENO.card.panels[0].cells, 24))
    groups = ([next(cells) for _ in range(chance.randint(1, 4))] for _ in range(chance.randint(3, 6)))
    marks = KENO.read_marks(" / ".join(map(" ".join, groups)))
    offer = {spots: ways for spots, ways in KENO.ways_on_offer(marks).items() if spots <= 15}
    played = sorted(chance.sample(sorted(offer), chance.randint(1, 3)))
    return NewTicket(Play(KENO, marks, Bet(rates=tuple((spots, max(50, -(-100 // offer[spots]))) for spots in played))))


def fantan_order(chance):
    marks = FANTAN.quick_pick(chance.randint(1, 3), chance)
    return NewTicket(Play(FANTAN, marks, Bet(chance.choice(FANTAN.wagers.keys_cents))))


def moko_order(chance):
    """One in five has 1 to 3 of its numbers insured."""
    marks = MOKO.quick_pick(chance.randint(1, 15), chance)
    if chance.random() < 0.2:
        insured = [f"{number_of(cell)}LCR" for (cell,) in chance.sample(marks, min(chance.randint(1, 3), len(marks)))]
        marks = MOKO.read_marks(" ".join([MOKO.write_marks(marks), *insured]))
    return NewTicket(Play(MOKO, marks, Bet(chance.choice(MOKO.wagers.keys_cents))))


def trade(lounge, tickets, seed=1, new_id=lambda: None):
    """Sell, print, draw and pay through one open shift. Gives the codes."""
    chance, codes, session = Random(seed), [], replace(lounge.approved(), cage_cashier="Cy")
    for _ in range(tickets // TICKETS_A_GAME):
        sales = [
            check_out(lounge.ann, [keno_order(chance)], request_id=new_id()).sales[0] for _ in range(TICKETS_A_GAME)
        ]
        for sale in sales:
            record_prints(lounge.ann, [PrintResult(job, "yes", False) for job in (sale.print_job, sale.house_job)])
        lounge.draw(" ".join(KENO.random_balls((), chance)))
        for sale in sales:
            verdict = lounge.check(sale.code)
            if verdict.payable and chance.random() > NEVER_CLAIMED:
                large = verdict.win_cents > 200_00
                terms = {"customer": PAYEE if large else None, "from_cage": large, "request_id": new_id()}
                receipt = check_out(session, scans=[sale.code], **terms)
                record_prints(lounge.ann, [PrintResult(receipt.slip_job, "yes", False)])
        codes += (sale.code for sale in sales)
    return codes


def next_day(lounge):
    """Close the shift and the day, with no backup, and open the next."""
    close_shift(lounge.ann, 0)
    freeze_day(lounge.ann, lounge.house.today())
    lounge.clock.at += DAY_MS
    open_shift(lounge.ann, 5000_00)


def hurried(lounge):
    """For building a house, which is not what is timed."""
    lounge.hire("Ava", "approver")
    lounge.house.store.run("PRAGMA synchronous = OFF")
    return lounge


def copy_day(lounge, tickets):
    """Take a house from one real day to this many tickets: that day's rows, copied in SQL to each day after it.

    The copies have their own numbers, dates and code hashes. Their journal is the right size, but would fail an audit.
    Gives how many there are.
    """
    store, copies = lounge.house.store, tickets // TICKETS_A_DAY - 1
    record_prints(lounge.ann, [PrintResult(close_shift(lounge.ann, 0).print_job, "yes", False)])
    last = {name_of(table): store.last_id(table) for table in TABLES}
    for pragma in ("journal_mode = OFF", "foreign_keys = 0", "cache_size = -2000000"):
        store.run(f"PRAGMA {pragma}")
    for table in (table for table in TABLES if copies and name_of(table) not in _NOT_DAILY):
        name = name_of(table)
        shifted = ", ".join(_shifted(name, column, last) for column in columns_of(table))
        store.run(
            f"WITH RECURSIVE later(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM later WHERE n < {copies}), "
            f'first AS MATERIALIZED (SELECT * FROM "{name}") '
            f'INSERT INTO "{name}" SELECT {shifted} FROM later CROSS JOIN first'
        )
    store.close()
    store.keep_log()
    store.run("PRAGMA synchronous = OFF")
    return copies


def age(lounge, tickets):
    """As `copy_day`, and then on to the next day, with a shift open."""
    store, copies, first_day = lounge.house.store, copy_day(lounge, tickets), lounge.house.today()
    # Closing the days in order would take longer than all the rest, so the last but one stands for them.
    if copies:
        store.run("INSERT INTO day_close VALUES (1, 1, :day, '{}', 1)", day=str(first_day + timedelta(days=copies - 1)))
    lounge.clock.at += copies * DAY_MS
    freeze_day(lounge.ann, lounge.house.today())
    lounge.clock.at += DAY_MS
    open_shift(lounge.ann, 1000_00)


def _shifted(table, column, last):
    counts_from = table if column == "id" else _COUNTS_FROM.get(column, column.removesuffix("_id"))
    if (column.endswith("id") or column in _COUNTS_FROM) and counts_from in last and counts_from not in _NOT_DAILY:
        return f'"{column}" + n * {last[counts_from]}'
    if column in ("day", "date", "last_day", "paid_on"):
        return f"date({column}, n || ' days')"
    if column in ("number", "first_game", "last_game"):
        return f"{column} + n * {TICKETS_A_DAY // TICKETS_A_GAME}"
    if column in ("source", "target"):
        return f"REPLACE({column}, 'drawer:1', 'drawer:' || (n + 1))"
    return {"at": f"at + n * {DAY_MS}", "turn": "turn + n", "code_hash": "lower(hex(randomblob(32)))"}.get(
        column, f'"{column}"'
    )
