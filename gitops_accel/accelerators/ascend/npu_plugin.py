"""The NPU plugin's name holds the version of MindCluster that built the scheduler's image."""

import re
from collections.abc import Iterator

from gitops_accel.accelerators.ascend import FACTS
from gitops_accel.addons.volcano import installs
from gitops_accel.addons.volcano.arguments import RULE
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.objects import ChartRelease, KubeObject
from gitops_accel.source.document import read_embedded

checks = Checks()
_PREFIX = FACTS["volcano"]["pluginPrefix"]


@checks.kind("ConfigMap")
def in_config_map(item: KubeObject, context: Context) -> Iterator[Finding]:
    return _against_image(installs.in_config_map(item, context))


@checks.chart("volcano")
def in_chart_values(release: ChartRelease, context: Context) -> Iterator[Finding]:
    return _against_image(installs.in_values(release.values))


def _against_image(install: installs.Install) -> Iterator[Finding]:
    tag = re.search(r":v[0-9.]+-(v[0-9]+\.[0-9]+\.[0-9]+)$", install.image)
    if not tag or not install.is_readable:
        return
    for root in read_embedded(install.text).documents[:1]:
        for name in root.find("tiers[].plugins[].name"):
            if name.spelling.startswith(_PREFIX) and name.spelling.removeprefix(_PREFIX).split("_")[0] != tag[1]:
                message = f"the image is from MindCluster {tag[1]}, so it skips the plugin {name.text}"
                yield warning(RULE, name, message, f"use the plugin name of that release, such as {_PREFIX}{tag[1]}")
