"""Mistakes in manifests that run MindCluster's device plugin."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gitops_accel.accelerators.ascend import fit, npu_plugin
from gitops_accel.accelerators.ascend.settings import HUAWEI_CLOUD, PLUGIN, is_unified, line_of, stack
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field, Span
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.images import Image
from gitops_accel.core.objects import Workload

checks = Checks(fit.checks, npu_plugin.checks)

_IMAGE_NAME = Image.parse(PLUGIN["image"]).name
_FLAG = r"(?<!\S)--?([A-Za-z][\w-]*)(?:=([^\s;]*))?"
# As Go's flag package reads them; a bare flag is true.
_TRUE = (None, "1", "t", "T", "true", "True", "TRUE")
_FALSE = ("0", "f", "F", "false", "False", "FALSE")


class _Flag(NamedTuple):
    value: str | None
    span: Span


@checks.workload
def device_plugin(workload: Workload, context: Context) -> Iterator[Finding]:
    for container in workload.containers:
        reference = container["image"].text or ""
        if _IMAGE_NAME not in reference or (image := Image.parse(reference)).name != _IMAGE_NAME:
            continue
        if context.spec and context.spec.pools_of("ascend") and stack(context.spec) == HUAWEI_CLOUD:
            yield warning(
                "ascend-second-plugin",
                container["image"],
                f"this is MindCluster's device plugin, but on stack {HUAWEI_CLOUD} the platform runs its own",
                "remove this workload, or set accelerators.ascend.stack to mindcluster",
            )
        yield from _check_flags(_flags(container), image.tag)


def _flags(container: Field) -> dict[str, _Flag]:
    return {
        match[1]: _Flag(match[2], word.slice_span(*match.span()))
        for word in container["command"].elements() + container["args"].elements()
        for match in re.finditer(_FLAG, word.text or "")
    }


def _check_flags(flags: dict[str, _Flag], tag: str) -> Iterator[Finding]:
    line = line_of(tag)
    if line and is_unified(line) and (removed := flags.get("useAscendDocker")):
        message = f"the device plugin {tag} has no flag useAscendDocker, and exits on it"
        yield error("ascend-plugin-flags", removed.span, message, "remove the flag")
    volcano, preset, mixed = (flags.get(name) for name in ("volcanoType", "presetVirtualDevice", "use310PMixedInsert"))
    if preset and preset.value in _FALSE and (volcano is None or volcano.value in _FALSE):
        message = "the device plugin refuses presetVirtualDevice=false without volcanoType=true"
        yield error("ascend-plugin-flags", preset.span, message, "add -volcanoType=true, or remove this flag")
    if mixed and mixed.value in _TRUE and volcano and volcano.value in _TRUE:
        message = "the device plugin refuses use310PMixedInsert together with volcanoType"
        yield error("ascend-plugin-flags", mixed.span, message, "turn one of the two off")
