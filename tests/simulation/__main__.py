"""A long run: `python -m tests.simulation OPERATIONS`. It plays a new house for each 5,000, on every core.

A house's seed decides what it does besides the usual business. Each house prints a line as it ends, and the last line
has the totals. To play a failing house again, give `5000 --first-seed SEED`, and `--server` if the run had it.
"""

import argparse
import json
import multiprocessing
import sys
import time
from collections import Counter
from functools import partial

from tests.simulation.long_run import IN_A_HOUSE, play_house


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation")
    parser.add_argument("operations", type=int)
    parser.add_argument("--first-seed", type=int, default=100)
    parser.add_argument("--server", action="store_true", help="work every house through a real server")
    parser.add_argument("--minutes", type=float, default=float("inf"), help="stop after this long")
    parser.add_argument("--processes", type=int, help="one for each core, unless given")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed - (-options.operations // IN_A_HOUSE))
    play, totals, failed = partial(play_house, options, time.time() + 60 * options.minutes), Counter(), []
    with multiprocessing.Pool(options.processes) as pool:
        for line, seen in pool.imap_unordered(play, seeds):
            totals += seen
            if line:
                failed += [line["seed"]] * ("failed" in line)
                print(json.dumps(line | {"operations_so_far": totals["operations"]}), flush=True)
    print(json.dumps({"failed_seeds": sorted(failed), "totals": dict(sorted(totals.items()))}))
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
