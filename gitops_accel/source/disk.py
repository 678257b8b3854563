"""The one way to write a file that outlasts the run: a kill or a full disk leaves it either old or new."""

import os
import stat
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress


@contextmanager
def locked(folder: str, shared: bool = False) -> Iterator[int]:
    """Wait for other runs on this folder, and keep them out. The lock ends with its process, and leaves no file."""
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_SH if shared else fcntl.LOCK_EX)
        yield descriptor
    finally:
        os.close(descriptor)


def make_folders(path: str, made: list[str]) -> None:
    """`made` gains each new one, outermost first, even if a later one fails."""
    if path and not os.path.isdir(path):
        make_folders(os.path.dirname(path), made)
        try:
            os.mkdir(path)
            made.append(path)
        except FileExistsError:
            if not os.path.isdir(path):
                raise


def remove_if_empty(folders: Iterable[str]) -> None:
    for path in folders:
        with suppress(OSError):
            os.rmdir(path)


def write_draft(path: str, content: bytes, mode: int = 0o666, like: str | None = None, sync: bool = True) -> None:
    """A file that must not exist yet, so no link is followed. It gets the mode and owner of the file `like`."""
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    with open(descriptor := os.open(path, flags, 0o600 if like else mode), "wb") as file:
        file.write(content)
        file.flush()
        if like and os.name == "posix":
            _copy_attributes(like, descriptor)
        if sync:
            os.fsync(descriptor)


def sync_folder(folder: str) -> None:
    # Some file systems cannot sync a folder, and its files are whole either way.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def save(path: str, content: bytes, only_over: tuple[bytes | None, ...] = ()) -> bool:
    """False, and nothing done, if the file holds none of `only_over`, where None is no file. A link stays a link."""
    folder, name = os.path.split(path := os.path.realpath(path))
    # Always the same for one file, so that the next write clears what a kill has left.
    draft = os.path.join(folder, f".gitops-accel-{zlib.crc32(os.fsencode(name)):08x}.tmp")
    with ExitStack() as stack:
        # Windows and some network file systems have no such lock.
        with suppress(ImportError, OSError):
            stack.enter_context(locked(folder))
        _discard(draft)
        try:
            write_draft(draft, content, like=path if os.path.exists(path) else None)
            if only_over and _content(path) not in only_over:
                return False
            os.replace(draft, path)
        finally:
            _discard(draft)
    sync_folder(folder)
    return True


def _discard(path: str) -> None:
    with suppress(OSError):
        os.unlink(path)


def _content(path: str) -> bytes | None:
    with suppress(FileNotFoundError), open(path, "rb") as file:
        return file.read()
    return None


def _copy_attributes(path: str, descriptor: int) -> None:
    status = os.stat(path)
    # Only root may give a file away, but a member of its group may keep that.
    for owner in (-1, status.st_uid):
        with suppress(OSError):
            os.fchown(descriptor, owner, status.st_gid)
    with suppress(OSError, AttributeError):
        for name in os.listxattr(path):
            with suppress(OSError):
                os.setxattr(descriptor, name, os.getxattr(path, name))
    os.fchmod(descriptor, stat.S_IMODE(status.st_mode))
