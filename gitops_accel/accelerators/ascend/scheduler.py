"""Whether a pod goes to MindCluster's build of Volcano, which alone has the NPU plugin."""

from functools import lru_cache

from gitops_accel.accelerators.ascend import FACTS
from gitops_accel.accelerators.ascend.settings import has_own_volcano
from gitops_accel.addons.volcano.scheduler import scheduler_names
from gitops_accel.core.check import Context
from gitops_accel.core.objects import Workload


def goes_to_volcano(workload: Workload, context: Context) -> bool:
    return workload.scheduler_name.text in _volcano_names(context)


@lru_cache(maxsize=1)
def has_npu_plugin(context: Context) -> bool | None:
    """None where no Volcano config is in view, or where those in view disagree."""
    if context.spec and has_own_volcano(context.spec):
        return True
    configs = [
        text
        for config_map in context.of_kind("ConfigMap")
        for text in config_map.root["data"].strings.values()
        if "tiers:" in text and "actions:" in text
    ]
    values = [release.values for release in context.releases if release.chart == "volcano" and release.complete]
    if context.spec and (addon := context.spec.addon("volcano"))["install"].value is not False:
        values.append(addon["values"])
    running = (item["custom"] for item in values if item.at("custom.scheduler_enable").value is not False)
    overrides = [custom["scheduler_config_override"].text or "" for custom in running]
    answers = {_names_plugin(text) for text in (*configs, *overrides)}
    return answers.pop() if len(answers) == 1 else None


def _names_plugin(config: str) -> bool:
    return any(FACTS["volcano"]["pluginPrefix"] in line.partition("#")[0] for line in config.splitlines())


@lru_cache(maxsize=1)
def _volcano_names(context: Context) -> set[str]:
    return set(scheduler_names(context))
