"""The scheduler's obstacles in words, each with the smallest change that lifts it."""

from gitops_accel.cluster.fit import NODE_NAME, Obstacle
from gitops_accel.cluster.model import Pool
from gitops_accel.cluster.names import is_extended_resource
from gitops_accel.cluster.quantity import format_quantity, parse_quantity
from gitops_accel.cluster.selectors import Requirement
from gitops_accel.cluster.taints import Taint
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field, Span
from gitops_accel.core.hooks import Refusal
from gitops_accel.core.placement import Outcome, Placement
from gitops_accel.core.pod_topology import REQUIRED
from gitops_accel.core.wording import closest, join

# A refusal's distance: how large a change the pod needs. The pool with the least sum is the one that it meant.
_SLIP, _SETTING, _OTHER_CHOICE, _OTHER_INTENT = 1, 2, 4, 8
_LIKELY_MILLICORES = 200
_NODE_STATES = {
    "node.kubernetes.io/unschedulable": "is cordoned",
    "node.kubernetes.io/not-ready": "is not ready",
    "node.kubernetes.io/unreachable": "is unreachable",
}


def refusals_of(placement: Placement, outcome: Outcome, context: Context) -> list[Refusal]:
    """Every reason why one pool does not take the pod. A vendor's reason replaces the scheduler's for that field."""
    own = [_worded(obstacle, placement, outcome.fit.pool, context) for obstacle in outcome.fit.obstacles]
    vendors = [refusal for refusal in outcome.refusals if refusal.certain]
    covered = {_line(refusal.at) for refusal in vendors}
    return [
        *vendors,
        *(item for item in own if not (covered and item.rule == "request-exceeds-node" and _line(item.at) in covered)),
    ]


def pool_line(placement: Placement, pool: Pool, refusals: list[Refusal]) -> str:
    refusals = [refusal for refusal in refusals if refusal.distance >= _OTHER_INTENT] or refusals
    reasons = "; ".join(dict.fromkeys(refusal.reason for refusal in refusals))
    devices = [name for name in placement.asked.demand.requests if is_extended_resource(name)]
    if (
        len(devices) == 1
        and all(refusal.rule == "untolerated-taint" for refusal in refusals)
        and devices[0] in pool.allocatable
    ):
        return f"has {pool.allocatable[devices[0]]} per node, but {reasons}"
    return reasons


def _line(at: Field | Span) -> int:
    return (at.span() if isinstance(at, Field) else at).line


def _worded(obstacle: Obstacle, placement: Placement, pool: Pool, context: Context) -> Refusal:
    subject, spec = obstacle.subject, placement.workload.spec
    if isinstance(subject, Requirement):
        return (
            _wrong_name(subject, placement, pool) if subject.key == NODE_NAME else _unselected(subject, placement, pool)
        )
    if isinstance(subject, Taint):
        return _untolerated(subject, placement)
    if obstacle.kind == "absent":
        return _absent(subject, placement, pool, context)
    if obstacle.kind == "too-small":
        return _too_small(subject, placement, pool)
    if obstacle.kind == "empty-term":
        at = spec["affinity"]["nodeAffinity"][REQUIRED]["nodeSelectorTerms"]
        message = "every term of the node affinity is empty, and an empty term matches no node"
        return Refusal("selector-matches-no-pool", message, at, "matches no term", "remove the node affinity", _SLIP)
    message = f"pool {pool.name}, which would take this pod, has no nodes"
    fix = f"give {pool.name} nodes, or the most that it scales to as nodes: {{min: 0, max: N}}"
    return Refusal("empty-pool", message, _anchor(placement), "has no nodes", fix, 0, certain=False)


def _request_field(placement: Placement, resource: str) -> Field:
    """The last place that adds to the request, where the sum goes over."""
    workload = placement.workload
    fields = [workload.spec["resources"][side][resource] for side in ("requests", "limits")]
    asking = [item.container["resources"] for item in workload.requests() if item.resource == resource]
    demanded = placement.asked.demand.requests.get(resource)
    amounts = [side[key][resource] for side in reversed(asking) for key in ("requests", "limits")]
    alone = [field for field in amounts if parse_quantity(field.value) == demanded]
    return next((field for field in (*fields, *alone, *amounts) if field.present), workload.spec)


