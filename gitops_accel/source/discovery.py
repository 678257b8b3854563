"""The files that a list of paths stands for."""

import os
from collections.abc import Callable, Iterable, Iterator

from gitops_accel.core.finding import InputError
from gitops_accel.core.progress import counted
from gitops_accel.source.document import STDIN, Source, Unreadable, read_file

SUFFIXES = (".yaml", ".yml", ".json")
_SKIPPED_FOLDERS = frozenset({"node_modules", "__pycache__"})


def read_paths(
    paths: Iterable[str], excluded: Callable[[str], bool] | None = None, also: Iterable[str] = ()
) -> tuple[list[Source], list[Unreadable]]:
    """What was named must be readable. What lies in a named folder need not be."""
    named = list(paths)
    sources: list[Source] = []
    unreadable: list[Unreadable] = []
    further = [path for path in also if os.path.isdir(path) or path.lower().endswith(SUFFIXES)]
    files = find_files([*named, *further], unreadable.append)
    ignored = {path for top in [*named, *further] if os.path.isdir(top) for path in _ignored_under(top)}
    prefixes = tuple(path for path in ignored if path.endswith(os.sep))
    for path in counted("reading files", files, len(files)):
        whole = os.path.abspath(path)
        if (excluded and excluded(path)) or ((whole in ignored or whole.startswith(prefixes)) and path not in named):
            continue
        try:
            if not os.path.isfile(path) and path not in named:
                raise Unreadable(path, "it is a broken link or not a regular file")
            sources.append(read_file(path))
        except Unreadable as problem:
            if path in named:
                raise
            unreadable.append(problem)
    return sources, unreadable


def _ignored_under(top: str) -> list[str]:
    """What Git ignores, as absolute paths; folders end in a separator. A named folder is not itself ignored."""
    top = os.path.abspath(top)
    listing = git_output(top, "ls-files", "-z", "-oi", "--exclude-standard", "--directory") if git_root(top) else ""
    return [os.path.join(top, name) for name in listing.split("\0") if name not in ("", "./")]


def git_root(folder: str) -> str | None:
    folder = os.path.abspath(folder)
    while not os.path.exists(os.path.join(folder, ".git")):
        if folder == (folder := os.path.dirname(folder)):
            return None
    return folder


def git_output(folder: str, *arguments: str) -> str:
    """Empty where Git is missing or fails."""
    import subprocess

    # A hook's GIT_DIR would make `folder` the root of the work tree.
    environment = {key: value for key, value in os.environ.items() if key not in ("GIT_DIR", "GIT_INDEX_FILE")}
    command = ["git", "-c", "core.fsmonitor=false", *arguments]
    try:
        return os.fsdecode(subprocess.run(command, cwd=folder, env=environment, capture_output=True).stdout)
    except OSError:
        return ""


def _refuse(problem: Unreadable) -> None:
    raise problem


def find_files(paths: Iterable[str], on_unreadable: Callable[[Unreadable], None] = _refuse) -> list[str]:
    """Named files, and the YAML and JSON under named folders, once each and spelt as they were given."""
    found: dict[str, str] = {}
    for path in paths:
        if path != STDIN and not os.path.exists(path):
            raise InputError(f"cannot read {path}: no such file or folder")
        for file in _walk(path, on_unreadable) if os.path.isdir(path) else [path]:
            found.setdefault(os.path.abspath(file), file)
    return list(found.values())


def _walk(top: str, on_unreadable: Callable[[Unreadable], None]) -> Iterator[str]:
    def report(problem: OSError) -> None:
        (_refuse if problem.filename == top else on_unreadable)(Unreadable(problem.filename, str(problem.strerror)))

    for folder, subfolders, names in os.walk(top, onerror=report):
        subfolders[:] = sorted(name for name in subfolders if _is_entered(name))
        for name in sorted(names):
            if is_found_in_folders(name):
                path = os.path.join(folder, name)
                yield path.removeprefix("./") if top == "." else path


def is_found_in_folders(relative: str) -> bool:
    *folders, name = relative.split(os.sep)
    is_input = (name.lower().endswith(SUFFIXES) and name[0] != ".") or name == "Kustomization"
    return is_input and all(map(_is_entered, folders))


def _is_entered(folder: str) -> bool:
    return folder[0] != "." and folder not in _SKIPPED_FOLDERS
