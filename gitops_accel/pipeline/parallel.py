"""One job for each cluster, on all cores."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

Result = TypeVar("Result")
_FEWEST_FOR_PROCESSES = 4
# Workers inherit the jobs, so parsed files are never pickled.
_jobs: list[Callable[[], Any]] = []


def in_parallel(jobs: Sequence[Callable[[], Result]]) -> list[Result]:
    """The results, in the order of the jobs."""
    workers = min(len(jobs), os.cpu_count() or 1)
    if len(jobs) < _FEWEST_FOR_PROCESSES or workers == 1 or not hasattr(os, "fork"):
        return [job() for job in jobs]
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    sys.stdout.flush()
    _jobs[:] = jobs
    try:
        with ProcessPoolExecutor(workers, get_context("fork")) as pool:
            return list(pool.map(_run, range(len(jobs))))
    finally:
        _jobs.clear()


def _run(index: int) -> Any:
    return _jobs[index]()
