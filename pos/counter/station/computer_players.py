"""Computer players, who join each game that is played at a practice terminal and share its aggregate limit.

Each has an ordinary account of practice money, so the books and the audit treat them as they do anyone.
"""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from db import models
from db.store import Store
from pos.counter.accounts.accounts import check_may_wager, load_account
from pos.counter.core.command import Command
from pos.counter.core.game_state import DRAW_HOLDS, open_number
from pos.counter.ledger import ledger
from pos.counter.selling.banking import PRACTICE_GIFT_CENTS, add_account
from pos.counter.selling.sales import write_ticket
from pos.counter.tickets.pay_tables import pay_tables_in_force
from pos.counter.tickets.tickets import stored_play
from pos.errors import ErrorCode, Refusal
from pos.games.play import Play
from pos.games.rules import Bet, Rules
from pos.i18n import tr
from pos.records.people import name_key
from pos.records.players.terminal import ComputerTicket
from pos.records.tickets import NewTicket, Ticket
from pos.records.transfers import TransferKind

NAMES = ("Ada", "Bo", "Cruz", "Dot", "Eli", "Fay", "Gus", "Mei")
FEWEST_PLAYING, MOST_PLAYING = 3, 6
_MOST_SPOTS = 8  # more would seldom win, and leave nothing to watch
_NO_PASSWORD = "computer"  # in place of a password's hash. Nothing matches it, so nobody can sign in as one.
_ON_GAME = f"""
    SELECT account_id, marks, bet, COALESCE(won.graded_cents, 0), COALESCE(won.win_cents, 0)
    FROM ticket JOIN account_ticket ON account_ticket.ticket_id = ticket.id
    LEFT JOIN win AS won ON won.ticket_id = ticket.id
        AND EXISTS (SELECT 1 FROM draw WHERE draw.id = won.draw_id AND {DRAW_HOLDS})
    WHERE game = :game AND last_game = :number ORDER BY ticket.id
"""


def join_game(command: Command, rules: Rules, chance: Random) -> None:
    """A few of them each buy a quick pick on the open game, unless some already have."""
    if not command.house.practice:
        raise Refusal(ErrorCode.NOT_ALLOWED, tr("Computer players play only in the practice house."))
    store = command.store
    if _tickets_on(store, _accounts(store), rules, open_number(store, rules)):
        return
    playing = chance.sample(NAMES, chance.randint(FEWEST_PLAYING, MOST_PLAYING))
    for name in playing:
        if not store.newest(models.Account, name_key=name_key(_account_name(name))):
            add_account(command, _account_name(name), _NO_PASSWORD)
    for account_id, name in _accounts(store).items():
        if name in playing:
            _buy(replace(command, player_id=account_id), account_id, rules, chance)


def tickets_beside(store: Store, tickets: Iterable[Ticket]) -> tuple[ComputerTicket, ...]:
    """Theirs, on the games that these tickets begin with."""
    accounts, games = _accounts(store), dict.fromkeys((each.play.rules, each.first_game) for each in tickets)
    return tuple(ticket for rules, number in games for ticket in _tickets_on(store, accounts, rules, number))


def _buy(command: Command, account_id: int, rules: Rules, chance: Random) -> None:
    pay_tables, account = pay_tables_in_force(command.store, rules), load_account(command.store, account_id)
    sold = [spots for spots in pay_tables[0].pay_table.spot_counts if spots in rules.pick_counts]
    if not sold:
        return
    marks = rules.quick_pick(chance.choice([spots for spots in sold if spots <= _MOST_SPOTS] or sold), chance)
    wager = chance.choice(command.settings.wagers(rules).keys_cents)
    new_ticket = NewTicket(Play(rules, marks, Bet(wager)), quick_pick=True)
    try:
        new_ticket.check(pay_tables, command.settings)
        check_may_wager(command, account, new_ticket.price_cents)
    except Refusal:
        return  # one that a manager has barred sits out, and must not stop the person's own ticket
    shift = ledger.no_shift(command)
    if account.balance_cents < new_ticket.price_cents:
        gift = max(PRACTICE_GIFT_CENTS, new_ticket.price_cents)
        ledger.transfer(command, shift, TransferKind.GIFT, (ledger.player(account_id), ledger.GIFTS), gift)
    write_ticket(command, shift, new_ticket, account)


def _account_name(name: str) -> str:
    return f"{name} (computer)"


def _accounts(store: Store) -> dict[int, str]:
    """Their names, by account. One that has a password belongs to a person, whatever it is called."""
    rows = {name: store.newest(models.Account, name_key=name_key(_account_name(name))) for name in NAMES}
    return {
        row.id: name
        for name, row in rows.items()
        if row and store.get(models.AccountPassword, account_id=row.id).secret == _NO_PASSWORD
    }


def _tickets_on(store: Store, accounts: dict[int, str], rules: Rules, number: int) -> list[ComputerTicket]:
    return [
        ComputerTicket(accounts[account_id], stored_play(rules.key, marks, bet), number, graded_cents, win_cents)
        for account_id, marks, bet, graded_cents, win_cents in store.run(_ON_GAME, game=rules.key, number=number)
        if account_id in accounts
    ]
