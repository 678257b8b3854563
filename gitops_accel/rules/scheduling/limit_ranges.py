"""What a namespace's LimitRanges add to a pod, and what they refuse."""

from collections.abc import Iterator, Sequence

from gitops_accel.cluster.quantity import format_quantity
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, finding
from gitops_accel.core.groups import in_namespace_of, weaker
from gitops_accel.core.objects import KubeObject, Workload
from gitops_accel.core.pod_demand import amounts_in, effective_amounts

checks = Checks()


def _limits(limit_range: KubeObject, kind: str) -> list[Field]:
    return [item for item in limit_range.root.find("spec.limits[]") if item["type"].text == kind]


def with_defaults(workload: Workload, ranges: Sequence[KubeObject]) -> Workload:
    """As admitted. A `max` stands in for a missing default limit, and that or a `min` for a default request."""
    limits: dict[str, object] = {}
    requests: dict[str, object] = {}
    for item in (item for limit_range in ranges for item in _limits(limit_range, "Container")):
        default = item["max"].mapping | item["default"].mapping
        limits = default | limits
        requests = item["min"].mapping | default | item["defaultRequest"].mapping | requests

    def filled(container: Field) -> Field:
        own_limits, own_requests = (container["resources"][side].mapping for side in ("limits", "requests"))
        resources = {"limits": limits | own_limits, "requests": requests | own_limits | own_requests}
        return container.derive(container.mapping | {"resources": resources})

    return workload._replace(
        containers=tuple(map(filled, workload.containers)), init_containers=tuple(map(filled, workload.init_containers))
    )


def written_at(workload: Workload, resource: str, side: str) -> Field:
    """The largest amount that the pod gives for a resource."""
    for key in (side, "limits"):
        holders = [item["resources"][key] for item in (*workload.all_containers, workload.spec)]
        if given := [holder for holder in holders if resource in amounts_in(holder)]:
            return max(given, key=lambda holder: amounts_in(holder)[resource])[resource]
    return workload.spec["containers"]


@checks.workload
def within_limit_ranges(workload: Workload, context: Context) -> Iterator[Finding]:
    if not (ranges := context.of_kind("LimitRange")) or workload.replicas == 0:
        return
    for limit_range, is_certain in in_namespace_of(workload.owner, ranges):
        if breach := next(_breaches(workload, limit_range, context), None):
            at, text, bound = breach
            message = f"{limit_range} refuses this pod: {text}"
            hint = f"change this amount, or the bound at {bound.span()}"
            yield finding(weaker("error", is_certain), "limit-range-refuses-pod", at, message, hint)
            return


def _breaches(workload: Workload, limit_range: KubeObject, context: Context) -> Iterator[tuple[Field, str, Field]]:
    for side in ("limits", "requests"):
        for item in _limits(limit_range, "Container"):
            for container in workload.all_containers:
                given = container["resources"][side]
                unlimited = side == "requests" and not workload.open
                for name, amount in amounts_in(given).items():
                    default = ("default",) if unlimited and name not in container["resources"]["limits"] else ()
                    for key in ("max", "min", *default):
                        bound = amounts_in(item[key]).get(name)
                        if bound is not None and (amount < bound if key == "min" else amount > bound):
                            relation = {"max": "above the max", "min": "below the min"}.get(
                                key, "above the default limit"
                            )
                            text = f"{given[name].spelling} {name} is {relation} of {item[key][name].spelling}"
                            yield given[name], f"{text} for a container", item[key][name]
        for item in _limits(limit_range, "Pod"):
            summed = effective_amounts(with_defaults(workload, [limit_range]), context.kubernetes, side == "limits")
            for name, bound in amounts_in(item["max"]).items():
                if summed.get(name, 0) > bound >= 0:
                    text = (
                        f"{format_quantity(summed[name], name)} {name} is above the max of {item['max'][name].spelling}"
                    )
                    yield written_at(workload, name, side), f"{text} for a pod", item["max"][name]
