"""One line on the terminal that says what a long run is doing."""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from gitops_accel.cli.output import STDERR, status_line
from gitops_accel.core.progress import listeners

QUIET_SECONDS, _REDRAW_SECONDS = 1.0, 0.2


@contextmanager
def shown() -> Iterator[None]:
    """A timer draws it. A thread would be unsafe to fork, and a worker inherits no timer."""
    started, activities = time.monotonic(), dict[str, str]()

    def note(activity: str, count: str | None) -> None:
        if count is None:
            activities.pop(activity, None)
        else:
            activities[activity] = count

    def draw(*_: object) -> None:
        text = ", ".join(f"{activity} {count}".rstrip() for activity, count in activities.items())
        with suppress(OSError):
            # A line that wrapped could not be erased.
            width = os.get_terminal_size(STDERR).columns or 80
            status_line(f"[{time.monotonic() - started:.0f} s] {text}"[: width - 1] if text else "")

    listeners.append(note)
    former = signal.signal(signal.SIGALRM, draw)
    signal.setitimer(signal.ITIMER_REAL, QUIET_SECONDS, _REDRAW_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, former)
        listeners.remove(note)
        status_line("")
