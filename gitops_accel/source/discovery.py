"""The files that a list of paths stands for."""

import errno
import os
from collections.abc import Callable, Container, Iterable, Iterator
from functools import partial

from gitops_accel.source.document import STDIN, Source, Unreadable, read_file
from gitops_accel.source.git import start_git
from gitops_accel.source.parallel import in_parallel, shares
from gitops_accel.source.paths import absolute, absolutes

SUFFIXES = (".yaml", ".yml", ".json")
_FILES_PER_JOB = 20
_LOOP = "it is a loop of links"
_SKIPPED_FOLDERS = frozenset({"node_modules", "__pycache__"})


def read_paths(
    paths: Iterable[str], excluded: Callable[[str], bool] | None = None, also: Iterable[str] = ()
) -> tuple[list[Source], list[Unreadable]]:
    """What was named must be readable. What lies in a named folder need not be."""
    named = dict.fromkeys(paths)
    sources: list[Source] = []
    unreadable: list[Unreadable] = []
    further = [path for path in also if os.path.isdir(path) or path.lower().endswith(SUFFIXES)]
    files = find_files([*named, *further], unreadable.append)
    folders = {*named, *further}.difference(files)
    ignored = {path for top in folders if os.path.isdir(top) for path in _ignored_under(top)}
    prefixes = tuple(path for path in ignored if path.endswith(os.sep))

    def is_left_out(path: str) -> bool:
        whole = absolute(path)
        is_ignored = (whole in ignored or f"{whole}{os.sep}".startswith(prefixes)) and path not in named
        return is_ignored or bool(excluded and excluded(path))

    unreadable[:] = [problem for problem in unreadable if not is_left_out(problem.path)]
    if ignored or excluded:
        files = [path for path in files if not is_left_out(path)]
    # Only this process has standard input.
    parts = [files] if STDIN in files else shares(files, _FILES_PER_JOB)
    for results in in_parallel([partial(_read_all, part, named) for part in parts], "reading files", are_batches=True):
        sources += [result for result in results if isinstance(result, Source)]
        unreadable += [result for result in results if isinstance(result, Unreadable)]
    return sources, unreadable


def _read_all(files: Iterable[str], named: Container[str]) -> list[Source | Unreadable]:
    results: list[Source | Unreadable] = []
    for path in files:
        try:
            if path not in named and not os.path.isfile(path):
                raise Unreadable(path, _why_absent(path) or "it is not a regular file")
            results.append(read_file(path))
        except Unreadable as problem:
            if path in named:
                raise
            results.append(problem)
    return results


def _ignored_under(top: str) -> list[str]:
    """What Git ignores, as absolute paths; folders end in a separator. A named folder is not itself ignored."""
    top = absolute(top)
    listing = git_output(top, "ls-files", "-z", "-oi", "--exclude-standard", "--directory") if git_root(top) else ""
    return [os.path.join(top, name) for name in listing.split("\0") if name not in ("", "./")]


def git_root(folder: str) -> str | None:
    folder = absolute(folder)
    while not os.path.exists(os.path.join(folder, ".git")):
        if folder == (folder := os.path.dirname(folder)):
            return None
    return folder


def git_output(folder: str, *arguments: str) -> str:
    """Empty where Git is missing or fails."""
    return os.fsdecode(start_git(folder, *arguments)() or b"")


def _refuse(problem: Unreadable) -> None:
    raise problem


def find_files(paths: Iterable[str], on_unreadable: Callable[[Unreadable], None] = _refuse) -> list[str]:
    """Named files, and the YAML and JSON under named folders, once each and spelt as they were given."""
    files: list[str] = []
    named = list(paths)
    for path in named:
        if path == STDIN or os.path.isfile(path):
            files.append(path)
        elif reason := _why_absent(path):
            raise Unreadable(path, reason)
        else:
            files += _walk(path, named, on_unreadable) if os.path.isdir(path) else [path]
    found: dict[str, str] = {}
    for whole, file in zip(absolutes(files), files, strict=True):
        found.setdefault(whole, file)
    return list(found.values())


def _why_absent(path: str) -> str | None:
    try:
        os.stat(path)
    except ValueError:
        return "no file can have this name"
    except OSError as problem:
        if problem.errno == errno.ELOOP:
            return _LOOP
        if problem.errno not in (errno.ENOENT, errno.ENOTDIR):
            return str(problem.strerror)
        return "it is a broken link" if os.path.islink(path) else "no such file or folder"
    return None


def _walk(top: str, named: list[str], on_unreadable: Callable[[Unreadable], None]) -> Iterator[str]:
    waiting = [top]
    while waiting:
        folder = waiting.pop()
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as problem:
            (_refuse if folder == top else on_unreadable)(Unreadable(folder, str(problem.strerror)))
            continue
        subfolders = []
        for entry in entries:
            path = entry.path.removeprefix("./") if top == "." else entry.path
            if entry.is_dir(follow_symlinks=False):
                subfolders += [path] if _is_entered(entry.name) else []
            elif is_found_in_folders(entry.name) and not (entry.is_symlink() and os.path.isdir(path)):
                yield path
            elif entry.is_symlink() and _is_entered(entry.name) and (unread := _behind_link(path, named)):
                on_unreadable(unread)
        waiting += reversed(subfolders)


def _behind_link(link: str, named: list[str]) -> Unreadable | None:
    """Links to folders are not followed. One that leads to what is read anyway hides nothing."""
    if reason := _why_absent(link):
        return Unreadable(link, reason, is_fault=reason == _LOOP)
    if not os.path.isdir(link):
        return None
    target = os.path.join(os.path.realpath(link), "")
    if os.path.join(os.path.realpath(os.path.dirname(link)), "").startswith(target):
        return Unreadable(link, "it is a link to a folder that holds it, which makes a loop", is_fault=False)
    for top in (os.path.join(os.path.realpath(path), "") for path in named):
        if target.startswith(top) and all(map(_is_entered, target.removeprefix(top).split(os.sep)[:-1])):
            return None
    return Unreadable(link, "it is a link to a folder, which is read only if you name it", is_fault=False)


def is_found_in_folders(relative: str) -> bool:
    *folders, name = relative.split(os.sep)
    is_input = (name.lower().endswith(SUFFIXES) and name[0] != ".") or name == "Kustomization"
    return is_input and all(map(_is_entered, folders))


def _is_entered(folder: str) -> bool:
    return folder[0] != "." and folder not in _SKIPPED_FOLDERS
