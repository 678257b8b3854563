"""Which findings' fixes may be made, and the text that they give."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from gitops_accel.core.finding import Finding
from gitops_accel.core.fix import Edit, Fix
from gitops_accel.pipeline.checking.validate import Verdict
from gitops_accel.source.document import STDIN, Source, Unreadable, read_file
from gitops_accel.source.editing import Splice, Withheld, splice_for, spliced
from gitops_accel.source.identity import is_encrypted
from gitops_accel.source.kustomizations import Kustomizations, folders_above
from gitops_accel.source.repository.locating import LOCK_NAME
from gitops_accel.source.rewriting import why_not_replaceable
from gitops_accel.source.templating import as_template
from gitops_accel.spec.fleet import is_under

_SAYS_GENERATED = re.compile(r"(?:(?:#.*|---|[ \t]*)\r?\n){0,30}?#.*do not edit", re.IGNORECASE).match


class FilePlan(NamedTuple):
    text: str
    # What this text mends. A fix that overlaps one of these waits for the next pass.
    mended: list[Finding]


class Plan(NamedTuple):
    # By real path.
    files: dict[str, FilePlan]
    # The reason for each finding whose fix is not to be made.
    withheld: dict[Finding, str]


def screened(verdict: Verdict, paths: Sequence[str], excludes: Callable[[str], bool]) -> Verdict:
    """The verdict with only the fixes that `--fix` would make."""
    withheld = plan_fixes(verdict.findings, paths, excludes).withheld
    findings = [item.fixed_by(None) if item in withheld else item for item in verdict.findings]
    return verdict._replace(findings=list(dict.fromkeys(findings)), unfixed=list(withheld.items()))


def agreed(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Each cluster's verdict, less the fixes that another cluster with objects from the same file does not ask for."""
    reached = [set(map(os.path.realpath, verdict.objects_by_file)) for verdict in verdicts]
    asked = [{_meaning(item.fix) for item in verdict.findings if item.fix} for verdict in verdicts]

    def is_disputed(fix: Fix) -> bool:
        path, meaning = os.path.realpath(fix.edits[0].file), _meaning(fix)
        return any(path in files and meaning not in fixes for files, fixes in zip(reached, asked, strict=True))

    return [
        verdict._replace(
            findings=[item.fixed_by(None) if item.fix and is_disputed(item.fix) else item for item in verdict.findings]
        )
        for verdict in verdicts
    ]


def _meaning(fix: Fix) -> frozenset[tuple[object, ...]]:
    return frozenset((os.path.realpath(edit.file), edit.offset, edit.action, edit.new) for edit in fix.edits)


def plan_fixes(findings: Sequence[Finding], paths: Sequence[str], excludes: Callable[[str], bool]) -> Plan:
    """Only files at or under `paths` are touched."""
    plan = Plan({}, {})
    named = frozenset(os.path.realpath(path) for path in paths if path != STDIN)
    by_file: dict[str, list[Finding]] = {}
    for item in findings:
        if not item.fix:
            continue
        file = item.fix.edits[0].file
        if any(edit.file != file for edit in item.fix.edits):
            plan.withheld[item] = "it would take edits in several files"
        elif file == STDIN or not os.path.isfile(file):
            plan.withheld[item] = "it is not in a file on disk"
        elif not is_under(os.path.realpath(file), named) or excludes(file):
            plan.withheld[item] = "the file is not among the paths that were named"
        elif item.fix.is_local and os.path.islink(file):
            plan.withheld[item] = "it holds for one cluster, and others may use the file that this link leads to"
        else:
            by_file.setdefault(os.path.realpath(file), []).append(item)
    overlays = _Overlays(list(by_file))
    for path, own in by_file.items():
        try:
            source = read_file(path)
            if reason := _why_not_editable(source) or why_not_replaceable(path):
                raise Withheld(reason)
            if (done := _plan_file(source, own, overlays, plan.withheld)).mended:
                plan.files[path] = done
        except (Withheld, Unreadable, OSError) as reason:
            plan.withheld.update(dict.fromkeys(own, str(reason)))
    return plan


def _why_not_editable(source: Source) -> str | None:
    if any(os.path.isfile(os.path.join(top, LOCK_NAME)) and _lists(top, source) for top in folders_above(source.path)):
        return "the file is generated: change the spec, and generate again"
    if _SAYS_GENERATED(source.text):
        return "the file says that it is not to be edited: change what it is generated from"
    if any(map(is_encrypted, source.documents)):
        return "the file is encrypted with SOPS, and any edit would break its MAC"
    if as_template(source):
        return "the file is a template, so what an edit does to its output cannot be proved"
    return "the file has broken YAML, which must be mended first" if source.broken else None


