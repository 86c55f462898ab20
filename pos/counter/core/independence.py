"""Whether two people are really two. Whoever chose someone's password can sign in as them.

So for 72 hours after a manager adds a person or sets their password, with no independent approval, the two count as
one. So do two people whom the same manager added. The house's first supervisor is exempt, as nobody could approve them.
"""

from db import models
from db.store import Store
from pos.api.staff import Recover
from pos.counter.core.passwords import PASSWORD
from pos.counter.core.people import everyone
from pos.records.people import APPROVE, MANAGE, Person, Role

DEPENDENT_MS = 72 * 3600 * 1000
_PASSWORDS = """
    SELECT journal.id, journal.at, journal.kind, journal.staff_id, journal.approver_id FROM password CROSS JOIN journal
    WHERE password.staff_id = :staff AND password.kind = :kind AND journal.id = password.entry
    AND journal.id < :before AND journal.at > :since
"""
_ANY_ENTRY = 2**62


def independent(store: Store, one: int, other: int, at: int) -> bool:
    return one != other and who_can_act_as(store, one, at).isdisjoint(who_can_act_as(store, other, at))


def who_can_act_as(store: Store, staff_id: int, at: int, before_entry: int = _ANY_ENTRY) -> set[int]:
    """The person, and anyone who may know their password."""
    people = {staff_id}
    recent = store.run(_PASSWORDS, staff=staff_id, kind=PASSWORD, before=before_entry, since=at - DEPENDENT_MS)
    for entry, set_at, kind, set_by, approver in recent:
        if kind == Recover.declared.kind:  # any manager may hold the recovery code
            people |= {person.id for person in everyone(store) if person.may(MANAGE)}
        elif set_by not in (None, staff_id) and not _exempt(store, staff_id, entry):
            setters = who_can_act_as(store, set_by, set_at, entry)
            if approver is None or setters & who_can_act_as(store, approver, set_at, entry):
                people |= setters
    return people


def _exempt(store: Store, staff_id: int, entry: int) -> bool:
    first = first_supervisor(store)
    return first is not None and first.staff_id == staff_id and entry <= first.entry


def first_supervisor(store: Store) -> models.StaffVersion | None:
    """The change that first gave the house a supervisor besides its manager."""
    supervisors = set()
    for version in store.matching(models.StaffVersion):
        if may_approve(version):
            supervisors.add(version.staff_id)
        if len(supervisors) > 1:
            return version
    return None


def supervisor_lost_at(store: Store) -> int:
    """When a manager last changed a supervisor's roles, sign-in or password. 0 if none ever has."""
    supervisors, entry = set(), 0
    for version in store.matching(models.StaffVersion):
        if version.staff_id in supervisors:
            entry = version.entry
        if may_approve(version):
            supervisors.add(version.staff_id)
        else:
            supervisors.discard(version.staff_id)
    return int(store.get(models.Journal, id=entry).at) if entry else 0


def may_approve(version: models.StaffVersion) -> bool:
    """For the house. An outlet's supervisor cannot come to its counter."""
    person = Person(version.staff_id, "", tuple(map(Role, version.roles.split())), bool(version.active))
    return version.outlet_id is None and person.may(APPROVE)
