"""Holding findings against the suppressions that cover them, and the suppressions against the findings."""

import os
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from typing import NamedTuple

from gitops_accel.core.crashes import CRASH_RULE
from gitops_accel.core.field import Field, Span
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.naming import GENERATED_MARK, IGNORE_ANNOTATION, mentions_suppression
from gitops_accel.core.wording import suggestion
from gitops_accel.pipeline.checking.blame import Subject
from gitops_accel.pipeline.checking.reach import Reach, Texts
from gitops_accel.pipeline.checking.severity import UNFINISHED, is_off
from gitops_accel.pipeline.rule_index import rule_files
from gitops_accel.source.address import object_at
from gitops_accel.source.comments import Stretches
from gitops_accel.source.objects import objects_of
from gitops_accel.spec.config import Config
from gitops_accel.spec.fleet import is_under
from gitops_accel.spec.suppressions import Suppression, from_annotation_text, from_annotations, from_comments
from gitops_accel.spec.suppressions import from_config as read_entry

NEVER_ACCEPTED = (*UNFINISHED, "invalid-suppression")
_UNUSED = "unused-suppression"
# With one of these in a file, the later checks of its objects have not run.
_UNREADABLE = frozenset({"yaml-syntax", "object-header", "unknown-kind", "api-version-not-served", CRASH_RULE})
_UNDECODED = frozenset({"unknown-field", "wrong-type"})


class _Index(NamedTuple):
    """One file's suppressions by what they cover. The numbers in the first three are places in that file's list."""

    for_file: list[int]
    # By rule, as each is asked for.
    comments: dict[str, Stretches]
    by_object: dict[tuple[int, str] | None, list[int]]
    # Annotations, by where their key starts.
    by_key: dict[int, list[Suppression]]
    # The line and column of each.
    places: set[tuple[object, ...]]


