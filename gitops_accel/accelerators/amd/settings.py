"""AMD's names, and its part of a spec."""

import re
from collections.abc import Mapping
from typing import Any

from gitops_accel.cluster.version import Version
from gitops_accel.core.naming import bounded_name
from gitops_accel.core.spec import PoolSpec, Spec, is_omitted
from gitops_accel.source.data import load_data

ACCELERATOR = "amd"
OPERATOR = "gpu-operator-charts"
PLUGIN = "amd-gpu"
DEVICE_CONFIG = "amd.com/DeviceConfig"
GPU = "amd.com/gpu"
GPU_LABEL = "feature.node.kubernetes.io/amd-gpu"
VIRTUAL_LABEL = "feature.node.kubernetes.io/amd-vgpu"
PROFILE_LABEL = "dcm.amd.com/gpu-config-profile"
MODE_LABEL = f"{GPU}.compute-memory-partition"
STRATEGY = "resource_naming_strategy"
# The mode of a card that has never been partitioned.
WHOLE = "spx_nps1"
# KMM and the operator put a DeviceConfig's name into label keys and other names.
_LONGEST_NAME = 24


def chart_facts() -> Any:
    return load_data(__file__, "chart.yaml")


def predates(version: str, since: str) -> bool:
    """Whether a chart is known to be older than the line that chart.yaml has under the key `since`."""
    line = Version.parse(version)
    return line is not None and not line.within(chart_facts()[since], None)


def is_mode(text: str) -> bool:
    return bool(re.fullmatch(r"[sdtqc]px_nps[1248]", text))


def parts_in(mode: str, dies_of_card: int | None) -> int | None:
    """The partitions of one GPU. CPX makes one of each die."""
    parts: int | None = chart_facts()["computeModes"].get(mode[:3], dies_of_card)
    return parts


def model_in(labels: Mapping[str, str]) -> str | None:
    device = labels.get(f"{GPU}.device-id")
    return next((name for name, card in chart_facts()["models"].items() if device and card.get("id") == device), None)


def is_installed(spec: Spec) -> bool:
    return spec.settings(ACCELERATOR)["install"].value is not False


def writes_configs(spec: Spec) -> bool:
    return is_installed(spec) and spec.settings(ACCELERATOR).at("deviceConfigs.install").value is not False


def keeps_subchart(spec: Spec, name: str) -> bool:
    """Whether a subchart, which is on by default, stays on because its generated switch is omitted."""
    settings, key = spec.settings(ACCELERATOR), f"{name}.enabled"
    return is_omitted(settings, key) and settings["values"].at(key).value is not False


def runs_part(spec: Spec, name: str) -> bool:
    """Whether a part of the chart that the generated values turn off runs all the same."""
    return keeps_subchart(spec, name) or spec.settings(ACCELERATOR)["values"][name]["enabled"].value is True


def builds_driver(spec: Spec) -> bool:
    return spec.settings(ACCELERATOR)["driver"].text == "operator"


def driver_version(spec: Spec) -> str:
    version = spec.settings(ACCELERATOR)["driverVersion"]
    return version.spelling if version.present else str(chart_facts()["driverVersion"])


def namespace_of(spec: Spec) -> str:
    return spec.settings(ACCELERATOR)["namespace"].text or str(chart_facts()["namespace"])


def config_name(pool: PoolSpec) -> str:
    return bounded_name(f"amd-{pool.name}", _LONGEST_NAME)


def naming(pool: PoolSpec) -> str:
    return pool.field["naming"].text or "single"


def model_facts(pool: PoolSpec) -> Mapping[str, Any]:
    facts: Mapping[str, Any] = chart_facts()["models"].get(pool.field["model"].text, {})
    return facts


def dies(pool: PoolSpec) -> int | None:
    """0 for a card without partitions, None where it is unknown."""
    return pool.field["dies"].integer or model_facts(pool).get("dies")


def layout(pool: PoolSpec) -> dict[str, int]:
    """The GPUs of a node in each mode. Empty where the spec leaves them as they are."""
    partition = pool.field["partition"]
    if partition.text is not None:
        return {partition.text: pool.field["devices"].integer or 0}
    return dict(sorted((str(mode), count.integer or 0) for mode, count in partition.entries()))


def profile_name(pool: PoolSpec) -> str:
    """It changes with the layout, as the config manager acts when a node's label changes."""
    return bounded_name("-".join(f"{count}-{mode}" for mode, count in layout(pool).items()))
