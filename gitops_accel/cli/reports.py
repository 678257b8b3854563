"""A verdict on stdout in one format, and in files in any others."""

import errno
import os
from argparse import Namespace
from collections.abc import Iterable
from importlib import import_module

from gitops_accel.cli.output import say, show, wants_colour
from gitops_accel.core.finding import InputError
from gitops_accel.pipeline.checking.validate import Verdict
from gitops_accel.report.findings import as_json, as_text, notices, summary_line

_OPEN_FILES = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/")


def protect(inputs: Iterable[str | None], arguments: Namespace) -> None:
    """Refuse a report that would take the place of one of these files."""
    reports = {os.path.realpath(path): path for _, path in arguments.report}
    for path in map(os.path.realpath, filter(None, inputs)) if reports else ():
        if path in reports:
            raise InputError(f"--report would overwrite {reports[path]}, which this run reads; name another file")


def publish(verdict: Verdict, arguments: Namespace) -> None:
    """The files come first, so a closed pipe loses none; one that cannot be written does not lose the log."""
    paths = [os.path.abspath(path) for _, path in arguments.report]
    if len(set(paths)) < len(paths):
        raise InputError("two reports name the same file; give each --report its own")
    protect(verdict.objects_by_file, arguments)
    failures = [_write(path, _rendered(verdict, name, arguments.strict)) for name, path in arguments.report]
    show(_rendered(verdict, arguments.format, arguments.strict, wants_colour()))
    if arguments.format == "gitlab":
        # That format has no place for what was not checked.
        say("\n".join([*notices(verdict), summary_line(verdict)]))
    if any(failures):
        raise InputError("; ".join(filter(None, failures)))


def _rendered(verdict: Verdict, name: str, strict: bool, colour: bool = False) -> str:
    if name == "text":
        return as_text(verdict, colour)
    if name == "json":
        return as_json(verdict)
    return str(import_module(f"gitops_accel.report.{name}").render(verdict, strict))


def _write(path: str, text: str) -> str | None:
    """What went wrong, if anything did."""
    try:
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        if not _replaced(path, content := text.encode()):
            with open(path, "wb") as file:
                file.write(content)
    except FileExistsError as problem:
        return f"cannot write {path}: {problem.filename} is not a folder"
    except OSError as problem:
        return f"cannot write {path}: {problem.strerror}"
    return None


def _replaced(path: str, content: bytes) -> bool:
    """False for what can only be written in place: a pipe, a device, a mounted file, or one in a read-only folder."""
    from gitops_accel.source.disk import save
    from gitops_accel.source.rewriting import why_not_replaceable

    if os.path.abspath(path).startswith(_OPEN_FILES) or not os.path.basename(path):
        return False
    if os.path.exists(path) and (not os.path.isfile(path) or why_not_replaceable(os.path.realpath(path))):
        return False
    try:
        return save(path, content)
    except OSError as problem:
        if problem.errno in (errno.EBUSY, errno.EPERM):
            return False
        raise
