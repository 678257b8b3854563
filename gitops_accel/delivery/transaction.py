"""Changing a folder's files so that a failure undoes all, and a kill leaves each file whole."""

import fcntl
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

from gitops_accel.delivery.lock import STAGING
from gitops_accel.delivery.survey import Edit


def _make_folders(path: str, made: list[str]) -> None:
    if path and not os.path.isdir(path):
        _make_folders(os.path.dirname(path), made)
        try:
            os.mkdir(path)
            made.append(path)
        except FileExistsError:
            if not os.path.isdir(path):
                raise


def _remove_if_empty(folders: Iterable[str]) -> None:
    for path in folders:
        with suppress(OSError):
            os.rmdir(path)


@contextmanager
def held(folder: str, writing: bool) -> Iterator[None]:
    """Wait for other runs on this folder, and keep them out. A writer makes the folder, and unmakes it on failure."""
    made: list[str] = []
    with ExitStack() as stack:
        try:
            while True:
                if writing:
                    _make_folders(folder, made)
                descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
                stack.callback(os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_EX if writing else fcntl.LOCK_SH)
                # The run that we waited for may have failed and removed the folder.
                if os.path.isdir(folder) and os.path.samestat(os.fstat(descriptor), os.stat(folder)):
                    break
            yield
        except BaseException:
            _remove_if_empty(reversed(made))
            raise


def clear_staging(folder: str) -> None:
    staging = os.path.join(folder, STAGING)
    if os.path.islink(staging):
        os.unlink(staging)
    elif os.path.exists(staging):
        shutil.rmtree(staging)


def remove_empty_parents(folder: str, paths: Iterable[str]) -> None:
    for parts in (path.split("/") for path in paths):
        _remove_if_empty(os.path.join(folder, *parts[:count]) for count in range(len(parts) - 1, 0, -1))


def _stage(path: str, content: bytes, executable: bool) -> None:
    with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o777 if executable else 0o666), "wb") as file:
        file.write(content)


def apply(folder: str, edits: Sequence[Edit]) -> None:
    """All that needs disk space happens first, aside. Then come only renames, in the order of `edits`."""
    staging = os.path.join(folder, STAGING)
    made: list[str] = []
    begun: dict[str, str | None] = {}
    os.mkdir(staging)
    try:
        _stage(os.path.join(staging, ".gitignore"), b"*\n", executable=False)
        for number, (path, old, new) in enumerate(edits):
            if new is not None:
                _stage(os.path.join(staging, f"{number}.new"), new, executable=path.endswith(".sh"))
            if old is not None:
                shutil.copy2(os.path.join(folder, path), os.path.join(staging, f"{number}.old"))
        for number, (path, old, new) in enumerate(edits):
            target = os.path.join(folder, path)
            _make_folders(os.path.dirname(target), made)
            begun.setdefault(target, None if old is None else os.path.join(staging, f"{number}.old"))
            if new is None:
                os.unlink(target)
            else:
                os.replace(os.path.join(staging, f"{number}.new"), target)
    except BaseException:
        _undo(begun)
        _remove_if_empty(reversed(made))
        raise
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _undo(begun: dict[str, str | None]) -> None:
    # The interim lock is restored last. If undoing fails, it stays, and the next run mends the tree.
    for target, backup in reversed(begun.items()):
        if backup:
            os.replace(backup, target)
        else:
            with suppress(FileNotFoundError):
                os.unlink(target)
