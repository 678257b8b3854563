"""Volcano's scheduler configs, each with the scheduler that reads it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gitops_accel.addons.volcano import FACTS
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject

OVERRIDE = "custom.scheduler_config_override"
_IMAGE = FACTS["schedulerImage"]


class Install(NamedTuple):
    text: Field
    # Empty where it is not in view.
    image: str = ""
    may_load_plugins: bool = True

    @property
    def is_readable(self) -> bool:
        return bool(self.text.text) and not re.search(r"\{\{|\$\{", re.sub(r"(?m)^\s*#.*", "", self.text.spelling))

    @property
    def is_upstream(self) -> bool:
        """Whether the scheduler has Volcano's own plugins and no others."""
        return not self.may_load_plugins and bool(re.fullmatch(rf"(.*/)?{_IMAGE}(:v[0-9.]+|:latest)?", self.image))


def in_values(values: Field, complete: bool = True) -> Install:
    basic = values["basic"]
    tag = basic["scheduler_image_tag_version"].text or basic["image_tag_version"].text
    image = (basic["scheduler_image_name"].text or _IMAGE) + (f":{tag}" if tag else "")
    return Install(values.at(OVERRIDE), image, not complete or bool(values.at("custom.scheduler_plugins_dir").value))


def in_config_map(item: KubeObject, context: Context) -> Install:
    text = item.root["data"][FACTS["configKey"]]
    if not text.present:
        return Install(text)
    readers = {
        (container["image"].text or "", "plugins-dir" in f"{container['command'].value}{container['args'].value}")
        for workload in context.workloads
        if workload.owner.namespace == item.namespace
        and any(name.text == item.name for name in workload.spec.find("volumes[].configMap.name"))
        for container in workload.containers
        if "scheduler" in (container["image"].text or "")
    }
    return Install(text, *readers.pop()) if len(readers) == 1 else Install(text)


def installs(context: Context) -> Iterator[Install]:
    found = [in_config_map(item, context) for item in context.of_kind("ConfigMap")]
    found += [in_values(release.values) for release in context.releases if release.chart == "volcano"]
    if context.spec and (addon := context.spec.addon("volcano"))["install"].value is not False:
        found.append(in_values(addon["values"]))
    return (install for install in found if install.text.present)
