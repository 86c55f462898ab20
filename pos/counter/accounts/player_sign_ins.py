"""Proving who a player is. Wrong tries lock an account as they do a member of staff."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from db import models
from pos.claim_code import CARD, code_in
from pos.counter.accounts.accounts import player_needed
from pos.counter.accounts.card_codes import card_owner
from pos.counter.core.command import Command
from pos.counter.core.passwords import matches
from pos.counter.core.people import Session
from pos.counter.staff.lock_outs import count_attempt
from pos.errors import Refusal
from pos.i18n import tr, translatable
from pos.records.people import name_key

NO_MATCH = translatable("That name and password do not match an account. Try again.")


def with_player(session: Session, name: str, password: str) -> Session:
    """The session, with this player standing by. Their card's code does for the password, and then needs no name."""
    if card := code_in(password, CARD):
        return _with_card(session, name, card)
    return with_password(session, name, password, partial(player_needed, name))


def _with_card(session: Session, name: str, code: str) -> Session:
    """A code cannot be guessed, so it neither counts toward a lock-out nor waits for one."""
    try:
        with session.house.reading() as store:
            account = card_owner(store, code)
    except Refusal as refusal:
        raise player_needed(name, refusal.message) from None
    if name and name_key(name) != account.name_key:
        raise player_needed(name, tr("That is another player's card. Scan this account's own."))
    return replace(session, player_id=account.id)


def with_password(session: Session, name: str, password: str, refusal: Callable[[str], Refusal]) -> Session:
    house = session.house
    with house.reading() as store:
        if (account := store.newest(models.Account, name_key=name_key(name))) is None:
            raise refusal(tr(NO_MATCH))
        secret = store.get(models.AccountPassword, account_id=account.id).secret
    right, last = matches(secret, password), partial(house.store.get, models.AccountAttempt, account_id=account.id)

    def write(command: Command, failures: int) -> None:
        note_attempt(command, account.id, failures)

    count_attempt(session, right, last, write, refusal, tr(NO_MATCH), account.name)
    return replace(session, player_id=account.id)


def note_attempt(command: Command, account_id: int, failures: int = 0, *, visit: bool = False) -> None:
    last = command.store.newest(models.AccountAttempt, account_id=account_id)
    visits = (last.visits if last else 0) + (1 if visit else 0)
    command.entry.add(models.AccountAttempt, account_id=account_id, failures=failures, visits=visits, at=command.at)
