"""The lock file: which files in a folder are ours, and what we wrote in them."""

import hashlib
import json
from collections.abc import Mapping

LOCK = ".gitops-accel.lock"
STAGING = ".gitops-accel.tmp"
_VERSION = 1


class LaterFormat(ValueError):
    """A later release wrote the lock."""


def fingerprint(content: bytes) -> str:
    """The same for a checkout with CRLF line ends."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def is_tree_path(path: str) -> bool:
    """Whether `path` stays inside the folder, and clear of Git's files and the writer's own."""
    parts = path.lower().split("/")
    return path.isprintable() and "\\" not in path and {"", ".", "..", ".git", LOCK, STAGING}.isdisjoint(parts)


def format_lock(files: Mapping[str, str], pending: Mapping[str, str] | None = None) -> bytes:
    """`pending` holds what a run is about to write, so that its files are still known as ours if it is killed."""
    content = {"version": _VERSION, "files": files} | ({"pending": pending} if pending else {})
    return f"{json.dumps(content, indent=2, sort_keys=True)}\n".encode()


def parse_lock(content: bytes) -> dict[str, set[str]]:
    """The fingerprints that are ours, by path. A ValueError says what is wrong with the lock."""
    try:
        lock = json.loads(content)
    except (ValueError, RecursionError):
        raise ValueError("is not valid JSON") from None
    version = lock.get("version") if isinstance(lock, dict) else None
    if type(version) is int and version > _VERSION:
        raise LaterFormat(f"has format {version}, and this reads {_VERSION}")
    if not isinstance(lock, dict) or "files" not in lock:
        raise ValueError("has no list of files")
    if version != _VERSION:
        raise ValueError(f"is not in format {_VERSION}")
    ours: dict[str, set[str]] = {}
    for table in (lock["files"], lock.get("pending", {})):
        if not isinstance(table, dict) or not all(isinstance(value, str) for value in table.values()):
            raise ValueError("has a list of files in the wrong form")
        for path, value in table.items():
            if not is_tree_path(path):
                raise ValueError(f"names {path!r}, which is not a path of the tree")
            ours.setdefault(path, set()).add(value)
    return ours
