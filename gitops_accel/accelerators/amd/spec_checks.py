"""The mistakes in AMD's part of a spec that its schema cannot see."""

from collections.abc import Iterator

from gitops_accel.accelerators.amd.settings import (
    ACCELERATOR,
    WHOLE,
    builds_driver,
    chart_facts,
    dies,
    is_installed,
    is_mode,
    layout,
    naming,
    parts_in,
    predates,
    profile_name,
    writes_configs,
)
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.spec import PoolSpec, Spec, is_omitted
from gitops_accel.core.wording import join

_PARTITION = "amd-partition"


def check_spec(spec: Spec) -> Iterator[Finding]:
    pools = spec.pools_of(ACCELERATOR)
    if pools and is_installed(spec):
        yield from _versions(spec)
        yield from _driver(spec)
        yield from _dropped_in_use(spec)
    for pool in pools:
        if problem := _partition_problem(pool):
            yield problem


def _versions(spec: Spec) -> Iterator[Finding]:
    least, since = chart_facts()["releases"][-1]["first"], chart_facts()["generatedSince"]
    if not spec.kubernetes.within(least, None):
        message = f"the AMD GPU Operator's chart refuses Kubernetes before {least}"
        hint = "upgrade the cluster, or run the device plugin yourself and set accelerators.amd.install: false"
        yield error("amd-operator-version", spec.field["kubernetes"], message, hint)
    pinned = spec.settings(ACCELERATOR)["version"]
    newer = chart_facts()["newerValues"]
    if not writes_configs(spec) and all(is_omitted(spec.settings(ACCELERATOR), key) for key in newer):
        return
    if pinned.present and predates(pinned.spelling, "generatedSince"):
        message = f"chart {pinned.spelling} lacks switches that the generated values use"
        hint = f"use {since} or later, or set deviceConfigs.install: false and omitValues: [{', '.join(newer)}]"
        yield error("amd-operator-version", pinned, message, hint)


def _driver(spec: Spec) -> Iterator[Finding]:
    settings = spec.settings(ACCELERATOR)
    if not builds_driver(spec):
        for key in ("driverImage", "driverVersion", "driverSecret"):
            if settings[key].present:
                message = f"{key} has no effect, because the driver is preinstalled"
                yield warning("unused-setting", settings[key].key_span(), message, "remove it, or set driver: operator")
    elif not settings["driverImage"].present:
        message = "the operator builds the driver in the cluster, and has no registry to push it to"
        yield error("amd-driver-build", settings["driver"], message, "set driverImage to a repository of yours")


def _dropped_in_use(spec: Spec) -> Iterator[Finding]:
    in_use = {profile_name(pool) for pool in spec.pools_of(ACCELERATOR) if layout(pool)}
    for entry in spec.settings(ACCELERATOR)["dropConfigs"].elements():
        if entry.text in in_use:
            message = f"a pool uses the profile {entry.text}, so it is not dropped there"
            hint = "remove it from this list, or it goes as soon as that pool changes"
            yield warning("unused-setting", entry, message, hint)


def _partition_problem(pool: PoolSpec) -> Finding | None:
    field, modes, count = pool.field["partition"], layout(pool), dies(pool)
    model = pool.field["model"].text or "this card"
    if not field.present:
        if naming(pool) == "mixed" and not pool.field["model"].present and count is None:
            message = "under naming mixed, the resource's name depends on whether the card has partitions"
            return error(_PARTITION, pool.field["naming"], message, "set model or partition")
        return None
    if count == 0:
        return error(_PARTITION, field, f"{model} cannot be partitioned", "remove partition")
    for mode in modes:
        at = field.span() if field.text is not None else field[mode].key_span()
        if not is_mode(mode):
            meant = mode.lower().replace("-", "_")
            hint = (
                f"write {meant}" if is_mode(meant) else f"join a compute and a memory mode, as in {WHOLE} or cpx_nps4"
            )
            return error(_PARTITION, at, f"{mode!r} is not a partition mode", hint)
        parts = parts_in(mode, count)
        if parts is None:
            message = f"CPX makes one partition of each compute die, and the dies of {model} are not known"
            return error(_PARTITION, at, message, "set dies, or a model whose count is known")
        if count and count % parts:
            message = f"the {count} dies of {model} do not divide into the {parts} partitions of {mode[:3].upper()}"
            return error(_PARTITION, at, message, "choose another compute mode")
    return _layout_problem(pool)


def _layout_problem(pool: PoolSpec) -> Finding | None:
    field, modes, devices = pool.field["partition"], layout(pool), pool.field["devices"].integer
    if devices and modes and all(modes.values()) and (total := sum(modes.values())) != devices:
        message = f"these modes cover {total} of a node's {devices} GPUs"
        return error(_PARTITION, field, message, f"make the counts add up to {devices}")
    if len(memories := sorted({mode[4:] for mode in modes})) > 1:
        return error(_PARTITION, field, f"one node cannot have both {join(memories)}", "use one memory mode")
    if len(modes) > 1 and naming(pool) == "single":
        message = "under naming single, the device plugin exits on a node whose GPUs are in different modes"
        return error(_PARTITION, field, message, "set naming: mixed")
    for mode in modes:
        if mode.endswith("nps4") and not mode.startswith("cpx"):
            message = f"the config manager documents NPS4 only with CPX, not {mode}"
            return warning(_PARTITION, field, message, "use cpx_nps4, or try this mode on one node first")
    return None
