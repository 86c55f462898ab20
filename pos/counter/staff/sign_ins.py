"""Proving who a member of staff is."""

from dataclasses import replace
from functools import partial

from db import models
from db.store import Store
from pos.claim_code import BADGE, code_in
from pos.counter.cash.shifts import shift_at
from pos.counter.core.command import Command
from pos.counter.core.house import House
from pos.counter.core.outlets import load_outlet, outlet_id_at
from pos.counter.core.passwords import PASSWORD, badge_pin, matches, password_is_old, password_was_given, unlock_pin
from pos.counter.core.people import Session, load_person
from pos.counter.staff.badge_codes import badge_owner
from pos.counter.staff.lock_outs import count_attempt, lock_left_ms
from pos.errors import ErrorCode, Refusal
from pos.i18n import tr, translatable
from pos.records.needs import ApprovalNeed, NeedsMore
from pos.records.people import READ_BOOKS, THE_HOUSE, Person, name_key
from pos.settings.house import Settings

_NO_MATCH = translatable("That name and password do not match anyone working here. Try again.")


def sign_in(house: House, name: str, password: str, station: int, no_match: str = "") -> Session:
    """With a name and its password, or with a badge's code and its owner's PIN."""
    if badge := code_in(name, BADGE):
        return _sign_in_with_badge(house, badge, password, station)
    no_match = no_match or tr(_NO_MATCH)
    person, right = _check_password(house, name, password)
    if not (person and person.active):
        raise Refusal(ErrorCode.SIGN_IN_FAILED, no_match)
    return _admit_or_refuse(Session(house, person.id, station), right, no_match)


def sign_in_to_office(house: House, name: str, password: str) -> Session:
    """At no station. A writer's right password is refused like a wrong one, so the office is no place to guess it."""
    person, right = _check_password(house, name, password)
    if not (person and right and person.may(READ_BOOKS)):
        message = tr("That name and password do not match a manager or an auditor. Try again.")
        raise Refusal(ErrorCode.SIGN_IN_FAILED, message)
    session = Session(house, person.id, THE_HOUSE, in_window=True)
    if password_given(session) or password_overdue(session):
        message = tr("Your password has expired, or somebody else set it. Sign in at the counter and change it first.")
        raise Refusal(ErrorCode.NOT_ALLOWED, message)
    return session


def changed_since(store: Store, staff_id: int, entry: int) -> bool:
    """Whether this person was deactivated, or had their password, roles or outlet set, after this journal entry."""
    password = store.get(models.Password, staff_id=staff_id, kind=PASSWORD)
    return bool(max(password.entry, store.get(models.StaffVersion, staff_id=staff_id).entry) > entry)


def _check_password(house: House, name: str, password: str) -> tuple[Person | None, bool]:
    """Whoever has this name, and whether the password is right."""
    with house.reading() as store:
        staff = store.newest(models.Staff, name_key=name_key(name))
        # An unknown name is checked against someone's hash too, so that it takes as long.
        secret = store.get(models.Password, kind=PASSWORD, **({"staff_id": staff.id} if staff else {})).secret
        person = load_person(store, staff.id) if staff else None
    return person, matches(secret, password)


def _sign_in_with_badge(house: House, code: str, typed: str, station: int) -> Session:
    with house.reading() as store:
        owner = badge_owner(store, code)
        pin = badge_pin(store, owner.id, house.settings())
    if pin is None:
        message = tr(
            "{name}'s badge needs a new PIN. Sign in with a name and password, and set one under Password (Alt+Y).",
            name=owner.name,
        )
        raise Refusal(ErrorCode.SIGN_IN_FAILED, message)
    wrong = tr("That is not {name}'s PIN. Scan the badge and try again.", name=owner.name)
    return _admit_or_refuse(Session(house, owner.id, station), matches(pin.secret, typed), wrong)


def password_given(session: Session) -> bool:
    """Only a window makes someone change a password that somebody else chose."""
    with session.house.reading() as store:
        return session.in_window and password_was_given(store, session.staff_id, session.house.settings())


def password_overdue(session: Session) -> bool:
    house = session.house
    with house.reading() as store:
        return password_is_old(store, session.staff_id, house.settings(), house.clock())


def unlock(session: Session, typed: str) -> None:
    """Let someone back into an idle station: by their password or, for the shift's owner, their PIN."""
    with session.house.reading() as store:
        shift = shift_at(store, session.station)
        pin = unlock_pin(store, session.staff_id) if shift and shift.staff_id == session.staff_id else None
        rows = [pin, store.newest(models.Password, staff_id=session.staff_id, kind=PASSWORD)]
    _admit_or_refuse(
        session, any(matches(row.secret, typed) for row in rows if row), tr("That PIN or password is wrong. Try again.")
    )


def unlock_with_badge(session: Session, badge: str, pin: str) -> None:
    code = code_in(badge, BADGE)
    with session.house.reading() as store:
        owner = badge_owner(store, code)
    if owner.id != session.staff_id:
        message = tr("That is {name}'s badge, and someone else is signed in. Press Sign out first.", name=owner.name)
        raise Refusal(ErrorCode.SIGN_IN_FAILED, message)
    _sign_in_with_badge(session.house, code, pin, session.station)


def locked_ms(store: Store, staff_id: int, settings: Settings, now: int) -> int:
    """How much longer this person is locked out."""
    return lock_left_ms(store.newest(models.Attempt, staff_id=staff_id), settings, now)


def _admit_or_refuse(session: Session, right: bool, wrong: str) -> Session:
    def write(command: Command, failures: int) -> None:
        command.entry.add(models.Attempt, staff_id=session.staff_id, failures=failures, at=command.at)

    last = partial(session.house.store.newest, models.Attempt, staff_id=session.staff_id)
    count_attempt(session, right, last, write, partial(Refusal, ErrorCode.SIGN_IN_FAILED), wrong)
    with session.house.reading() as store:
        check_works_here(store, session.person(), session.station)
    return session


def check_works_here(store: Store, person: Person, station: int) -> None:
    if person.outlet_id and person.outlet_id != outlet_id_at(store, station):
        raise Refusal(
            ErrorCode.SIGN_IN_FAILED,
            tr(
                "{name} works at {outlet}, and station {station} is not there. Sign in at one of its stations.",
                name=person.name,
                outlet=load_outlet(store, person.outlet_id).name,
                station=station,
            ),
        )


def with_approver(session: Session, name: str, password: str) -> Session:
    """The session, for one command that someone else has come to approve."""
    no_match = tr("The supervisor's name and password do not match anyone working here.")
    try:
        approver = sign_in(session.house, name, password, session.station, no_match)
    except Refusal as refusal:
        if refusal.code != ErrorCode.SIGN_IN_FAILED:
            raise
        raise NeedsMore(refusal.code, refusal.message, ApprovalNeed()) from None
    if session.in_window and password_overdue(approver):
        with session.house.reading():
            who = approver.person().name
        message = tr("{name}'s password has expired. They must sign in and change it before they approve.", name=who)
        raise NeedsMore(ErrorCode.SIGN_IN_FAILED, message, ApprovalNeed())
    return replace(session, approver_id=approver.staff_id)
