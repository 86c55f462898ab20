"""Kill a process at every SQL statement of each command that moves money: `python -m tests.faults.sweep NAME…`.

With no name it sweeps them all, and with `--postgres` on a PostgreSQL that it starts. It forks, so it runs in a process
of its own. Each command's kills go to standard error as it ends, and all of them to standard output at the last.
"""

import argparse
import json
import os
import shutil
import signal
import sys
import tempfile
import traceback
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from itertools import count, pairwise
from pathlib import Path
from random import Random
from unittest.mock import patch

from db.models import TABLES, Stop
from db.sqlite import SqliteStore
from db.store import name_of
from pos.api.admin.books import QuickCheck
from pos.books.audit import audit
from pos.books.days import freeze_day
from pos.books.restoring import resume
from pos.books.wrong_dates import correct_dates
from pos.counter.admin.outlets import add_outlet, move_station
from pos.counter.admin.setting_changes import change_settings
from pos.counter.cash import shifts
from pos.counter.cash.cash_corrections import correct_cash
from pos.counter.cash.fills import drop, fill
from pos.counter.cash.found_cash import book_found_cash
from pos.counter.core.command import perform
from pos.counter.core.database_location import DATABASE_NAME, link, store_in
from pos.counter.core.house import open_house
from pos.counter.core.people import Signature
from pos.counter.core.stops import RESTORED
from pos.counter.drawing import draws
from pos.counter.drawing.corrections import cancel_game, correct_draw
from pos.counter.drawing.game_clock import BALL_MS, tick
from pos.counter.selling import banking
from pos.counter.selling.adjustments import adjust
from pos.counter.selling.checkout import check_out, release_wins
from pos.counter.selling.coupon_issues import cancel_coupons, issue_coupons, reprint_coupon
from pos.counter.selling.reprints import reprint_ticket
from pos.counter.selling.runners import pay_tips, set_runner
from pos.counter.selling.voids import void_ticket
from pos.counter.station import terminal
from pos.counter.tickets.pay_tables import save_pay_table
from pos.counter.tickets.progressives import add_progressive, adjust_progressive, retire_progressive
from pos.errors import Refusal
from pos.games import GAMES
from pos.games.pay_table import PayTable
from pos.games.progressive import Progressive
from pos.records.office.books import LastNumbers
from pos.records.people import THE_HOUSE
from pos.records.receipts import ACCOUNT_KINDS
from pos.records.tenders import Tender, TenderKind
from pos.records.tickets import NewTicket
from tests.support.house_fixture import (
    ALL_RIGHT,
    KENO,
    LOW_BALLS,
    MOKO,
    PASSWORD,
    PAYEE,
    ROW_COUNTS,
    HouseFixture,
    play,
)
from tests.support.tax_key import give_tax_key

