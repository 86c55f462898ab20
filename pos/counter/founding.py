"""Setting up a new house."""

import json
from collections.abc import Iterable
from pathlib import Path

from db import migrations, models
from db.journal import Entry, Heading
from db.store import Store
from pos.counter.house import DATABASE_NAME, Clock, House, add_default_charts, storage_faults, system_clock
from pos.counter.passwords import hash_password
from pos.counter.people import Role, Session
from pos.counter.settings import Settings
from pos.counter.staff import enrol, read_name
from pos.refusals import Fault, Refusal


def found_house(
    home: Path,
    *,
    casino: str,
    timezone: str,
    manager: str,
    password: str,
    practice: bool = False,
    roles: Iterable[Role] = (Role.MANAGER,),
    station: int = 1,
    clock: Clock = system_clock,
) -> Session:
    """Make the house, and sign its first manager in."""
    values = Settings.stored(0, practice, "{}").changed({"casino": casino, "timezone": timezone})
    name, secret = read_name(manager), hash_password(password)
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Fault("disk", f"The folder {home} cannot be made: {error.strerror}.") from error
    store = Store(home / DATABASE_NAME, create=True)
    with storage_faults():
        try:
            with migrations.founding(store):
                entry = Entry(store, Heading(clock(), "house.found", station))
                entry.add(models.House, practice=practice)
                entry.add(models.SettingsVersion, body=json.dumps(values))
                add_default_charts(store, entry)
                staff_id = enrol(entry, name, roles, secret, clock())
                entry.seal()
        except migrations.NotEmpty:
            store.close()
            raise Refusal("house_exists", f"{home} already holds a house. Choose another folder.") from None
    return Session(House(home, store, practice, clock), staff_id, station)
