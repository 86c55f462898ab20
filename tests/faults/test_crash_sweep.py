import json
import os
import subprocess
import sys

import pytest

from pos.api.table import REQUESTS
from tests.faults.sweep import COMMANDS
from tests.support.postgres_server import why_not

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="the sweep forks")


def kills(*arguments):
    command = [sys.executable, "-m", "tests.faults.quick_sweep", *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


# Commands that write no transfer, win or meter, by their service or the package or module that it is in.
MOVE_NO_MONEY = (
    *("books.audit", "books.checklist", "books.increments", "books.moving"),
    *("host.entry", "mail", "counter.admin", "counter.staff"),
    *("counter.accounts.account_limits", "counter.accounts.cards", "counter.cash.no_sales"),
    *(f"counter.drawing.draws:{name}" for name in ("close", "give_last_call", "call_ball", "undo", "replace_ball")),
    *(f"counter.selling.{name}" for name in ("card_accounts", "look_ups", "print_log", "runners:set_runner")),
    *(f"counter.station.{name}" for name in ("devices", "poker_table", "sessions", "unprinted")),
    *("counter.tickets.patterns", "counter.tickets.pay_tables"),
)


@pytest.mark.long
def test_a_kill_at_any_statement_leaves_all_or_nothing_and_a_retry_does_it_once():
    assert [name for name, times in kills("--only-writes").items() if times >= 3] == list(COMMANDS)


def test_the_same_on_postgresql(needs):
    needs(why_not())
    assert kills("sell", "--postgres", "--kill-every", "2", "--audit-every", "100")["sell"] > 8


def test_no_command_that_moves_money_is_left_out():
    called = {name for command in COMMANDS.values() for name in command.__code__.co_names}
    called |= {"close_day"} if "freeze_day" in called else set()  # which is its one transaction
    services = {request.declared.service for request in REQUESTS.values() if request.declared.kind}
    with_money = {service for service in services if not service.startswith(MOVE_NO_MONEY)}
    assert len(with_money) > 30
    assert {service for service in with_money if service.partition(":")[2] not in called} == set()
