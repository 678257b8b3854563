"""What writing a tree would change in a folder, and what stands in the way. Reads only."""

import os
import stat
from collections.abc import Iterator
from typing import NamedTuple

from gitops_accel.core.field import Span
from gitops_accel.core.finding import Finding, InputError, error
from gitops_accel.delivery.lock import LOCK, LaterFormat, fingerprint, format_lock, is_tree_path, parse_lock

_MOVE = "move it away, or choose another output folder"


class Edit(NamedTuple):
    path: str
    # None where there is no file.
    old: bytes | None
    new: bytes | None


def mode_of(folder: str, path: str) -> int:
    """0 where there is nothing."""
    try:
        return os.lstat(os.path.join(folder, path)).st_mode
    except (FileNotFoundError, NotADirectoryError):
        return 0


def in_the_way(folder: str, path: str) -> tuple[str, int] | None:
    """The first step of a file's path that is a link or of the wrong kind, and its mode."""
    parts = path.split("/")
    for count in range(1, len(parts) + 1):
        step = "/".join(parts[:count])
        if not (mode := mode_of(folder, step)):
            break
        if not (stat.S_ISREG if step == path else stat.S_ISDIR)(mode):
            return step, mode
    return None


def content_of(folder: str, path: str) -> bytes | None:
    """For a path with nothing in its way."""
    try:
        with open(os.path.join(folder, path), "rb") as file:
            return file.read()
    except FileNotFoundError:
        return None


class Survey:
    def __init__(self, folder: str, files: dict[str, str]) -> None:
        self.folder = folder
        self.edits: list[Edit] = []
        # What `force` overrides, and what it does not.
        self.conflicts: list[Finding] = []
        self.obstacles: list[Finding] = []
        # Paths that were ours and have left the tree.
        self.retired: list[str] = []
        self._intact: dict[str, str] = {}
        if outside := [path for path in files if not is_tree_path(path)]:
            raise InputError(f"cannot write {outside[0]!r}: it is not a path inside {folder}")
        wanted = {path: text.encode() for path, text in files.items()}
        self._fingerprints = {path: fingerprint(content) for path, content in wanted.items()}
        old_lock, ours = self._read_lock()
        self._leaving = ours.keys() - wanted.keys()
        for path in sorted(wanted.keys() | ours.keys()):
            self._look_at(path, wanted.get(path), ours.get(path))
        self.lock = Edit(LOCK, old_lock, format_lock(self._fingerprints))
        if "kustomization.yaml" in files and os.path.isdir(os.path.join(folder, "flux-system")):
            message = (
                "the folder holds flux-system/, which Flux would prune once the tree's kustomization.yaml omits it"
            )
            hint = "generate into a subfolder, and set delivery.path to that"
            self.obstacles.append(self._refusal("output-holds-flux-system", "flux-system", message, hint))

    @property
    def lock_is_stale(self) -> bool:
        return fingerprint(self.lock.old or b"") != fingerprint(self.lock.new or b"")

    def interim_lock(self) -> bytes:
        return format_lock(self._intact, self._fingerprints)

    def _refusal(self, rule: str, path: str, message: str, hint: str) -> Finding:
        return error(rule, Span(os.path.join(self.folder, path)), message, hint)

    def _block(self, path: str, step: str, mode: int) -> None:
        needed = "a file" if step == path else "a folder"
        found = "is a link, and nothing is written through one" if stat.S_ISLNK(mode) else f"is not {needed}"
        if (obstacle := self._refusal("output-path-blocked", step, f"{step} {found}", _MOVE)) not in self.obstacles:
            self.obstacles.append(obstacle)

    def _makes_way(self, step: str, mode: int) -> bool:
        """Whether it is a file of ours that leaves the tree, or a folder of nothing but those."""
        if not stat.S_ISDIR(mode):
            return stat.S_ISREG(mode) and step in self._leaving
        was_ours = any(path.startswith(f"{step}/") for path in self._leaving)
        return was_ours and all(self._makes_way(path, mode_of(self.folder, path)) for path in self._inside(step))

    def _inside(self, step: str) -> Iterator[str]:
        return (f"{step}/{name}" for name in os.listdir(os.path.join(self.folder, step)))

    def _read_lock(self) -> tuple[bytes | None, dict[str, set[str]]]:
        if blocked := in_the_way(self.folder, LOCK):
            self._block(LOCK, *blocked)
        if blocked or (content := content_of(self.folder, LOCK)) is None:
            return None, {}
        try:
            return content, parse_lock(content)
        except LaterFormat as problem:
            raise InputError(f"{os.path.join(self.folder, LOCK)} {problem}; upgrade gitops-accel") from None
        except ValueError as problem:
            hint = "restore it from Git, or pass --force to write the tree anew without removing any file"
            self.conflicts.append(self._refusal("output-lock-unreadable", LOCK, f"{LOCK} {problem}", hint))
            return content, {}

    def _look_at(self, path: str, new: bytes | None, ours: set[str] | None) -> None:
        if blocked := in_the_way(self.folder, path):
            if new is not None:
                if not self._makes_way(*blocked):
                    self._block(path, *blocked)
                self.edits.append(Edit(path, None, new))
            return
        if new is None:
            self.retired.append(path)
        if (old := content_of(self.folder, path)) is None:
            self.edits += [] if new is None else [Edit(path, None, new)]
            return
        found = fingerprint(old)
        current = found == self._fingerprints.get(path)
        if not current or (path.endswith(".sh") and not mode_of(self.folder, path) & stat.S_IXUSR):
            self.edits.append(Edit(path, old, new))
        if current or found in (ours or ()):
            self._intact[path] = found
        elif ours:
            # Still listed, so that a forced run that is killed does not disown the file.
            self._intact[path] = min(ours)
            hint = f"move the change into the spec, then pass --force to {'remove' if new is None else 'overwrite'} it"
            self.conflicts.append(self._refusal("output-file-edited", path, f"{path} was edited by hand", hint))
        elif not any(item.rule == "output-lock-unreadable" for item in self.conflicts):
            message, hint = f"{path} was not written by gitops-accel", f"{_MOVE}; --force overwrites it"
            self.conflicts.append(self._refusal("output-file-foreign", path, message, hint))
