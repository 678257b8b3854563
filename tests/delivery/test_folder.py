import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from gitops_accel.core.finding import InputError
from gitops_accel.delivery import folder as folders
from gitops_accel.delivery.folder import compare
from gitops_accel.delivery.lock import LOCK, fingerprint

OLD = {"a.yaml": "a: 1\n", "gone/deep/b.yaml": "b: 1\n", "same.txt": "same\n"}
NEW = {"a.yaml": "a: 2\n", "new/run.sh": "#!/bin/sh\n", "same.txt": "same\n"}


def write(folder, files, force):
    with folders.held(folder, writing=True):
        return folders.write(folder, files, force)


def snapshot(folder):
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def written(folder, files):
    assert write(str(folder), files, False).refusals == []
    return folder


def refused(folder, files, force=False):
    before = snapshot(folder)
    outcome = write(str(folder), files, force)
    assert snapshot(folder) == before
    return [(item.rule, os.path.relpath(item.span.path, folder)) for item in outcome.refusals]


def test_only_our_files_are_replaced_and_pruned(tmp_path):
    (written(tmp_path, OLD) / "mine.txt").write_text("mine")
    before = snapshot(tmp_path)
    changes = compare(str(tmp_path), NEW)
    assert snapshot(tmp_path) == before
    assert [item[:2] for item in changes] == [
        ("a.yaml", "changed"),
        ("gone/deep/b.yaml", "removed"),
        ("new/run.sh", "added"),
    ]
    assert changes[0].diff == "--- a/a.yaml\n+++ b/a.yaml\n@@ -1 +1 @@\n-a: 1\n+a: 2\n"
    assert write(str(tmp_path), NEW, False).changes == changes
    assert set(snapshot(tmp_path)) == {*NEW, "new", "mine.txt", LOCK}
    assert os.access(tmp_path / "new/run.sh", os.X_OK)
    assert compare(str(tmp_path), NEW) == []


def test_compare_does_not_make_the_folder(tmp_path):
    assert {item.action for item in compare(str(tmp_path / "out"), OLD)} == {"added"}
    assert snapshot(tmp_path) == {}


def test_foreign_and_edited_files_need_force(tmp_path):
    written(tmp_path, OLD)
    (tmp_path / "new").mkdir()
    for name in ("a.yaml", "gone/deep/b.yaml", "new/run.sh"):
        (tmp_path / name).write_bytes(b"\xff mine")
    assert refused(tmp_path, NEW) == [
        ("output-file-edited", "a.yaml"),
        ("output-file-edited", "gone/deep/b.yaml"),
        ("output-file-foreign", "new/run.sh"),
    ]
    write(str(tmp_path), NEW, True)
    assert compare(str(tmp_path), NEW) == []


def test_crlf_is_no_edit(tmp_path):
    for path in filter(os.path.isfile, written(tmp_path, OLD).rglob("*")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert compare(str(tmp_path), OLD) == []
    written(tmp_path, NEW)


def test_a_lost_lock_and_a_lost_mode_are_mended(tmp_path):
    (written(tmp_path, NEW) / LOCK).unlink()
    assert [item[:2] for item in write(str(tmp_path), NEW, False).changes] == [(LOCK, "added")]
    (tmp_path / "new/run.sh").chmod(0o644)
    assert [item[:2] for item in write(str(tmp_path), NEW, False).changes] == [("new/run.sh", "changed")]
    assert compare(str(tmp_path), NEW) == []


def test_lock_format_1_keeps_opening(tmp_path):
    (tmp_path / "empty").touch()
    empty = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
    (tmp_path / LOCK).write_text(json.dumps({"version": 1, "files": {"empty": empty}}))
    assert not (written(tmp_path, NEW) / "empty").exists()


@pytest.mark.parametrize(
    "lock",
    [
        "<<<<<<< HEAD",
        "[]",
        {"version": "1", "files": {}},
        {"version": 1, "files": {}, "pending": {"/victim": fingerprint(b"x")}},
        {"version": 1, "files": ["a"]},
        {"version": 1, "files": {"../victim": fingerprint(b"x")}},
        {"version": 1, "files": {".git/config": fingerprint(b"x")}},
    ],
)
def test_a_bad_lock_removes_nothing(tmp_path, lock):
    (tmp_path / "victim").write_text("x")
    out = written(tmp_path / "out", OLD)
    (out / LOCK).write_text(lock if isinstance(lock, str) else json.dumps(lock))
    assert refused(out, NEW) == [("output-lock-unreadable", LOCK)]
    assert [item.action for item in write(str(out), NEW, True).changes] == ["changed", "added"]
    assert (tmp_path / "victim").exists()


@pytest.mark.parametrize("link", ["new", "a.yaml", LOCK])
def test_nothing_is_written_through_a_link(tmp_path, link):
    for name in ("out", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "out" / link).symlink_to(tmp_path / "elsewhere")
    assert refused(tmp_path / "out", NEW, force=True) == [("output-path-blocked", link)]
    assert snapshot(tmp_path / "elsewhere") == {}


def test_nothing_is_pruned_through_a_link(tmp_path):
    out = written(tmp_path / "out", OLD)
    (out / "gone").rename(tmp_path / "moved")
    (out / "gone").symlink_to(tmp_path / "moved")
    written(out, NEW)
    assert (tmp_path / "moved/deep/b.yaml").exists()


def test_bad_paths_are_input_errors(tmp_path):
    with pytest.raises(InputError, match="not a path inside"):
        write(str(tmp_path / "out"), {"../x": ""}, True)
    assert snapshot(tmp_path) == {}
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="not a folder"):
        write(str(tmp_path / "file"), NEW, True)


def test_fluxs_own_folder_is_refused(tmp_path):
    (tmp_path / "flux-system").mkdir()
    assert refused(tmp_path, {"kustomization.yaml": ""}, force=True) == [("output-holds-flux-system", "flux-system")]


def test_runs_at_once_do_not_mix(tmp_path):
    trees = [{f"{run}/{number}": "x" for number in range(20)} | {"shared": str(run)} for run in range(6)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda files: written(tmp_path / "out", files), trees))
    winner = trees[int((tmp_path / "out/shared").read_text())]
    assert snapshot(tmp_path / "out") == snapshot(written(tmp_path / "fresh", winner))
