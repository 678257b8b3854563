"""Spoil objects, specs, configs, node lists and stored files, and run the real commands on them.

    python -m benchmarks.shapes [--seed 1] [--seconds 300] [--visits N] [--group spec]... [--match TEXT] [--keep DIR]

It exits with 1 on a crash, on a run that does not end, or on a value of the wrong shape in a spec, config or node list
that changes the result with no finding. Times are CPU seconds. No other program is run, so kustomize and helm fetch
nothing that a spoilt address names.
"""

import argparse
import contextlib
import itertools
import os
import re
import resource
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest import mock

from benchmarks.shape_cases import all_cases
from benchmarks.shape_mutants import OPERATIONS, as_json, mutate, shape_of, sites
from gitops_accel.core.field import Field
from gitops_accel.source.parser import parse
from gitops_accel.source.writer import dump
from tests.support import Result, run

SHARES = {"objects": 14, "spec": 6, "nodes": 2, "tree": 2, "config": 1, "release": 1, "stored": 1}
RUNS_PER_VISIT = 6
MUTANTS_PER_RUN = 30
MOST_SECONDS = 5
MOST_MEMORY = 2 * 2**30
# Keys that take more than one shape, and those under which anything goes.
MANY_SHAPES = {"registryMirror", "maxDevicesPerPod", "maxDevicesPerNamespace", "severity"}
FREE_FORM = {"values", "patches"}
_CRASH = re.compile(r"the check \S+ crashed: \w+ at [\w/.]+:\d+|the check \S+ crashed")


class Failure(NamedTuple):
    cause: str
    case: str
    command: str
    change: str
    files: dict

    def __str__(self):
        return f"{self.cause}\n  {self.case}: {self.change}\n  gitops-accel {self.command}"


class _Hang(BaseException):
    pass


def _give_up(*_):
    raise _Hang


def attempt(command, files, folder):
    """The result of a command on these files, and the cause if it crashed."""
    _lay_out(files, folder)
    signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS)
    try:
        result = run(*command.split(), cwd=folder)
    except (Exception, _Hang) as crash:
        frames = traceback.extract_tb(crash.__traceback__)
        last = [frame for frame in frames if "/gitops_accel/" in frame.filename][-1]
        place = f"{last.filename.rpartition('/gitops_accel/')[2]}:{last.lineno}"
        return Result(None, "", ""), f"{type(crash).__name__} at {place}"
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    crashed = _CRASH.search(result.out + result.err)
    return result, crashed and crashed[0]


def _lay_out(files, folder):
    shutil.rmtree(folder, ignore_errors=True)
    for name, text in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def _prepared(case, folder):
    if not case.prepare:
        return case.files
    command, _, outputs = case.prepare.partition(" > ")
    result, _ = attempt(command, case.files, folder)
    assert result.code == 0, f"{case.name}: {command} failed\n{result.out}{result.err}"
    paths = sorted(path for path in Path(folder).rglob("*") if path.is_file())
    files = {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in paths}
    return files | dict.fromkeys(outputs.split(), result.out)


@contextlib.contextmanager
def _noting_absent_keys(sought):
    """Notes the paths that the code looks for and does not find, by the keys of the map that lacks them."""
    step = Field.__getitem__

    def noting(parent, key):
        field = child = step(parent, key)
        rest = ()
        while field.value is None and field.parent is not None:
            rest, field = (field.key, *rest), field.parent
        if rest and type(field.value) is dict:
            sought.setdefault(frozenset(field.value), {})[rest] = None
        return child

    with mock.patch.object(Field, "__getitem__", noting):
        yield


def _is_misshapen(mutant):
    """Numbers and strings stand for each other in too many places to count, and null removes.

    A file that is no map is no spec, and `validate` passes over it as over any other YAML.
    """
    shapes = {shape_of(mutant.old), shape_of(mutant.new)}
    if (
        mutant.operation != "value"
        or not mutant.path
        or len(shapes) == 1
        or "null" in shapes
        or shapes == {"number", "string"}
    ):
        return False
    if mutant.path[::2] == ("pools", "nodes"):
        return False  # A count, a range or a list of names.
    return not FREE_FORM.intersection(mutant.path) and not MANY_SHAPES.intersection(mutant.path[-2:])


