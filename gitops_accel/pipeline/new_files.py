"""Writing a few files, all or none."""

import os
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from typing import NamedTuple

from gitops_accel.core.finding import InputError


class NewFile(NamedTuple):
    path: str
    content: bytes
    # What it holds today. None for a file that must not exist.
    old: bytes | None = None


def bytes_of(path: str) -> bytes | None:
    if not os.path.lexists(path):
        return None
    if not os.path.isfile(path):
        raise InputError(f"{path} is not a regular file; nothing was written")
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as problem:
        raise InputError(f"cannot read {path}: {problem.strerror}") from problem


def write_all(files: Sequence[NewFile]) -> None:
    with ExitStack() as undo:
        for file in files:
            try:
                if file.old is None:
                    _make_folders(os.path.dirname(file.path), undo)
                    with open(file.path, "xb") as stream:
                        undo.callback(os.remove, file.path)
                        stream.write(file.content)
                elif file.content != file.old:
                    _replace(file.path, file.content)
                    undo.callback(_replace, file.path, file.old)
            except OSError as problem:
                raise InputError(f"cannot write {file.path}: {problem.strerror}; nothing was written") from problem
        undo.pop_all()


def _make_folders(folder: str, undo: ExitStack) -> None:
    if folder and not os.path.isdir(folder):
        _make_folders(os.path.dirname(folder), undo)
        if not os.path.isdir(folder):
            os.mkdir(folder)
            undo.callback(os.rmdir, folder)


def _replace(path: str, content: bytes) -> None:
    """A link stays a link, and a full disk leaves the file whole."""
    path = os.path.realpath(path)
    with tempfile.TemporaryDirectory(dir=os.path.dirname(path), prefix=".gitops-accel-") as folder:
        with open(draft := os.path.join(folder, "draft"), "wb") as stream:
            stream.write(content)
        shutil.copymode(path, draft)
        os.replace(draft, path)
