"""Checking changed files: all findings in them, and those elsewhere that the change brings about."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from gitops_accel.core.crashes import CRASH_RULE
from gitops_accel.core.finding import Finding
from gitops_accel.core.naming import GENERATED_MARK, LEAVING_MARK, MARKER
from gitops_accel.pipeline.checking.validate import Verdict
from gitops_accel.source.discovery import git_root, is_found_in_folders
from gitops_accel.source.document import Source, Unreadable, read_file
from gitops_accel.source.paths import absolute, absolutes

# The second argument holds files to leave out.
Check = Callable[[Sequence[Source], frozenset[str]], Verdict]
# What is deployed beside an object cannot excuse these.
SELF_EVIDENT = frozenset({"yaml-syntax", "repeated-key", "object-header", "unknown-field", "wrong-type"})
# Only what builds an object can excuse these, and that is always read with it.
_CERTAIN = SELF_EVIDENT | {
    *("missing-field", "invalid-value", "conflicting-fields", "duplicate-value", "crd-rule", "wrong-unit"),
    *("api-version-not-served", "deprecated-api-version", "flux-release-name", "ignored-annotation"),
    *("invalid-resource-name", "fractional-device", "request-unlike-limit", "helm-value-unknown", "helm-value-type"),
    *("kustomize-unknown-key", "kustomize-cycle"),
}
# A comment with one of these is read by some program.
_DIRECTIVES = ("{{", "+argocd:", LEAVING_MARK.strip())


def check_change(
    sources: Sequence[Source], check: Check, skips: Callable[[str], bool], sums_devices: bool = False
) -> Verdict:
    """Outside a Git repository, the files are checked alone."""
    root = git_root(".")
    named = set(absolutes(source.path for source in sources))
    if root is None or not all(path.startswith(root + os.sep) for path in named):
        return check(sources, frozenset())
    from gitops_accel.source.history import WorkTree, searchable, texts_of

    # Git works while the search is imported.
    tree = WorkTree(root, named)
    from gitops_accel.pipeline.changes.related import Index

    def is_input(path: str) -> bool:
        return path in named or (is_found_in_folders(path[len(root) + 1 :]) and not skips(path))

    found = texts_of(list(filter(is_input, tree.files | named)))
    changes = tree.changes()
    if not named and not changes:
        return check(sources, frozenset())
    # Another spec is no context, and checking it would compile it.
    texts = {path: text for path, text in found.items() if path in named or not _is_spec(text)}
    old = {
        path: data
        for path, data in changes.items()
        if data is None or path not in texts or _meaning(searchable(data)) != _meaning(texts[path])
    }
    index = Index(root, texts)
    former = {path: searchable(data or b"") if is_input(path) else "" for path, data in old.items()}
    related = index.related(named, former, sums_devices) | named
    left_out = frozenset(index.wiring.deployers - related)
    inputs = _read(related, sources)
    verdict = check(inputs, left_out)
    own = [item for item in verdict.findings if _is_always_shown(item, named)]
    # A spec's findings may lie in the tree that it would generate.
    own += [item for item in verdict.findings if _is_generated_from(item, sources)]
    caused = [item for item in verdict.findings if item not in own] if old else []
    if caused:
        with tree.reverted(old) as top:
            paths = (top + path.removeprefix(root) for path in related.union(filter(is_input, old)))
            same = [source for source in inputs if top == root and absolute(source.path) not in old]
            earlier = check(_read(paths, same), frozenset(top + path.removeprefix(root) for path in left_out))
            known = {_identity(item, top) for item in earlier.findings}
        caused = [item for item in caused if _identity(item, root) not in known]
    findings = [*own, *caused]
    doubted = caused
    if verdict.is_partial and any(map(index.wiring.is_wired, named)):
        doubted = [*caused, *(item for item in own if item.severity != "note")]
    if any(item.rule not in _CERTAIN for item in doubted) and len(related) < len(texts):
        # What the search missed may excuse a finding, so the whole repository has the last word.
        places = {(item.rule, item.span[:3]) for item in findings}
        verdict = check(_read(texts, inputs), frozenset())
        findings = [
            item for item in verdict.findings if _is_always_shown(item, named) or (item.rule, item.span[:3]) in places
        ]
    return verdict._replace(
        findings=findings,
        objects_by_file={path: count for path, count in verdict.objects_by_file.items() if path in named},
        unchecked=[entry for entry in verdict.unchecked if absolute(entry.path) in named],
    )


def _is_always_shown(item: Finding, named: set[str]) -> bool:
    """A check that crashed elsewhere may have had something to say of the named files."""
    return item.rule == CRASH_RULE or absolute(item.span.path) in named


def _is_spec(text: str) -> bool:
    return MARKER in text and f"\n{MARKER}:" in f"\n{text}"


def _meaning(text: str) -> list[str]:
    """Lines that are blank or hold only a comment change nothing for other files."""
    lines = (line for line in text.split("\n") if line.strip())
    return [line for line in lines if line.lstrip()[0] != "#" or any(mark in line for mark in _DIRECTIVES)]


def _read(paths: Iterable[str], at_hand: Sequence[Source] = ()) -> list[Source]:
    """In the order of a walk, as a whole run has them."""
    known = {absolute(source.path): source for source in at_hand}
    sources = []
    for path in sorted(paths, key=lambda path: (os.path.dirname(path).split(os.sep), path)):
        with suppress(Unreadable):
            sources.append(known.get(path) or read_file(os.path.relpath(path)))
    return sources


def _is_generated_from(item: Finding, sources: Sequence[Source]) -> bool:
    spec, marker, _ = item.span.path.partition(GENERATED_MARK)
    return bool(marker) and any(source.path == spec for source in sources)


def _identity(item: Finding, root: str) -> tuple[object, ...]:
    """A message may cite a line of a changed file, which may have moved."""
    message = re.sub(r"[\w./-]+\.(?:ya?ml|json)(?::\d+)*", "", item.message)
    return item.rule, item.severity, os.path.relpath(item.span.path, root), item.span.line, item.span.column, message
