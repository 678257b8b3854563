"""Whether one of the user's files can be replaced, and in which encoding."""

import codecs
import os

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
