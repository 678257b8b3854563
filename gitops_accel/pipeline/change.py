"""Checking changed files: all findings in them, and those elsewhere that the change brings about."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from gitops_accel.core.crashes import CRASH_RULE
from gitops_accel.core.finding import Finding
from gitops_accel.pipeline.validate import Verdict
from gitops_accel.source.discovery import git_root, is_found_in_folders
from gitops_accel.source.document import Source, Unreadable, read_file
from gitops_accel.spec.layers import MARKER

_is_spec = re.compile(f"^{MARKER}:", re.MULTILINE).search
# The second argument holds files to leave out.
Check = Callable[[Sequence[Source], frozenset[str]], Verdict]
# What is deployed beside an object cannot excuse these.
SELF_EVIDENT = frozenset({"yaml-syntax", "repeated-key", "object-header", "unknown-field", "wrong-type"})


def check_change(
    sources: Sequence[Source], check: Check, skips: Callable[[str], bool], sums_devices: bool = False
) -> Verdict:
    """Outside a Git repository, the files are checked alone."""
    root = git_root(".")
    named = {os.path.abspath(source.path) for source in sources}
    if root is None or not all(path.startswith(root + os.sep) for path in named):
        return check(sources, frozenset())
    from gitops_accel.pipeline.related import Index
    from gitops_accel.source.history import WorkTree, text_of

    tree = WorkTree(root)
    old = tree.changes(named)
    if not named and not old:
        return check(sources, frozenset())

    def is_input(path: str) -> bool:
        return path in named or (is_found_in_folders(path.removeprefix(root + os.sep)) and not skips(path))

    files = [path for path in tree.files | named if is_input(path) and os.path.isfile(path)]
    texts = {path: text_of(path).replace("\r\n", "\n") for path in files}
    # Another spec is no context, and checking it would compile it.
    files = [path for path in files if path in named or not _is_spec(texts[path])]
    index = Index(root, {path: texts[path] for path in files})
    former = {path: (text or "") if is_input(path) else "" for path, text in old.items()}
    related = index.related(named, former, sums_devices) | named
    left_out = frozenset(index.deployers - related)
    verdict = check(_read(related, sources), left_out)
    own = [item for item in verdict.findings if _is_always_shown(item, named)]
    # A spec's findings may lie in the tree that it would generate.
    own += [item for item in verdict.findings if _is_generated_from(item, sources)]
    caused = [item for item in verdict.findings if item not in own] if old else []
    if caused:
        with tree.reverted(old) as top:
            inputs = (top + path.removeprefix(root) for path in related.union(filter(is_input, old)))
            earlier = check(_read(inputs), frozenset(top + path.removeprefix(root) for path in left_out))
            known = {_identity(item, top) for item in earlier.findings}
        caused = [item for item in caused if _identity(item, root) not in known]
    is_doubtful = verdict.is_partial and any(item.severity != "note" and item.rule not in SELF_EVIDENT for item in own)
    if (caused or (is_doubtful and index.is_wired(named))) and len(related) < len(files):
        # What the search missed may excuse a finding, so the whole repository has the last word.
        places = {(item.rule, item.span[:3]) for item in (*own, *caused)}
        verdict = check(_read(files, sources), frozenset())
        own, caused = (
            [
                item
                for item in verdict.findings
                if _is_always_shown(item, named) or (item.rule, item.span[:3]) in places
            ],
            [],
        )
    return verdict._replace(
        findings=[*own, *caused],
        objects_by_file={path: count for path, count in verdict.objects_by_file.items() if path in named},
        unchecked=[entry for entry in verdict.unchecked if os.path.abspath(entry.path) in named],
    )


def _is_always_shown(item: Finding, named: set[str]) -> bool:
    """A check that crashed elsewhere may have had something to say of the named files."""
    return item.rule == CRASH_RULE or os.path.abspath(item.span.path) in named


def _read(paths: Iterable[str], at_hand: Sequence[Source] = ()) -> list[Source]:
    """In the order of a walk, as a whole run has them."""
    known = {os.path.abspath(source.path): source for source in at_hand}
    sources = []
    for path in sorted(paths, key=lambda path: (os.path.dirname(path).split(os.sep), path)):
        with suppress(Unreadable):
            sources.append(known.get(path) or read_file(os.path.relpath(path)))
    return sources


def _is_generated_from(item: Finding, sources: Sequence[Source]) -> bool:
    spec, marker, _ = item.span.path.partition(" (generated)")
    return bool(marker) and any(source.path == spec for source in sources)


def _identity(item: Finding, root: str) -> tuple[object, ...]:
    """A message may cite a line of a changed file, which may have moved."""
    message = re.sub(r"[\w./-]+\.(?:ya?ml|json)(?::\d+)*", "", item.message)
    return item.rule, item.severity, os.path.relpath(item.span.path, root), item.span.line, item.span.column, message
