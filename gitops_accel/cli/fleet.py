"""One job for each cluster, on all cores, printed in the config's order."""

import io
import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr, redirect_stdout

from gitops_accel.cli.output import CANNOT_RUN, say, show
from gitops_accel.core.finding import InputError

_FEWEST_FOR_PROCESSES = 4


def run_all(jobs: Sequence[Callable[[], int]]) -> int:
    if len(jobs) < _FEWEST_FOR_PROCESSES:
        results = list(map(_captured, jobs))
    else:
        with ProcessPoolExecutor(min(len(jobs), os.cpu_count() or 1)) as pool:
            results = list(pool.map(_captured, jobs))
    for _, out, err in results:
        show(out)
        sys.stdout.flush()
        sys.stderr.write(err)
    return max(code for code, _, _ in results)


def _captured(job: Callable[[], int]) -> tuple[int, str, str]:
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        try:
            code = job()
        except InputError as problem:
            say(f"gitops-accel: {problem}")
            code = CANNOT_RUN
    return code, out.getvalue(), err.getvalue()
