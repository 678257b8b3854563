"""What today's nodes will advertise once the repository's sharing configs and MIG layouts are applied."""

from collections.abc import Mapping

from gitops_accel.accelerators.nvidia import GPU, MIG_PREFIX, STRATEGY_LABEL, is_plugin_resource
from gitops_accel.accelerators.nvidia.config_files import config_kind
from gitops_accel.accelerators.nvidia.configs import LAYOUT_LABEL, SHARING_LABEL
from gitops_accel.accelerators.nvidia.installs import Install, sole_install
from gitops_accel.accelerators.nvidia.partitions import Partition, label_after, model_of, partition_after
from gitops_accel.accelerators.nvidia.sharing import PoolSharing
from gitops_accel.cluster.model import Pool
from gitops_accel.cluster.quantity import Quantity
from gitops_accel.core.check import Context
from gitops_accel.core.wording import join
from gitops_accel.hardware.nvidia import OPERATOR_OPT_OUT, PLUGIN_OPT_OUT


def revised_pools(pools: tuple[Pool, ...], context: Context) -> tuple[Pool, ...]:
    install = sole_install(context)
    if install is None:
        return pools
    # NVIDIA's guide ties a ConfigMap to the ClusterPolicy with `kubectl patch`, which no file shows.
    if not install.has_configs and any(config_kind(item) == "plugin" for item in context.of_kind("ConfigMap")):
        return pools
    return tuple(_revised(pool, install, context) if is_served(pool, install) else pool for pool in pools)


def is_served(pool: Pool, install: Install) -> bool:
    if install.is_standalone:
        return all(value in pool.values_of(key) for key, value in install.values["nodeSelector"].strings.items())
    return not any("false" in pool.values_of(key) for key in OPERATOR_OPT_OUT | PLUGIN_OPT_OUT)


def _revised(pool: Pool, install: Install, context: Context) -> Pool:
    names, after = label_after(pool, SHARING_LABEL, context), partition_after(pool, install, context)
    config = install.chosen(next(iter(names))) if len(names) == 1 else None
    if config is None or after is None or (strategy := install.strategy(config)) is None:
        return pool
    partition, layout = after
    if (units := _units(partition, strategy.value)) is None:
        return pool
    labels = {key: value for key, value in pool.labels.items() if not _is_gone(key, units)}
    labels |= {f"{GPU}.product": model_of(pool), f"{GPU}.replicas": "0", f"{GPU}.sharing-strategy": "none"}
    labels |= {f"{GPU}.count": str(partition.devices)} if partition.devices else {}
    resources, sharing, causes = {}, {}, [layout] if layout else []
    for stem, (count, suffix) in units.items():
        share = install.replicas(config, stem)
        name, replicas = (share.resource, share.each) if share else (stem, 1)
        resources[name] = count * replicas
        labels[f"{stem}.product"] = model_of(pool) + suffix + ("-SHARED" if share and name == stem else "")
        labels[f"{stem}.replicas"] = str(replicas)
        labels[f"{stem}.sharing-strategy"] = share.strategy if share else "none"
        labels |= {f"{stem}.count": str(count)} if suffix else {}
        if share:
            sharing[name] = PoolSharing(share.strategy, share.one_per_container, True, str(share.field.span()))
            causes.append(share.field)
    today = {name: amount for name, amount in pool.allocatable.items() if amount and is_plugin_resource(name)}
    traits = {**pool.traits, "sharing": sharing}
    if resources == today and all(
        labels[f"{stem}.replicas"] == pool.labels.get(f"{stem}.replicas", "1") for stem in units
    ):
        return pool._replace(traits=traits)
    if partition.instances and pool.labels.get(STRATEGY_LABEL) != strategy.value:
        causes.insert(0, strategy)
    labels |= {STRATEGY_LABEL: strategy.value} if strategy.value != "none" else {}
    for key in (SHARING_LABEL, LAYOUT_LABEL):
        if len(values := label_after(pool, key, context)) == 1 and (value := values.pop()):
            labels[key] = value
    places = join(dict.fromkeys(str(field.span()) for field in causes or [config]))
    return pool._replace(
        allocatable={name: amount for name, amount in pool.allocatable.items() if not is_plugin_resource(name)}
        | resources,
        labels=labels,
        traits=traits,
        change=f"goes from {_listed(today)} to {_listed(resources)} per node once the change at {places} is applied",
    )


def _units(partition: Partition, strategy: str) -> dict[str, tuple[int, str]] | None:
    """Each resource before sharing, with its amount and the end of its product label."""
    if strategy == "none" or not partition.instances:
        return {GPU: (partition.devices, "")} if partition.devices else None
    if strategy == "single" and not partition.suits_single:
        return None
    units = {GPU: (partition.whole, "")} if partition.whole else {}
    for profile, count in partition.instances.items():
        units[GPU if strategy == "single" else MIG_PREFIX + profile] = count, f"-MIG-{profile}"
    return units


def _is_gone(label: str, units: Mapping[str, object]) -> bool:
    return label.startswith(MIG_PREFIX) and not any(label.startswith(f"{stem}.") for stem in units)


def _listed(resources: Mapping[str, Quantity]) -> str:
    return join(f"{amount} {name}" for name, amount in resources.items()) or "no GPU"