FANTAN = GAMES["fantan"]
ORDER, ONCE = NewTicket(play(KENO, "1 2")), {"request_id": "once"}
METER = Progressive(KENO, "Jackpot", 2, 2, 1_00, 5_00, 100_000)
UNNUMBERED = replace(PAYEE, tin="")
MIXED = Tender(TenderKind.DEBIT, 40, "A1B2"), Tender(TenderKind.CHIPS, 5_00)
COUNTED = {TenderKind.CHIPS: 4_00, TenderKind.DEBIT: 40}
# Each takes Ann, with Ava and Pat standing by, and the prepared tickets' codes.
COMMANDS = {
    "sell": lambda ann, _: check_out(ann, [ORDER], runner="Ria", **ONCE),
    "sell_and_pay": lambda ann, codes: check_out(ann, [ORDER], [codes["winner"]], **ONCE),
    "pay_with_tax": lambda ann, codes: check_out(
        ann, [], [codes["large"]], from_cage=True, customer=UNNUMBERED, **ONCE
    ),
    "pay_as_one_player": lambda ann, codes: check_out(
        ann, [], [codes["half"]], from_cage=True, customer=PAYEE, one_player=True, **ONCE
    ),
    "large_deposit": lambda ann, _: banking.deposit(ann, "Pat", 10_001_00, customer=PAYEE, **ONCE),
    "cash_out": lambda ann, codes: check_out(ann, [], [codes["running"]], early=True, **ONCE),
    "void": lambda ann, codes: void_ticket(ann, codes["open"], "Asked", **ONCE),
    "rewrite": lambda ann, codes: check_out(ann, [ORDER], [codes["winner"]], voids=[codes["open"]], **ONCE),
    "issue_coupons": lambda ann, _: issue_coupons(ann, 5_00, "Summer", 2, **ONCE),
    "reprint_coupon": lambda ann, _: reprint_coupon(ann, 1, "Torn", **ONCE),
    "cancel_coupons": lambda ann, _: cancel_coupons(ann, 1, 2, "Stolen"),
    "sell_with_coupon": lambda ann, codes: check_out(ann, [ORDER], coupons=[codes["coupon"]], **ONCE),
    "void_free_play": lambda ann, codes: void_ticket(ann, codes["free"], "Asked", **ONCE),
    "cash_out_free_play": lambda ann, codes: check_out(ann, [], [codes["free"]], early=True, **ONCE),
    "pay_promotion": lambda ann, _: adjust(ann, "promotion", 5_00, "A drawing", promotion="Summer", **ONCE),
    "sell_for_tenders": lambda ann, _: check_out(ann, [ORDER], tenders=MIXED, **ONCE),
    "void_to_card": lambda ann, codes: void_ticket(ann, codes["on_card"], "Asked", **ONCE),
    "pay_by_check": lambda ann, codes: check_out(
        ann, [], [codes["large"]], customer=UNNUMBERED, check_number="1041", **ONCE
    ),
    "reprint": lambda ann, _: reprint_ticket(ann, 1, "Torn", **ONCE),
    "adjust": lambda ann, _: adjust(ann, "goodwill", 5_00, "Sorry", **ONCE),
    "open_shift": lambda ann, _: shifts.open_shift(replace(ann, station=3), 100_00, **ONCE),
    "close_shift": lambda ann, _: shifts.close_shift(ann, 900_00, tenders=COUNTED, **ONCE),
    "hand_over": lambda ann, _: shifts.hand_over(ann, 900_00, tenders=COUNTED, **ONCE),
    "recount": lambda ann, _: shifts.recount_shift(ann, 3, 99_00, "Again", tenders=COUNTED, **ONCE),
    "fill": lambda ann, _: fill(ann, 50_00, **ONCE),
    "correct_cash": lambda ann, _: correct_cash(ann, 90_00, "Mistyped", **ONCE),
    "found_cash": lambda ann, _: book_found_cash(ann, 1, 5_00, "Under the till", **ONCE),
    "correct_dates": lambda ann, _: correct_dates(ann, "A wrong clock"),
    "drop": lambda ann, _: drop(ann, 50_00, **ONCE),
    "draw": lambda ann, _: draws.confirm_draw(ann, MOKO, ALL_RIGHT, 1),
    "cancel": lambda ann, _: cancel_game(ann, MOKO, "A jam", 1),
    "correct": lambda ann, _: correct_draw(ann, KENO, 1, LOW_BALLS.replace("20", "60"), "Misheard"),
    "sell_on_account": lambda ann, _: check_out(ann, [ORDER], account="Pat", **ONCE),
    "play": lambda ann, _: terminal.play(_visit(ann), ORDER, **ONCE),
    "release": lambda ann, _: release_wins(ann, "Sam", customer=UNNUMBERED, **ONCE),
    "deposit": lambda ann, _: banking.deposit(ann, "Pat", 5_00, **ONCE),
    "withdraw": lambda ann, _: banking.withdraw(ann, "Pat", 5_00, **ONCE),
    "credit": lambda ann, _: banking.give_credit(ann, "Pat", **ONCE),
    "repay": lambda ann, _: banking.repay_credit(ann, "Sam", **ONCE),
    "tip": lambda ann, _: banking.give_tip(ann, "Pat", "Ria", 1_00, **ONCE),
    "sell_on_meter": lambda ann, _: check_out(ann, [replace(ORDER, pay_table_name="Jackpot")], **ONCE),
    "add_meter": lambda ann, _: add_progressive(ann, replace(METER, spots=1, catch=1, seed_cents=2_00)),
    "adjust_meter": lambda ann, _: adjust_progressive(ann, 1, 5_00, "Promotion", **ONCE),
    "retire_meter": lambda ann, _: retire_progressive(ann, 1, "Slow"),
    "pay_tips": lambda ann, _: pay_tips(ann, "Ria", **ONCE),
    "sell_and_pay_at_outlet": lambda ann, codes: check_out(replace(ann, station=6), [ORDER], [codes["winner"]], **ONCE),
    "add_outlet": lambda ann, _: add_outlet(ann, "Diner", 50_000),
    "signed_drop": lambda ann, _: drop(_signed(ann), 50_00, **ONCE),
    "signed_payout": lambda ann, codes: check_out(_signed(ann), [], [codes["winner"]], from_cage=True, **ONCE),
    "pay_by_number": lambda ann, _: check_out(ann, [], [1], reason="Lost", **ONCE),
    "adjust_balance": lambda ann, _: adjust(ann, next(iter(ACCOUNT_KINDS)), 5_00, "A slip", account="Pat", **ONCE),
    "open_account": lambda ann, _: banking.open_account(ann, "Lee", PASSWORD, **ONCE),
    "credit_at_terminal": lambda ann, _: terminal.take_credit(_visit(ann), **ONCE),
    "tip_at_terminal": lambda ann, _: terminal.tip(_visit(ann), "Ria", 1_00, **ONCE),
    "draw_at_random": lambda ann, _: draws.draw_at_random(ann, FANTAN, 1),
    "draw_by_the_clock": lambda ann, _: tick(ann.house),
    "close_day": lambda ann, _: freeze_day(ann, ann.house.today()),
    "resume": lambda ann, _: resume(ann, LastNumbers(99, {"moko": 3, "keno": 4, "fantan": 2}), original_retired=True),
}


