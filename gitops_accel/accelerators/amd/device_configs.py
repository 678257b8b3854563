"""The DeviceConfig of one pool, and its partition profile."""

import json
from typing import Any

from gitops_accel.accelerators.amd.settings import (
    ACCELERATOR,
    STRATEGY,
    builds_driver,
    chart_facts,
    layout,
    naming,
    profile_name,
)
from gitops_accel.cluster.model import Pool
from gitops_accel.core.component import Manifest
from gitops_accel.core.naming import bounded_name
from gitops_accel.core.spec import PoolSpec, Spec

# KMM and the operator put this name into label keys and other names.
_LONGEST_NAME = 24


def pool_objects(spec: Spec, given: PoolSpec, pool: Pool, namespace: str, version: str) -> list[Manifest]:
    images, name = chart_facts()["images"], bounded_name(f"amd-{pool.name}", _LONGEST_NAME)

    def tolerating(key: str) -> dict[str, Any]:
        return {key: pool.tolerations()} if pool.taints else {}

    config: dict[str, Any] = {
        "selector": dict(pool.selector),
        "driver": _driver(spec) | (tolerating("tolerations") if builds_driver(spec) else {}),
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
        objects.append({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": _profiles(given)})
        config["configManager"] = {
            "enable": True,
            "image": f"{images['configManager']}:{version}",
            "config": {"name": metadata["name"]},
            **tolerating("configManagerTolerations"),
        }
    header = {"apiVersion": "amd.com/v1alpha1", "kind": "DeviceConfig"}
    return [*objects, {**header, "metadata": {"name": name, "namespace": namespace}, "spec": config}]


def driver_version(spec: Spec) -> str:
    version = spec.settings(ACCELERATOR)["driverVersion"]
    return version.spelling if version.present else str(chart_facts()["driverVersion"])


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


def _profiles(pool: PoolSpec) -> dict[str, str]:
    groups = [
        {"computePartition": mode[:3].upper(), "memoryPartition": mode[4:].upper(), "numGPUsAssigned": count}
        for mode, count in layout(pool).items()
    ]
    config = {
        "gpu-config-profiles": {profile_name(pool): {"profiles": groups}},
        "gpuClientSystemdServices": {"names": chart_facts()["hostServices"]},
    }
    return {"config.json": json.dumps(config, indent=2) + "\n"}
