"""`python3 run.py bench`. All load goes to loopback, and is a fixed amount of work."""

import argparse
import json
import sys

from tests.benchmarks.blanks import blanks
from tests.benchmarks.boards import boards, windows
from tests.benchmarks.rig import Rig
from tests.benchmarks.stations import stations
from tests.benchmarks.ways import ways

# Each is timed beside its baseline, in the same run.
RATIOS = {"ways": (ways, 0.001)}
# Each gives its figures, with `met` for whether they reach its target.
TRIALS = {"stations": stations, "boards": boards, "windows": windows, "blanks": blanks}


def main():
    parser = argparse.ArgumentParser(prog="run.py bench")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of: {', '.join([*RATIOS, *TRIALS])}")
    parser.add_argument("--quick", action="store_true", help="less work")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.names) - {*RATIOS, *TRIALS}:
        parser.error(f"there is no benchmark {min(unknown)}")
    answer, told = {"ratios": {}, "seconds": {}, "trials": {}}, sys.stderr if options.json else sys.stdout
    with Rig(options.quick) as rig:
        for name in options.names or [*RATIOS, *TRIALS]:
            if name in RATIOS:
                measure, target = RATIOS[name]
                work, baseline = measure(rig)
                answer["ratios"][name], answer["seconds"][name] = work / baseline, {"work": work, "baseline": baseline}
                words = f"{work:.3g} s against {baseline:.3g} s, a ratio of {work / baseline:.2g} (target {target})"
            else:
                answer["trials"][name] = TRIALS[name](rig)
                words = json.dumps(answer["trials"][name])
            print(f"{name}: {words}", file=told, flush=True)
    if options.json:
        print(json.dumps(answer))


if __name__ == "__main__":
    main()
