"""Noticing that the clock has been set back. Business goes on, since it may have been put right rather than wrong."""

import json

from db import models
from db.journal import Entry
from db.store import Store
from pos.counter.settings import Settings

_SET_BACK = "clock"
_SLACK_MS, _WARN_MS = 60_000, 24 * 3600 * 1000


def note_set_back(store: Store, entry: Entry, settings: Settings, now: int) -> str:
    """For the first command afterwards, the words of its exception."""
    if (last := _last_entry_at(store)) - now <= _SLACK_MS:
        return ""
    entry.add(models.Stop, kind=_SET_BACK, lifted=True, body=json.dumps({"from": last, "to": now}))
    return f"From {settings.when(last)} to {settings.when(now)}"


def clock_warning(store: Store, settings: Settings, now: int) -> str:
    """Until it has caught up, or for a day."""
    reached = _last_entry_at(store)
    if (noted := store.newest(models.Stop, kind=_SET_BACK)) and now < (times := json.loads(noted.body))[
        "to"
    ] + _WARN_MS:
        reached = max(reached, times["from"])
    if reached - now <= _SLACK_MS:
        return ""
    return f"The clock has been set back. The books reach {settings.when(reached)}, so check the time."


def _last_entry_at(store: Store) -> int:
    return int(store.run("SELECT at FROM journal ORDER BY id DESC LIMIT 1")[0][0])
