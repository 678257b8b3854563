"""The GPU plugins and operators in a repository, whether written as resources or as chart values."""

from typing import NamedTuple

from gitops_accel.accelerators.intel_gpu import FACTS, NAME, OPERATOR_CHART, PLUGIN_CHART, PLUGIN_KIND
from gitops_accel.accelerators.intel_gpu.versions import Semantic
from gitops_accel.cluster.taints import Toleration
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.objects import ChartRelease, tolerations_in


class Plugin(NamedTuple):
    name: str
    # A GpuDevicePlugin's spec, or the chart's values.
    fields: Field
    at: Field
    selector: dict[str, str]
    # Whether its release brings the rules by which NFD labels GPU nodes.
    brings_rules: bool = False

    @property
    def tolerations(self) -> list[Toleration]:
        return tolerations_in(self.fields["tolerations"])

    def place(self, key: str) -> Field:
        return self.fields[key] if self.fields[key].present else self.at


def plugins_in(context: Context) -> list[Plugin]:
    """Those whose settings are all in view."""
    found = []
    for item in context.of_kind(PLUGIN_KIND):
        if not item.partial:
            spec = item.root["spec"]
            found.append(Plugin(item.name, spec, item.root.at("metadata.name"), spec["nodeSelector"].strings))
    for release in context.releases:
        if release.chart == PLUGIN_CHART and release.complete and release.owner:
            values = release.values
            # Helm merges the default selector with the user's, unless a null removes it.
            is_removed = "nodeSelector" in values and not values["nodeSelector"].present
            merged = {} if is_removed else {FACTS["presenceLabel"]: "true", **values["nodeSelector"].mapping}
            name = values["name"].text or "gpudeviceplugin-sample"
            brings_rules = values["nodeFeatureRule"].value is not False
            found.append(Plugin(name, values, release.at, values.derive(merged).strings, brings_rules))
    return found


def operator_of(context: Context) -> Semantic | None:
    """The operator's version, where the inputs leave no doubt of it."""
    versions = {_version(release) for release in context.releases if release.chart == OPERATOR_CHART}
    if not versions and context.spec and context.spec.pools_of(NAME):
        from gitops_accel.accelerators.intel_gpu.settings import operator_version

        return operator_version(context.spec)
    return versions.pop() if len(versions) == 1 else None


def _version(release: ChartRelease) -> Semantic | None:
    tag = release.values.at("manager.image.tag")
    return Semantic.parse(tag.spelling if tag.value else release.version or "") if release.complete else None
