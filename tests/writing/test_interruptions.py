"""Kills and full disks. `python -m benchmarks.interruptions` tries every step of every command."""

import itertools
import resource
import shutil

import pytest

from gitops_accel.core.finding import InputError
from gitops_accel.delivery.folder import held, write
from gitops_accel.delivery.lock import LOCK, STAGING
from tests.writing import scenarios
from tests.writing.faults import finish, interrupted, killed_before, restore, snapshot, start
from tests.writing.sweep import sweep

OLD = {"changed": "1", "file": "1", "folder/a": "1", "gone/run.sh": "1"}
NEW = {"changed": "2", "file/a": "2", "folder": "2"}
THIRD = {"changed": "3", "file": "3"}


def writing(folder, files):
    def job():
        try:
            with held(str(folder / "out"), writing=True):
                return len(write(str(folder / "out"), files, False).refusals)
        except InputError as problem:
            assert "No space left" in str(problem)
            return 2

    return job


@pytest.mark.parametrize(("fault", "every"), [("kill", 2), ("full", 4)])
def test_all_through_a_changing_tree(tmp_path, fault, every):
    assert writing(tmp_path, OLD)() == 0
    assert (
        sweep(tmp_path, writing(tmp_path, NEW), fault, writing(tmp_path, THIRD), itertools.count(0, every)) > 25 / every
    )


@pytest.mark.parametrize(
    ("scenario", "step"), [(scenarios.fix, 10), (scenarios.baseline, 2), (scenarios.report, 3), (scenarios.init, 9)]
)
def test_in_the_middle_of_a_file_of_each_other_writer(tmp_path, scenario, step):
    assert sweep(tmp_path, scenario(tmp_path)[0], "kill", steps=[step]) == 1


def test_a_killed_staged_run_skips_no_stage(tmp_path):
    job, _ = scenarios.staged(tmp_path)
    before = snapshot(tmp_path)
    job()
    after = snapshot(tmp_path)
    restore(tmp_path, before)
    killed_before(job, "sync/kustomization.yaml")
    assert snapshot(tmp_path)["out/gitops-accel.record"] == after["out/gitops-accel.record"]
    assert (job(), snapshot(tmp_path)) == (0, after)


def test_a_kill_while_undoing_a_kill(tmp_path):
    writing(tmp_path, OLD)()
    before = snapshot(tmp_path)
    killed_before(writing(tmp_path, NEW), "folder")
    broken = snapshot(tmp_path)
    for step in itertools.count(1, 3):
        restore(tmp_path, broken)
        if interrupted(writing(tmp_path, OLD), "kill", step) is None:
            break
        assert (writing(tmp_path, OLD)(), snapshot(tmp_path)) == (0, before)
    assert step > 10


def test_the_lock_alone_mends_a_tree_whose_leftovers_were_deleted(tmp_path):
    writing(tmp_path, OLD)()
    before = snapshot(tmp_path)
    killed_before(writing(tmp_path, NEW), "folder")
    shutil.rmtree(tmp_path / "out" / STAGING)
    assert (writing(tmp_path, OLD)(), snapshot(tmp_path)) == (0, before)


def test_an_edit_after_a_kill_is_not_undone(tmp_path):
    writing(tmp_path, OLD)()
    killed_before(writing(tmp_path, NEW), "folder")
    (tmp_path / "out/changed").write_text("mine")
    assert (writing(tmp_path, NEW)(), (tmp_path / "out/changed").read_text()) == (1, "mine")


def test_a_tree_checked_out_after_a_kill_is_not_undone(tmp_path):
    writing(tmp_path / "theirs", NEW)()
    writing(tmp_path, OLD)()
    killed_before(writing(tmp_path, NEW), "folder")
    for name in ("folder", LOCK):
        shutil.copy(tmp_path / "theirs/out" / name, tmp_path / "out" / name)
    with held(str(tmp_path / "out"), writing=True):
        assert snapshot(tmp_path / "out") == snapshot(tmp_path / "theirs/out")


def test_a_real_limit_on_the_size_of_files_leaves_all_as_it_was(tmp_path):
    def job():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))
        return init()

    init, _ = scenarios.init(tmp_path)
    before = snapshot(tmp_path)
    assert (finish(start(job)), snapshot(tmp_path)) == (2, before)
