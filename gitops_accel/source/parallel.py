"""Jobs on all cores. Workers are forked and inherit the jobs, so only results are pickled.

The standard library's pools take longer to import than a hook has, and leave the calling process idle.
"""

import gc
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NoReturn, TypeVar

from gitops_accel.core import progress

Result = TypeVar("Result")
Item = TypeVar("Item")
# All tickets are written before any is read, so they must fit in the smallest pipe.
_MOST_TICKETS = 256
_JOBS_PER_WORKER = 2
# Starts the name of each thread of ours. Their owners see to it that a forked process does without them.
OWN_THREADS = "gitops-accel"
_is_shared_out = False


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def shares(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def in_parallel(
    jobs: Sequence[Callable[[], Result]], activity: str, are_batches: bool = False, may_fork: bool = True
) -> list[Result]:
    """The results, in the order of the jobs. The first job runs in this process.

    A job that fails in a worker is run again here, so that it raises what it would on one core.
    """
    if len(jobs) < 2 and not are_batches:
        return [job() for job in jobs]

    def starting(index: int) -> None:
        if len(jobs) > 1:
            progress.tell(activity, f"{100 * index // len(jobs)}%" if are_batches else f"{index}/{len(jobs)}")

    workers = min(cores(), len(jobs) // _JOBS_PER_WORKER)
    with progress.during(activity):
        done = _shared_out(jobs, workers, starting) if workers > 1 and may_fork and _may_fork() else {}
        for index in (index for index in range(len(jobs)) if index not in done):
            starting(index)
            done[index] = jobs[index]()
    return [done[index] for index in range(len(jobs))]


def _may_fork() -> bool:
    """Not beside a caller's thread: a lock that it holds would stay locked in the worker for ever."""
    if _is_shared_out or not hasattr(os, "fork"):
        return False
    threading = sys.modules.get("threading")
    return threading is None or all(
        thread is threading.current_thread() or thread.name.startswith(OWN_THREADS) for thread in threading.enumerate()
    )


def _shared_out(
    jobs: Sequence[Callable[[], Result]], workers: int, starting: Callable[[int], None]
) -> dict[int, Result]:
    import pickle
    import signal

    global _is_shared_out
    batches = shares(range(1, len(jobs)), len(jobs) // _MOST_TICKETS + 1)
    tickets, booth = os.pipe()
    os.write(booth, bytes(range(len(batches))))
    os.close(booth)

    def drawn() -> Iterator[int]:
        while ticket := os.read(tickets, 1):
            yield from batches[ticket[0]]

    children: dict[int, int] = {}
    _is_shared_out = True
    # A collection in a worker would copy every page that it shares.
    gc.freeze()
    try:
        with suppress(OSError):
            for _ in range(workers - 1):
                _start_worker(jobs, drawn, children)
        done = {0: jobs[0]()}
        for index in drawn():
            starting(index)
            done[index] = jobs[index]()
        starting(len(jobs) - 1)
        for answers in children.values():
            with open(answers, "rb", closefd=False) as stream, suppress(EOFError, pickle.UnpicklingError):
                while True:
                    index, result = pickle.load(stream)
                    done[index] = result
        return done
    except BaseException:
        for child in children:
            os.kill(child, signal.SIGINT)
        raise
    finally:
        _is_shared_out = False
        gc.unfreeze()
        for descriptor in (tickets, *children.values()):
            os.close(descriptor)
        for child in children:
            with suppress(ChildProcessError):
                os.waitpid(child, 0)


def _start_worker(
    jobs: Sequence[Callable[[], Any]], drawn: Callable[[], Iterator[int]], children: dict[int, int]
) -> None:
    answers, outlet = os.pipe()
    try:
        if (child := os.fork()) == 0:
            _work(jobs, drawn(), outlet, [answers, *children.values()])
        children[child] = answers
    except OSError:
        os.close(answers)
        raise
    finally:
        os.close(outlet)


def _work(jobs: Sequence[Callable[[], Any]], indexes: Iterator[int], outlet: int, foreign: list[int]) -> NoReturn:
    """Results are sent at the end: until then, nobody reads."""
    try:
        import pickle

        parent, results = os.getppid(), []
        progress.listeners.clear()
        for descriptor in foreign:
            os.close(descriptor)
        for index in indexes:
            if os.getppid() != parent:
                break
            with suppress(Exception):
                results.append(pickle.dumps((index, jobs[index]()), pickle.HIGHEST_PROTOCOL))
        with open(outlet, "wb") as stream:
            stream.writelines(results)
    finally:
        os._exit(0)
