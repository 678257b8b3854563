"""The pools of a node list, as the pools of a spec."""

import re
from collections.abc import Callable, Container, Mapping, Sequence
from itertools import count
from typing import Any

from gitops_accel.cluster.grouping import Node
from gitops_accel.cluster.model import HOSTNAME, Pool, key_matches
from gitops_accel.cluster.names import dns_subdomain_problem
from gitops_accel.cluster.quantity import format_quantity
from gitops_accel.core.importing import INSTANCE_TYPE
from gitops_accel.core.naming import POOL_LABEL, bounded_name
from gitops_accel.core.wording import join
from gitops_accel.pipeline import registry
from gitops_accel.pipeline.starting.listed_nodes import is_marked, nodes_of, pool_label

_ROLE = "node-role.kubernetes.io/"
_MIB = 2**20
# Leaves room for a number.
_LONGEST_NAME = 58
Pools = dict[str, dict[str, Any]]


def ordinary_pools(listed: Sequence[Pool]) -> Pools:
    return {pool.name: _ordinary(pool) for pool in listed}


def _ordinary(pool: Pool) -> dict[str, Any]:
    taints = list(map(str, pool.taints))
    return {"nodes": list(pool.node_names)} | ({"taints": taints} if taints else {})


def claim_pools(
    pools: Pools, listed: Sequence[Pool], accelerator: str, keys_of: Callable[[Pool], Mapping[str, Any] | None]
) -> None:
    """Gives the accelerator each pool that is still ordinary and that it has keys for."""
    for pool in listed:
        written = pools.get(pool.name)
        if written and "accelerator" not in written and (keys := keys_of(pool)) is not None:
            pools[pool.name] = {"accelerator": accelerator, **written, **keys}


def free_name(name: str, taken: Container[str]) -> str:
    """A spec refuses a name that YAML would read as a boolean."""
    names = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return next(text for text in names if text not in taken and text not in ("true", "false"))


def with_spec_names(listed: Sequence[Pool]) -> list[Pool]:
    """A pool may be called after a node or a label's value, and a spec needs a DNS label."""
    pools: dict[str, Pool] = {}
    for pool in listed:
        name = free_name(bounded_name(pool.name, _LONGEST_NAME) or "nodes", pools)
        pools[name] = pool._replace(name=name)
    return list(pools.values())


def pool_name(pool: Pool, keys: Mapping[str, Any]) -> str:
    """After its node pool, else its devices, else its role. A node's own name may be an address."""
    label, roles = pool_label(pool), sorted(key.removeprefix(_ROLE) for key in pool.labels if key.startswith(_ROLE))
    model = re.sub("^(NVIDIA|Tesla)-", "", keys.get("model", "")).removesuffix("unknown")
    device = keys.get("instanceType") or model or next(iter(keys.get("plugins", ())), keys.get("accelerator"))
    names = (label and pool.labels[label], device, *roles, "general")
    return next(name for text in names if text and (name := bounded_name(text, _LONGEST_NAME)))


def described_pools(groups: Mapping[str, Sequence[Pool]], keys: Pools, guesses: list[str]) -> Pools:
    """What each pool has whatever its accelerator: nodes, selector, taints and sizes."""
    members = {name: [node for pool in group for node in nodes_of(pool)] for name, group in groups.items()}
    selectors = _selectors(members, keys, guesses)
    pools: Pools = {}
    for name, nodes in members.items():
        # A provider replaces the nodes of its pools, so their names do not last.
        is_provided = pool_label(nodes[0]) not in (None, POOL_LABEL) and _is_distinct(name, selectors)
        names = [node.name for node in nodes if node.labels.get(HOSTNAME, node.name) == node.name]
        is_named = not is_provided and len(names) == len(nodes) and not any(map(dns_subdomain_problem, names))
        found = {"selector": selectors[name], "taints": list(map(str, nodes[0].taints))}
        pools[name] = {"nodes": sorted(names) if is_named else len(nodes)}
        pools[name] |= {key: value for key, value in found.items() if value}
        if len(groups[name]) == 1:
            pools[name] |= _sizes(nodes)
        else:
            guesses.append(f"pool {name}: its machines differ, so `cpu` and `memory` are left unknown")
        if is_provided:
            guesses.append("`nodes` are today's counts: for a pool that autoscales, write {min: 0, max: N}")
    return pools


def _sizes(nodes: Sequence[Node]) -> dict[str, Any]:
    """The largest, so that no pod is refused which some node holds."""
    cpu, memory, pods = (max(node.allocatable.get(name, 0) for node in nodes) for name in ("cpu", "memory", "pods"))
    sizes = {
        "cpu": int(cpu) if cpu == int(cpu) else format_quantity(cpu),
        "memory": memory and format_quantity(-(-memory // _MIB) * _MIB, "memory"),
        "pods": int(pods),
    }
    return {key: value for key, value in sizes.items() if value}


def _is_distinct(name: str, selectors: Mapping[str, Mapping[str, str]]) -> bool:
    return not any(selectors[name].items() <= labels.items() for other, labels in selectors.items() if other != name)


def _selectors(members: Mapping[str, Sequence[Node]], keys: Pools, guesses: list[str]) -> dict[str, dict[str, str]]:
    """A spec is complete for the label keys that it has, so a key must be true of every pool to be in any."""
    everyone = [node for nodes in members.values() for node in nodes]
    present = {key for node in everyone for key in node.labels}
    uneven = {key for key in present for nodes in members.values() if len({node.labels.get(key) for node in nodes}) > 1}
    personal = {key for node in everyone for key, value in node.labels.items() if value == node.name}
    vendors = [
        pattern for name in registry.ACCELERATORS for pattern in registry.starter(name)["labels"] if "/" in pattern
    ]
    wanted = {
        key for key in present - personal if not is_marked(key, "passingLabels") and not key_matches(key, vendors)
    }
    wanted |= {key for key in present if is_marked(key, "lastingLabels")}
    if lost := wanted & uneven:
        guesses.append(f"these labels differ within a pool, so they are left unknown: {join(sorted(lost), most=5)}")

    def selecting(chosen: set[str]) -> dict[str, dict[str, str]]:
        selectors = {}
        for name, (node, *_) in members.items():
            own = registry.starter(keys[name]["accelerator"])["labels"] if "accelerator" in keys[name] else ()
            selectors[name] = {key: node.labels[key] for key in sorted(chosen) if key in node.labels and key not in own}
        return selectors

    selectors = selecting(wanted - uneven)
    provided = (name for name, nodes in members.items() if pool_label(nodes[0]) not in (None, POOL_LABEL))
    if INSTANCE_TYPE not in uneven and not all(_is_distinct(name, selectors) for name in provided):
        return selecting(wanted - uneven | {INSTANCE_TYPE})
    return selectors
