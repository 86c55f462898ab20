"""Proving who someone is, and locking out whoever keeps guessing."""

from db import models
from db.store import Store
from pos.counter.command import Command, perform
from pos.counter.house import House
from pos.counter.passwords import PASSWORD, PIN, matches, password_is_old
from pos.counter.people import Session, load_person, name_key
from pos.counter.settings import Settings
from pos.counter.shifts import shift_at
from pos.refusals import Refusal
from pos.wording import counted

_MINUTE_MS = 60_000
_NO_MATCH = "That name and password do not match anyone working here. Try again."


def sign_in(house: House, name: str, password: str, station: int, no_match: str = _NO_MATCH) -> Session:
    with house.reading() as store:
        staff = store.newest(models.Staff, name_key=name_key(name))
        # An unknown name is checked against someone's hash too, so that it takes as long.
        secret = store.get(models.Password, kind=PASSWORD, **({"staff_id": staff.id} if staff else {})).secret
        active = staff is not None and load_person(store, staff.id).active
    right = matches(secret, password)
    if not (staff and active):
        raise Refusal("sign_in_failed", no_match)
    return _settle(Session(house, staff.id, station), right, no_match)


def password_overdue(session: Session) -> bool:
    house = session.house
    with house.reading() as store:
        return password_is_old(store, session.staff_id, house.settings(), house.clock())


def unlock(session: Session, typed: str) -> None:
    """Let someone back into an idle station: by their password or, for the shift's owner, their PIN."""
    with session.house.reading() as store:
        shift = shift_at(store, session.station)
        kinds = (PIN, PASSWORD) if shift and shift.staff_id == session.staff_id else (PASSWORD,)
        rows = [store.newest(models.Password, staff_id=session.staff_id, kind=kind) for kind in kinds]
    _settle(session, any(matches(row.secret, typed) for row in rows if row), "That is not right. Try again.")


def locked_ms(store: Store, staff_id: int, settings: Settings, now: int) -> int:
    """How much longer this person is locked out."""
    return lock_left_ms(store.newest(models.Attempt, staff_id=staff_id), settings, now)


def lock_left_ms(last: models.Attempt | models.AccountAttempt | None, settings: Settings, now: int) -> int:
    if last is None or not last.failures or last.failures % settings.number("lock_after"):
        return 0
    lock = settings.number("lock_minutes") * _MINUTE_MS
    return int(lock - (now - last.at)) if 0 <= now - last.at < lock else 0


def locked_out(left_ms: int) -> str:
    wait = counted(-(-left_ms // _MINUTE_MS), "minute")
    return f"Too many wrong tries. Wait {wait}, or have a manager set a new password."


def _settle(session: Session, right: bool, wrong: str) -> Session:
    house = session.house

    def standing() -> int:
        if left := locked_ms(house.store, session.staff_id, house.settings(), house.clock()):
            raise Refusal("sign_in_failed", locked_out(left))
        last = house.store.newest(models.Attempt, staff_id=session.staff_id)
        return int(last.failures) if last else 0

    def record(command: Command) -> None:
        failures = 0 if right else standing() + 1
        command.entry.add(models.Attempt, staff_id=session.staff_id, failures=failures, at=command.at)
        if failures and not failures % command.settings.number("lock_after"):
            command.log_incident("Lock-out", f"{failures} wrong tries in a row")

    with house.reading():
        failures = standing()
    if failures or not right:
        perform(session, "sign_in", None, record)
    if not right:
        raise Refusal("sign_in_failed", wrong)
    return session
