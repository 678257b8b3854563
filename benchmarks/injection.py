"""Put awkward text at every place of the spec that takes text.

    python -m benchmarks.injection [--seed 0] [--count 2] [--seconds N] [--one-tool] [--only REGEX]

The spec must be refused at that place, or the tree must be that of a harmless text, with the text as data. Scripts and
the README's commands run in bash, with every program replaced by a recorder. Each place gets `count` random texts.
Then each kind of place, as many share a key or a pattern, gets every text. It exits with 1 on any fault.
"""

import argparse
import re
import sys
import tempfile
import time
from random import Random

from tests.injection.places import places, sites
from tests.injection.sweep import awkward_texts, sweep

_SHARED = re.compile(r"\.((?:values|patches|omitValues)\b.*)").search


def trials(arguments):
    random, kinds, start = Random(arguments.seed), {}, time.monotonic()
    for site in sites():
        if re.search(arguments.only, site.place):
            shared = _SHARED(site.place)
            kinds.setdefault(site.pattern or (shared[1] if shared else site.place), []).append(site)
            yield site, random.sample(awkward_texts(site.text), arguments.count)
    rest = [(random.choice(alike), number) for alike in kinds.values() for number in range(len(awkward_texts("")))]
    random.shuffle(rest)
    for done, (site, number) in enumerate(rest):
        if arguments.seconds and time.monotonic() - start > arguments.seconds:
            print(f"out of time after {done} of {len(rest)} pairs of a kind and a text")
            return
        yield site, [awkward_texts(site.text)[number]]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=2)
    parser.add_argument("--seconds", type=int, help="end the second round this long after the start")
    parser.add_argument("--one-tool", action="store_true", help="try each text under one delivery tool, not all three")
    parser.add_argument("--only", default="", help="the places to try")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        counts, reached, faults = sweep(trials(arguments), folder, arguments.seed, not arguments.one_tool)
    wanted = {place for place in places() if re.search(arguments.only, place)}
    # A patch that names its target is tried where any name will do: on a chart's output.
    missed = sorted(place for place in wanted - reached if ".patches[].metadata.name" not in place)
    for line in (*faults, *(f"{place}: no example compiles" for place in missed)):
        print(line)
    print(
        f"{len(wanted & reached)} of {len(wanted)} places, {counts.total()} specs: {counts['refused']} refused, "
        f"{counts['taken']} taken; {len(faults)} faults; {time.process_time():.0f} s of CPU"
    )
    return int(bool(faults or missed))


if __name__ == "__main__":
    sys.exit(main())
