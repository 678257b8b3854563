"""Paths, at a cost that suits thousands of files."""

import os
from collections.abc import Iterable


def absolute(path: str) -> str:
    return absolutes([path])[0]


def absolutes(paths: Iterable[str]) -> list[str]:
    """As `os.path.abspath` gives them, in a fraction of its time."""
    if os.sep != "/":
        return list(map(os.path.abspath, paths))
    folder = os.getcwd().rstrip("/")
    return [os.path.normpath(path if path[:1] == "/" else f"{folder}/{path}") for path in paths]
