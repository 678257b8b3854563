"""Replacing one of the user's files, so that a kill or a full disk leaves either the old text or the new."""

import codecs
import os
import stat
from contextlib import suppress

_ENCODINGS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def encode_like(original: bytes, text: str) -> bytes:
    mark = next((mark for mark in _ENCODINGS if original.startswith(mark)), b"")
    return mark + text.encode(_ENCODINGS.get(mark, "utf-8"))


def why_not_replaceable(path: str) -> str | None:
    """`path` has no symbolic link in it."""
    status = os.stat(path)
    if status.st_nlink > 1:
        return "the file has hard links, which replacing it would break"
    is_writable = status.st_mode & 0o222 and os.access(path, os.W_OK) and os.access(os.path.dirname(path), os.W_OK)
    return None if is_writable else "the file or its folder is read-only"


def replace_file(path: str, old: bytes, new: bytes) -> bool:
    """False, and nothing done, if the file no longer holds `old`."""
    import tempfile

    folder = os.path.dirname(path)
    descriptor, draft = tempfile.mkstemp(prefix=".gitops-accel-", suffix=".tmp", dir=folder)
    try:
        with open(descriptor, "wb") as file:
            file.write(new)
            file.flush()
            _copy_attributes(path, descriptor)
            os.fsync(descriptor)
        with open(path, "rb") as current:
            if current.read() != old:
                return False
        os.replace(draft, path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)
    # Some file systems cannot sync a folder, and the file is whole either way.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    return True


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
