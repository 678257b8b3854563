"""The command line: `gitops-accel COMMAND …`."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from gitops_accel.cli.arguments import build_parser
from gitops_accel.cli.output import CANNOT_RUN, is_terminal, say, show
from gitops_accel.core.finding import InputError

_OBJECTS_PER_COLLECTION = 700_000
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        # Python has None for a stream that the shell closed.
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    if argv is not None:
        return _guarded(argv)
    if sys.getfilesystemencoding() != "utf-8" and not sys.flags.utf8_mode and os.name == "posix":
        # Manifests name files in UTF-8, and Python fixes the encoding of paths as it starts.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    # Nearly all that a run makes lives to its end, so collecting often, or at exit, only takes time.
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    code = _guarded(sys.argv[1:])
    gc.freeze()
    return code


def _guarded(argv: Sequence[str]) -> int:
    try:
        return _run(argv)
    except InputError as problem:
        say(f"gitops-accel: {problem}")
        return CANNOT_RUN
    except KeyboardInterrupt:
        if building := sys.modules.get("gitops_accel.source.repository.building"):
            building.cancel_builds()
        return _INTERRUPTED
    except BrokenPipeError:
        return _PIPE_CLOSED
    except Exception as crash:
        if os.environ.get("GITOPS_ACCEL_DEBUG"):
            raise
        say(f"gitops-accel: internal error: {type(crash).__name__}: {crash}")
        say("This is a bug. Set GITOPS_ACCEL_DEBUG=1 for a traceback to report.")
        return CANNOT_RUN


def _run(argv: Sequence[str]) -> int:
    try:
        arguments = build_parser(argv[0] if argv else "").parse_args(argv)
    except SystemExit:
        # The help is still in the buffer.
        show("")
        raise
    command = import_module(f"gitops_accel.cli.{arguments.command}")
    is_typed_in = "-" in argv and sys.stdin.isatty()
    if not is_terminal(sys.stderr) or is_typed_in or os.name != "posix":
        return int(command.run(arguments))
    from gitops_accel.cli import progress

    with progress.shown():
        return int(command.run(arguments))
