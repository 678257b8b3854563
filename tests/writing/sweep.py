"""Interrupting one job at step after step, and judging what each leaves."""

import itertools
import os

from gitops_accel.source.discovery import find_files
from tests.writing.faults import KILLED, interrupted, restore, snapshot


def kept_files(state):
    return {name: file for name, file in state.items() if file and ".tmp" not in name}


def sweep(folder, job, fault, then=None, steps=None):
    """How many steps were tried. `then` is the next run, if that is not the same job again."""
    before, then = snapshot(folder), then or job
    code = job()
    after = snapshot(folder)
    assert after != before
    then()
    # What the next run gives if the job had finished, and if it had never begun.
    endings = {True: snapshot(folder)}
    restore(folder, before)
    then()
    endings[False] = snapshot(folder)
    tried = 0
    for step in steps or itertools.count():
        restore(folder, before)
        if (ended := interrupted(job, fault, step)) is None:
            break
        tried += 1
        left = kept_files(snapshot(folder))
        is_done = left == kept_files(after)
        assert ended in ((KILLED,) if fault == "kill" else (2, code) if is_done else (2,)), (step, ended)
        for name in {*left, *kept_files(before)}:
            whole = (before.get(name), after.get(name))
            assert left.get(name) in whole or (name.endswith(".lock") and b'"pending"' in left[name][0]), (step, name)
        assert {os.path.relpath(path, folder) for path in find_files([str(folder)])} <= {*left}, step
        then()
        assert snapshot(folder) == endings[is_done], step
    restore(folder, before)
    return tried
