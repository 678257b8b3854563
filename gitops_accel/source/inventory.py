"""Sorting the inputs into objects, fragments of objects and other YAML, with what cannot be checked and why."""

import os
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gitops_accel.core.crashes import CRASH_RULE
from gitops_accel.core.field import Field, Span
from gitops_accel.core.finding import Finding, Severity, Unchecked, finding
from gitops_accel.core.naming import LEAVING_MARK
from gitops_accel.core.objects import KubeObject
from gitops_accel.source import identity, placeholders
from gitops_accel.source.completion import is_completed, may_be_completed
from gitops_accel.source.document import Source, Unreadable, read_embedded
from gitops_accel.source.kustomizations import (
    FILE_NAMES,
    Kustomization,
    Kustomizations,
    is_flux_kustomization,
    is_kustomization,
)
from gitops_accel.source.objects import members_of, objects_in
from gitops_accel.source.paths import absolute, absolutes
from gitops_accel.source.templating import as_template, certain_documents, is_in_chart

_FRAGMENT = "only field names, types and resource names were checked"
_PLACEHOLDERS = "has placeholders: their values, and what depends on them, were not checked"
_NOT_BUILT = "a kustomization: its files are checked one by one, and not as it builds them"
_LEAVING = "part of a staged removal: it is of an earlier spec"
_COMPLETED = "a kustomize base that an overlay completes: the result was not checked"


class Contents(NamedTuple):
    """What one file holds."""

    objects: Sequence[KubeObject] = ()
    documents: Sequence[Field] = ()
    # False where part of it could not be read as objects.
    is_whole: bool = False


