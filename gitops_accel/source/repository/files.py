"""The inputs and the disk behind them, as one tree. A generated tree is checked before it is on disk."""

import os
from collections.abc import Iterable

from gitops_accel.source.kustomizations import folders_above


class Files:
    def __init__(self, unwritten: Iterable[str] = ()) -> None:
        """`unwritten` are the absolute paths of inputs that are not on disk. Their folders hide the disk's."""
        self._unwritten = set(unwritten)
        self._names: dict[str, set[str]] = {}
        for path in self._unwritten:
            for folder in folders_above(path):
                self._names.setdefault(folder, set()).add(os.path.basename(path))
                path = folder

    def is_file(self, path: str) -> bool:
        return path in self._unwritten or os.path.isfile(path)

    def is_folder(self, path: str) -> bool:
        return path in self._names or os.path.isdir(path)

    def inside(self, folder: str) -> list[str]:
        try:
            names = self._names.get(folder) or os.listdir(folder)
        except OSError:
            return []
        return [os.path.join(folder, name) for name in sorted(names) if not name.startswith(".")]
