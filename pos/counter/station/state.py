"""Everything that a station keeps in view, read in one go."""

from collections.abc import Sequence

from db import journal, models
from db.store import Store
from pos.api.client import Seen
from pos.counter.accounts.statements import accounts_unsettled
from pos.counter.cash.shifts import shift_at
from pos.counter.core.checklist_marks import checklist_is_open
from pos.counter.core.clock_check import clock_warning
from pos.counter.core.day_emails import email_trouble
from pos.counter.core.game_state import closed_game, countdown, latest_results, limit_of, open_number
from pos.counter.core.house import House
from pos.counter.core.outlets import outlet_at
from pos.counter.core.people import Session, load_person
from pos.counter.core.stops import HALTED, RESTORED, stop_in_force
from pos.counter.drawing.grading import write_on
from pos.counter.ledger.drawers import load_shift, unusual_cents
from pos.counter.selling.runners import every_runner
from pos.counter.staff.languages import language_of
from pos.counter.station.devices import load_devices
from pos.counter.station.sessions import StationLock, unconfirmed_at
from pos.counter.station.unprinted import waiting_paper
from pos.counter.tickets.patterns import saved_patterns
from pos.counter.tickets.pay_tables import pay_tables_in_force
from pos.games import GAMES
from pos.games.rules import Rules
from pos.i18n.stored import from_stored
from pos.records.people import READ_BOOKS, Person
from pos.records.players.accounts import Runner
from pos.records.station import GameState, StationState
from pos.settings.house import Settings

_RESULTS_IN_VIEW = 5


def poll_station(session: Session, seen: Seen, keep_station: bool) -> StationState | None:
    if keep_station:
        StationLock(session).acquire()
    return changed_station_state(session, seen)


def changed_station_state(session: Session, seen: Seen) -> StationState | None:
    """Cheap enough to poll: none while the journal and the date are what was seen."""
    with session.house.reading() as store:
        if seen.entry == journal.head(store).entry and seen.today == session.house.today():
            return None
        return load_station_state(session)


def load_station_state(session: Session) -> StationState:
    house = session.house
    with house.reading() as store:
        entry = journal.head(store).entry
        settings, shift = house.settings(), shift_at(store, session.station)
        person, has_outlets = load_person(store, session.staff_id), store.newest(models.Outlet) is not None
        runners = () if person.outlet_id else every_runner(store)
        return StationState(
            entry=entry,
            today=settings.business_date(house.clock()),
            person=person,
            settings=settings,
            shift=load_shift(store, shift) if shift else None,
            games={key: _game_state(house, rules, settings, person) for key, rules in GAMES.items()},
            devices=load_devices(store, session.station),
            unprinted=waiting_paper(store, session.station),
            unconfirmed=unconfirmed_at(house, session.station),
            restored=stop_in_force(store, RESTORED) is not None,
            halted=tuple(map(from_stored, (stop_in_force(store, HALTED) or {}).get("problems", ()))),
            runners=runners,
            in_use=_in_use(store, settings, runners, person) | ({"outlets"} if has_outlets else set()),
            clock_warning=clock_warning(store, settings, house.clock()),
            unusual_cents=unusual_cents(store, session.station),
            reader=settings.reader(language_of(store, session.staff_id)),
            outlet=outlet_at(store, session.station) if has_outlets else None,
            email_trouble=email_trouble(store, settings) if person.may(READ_BOOKS) and not person.outlet_id else "",
        )


def _in_use(store: Store, settings: Settings, runners: Sequence[Runner], person: Person) -> frozenset[str]:
    using = {
        "accounts": settings.on("accounts") or accounts_unsettled(store),
        "runners": settings.on("runners") or any(runner.owed_cents for runner in runners),
        "poker": settings.on("poker"),
        "promotions": settings.on("coupons"),
        "checklist": person.manages_house and checklist_is_open(store),
    }
    return frozenset(part for part, used in using.items() if used)


def _game_state(house: House, rules: Rules, settings: Settings, person: Person) -> GameState:
    store = house.store
    number, closed = open_number(store, rules), closed_game(store, rules)
    return GameState(
        number,
        *((0, 0) if person.outlet_id else write_on(store, rules, number)),  # the whole house's
        pay_tables_in_force(store, rules),
        limit_of(store, rules, number, settings),
        closed,
        latest_results(store, rules, _RESULTS_IN_VIEW),
        countdown(store, rules, number),
        saved_patterns(store, rules),
    )
