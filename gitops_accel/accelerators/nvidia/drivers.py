"""Pools whose driver differs from the cluster's: one that the node image has, or another version."""

import json
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any

from gitops_accel.accelerators.nvidia.settings import ACCELERATOR, GpuPool, Operator, chart_facts
from gitops_accel.cluster.model import Cluster, Driver, LabelSwitch
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.spec import Spec
from gitops_accel.core.wording import join

DRIVER_LABEL = "nvidia.com/gpu.deploy.driver"
# NVIDIA/cloud-native-docs 52dcb7b8d956, gpu-operator/gpu-driver-upgrades.rst
_SKIP_LABEL = "nvidia.com/gpu-driver-upgrade.skip"
_UPGRADED = ("nvidia.com/gpu-driver-upgrade-state", "upgrade-done")
# NVIDIA/k8s-device-plugin v0.20.0, internal/lm/nvml.go
_VERSION_LABEL = "nvidia.com/cuda.driver-version.full"
_RULE = "nvidia-pool-driver"
# The chart's own NVIDIADriver with a few fields replaced, so that every value under `driver` reaches each pool's.
# It is part of the release, or the pool would first get the default driver, which may not suit its cards.
_LIKE_DEFAULT = (
    '{{ mergeOverwrite (include (print .Template.BasePath "/nvidiadriver.yaml") . | fromYaml)'
    " (fromJson `%s`) | toYaml }}"
)


def driver_labels(gpus: GpuPool) -> dict[str, str]:
    is_excepted = gpus.operator.installs_driver and not gpus.gets_driver
    return {DRIVER_LABEL: "false"} if is_excepted else {}


def driver_switches(gpus: GpuPool) -> tuple[LabelSwitch, ...]:
    """The operator writes `true` where the label is absent."""
    is_ours = gpus.operator.installed and gpus.operator.installs_driver
    return (LabelSwitch(DRIVER_LABEL, neutral=("true",), drain=True, early=True),) if is_ours else ()


def driver_of(gpus: GpuPool, spec: Spec) -> Driver | None:
    operator, facts = gpus.operator, chart_facts()
    if not operator.installed:
        return None
    if not gpus.gets_driver:
        return Driver()
    own, values = gpus.field["driverVersion"].text, operator.values["driver"]
    default = facts["images"]["driver"]["tag"] if operator.is_known_version else f"that of chart {operator.version}"
    version = own or (values["version"].spelling if values["version"].present else default)
    has_objects = (
        operator.uses_dra
        or values.at("nvidiaDriverCRD.enabled").value is True
        or any(pool.field["driverVersion"].present for pool in spec.pools_of(ACCELERATOR))
    )
    shared = "the default NVIDIADriver" if has_objects else "the ClusterPolicy"
    is_exact = operator.discovers_features and re.fullmatch(r"\d+(\.\d+)+", version)
    driver = Driver(
        version,
        owner=f"NVIDIADriver pool-{gpus.pool.name}" if own else shared,
        # gpu-operator/gpu-driver-configuration.rst: an older operator deletes the pods at once.
        hands_over=not has_objects and not operator.predates(facts["poolDriversSince"]),
        reports=((_VERSION_LABEL, version),) if is_exact else (),
    )
    if values.at("upgradePolicy.autoUpgrade").value is False:
        return driver._replace(by_hand="autoUpgrade is off, so delete each node's driver pod")
    return driver._replace(hold=_SKIP_LABEL, reports=(*driver.reports, _UPGRADED))


def driver_versions(cluster: Cluster) -> list[str]:
    return sorted({pool.traits["driverVersion"] for pool in cluster.pools_of(ACCELERATOR)} - {None})


def driver_settings(cluster: Cluster) -> dict[str, Any]:
    objects = []
    for pool in cluster.pools_of(ACCELERATOR):
        if version := pool.traits["driverVersion"]:
            spec = {"default": False, "version": version, "nodeSelector": dict(pool.selector)}
            objects.append(_LIKE_DEFAULT % json.dumps({"metadata": {"name": f"pool-{pool.name}"}, "spec": spec}))
    return {"driver.nvidiaDriverCRD.enabled": True, "extraObjects": objects} if objects else {}


def check_pool_driver(gpus: GpuPool) -> Iterator[Finding]:
    operator, mode, version = gpus.operator, gpus.field["driver"], gpus.field["driverVersion"]
    if not operator.installed:
        if version.present:
            message = "driverVersion has no effect, because install is false"
            yield warning("unused-setting", version.key_span(), message, "set it where the operator is installed")
    elif mode.text == "operator" and not operator.installs_driver:
        yield error(_RULE, mode, f"nothing installs a driver: {_why_none(operator)}", "set driver: preinstalled")
    elif version.present and not gpus.gets_driver:
        message = f"the driver of pool {gpus.pool.name} comes with its nodes, so its version cannot be chosen here"
        yield error(_RULE, version, message, "remove driverVersion, or have the operator install this pool's driver")
    elif version.present:
        yield from _check_version(gpus)


def _why_none(operator: Operator) -> str:
    return f"the mode {operator.mode} has no operator" if operator.is_standalone else "driver.enabled is false"


def _check_version(gpus: GpuPool) -> Iterator[Finding]:
    operator, version, since = gpus.operator, gpus.field["driverVersion"], chart_facts()["poolDriversSince"]
    if operator.predates(since):
        message = f"driverVersion needs GPU Operator v{since[0]}.{since[1]} or later, not {operator.version}"
        yield error(_RULE, version, message, "use a newer version, or one driver version for the whole cluster")
    switches = (operator.values.at(f"driver.nvidiaDriverCRD.{key}") for key in ("enabled", "deployDefaultCR"))
    for field in (field for field in switches if field.value is False):
        yield error(_RULE, field, "a pool's driverVersion needs this to be true", "remove it")
    if (extra := operator.values["extraObjects"]).present:
        message = "this list replaces the one that holds the pools' NVIDIADrivers"
        yield error(_RULE, extra.key_span(), message, "apply these objects some other way, or remove driverVersion")


def check_image(gpus: GpuPool) -> Iterator[Finding]:
    image, table = gpus.field["image"], gpus.operator.field["nodeImages"]
    if not image.text or not table.mapping:
        return
    entries = (table[name] for name in reversed(table.mapping) if fnmatchcase(image.text.lower(), name.lower()))
    entry, rule = next(entries, None), "nvidia-node-image"
    suitable = [name for name, item in table.entries() if item["driver"].value is not gpus.gets_driver]
    use = f"use {join(suitable, 'or', most=4)}, or " if suitable else ""
    if entry is None:
        message = f"it is not known whether the image {image.text} has the NVIDIA driver"
        yield warning(rule, image, message, f"{use}describe it in accelerators.nvidia.nodeImages")
    elif entry["driver"].value is False and not gpus.gets_driver:
        message = f"the image {image.text} has no NVIDIA driver, and nothing here installs one"
        yield warning(rule, image, message, f"{use}install the driver as the nodes start")
    elif entry["driver"].value is True and gpus.gets_driver:
        message = f"the image {image.text} has an NVIDIA driver, and the operator is to install another"
        yield warning(rule, image, message, "set the pool's driver to preinstalled")
