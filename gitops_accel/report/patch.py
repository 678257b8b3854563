"""Rewritten files as a unified diff that `git apply` takes."""

import os
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from gitops_accel.pipeline.checking.fixing import Rewrite
from gitops_accel.source.document import Source, decode

_LINE = re.compile(rb"[^\n]*\n|[^\n]+")


def as_patch(rewrites: Sequence[Rewrite], folder: str) -> bytes:
    """It holds the files' own bytes, so it fits them in any encoding. Its paths start at `folder`."""
    return b"".join(line for item in rewrites for line in _file(item, os.path.relpath(item.path, folder)))


def _name(path: str) -> bytes:
    name = os.fsencode(path)
    if not path.isprintable() or '"' in path or "\\" in path:
        return b'"%s"' % re.sub(rb'[^ -~]|["\\]', lambda found: b"\\%03o" % found[0][0], name)
    return name + b"\t" if " " in path else name


def _file(item: Rewrite, path: str) -> Iterator[bytes]:
    old, new = _LINE.findall(item.old), _LINE.findall(item.new)
    hidden = _secret_lines(item.old)
    for context in (3, 2, 1):
        hunks = list(SequenceMatcher(None, old, new).get_grouped_opcodes(context))
        if all(hidden.isdisjoint(range(hunk[0][1], hunk[-1][2])) for hunk in hunks):
            break
    yield b"--- %s\n+++ %s\n" % (_name(f"a/{path}"), _name(f"b/{path}"))
    for hunk in hunks:
        (_, first, _, new_first, _), (_, _, last, _, new_last) = hunk[0], hunk[-1]
        yield b"@@ -%d,%d +%d,%d @@\n" % (first + 1, last - first, new_first + 1, new_last - new_first)
        for tag, start, end, new_start, new_end in hunk:
            yield from _marked(b" " if tag == "equal" else b"-", old[start:end])
            yield from _marked(b"+", [] if tag == "equal" else new[new_start:new_end])


def _marked(mark: bytes, lines: Sequence[bytes]) -> Iterator[bytes]:
    for line in lines:
        yield mark + line + (b"" if line.endswith(b"\n") else b"\n\\ No newline at end of file\n")


def _secret_lines(data: bytes) -> set[int]:
    source = Source("", decode(data))
    lines = re.finditer(r"[^\n]*\n|[^\n]+", source.text)
    return {index for index, line in enumerate(lines) if source.secrets.within(line.start(), line.end() - 1)}
