"""For a change, the accelerator software and the pods that ask for its devices, picked by a text search."""

import os
import re
from collections.abc import Mapping
from functools import cache

from gitops_accel.pipeline import registry
from gitops_accel.pipeline.changes.text_search import Texts, groups_used

# The kinds that may name a chart.
RELEASES = ("HelmRelease", "HelmChart", "OCIRepository", "Application", "ApplicationSet")
# How most devices' names look. It also fits near misses and custom plugins.
_DEVICE = r"\.(?:com|ai|io|sh)/[\w.-]*(?:[gnxti]pu|mig-|Ascend|shares|gaudi|neuron|px_nps|i915|xe\b)"
_SETTINGS = ("timeSlicing", "migStrategy")
_SHARED_CHARTS = ("node-feature-discovery",)


def software_in(texts: Texts) -> set[str]:
    """Operators, their resources and settings, and schedulers with extenders."""
    kinds = {name.partition("_")[2] for name in _vendors_kinds()}
    holders = [*RELEASES, "Kustomization", *(kind for kind in texts.kinds if kind.lower() in kinds)]
    among = texts.mentioning([*holders, "KubeSchedulerConfiguration"]) | texts.holding(_SETTINGS)
    return texts.where(is_software, among)


def plugins_in(texts: Texts) -> set[str]:
    return texts.where(is_plugin, texts.mentioning(["DaemonSet"]))


@cache
def is_software(text: str) -> bool:
    if any(word in text for word in (*_SETTINGS, "managedResources")):
        return True
    if any(name in text and re.search(rf"(?:chart|url|path): .*\b{name}\b", text) for name in _charts()):
        return True
    return not groups_used(text).isdisjoint(name.partition("_")[0] for name in _vendors_kinds() if "job" not in name)


def is_plugin(text: str) -> bool:
    return "DaemonSet" in text and "device-plugin" in text


def has_device(text: str) -> bool:
    if re.search(_DEVICE, text):
        return True
    return any(domain in text and re.search(pattern, text) for domain, pattern in _other_devices())


@cache
def _other_devices() -> list[tuple[str, str]]:
    """The domain and the pattern of each known device whose name is unlike most."""
    return [
        (item.name.partition("/")[0], item.pattern or re.escape(item.name))
        for item in registry.resource_catalog().resources
        if item.accelerator and not re.search(_DEVICE, item.name)
    ]


@cache
def _charts() -> set[str]:
    return {name.partition("@")[0] for name in _of_vendors(registry.chart_files())}.union(_SHARED_CHARTS)


@cache
def _vendors_kinds() -> list[str]:
    """As `group_kind`, in lower case."""
    return _of_vendors(registry.kind_files())


def _of_vendors(files: Mapping[str, str]) -> list[str]:
    return [name.removesuffix(".yaml") for name, path in files.items() if path.split(os.sep)[-4] == "accelerators"]