def _visit(ann):
    return terminal.Visit(replace(ann, staff_id=THE_HOUSE), 1, 0, 0, 1, 0)


def _signed(ann):
    return replace(ann, cage_cashier="Ava", cage_signature=Signature(ann.approver_id))


def _make_strict(ann):
    change_settings(ann, {"controls": "strict"})


def _close_random_game(ann):
    """Pat has each corner on his account, so whichever wins is credited."""
    change_settings(ann, {"fantan.method": "random"})
    check_out(ann, [NewTicket(play(FANTAN, corner)) for corner in "1234"], account="Pat")
    draws.close_game(ann, FANTAN)


def _call_sealed_game(ann):
    """Up to its last step, which falls due at the house's usual time."""
    ann.house.clock.at -= 2 * BALL_MS
    _close_random_game(ann)
    for clock in ("on", "off"):  # wind and seal, then unwind and call
        change_settings(ann, {"fantan.clock": clock})
        tick(ann.house)
        ann.house.clock.at += BALL_MS * (clock == "off")
        tick(ann.house)
    ann.house.clock.at += BALL_MS


def _close_shifts(ann):
    for station in (1, 6):
        shifts.close_shift(replace(ann, station=station), 100_00)


def _mark_restored(ann):
    stop = {"kind": RESTORED, "lifted": False, "body": json.dumps({"last_ticket": 0})}
    perform(ann, QuickCheck.declared, lambda command: command.entry.add(Stop, **stop))


# What some commands need done to the prepared house first.
FIRST = {
    "signed_drop": _make_strict,
    "signed_payout": _make_strict,
    "draw_at_random": _close_random_game,
    "draw_by_the_clock": _call_sealed_game,
    "close_day": _close_shifts,
    "resume": _mark_restored,
}
_LAST_IDS = ROW_COUNTS.replace("COUNT(*)", "MAX(id)")


