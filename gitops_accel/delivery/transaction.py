"""Changing a folder's files all or none. What a failure or a kill interrupts is undone, at once or by the next run.

All that needs disk space happens first, aside. The first rename puts an interim lock in place, and the last the new
one. So a run is unfinished for just as long as the lock is the first entry of its journal.
"""

import json
import os
import shutil
import stat
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from gitops_accel.delivery.lock import LOCK, STAGING, fingerprint, is_tree_path
from gitops_accel.delivery.survey import Edit, Survey, content_of, in_the_way, mode_of
from gitops_accel.source.disk import make_folders, remove_if_empty, sync_folder, write_draft

_JOURNAL = f"{STAGING}/journal"


class _Entry(NamedTuple):
    path: str
    # Fingerprints; empty where there is no file.
    old: str
    new: str


def apply(folder: str, survey: Survey) -> None:
    # Removals come first, as a file may make way for a folder.
    edits = [survey.lock._replace(new=survey.interim_lock()), *sorted(survey.edits, key=lambda e: e.new is not None)]
    try:
        _stage(folder, edits, survey.lock.new or b"")
        for number, (path, _, new) in enumerate(edits):
            _put(folder, path, None if new is None else f"{STAGING}/{number}.new")
            if path == LOCK:
                sync_folder(folder)
        _put(folder, LOCK, f"{STAGING}/lock")
        sync_folder(folder)
    finally:
        # If undoing fails too, the journal stays for the next run.
        with suppress(OSError):
            recover(folder)


def _stage(folder: str, edits: Sequence[Edit], lock: bytes) -> None:
    make_folders(staging := os.path.join(folder, STAGING), [])
    write_draft(os.path.join(staging, ".gitignore"), b"*\n", sync=False)
    for number, (path, old, new) in enumerate(edits):
        if new is not None:
            # A power cut must spare what was there, and the lock and the record at the top. The spec gives the rest.
            is_synced = old is not None or "/" not in path
            mode = 0o777 if path.endswith(".sh") else 0o666
            write_draft(os.path.join(staging, f"{number}.new"), new, mode, sync=is_synced)
        if old is not None:
            target, backup = os.path.join(folder, path), os.path.join(staging, f"{number}.old")
            try:
                os.link(target, backup)
            except OSError:
                write_draft(backup, old, like=target)
    write_draft(os.path.join(staging, "lock"), lock)
    entries = [_Entry(path, _mark(old), _mark(new)) for path, old, new in edits]
    write_draft(os.path.join(folder, _JOURNAL), json.dumps(entries).encode())


def _put(folder: str, path: str, staged: str | None) -> None:
    target = os.path.join(folder, path)
    if staged is None:
        with suppress(FileNotFoundError):
            os.unlink(target)
        remove_empty_parents(folder, [path])
    else:
        make_folders(os.path.dirname(target), [])
        os.replace(os.path.join(folder, staged), target)


def remove_empty_parents(folder: str, paths: Iterable[str]) -> None:
    for parts in (path.split("/") for path in paths):
        remove_if_empty(os.path.join(folder, *parts[:count]) for count in range(len(parts) - 1, 0, -1))


def recover(folder: str) -> None:
    """Undo an unfinished run, and clear what any run has set aside. A file that was edited since is left alone."""
    if not (mode := mode_of(folder, STAGING)):
        return
    if not stat.S_ISDIR(mode):
        os.unlink(os.path.join(folder, STAGING))
        return
    entries = _read_journal(folder)
    if entries and _found(folder, LOCK) == entries[0].new:
        for number, (path, old, new) in reversed(list(enumerate(entries))):
            backup, found = f"{STAGING}/{number}.old", _found(folder, path)
            if not old and found in (new, ""):
                _put(folder, path, None)
            elif old and found == new and _found(folder, backup) == old:
                _put(folder, path, backup)
    shutil.rmtree(os.path.join(folder, STAGING))


def _mark(content: bytes | None) -> str:
    return "" if content is None else fingerprint(content)


def _found(folder: str, path: str) -> str | None:
    return None if in_the_way(folder, path) else _mark(content_of(folder, path))


def _read_journal(folder: str) -> list[_Entry]:
    """Nothing, unless it is whole and stays inside the folder. The interim lock alone then lets the tree be mended."""
    content = None if in_the_way(folder, _JOURNAL) else content_of(folder, _JOURNAL)
    with suppress(ValueError, TypeError, RecursionError):
        first, *rest = entries = [_Entry(*row) for row in json.loads(content or b"")]
        is_text = all(type(value) is str for entry in entries for value in entry)
        if is_text and first.path == LOCK and all(is_tree_path(entry.path) for entry in rest):
            return entries
    return []
