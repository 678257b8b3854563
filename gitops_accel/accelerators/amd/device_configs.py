"""The DeviceConfig of one pool, and its partition profile."""

import json
from typing import Any

from gitops_accel.accelerators.amd.settings import (
    ACCELERATOR,
    STRATEGY,
    builds_driver,
    chart_facts,
    config_name,
    driver_version,
    is_mode,
    layout,
    naming,
    profile_name,
)
from gitops_accel.cluster.model import Pool
from gitops_accel.core.component import Manifest
from gitops_accel.core.finding import InputError
from gitops_accel.core.spec import PoolSpec, Spec

# KMM passes over a node with a taint that it does not tolerate, and so would load no driver on a drained one:
# kubernetes-sigs/kernel-module-management, IsNodeSchedulable.
_CORDON = {"key": "node.kubernetes.io/unschedulable", "operator": "Exists", "effect": "NoSchedule"}


def pool_objects(spec: Spec, given: PoolSpec, pool: Pool, namespace: str, version: str) -> list[Manifest]:
    images, name = chart_facts()["images"], config_name(given)

    def tolerating(key: str) -> dict[str, Any]:
        return {key: pool.tolerations()} if pool.taints else {}

    config: dict[str, Any] = {
        "selector": dict(pool.selector),
        "driver": _driver(spec) | ({"tolerations": [*pool.tolerations(), _CORDON]} if builds_driver(spec) else {}),
        "commonConfig": {"initContainerImage": images["init"]},
        "devicePlugin": {
            "devicePluginImage": images["plugin"],
            "devicePluginArguments": {STRATEGY: naming(given)},
            **tolerating("devicePluginTolerations"),
            "enableNodeLabeller": True,
            "nodeLabellerImage": images["labeller"],
            **({"nodeLabellerArguments": ["compute-memory-partition"]} if layout(given) else {}),
            **tolerating("nodeLabellerTolerations"),
        },
    }
    if spec.settings(ACCELERATOR)["metrics"].value is not False:
        image = f"{images['exporter']}:{version}"
        config["metricsExporter"] = {"enable": True, "image": image, **tolerating("tolerations")}
    objects = []
    if layout(given):
        metadata = {"name": f"{name}-partitions", "namespace": namespace}
        objects.append(
            {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": _profiles(profiles(spec, given))}
        )
        config["configManager"] = {
            "enable": True,
            "image": f"{images['configManager']}:{version}",
            "config": {"name": metadata["name"]},
            **tolerating("configManagerTolerations"),
        }
    header = {"apiVersion": "amd.com/v1alpha1", "kind": "DeviceConfig"}
    return [*objects, {**header, "metadata": {"name": name, "namespace": namespace}, "spec": config}]


def _driver(spec: Spec) -> dict[str, Any]:
    if not builds_driver(spec):
        return {"enable": False}
    settings = spec.settings(ACCELERATOR)
    secret = settings["driverSecret"].text
    return {
        "enable": True,
        "blacklist": True,
        "image": settings["driverImage"].text,
        "version": driver_version(spec),
        **({"imageRegistrySecret": {"name": secret}} if secret else {}),
    }


def profiles(spec: Spec, pool: PoolSpec) -> dict[str, dict[str, int]]:
    """The pool's layout by its name, and its earlier ones, which nodes that were not yet moved still ask for."""
    earlier = spec.record.get(ACCELERATOR, {}).get(pool.name, {})
    if not isinstance(earlier, dict) or not all(map(_is_layout, earlier.values())):
        where = f"systems.{ACCELERATOR}.{pool.name} in the tree's record"
        raise InputError(f"{where} is not a map of layouts by name; restore the record from git")
    dropped = spec.settings(ACCELERATOR)["dropConfigs"].texts
    kept = {name: modes for name, modes in earlier.items() if name not in dropped}
    return dict(sorted({**kept, profile_name(pool): layout(pool)}.items()))


def _is_layout(value: Any) -> bool:
    return isinstance(value, dict) and all(is_mode(mode) and type(count) is int for mode, count in value.items())


def _profiles(layouts: dict[str, dict[str, int]]) -> dict[str, str]:
    def groups(modes: dict[str, int]) -> list[dict[str, Any]]:
        return [
            {"computePartition": mode[:3].upper(), "memoryPartition": mode[4:].upper(), "numGPUsAssigned": count}
            for mode, count in modes.items()
        ]

    config = {
        "gpu-config-profiles": {name: {"profiles": groups(modes)} for name, modes in layouts.items()},
        "gpuClientSystemdServices": {"names": chart_facts()["hostServices"]},
    }
    return {"config.json": json.dumps(config, indent=2) + "\n"}
