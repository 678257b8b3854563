"""A release of the GPU Operator or of the device plugin, as settings and pools."""

import re
from collections.abc import Sequence
from typing import Any

from gitops_accel.accelerators.nvidia import GPU, OPERATOR, PLUGIN, mig_resource
from gitops_accel.accelerators.nvidia.configs import LAYOUT_LABEL, SHARING_LABEL
from gitops_accel.accelerators.nvidia.existing import layout_named, sharing_keys
from gitops_accel.accelerators.nvidia.installs import Install, install_of
from gitops_accel.accelerators.nvidia.listed import node_keys
from gitops_accel.accelerators.nvidia.partitions import model_of, partition_today
from gitops_accel.accelerators.nvidia.settings import ACCELERATOR, DRA
from gitops_accel.cluster.model import Pool
from gitops_accel.core.check import Context
from gitops_accel.core.importing import Draft
from gitops_accel.core.naming import bounded_name
from gitops_accel.core.objects import ChartRelease
from gitops_accel.hardware.nvidia import find_card

__all__ = ["express", "node_keys", "pool_keys"]


def express(release: ChartRelease, context: Context, listed: Sequence[Pool], draft: Draft) -> None:
    if release.chart not in (OPERATOR, PLUGIN):
        return
    install = install_of(release, context)
    if install.is_standalone:
        _plugin_settings(install, draft)
    else:
        _operator_settings(install, draft)
    free = (pool for pool in listed if pool.name in draft.pools and "accelerator" not in draft.pools[pool.name])
    found = [pool for pool in free if model_of(pool) or pool.allocatable.get(GPU)]
    for pool in found:
        draft.pools[pool.name] = {"accelerator": ACCELERATOR, **draft.pools[pool.name], **_listed(install, pool, draft)}
    if not found:
        _pools_of_configs(install, draft)


def pool_keys(pool: Pool, draft: Draft) -> dict[str, Any] | None:
    """For the DRA driver, whose nodes advertise no resource."""
    model, today = model_of(pool), partition_today(pool)
    return {"model": model, "devices": (today and today.devices) or 1} if model else None


def _plugin_settings(install: Install, draft: Draft) -> None:
    values = install.values
    draft.settings["featureDiscovery"] = values.at("gfd.enabled").value is True
    if name := values["runtimeClassName"].text:
        draft.settings["runtimeClassName"] = name
        draft.take("runtimeClassName")
    # It may come from the default config. The generated value is then omitted, and the setting describes the nodes.
    if (strategy := _strategy(install, None)) in ("single", "mixed"):
        draft.settings["migStrategy"] = strategy
        if values["migStrategy"].text == strategy:
            draft.take("migStrategy")


def _operator_settings(install: Install, draft: Draft) -> None:
    values = install.values
    if values.at("gpuCluster.deployCR").value is True:
        draft.settings["mode"] = DRA
    if type(enabled := values.at("driver.enabled").value) is bool:
        draft.settings["driver"] = "operator" if enabled else "preinstalled"
        draft.take("driver.enabled")
    strategy = values.at("mig.strategy")
    if install.runs_plugin and strategy.value in (None, "single", "mixed"):
        draft.settings["migStrategy"] = strategy.text or "single"
        if strategy.present:
            draft.take("mig.strategy")


def _listed(install: Install, pool: Pool, draft: Draft) -> dict[str, Any]:
    model, today, name = model_of(pool), partition_today(pool), pool.labels.get(LAYOUT_LABEL, "")
    layout = layout_named(install, name, find_card(model)) if name and install.manages_mig else None
    devices = today.devices if today else None
    if today and today.instances and not layout:
        each = {profile: divmod(count, devices or 1) for profile, count in today.instances.items()}
        if today.whole or any(rest for _, rest in each.values()) or not devices:
            draft.guesses.append(f"pool {pool.name}: its MIG layout is not known to be alike on all GPUs; set `mig`")
        else:
            layout = {profile: count for profile, (count, _) in each.items()}
    if today and layout and not devices:
        devices = sum(today.instances.values()) // sum(layout.values())
    if not devices:
        devices = int(pool.allocatable.get(GPU) or 1)
        draft.guesses.append(f"pool {pool.name}: no label counts its GPUs, so `devices: {devices}` is a guess")
    keys: dict[str, Any] = {"model": model, "devices": devices} if model else {"devices": devices}
    sharing = pool.labels.get(SHARING_LABEL) or install.default_name
    return keys | _config_keys(install, pool.name, sharing, name, layout or {}, draft)


def _pools_of_configs(install: Install, draft: Draft) -> None:
    """Without nodes, each config stands for a pool."""
    wanted: list[tuple[str, str | None, dict[str, int]]] = []
    wanted += [(name, name, {}) for name in (install.configs.mapping if install.configs else ())]
    for name in install.layouts.mapping if install.layouts else ():
        layout = layout_named(install, name, None)
        if layout is None or (len(layout) > 1 and _strategy(install, None) == "single"):
            draft.guesses.append(f"no pool can express the MIG layout {name}; it stays as it is")
        elif layout:
            wanted.append((name, install.default_name, layout))
    for config, sharing, layout in wanted:
        name = bounded_name(re.sub("[^a-z0-9]+", "-", config.lower()).strip("-") or "gpus")
        while name in draft.pools:
            name = bounded_name(f"{name}-2")
        keys = _config_keys(install, name, sharing, config, layout, draft)
        draft.pools[name] = {"accelerator": ACCELERATOR, "nodes": 1, "devices": 1, **keys}
    if wanted:
        draft.guesses.append("each config became a pool of one node with one GPU: set `nodes`, `devices` and `model`")


def _strategy(install: Install, config: str | None) -> str | None:
    field = install.strategy(install.chosen(config))
    return field.text if field else None


def _config_keys(
    install: Install, pool: str, sharing: str | None, mig: str, layout: dict[str, int], draft: Draft
) -> dict[str, Any]:
    keys: dict[str, Any] = {"mig": layout} if layout else {}
    names = {"mig": mig} if layout and mig else {}
    if sharing and install.has_configs:
        names["sharing"] = sharing
        is_mixed = layout and _strategy(install, sharing) == "mixed"
        config = install.chosen(sharing)
        found = sharing_keys(install, config, map(mig_resource, layout) if is_mixed else [GPU]) if config else None
        if found is None:
            reason = "shares its resources unevenly" if config else "is not in the file"
            draft.guesses.append(f"pool {pool}: the config {sharing} {reason}, so the pool is written as unshared")
        keys |= found or {}
    return keys | ({"existingConfigs": names} if names else {})
