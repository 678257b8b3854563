"""Waves, hooks and sync options: free text that no schema checks."""

import os
import re
from collections.abc import Iterator

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field, Span
from gitops_accel.core.finding import Finding, error, note, warning
from gitops_accel.core.fix import quoted
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.wording import closest, join, suggestion
from gitops_accel.rules.wiring.argocd.apps import FACTS, PREFIX, listed, literal
from gitops_accel.rules.wiring.argocd.rules import APPLICATION_SET
from gitops_accel.source.kustomizations import FILE_NAMES

_KEYS = [PREFIX + name for name in ("sync-wave", "hook", "hook-delete-policy", "sync-options")]
_WAVE, _HOOK, _POLICY, _OPTIONS = _KEYS
_POD_OWNERS = ("apps/Deployment", "apps/DaemonSet", "apps/StatefulSet", "batch/Job")


def check_annotations(item: KubeObject, metadata: Field, template: Field, context: Context) -> Iterator[Finding]:
    yield from _metadata(metadata)
    # kustomize quotes an object's annotations as it builds.
    if type(metadata["annotations"][_WAVE].value) is int and not _is_kustomized(item, context):
        yield from _unquoted_wave(metadata)
    if item.group_kind == APPLICATION_SET:
        yield from _metadata(template)
        yield from _unquoted_wave(template)
    elif item.group_kind in _POD_OWNERS:
        for key in _KEYS:
            if key in template["annotations"] and key not in metadata["annotations"]:
                message = f"Argo CD reads {key} on the {item.kind}, not on its pods"
                hint = "move it to the top-level metadata.annotations"
                yield warning("argocd-annotation", template["annotations"][key].key_span(), message, hint)


def _is_kustomized(item: KubeObject, context: Context) -> bool:
    holders = (unit for unit in context.units if any(other is item for other in unit.objects))
    return any(os.path.basename(path) in FILE_NAMES for unit in holders for path in unit.files)


def _unquoted_wave(metadata: Field) -> Iterator[Finding]:
    if type((wave := metadata["annotations"][_WAVE]).value) is int:
        yield error(
            "argocd-sync-wave", wave, "a sync wave is an annotation, so it must be a string", f'write "{wave.spelling}"'
        ).fixed_by(quoted(wave))


def _metadata(metadata: Field) -> Iterator[Finding]:
    annotations = metadata["annotations"]
    for key in _KEYS:
        if key in metadata["labels"] and key not in annotations:
            message = f"Argo CD reads {key} as an annotation, not as a label"
            yield warning("argocd-annotation", metadata["labels"][key].key_span(), message, "move it to annotations")
    for key, field in annotations.entries():
        if key not in _KEYS and (meant := _meant_key(str(key))):
            yield warning("argocd-annotation", field.key_span(), f"Argo CD ignores {key}", f"did you mean {meant}?")
    if (wave := literal(annotations[_WAVE])) and not re.fullmatch("[-+]?[0-9]+", wave):
        message = f"the wave {wave!r} is not an integer, so Argo CD ignores it"
        yield warning("argocd-sync-wave", annotations[_WAVE], message, 'write a quoted whole number, such as "-1"')
    for key, what, known in ((_HOOK, "hook", FACTS["hooks"]), (_POLICY, "delete policy", FACTS["deletePolicies"])):
        for entry, span in _entries(annotations[key]):
            if entry not in known:
                yield warning("argocd-hook", span, f"Argo CD has no {what} {entry}", suggestion(entry, known))
    for entry, span in _entries(annotations[_OPTIONS]):
        if entry == "CreateNamespace=true":
            hint = "put it in the Application's spec.syncPolicy.syncOptions"
            yield note("argocd-sync-option", span, f"{entry} does nothing in an annotation", hint)
        else:
            yield from check_option(entry, span)


def _meant_key(key: str) -> str | None:
    domain, _, name = key.partition("/")
    if domain in ("argoproj.io", "argocd.io", "argo.argoproj.io", "argocd.argoproj.com"):
        return PREFIX + name if PREFIX + name in _KEYS else None
    return closest(key, _KEYS)


def _entries(field: Field) -> Iterator[tuple[str, Span]]:
    if text := literal(field):
        end = 0
        for entry in listed(field):
            start = text.index(entry, end)
            end = start + len(entry)
            yield entry, field.slice_span(start, end) if "," in text else field.span()


def check_option(entry: str, at: Field | Span) -> Iterator[Finding]:
    options = FACTS["syncOptions"]
    name, value = (part.strip() for part in re.split("[=:]|$", entry, maxsplit=1))
    if value in options.get(name, ()) and entry == f"{name}={value}":
        return
    if "," in entry:
        hint = "give each option a list item of its own"
    elif meant := name if name in options else closest(name, options):
        values = options[meant]
        if chosen := value if value in values else closest(value, values):
            hint = f"did you mean {meant}={chosen}?"
        else:
            hint = f"write {join((f'{meant}={choice}' for choice in values), 'or')}"
    elif name == "ServerSideDiff":
        hint = f"put it in the Application's annotation {PREFIX}compare-options"
    else:
        hint = f"remove it, or use one of {join(options, 'or', most=len(options))}"
    yield warning("argocd-sync-option", at, f"Argo CD ignores the sync option {entry}", hint)