class Inventory:
    def __init__(self, sources: Sequence[Source]) -> None:
        self.objects: list[KubeObject] = []
        self.with_placeholders: list[KubeObject] = []
        # Patches and templates.
        self.fragments: list[KubeObject] = []
        # YAML that is not a Kubernetes object.
        self.documents: list[Field] = []
        self.findings: list[Finding] = []
        self.unchecked: list[Unchecked] = []
        # Fields whose Flux variables were all substituted.
        self.filled: list[Field] = []
        # Each unit's objects that still hold a variable, as text.
        self.left_open: list[str] = []
        # Kustomizations and patches that were checked through what they build.
        self.checked_as_built: set[str] = set()
        # For each file of a unit, and of its owner, whether every such unit is complete.
        self.fully_built: dict[str, bool] = {}
        # Names that a build gave, each with the name as written. A namespace has an empty one.
        self.written_names: dict[str, str] = {}
        self.kustomizations = Kustomizations(sources)
        self._sources: dict[str, Source] = {}
        self._inline_patches: dict[str, list[Source]] = {}
        paths = [source.path for source in sources]
        self._absolute = dict(zip(paths, absolutes(paths), strict=True))
        self._contents: dict[str, Contents] = {}
        self._inputs: dict[str, list[str]] = {}
        self.unwritten = [self.absolute(source.path) for source in sources if not source.on_disk]
        self.kustomization_inputs: list[Kustomization] = []
        for source in sources:
            folder, name = os.path.split(path := self.absolute(source.path))
            self._inputs.setdefault(folder, []).append(path)
            self._take(source)
            if name in FILE_NAMES and (kustomization := self.kustomizations.in_folder(folder)):
                self.kustomization_inputs.append(kustomization)

    def absolute(self, path: str) -> str:
        if path not in self._absolute:
            self._absolute[path] = absolute(path)
        return self._absolute[path]

    def inputs_in(self, folder: str) -> list[str]:
        return self._inputs.get(folder, [])

    def contents_of(self, path: str) -> Contents:
        """A file that an input refers to becomes an input too."""
        if path not in self._contents and (source := self.kustomizations.read(path)):
            self._take(source)
        return self._contents.get(path, Contents())

    def _take(self, source: Source) -> None:
        objects, documents, fragments = len(self.objects), len(self.documents), len(self.fragments)
        self._add(source)
        is_whole = not source.broken and len(self.fragments) == fragments
        self._contents[self.absolute(source.path)] = Contents(
            self.objects[objects:], self.documents[documents:], is_whole
        )

    def retake_as_patch(self, path: str) -> None:
        objects = self.contents_of(path).objects
        for whole in (self.objects, self.with_placeholders):
            whole[:] = [item for item in whole if self.absolute(item.path) != path]
        for item in objects:
            self._add_patch(item.root, item.path, item.root["target"])

    def drop_stale_unchecked(self) -> None:
        paths = self.checked_as_built
        stale = (_NOT_BUILT, "a kustomize patch", "a JSON 6902 patch")
        self.unchecked[:] = [
            item for item in self.unchecked if not (item.reason.startswith(stale) and self.absolute(item.path) in paths)
        ]

    def add_unreadable(self, problem: Unreadable) -> None:
        message, hint = f"cannot read this: {problem.reason}", "make it readable, or move it out of the folder"
        severity: Severity = "error" if problem.is_manifest else "warning"
        if problem.is_fault:
            self.findings.append(finding(severity, "unreadable-file", Span(problem.path), message, hint))
        self._skip(problem.path, f"cannot be read: {problem.reason}")

    def sift(self, findings: Iterable[Finding]) -> list[Finding]:
        """The findings that hold for what will reach the server, with no Secret's value in them."""
        kept: dict[tuple[object, ...], Finding] = {}
        for item in findings:
            if item.rule != CRASH_RULE and (source := self._sources.get(item.span.path)):
                if reason := self._excuse(item, source):
                    self._skip(source.path, reason)
                    continue
                item = placeholders.softened(item, source)
                if item.span.excerpt is None:
                    for holder in (source, *self._inline_patches.get(source.path, ())):
                        item = holder.secrets.scrub(item)
            # Overlays that share a fault word it alike, but for the names that they give.
            words = (self.written_names.get(word, word) for word in re.findall(r"[\w.-]*\w", item.message))
            kept.setdefault((item.rule, item.severity, item.span, *words), item)
        return list(kept.values())

    def _excuse(self, item: Finding, source: Source) -> str | None:
        if source.text.startswith(LEAVING_MARK.rstrip()):
            return _LEAVING
        if placeholders.caused_by_placeholder(item, source) and not self._is_filled(item, source):
            return _PLACEHOLDERS
        located = source.field_at(item.span.start) if may_be_completed(item) else None
        path = absolute(source.path)
        if not located or self._is_judged_as_built(path):
            return None
        return _COMPLETED if is_completed(item, located[0], path, self.kustomizations) else None

    def _is_judged_as_built(self, path: str) -> bool:
        overlays = self.kustomizations.applied_to(path)
        return all(self.fully_built.get(file) for file in (path, *(overlay.path for overlay in overlays)))

    def _is_filled(self, item: Finding, source: Source) -> bool:
        span = item.span
        located = source.field_at(span.start)
        text = located[0].text if located else None
        # A file that several units share may be filled in by only some of them.
        if "${" in item.message or (item.rule == "wrong-type" and any(repr(text) in rest for rest in self.left_open)):
            return False
        return any(field.text == text and field.span()[:2] == span[:2] for field in self.filled)

    def _skip(self, path: str, reason: str) -> None:
        self.unchecked.append(Unchecked(path, reason))

    def _add(self, source: Source) -> None:
        self._sources[source.path] = source
        path = self.absolute(source.path)
        reader = self.kustomizations.reader_of(path) if source.broken or source.parsed.repeated_keys else None
        if reader != "kustomize" and (template := as_template(source)):
            self._add_template(template, "a Helm template" if is_in_chart(source) else "a template")
            return
        if not reader and "apiVersion" not in source.text and _is_foreign(source):
            self._skip(source.path, "not a Kubernetes object, and not YAML or JSON that kubectl could read")
            return
        before = len(self.objects)
        patches = self.kustomizations.uses_as_patch(path)
        for document in source.documents:
            if patches:
                self._add_patch(document, source.path, patches[0].target)
            elif is_kustomization(source, document):
                self._skip(source.path, _NOT_BUILT)
                self._add_inline_patches(document, source.path)
            elif self.kustomizations.is_data(path) or identity.is_local_config(document):
                self._skip(source.path, "a program's own configuration, which is not sent to a cluster")
                if (document["apiVersion"].text or "").startswith("kubeadm.k8s.io/"):
                    self.documents.append(document)
            else:
                self._add_document(document, source.path)
        self.findings += source.findings(reader)
        if not source.documents and not source.broken:
            self._skip(source.path, "the file is empty")
        if added := self.objects[before:]:
            self.findings += map(source.syntax_error, source.parsed.objections)
            suspects = added if placeholders.is_in(source.text) else ()
            if unfilled := [item for item in suspects if placeholders.holds_placeholder(item.root.value)]:
                self.with_placeholders += unfilled
                self._skip(source.path, _PLACEHOLDERS)

    def _add_document(self, document: Field, path: str) -> None:
        if identity.is_encrypted(document):
            self._skip(path, "encrypted with SOPS: the encrypted values were not checked")
            document = Field({key: value for key, value in document.mapping.items() if key != "sops"}, document.origin)
            if not (document["kind"].text or "").isalnum():
                return
        if "$patch" in document:
            self._add_patch(document, path, document["target"])
            return
        for member, item in members_of(document, path):
            if item is None:
                faults = list(identity.header_findings(member, path))
                self.findings += faults
                if not faults:
                    self.documents.append(member)
                    self._skip(path, identity.describe_other(path))
            elif placeholders.PLACEHOLDER.search(item.api_version + item.kind):
                self._skip(path, _PLACEHOLDERS)
            else:
                self.objects.append(item)
                if is_flux_kustomization(member):
                    self._add_inline_patches(member["spec"], path)

    def _add_template(self, template: Source, what: str) -> None:
        self._sources[template.path] = template
        found = [item for document in certain_documents(template) for item in objects_in(document, template.path) or ()]
        self.fragments += [item._replace(partial=True) for item in found]
        self._skip(template.path, f"{what}, not rendered: {_FRAGMENT if found else 'nothing was checked'}")

    def _add_patch(self, document: Field, path: str, target: Field) -> None:
        # With a target, kustomize ignores the kind that the patch itself names.
        found = [item for item in objects_in(document, path) or () if target["kind"].text in (None, item.kind)]
        if found and not identity.is_encrypted(document):
            self.fragments += [item._replace(partial=True) for item in found]
            self._skip(path, f"a kustomize patch: {_FRAGMENT}")
        else:
            what = "a JSON 6902 patch" if document.elements() else "a kustomize patch"
            self._skip(path, f"{what}, which cannot be checked without the object that it changes")

    def _add_inline_patches(self, root: Field, path: str) -> None:
        for patch in Kustomization(root, "").patches:
            if patch.path is None:
                inline = read_embedded(patch.entry)
                self._inline_patches.setdefault(path, []).append(inline)
                if not placeholders.PLACEHOLDER.search(inline.text):
                    self.findings += inline.findings()
                for document in inline.documents:
                    self._add_patch(document, path, patch.target)


def _is_foreign(source: Source) -> bool:
    """Whether all that breaks the file is fine for other programs: comments in JSON, or a list as a key."""
    failures = source.parsed.failures
    if source.parsed.is_past_limit:
        return False
    return bool(failures) and (source.path.endswith(".json") or all(problem.remedy for problem, _ in failures))
