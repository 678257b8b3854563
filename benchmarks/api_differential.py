"""Compare `validate` with the real kube-apiserver on one-change mutants of valid objects.

    python -m benchmarks.api_differential [--seeds GLOB | --listed FILE] [--count N] [--seed S] [--record]

The objects are in tests/differential/seeds/. Any error of ours counts as a rejection. The server's rejections are
reported in two classes: by its decoder (wrong types, unknown fields), and by its validation. Those that depend on the
cluster's state or flags are set aside and listed. Exits with 1 if there is a disagreement, or a seed is not valid.
"""

import argparse
import re
import sys
from collections import Counter, defaultdict
from typing import NamedTuple

from tests.differential import recording
from tests.differential.mutator import Mutant, Mutator
from tests.differential.sites import load_listed, load_seeds
from tests.differential.verdicts import ACCEPTED, DECODING, NO_ANSWER, STATE, VALIDATION, Answer, Server, our_errors
from tests.e2e.control_plane import ControlPlane


class Trial(NamedTuple):
    mutant: Mutant
    server: Answer
    errors: list

    @property
    def set_aside(self):
        return self.server.outcome in (STATE, NO_ANSWER)

    @property
    def crashed(self):
        return any(rule == "internal-error" for rule, _ in self.errors)

    @property
    def agrees(self):
        return not self.crashed and bool(self.errors) == (self.server.outcome != ACCEPTED)


def judge(server, mutant):
    return Trial(mutant, server.answer(mutant.obj), our_errors(mutant.obj))


def valid_seeds(server, seeds):
    for seed in seeds:
        trial = judge(server, Mutant(seed, "unchanged", seed.obj))
        if trial.server.outcome == ACCEPTED and not trial.errors:
            yield seed
        else:
            print(
                f"SEED LEFT OUT {seed.name}\n    server: {trial.server.message or ACCEPTED}\n    ours: {trial.errors}"
            )


def gist(message):
    """A message without its values and the start of its path, so that like causes group together."""
    message = re.sub(r"^.*? is (invalid|forbidden): \[?", "", message)
    message = re.sub(r'"(?:[^"\\]|\\.)*"|\{.*\}|\[[^\] ]*\]|-?\b\d+\b', "_", message)
    return re.sub(r"^\S*\.(\S+\.\S+:)", r"\1", message)[:110]


def print_groups(title, trials, message_of, examples):
    groups = defaultdict(list)
    for trial in trials:
        groups[gist(message_of(trial))].append(trial)
    if groups:
        print(f"\n{title}: {len(trials)}")
    for _, group in sorted(groups.items(), key=lambda item: (-len(item[1]), item[0])):
        print(f"  {len(group)} x {re.sub(r'^.*? is invalid: ', '', message_of(group[0]))[:300]}")
        for trial in group[:examples]:
            print(f"      {trial.mutant.seed.name[:60]}  {trial.mutant.change[:260]}")


def print_totals(trials):
    by_kind = defaultdict(list)
    for trial in sorted(trials, key=lambda trial: trial.mutant.obj["kind"]):
        by_kind[trial.mutant.obj["kind"]].append(trial)
    row = "{:<31}{:>9}{:>20}{:>18}{:>18}{:>11}".format
    print("\n" + row("kind", "mutants", "validation caught", "decoding caught", "accepted, clean", "set aside"))
    for kind, group in (*by_kind.items(), ("all", trials)):
        total = Counter(trial.server.outcome for trial in group)
        agreed = Counter(trial.server.outcome for trial in group if trial.agrees)
        shares = [f"{agreed[outcome]}/{total[outcome]}" for outcome in (VALIDATION, DECODING, ACCEPTED)]
        print(row(kind, len(group), *shares, total[STATE] + total[NO_ANSWER]))


def report(trials, examples):
    wrong = [trial for trial in trials if not (trial.set_aside or trial.agrees or trial.crashed)]
    sections = [
        ("Set aside", [trial for trial in trials if trial.set_aside], lambda trial: trial.server.message),
        ("Missed", [trial for trial in wrong if not trial.errors], lambda trial: trial.server.message),
        ("Errors on accepted", [trial for trial in wrong if trial.errors], lambda trial: ": ".join(trial.errors[0])),
        ("Crashes", [trial for trial in trials if trial.crashed], lambda trial: dict(trial.errors)["internal-error"]),
    ]
    for section in sections:
        print_groups(*section, examples)
    print_totals(trials)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seeds", nargs="+", default=["*.yaml"], metavar="GLOB", help="files in the seeds folder")
    parser.add_argument("--listed", metavar="FILE", help="mutate the manifests that this file lists, one a line")
    parser.add_argument("--count", type=int, default=3000, help="how many mutants (default: 3000)")
    parser.add_argument("--seed", type=int, default=1, help="of the random numbers (default: 1)")
    parser.add_argument("--examples", type=int, default=2, help="mutants shown for each message (default: 2)")
    parser.add_argument("--record", action="store_true", help="store this run as the sample that the tests replay")
    options = parser.parse_args()
    if options.listed:
        seeds = load_listed(options.listed)
    else:
        seeds = [seed for pattern in options.seeds for seed in load_seeds(pattern)]
    with ControlPlane() as plane:
        server = Server(plane.client)
        valid = list(valid_seeds(server, seeds))
        if not valid:
            parser.error("--seeds matches no valid object")
        trials = [judge(server, mutant) for mutant in Mutator(valid, options.seed).mutants(options.count)]
    report(trials, options.examples)
    if options.record:
        recording.write(valid, [(trial.mutant, trial.server.outcome) for trial in trials if not trial.set_aside])
    print(f"\n{len(valid)} of {len(seeds)} seed objects used, random seed {options.seed}")
    agreed = all(trial.agrees or (trial.set_aside and not trial.crashed) for trial in trials)
    return 0 if agreed and len(valid) == len(seeds) else 1


if __name__ == "__main__":
    sys.exit(main())
