"""Adding and changing staff. Nobody is deleted: their name stays on what they did."""

from collections.abc import Iterable
from dataclasses import replace

from db import models
from db.journal import Entry
from db.store import Store
from pos.api.staff import AddStaff, ChangeOwnPassword, ChangeStaff
from pos.counter.cash.shifts import open_shifts
from pos.counter.core.approvals import require_approval
from pos.counter.core.command import Command, perform
from pos.counter.core.incident_kinds import IncidentKind
from pos.counter.core.independence import first_supervisor
from pos.counter.core.outlets import every_outlet, load_outlet, outlet_id_at, outlet_named
from pos.counter.core.passwords import PIN, hash_password, hash_pin, set_password
from pos.counter.core.people import Session, everyone, load_person, with_ceiling, write_roles
from pos.counter.core.stored_lists import with_commas
from pos.counter.staff.sign_ins import sign_in
from pos.errors import BadInput, ErrorCode, Refusal, quoted
from pos.i18n import tr, translatable, trc
from pos.money import dollars
from pos.records.people import APPROVE, Person, Role, name_key
from pos.typed_text import read_text

_WITNESS = translatable("With a supervisor's approval, this person is independent of the manager at once.")
_WHO_APPROVES = translatable("This changes who may approve.")


def read_name(text: str) -> str:
    return read_text(text, tr("Name"), 40, ErrorCode.BAD_NAME)


def add_person(
    entry: Entry, name: str, roles: Iterable[Role], secret: str, at: int, outlet_id: int | None = None
) -> int:
    staff = entry.add(models.Staff, name=name, name_key=name_key(name))
    entry.add(models.StaffVersion, staff_id=staff.id, roles=write_roles(roles), active=True, outlet_id=outlet_id)
    set_password(entry, staff.id, secret, at)
    return staff.id


def add_staff(
    session: Session,
    name: str,
    roles: Iterable[Role],
    password: str,
    *,
    ceiling_cents: int = 0,
    witnessed: bool = False,
    outlet: str = "",
) -> Person:
    """With `witnessed`, a supervisor approves it even if none must, so that the person is independent at once."""
    name, secret, held = read_name(name), hash_password(password), tuple(roles)

    def work(command: Command) -> Person:
        if command.store.newest(models.Staff, name_key=name_key(name)):
            raise Refusal(
                ErrorCode.STAFF_EXISTS,
                tr("{name} is on the staff already. Give this person a different name.", name=name),
            )
        new = _in_outlet(command, Person(0, name, held, True), outlet)
        preview: dict[str, str] = {tr("Adds"): name, tr("Roles"): _role_words(held)}
        preview |= {tr("Outlet"): new.outlet} if new.outlet else {}
        preview |= {tr("Approves up to"): dollars(ceiling_cents)} if ceiling_cents else {}
        if new.may(APPROVE):
            require_approval(command, tr(_WHO_APPROVES), preview=preview, alone_if_nobody=True)
            _log_if_alone(command, tr("Added {name}: {roles}", name=name, roles=_access(new)))
        elif witnessed:
            require_approval(command, tr(_WITNESS), preview=preview, never_alone=True)
        command.log_incident(IncidentKind.STAFF, tr("Added {name}: {roles}", name=name, roles=_access(new)))
        staff_id = add_person(command.entry, name, held, secret, command.at, new.outlet_id)
        if ceiling_cents:
            command.entry.add(models.Ceiling, staff_id=staff_id, cents=ceiling_cents)
        return _with_details(command.store, load_person(command.store, staff_id))

    return perform(session, AddStaff.declared, work)


def change_staff(
    session: Session,
    name: str,
    *,
    roles: Iterable[Role] | None = None,
    active: bool | None = None,
    password: str | None = None,
    ceiling_cents: int | None = None,
    witnessed: bool = False,
    outlet: str | None = None,
) -> Person:
    """Change what is given, and keep the rest."""
    secret, held = None if password is None else hash_password(password), None if roles is None else tuple(roles)

    def work(command: Command) -> Person:
        before = person_named(command, name)
        after = replace(
            before, roles=before.roles if held is None else held, active=before.active if active is None else active
        )
        after = after if ceiling_cents is None else replace(after, ceiling_cents=ceiling_cents)
        after = after if outlet is None else _in_outlet(command, after, outlet)
        if moves := before.outlet_id != after.outlet_id:
            _check_no_shift_left(command, after)
        written = write_roles(after.roles)
        if not any(
            person.manages_house for person in (after, *(p for p in everyone(command.store) if p.id != after.id))
        ):
            raise Refusal(
                ErrorCode.LAST_MANAGER,
                tr("{name} is the only manager. Make someone else a manager first.", name=before.name),
            )
        preview: dict[str, str] = {
            trc("approval", "Changes"): before.name,
            trc("change", "From"): _access(before),
            trc("change", "To"): _access(after),
        }
        preview |= {tr("Password"): tr("A new one is set")} if secret else {}
        # Whoever sets an approver's password could approve as them.
        sets_theirs = bool(secret) and after.may(APPROVE) and after.id != command.person.id
        other_limits = before.ceiling_cents != after.ceiling_cents or (moves and after.may(APPROVE))
        if before.may(APPROVE) != after.may(APPROVE) or sets_theirs or other_limits:
            leaving = before.id if before.may(APPROVE) and not after.may(APPROVE) else None
            require_approval(
                command,
                tr(_WHO_APPROVES),
                preview=preview,
                being_deactivated=leaving,
                alone_if_nobody=True,
            )
            _log_if_alone(command, tr("Changed {name}: {roles}", name=after.name, roles=_access(after)))
        elif witnessed:
            require_approval(command, tr(_WITNESS), preview=preview, never_alone=True)
        if before.ceiling_cents != after.ceiling_cents:
            command.entry.add(models.Ceiling, staff_id=after.id, cents=after.ceiling_cents)
        command.entry.add(
            models.StaffVersion, staff_id=after.id, roles=written, active=after.active, outlet_id=after.outlet_id
        )
        if secret:
            set_password(command.entry, after.id, secret, command.at)
        command.log_incident(
            IncidentKind.STAFF,
            tr("Changed {name}: {roles}, new password", name=after.name, roles=_access(after))
            if secret
            else tr("Changed {name}: {roles}", name=after.name, roles=_access(after)),
        )
        return person_named(command, name)

    return perform(session, ChangeStaff.declared, work)


