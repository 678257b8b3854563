"""Writing a few files, all or none."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from gitops_accel.core.finding import InputError
from gitops_accel.core.wording import join
from gitops_accel.source.disk import make_folders, remove_if_empty, save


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
    made: list[str] = []
    written: list[NewFile] = []
    try:
        for file in (file for file in files if file.content != file.old):
            _write(file, made)
            written.append(file)
    except BaseException as problem:
        left = [file.path for file in reversed(written) if not _take_back(file)]
        remove_if_empty(reversed(made))
        if isinstance(problem, InputError):
            raise InputError(f"{problem}; {'only ' + join(left) if left else 'nothing'} was written") from problem
        raise


def _write(file: NewFile, made: list[str]) -> None:
    try:
        make_folders(os.path.dirname(file.path), made)
        if not save(file.path, file.content, (file.old, file.content)):
            raise InputError(f"{file.path} has changed since it was read")
    except OSError as problem:
        raise InputError(f"cannot write {file.path}: {problem.strerror}") from problem


def _take_back(file: NewFile) -> bool:
    try:
        if file.old is not None:
            return save(file.path, file.old, (file.content,))
        os.remove(file.path)
    except OSError:
        return False
    return True
