"""Results go to stdout, and progress to stderr."""

import os
import sys
from contextlib import suppress
from typing import TextIO

from gitops_accel.core.finding import InputError
from gitops_accel.report.escaping import printable_lines

CLEAN, FINDINGS, CANNOT_RUN = 0, 1, 2
STDERR = 2
_status = ""


def show(text: str | bytes) -> None:
    """Bytes go out as they are, where the stream takes any."""
    status_line("")
    encoding = sys.stdout.encoding or "utf-8"
    try:
        if isinstance(text, str):
            sys.stdout.write(text.encode(encoding, "replace").decode(encoding))
        elif hasattr(sys.stdout, "buffer"):
            sys.stdout.buffer.write(text)
        else:
            sys.stdout.write(text.decode(errors="replace"))
        sys.stdout.flush()
    except OSError as problem:
        _discard(sys.stdout)
        if isinstance(problem, BrokenPipeError):
            raise
        raise InputError(f"cannot write to standard output: {problem.strerror}") from problem


def say(line: str) -> None:
    """A run does not fail because nobody listens."""
    status_line("")
    try:
        print(printable_lines(line), file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def status_line(text: str) -> None:
    """Replaces the line that the last call left on the terminal. A signal handler may call it."""
    global _status
    if text != _status:
        _status = text
        with suppress(OSError):
            os.write(STDERR, f"\r{text}\x1b[K".encode())


def _discard(stream: TextIO) -> None:
    """Python would complain when it flushes the stream at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def wants_colour() -> bool:
    return is_terminal(sys.stdout) and not os.environ.get("NO_COLOR")
