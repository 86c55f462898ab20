"""Proving who a player is. Wrong tries lock an account as they do a member of staff."""

from dataclasses import replace

from db import models
from pos.counter.accounts import PlayerNeeded, account_named
from pos.counter.command import Command, perform
from pos.counter.passwords import matches
from pos.counter.people import Session, name_key
from pos.counter.sign_ins import lock_left_ms, locked_out

NO_MATCH = "That name and password do not match an account. Try again."


def with_player(session: Session, name: str, password: str) -> Session:
    """The session, with this player standing by."""
    house = session.house
    with house.reading() as store:
        if not store.newest(models.Account, name_key=name_key(name)):
            raise PlayerNeeded(NO_MATCH)
        account = account_named(store, name)
        secret = store.get(models.AccountPassword, account_id=account.id).secret
    right = matches(secret, password)

    def standing() -> int:
        last = house.store.get(models.AccountAttempt, account_id=account.id)
        if left := lock_left_ms(last, house.settings(), house.clock()):
            raise PlayerNeeded(locked_out(left))
        return int(last.failures)

    def record(command: Command) -> None:
        failures = 0 if right else standing() + 1
        note_attempt(command, account.id, failures)
        if failures and not failures % command.settings.number("lock_after"):
            command.log_incident("Lock-out", f"{failures} wrong tries in a row on {account.name}'s account")

    with house.reading():
        failures = standing()
    if failures or not right:
        perform(session, "sign_in", None, record)
    if not right:
        raise PlayerNeeded(NO_MATCH)
    return replace(session, player_id=account.id)


def note_attempt(command: Command, account_id: int, failures: int = 0, *, visit: bool = False) -> None:
    last = command.store.newest(models.AccountAttempt, account_id=account_id)
    visits = (last.visits if last else 0) + visit
    command.entry.add(models.AccountAttempt, account_id=account_id, failures=failures, visits=visits, at=command.at)
