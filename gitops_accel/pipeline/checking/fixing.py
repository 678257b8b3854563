"""`validate --fix`: edit in memory, pass after pass until nothing is left to fix, so that each file is written once."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from gitops_accel.core.finding import Finding
from gitops_accel.pipeline.checking.fix_plan import plan_fixes
from gitops_accel.pipeline.checking.validate import Verdict
from gitops_accel.source.discovery import find_files
from gitops_accel.source.document import HELD, STDIN
from gitops_accel.source.reading import Unreadable, read_bytes
from gitops_accel.source.rewriting import encode_like

# One fix can uncover another, as a mended key does a mistyped value below it.
_MOST_PASSES = 20


class Rewrite(NamedTuple):
    # With no symbolic link in it.
    path: str
    old: bytes
    new: bytes
    mended: list[Finding]


def rewrites_of(
    check: Callable[[], Verdict], paths: Sequence[str], excludes: Callable[[str], bool], reads_stdin: bool
) -> tuple[list[Rewrite], Verdict]:
    """What would change, and the verdict on the files as they are. Nothing is written.

    Standard input stays held, for the caller to check once more.
    """
    if reads_stdin:
        HELD[STDIN] = read_bytes(STDIN)
    # Rules and edits must see the same bytes, whatever happens on disk meanwhile.
    originals = _contents(paths, excludes)
    HELD.update(originals)
    mended: dict[str, list[Finding]] = {}
    try:
        first = verdict = check()
        for _ in range(_MOST_PASSES):
            files = plan_fixes(verdict.findings, paths, excludes).files
            if not files:
                break
            for path, (text, findings) in files.items():
                if path not in originals:
                    originals |= _contents([path], excludes)
                HELD[path] = encode_like(originals[path], text)
                mended.setdefault(path, []).extend(findings)
            verdict = check()
        changed = [path for path in sorted(mended) if HELD[path] != originals[path]]
        return [Rewrite(path, originals[path], HELD[path], mended[path]) for path in changed], first
    finally:
        for path in originals:
            HELD.pop(path, None)


def _contents(paths: Sequence[str], excludes: Callable[[str], bool]) -> dict[str, bytes]:
    contents = {}
    for path in find_files(paths, lambda problem: None):
        if os.path.isfile(path) and not excludes(path):
            with suppress(OSError, Unreadable):
                contents[os.path.realpath(path)] = read_bytes(path)
    return contents