def prepare(home, database):
    lounge = HouseFixture(home, database=database)
    shifts.close_shift(lounge.ann, 990_00)
    freeze_day(lounge.ann, lounge.house.today())
    lounge.clock.set("2026-03-03T12:00:00-08:00")
    shifts.open_shift(lounge.ann, 1000_00)
    lounge.open_account("Pat", 20_00)
    lounge.open_account("Sam", 20_00)
    set_runner(lounge.ann, "Ria")
    banking.give_tip(lounge.player(), "Pat", "Ria", 2_00)
    banking.give_credit(lounge.player("Sam"), "Sam")
    shifts.close_shift(lounge.hire("Ava", "manager", station=2, float_cents=100_00), 100_00)
    tickets = {"winner": ("1 2", 1), "large": ("1 2 3 4 5 6 7", 1), "running": ("3", 3)}
    tickets |= dict.fromkeys(("half", "other_half"), ("1 2 3 4 5 6", 1))
    codes = {name: lounge.sell(marks, games=games).code for name, (marks, games) in tickets.items()}
    lounge.sell("8 9 10 11 12 13 14", account="Sam")
    lounge.sell("1 60", account="Pat")
    for rules, marks, price in ((KENO, "1 20", 1_00), (MOKO, "1r 2r", 60)):  # so each draw moves a meter
        save_pay_table(lounge.approved(), rules, "Jackpot", PayTable({(1, 1): 2_00, (2, 2): 3_00}))
        add_progressive(lounge.approved(), replace(METER, rules=rules, price_cents=price), confirmed=True)
        lounge.sell(marks, price, rules, pay_table_name="Jackpot")
    lounge.draw()
    give_tax_key(lounge)
    lounge.set(withhold_state_percent="4.25")
    lounge.pay(codes["other_half"], by=lounge.approved(), from_cage=True)
    lounge.sell("1r 2r 3r", 300, MOKO, account="Sam")
    draws.close_game(lounge.ann, MOKO)
    codes["open"] = lounge.sell().code
    lounge.set(coupons="on")
    codes["coupon"], used = (each.code for each in issue_coupons(lounge.approved(), 60, "Spring", 2).coupons)
    codes["free"] = check_out(lounge.ann, [replace(ORDER, games=2)], coupons=[used]).sales[0].code
    lounge.set(chips="on", debit="on", checks="on")
    codes["on_card"] = check_out(lounge.ann, [ORDER], tenders=MIXED).sales[0].code
    add_outlet(lounge.ann, "Bar", 75_000, 200_00)
    move_station(lounge.ann, 6, "Bar")
    lounge.open_shift(replace(lounge.ann, station=6))
    right_time = lounge.clock.at
    lounge.clock.set("2027-03-02T12:00:00-08:00")
    shifts.open_shift(replace(lounge.ann, station=4), 100_00)
    lounge.clock.at = right_time
    lounge.sell()
    ann = replace(lounge.approved(lounge.player()), cage_cashier="Cy")
    lounge.house.close()
    return ann, codes


def books(house):
    with house.reading() as store:
        return store.run(ROW_COUNTS), [
            store.run(f"SELECT * FROM {t} ORDER BY id") for t in ("transfer", "ending", "balance", "win", "meter_move")
        ]


def killed_at(statement, ann, home, act):
    """True if the command got as far as that statement. If not, it is killed between its commit and its answer."""
    heard, tell = os.pipe()
    if not (child := os.fork()):
        try:
            house, statements = open_house(home, ann.house.clock), count(1)
            _before_each_statement(
                house, lambda: next(statements) == statement and os.kill(os.getpid(), signal.SIGKILL)
            )
            act(replace(ann, house=house))
            os.write(tell, b"!")
            os.kill(os.getpid(), signal.SIGKILL)
        finally:
            traceback.print_exc()
            os._exit(1)
    os.close(tell)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
    with os.fdopen(heard, "rb") as pipe:
        return not pipe.read()


def _before_each_statement(house, look):
    if isinstance(house.store, SqliteStore):
        house.store._connection().exec_trace = lambda *_: look() or True
    else:
        import psycopg

        execute = psycopg.Cursor.execute
        psycopg.Cursor.execute = lambda *given, **options: look() or execute(*given, **options)