def change_own_password(session: Session, current: str, new: str = "", pin: str = "") -> None:
    """Either may be left as it is."""
    with session.house.reading():
        name = session.person().name
    sign_in(session.house, name, current, session.station)
    if new == current or not (new or pin):
        raise BadInput(ErrorCode.BAD_PASSWORD, tr("Choose a password that is different from your current one."))
    secret, pin_secret = new and hash_password(new), pin and hash_pin(pin)

    def work(command: Command) -> None:
        if secret:
            set_password(command.entry, command.person.id, secret, command.at)
        if pin_secret:
            command.entry.add(models.Password, staff_id=command.person.id, kind=PIN, secret=pin_secret)

    perform(session, ChangeOwnPassword.declared, work)


def list_staff(session: Session) -> list[Person]:
    with session.house.reading() as store:
        return [_with_details(store, person) for person in staff_seen_by(session)]


def printed_names(session: Session) -> list[str]:
    with session.house.reading() as store:
        own = session.person().outlet_id
        outlets = (outlet.name for outlet in every_outlet(store) if own in (None, outlet.id))
        return [session.house.settings().casino, *outlets, *(p.name for p in staff_seen_by(session) if p.active)]


def staff_seen_by(session: Session) -> list[Person]:
    """An outlet's staff see only each other. Call it inside a transaction."""
    own = session.person().outlet_id
    return [person for person in everyone(session.house.store) if own in (None, person.outlet_id)]


def _with_details(store: Store, person: Person) -> Person:
    outlet = load_outlet(store, person.outlet_id).name if person.outlet_id else ""
    return replace(with_ceiling(store, person), outlet=outlet)


def _in_outlet(command: Command, person: Person, name: str) -> Person:
    """In the outlet with this name or, with none, where the manager is. An outlet's manager can name no other."""
    store, own = command.store, command.person.outlet_id
    outlet = outlet_named(store, name, only=own) if name else load_outlet(store, own) if own else None
    return replace(person, outlet_id=outlet.id if outlet else None, outlet=outlet.name if outlet else "")


def _check_no_shift_left(command: Command, person: Person) -> None:
    for shift in open_shifts(command.store):
        if shift.staff_id == person.id and not person.works_at(outlet_id_at(command.store, shift.station)):
            values = {"name": person.name, "shift": shift.id, "station": shift.station}
            message = tr("{name} has shift {shift} open at station {station}. Close it first.", **values)
            raise Refusal(ErrorCode.SHIFT_OPEN, message)


def _access(person: Person) -> str:
    if not person.active:
        return trc("staff", "deactivated")
    roles = _role_words(person.roles)
    roles = tr("{roles} at {outlet}", roles=roles, outlet=person.outlet) if person.outlet else roles
    return tr("{roles}, up to {amount}", roles=roles, amount=dollars(most)) if (most := person.ceiling_cents) else roles


def _log_if_alone(command: Command, detail: str) -> None:
    """A house's first supervisor is added alone, of course."""
    if command.entry.approver_id == command.person.id and first_supervisor(command.store):
        command.log_for_review(IncidentKind.CONTROL_CHANGED, detail)


def _role_words(roles: tuple[Role, ...]) -> str:
    return with_commas(role.word for role in Role if role in roles)


def person_named(command: Command, name: str) -> Person:
    staff = command.store.newest(models.Staff, name_key=name_key(name))
    if staff is None:
        raise Refusal(ErrorCode.UNKNOWN_STAFF, tr("Nobody on the staff is called {typed}.", typed=quoted(name)))
    return _with_details(command.store, load_person(command.store, staff.id))
