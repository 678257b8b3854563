"""What nodes with Intel GPUs advertise, and the mistakes in their part of a spec."""

from collections.abc import Iterator

from gitops_accel.accelerators.intel_gpu import FACTS, NAME
from gitops_accel.accelerators.intel_gpu.settings import installs_operator, installs_plugins, operator_version
from gitops_accel.accelerators.intel_gpu.versions import CHART, Semantic
from gitops_accel.accelerators.intel_gpu.webhook import check_image, check_policy
from gitops_accel.core.accelerator import Advertisement
from gitops_accel.core.finding import Finding, error
from gitops_accel.core.spec import PoolSpec, Spec


def check_spec(spec: Spec) -> Iterator[Finding]:
    operator, image = operator_version(spec), spec.settings(NAME).at("plugins.image")
    yield from check_image(image.text or "", image, operator)
    for pool in spec.pools_of(NAME):
        shared = pool.field["sharedDevNum"]
        yield from check_policy(pool.field["allocationPolicy"], shared if shared.present else shared.derive(1), None)
    if operator and installs_plugins(spec):
        yield from _check_abilities(spec, operator)


def _check_abilities(spec: Spec, operator: Semantic) -> Iterator[Finding]:
    pools = spec.pools_of(NAME)
    needs = (
        (any(pool.field["driver"].text == "xe" for pool in pools), CHART["since"]["xe"], "the xe driver"),
        (any(pool.taints for pool in pools), CHART["fieldsSince"]["tolerations"], "a tainted pool"),
        (len(pools) > 1, CHART["since"]["severalPlugins"], "more than one pool"),
    )
    for is_needed, line, what in needs:
        if is_needed and operator.predates(line):
            message = f"operator {operator} cannot serve {what}"
            yield error("intel-gpu-operator-version", spec.settings(NAME)["version"], message, f"use {line} or later")
            return


def advertise(pool: PoolSpec, spec: Spec) -> Advertisement:
    settings, devices = spec.settings(NAME), pool.field["devices"].value
    resource, shared = FACTS["drivers"][pool.field["driver"].value], pool.field["sharedDevNum"].value or 1
    resources = {resource: devices * shared}
    if settings["monitoring"].value:
        operator = operator_version(spec)
        is_split = operator is not None and operator.predates(CHART["fieldsSince"]["monitoringMode"])
        resources[f"{resource}_monitoring" if is_split else "gpu.intel.com/monitoring"] = 1
    discovers = settings["discovery"].value is True
    return Advertisement(
        resources=resources,
        discovered_labels={FACTS["presenceLabel"]: "true"} if discovers else {},
        unknown_labels=("gpu.intel.com/*",),
        addons=("cert-manager",) * installs_operator(spec) + ("nfd",) * discovers,
        traits={"intelGpus": devices},
        remarks={resource: f"named after the driver at {pool.field['driver'].span()}"},
    )
