"""Flux's `postBuild` substitution."""

import re
from collections.abc import Sequence
from typing import Any

from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.units import Unit
from gitops_accel.source.rearranged import with_value
from gitops_accel.source.scalars import resolve

_VARIABLE = re.compile(r"\$\$\{?|\$\{([A-Za-z_]\w*)(?:(:?[=-])([^${}]*))?\}")
_OPT_OUT = "kustomize.toolkit.fluxcd.io/substitute"


def _referred(reference: Field, owner: KubeObject, scope: Sequence[KubeObject]) -> list[KubeObject]:
    kind, name = reference["kind"].text, reference["name"].text
    found = [item for item in scope if item.kind == kind and item.name == name]
    return [item for item in found if owner.namespace is None or item.namespace in (None, owner.namespace)]


def awaits_variables(unit: Unit, scope: Sequence[KubeObject]) -> bool:
    references = unit.source.find("postBuild.substituteFrom[]") if unit.source else []
    return any(unit.owner and not _referred(reference, unit.owner, scope) for reference in references)


def substitute(unit: Unit, scope: Sequence[KubeObject], filled: list[Field]) -> None:
    """Each field that is left with no variable is added to `filled`."""
    if not unit.owner or not unit.source or not (settings := unit.source["postBuild"]).mapping:
        return
    # None for a value that is set and is not known, or must not reach a message.
    values: dict[str, str | None] = {}
    unit.variables_complete = True
    for reference in settings["substituteFrom"].elements():
        found = _referred(reference, unit.owner, scope)
        if len(found) != 1:
            unit.variables_complete = False
            values = dict.fromkeys(values)
            continue
        for key, field in (*found[0].root["data"].entries(), *found[0].root["stringData"].entries()):
            values[key] = field.text if found[0].kind == "ConfigMap" and "ENC[" not in (field.text or "") else None
    values |= {key: field.text for key, field in settings["substitute"].entries()}
    if not values and unit.variables_complete:
        return

    def replace(match: re.Match[str], field: Field) -> str:
        name, operator, default = match.groups()
        if name is None:
            return "${" if match[0] == "$${" else match[0]
        if name in values:
            value = values[name]
            return match[0] if value is None else value.replace("\n", "") or default or ""
        if not operator:
            unit.unresolved.append((name, field))
        return default if operator and unit.variables_complete else match[0]

    def fill_key(key: str, field: Field) -> str:
        return _VARIABLE.sub(lambda match: replace(match, field), key) if "${" in key else key

    def fill(field: Field) -> Any:
        if type(field.value) in (dict, list) and "${" not in str(field.value):
            return field.value
        if field.mapping:
            return {fill_key(key, child): fill(child) for key, child in field.entries()}
        if items := field.elements():
            return [fill(child) for child in items]
        if not (text := field.text) or "${" not in text:
            return field.value
        result = _VARIABLE.sub(lambda match: replace(match, field), text)
        # Flux substitutes in YAML text, where quotes or brackets in a value are syntax.
        if result == text or (text.startswith("${") and result.startswith(("'", '"', "[", "{"))):
            return text
        if "${" not in result:
            filled.append(field)
        return result if "\n" in text or ": " in text or " #" in text else resolve(result)

    for index, item in enumerate(unit.objects):
        metadata = item.root["metadata"]
        is_open = "disabled" not in (metadata["labels"][_OPT_OUT].text, metadata["annotations"][_OPT_OUT].text)
        if is_open and (value := fill(item.root)) != item.root.value:
            unit.objects[index] = item._replace(root=with_value(item.root, value))
