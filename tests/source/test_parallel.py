import os
import time
from functools import partial

import pytest

from gitops_accel.source import parallel
from tests.support import FIXTURES, run, write

HERE = os.getpid()


@pytest.fixture(autouse=True)
def three_cores(monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: 3)


def after_a_worker_has_run(mark):
    while not mark.exists():
        time.sleep(0.01)


def test_results_keep_their_order_and_workers_take_part(tmp_path):
    def job(number):
        (tmp_path / "ran").touch()
        return number, os.getpid()

    jobs = [partial(after_a_worker_has_run, tmp_path / "ran"), *(partial(job, number) for number in range(1000))]
    results = parallel.in_parallel(jobs, "")[1:]
    assert [number for number, _ in results] == list(range(1000))
    assert {pid for _, pid in results} - {HERE}


def test_the_job_of_a_worker_that_dies_is_run_again(tmp_path):
    def job():
        (tmp_path / "ran").touch()
        return "done" if os.getpid() == HERE else os._exit(9)

    assert parallel.in_parallel([partial(after_a_worker_has_run, tmp_path / "ran"), *[job] * 6], "")[1:] == ["done"] * 6


def test_a_failure_in_a_worker_is_raised_here(tmp_path):
    def job():
        (tmp_path / "ran").touch()
        raise LookupError(os.getpid())

    with pytest.raises(LookupError, match=f"^{HERE}$"):
        parallel.in_parallel([partial(after_a_worker_has_run, tmp_path / "ran"), *[job] * 6], "")


def test_a_large_run_says_the_same_on_any_number_of_cores(tmp_path, monkeypatch):
    pending = (FIXTURES / "manifests/bad/notebook.yaml").read_text()
    changes = [
        ("gpu: 1", "gpu: 1"),
        ("image:", "imag:"),
        ("gpu: 1", "gpu.shared: 1"),
        ("spec:", "spec: ["),
        ("1", "\0"),
    ]
    write(tmp_path, {f"{n}.yaml": pending.replace(*changes[n % 5]).replace("research", f"n{n}") for n in range(300)})
    flags = ("--spec", FIXTURES / "specs/mixed.yaml", "--kube-version", "1.24", "--format", "json")
    shared_out = run("validate", ".", *flags, cwd=tmp_path)
    monkeypatch.setattr(parallel, "cores", lambda: 1)
    assert run("validate", ".", *flags, cwd=tmp_path) == shared_out
    for rule in ("unknown-resource-name", "unknown-field", "yaml-syntax", "unreadable-file"):
        assert shared_out.out.count(f'"rule": "{rule}"') == 60
