"""Kills each command that writes at each change to the file system, or fills the disk there.

python -m benchmarks.interruptions [--fault kill|full] [--every N --seed S] [SCENARIO...]
"""

import argparse
import itertools
import sys
import tempfile
import traceback
from pathlib import Path

from tests.writing.scenarios import SCENARIOS
from tests.writing.sweep import sweep


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    scenarios = {scenario.__name__: scenario for scenario in SCENARIOS}
    parser.add_argument("names", metavar="SCENARIO", nargs="*", default=list(scenarios), help=", ".join(scenarios))
    parser.add_argument("--fault", choices=("kill", "full"), help="(default: both)")
    parser.add_argument("--every", type=int, default=1, help="try one step in so many (default: all)")
    parser.add_argument("--seed", type=int, default=0, help="which of them")
    arguments = parser.parse_args()
    failures = 0
    for name, fault in itertools.product(arguments.names, [arguments.fault] if arguments.fault else ["kill", "full"]):
        with tempfile.TemporaryDirectory() as folder:
            job, then = scenarios[name](Path(folder))
            steps = itertools.count(arguments.seed % arguments.every, arguments.every)
            try:
                print(
                    f"{name:18} {fault}  {sweep(Path(folder), job, fault, then, steps):4} steps, all mended", flush=True
                )
            except AssertionError:
                failures += 1
                print(f"{name:18} {fault}  FAILED\n{traceback.format_exc(limit=-1)}", flush=True)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
