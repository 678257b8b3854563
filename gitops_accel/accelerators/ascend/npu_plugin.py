"""The NPU plugin's name holds the version of MindCluster that built the scheduler's image."""

import re
from collections.abc import Iterator

from gitops_accel.accelerators.ascend import FACTS
from gitops_accel.addons.volcano import installs
from gitops_accel.addons.volcano.arguments import RULE
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, note, warning
from gitops_accel.core.images import Image
from gitops_accel.core.objects import ChartRelease, KubeObject
from gitops_accel.source.document import read_embedded

checks = Checks()
_PREFIX = FACTS["volcano"]["pluginPrefix"]


@checks.kind("ConfigMap")
def in_config_map(item: KubeObject, context: Context) -> Iterator[Finding]:
    return _against_image(installs.in_config_map(item, context))


@checks.whole
def has_what_it_needs(context: Context) -> Iterator[Finding]:
    """`init-params` against the programs beside the scheduler."""
    for install in installs.installs(context):
        if not install.is_readable or _PREFIX not in install.text.spelling or install.is_upstream:
            continue
        for root in read_embedded(install.text).documents[:1]:
            if names := [name for name in root.find("tiers[].plugins[].name") if name.spelling.startswith(_PREFIX)]:
                entries = (entry for entry in root.find("configurations[]") if entry["name"].text == "init-params")
                yield from _init_params(next(entries, names[0])["arguments"], names[0], context)


def _init_params(params: Field, plugin: Field, context: Context) -> Iterator[Finding]:
    from gitops_accel.accelerators.ascend.flags import is_set, plugins_in

    uses, preset = params["useClusterInfoManager"], params["presetVirtualDevice"]
    if uses.value in (None, "true") and not _has_clusterd(context):
        message = "the NPU plugin learns of nodes from ClusterD, which is not in these files"
        hint = 'make sure that it runs, or set useClusterInfoManager: "false" in init-params'
        yield note("ascend-clusterd", uses if uses.present else plugin, message, hint)
    if preset.text == "true" and any(is_set(flags, "presetVirtualDevice") is False for flags in plugins_in(context)):
        message = "the scheduler refuses dynamic virtual NPUs, which a device plugin in these files advertises"
        yield warning("ascend-volcano-mismatch", preset, message, 'set this to "false"')


def _has_clusterd(context: Context) -> bool:
    if context.spec and context.spec.settings("ascend").at("volcano.clusterd").value is True:
        return True
    return any("clusterd" in item.name for item in context.everywhere) or any(
        "mindcluster" in (release.chart or "") for release in context.releases
    )


@checks.chart("volcano")
def in_chart_values(release: ChartRelease, context: Context) -> Iterator[Finding]:
    return _against_image(installs.in_values(release.values))


def release_of(image: str) -> str | None:
    """The MindCluster release in the tag of a Volcano image, such as `v1.12.0-v26.1.0-alpinelatest`."""
    tag = re.fullmatch(r"v[0-9.]+-(v[0-9]+\.[0-9]+\.[0-9]+)(-(alpine|openeuler).*)?", Image.parse(image).tag)
    return tag[1] if tag else None


def _against_image(install: installs.Install) -> Iterator[Finding]:
    release = release_of(install.image)
    if not release or not install.is_readable:
        return
    for root in read_embedded(install.text).documents[:1]:
        for name in root.find("tiers[].plugins[].name"):
            if name.spelling.startswith(_PREFIX) and name.spelling.removeprefix(_PREFIX).split("_")[0] != release:
                message = f"the image is from MindCluster {release}, so it skips the plugin {name.text}"
                yield warning(RULE, name, message, f"use the plugin name of that release, such as {_PREFIX}{release}")
