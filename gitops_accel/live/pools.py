"""Whether each pool has its nodes, and whether they take pods."""

from collections.abc import Mapping, Sequence

from gitops_accel.cluster.model import HOSTNAME, Pool
from gitops_accel.cluster.quantity import format_quantity
from gitops_accel.core.finding import Severity
from gitops_accel.core.naming import POOL_LABEL
from gitops_accel.core.wording import closest, join, plural
from gitops_accel.delivery.files import command
from gitops_accel.live.expected import Expected
from gitops_accel.live.gaps import Cause, Gap, Gaps, on_nodes
from gitops_accel.live.nodes import Node, devices_of, pairs
from gitops_accel.live.snapshot import quoted
from gitops_accel.pipeline import registry
from gitops_accel.spec.pools import SIZES

# A machine reports somewhat less memory than it is sold with.
_SIZE_TOLERANCE = 0.9


def check_pools(members: Mapping[str | None, list[Node]], expected: Expected, gaps: Gaps) -> None:
    spare = {node.name: node for node in members[None]}
    for pool in sorted(expected.cluster.pools, key=lambda pool: pool.accelerator is None):
        nodes = members[pool.name]
        _check_count(pool, nodes, spare, expected, gaps)
        ready = sum(node.is_ready for node in nodes)
        for node in nodes:
            _check_state(pool, node, ready, expected, gaps)
            _check_sizes(pool, node, expected, gaps)
    for node in spare.values():
        _check_stray(node, expected, gaps)


def _check_count(pool: Pool, nodes: Sequence[Node], spare: dict[str, Node], expected: Expected, gaps: Gaps) -> None:
    at = expected.pool_field(pool, "nodes")
    present = {name for node in nodes for name in (node.name, node.labels.get(HOSTNAME))}
    for place in at.elements():
        if place.text and place.text not in present:
            cause = Cause("", "join the node to the cluster, or take it out of the spec")
            if meant := closest(place.text, spare):
                del spare[meant]
                cause = Cause(f"the cluster has {meant}, which is in no pool", f"did you mean {meant}?")
            message = f"pool {pool.name} names the node {place.text}, which the cluster does not have"
            gaps.broken_pools[pool.name] = gaps.add(Gap("node-missing", "error", place, message, cause))
    fewest = pool.nodes if pool.min_nodes is None else pool.min_nodes
    wanted = f"{fewest} to {pool.nodes}" if fewest != pool.nodes else str(fewest)
    message = f"pool {pool.name} has {plural(len(nodes), 'node')}, and the spec says {wanted}"
    if pool.node_names:
        for node in nodes:
            if node.name not in pool.node_names and node.labels.get(HOSTNAME) not in pool.node_names:
                message = f"labelled for pool {pool.name}, which does not name it"
                cause = Cause("", f"add it to the pool's nodes, or run: {_unlabel(pool)}")
                gaps.add(Gap("pool-size-differs", "warning", at, message, cause), node.name)
    elif len(nodes) > pool.nodes:
        cause = Cause("", f"raise nodes in the spec, or look for those that do not belong: {_listing(pool)}")
        gaps.add(Gap("pool-size-differs", "warning", at, message, cause))
    elif len(nodes) < fewest:
        cause = _why_short(pool, fewest - len(nodes), spare)
        gaps.broken_pools[pool.name] = gaps.add(Gap("pool-size-differs", "error", at, message, cause))


def _unlabel(pool: Pool) -> str:
    return on_nodes("label nodes", [f"{key}-" for key in pool.selector])


def _listing(pool: Pool) -> str:
    return command("kubectl", "get", "nodes", "-l", ",".join(pairs(pool.selector)))


def _why_short(pool: Pool, lacking: int, spare: dict[str, Node]) -> Cause:
    selector = join(pairs(pool.selector))
    if POOL_LABEL not in pool.selector:
        return Cause(f"too few nodes have {selector}", f"scale the pool up, or correct its selector: {_listing(pool)}")
    script = f"the tree's nodes/{pool.name}.sh"
    alike = [node.name for node in spare.values() if _resembles(node, pool)][:lacking]
    if not alike:
        return Cause(
            f"too few nodes have {selector}", f"add nodes and run {script} on them, or lower nodes in the spec"
        )
    for name in alike:
        del spare[name]
    label = command("kubectl", "label", "nodes", *alike, "--overwrite", *pairs(pool.assigned_labels))
    return Cause(f"{join(alike)} would fit the pool, but for the label {selector}", f"if that is right, run: {label}")


def _resembles(node: Node, pool: Pool) -> bool:
    """Whether something speaks for the node being one of the pool's, and nothing against."""
    own = {key: value for key, value in pool.labels.items() if key not in (POOL_LABEL, "kubernetes.io/os")}
    if any(node.labels.get(key, value) != value for key, value in own.items() if key not in pool.assigned_labels):
        return False
    devices = devices_of(pool)
    if node.accelerators:
        return bool(devices) and all(node.allocatable.get(name) == count for name, count in devices.items())
    has_taints = bool(pool.taints) and set(pool.taints) <= set(node.taints)
    return has_taints or any(node.labels.get(key) == value for key, value in own.items())


def _check_state(pool: Pool, node: Node, ready: int, expected: Expected, gaps: Gaps) -> None:
    at = expected.pool_field(pool, "nodes")
    if not node.is_ready:
        # An autoscaler adds and removes nodes all the time.
        severity: Severity = "warning" if pool.min_nodes is not None and ready >= max(pool.min_nodes, 1) else "error"
        why = quoted(node.readiness) or "its kubelet has not reported"
        cause = Cause(why, f"check the machine and its kubelet: {on_nodes('describe nodes')}")
        gap = gaps.broken_nodes[node.name] = gaps.add(
            Gap("node-not-ready", severity, at, "not Ready", cause), node.name
        )
        if not ready:
            gaps.broken_pools[pool.name] = gap
    elif node.is_cordoned:
        cause = Cause("", f"when its maintenance is over, run: {on_nodes('uncordon')}")
        gaps.add(Gap("node-cordoned", "warning", at, "cordoned, so it takes no new pods", cause), node.name)


def _check_sizes(pool: Pool, node: Node, expected: Expected, gaps: Gaps) -> None:
    for key, size in SIZES.items():
        wanted, found = pool.allocatable.get(size), node.capacity.get(size)
        if wanted and found is not None and found < wanted * _SIZE_TOLERANCE:
            message = f"{size} is {format_quantity(found, size)}, and the spec says {format_quantity(wanted, size)}"
            cause = Cause("", "correct the spec, because plan and validate count on it, or replace the node")
            gaps.add(Gap("node-too-small", "warning", expected.pool_field(pool, key), message, cause), node.name)


def _check_stray(node: Node, expected: Expected, gaps: Gaps) -> None:
    cards = (registry.live_facts(name).get("present", {}) for name in registry.ACCELERATORS)
    signs = [f"the label {key}" for labels in cards for key, value in labels.items() if node.labels.get(key) == value]
    if found := [*node.accelerators, *signs]:
        left = node.labels.get(POOL_LABEL)
        why = f"its label {POOL_LABEL}={left} names no pool of this spec" if left else ""
        hint = "add a pool for it to the spec, or raise a pool's nodes and run the tree's nodes/POOL.sh on it"
        message = f"has {found[0]}, but is in no pool"
        gaps.add(Gap("node-in-no-pool", "warning", expected.spec.field["pools"], message, Cause(why, hint)), node.name)
