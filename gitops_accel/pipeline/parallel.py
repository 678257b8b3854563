"""One job for each cluster, on all cores."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from gitops_accel.core.progress import counted

Result = TypeVar("Result")
_FEWEST_FOR_PROCESSES = 4
# Workers inherit the jobs, so parsed files are never pickled.
_jobs: list[Callable[[], Any]] = []
_is_working = _was_interrupted = False


def in_parallel(jobs: Sequence[Callable[[], Result]]) -> list[Result]:
    """The results, in the order of the jobs."""
    workers = min(len(jobs), os.cpu_count() or 1)
    if len(jobs) < _FEWEST_FOR_PROCESSES or workers == 1 or not hasattr(os, "fork"):
        return [job() for job in (counted("clusters", jobs, len(jobs)) if len(jobs) > 1 else jobs)]
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    sys.stdout.flush()
    _jobs[:] = jobs
    try:
        with ProcessPoolExecutor(workers, get_context("fork"), _start_worker) as pool:
            return list(counted("clusters", pool.map(_run, range(len(jobs))), len(jobs)))
    finally:
        _jobs.clear()


def _start_worker() -> None:
    import signal

    signal.signal(signal.SIGINT, _interrupt)


def _interrupt(*_: object) -> None:
    """Ctrl-C ends a job and those after it. Between jobs it would print a traceback."""
    global _was_interrupted
    _was_interrupted = True
    if _is_working:
        raise KeyboardInterrupt


def _run(index: int) -> Any:
    global _is_working
    try:
        _is_working = True
        if _was_interrupted:
            raise KeyboardInterrupt
        return _jobs[index]()
    finally:
        _is_working = False
