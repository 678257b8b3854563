"""The content of the device plugin's config and of the MIG manager's."""

import re
from collections.abc import Iterator
from typing import Any

from gitops_accel.accelerators.nvidia.settings import chart_facts
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, has_errors, warning
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.wording import join, suggestion, type_name
from gitops_accel.hardware.nvidia import card_names, find_card
from gitops_accel.source.data import load_data
from gitops_accel.source.document import read_embedded

_KEY, _VALUE = "nvidia-config-key", "nvidia-config-value"
_TYPES = {"str": "", "bool": True, "int": 0}
_MIG_ENTRY = {"devices": "any", "device-filter": "any", "mig-enabled": "bool", "mig-devices": "any"}


def text_kind(text: str) -> str | None:
    """`mig` or `plugin` for a text that is plainly such a config, even a broken one."""
    if re.search(r"""(?m)^["']?mig-configs["']?:""", text):
        return "mig"
    is_config = re.search(r"""(?m)^["']?(sharing|flags|timeSlicing)["']?:""", text)
    return "plugin" if is_config and re.search(r"\b(timeSlicing|migStrategy|mps)\b", text) else None


def config_kind(config_map: KubeObject) -> str | None:
    return next(filter(None, map(text_kind, config_map.root["data"].strings.values())), None)


def check_text(text: Field) -> Iterator[Finding]:
    source = read_embedded(text)
    if not source.broken:
        for root in source.documents:
            yield from check_config(root)
    elif "{{" not in source.text:
        yield from source.findings()


def is_readable(root: Field) -> bool:
    """One faulty MIG layout leaves the others to be judged."""
    return type(root.value) is dict and ("mig-configs" in root or not has_errors(check_config(root)))


def check_config(root: Field) -> Iterator[Finding]:
    if "mig-configs" in root:
        yield from _check_mig(root)
    elif "sharing" in root or "flags" in root or "timeSlicing" in root:
        yield from _check_plugin(root)


def _homes(key: str, shape: Any, path: str = "") -> Iterator[str]:
    if isinstance(shape, list):
        yield from _homes(key, shape[0], f"{path}[]")
    elif isinstance(shape, dict):
        for name, inner in shape.items():
            if name == key and inner != "ignored":
                yield path.lstrip(".") or "the top level"
            yield from _homes(key, inner, f"{path}.{name}")


def _walk(field: Field, shape: Any, whole: Any) -> Iterator[Finding]:
    if not field.present or shape == "any":
        return
    if shape == "ignored":
        if field.value != "all":
            yield warning(_KEY, field.key_span(), f"the device plugin ignores {field.dotted}", "remove it")
        return
    sample = _TYPES[shape] if isinstance(shape, str) else shape
    if type(field.value) is not type(sample):
        if shape != "str" or isinstance(field.value, dict | list):
            message = f"{field.dotted} is {type_name(field.value)}"
            yield error(_VALUE, field, message, f"write {type_name(sample)}")
        return
    for item in field.elements():
        yield from _walk(item, shape[0], whole)
    for key, child in field.entries():
        # The plugin matches keys in any letter case, except in the blocks of `sharing`, which it decodes by hand.
        is_exact = whole is _MIG_ENTRY or "renameByDefault" in shape or "replicas" in shape
        known = key if is_exact else next((name for name in shape if name.lower() == str(key).lower()), key)
        homes = list(_homes(key, whole))
        if known in shape and not (shape[known] == "ignored" and homes and child.elements()):
            yield from _walk(child, shape[known], whole)
            continue
        hint = f"move it under {join(homes, 'or')}" if homes else suggestion(str(key), shape)
        if whole is _MIG_ENTRY:
            yield error(_KEY, child.key_span(), f"the MIG manager refuses the key {key}", hint)
        else:
            yield warning(_KEY, child.key_span(), f"the device plugin does not read {child.dotted}", hint)


def _check_plugin(root: Field) -> Iterator[Finding]:
    shape = load_data(__file__, "config_keys.yaml")
    faults = list(_walk(root, shape, shape))
    yield from faults
    for block in () if faults else root.find("sharing.*"):
        if not block["resources"].elements():
            yield error(_VALUE, block, f"{block.dotted} lists no resources", "list one, or remove the block")
        for entry in block["resources"].elements():
            if missing := [key for key in ("name", "replicas") if key not in entry]:
                yield error(_VALUE, entry, f"this entry lacks {join(missing)}", "set both name and replicas")
    if root["version"].text not in (None, "", "v1"):
        yield error(_VALUE, root["version"], f"{root['version'].text} is no version of this config", "use v1")
    for replicas in root.find("sharing.*.resources[].replicas"):
        if replicas.integer is not None and replicas.integer < 2:
            message = f"replicas is {replicas.integer}, and the device plugin refuses less than 2"
            yield error(_VALUE, replicas, message, "use 2 or more, or a config without sharing")
    for replicas in root.find("sharing.mps.resources[].replicas"):
        if (replicas.integer or 0) > (most := chart_facts()["mpsClients"]["recent"]):
            yield error(_VALUE, replicas, f"MPS serves at most {most} replicas of a GPU", f"use {most} or fewer")
    if root.at("sharing.mps").mapping and (slicing := root.at("sharing.timeSlicing"))["resources"].elements():
        yield warning(_KEY, slicing.key_span(), "beside mps, timeSlicing is ignored", "keep one of the two")


def _check_mig(root: Field) -> Iterator[Finding]:
    cards = [card for name in card_names() if (card := find_card(name)) and card.mig_profiles]
    for entry in (entry for layout in root.find("mig-configs.*") for entry in layout.elements()):
        if faults := list(_walk(entry, _MIG_ENTRY, _MIG_ENTRY)):
            yield from faults
            continue
        if missing := [key for key in ("devices", "mig-enabled") if key not in entry]:
            yield error(_VALUE, entry, f"this entry lacks {join(missing)}", "set both devices and mig-enabled")
        devices = entry["mig-devices"]
        if devices.mapping and entry["mig-enabled"].value is False:
            yield error(_VALUE, devices, "mig-devices is set while MIG is off", "set mig-enabled: true, or remove it")
        layout = {name: count.integer for name, count in devices.entries() if count.integer}
        offering = [card for card in cards if all(name in card.mig_profiles for name in layout)]
        if offering and not any(card.holds(layout) for card in offering):
            message = "this layout fits no known card that has these profiles"
            yield warning("nvidia-mig-does-not-fit", devices, message, "the counts are per GPU: use fewer instances")