def _anchor(placement: Placement) -> Span:
    """What makes the pod want particular nodes."""
    devices = (item.amount.key_span() for item in placement.workload.requests() if is_extended_resource(item.resource))
    selectors = (field.span() for field in placement.asked.sources.values())
    return next(devices, None) or next(selectors, None) or placement.workload.spec.key_span()


def _wrong_name(requirement: Requirement, placement: Placement, pool: Pool) -> Refusal:
    at = placement.asked.sources.get(requirement) or placement.workload.spec["nodeName"]
    names = join(requirement.values, "or")
    if requirement.operator != "In":
        return Refusal(
            "selector-matches-no-pool",
            f"the pod rules out node {names}",
            at,
            f"is only {names}",
            f"allow {names}",
            _OTHER_CHOICE,
        )
    meant = closest(requirement.values[0], pool.node_names[:200]) if requirement.values else None
    fix = f"name a node of {pool.name}" + (f", such as {meant or pool.node_names[0]}" if pool.node_names else "")
    message = f"no node named {names} can run this pod"
    return Refusal("selector-matches-no-pool", message, at, f"has no node {names}", fix, _OTHER_CHOICE - bool(meant))


def _unselected(requirement: Requirement, placement: Placement, pool: Pool) -> Refusal:
    key, values = requirement.key, pool.values_of(requirement.key)
    at: Field | Span = placement.asked.sources[requirement]
    reason = f"has {key}={join(values, 'or', most=4)}" if values else f"has no label {key}"
    fix, distance = f"drop the requirement {requirement}", _OTHER_CHOICE + 1
    if any(map(requirement.accepts, values)):
        reason = f"has {requirement} only on nodes that the pod's other requirements rule out"
    elif requirement.operator == "In" and values:
        near = next(filter(None, (_like(wanted, values) for wanted in requirement.values)), None)
        fix = f"select {key}={near or values[0]}"
        distance = _OTHER_CHOICE - bool(near)
    elif not values and requirement.operator in ("In", "Exists"):
        keys = (*pool.labels, *pool.members.by_label)
        siblings = (
            other
            for other in keys
            if other.partition("/")[0] == key.partition("/")[0]
            and "/" in key
            and requirement.accepts(pool.labels.get(other))
        )
        if near := closest(key, keys) or next(siblings, None):
            fix, distance = f"select {near} instead of {key}", _OTHER_CHOICE - 1
            at = _key_of(placement.asked.sources[requirement])
        else:
            fix = f"label the nodes of {pool.name}, or {fix}"
    return Refusal(
        "selector-matches-no-pool", f"no pool that could run this pod has {requirement}", at, reason, fix, distance
    )


def _key_of(source: Field) -> Span:
    """Where a requirement's label key is written, given a selector's value or a part of an expression."""
    if isinstance(source.key, int) and source.parent and source.parent.parent:
        return source.parent.parent["key"].span()
    return source.span() if source.key in ("key", "topologyKey") else source.key_span()


def _like(wanted: str, values: list[str]) -> str | None:
    extended = (
        value
        for value in values
        if wanted and value and (wanted.lower() in value.lower() or value.lower() in wanted.lower())
    )
    return closest(wanted, values[:200]) or next(extended, None)


def _untolerated(taint: Taint, placement: Placement) -> Refusal:
    tolerations = placement.workload.spec["tolerations"].elements()
    attempts = [
        item for item in tolerations if (key := item["key"].text) and (key == taint.key or closest(key, [taint.key]))
    ]
    at: Field | Span = _anchor(placement)
    toleration = ", ".join(
        f'{key}: "{value}"' if key == "value" else f"{key}: {value}" for key, value in taint.toleration().items()
    )
    fix, distance = f"add the toleration {{{toleration}}}", _SETTING
    if attempts:
        wrong = (key for key in Taint._fields if attempts[0][key].text not in (None, getattr(taint, key)))
        at = attempts[0][next(wrong, "key")]
        fix, distance = f"change this toleration to {{{toleration}}}", _SLIP
    elif taint.key.startswith("node-role.kubernetes.io/"):
        distance = _OTHER_CHOICE + 2
    reason = f"the pod does not tolerate {taint}"
    if state := _NODE_STATES.get(taint.key):
        reason, fix = f"it {state}", "bring those nodes back, and save the node list again"
    message = f"the nodes that could run this pod have the taint {taint}, which it does not tolerate"
    return Refusal("untolerated-taint", message, at, reason, fix, distance, not placement.asked.may_tolerate_more)


