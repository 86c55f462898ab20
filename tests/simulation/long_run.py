"""One house of a long run. It is not in `__main__`, where a newly started process could not find it."""

import gc
import logging
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from tests.simulation.driver import FEATURES, Simulation
from tests.simulation.through_server import ServedSimulation
from tests.support.house_fixture import HouseFixture
from tests.support.quick_passwords import HASHER, quick_hasher

IN_A_HOUSE = 5000
SERVED_EVERY = 51  # few, as they are slow. It is odd, so that they meet each mix of features in turn.


def features_of(seed):
    """Any 16 seeds in a row have every mix."""
    return [feature for place, feature in enumerate(FEATURES) if seed >> place & 1]


def play_house(options, stop_at, seed):
    """Gives the house's line, and how often each act had each outcome. A house that the time limit cuts is audited."""
    if time.time() > stop_at:
        return None, Counter()
    logging.disable(logging.WARNING)  # of the printer that never answers
    gc.set_threshold(50_000)
    served, features, began = options.server or seed % SERVED_EVERY == 0, features_of(seed), time.time()
    line = {"seed": seed, "kinds": features + ["server"] * served}
    operations = min(IN_A_HOUSE, options.operations - (seed - options.first_seed) * IN_A_HOUSE)
    try:
        with tempfile.TemporaryDirectory() as folder, patch(HASHER, quick_hasher):
            lounge = HouseFixture(Path(folder) / "house")
            with closing(lounge.house), (ServedSimulation if served else Simulation)(lounge, seed, features) as floor:
                seen = floor.run(operations, lambda: time.time() > stop_at)
    except Exception:
        print(f"Seed {seed} failed.\n{traceback.format_exc()}", file=sys.stderr, flush=True)
        return line | {"failed": True}, Counter()
    totals = {"operations": floor.acts, "tickets": floor.last_ticket, "days_closed": seen["close_day"]}
    kinds = Counter({f"operations with {kind}": floor.acts for kind in line["kinds"]})
    return line | totals | {"seconds": round(time.time() - began)}, seen + kinds + Counter(totals, houses=1)
