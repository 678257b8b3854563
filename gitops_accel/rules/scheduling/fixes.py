"""The edit for a pod that no pool takes, where a single name is wrong and only one other could be meant."""

from collections.abc import Iterator, Sequence

from gitops_accel.cluster.fit import NODE_NAME
from gitops_accel.cluster.model import HOSTNAME, Pool
from gitops_accel.cluster.selectors import Requirement
from gitops_accel.cluster.taints import Taint
from gitops_accel.core.finding import Finding
from gitops_accel.core.fix import Fix, local, renamed, replaced, sole_slip
from gitops_accel.core.placement import Placement
from gitops_accel.rules.resource_names import resource_renamed, under_other_domain


def fix_for(found: Finding, placement: Placement, nearest: Pool) -> Fix | None:
    pools = [outcome.fit.pool for outcome in placement.outcomes]
    obstacles = next(outcome.fit.obstacles for outcome in placement.outcomes if outcome.fit.pool is nearest)
    fixes = []
    for obstacle in obstacles:
        if found.rule == "selector-matches-no-pool" and isinstance(obstacle.subject, Requirement):
            fixes.append(_selector(obstacle.subject, placement, pools))
        elif found.rule == "untolerated-taint" and isinstance(obstacle.subject, Taint):
            fixes += _tolerations(obstacle.subject, placement, pools)
        elif found.rule == "unknown-resource-name" and obstacle.kind == "absent" and len(obstacles) == 1:
            fixes.append(_resource(str(obstacle.subject), placement))
    # The finding is about one obstacle. Any other is the next pass's.
    return local(
        next((fix for fix in fixes if fix and any(edit.offset == found.span.start for edit in fix.edits)), None)
    )


def _selector(requirement: Requirement, placement: Placement, pools: Sequence[Pool]) -> Fix | None:
    key, field = requirement.key, placement.asked.sources.get(requirement)
    if key == NODE_NAME or field is None or requirement.operator not in ("In", "Exists"):
        return None
    in_map = field.path[-2:] == ("nodeSelector", key)
    in_values = field.path[-2:] == ("values", 0)
    if values := {value for pool in pools for value in pool.values_of(key)}:
        is_node = key == HOSTNAME
        return replaced(field, sole_slip(field.spelling, values)) if (in_map or in_values) and not is_node else None
    meant = sole_slip(key, (name for pool in pools for name in (*pool.labels, *pool.members.by_label)))
    if in_map:
        return renamed(meant, field)
    if in_values and field.parent and field.parent.parent:
        field = field.parent.parent["key"]
    return replaced(field, meant) if field.key == "key" else None


def _tolerations(taint: Taint, placement: Placement, pools: Sequence[Pool]) -> Iterator[Fix | None]:
    """For a toleration that has all of the taint right, but for a slip in its key or its value."""
    for toleration in placement.workload.spec["tolerations"].elements():
        wrong = [part for part in Taint._fields if toleration[part].text not in (None, getattr(taint, part))]
        if wrong in (["key"], ["value"]):
            field, known = toleration[wrong[0]], (getattr(other, wrong[0]) for pool in pools for other in pool.taints)
            if (meant := sole_slip(field.spelling, known)) == getattr(taint, wrong[0]):
                yield replaced(field, meant)


def _resource(name: str, placement: Placement) -> Fix | None:
    """Each pool that the pod selects counts, tainted or not: a toleration would be another way to mend it."""
    selected = [item for item in placement.outcomes if all(each.kind != "selector" for each in item.fit.obstacles)]
    offered = {other for item in selected for other, amount in item.fit.pool.allocatable.items() if amount}
    requests = placement.asked.demand.requests
    own = [other for other in offered if other.startswith(f"{name.partition('/')[0]}/")]
    # Two shares are not two devices.
    is_renamed = len(own) == 1 and requests[name] == 1 and (own[0] == f"{name}.shared" or name == f"{own[0]}.shared")
    meant = own[0] if is_renamed else under_other_domain(name, offered)
    if meant is None or meant in requests:
        return None
    asking = next((item.container for item in placement.workload.requests() if item.resource == name), None)
    return resource_renamed(asking, name, meant) if asking else None
