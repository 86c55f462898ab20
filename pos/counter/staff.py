"""Adding and changing staff. Nobody is deleted: their name stays on what they did."""

from collections.abc import Iterable

from db import models
from db.journal import Entry
from pos.counter.command import Command, perform
from pos.counter.names import read_text
from pos.counter.people import (
    ANYONE,
    MANAGE,
    READ_BOOKS,
    Person,
    Role,
    Session,
    everyone,
    hash_password,
    load_person,
    name_key,
    sign_in,
    write_roles,
)
from pos.refusals import BadInput, Refusal, quoted


def read_name(text: str) -> str:
    return read_text(text, "the person's name", 40, "bad_name")


def typed_twice(password: str, again: str) -> str:
    if password != again:
        raise BadInput("bad_password", "The two passwords differ. Type the same one twice.")
    return password


def enrol(entry: Entry, name: str, roles: Iterable[Role], secret: str) -> int:
    staff = entry.add(models.Staff, name=name, name_key=name_key(name))
    entry.add(models.StaffVersion, staff_id=staff.id, roles=write_roles(roles), active=True)
    entry.add(models.Password, staff_id=staff.id, secret=secret)
    return staff.id


def add_staff(session: Session, name: str, roles: Iterable[Role], password: str) -> Person:
    name, secret = read_name(name), hash_password(password)

    def work(command: Command) -> Person:
        if command.store.newest(models.Staff, name_key=name_key(name)):
            raise Refusal("staff_exists", f"{name} is on the staff already. Give this person a different name.")
        return load_person(command.store, enrol(command.entry, name, roles, secret))

    return perform(session, "staff.add", MANAGE, work)


def change_staff(
    session: Session,
    name: str,
    *,
    roles: Iterable[Role] | None = None,
    active: bool | None = None,
    password: str | None = None,
) -> Person:
    """Change what is given, and keep the rest."""
    secret = None if password is None else hash_password(password)

    def work(command: Command) -> Person:
        staff = command.store.newest(models.Staff, name_key=name_key(name))
        if staff is None:
            raise Refusal("unknown_staff", f"Nobody on the staff is called {quoted(name)}.")
        before = load_person(command.store, staff.id)
        command.entry.add(
            models.StaffVersion,
            staff_id=staff.id,
            roles=write_roles(before.roles if roles is None else roles),
            active=before.active if active is None else active,
        )
        if secret:
            command.entry.add(models.Password, staff_id=staff.id, secret=secret)
        if not any(person.may(MANAGE) for person in everyone(command.store)):
            raise Refusal("last_manager", f"{staff.name} is the only manager. Make someone else one first.")
        return load_person(command.store, staff.id)

    return perform(session, "staff.change", MANAGE, work)


def change_own_password(session: Session, current: str, new: str) -> None:
    with session.house.reading():
        name = session.person(ANYONE).name
    sign_in(session.house, name, current, session.station)
    secret = hash_password(new)

    def work(command: Command) -> None:
        command.entry.add(models.Password, staff_id=command.person.id, secret=secret)

    perform(session, "staff.password", ANYONE, work)


def list_staff(session: Session) -> list[Person]:
    with session.house.reading() as store:
        session.person(READ_BOOKS)
        return everyone(store)
