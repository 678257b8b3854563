import os
import threading
import time
from functools import partial

import pytest

from gitops_accel.source import parallel
from gitops_accel.source.repository import building
from tests.support import FIXTURES, run, write

HERE = os.getpid()


@pytest.fixture(autouse=True)
def three_cores(monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: 3)
    # Those of the test runner, and of other tests' servers, would keep the workers from starting.
    alive = threading.enumerate
    earlier = set(alive()) - {threading.current_thread()}
    monkeypatch.setattr(threading, "enumerate", lambda: [thread for thread in alive() if thread not in earlier])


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


@pytest.fixture
def forks(monkeypatch):
    made, fork = [], os.fork
    monkeypatch.setattr(os, "fork", lambda: made.append(None) or fork())
    return made


def test_nothing_is_forked_while_the_caller_has_another_thread(forks):
    done = threading.Event()
    other = threading.Thread(target=done.wait)
    other.start()
    try:
        assert (parallel.in_parallel([os.getpid] * 9, ""), len(forks)) == ([HERE] * 9, 0)
    finally:
        done.set()
        other.join()
    parallel.in_parallel([os.getpid] * 9, "")
    assert len(forks) == 2


def test_the_threads_that_run_kustomize_do_not_stop_the_workers(forks):
    building.cancel_builds()
    assert building._workers().submit(threading.current_thread).result() in threading.enumerate()
    parallel.in_parallel([os.getpid] * 9, "")
    assert len(forks) == 2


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
