"""The cluster model of a spec: each pool's own settings, joined with what its accelerator advertises."""

from collections.abc import Iterator, Mapping
from functools import cache

from gitops_accel.cluster.members import Members
from gitops_accel.cluster.model import HOSTNAME, Cluster, Pool
from gitops_accel.core.accelerator import Advertisement
from gitops_accel.core.finding import Finding, error
from gitops_accel.core.naming import POOL_LABEL
from gitops_accel.core.resources import ResourceCatalog
from gitops_accel.core.spec import PoolSpec, Spec

# Every accelerator's software runs on Linux only.
_LINUX = {"kubernetes.io/os": "linux"}
# Every node has these, so a pool that does not declare one does not lack it.
_KUBELET_LABELS = ("kubernetes.io/arch", "beta.kubernetes.io/arch", "beta.kubernetes.io/os")


def model_of(spec: Spec, advertised: Mapping[str, Advertisement], catalog: ResourceCatalog) -> Cluster:
    """`advertised` is by pool name."""
    advertised = _with_shared_addons(spec, advertised)
    pools = tuple(_pool(pool, spec, advertised[pool.name]) for pool in spec.pools)
    known = {key for pool in pools for key in pool.labels if key not in _LINUX}
    known -= {key for advertisement in advertised.values() for key in advertisement.common_labels}
    known.update(pattern for advertisement in advertised.values() for pattern in advertisement.owned_labels)
    devices = {name for pool in pools for name in pool.allocatable}
    implied = any(advertisement.tolerates_requested for advertisement in advertised.values())
    return Cluster(
        pools,
        tuple(sorted(known)),
        knows_resource=cache(lambda name: name in devices or catalog.is_accelerator(name)),
        tolerates_requested=spec.field.mapping.get("extendedResourceToleration", implied) is True,
        distribution=spec.field["distribution"].text,
    )


def _with_shared_addons(spec: Spec, advertised: Mapping[str, Advertisement]) -> dict[str, Advertisement]:
    shared = {*spec.field["addons"].mapping, *(name for item in advertised.values() for name in item.addons)}
    return {
        pool: item._replace(addons=(*item.addons, *(name for name in item.bundled_addons if name in shared)))
        for pool, item in advertised.items()
    }


def label_conflicts(pool: PoolSpec, advertisement: Advertisement, owner: str | None) -> Iterator[Finding]:
    for key, value in {**advertisement.discovered_labels, **advertisement.assigned_labels}.items():
        for given in (pool.field["labels"][key], pool.field["selector"][key]):
            if given.text not in (None, value):
                message = f"{owner} needs or writes the label {key}={value} on this pool, not {given.text}"
                yield error("invalid-spec", given, message, "remove this label")


def _pool(pool: PoolSpec, spec: Spec, advertisement: Advertisement) -> Pool:
    identity = {} if _selects_only(pool, spec) else {POOL_LABEL: pool.name}
    wanted = {**identity, **advertisement.assigned_labels, **pool.labels}
    return Pool(
        name=pool.name,
        nodes=pool.nodes,
        labels={**(_LINUX if pool.accelerator else {}), **pool.selector, **wanted, **advertisement.discovered_labels},
        taints=tuple({(taint.key, taint.effect): taint for taint in (*advertisement.taints, *pool.taints)}.values()),
        allocatable={**advertisement.sizes, **pool.sizes, **advertisement.resources},
        members=Members(pool.node_names, [{HOSTNAME: name} for name in pool.node_names]),
        min_nodes=pool.min_nodes,
        accelerator=pool.accelerator,
        selector=identity or pool.selector,
        assigned_labels={key: value for key, value in wanted.items() if key not in pool.selector},
        unknown_labels=(*advertisement.unknown_labels, *_KUBELET_LABELS),
        addons=advertisement.addons,
        traits=advertisement.traits,
        remarks=advertisement.remarks,
        layout=advertisement.layout,
        second_resources=advertisement.second_resources,
        switches=advertisement.switches,
        driver=advertisement.driver,
        preparing=advertisement.preparing,
        undoing=advertisement.undoing,
    )


def _selects_only(pool: PoolSpec, spec: Spec) -> bool:
    """Whether the pool's own selector tells it from every other pool."""
    others = ({**other.selector, **other.labels} for other in spec.pools if other is not pool)
    return bool(pool.selector) and not any(pool.selector.items() <= labels.items() for labels in others)
