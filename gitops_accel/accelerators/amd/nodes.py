"""What AMD nodes advertise."""

from gitops_accel.accelerators.amd import FACTS
from gitops_accel.accelerators.amd.settings import (
    GPU,
    GPU_LABEL,
    MODE_LABEL,
    PROFILE_LABEL,
    VIRTUAL_LABEL,
    WHOLE,
    builds_driver,
    chart_facts,
    config_name,
    dies,
    driver_version,
    is_installed,
    keeps_subchart,
    layout,
    model_facts,
    namespace_of,
    naming,
    parts_in,
    profile_name,
    writes_configs,
)
from gitops_accel.accelerators.amd.spec_checks import check_spec
from gitops_accel.cluster.model import Driver, LabelSwitch
from gitops_accel.core.accelerator import Advertisement
from gitops_accel.core.naming import bounded_name
from gitops_accel.core.spec import PoolSpec, Spec

__all__ = ["advertise", "check_spec", "resources"]

# On a node with unlike cards, the labeller appends each value to the key.
_LABELS = (
    *(f"{key}*" for key in FACTS["nodeLabels"] if key.startswith(f"{GPU}.")),
    f"beta.{GPU}.*",
    f"{GPU_LABEL}*",
    VIRTUAL_LABEL,
)


def advertise(pool: PoolSpec, spec: Spec) -> Advertisement:
    modes, installed = layout(pool), is_installed(spec)
    advertised, needs_nfd = resources(pool), not keeps_subchart(spec, "node-feature-discovery")
    return Advertisement(
        resources=advertised,
        assigned_labels={PROFILE_LABEL: profile_name(pool)} if modes and writes_configs(spec) else {},
        discovered_labels=_discovered(pool) if installed else {},
        unknown_labels=(*_LABELS, PROFILE_LABEL, "feature.node.kubernetes.io/*"),
        owned_labels=_LABELS,
        addons=(*["nfd"] * needs_nfd, *["cert-manager"] * builds_driver(spec)) if installed else (),
        remarks=dict.fromkeys(advertised, f"naming {naming(pool)}") if modes or naming(pool) == "mixed" else {},
        layout=", ".join(f"{count} x {mode}" for mode, count in modes.items()),
        switches=(_profile_switch(pool),) if installed else (),
        driver=_driver(pool, spec) if installed else None,
    )


def _profile_switch(pool: PoolSpec) -> LabelSwitch:
    """ROCm/gpu-operator v1.5.1, docs/dcm/applying-partition-profiles.rst; the state label is from
    ROCm/device-config-manager 9198f7d22672, pkg/config_manager/configmanager.go."""
    return LabelSwitch(
        PROFILE_LABEL,
        neutral=(bounded_name(f"{pool.field['devices'].value}-{WHOLE}"),),
        drain=True,
        state_key=f"{PROFILE_LABEL}-state",
        ready="success",
        taint=chart_facts()["partitioningTaint"],
        lasting=f"its GPUs stay partitioned without the label; to make them whole, first move it to partition: {WHOLE}",
    )


def _driver(pool: PoolSpec, spec: Spec) -> Driver:
    """ROCm/gpu-operator v1.5.1, docs/drivers/upgrading.md (the manual process)."""
    if not builds_driver(spec):
        return Driver()
    namespace, name = namespace_of(spec), config_name(pool)
    key = f"kmm.node.kubernetes.io/version-module.{namespace}.{name}"
    return Driver(driver_version(spec), f"DeviceConfig {namespace}/{name}", version_key=key)


def resources(pool: PoolSpec) -> dict[str, int]:
    modes = layout(pool) or {WHOLE: pool.field["devices"].value}
    counts = {mode: gpus * (parts_in(mode, dies(pool)) or 1) for mode, gpus in modes.items()}
    if naming(pool) == "single" or dies(pool) == 0:
        return {GPU: sum(counts.values())}
    return {f"amd.com/{mode}": count for mode, count in counts.items()}


def _discovered(pool: PoolSpec) -> dict[str, str]:
    """The chart's NodeFeatureRule lists cards by PCI device, so only a known model is sure of its label."""
    model, is_virtual = model_facts(pool), pool.field["virtual"].value is True
    labels = {VIRTUAL_LABEL if is_virtual else GPU_LABEL: "true"} if model else {}
    if "id" in model and not is_virtual:
        labels[f"{GPU}.device-id"] = model["id"]
    if len(modes := layout(pool)) == 1:
        labels[MODE_LABEL] = next(iter(modes))
    return labels
