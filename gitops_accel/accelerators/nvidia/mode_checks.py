"""Settings that the chosen mode cannot carry out, and the limits of MPS."""

from collections.abc import Iterator

from gitops_accel.accelerators.nvidia.settings import DRA, GpuPool, Operator, chart_facts
from gitops_accel.cluster.version import Version
from gitops_accel.core.finding import Finding, error, note, warning
from gitops_accel.core.spec import Spec

_MODE, _MPS = "nvidia-mode-conflict", "nvidia-mps"


def check_mode(spec: Spec, operator: Operator, pools: list[GpuPool]) -> Iterator[Finding]:
    settings, mode = operator.field, operator.mode
    if operator.is_standalone and operator.installed and settings["driver"].text == "operator":
        hint = "set driver: preinstalled and use a node image that has it, or use the mode operator or dra"
        yield error(_MODE, settings["driver"], f"the mode {mode} installs no operator, and so no driver", hint)
    if operator.uses_dra:
        yield from _check_dra(spec, operator, pools)
    else:
        yield from _check_mps_strategy(operator, pools)
    for gpus in pools:
        if gpus.layout and operator.installed and not operator.manages_mig:
            message = f"the mode {mode} has no MIG manager, so mig only describes the nodes"
            yield note("nvidia-not-configured", gpus.field["mig"], message, "make these instances on each node")
        if "mps" in gpus.field and not operator.uses_dra:
            yield from _check_mps(gpus)


def _check_dra(spec: Spec, operator: Operator, pools: list[GpuPool]) -> Iterator[Finding]:
    facts, at = chart_facts()["dra"], operator.field["mode"]
    if not spec.kubernetes.within(facts["first"], None):
        message = f"NVIDIA's DRA driver needs Kubernetes {facts['first']} or later, not {spec.kubernetes}"
        yield error("nvidia-unsupported-kubernetes", at, message, "use the mode operator or devicePlugin")
    elif not spec.kubernetes.within(facts["stable"], None):
        message = f"on Kubernetes {spec.kubernetes} DRA is off by default"
        message += f", and NVIDIA supports it from {facts['supportedFrom']}"
        hint = "upgrade, or turn on the feature gate DynamicResourceAllocation and the beta API of resource.k8s.io"
        yield warning("nvidia-unsupported-kubernetes", at, message, hint)
    if operator.mode == DRA and operator.installed and operator.predates(facts["operatorSince"]):
        message = f"GPU Operator {operator.version} has no GPUCluster, which the mode dra needs"
        yield error(_MODE, operator.field["version"], message, "remove version, or use the mode draDriver")
    if (strategy := operator.field["migStrategy"]).present:
        message = "migStrategy has no effect under DRA, where MIG instances are of the class mig.nvidia.com"
        yield warning("unused-setting", strategy.key_span(), message, "remove it")
    for block in (gpus.field[key] for gpus in pools for key in ("timeSlicing", "mps") if key in gpus.field):
        message = f"{block.key} is a feature of the device plugin, which the mode {operator.mode} does not run"
        yield error(_MODE, block, message, "remove it; under DRA, pods share a GPU by naming one ResourceClaim")


def _check_mps_strategy(operator: Operator, pools: list[GpuPool]) -> Iterator[Finding]:
    shared = [gpus for gpus in pools if "mps" in gpus.field and not gpus.layout]
    split = [gpus for gpus in pools if gpus.layout and "mps" not in gpus.field]
    if not shared or operator.strategy != "mixed" or not (split or operator.strategy_field.present):
        return
    stated = operator.strategy_field
    details = [("strategy", f"set at {stated.span()}" if stated.present else "mixed is the default beside MIG pools")]
    hint = "set accelerators.nvidia.migStrategy to single, or use timeSlicing"
    if several := next((gpus for gpus in split if len(gpus.layout) > 1 or gpus.whole), None):
        what = "several MIG profiles" if len(several.layout) > 1 else "both split and whole GPUs"
        hint = f"use timeSlicing: pool {several.pool.name} has {what}, which only mixed allows"
    elif split:
        hint += "; under single, MIG instances are advertised as nvidia.com/gpu"
    message = "the device plugin does not start with MPS while the MIG strategy is mixed, and a cluster has only one"
    yield error("nvidia-mig-strategy", shared[0].field["mps"], message, hint, details)


def _check_mps(gpus: GpuPool) -> Iterator[Finding]:
    block, limits = gpus.field["mps"], chart_facts()["mpsClients"]
    if "timeSlicing" in gpus.field:
        yield error(_MPS, block, "a pool shares its GPUs by mps or by timeSlicing, not both", "keep one of the two")
    elif gpus.layout:
        yield error(_MPS, block, "the device plugin refuses MPS on GPUs with MIG", "use timeSlicing, or remove mig")
    elif gpus.is_vgpu:
        yield warning(_MPS, block, "it is unconfirmed that MPS works in a vGPU guest", "timeSlicing is known to")
    replicas, is_recent = block["replicas"], _has_recent_card(gpus, limits["since"])
    most = limits["older" if is_recent is False else "recent"]
    if (replicas.integer or 0) > most:
        message = f"MPS serves at most {most} replicas of {gpus.model or 'a GPU'}, not {replicas.integer}"
        yield error(_MPS, replicas, message, f"use {most} or fewer")
    elif is_recent is None and (replicas.integer or 0) > limits["older"]:
        message = f"MPS serves over {limits['older']} replicas only from compute capability {limits['since']}"
        yield warning(_MPS, replicas, message, "set model, or its computeCapability in accelerators.nvidia.models")
    limit = block["failRequestsGreaterThanOne"]
    if limit.value is False and gpus.operator.mps_always_refuses:
        message = f"the device plugin of chart {gpus.operator.version} refuses more than 1 replica whatever this says"
        yield warning(_MPS, limit, message, "remove it, or use a newer version")


def _has_recent_card(gpus: GpuPool, since: str) -> bool | None:
    """Every card in the table is Turing, which is 7.5, or later."""
    if not gpus.description.present:
        return True if gpus.card else None
    capability = Version.parse(gpus.description["computeCapability"].spelling)
    return capability.within(since, None) if capability else None