def _lists(folder: str, source: Source) -> bool:
    from gitops_accel.delivery.lock import parse_lock

    try:
        with open(os.path.join(folder, LOCK_NAME), "rb") as file:
            return os.path.relpath(source.path, folder) in parse_lock(file.read())
    except ValueError:
        return True


class _Overlays:
    """What kustomizations build on the files, wherever in the repository they are."""

    def __init__(self, paths: Sequence[str]) -> None:
        self._paths = paths

    @cached_property
    def _known(self) -> Kustomizations:
        sources = []
        for path in self._paths:
            with suppress(Unreadable):
                sources.append(read_file(path))
        return Kustomizations(sources)

    def objection(self, path: str, item: Finding) -> str | None:
        assert item.fix
        renamed = [edit.old for edit in item.fix.edits if edit.action in ("rename", "replace")]
        if not renamed:
            return None
        users = self._known.applied_to(path)
        inner = {member for user in users for member in user.members}
        if item.fix.is_local and sum(user.folder not in inner for user in users) > 1:
            return "it holds for one cluster, and several overlays build on this file"
        spellings = {form for word in renamed for form in (word, word.replace("/", "~1"))}
        mentions = re.compile(rf"(?<![\w.-])(?:{'|'.join(map(re.escape, spellings))})(?![\w.-])").search
        for patch in (patch for user in users for patch in user.patches):
            source = self._known.read(patch.path) if patch.path else None
            if mentions(source.text if source else patch.entry.text or ""):
                return "a kustomize patch uses the same spelling, and may depend on it"
        return None


def _plan_file(source: Source, findings: list[Finding], overlays: _Overlays, withheld: dict[Finding, str]) -> FilePlan:
    by_place: dict[tuple[int, bool], list[Edit]] = {}
    for edit in (edit for item in findings if item.fix for edit in item.fix.edits):
        by_place.setdefault((edit.offset, edit.action == "limit"), []).append(edit)
    wanted: dict[Finding, set[Splice]] = {}
    for item in findings:
        assert item.fix
        try:
            if reason := overlays.objection(source.path, item):
                raise Withheld(reason)
            wanted[item] = {_splice(source, by_place[edit.offset, edit.action == "limit"]) for edit in item.fix.edits}
        except Withheld as reason:
            withheld[item] = str(reason)
    for item in _rivals(wanted):
        withheld[item] = "another key beside it is as near to the same name"
        del wanted[item]
    with suppress(Withheld):
        return _together(source, wanted)
    for item, splices in list(wanted.items()):
        try:
            spliced(source, list(splices))
        except Withheld as reason:
            withheld[item] = str(reason)
            del wanted[item]
    with suppress(Withheld):
        return _together(source, wanted)
    return _together(source, dict(list(wanted.items())[:1]))


def _splice(source: Source, edits: list[Edit]) -> Splice:
    if len({(edit.action, edit.new) for edit in edits}) > 1:
        raise Withheld("two findings ask for different edits here")
    splice = splice_for(source, edits)
    # A diff needs a line on each side, and never shows a Secret's value.
    text = source.text
    start = text.rfind("\n", 0, max(text.rfind("\n", 0, splice.start), 0)) + 1
    end = text.find("\n", text.find("\n", splice.end) + 1 or len(text))
    if source.secrets.within(start, len(text) if end < 0 else end):
        raise Withheld("it is next to a Secret's value")
    return splice


def _rivals(wanted: dict[Finding, set[Splice]]) -> set[Finding]:
    """The findings that would give two keys of one map the same name."""
    claims: dict[object, dict[int, list[Finding]]] = {}
    for item, splices in wanted.items():
        for splice in splices:
            for change in splice.changes:
                outer: tuple[object, ...] = ()
                while change.action == "within":
                    outer, change = (*outer, change.document, change.path), change.value
                if change.action == "rename":
                    key = (*outer, change.document, change.path[:-1], change.value)
                    claims.setdefault(key, {}).setdefault(splice.start, []).append(item)
    return {item for claim in claims.values() if len(claim) > 1 for items in claim.values() for item in items}


def _together(source: Source, wanted: dict[Finding, set[Splice]]) -> FilePlan:
    taken: set[Splice] = set()
    touched: set[int] = set()
    mended = []
    for item, splices in wanted.items():
        offsets = [offset for new in splices - taken for offset in range(new.start, new.end + 1)]
        if touched.isdisjoint(offsets):
            touched.update(offsets)
            taken |= splices
            mended.append(item)
    return FilePlan(spliced(source, list(taken)), mended)
