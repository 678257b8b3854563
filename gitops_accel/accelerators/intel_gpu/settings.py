"""The spec's `accelerators.intel-gpu`, with its defaults."""

from gitops_accel.accelerators.intel_gpu import NAME
from gitops_accel.accelerators.intel_gpu.versions import CHART, Semantic
from gitops_accel.addons.pinning import pin_chart
from gitops_accel.core.spec import Spec


def installs_operator(spec: Spec) -> bool:
    return spec.settings(NAME)["install"].value is not False


def installs_plugins(spec: Spec) -> bool:
    chosen = spec.settings(NAME)["plugins"]["install"]
    return chosen.value is True if chosen.present else installs_operator(spec)


def operator_version(spec: Spec) -> Semantic | None:
    """None for an operator that the cluster has already, unless the spec says which."""
    settings = spec.settings(NAME)
    if not installs_operator(spec) and not settings["version"].present:
        return None
    tag = settings.at("values.manager.image.tag").text or ""
    return Semantic.parse(tag) or Semantic.parse(pin_chart(CHART, settings, spec)[0].version)
