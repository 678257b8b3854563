"""Whatever lies in the output folder, or where a draft goes, nothing else is written or removed."""

import json
import os
import stat

import pytest

from gitops_accel.delivery.lock import LOCK, STAGING, fingerprint
from tests.support import run, write
from tests.writing import scenarios
from tests.writing.faults import killed_before, snapshot

RECORD = "gitops-accel.record"
TEXT = '{"format": 1}'


@pytest.fixture
def outside(tmp_path):
    write(tmp_path, {"outside/file": TEXT})
    before = snapshot(tmp_path / "outside")
    (tmp_path / "out").mkdir()
    yield tmp_path / "outside"
    assert snapshot(tmp_path / "outside") == before


def forced(folder):
    return scenarios.generating(folder, scenarios.PLAIN, "--force")()


@pytest.mark.parametrize("target", ["file", "missing"])
@pytest.mark.parametrize(("name", "code"), [(RECORD, 1), (LOCK, 1), ("README.md", 1), (STAGING, 0)])
def test_a_link_to_a_file(tmp_path, outside, name, code, target):
    (tmp_path / "out" / name).symlink_to(outside / target)
    assert forced(tmp_path) == code


@pytest.mark.parametrize("name", [STAGING, f"{STAGING}/journal", f"{STAGING}/0.new"])
def test_a_link_among_the_leftovers(tmp_path, outside, name):
    (link := tmp_path / "out" / name).parent.mkdir(exist_ok=True)
    link.symlink_to(outside)
    assert (forced(tmp_path), os.path.lexists(tmp_path / "out" / STAGING)) == (0, False)


def test_hard_links(tmp_path, outside):
    for name in (RECORD, LOCK, "README.md", STAGING):
        os.link(outside / "file", tmp_path / "out" / name)
    assert (forced(tmp_path), (outside / "file").stat().st_nlink) == (0, 1)


@pytest.mark.parametrize("path", ["../outside/file", "{outside}/file", "link/file"])
def test_an_edited_lock_and_journal(tmp_path, outside, path):
    path, mark = path.format(outside=outside), fingerprint(TEXT.encode())
    lock = json.dumps({"version": 1, "files": {path: mark}})
    journal = json.dumps([[LOCK, "", fingerprint(lock.encode())], [path, "", mark]])
    (tmp_path / "out/link").symlink_to(outside)
    for files in ({LOCK: lock}, {LOCK: lock, f"{STAGING}/journal": journal}):
        write(tmp_path / "out", files)
        assert forced(tmp_path) == 0


@pytest.mark.parametrize("name", ["../../outside", "{outside}"])
def test_an_edited_record(tmp_path, outside, name):
    entry = {"order": 1, "remove": [], "leaving": True}
    write(tmp_path / "out", {RECORD: json.dumps({"format": 1, "components": {name.format(outside=outside): entry}})})
    assert forced(tmp_path) == 2


def test_a_record_that_is_a_pipe_is_not_waited_for(tmp_path, outside):
    os.mkfifo(tmp_path / "out" / RECORD)
    assert forced(tmp_path) == 2


def test_a_link_in_place_of_a_draft(tmp_path, outside):
    job, _ = scenarios.report(tmp_path)
    killed_before(job, "findings.sarif")
    (draft,) = tmp_path.glob(".gitops-accel-*.tmp")
    draft.unlink()
    draft.symlink_to(outside / "file")
    assert (job(), os.path.lexists(draft)) == (1, False)


def test_a_report_keeps_its_link_and_mode_and_may_be_a_pipe(tmp_path):
    write(tmp_path, {"a.yaml": scenarios.POD % "a", "real": ""})
    (tmp_path / "real").chmod(0o640)
    (tmp_path / "link").symlink_to("real")
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        shown = run("validate", "a.yaml", "--report", "text=link", "--report", "text=pipe", cwd=tmp_path).out
        assert (pipe.read(), (tmp_path / "real").read_text()) == (shown, shown)
    assert ((tmp_path / "link").is_symlink(), stat.S_IMODE((tmp_path / "real").stat().st_mode)) == (True, 0o640)
