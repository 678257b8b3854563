"""Whether an overlay supplies what a finding says that a kustomize base lacks."""

import re
from collections.abc import Iterator
from typing import Any

from gitops_accel.core.field import Field, pointer_steps
from gitops_accel.core.finding import Finding
from gitops_accel.source.kustomizations import Kustomization, Kustomizations

# Keys only: a patch finds list items by name, not by place.
Keys = tuple[str, ...]
Setting = tuple[Keys, Any]
_COMPLETABLE = frozenset({"missing-field", "invalid-value", "wrong-type", "dangling-reference", "conflicting-fields"})
_MERGED_BY_NAME = ("containers", "initContainers", "env", "volumes")
_POD_LABELS = (
    ("spec", "template", "metadata", "labels"),
    ("spec", "jobTemplate", "spec", "template", "metadata", "labels"),
)


def may_be_completed(item: Finding) -> bool:
    return item.rule in _COMPLETABLE or "selector" in item.rule


def is_completed(item: Finding, field: Field, path: str, known: Kustomizations) -> bool:
    """`field` is where the finding points, in the file at the absolute `path`."""
    root = field
    while root.parent is not None and not ("kind" in root and "apiVersion" in root):
        root = root.parent
    overlays, names = known.applied_to(path), _names_around(field)
    settings = [setting for overlay in overlays for setting in _settings(overlay, root, known, names)]
    here = tuple(step for step in field.path[len(root.path) :] if isinstance(step, str))
    if item.rule == "missing-field":
        # A component that nothing here uses is finished by whatever will use it.
        if overlays and all(overlay.root["kind"].text == "Component" for overlay in overlays):
            return True
        if any(overlay.root["transformers"].elements() for overlay in overlays):
            return True
        wanted = set(re.findall(r"\w+", item.message.partition(" needs ")[2] or item.message))
        # A finding about the whole object points at its first key.
        places = {here, here[:-1]} if isinstance(field.key, str) else {here}
        return any(keys[:-1] in places and keys[-1] in wanted for keys, _ in settings if keys)
    if item.rule == "dangling-reference":
        return any(keys != here and keys[-1:] == ("name",) and value == field.value for keys, value in settings)
    if field.key == "image" and any(
        field.text in (name.text, f"{name.text}:")
        for overlay in overlays
        for name in overlay.root.find("images[].name")
    ):
        return True
    if "selector" in item.rule + item.message and here[:2] in (("spec", "selector"), ("spec", "template")):
        labels = root.follow(_POD_LABELS[0]).mapping
        added = {keys[-1] for keys, _ in settings if keys[:-1] == _POD_LABELS[0]}
        selected = root.at("spec.selector.matchLabels").mapping
        if added and all(key in added or labels.get(key) == value for key, value in selected.items()):
            return True
    is_leaf = not isinstance(field.value, dict | list) or not field.value
    names_an_item = field.key == "name" and field.parent is not None and isinstance(field.parent.key, int)
    return is_leaf and not names_an_item and any(keys == here and value != field.value for keys, value in settings)


def _names_around(field: Field) -> dict[str, str]:
    """For each list that merges by name and holds the field, the name of the item that it is in."""
    names = {}
    while (parent := field.parent) is not None:
        if parent.key in _MERGED_BY_NAME and (name := field["name"].text):
            names[str(parent.key)] = name
        field = parent
    return names


def _without_others(value: Any, names: dict[str, str], wanted: str | None = None) -> Any:
    """A merge patch, less what it says about other containers, variables and volumes."""
    if type(value) is dict:
        return {key: _without_others(item, names, names.get(key)) for key, item in value.items()}
    if type(value) is not list:
        return value
    others = [item for item in value if wanted and type(item) is dict and item.get("name", wanted) != wanted]
    replaces = {"$patch": "replace"} in value
    return [_without_others(item, names) for item in value if replaces or item not in others]


def _settings(overlay: Kustomization, root: Field, known: Kustomizations, names: dict[str, str]) -> Iterator[Setting]:
    """Each place in the object `root` that the overlay writes to, with the value."""
    for patch in overlay.patches:
        for document in known.documents_of(patch):
            if patch.target.present:
                if not _selects(patch.target["kind"], patch.target["name"], root):
                    continue
            elif not _selects(document["kind"], document.at("metadata.name"), root):
                continue
            if document.mapping:
                body = {key: value for key, value in document.mapping.items() if key not in ("apiVersion", "kind")}
                written = _flatten((), _without_others(body, names))
                yield from (setting for setting in written if setting[0] != ("metadata", "name"))
            for operation in document.elements():
                yield from _written(pointer_steps(operation["path"]), operation["value"].value)
    for replacement in _replacements(overlay, known):
        for target in replacement["targets"].elements():
            if _selects(target.at("select.kind"), target.at("select.name"), root):
                for path in target["fieldPaths"].texts or ["metadata.name"]:
                    steps_found = re.findall(r"\[[^\]]*\]|[^.\[]+", path)
                    yield from _written([step.strip("[]") for step in steps_found if "=" not in step], ...)
    entries = [(overlay.root["commonLabels"].mapping, True, True)]
    for entry in overlay.root["labels"].elements():
        selectors = entry["includeSelectors"].value is True
        entries.append((entry["pairs"].mapping, selectors, selectors or entry["includeTemplates"].value is True))
    for pairs, selectors, templates in (entry for entry in entries if entry[0]):
        for place in (
            *(_POD_LABELS if templates else ()),
            *([("spec", "selector", "matchLabels")] if selectors else ()),
        ):
            yield from _written(list(place), pairs)
    if overlay.root["namespace"].text or overlay.root["targetNamespace"].text:
        yield ("metadata", "namespace"), ...
        yield ("subjects", "namespace"), ...
        yield ("webhooks", "clientConfig", "service", "namespace"), ...


def _replacements(overlay: Kustomization, known: Kustomizations) -> Iterator[Field]:
    yield from overlay.root["replacements"].elements()
    for source in filter(None, map(known.read, overlay.paths("replacements[].path"))):
        for document in source.documents:
            yield from document.elements() or [document]


def _selects(kind: Field, name: Field, root: Field) -> bool:
    """A name may be a pattern, and an overlay may know the object by a name with a prefix or a suffix."""
    own = root.at("metadata.name").text or ""
    fits_name = not name.text or own in name.text or re.search(r"[*+|(\[]", name.text) is not None
    return fits_name and (kind.text in (None, root["kind"].text) or not (kind.text or "").isalnum())


def _written(steps: list[str], value: Any) -> Iterator[Setting]:
    keys = tuple(step for step in steps if step not in ("", "-", "*") and not step.isdigit())
    yield from ((keys[:length], ...) for length in range(1, len(keys)))
    yield from _flatten(keys, value)


def _flatten(keys: Keys, value: Any) -> Iterator[Setting]:
    yield keys, value
    if type(value) is dict:
        for key, item in value.items():
            yield from _flatten((*keys, key), item)
    elif type(value) is list:
        for item in value:
            yield from _flatten(keys, item)
