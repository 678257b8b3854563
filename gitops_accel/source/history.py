"""A Git work tree, and what its files were at HEAD."""

import os
import stat
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager

from gitops_accel.source.document import HELD, decode
from gitops_accel.source.git import MOST_INPUT_BYTES, start_git
from gitops_accel.source.kustomizations import folders_above

# Larger files are data. Reading them on every commit would cost more than a link in them is worth.
_MOST_SEARCHED_BYTES = 16 * 2**20
_NO_FILE = ("000000", "160000")
# The bytes at HEAD by absolute path, or None for a new file.
Former = Mapping[str, bytes | None]


class WorkTree:
    """All paths are absolute."""

    def __init__(self, root: str, named: Collection[str]) -> None:
        self.root, self._prefix = root, os.path.join(root, "")
        listing = start_git(root, "ls-files", "-zt", "--cached", "--others", "--exclude-standard")
        raw = start_git(
            root, "diff-index", "-z", "--raw", "--no-abbrev", "--no-renames", "--ignore-submodules=dirty", "HEAD"
        )()
        # Each entry is a line of modes and object names, and a path.
        parts = os.fsdecode(raw or b"").split("\0")
        entries = {self._prefix + name: line[1:].split() for line, name in zip(parts[::2], parts[1::2], strict=False)}
        self._blobs = {
            path: entry[2]
            for path, entry in entries.items()
            if entry[0] not in _NO_FILE and (path in named or not os.path.lexists(path))
        }
        self._readers = list(_start_reading(root, list(self._blobs.values())))
        tags = {self._prefix + line[2:]: line[0] for line in os.fsdecode(listing() or b"").split("\0") if line}
        self.files = tags.keys()
        self._new = [path for path in named if raw is None or path in entries or tags.get(path, "?") == "?"]

    def changes(self) -> Former:
        """Each deleted file, and each named one that differs. Call it once."""
        contents = dict(blob for reader in self._readers for blob in _blobs_in(reader() or b""))
        old = dict.fromkeys(self._new) | {path: contents.get(name) for path, name in self._blobs.items()}
        return {path: data for path, data in old.items() if data is None or data != _bytes_of(path)}

    @contextmanager
    def reverted(self, old: Former) -> Iterator[str]:
        """Work with these changes undone. It yields the root of that tree."""
        edited = {os.path.realpath(path): data for path, data in old.items() if data and self._is_ours_to_read(path)}
        if len(edited) < len(old):
            yield from self._likeness(old)
            return
        before = dict(HELD)
        HELD.update(edited)
        try:
            yield self.root
        finally:
            HELD.clear()
            HELD.update(before)

    def _is_ours_to_read(self, path: str) -> bool:
        """Helm reads a chart's files from the disk."""
        charts = (os.path.join(folder, "Chart.yaml") for folder in folders_above(path))
        return os.path.isfile(path) and not any(map(os.path.exists, charts))

    def _likeness(self, old: Former) -> Iterator[str]:
        import tempfile

        touched = {folder for path in (*old, os.path.join(os.getcwd(), "")) for folder in self._folders_of(path)}
        with tempfile.TemporaryDirectory() as temporary:
            top = os.path.realpath(temporary)
            # Real folders, because a walk does not follow links to folders.
            for folder in touched.union(*map(self._folders_of, self.files)):
                os.makedirs(top + folder.removeprefix(self.root), exist_ok=True)
            for path in (self.files | {os.path.join(self.root, ".git")}) - old.keys() - touched:
                if not os.path.lexists(link := top + path.removeprefix(self.root)):
                    os.symlink(path, link)
            for path, data in old.items():
                if data is not None and not os.path.lexists(copy := top + path.removeprefix(self.root)):
                    with open(copy, "wb") as file:
                        file.write(data)
            with chdir(top + os.getcwd().removeprefix(self.root)):
                yield top

    def _folders_of(self, path: str) -> Iterator[str]:
        while len(path := os.path.dirname(path)) > len(self.root):
            yield path


def _start_reading(root: str, names: Sequence[str]) -> Iterator[Callable[[], bytes | None]]:
    count = MOST_INPUT_BYTES // (len(names[0]) + 1) if names else 1
    for start in range(0, len(names), count):
        given = "".join(f"{name}\n" for name in names[start : start + count])
        yield start_git(root, "cat-file", "--batch", given=given.encode())


def _blobs_in(output: bytes) -> Iterator[tuple[str, bytes]]:
    start = 0
    while (end := output.find(b"\n", start)) >= 0:
        name, *_, size = output[start:end].decode().split()
        start = end + 1
        if size.isdecimal():
            yield name, output[start : start + int(size)]
            start += int(size) + 1


def _bytes_of(path: str) -> bytes | None:
    try:
        descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0))
    except OSError:
        return None
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            return None
        return os.read(descriptor, status.st_size) if status.st_size <= _MOST_SEARCHED_BYTES else b""
    except OSError:
        return None
    finally:
        os.close(descriptor)


def searchable(data: bytes) -> str:
    """The same text for each way to save it."""
    try:
        text = data.decode() if data.isascii() else decode(data)
    except UnicodeDecodeError:
        text = data.decode(errors="replace")
    return text.replace("\r\n", "\n") if "\r" in text else text


def texts_of(paths: Collection[str]) -> dict[str, str]:
    """Those that are files and can be read."""
    return {path: searchable(data) for path in paths if (data := _bytes_of(path)) is not None}


def text_of(path: str) -> str:
    """Empty where the file cannot be read."""
    return searchable(_bytes_of(path) or b"")
