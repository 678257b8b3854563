"""The labels and taints that an administrator puts on a pool's nodes."""

from collections.abc import Collection, Mapping

from gitops_accel.cluster.model import Pool
from gitops_accel.cluster.taints import Taint
from gitops_accel.core.finding import Severity
from gitops_accel.core.wording import join
from gitops_accel.live.expected import Expected
from gitops_accel.live.gaps import Cause, Gap, Gaps, on_nodes
from gitops_accel.live.nodes import Node, pairs

# Kubernetes sets and clears these itself, from the node's conditions.
CONDITION_TAINTS = "node.kubernetes.io/"
_REPORTED_AS_STATE = tuple(CONDITION_TAINTS + name for name in ("not-ready", "unreachable", "unschedulable"))


def differing(node: Node, wanted: Mapping[str, str]) -> dict[str, str]:
    return {key: value for key, value in wanted.items() if node.labels.get(key) != value}


def label_differences(node: Node, wanted: Mapping[str, str]) -> str:
    texts = (
        f"label {key} is {node.labels[key] or 'empty'}, not {value}"
        if key in node.labels
        else f"no label {key}={value}"
        for key, value in wanted.items()
    )
    return join(texts, most=4)


def given_labels(pool: Pool, expected: Expected) -> dict[str, str]:
    """Those that no software of the accelerator writes."""
    return {**expected.pool_field(pool)["selector"].strings, **pool.assigned_labels}


def check_labels(pool: Pool, node: Node, expected: Expected, gaps: Gaps) -> Gap | None:
    wrong = differing(node, given_labels(pool, expected))
    if not wrong:
        return None
    block = expected.pool_field(pool)
    places = (block[part][key] for key in wrong for part in ("labels", "selector"))
    at = next((place for place in places if place.present), block)
    drains = any(switch.drain and switch.key in wrong for switch in pool.switches)
    first = "drain it, because this changes how its devices are set up; then " if drains else ""
    cause = Cause("", f"{first}run: {on_nodes('label nodes', ['--overwrite', *pairs(wrong)])}")
    return gaps.add(Gap("node-label-differs", "error", at, label_differences(node, wrong), cause), node.name)


def removal(taint: Taint) -> str:
    return on_nodes("taint nodes", [f"{taint.key}:{taint.effect}-"])


def check_taints(pool: Pool, node: Node, blamed: Collection[Taint], expected: Expected, gaps: Gaps) -> None:
    """`blamed` are taints that another gap has as its cause."""
    at = expected.pool_field(pool, "taints")
    held = {(taint.key, taint.effect): taint for taint in node.taints}
    for taint in pool.taints:
        found = held.pop((taint.key, taint.effect), None)
        if found != taint and found not in blamed:
            place = next((item for item in at.elements() if item.text == str(taint)), at)
            message = f"has the taint {found}, not {taint}" if found else f"no taint {taint}, so other pods can fill it"
            cause = Cause("", f"run: {on_nodes('taint nodes', ['--overwrite', str(taint)])}")
            # Pods that tolerate the spec's value are kept off by another.
            severity: Severity = "error" if found and taint.effect != "PreferNoSchedule" else "warning"
            gaps.add(Gap("node-taint-differs", severity, place, message, cause), node.name)
    for taint in held.values():
        if taint.effect == "PreferNoSchedule" or taint.key in _REPORTED_AS_STATE or taint in blamed:
            continue
        cause = Cause("", f"add it to the pool's taints, or run: {removal(taint)}")
        if taint.key.startswith(CONDITION_TAINTS):
            cause = Cause("Kubernetes set it from the node's condition", f"mend that: {on_nodes('describe nodes')}")
        message = f"the taint {taint} is not in the spec, and keeps pods off"
        gaps.add(Gap("node-taint-differs", "warning", at, message, cause), node.name)
