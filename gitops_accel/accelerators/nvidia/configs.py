"""The device plugin's and the MIG manager's configs, and the node labels that choose them.

Neither program notices an edit under an unchanged name, so each name follows from the content.
"""

import zlib
from collections.abc import Iterable
from typing import Any

from gitops_accel.accelerators.nvidia import GPU, profile_in_names
from gitops_accel.accelerators.nvidia.settings import GpuPool, Sharing
from gitops_accel.accelerators.nvidia.sharing import MPS
from gitops_accel.cluster.model import LabelSwitch
from gitops_accel.cluster.names import label_value_problem
from gitops_accel.core.naming import bounded_name

SHARING_LABEL = "nvidia.com/device-plugin.config"
LAYOUT_LABEL = "nvidia.com/mig.config"
# NVIDIA/cloud-native-docs 52dcb7b8d956, gpu-operator/gpu-operator-mig.rst
_LAYOUT_SWITCH = LabelSwitch(
    LAYOUT_LABEL,
    neutral=("all-disabled",),
    reset="all-disabled",
    drain=True,
    state_key=f"{LAYOUT_LABEL}.state",
    ready="success",
    refresh=f"set {LAYOUT_LABEL} to all-disabled, wait for success, and set it back",
)
_RESTART = "delete each node's device plugin and feature discovery pods"


def config_switches(gpus: GpuPool) -> tuple[LabelSwitch, ...]:
    sharing = gpus.sharing
    meaning = _sharing_name(sharing, list(gpus.units)) if sharing else ""
    switches = [LabelSwitch(SHARING_LABEL, meaning=meaning, refresh=_RESTART)] if gpus.operator.installed else []
    if gpus.operator.manages_mig:
        switches.append(_LAYOUT_SWITCH._replace(meaning=gpus.layout_in_words))
    return tuple(switches)


def config_labels(gpus: GpuPool) -> dict[str, str]:
    """Someone else's operator gets only the names in `existingConfigs`, as a name that it lacks is fatal."""
    labels = {}
    if gpus.operator.installed and gpus.sharing:
        labels[SHARING_LABEL] = _sharing_name(gpus.sharing, list(gpus.units))
    if gpus.operator.manages_mig and gpus.layout:
        labels[LAYOUT_LABEL] = _layout_name(gpus)
    existing = {SHARING_LABEL: gpus.existing("sharing"), LAYOUT_LABEL: gpus.existing("mig")}
    return labels | {key: name for key, name in existing.items() if name}


def sharing_configs(pools: Iterable[GpuPool]) -> dict[str, dict[str, Any]]:
    configs = {}
    for gpus in pools:
        if (sharing := gpus.sharing) and not gpus.existing("sharing"):
            block = {
                "renameByDefault": sharing.rename,
                "failRequestsGreaterThanOne": sharing.one_per_container,
                "resources": [{"name": name, "replicas": sharing.replicas} for name in gpus.units],
            }
            kind = "mps" if sharing.strategy == MPS else "timeSlicing"
            configs[_sharing_name(sharing, list(gpus.units))] = {"version": "v1", "sharing": {kind: block}}
    return dict(sorted(configs.items()))


def layout_configs(pools: Iterable[GpuPool]) -> dict[str, list[dict[str, Any]]]:
    pools = list(pools)
    if all(gpus.existing("mig") for gpus in pools if gpus.layout):
        return {}
    # The file replaces the built-in list, so it must also hold the layouts that have existing names.
    return {gpus.existing("mig") or _layout_name(gpus): _layout_entries(gpus) for gpus in pools if gpus.layout}


def mig_file(layouts: dict[str, Any]) -> dict[str, Any]:
    """It replaces the built-in list, and the operator gives `all-disabled` to each unlabelled node that has MIG."""
    disabled = {"all-disabled": [{"devices": "all", "mig-enabled": False}]}
    return {"version": "v1", "mig-configs": disabled | dict(sorted(layouts.items()))}


def _sharing_name(sharing: Sharing, resources: list[str]) -> str:
    parts = ["mps" if sharing.strategy == MPS else "time-sliced", str(sharing.replicas)]
    if sharing.rename:
        parts.append("renamed")
    if sharing.one_per_container:
        parts.append("one-each")
    if resources != [GPU]:
        parts.append(f"mig-{zlib.crc32(' '.join(resources).encode()):08x}")
    return bounded_name("-".join(parts))


def _layout_entries(gpus: GpuPool) -> list[dict[str, Any]]:
    entries = [
        {"devices": list(indexes) if indexes else "all", "mig-enabled": True, "mig-devices": profiles}
        for indexes, profiles in gpus.splits
    ]
    if gpus.whole:
        # A GPU that no entry names would keep the layout that it had.
        split = {index for indexes, _ in gpus.splits for index in indexes or ()}
        entries.append({"devices": sorted(set(range(gpus.devices)) - split), "mig-enabled": False})
    return entries


def _layout_name(gpus: GpuPool) -> str:
    parts = ["mig"]
    for indexes, profiles in gpus.splits:
        parts += ["gpu" + ".".join(map(str, indexes))] if indexes else []
        parts += [f"{count}x{profile_in_names(profile)}" for profile, count in profiles.items()]
    name = "-".join([*parts, f"{gpus.whole}whole"] if gpus.whole else parts)
    return bounded_name(name) if label_value_problem(name) else name
