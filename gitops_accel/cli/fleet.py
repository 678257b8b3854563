"""One job for each cluster, on all cores, printed in the config's order."""

import io
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from functools import partial

from gitops_accel.cli.output import CANNOT_RUN, say, show, wants_colour
from gitops_accel.core.finding import InputError
from gitops_accel.source.parallel import in_parallel

# The exit code, stdout and stderr.
_Printed = tuple[int, str, str]


class _Terminal(io.StringIO):
    def isatty(self) -> bool:
        return True


def run_all(jobs: Sequence[Callable[[], int]]) -> int:
    # The first job imports, reads and compiles what all need, so the workers inherit that.
    first = _captured(jobs[0])
    others: list[Callable[[], _Printed]] = [partial(_captured, job) for job in jobs[1:]]
    results = in_parallel([lambda: first, *others], "clusters")
    for _, out, err in results:
        show(out)
        if err:
            say(err.removesuffix("\n"))
    return max(code for code, _, _ in results)


def _captured(job: Callable[[], int]) -> _Printed:
    out, err = _Terminal() if wants_colour() else io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        try:
            code = job()
        except InputError as problem:
            say(f"gitops-accel: {problem}")
            code = CANNOT_RUN
    return code, out.getvalue(), err.getvalue()
