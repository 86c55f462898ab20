"""Each piece of work is timed beside its baseline, in the same run: `python3 run.py bench`."""

import argparse
import json

from tests.benchmarks.ways import ways

BENCHMARKS = {"ways": (ways, 0.001)}

parser = argparse.ArgumentParser(prog="run.py bench")
parser.add_argument("--quick", action="store_true", help="fewer repeats")
parser.add_argument("--json", action="store_true")
options = parser.parse_args()

answer = {"ratios": {}, "seconds": {}}
for name, (measure, target) in BENCHMARKS.items():
    work, baseline = measure(options.quick)
    answer["ratios"][name], answer["seconds"][name] = work / baseline, {"work": work, "baseline": baseline}
    if not options.json:
        print(f"{name}: {work:.3g} s against {baseline:.3g} s, a ratio of {work / baseline:.2g} (target {target})")
if options.json:
    print(json.dumps(answer))
