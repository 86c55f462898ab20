"""`python3 run.py bench`. All load goes to loopback, and is a fixed amount of work."""

import argparse
import gc
import json
import sys

from pos.cli.main import OBJECTS_BETWEEN_COLLECTIONS
from tools.benchmarks.blanks import blanks
from tools.benchmarks.boards import boards, windows
from tools.benchmarks.counter import sale_commit, sale_to_paper, settle, settle_fantan, settle_moko
from tools.benchmarks.quick_check import check_with_live_tickets
from tools.benchmarks.remote import remote, remote_sale
from tools.benchmarks.reports import reports
from tools.benchmarks.rig import Rig
from tools.benchmarks.scale import audits, report_at_scale, scan_at_scale
from tools.benchmarks.stations import stations
from tools.benchmarks.upgrades import upgrades
from tools.benchmarks.ways import ways
from tools.benchmarks.window import start, window

# Each is timed beside its baseline, in the same run.
RATIOS = {
    "sale_commit": (sale_commit, 4),
    "sale_to_paper": (sale_to_paper, 1),
    "scan_at_scale": (scan_at_scale, 1.2),
    "report_at_scale": (report_at_scale, 1.2),
    "settle": (settle, 6),
    "settle_fantan": (settle_fantan, 6),
    "settle_moko": (settle_moko, 10),
    "quick_check": (check_with_live_tickets, 3),
    "ways": (ways, 0.001),
    "start": (start, 1.8),
    "remote_sale": (remote_sale, 1.5),
}
# Each gives its own figures. `--quick` leaves out all but the first two, unless they are named.
TRIALS = {
    "window": window,
    "audits": audits,
    "stations": stations,
    "remote": remote,
    "boards": boards,
    "windows": windows,
    "blanks": blanks,
    "reports": reports,
    "upgrades": upgrades,
}


def main():
    parser = argparse.ArgumentParser(prog="run.py bench")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of: {', '.join([*RATIOS, *TRIALS])}")
    parser.add_argument("--quick", action="store_true", help="less work")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.names) - {*RATIOS, *TRIALS}:
        parser.error(f"there is no benchmark {min(unknown)}")
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # as in the product
    answer, told = {"ratios": {}, "seconds": {}, "trials": {}}, sys.stderr if options.json else sys.stdout
    with Rig(options.quick) as rig:
        for name in options.names or [*RATIOS, *list(TRIALS)[: 2 if options.quick else None]]:
            if name in RATIOS:
                measure, target = RATIOS[name]
                work, baseline = measure(rig)
                answer["ratios"][name], answer["seconds"][name] = work / baseline, {"work": work, "baseline": baseline}
                words = f"{work:.3g} s against {baseline:.3g} s, a ratio of {work / baseline:.3g} (target {target})"
            else:
                answer["trials"][name] = TRIALS[name](rig)
                words = json.dumps(answer["trials"][name])
            print(f"{name}: {words}", file=told, flush=True)
    if options.json:
        print(json.dumps(answer))


if __name__ == "__main__":
    main()
