"""The bytes and the text of a file, a pipe or standard input."""

import codecs
import os
import stat
import sys
from typing import BinaryIO

from gitops_accel.core.finding import InputError
from gitops_accel.source.limits import ANY_FILE, HEAD, MIB, SECONDS_FOR_A_WRITER, size_for

STDIN = "-"
# Without it, opening a named pipe waits for a writer for ever.
_NO_WAIT = getattr(os, "O_NONBLOCK", 0)


class Unreadable(InputError):
    """`is_fault` is false for what is sound but left unread, such as a link to a folder."""

    def __init__(self, path: str, reason: str, is_manifest: bool = False, is_fault: bool = True) -> None:
        super().__init__(f"cannot read {path}: {reason}")
        self.path, self.reason, self.is_manifest, self.is_fault = path, reason, is_manifest, is_fault

    def __reduce__(self) -> tuple[type, tuple[str, str, bool, bool]]:
        return Unreadable, (self.path, self.reason, self.is_manifest, self.is_fault)


def read_bytes(path: str) -> bytes:
    """`-` is standard input. Raises OSError, or Unreadable past a limit."""
    if path == STDIN:
        return _within_limit(sys.stdin.buffer, path)
    with open(path, "rb", opener=lambda name, flags: os.open(name, flags | _NO_WAIT)) as file:
        status = os.fstat(file.fileno())
        if stat.S_ISREG(status.st_mode):
            return file.read() if 0 < status.st_size <= ANY_FILE.bytes else _within_limit(file, path)
        first = _first_byte(file.fileno(), path) if stat.S_ISFIFO(status.st_mode) else b""
        if _NO_WAIT:
            os.set_blocking(file.fileno(), True)
        return _within_limit(file, path, first)


def _first_byte(pipe: int, path: str) -> bytes:
    """Empty if the writer is slow or has nothing to say."""
    import select

    if select.select([pipe], [], [], SECONDS_FOR_A_WRITER)[0]:
        return b""
    try:
        first = os.read(pipe, 1)
    except BlockingIOError:
        return b""
    if not first:
        raise Unreadable(path, f"it is a named pipe, and no program opened it within {SECONDS_FOR_A_WRITER} s")
    return first


def _within_limit(stream: BinaryIO, path: str, first: bytes = b"") -> bytes:
    data = first + stream.read(4 * HEAD)
    if len(data) < 4 * HEAD:
        return data
    head = decode(data, "ignore")
    most = size_for(head).bytes
    data += stream.read(most + 1 - len(data))
    if len(data) > most:
        raise Unreadable(path, f"it is larger than the limit of {most // MIB} MiB", "apiVersion" in head)
    return data


def decode(data: bytes, errors: str = "strict") -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors)
    return data.removeprefix(codecs.BOM_UTF8).decode("utf-8", errors)


def text_of(data: bytes, path: str) -> str:
    try:
        text = decode(data)
    except UnicodeDecodeError as problem:
        line = problem.object.count(b"\n", 0, problem.start) + 1
        reason = f"line {line} is not UTF-8; save the file as UTF-8"
        raise Unreadable(path, reason, b"apiVersion" in problem.object) from problem
    if "\0" in text:
        reason = "it holds zero bytes, so it is not text; save the file as UTF-8"
        raise Unreadable(path, reason, "apiVersion" in text.replace("\0", ""))
    return text
