"""Results go to stdout, and progress to stderr."""

import os
import sys

CLEAN, FINDINGS, CANNOT_RUN = 0, 1, 2


def show(text: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    sys.stdout.write(text.encode(encoding, "replace").decode(encoding))


def say(line: str) -> None:
    print(line, file=sys.stderr)


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