def _absent(resource: str, placement: Placement, pool: Pool, context: Context) -> Refusal:
    requested = placement.asked.demand.requests
    same_sort = is_extended_resource if is_extended_resource(resource) else lambda name: name.startswith("hugepages-")
    offered = [
        name for name, amount in pool.allocatable.items() if amount and same_sort(name) and name not in requested
    ]
    ranked = sorted(offered, key=lambda name: _kinship(resource, name, context))
    distance = _kinship(resource, ranked[0], context) if ranked else _OTHER_INTENT + 1
    remark = next((f" ({pool.remarks[name]})" for name in ranked if name in pool.remarks), "")
    reason = f"advertises {join(ranked, most=4)}{remark}" if distance < _OTHER_INTENT else f"has no {resource}"
    fix = (
        f"request {ranked[0]}"
        if distance < _OTHER_INTENT
        else f"add nodes that advertise {resource}, or drop the request"
    )
    at = _request_field(placement, resource).key_span()
    rival = next((name for name in requested if is_extended_resource(name) and pool.allocatable.get(name)), None)
    if distance < _OTHER_INTENT and (room := pool.allocatable[ranked[0]]) < requested[resource]:
        fix, distance = f"request at most {format_quantity(room, ranked[0])} {ranked[0]}", distance + _SETTING
    elif distance >= _OTHER_INTENT and rival and context.cluster and context.cluster.advertising(resource):
        message = f"no pool that could run this pod has both {rival} and {resource}"
        return Refusal("unknown-resource-name", message, at, reason, "request only one of the two", distance)
    return Refusal("unknown-resource-name", f"no pool advertises {resource} to this pod", at, reason, fix, distance)


def _kinship(wanted: str, offered: str, context: Context) -> int:
    (domain, _, leaf), (other_domain, _, other_leaf) = wanted.lower().partition("/"), offered.lower().partition("/")
    known, other = context.catalog.find(wanted), context.catalog.find(offered)
    if offered.startswith(wanted) or wanted.startswith(offered) or closest(wanted, [offered]):
        return _SLIP
    if (known and other and known.family and known.family == other.family) or (leaf == other_leaf and not known):
        return _SLIP
    return _SETTING + 1 if domain == other_domain else _OTHER_INTENT


def _too_small(resource: str, placement: Placement, pool: Pool) -> Refusal:
    if resource == "pods":
        return Refusal(
            "request-exceeds-node",
            "no node takes any pod",
            _anchor(placement),
            "takes no pods",
            "raise maxPods",
            _OTHER_INTENT,
        )
    amount = placement.asked.demand.requests[resource]
    largest = pool.members.largest(resource) or pool.allocatable[resource]
    room = largest if largest < amount else pool.allocatable[resource]
    asked, has = format_quantity(amount, resource), format_quantity(room, resource)
    askers = sum(item.resource == resource for item in placement.workload.requests())
    summed = " over its containers" if askers > 1 else ""
    message = f"this pod needs {asked} {resource}{summed}, more than any node that it may use has"
    fix = f"request at most {has} {resource} in one pod" if room else f"drop the request for {resource}"
    at = _request_field(placement, resource)
    if resource == "cpu" and at.spelling.isdigit() and amount >= _LIKELY_MILLICORES and amount <= room * 1000:
        fix = f"write {at.spelling}m if you mean thousandths of a core; else {fix}"
    return Refusal(
        "request-exceeds-node",
        message,
        at,
        f"has {has} {resource} per node",
        fix,
        _SETTING,
    )
