"""Who works here, and what they may do."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum

from db import models
from db.store import Store
from pos.counter.house import House
from pos.counter.names import tidy
from pos.refusals import BadInput, Refusal

THE_HOUSE = 0  # in place of a staff id and a station, for what the game clock or a terminal does
_PATIENCE_SECONDS = 20


class Role(StrEnum):
    WRITER = "writer"
    CASHIER = "cashier"
    CALLER = "caller"
    MANAGER = "manager"
    APPROVER = "approver"
    AUDITOR = "auditor"


@dataclass(frozen=True)
class Duty:
    """Something that takes a role. A manager has every duty."""

    doing: str
    roles: tuple[Role, ...]


SELL = Duty("sell tickets", (Role.WRITER,))
VOID = Duty("void tickets", (Role.WRITER,))
REPRINT = Duty("reprint tickets", (Role.WRITER, Role.CASHIER))
PAY = Duty("pay tickets", (Role.WRITER, Role.CASHIER))
PAY_ANY_AMOUNT = Duty("pay large wins", (Role.CASHIER,))
KEEP_DRAWER = Duty("keep a drawer", (Role.WRITER, Role.CASHIER))
KEEP_ACCOUNTS = Duty("work on players' accounts", (Role.WRITER, Role.CASHIER))
SEE_ACCOUNTS = Duty("see players' accounts", (Role.WRITER, Role.CASHIER, Role.AUDITOR))
REFEREE = Duty("run the Money Poker table", (Role.WRITER, Role.CASHIER, Role.CALLER))
LOOK_UP = Duty("look up tickets", (Role.WRITER, Role.CASHIER, Role.CALLER, Role.AUDITOR))
CALL = Duty("close and draw games", (Role.CALLER,))
READ_BOOKS = Duty("read the books", (Role.AUDITOR,))
APPROVE = Duty("approve", (Role.APPROVER,))
MANAGE = Duty("manage the house", ())
ANYONE = Duty("use the counter", tuple(Role))


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    roles: tuple[Role, ...]
    active: bool

    def may(self, duty: Duty) -> bool:
        return self.active and any(role is Role.MANAGER or role in duty.roles for role in self.roles)

    def require(self, duty: Duty) -> None:
        if not self.active:
            raise Refusal("not_allowed", f"{self.name}'s sign-in has been switched off. Ask a manager.")
        if not self.may(duty):
            who = " or ".join((*duty.roles, Role.MANAGER))
            raise Refusal("not_allowed", f"{self.name} may not {duty.doing}. That takes the role of {who}.")


@dataclass(frozen=True)
class Session:
    """Someone signed in at a station. Their roles are read afresh for each thing they do."""

    house: House
    staff_id: int
    station: int
    approver_id: int | None = None  # a second person, whose password has just been checked
    player_id: int | None = None  # an account, whose password has just been checked
    cage_hand: str = ""  # who is giving or taking cash for the cage
    # Whether to go on asking after a commit whose answer was lost this many seconds ago.
    patient: Callable[[float], bool] = lambda seconds: seconds < _PATIENCE_SECONDS

    def person(self, duty: Duty) -> Person:
        """Call it inside a transaction."""
        person = load_person(self.house.store, self.staff_id)
        person.require(duty)
        return person


def load_person(store: Store, staff_id: int) -> Person:
    if staff_id == THE_HOUSE:
        return Person(THE_HOUSE, staff_name(store, None), (), active=True)
    version = store.get(models.StaffVersion, staff_id=staff_id)
    roles = tuple(Role(role) for role in version.roles.split())
    return Person(staff_id, staff_name(store, staff_id), roles, bool(version.active))


def everyone(store: Store) -> list[Person]:
    return [load_person(store, staff.id) for staff in store.matching(models.Staff)]


def staff_name(store: Store, staff_id: int | None) -> str:
    return "the house" if staff_id is None else store.get(models.Staff, id=staff_id).name


def name_key(name: str) -> str:
    return tidy(name).casefold()


def write_roles(roles: Iterable[Role]) -> str:
    held = set(roles)
    if not held:
        raise BadInput("bad_role", "Give at least one role.")
    return " ".join(role for role in Role if role in held)
