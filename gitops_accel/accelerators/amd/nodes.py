"""What AMD nodes advertise."""

from gitops_accel.accelerators.amd import FACTS
from gitops_accel.accelerators.amd.settings import (
    GPU,
    GPU_LABEL,
    PROFILE_LABEL,
    VIRTUAL_LABEL,
    WHOLE,
    builds_driver,
    chart_facts,
    dies,
    is_installed,
    layout,
    model_facts,
    naming,
    profile_name,
    runs_own_nfd,
    writes_configs,
)
from gitops_accel.accelerators.amd.spec_checks import check_spec
from gitops_accel.core.accelerator import Advertisement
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
    advertised = resources(pool)
    return Advertisement(
        resources=advertised,
        assigned_labels={PROFILE_LABEL: profile_name(pool)} if modes and writes_configs(spec) else {},
        discovered_labels=_discovered(pool) if installed else {},
        unknown_labels=(*_LABELS, PROFILE_LABEL, "feature.node.kubernetes.io/*"),
        owned_labels=_LABELS,
        addons=(*["nfd"] * (not runs_own_nfd(spec)), *["cert-manager"] * builds_driver(spec)) if installed else (),
        remarks=dict.fromkeys(advertised, f"naming {naming(pool)}") if modes or naming(pool) == "mixed" else {},
        layout=", ".join(f"{count} x {mode}" for mode, count in modes.items()),
    )


def resources(pool: PoolSpec) -> dict[str, int]:
    modes = layout(pool) or {WHOLE: pool.field["devices"].value}
    counts = {mode: gpus * chart_facts()["computeModes"].get(mode[:3], dies(pool)) for mode, gpus in modes.items()}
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
        labels[f"{GPU}.compute-memory-partition"] = next(iter(modes))
    return labels
