"""Two real processes on the same files. The first stops in the middle, until the second has had time to catch up."""

import json
import os
import select
import sys

from tests.support import run
from tests.writing import scenarios
from tests.writing.faults import finish, on_each_change, restore, snapshot, start


def overlapping(first, second, renames_before=0):
    """Their exit codes."""
    (stopped, say_stopped), (arrived, say_arrived) = os.pipe(), os.pipe()
    renames = []

    def stop(call, _):
        renames.extend([call] * (call == "replace"))
        if call == "replace" and len(renames) == renames_before + 1:
            os.write(say_stopped, b".")
            select.select([arrived], [], [], 20)

    def announced():
        sys.addaudithook(lambda event, _: event == "fcntl.flock" and os.write(say_arrived, b"."))
        return second()

    children = [start(lambda: on_each_change(stop) or first())]
    assert select.select([stopped], [], [], 20)[0]
    children.append(start(announced))
    codes = [finish(child) for child in children]
    for descriptor in (stopped, say_stopped, arrived, say_arrived):
        os.close(descriptor)
    return codes


def test_two_specs_give_what_one_after_the_other_would(tmp_path):
    jobs = [scenarios.generating(tmp_path, scenarios.sliced(replicas)) for replicas in (2, 4)]
    before = snapshot(tmp_path)
    assert [job() for job in jobs] == [0, 0]
    in_turn = snapshot(tmp_path)
    restore(tmp_path, before)
    assert (overlapping(*jobs, renames_before=3), snapshot(tmp_path)) == ([0, 0], in_turn)
    record = json.loads((tmp_path / "out/gitops-accel.record").read_text())
    assert set(record["systems"]["nvidia"]["sharing"]) == {"time-sliced-2", "time-sliced-4"}


def test_a_check_waits_for_the_tree_and_its_record(tmp_path):
    job, _ = scenarios.upgrade(tmp_path)
    assert overlapping(job, scenarios.generating(tmp_path, scenarios.sliced(4), "--check"), renames_before=1) == [0, 0]


def test_two_fixes_both_succeed(tmp_path):
    job, _ = scenarios.fix(tmp_path)
    names = set(snapshot(tmp_path))
    assert (overlapping(job, job), set(snapshot(tmp_path))) == ([0, 0], names)
    assert run("validate", cwd=tmp_path).out == "3 objects in 3 files: no findings\n"