class Suppressions:
    def __init__(self, config: Config, texts: Texts, rules_at_hand: Iterable[str]) -> None:
        self._config, self._texts = config, texts
        self._rules_at_hand = set(rules_at_hand)
        self._by_file: dict[str, list[Suppression]] = {}
        self._indexes: dict[str, _Index] = {}
        self._globs: dict[str, frozenset[str]] = {}
        # Comments and entries by place. An annotation that kustomize copies has no place, so those go by their text.
        self._used: set[tuple[object, ...]] = set()

    def covering(self, item: Finding, subjects: Sequence[Subject | None] = ()) -> Suppression | None:
        """All that cover it count as used. Where objects share a finding, as with one patch, each must be covered."""
        found = [*self._inline(item), *self._entries_for(item, self._written_label(item))]
        each = [list(self._of_subject(item, subject)) if subject else [] for subject in subjects]
        for suppression in (*found, *(suppression for own in each for suppression in own)):
            self._used.add(self._identity(suppression, item.rule))
        return next(iter(found or (each[0] if each and all(each) else ())), None)

    def faults(self, paths: Iterable[str]) -> Iterator[Finding]:
        for suppression in (item for path in paths for item in self._in_file(path)):
            if fault := self._fault(suppression):
                yield warning("invalid-suppression", suppression.at, *fault)
        for entry in self._entries:
            if fault := self._fault(entry):
                yield error("invalid-config", entry.at, *fault)

    def unused(self, reach: Reach, reported: Sequence[Finding]) -> Iterator[Finding]:
        errors: dict[str, set[str]] = {}
        for item in reported:
            if item.severity == "error":
                errors.setdefault(os.path.abspath(item.span.path), set()).add(item.rule)

        def is_masked(rule: str, path: str) -> bool:
            own = errors.get(path, set())
            if rule in _UNDECODED or rule == "repeated-key":
                return bool(own & _UNREADABLE)
            return bool(own & (_UNREADABLE | _UNDECODED)) or any("yaml-syntax" in rules for rules in errors.values())

        for path in reach.files if reach.can_tell else ():
            for suppression in self._in_file(reach.files[path]):
                for rule in self._idle(suppression):
                    if reach.is_sure(rule, path) and not is_masked(rule, path):
                        yield _unused(suppression, rule)
        for entry in self._entries if reach.can_tell else ():
            for rule in self._idle(entry) if reach.is_whole else ():
                files = self._files_of(entry, reach)
                has_model = not reach.needs_model(rule) or any(map(reach.has_model, files))
                has_model = has_model or all(map(reach.is_spec, files))
                if has_model and all(
                    reach.would_show(rule, path) and path not in reach.gaps and not is_masked(rule, path)
                    for path in files
                ):
                    yield _unused(entry, rule)

    def _files_of(self, entry: Suppression, reach: Reach) -> list[str]:
        """An object that no file holds by that name may be one that kustomize renames."""
        files = [path for path in reach.files if self._holds(entry, path)]
        sources = ((path, self._texts.get(path)) for path in files if entry.object)
        holders = [
            path
            for path, source in sources
            if source and any(_is_named(entry.object, item.label) for item in objects_of(source))
        ]
        return holders or files

    def _idle(self, suppression: Suppression) -> list[str]:
        rules = [
            rule
            for rule in suppression.rules
            if rule != _UNUSED
            and not is_off(rule, self._config)
            and self._used.isdisjoint({self._identity(suppression, rule), (rule, suppression.reason)})
        ]
        return rules if rules and not self._fault(suppression) else []

    def _identity(self, suppression: Suppression, rule: str) -> tuple[object, ...]:
        at = suppression.at
        if suppression.kind == "annotation" and at[1:3] not in self._index(at.path).places:
            return rule, suppression.reason
        return rule, os.path.abspath(at.path), at.start, suppression.reason

    @cached_property
    def _entries(self) -> list[Suppression]:
        entries: Sequence[Field] = self._config.suppressions
        return [read_entry(entry) for entry in entries]

    def _in_file(self, path: str) -> list[Suppression]:
        if (whole := os.path.abspath(path)) not in self._by_file:
            found = self._by_file[whole] = []
            if (source := self._texts.get(path)) and mentions_suppression(source.text):
                source = self._texts.as_checked(path) or source
                found += from_comments(source)
                found += from_annotations(source) if IGNORE_ANNOTATION in source.text else ()
        return self._by_file[whole]

    def _fault(self, suppression: Suppression) -> tuple[str, str] | None:
        if suppression.fault:
            return suppression.fault
        for rule in suppression.rules:
            if rule in NEVER_ACCEPTED:
                return f"{rule} cannot be suppressed", "remove it, and mend what it reports"
            if rule not in self._rules_at_hand and rule not in rule_files():
                if suppression.at.excerpt is None:
                    return f"this {suppression.kind} names no known rule", "check the rule's id"
                hint = suggestion(rule, list(rule_files()), "give the id that the finding shows in brackets")
                return f"no rule is called {rule}, so this suppresses nothing", hint
            patterns = () if suppression.kind == "config" else self._config.no_inline_suppression
            if any(fnmatchcase(rule, field.text or "") for field in patterns):
                hint = f"mend what it reports, or add an entry under suppressions in {self._config.path}"
                return f"the config lets no {suppression.kind} suppress {rule}", hint
        return None

    def _applies(self, suppression: Suppression, item: Finding) -> bool:
        return item.rule in suppression.rules and not self._fault(suppression)

    def _inline(self, item: Finding) -> Iterator[Suppression]:
        path, is_generated, _ = item.span.path.partition(GENERATED_MARK)
        if not (own := self._in_file(path)):
            return iter(())
        index = self._index(path)
        near = set(index.for_file)
        if not is_generated:
            if item.rule not in index.comments:
                stretches = [it.stretch if it.kind == "comment" and item.rule in it.rules else (0, 0) for it in own]
                index.comments[item.rule] = Stretches(stretches)
            near.update(index.comments[item.rule].holding(item.span.start))
            near.update(index.by_object.get(self._object_at(item.span), ()) if index.by_object else ())
        return (own[at] for at in sorted(near) if self._applies(own[at], item))

    def _index(self, path: str) -> _Index:
        if path not in self._indexes:
            own = self._in_file(path)
            for_file = [at for at, item in enumerate(own) if item.is_for_file]
            index = self._indexes[path] = _Index(for_file, {}, {}, {}, {item.at[1:3] for item in own})
            for at, item in enumerate(own):
                if item.kind == "annotation":
                    index.by_key.setdefault(item.stretch[0], []).append(item)
                    if holder := self._object_at(item.at):
                        index.by_object.setdefault(holder, []).append(at)
        return self._indexes[path]

    def _object_at(self, span: Span) -> tuple[int, str] | None:
        source = self._texts.as_checked(span.path)
        item = object_at(source, span) if source else None
        return item and (id(item.root.value), item.label)

    def _written_label(self, item: Finding) -> str:
        is_wanted = any(entry.object and item.rule in entry.rules for entry in self._entries)
        return found[1] if is_wanted and (found := self._object_at(item.span)) else ""

    def _of_subject(self, item: Finding, subject: Subject) -> Iterator[Suppression]:
        if subject.annotation:
            text, key = subject.annotation
            written = self._index(key.path).by_key.get(key.start, [])
            for suppression in from_annotation_text(text, key):
                if self._applies(suppression, item):
                    yield next((it for it in written if it[2:4] == suppression[2:4]), suppression)
        yield from self._entries_for(item, subject.label)
        yield from self._entries_for(item._replace(span=Span(subject.path)), subject.label)

    def _entries_for(self, item: Finding, label: str) -> Iterator[Suppression]:
        for entry in self._entries:
            is_about_it = self._applies(entry, item) and (not entry.object or _is_named(entry.object, label))
            if is_about_it and self._holds(entry, item.span.path.partition(GENERATED_MARK)[0]):
                yield entry

    def _holds(self, entry: Suppression, path: str) -> bool:
        if entry.path and entry.path not in self._globs:
            from glob import glob

            folder = os.path.dirname(self._config.path or "") or "."
            names = [entry.path, *glob(entry.path, root_dir=folder, recursive=True)]
            self._globs[entry.path] = frozenset(os.path.abspath(os.path.join(folder, name)) for name in names)
        return not entry.path or is_under(path, self._globs[entry.path])


def _is_named(pattern: str, label: str) -> bool:
    """`Kind/name` is that object in any namespace."""
    wanted, parts = pattern.split("/"), label.split("/")
    if len(wanted) == 2 and len(parts) == 3:
        del parts[0]
    return len(wanted) == len(parts) and all(map(fnmatchcase, parts, wanted))


def _unused(suppression: Suppression, rule: str) -> Finding:
    what = "entry" if suppression.kind == "config" else suppression.kind
    hint = "remove it" if len(suppression.rules) == 1 else f"remove {rule} from it"
    if suppression.kind == "comment" and not suppression.is_for_file:
        hint += ", or move it to the line of the finding"
    return warning("unused-suppression", suppression.at, f"this {what} suppresses no finding of {rule}", hint)
