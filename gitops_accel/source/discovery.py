"""The files that a list of paths stands for."""

import os
from collections.abc import Iterable, Iterator

from gitops_accel.core.finding import InputError

SUFFIXES = (".yaml", ".yml", ".json")
_SKIPPED_FOLDERS = frozenset({"node_modules", "__pycache__"})


def find_files(paths: Iterable[str]) -> list[str]:
    """Named files, and the YAML and JSON under named folders, once each and spelt as they were given."""
    found: dict[str, str] = {}
    for path in paths:
        if not os.path.exists(path):
            raise InputError(f"cannot read {path}: no such file or folder")
        for file in _walk(path) if os.path.isdir(path) else [path]:
            found.setdefault(os.path.abspath(file), file)
    return list(found.values())


def _walk(top: str) -> Iterator[str]:
    def refuse(problem: OSError) -> None:
        raise InputError(f"cannot read {problem.filename}: {problem.strerror}")

    for folder, subfolders, names in os.walk(top, onerror=refuse):
        subfolders[:] = sorted(name for name in subfolders if name[0] != "." and name not in _SKIPPED_FOLDERS)
        for name in sorted(names):
            if name.lower().endswith(SUFFIXES) and name[0] != ".":
                path = os.path.join(folder, name)
                yield path.removeprefix("./") if top == "." else path
