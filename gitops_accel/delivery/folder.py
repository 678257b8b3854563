"""Comparing a tree with a folder, and writing it there."""

import difflib
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Literal, NamedTuple

from gitops_accel.core.finding import Finding, InputError
from gitops_accel.delivery import transaction
from gitops_accel.delivery.survey import Edit, Survey
from gitops_accel.source.disk import locked, make_folders, remove_if_empty

_ATTEMPTS = 100


class Change(NamedTuple):
    # Relative to the folder.
    path: str
    action: Literal["added", "changed", "removed"]
    diff: str


class Outcome(NamedTuple):
    changes: list[Change]
    # With any of these, nothing was written.
    refusals: list[Finding]


@contextmanager
def held(folder: str, writing: bool) -> Iterator[None]:
    """This run's turn at the folder, from reading its record to `write` or `compare`.

    A writer first undoes what a killed run has left. It makes the folder, and unmakes it if it stays empty.
    """
    made: list[str] = []
    with ExitStack() as stack:
        try:
            with _as_input_error("write" if writing else "read", folder):
                if writing:
                    _take(folder, made, stack)
                    transaction.recover(folder)
                elif os.path.lexists(folder):
                    stack.enter_context(locked(folder, shared=True))
            yield
        finally:
            remove_if_empty(reversed(made))


def _take(folder: str, made: list[str], stack: ExitStack) -> None:
    """Another run may fail meanwhile, and remove the folders that it made."""
    for attempts_left in reversed(range(_ATTEMPTS)):
        try:
            make_folders(folder, made)
            descriptor = stack.enter_context(locked(folder))
            if os.path.samestat(os.fstat(descriptor), os.stat(folder)):
                return
        except FileNotFoundError:
            if not attempts_left:
                raise
    raise InputError(f"cannot write {folder}: something else keeps replacing it")


def compare(folder: str, files: dict[str, str]) -> list[Change]:
    """What `write` would change. The lock file is listed only when nothing else differs."""
    with _as_input_error("read", folder):
        return _changes(Survey(folder, files))


def write(folder: str, files: dict[str, str], force: bool) -> Outcome:
    with _as_input_error("write", folder):
        survey = Survey(folder, files)
        if refusals := survey.obstacles + ([] if force else survey.conflicts):
            return Outcome([], refusals)
        if changes := _changes(survey):
            transaction.apply(folder, survey)
        transaction.remove_empty_parents(folder, survey.retired)
        return Outcome(changes, [])


@contextmanager
def _as_input_error(verb: str, folder: str) -> Iterator[None]:
    try:
        yield
    except OSError as problem:
        place = problem.filename2 or problem.filename or folder
        reason = "it is not a folder" if isinstance(problem, FileExistsError) else problem.strerror or problem
        raise InputError(f"cannot {verb} {place}: {reason}") from problem


def _changes(survey: Survey) -> list[Change]:
    return [_change(edit) for edit in survey.edits or ([survey.lock] if survey.lock_is_stale else [])]


def _lines(content: bytes | None) -> list[str]:
    return [line.decode(errors="replace") for line in (content or b"").replace(b"\r\n", b"\n").splitlines(True)]


def _change(edit: Edit) -> Change:
    path, old, new = edit
    names = ("/dev/null" if old is None else f"a/{path}", "/dev/null" if new is None else f"b/{path}")
    lines = difflib.unified_diff(_lines(old), _lines(new), *names)
    diff = "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
    if old is None or new is None:
        return Change(path, "added" if old is None else "removed", diff)
    return Change(path, "changed", diff or f"--- a/{path}\n+++ b/{path}\nold mode 100644\nnew mode 100755\n")