class Search:
    def __init__(self, folder, tell):
        self.folder, self.tell = folder, tell
        self.failures = {}
        self.runs, self.mutants, self.tried = Counter(), Counter(), Counter()

    def visit(self, case, random):
        """Runs one command on the case as it is, and then on mutants of one of its files."""
        files, command, sought = _prepared(case, self.folder), random.choice(case.commands), {}
        with _noting_absent_keys(sought):
            clean, cause = attempt(command, files, self.folder)
        if cause:
            self._note(Failure(cause, case.name, command, "unchanged", files))
            return
        target = random.choice(case.targets)
        documents = [document for document in parse(files[target]).documents if document is not None] or [{}]
        is_json = files[target].startswith("{\n")
        present = [(index, path) for index, it in enumerate(documents) for path in sites(it, {})]
        every = [(index, path) for index, it in enumerate(documents) for path in sites(it, sought)]
        texts = [dump(document) for document in documents]

        def trial(mutants):
            spoilt = [[text for at, _, text in mutants if at == index] or [text] for index, text in enumerate(texts)]
            changed = files | {target: "---\n".join(itertools.chain(*spoilt))}
            return changed, *attempt(command, changed, self.folder)

        for turn in range(RUNS_PER_VISIT):
            is_batch = case.group == "objects" and turn > 0
            mutants = []
            for _ in range(MUTANTS_PER_RUN if is_batch else 1):
                index, path, operation = self._least_tried(documents, random.choice((present, every)), random)
                mutant = mutate(documents[index], path, operation, random)
                text = as_json(mutant.document) if is_json else dump(mutant.document)
                # One that cannot be read would hide the others.
                if not is_batch or parse(text).failure is None:
                    mutants.append((index, mutant, text))
            self.runs[case.group] += 1
            self.mutants[case.group] += len(mutants)
            changed, result, cause = trial(mutants)
            if cause and cause not in self.failures and is_batch:
                alone = next(([one] for one in mutants if trial([one])[2] == cause), mutants)
                mutants, changed = alone, trial(alone)[0]
            needs_finding = case.group in ("spec", "config", "nodes") and _is_misshapen(mutant)
            # Writing the file anew moves its lines, so that is what the result is compared with.
            if needs_finding and result.code == 0 == clean.code and result != trial([])[1]:
                cause = f"silently accepted in {case.group}: {shape_of(mutant.new)} for {mutant.path[-1:]}"
            if cause:
                change = f"{target}, " + "; ".join(str(mutant) for _, mutant, _ in mutants[:3])
                self._note(Failure(cause, case.name, command, change, changed))

    def _note(self, failure):
        if self.failures.setdefault(failure.cause, failure) is failure:
            self.tell(len(self.failures), failure)

    def _least_tried(self, documents, places, random):
        def name(choice):
            index, path, operation = choice
            kind = documents[index].get("kind") if type(documents[index]) is dict else None
            return str(kind), tuple(key for key in path if type(key) is str)[-3:], operation

        choices = [(*random.choice(places), random.choice(OPERATIONS)) for _ in range(4)]
        choice = min(choices, key=lambda choice: self.tried[name(choice)])
        self.tried[name(choice)] += 1
        return choice


@contextlib.contextmanager
def workplace():
    before = signal.signal(signal.SIGVTALRM, _give_up)
    try:
        with tempfile.TemporaryDirectory() as top, mock.patch.dict(os.environ, GITOPS_ACCEL_DEBUG="1", PATH=top):
            # Deep enough that a doubled ../.. stays inside.
            yield os.path.join(top, *"abcdefgh")
    finally:
        signal.signal(signal.SIGVTALRM, before)


def search(seed, visits=None, seconds=None, groups=tuple(SHARES), tell=lambda *_: None, match=""):
    """Each group's cases come round in a seeded order."""
    random, start = Random(seed), time.process_time()
    cases = [case for case in all_cases() if any(re.search(match, case.files.get(it, "")) for it in case.targets)]
    groups = [group for group in groups if any(case.group == group for case in cases)]
    members = {group: [case for case in cases if case.group == group] for group in groups}
    queues = {group: itertools.cycle(random.sample(its, len(its))) for group, its in members.items()}
    turns = [group for turn in range(max(SHARES.values())) for group in groups if turn < SHARES[group]]
    with workplace() as folder:
        found = Search(folder, tell)
        for number, group in enumerate(itertools.islice(itertools.cycle(turns), visits)):
            if seconds and time.process_time() - start > seconds:
                break
            found.visit(next(queues[group]), Random(f"{seed}/{number}"))
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--visits", type=int, help="stop after this many cases")
    parser.add_argument("--group", action="append", choices=SHARES, help="spoil only these")
    parser.add_argument("--match", default="", metavar="TEXT", help="spoil only cases whose files match this pattern")
    parser.add_argument("--keep", metavar="DIR", help="write each failure's files to a new folder under this one")
    arguments = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))

    def tell(number, failure):
        print(f"{number}. {failure}", flush=True)
        if arguments.keep:
            _lay_out(failure.files, os.path.join(arguments.keep, f"{arguments.seed}-{number}"))

    groups = arguments.group or tuple(SHARES)
    found = search(arguments.seed, arguments.visits, arguments.seconds, groups, tell, arguments.match)
    for group, runs in found.runs.items():
        print(f"{group}: {found.mutants[group]} mutants in {runs} runs")
    print(f"{found.mutants.total()} mutants, {len(found.failures)} causes of failure, {time.process_time():.0f} s")
    return 1 if found.failures or not found.runs else 0


if __name__ == "__main__":
    sys.exit(main())