def starting_house(ann, server, first):
    """Copy the prepared house for one command. Gives a function that gives its home, as it is now, each time."""
    start, home = ann.house.home.with_name("start"), ann.house.home.with_name("copy")
    _copy_folder(ann.house.home, start)
    if server:
        server.drop_copies()
        link(start, server.copy_template())
    with closing(open_house(start, ann.house.clock)) as house:
        if first:
            first(replace(ann, house=house))
        with house.reading() as store:
            [last] = store.run(_LAST_IDS)
    return partial(_rewind, last, start) if server else partial(_copy_folder, start, home)


def _copy_folder(folder, to):
    shutil.rmtree(to, ignore_errors=True)
    return shutil.copytree(folder, to)


def _rewind(last, home):
    """Copying a server's database takes seconds. Its tables only grow, so the newer rows are deleted instead."""
    with closing(store_in(home)) as store, store.writing():
        [now] = store.run(_LAST_IDS)
        rows = zip(map(name_of, TABLES), last, now, strict=True)
        if grown := [(table, before or 0) for table, before, newest in rows if newest != before]:
            store.drop_guards()
            for table, before in reversed(grown):
                store.run(f'DELETE FROM "{table}" WHERE id > {before}')
            store.install_guards()
    return home


def _database_files(home):
    """SQLite's -shm file is left out: it is only an index of the log, which SQLite makes again on opening."""
    return {path.name: path.read_bytes() for path in home.glob(f"{DATABASE_NAME}*") if not path.name.endswith("-shm")}


def statements_that_write(ann, home, act):
    """The first, each that changes SQLite's files, and one past the last.

    A kill at any other would leave the same bytes as a kill at the next of these.
    """
    states = []
    with closing(open_house(home, ann.house.clock)) as house:
        _before_each_statement(house, lambda: states.append(hash(tuple(sorted(_database_files(home).items())))))
        act(replace(ann, house=house))
        changes = [number for number, (before, after) in enumerate(pairwise(states), 1) if before != after]
        return sorted({1, *changes, len(states), len(states) + 1})


def sweep(ann, copy, act, options):
    """Gives how many kills there were."""
    with closing(open_house(copy(), ann.house.clock)) as house:
        before = books(house)
        act(replace(ann, house=house))
        after = books(house)
    assert after != before
    every = options.kill_every
    statements = statements_that_write(ann, copy(), act) if options.only_writes else count(every, every)
    for kills, statement in enumerate(statements, 1):
        cut_short = killed_at(statement, ann, home := copy(), act)
        with closing(open_house(home, ann.house.clock)) as house:
            assert books(house) == (before if cut_short else after), statement
            with suppress(Refusal):  # a draw has no request id, and is refused the second time
                act(replace(ann, house=house))
            assert books(house) == after, statement
            if kills % options.audit_every == 0 or not cut_short:
                assert audit(replace(ann, house=house)).problems == (), statement
        if not cut_short:
            return kills
    raise AssertionError("The command was never killed after its commit.")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults.sweep")
    parser.add_argument("names", nargs="*", default=list(COMMANDS))
    engine = parser.add_mutually_exclusive_group()
    engine.add_argument("--postgres", action="store_true")
    engine.add_argument("--only-writes", action="store_true", help="kill once for each state of SQLite's files")
    parser.add_argument("--kill-every", type=int, default=1, metavar="STATEMENTS")
    parser.add_argument("--audit-every", type=int, default=1, metavar="KILLS")
    options, kills, server = parser.parse_args(), {}, None
    if unknown := set(options.names) - set(COMMANDS):
        parser.error(f"there is no command {min(unknown)}")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a run that is stopped removes its server
    with ExitStack() as stack:
        stack.enter_context(patch.object(draws, "SystemRandom", partial(Random, 1)))  # so every copy draws alike
        if options.postgres:
            from tests.support.postgres_server import PostgresServer

            stack.callback((server := PostgresServer(light=True)).remove)
        home = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "house"
        ann, codes = prepare(home, server and server.new_template())
        for name in options.names:
            print(name, end=": ", file=sys.stderr, flush=True)
            act = partial(lambda command, session: command(session, codes), COMMANDS[name])
            kills[name] = sweep(ann, starting_house(ann, server, FIRST.get(name)), act, options)
            print(kills[name], "kills", file=sys.stderr, flush=True)
    print(json.dumps(kills))


if __name__ == "__main__":
    main()
