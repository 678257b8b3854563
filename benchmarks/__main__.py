"""Run every benchmark in this folder with its defaults, going on past any that fails.

python -m benchmarks [NAME...]
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path

FOLDER = Path(__file__).parent
# Benchmarks that need an argument run once for each.
MODES = {"admission_differential": ("security", "policies", "defaults"), "hook": ("../shared/corpus",)}


def main():
    programs = (path for path in sorted(FOLDER.glob("[!_]*.py")) if '__name__ == "__main__"' in path.read_text())
    known = [path.stem for path in programs]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(known)} (default: all)")
    names = parser.parse_args().names or known
    if unknown := set(names) - set(known):
        parser.error(f"no such benchmark: {', '.join(sorted(unknown))}")
    results = []
    for run in (f"{name} {mode}".strip() for name in names for mode in MODES.get(name, [""])):
        print(f"\n## {run}\n", flush=True)
        start = time.monotonic()
        code = subprocess.run([sys.executable, "-m", *f"benchmarks.{run}".split()], cwd=FOLDER.parent).returncode
        results.append((run, code, time.monotonic() - start))
    print("\n| Benchmark | Result | Seconds |\n|---|---|---|")
    for run, code, seconds in results:
        print(f"| {run} | {f'failed (exit {code})' if code else 'passed'} | {seconds:.0f} |")
    return int(any(code for _, code, _ in results))


if __name__ == "__main__":
    sys.exit(main())
