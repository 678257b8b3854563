"""Finds kube-scheduler's configuration among the inputs: plain files, and text inside ConfigMaps."""

import re
from functools import lru_cache
from typing import NamedTuple

from gitops_accel.addons.kube_scheduler import FACTS
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.objects import DEFAULT_SCHEDULER, KubeObject
from gitops_accel.source.document import read_embedded

_GROUP = FACTS["group"]
_CONFIGURATION = "KubeSchedulerConfiguration"
_GROUP_KINDS = (f"{_GROUP}/{_CONFIGURATION}", f"{_GROUP}/Policy", "Policy")


class SchedulerConfig(NamedTuple):
    """A KubeSchedulerConfiguration or a Policy."""

    root: Field
    config_map: KubeObject | None = None

    @property
    def is_policy(self) -> bool:
        return self.root["kind"].text == "Policy"

    @property
    def version(self) -> str:
        """Such as `v1beta3`."""
        return (self.root["apiVersion"].text or "").rpartition("/")[2]

    @property
    def extenders(self) -> list[Field]:
        return [entry for entry in self.root["extenders"].elements() if entry.mapping]

    @property
    def names(self) -> set[str]:
        """The schedulers that it configures. A Policy names none: a flag does that."""
        if self.is_policy:
            return set()
        # v1alpha1 has one name at the top, and no profiles.
        profiles = self.root["profiles"].elements() or [self.root]
        return {profile["schedulerName"].text or DEFAULT_SCHEDULER for profile in profiles}


@lru_cache(maxsize=1)
def scheduler_configs(context: Context) -> tuple[SchedulerConfig, ...]:
    found = [SchedulerConfig(item.root) for group_kind in _GROUP_KINDS for item in context.of_kind(group_kind)]
    for config_map in context.of_kind("ConfigMap"):
        for _, field in config_map.root["data"].entries():
            text = field.text or ""
            if _CONFIGURATION in text or ("Policy" in text and re.search(r"""kind"?\s*:\s*["']?Policy\b""", text)):
                found += [SchedulerConfig(root, config_map) for root in read_embedded(field).documents if _is_one(root)]
    return tuple(found)


def scheduler_names(context: Context) -> set[str]:
    """The schedulers that the inputs configure."""
    return {name for config in scheduler_configs(context) for name in config.names}


def managed_resources(extender: Field) -> list[Field]:
    return [name for name in extender.find("managedResources[].name") if name.text]


def _is_one(root: Field) -> bool:
    group, kind = (root["apiVersion"].text or "").rpartition("/")[0], root["kind"].text
    return (f"{group}/{kind}" if group else kind) in _GROUP_KINDS
