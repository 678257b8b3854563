"""The command line: `gitops-accel COMMAND …`."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from gitops_accel.cli.arguments import build_parser
from gitops_accel.cli.output import CANNOT_RUN, say
from gitops_accel.core.finding import InputError

_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    try:
        code: int = import_module(f"gitops_accel.cli.{arguments.command}").run(arguments)
        sys.stdout.flush()
    except InputError as problem:
        say(f"gitops-accel: {problem}")
        return CANNOT_RUN
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python would complain when it flushes stdout at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except Exception as crash:
        if os.environ.get("GITOPS_ACCEL_DEBUG"):
            raise
        say(f"gitops-accel: internal error: {type(crash).__name__}: {crash}")
        say("This is a bug. Set GITOPS_ACCEL_DEBUG=1 for a traceback to report.")
        return CANNOT_RUN
    return code
