"""What a namespace's LimitRanges add to a pod, and what they refuse."""

from collections.abc import Iterator, Sequence

from gitops_accel.cluster.quantity import format_quantity
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, finding
from gitops_accel.core.groups import weaker
from gitops_accel.core.limit_ranges import entries_of, ranges_over, written_defaults
from gitops_accel.core.objects import KubeObject, Workload
from gitops_accel.core.pod_demand import amounts_in, effective_amounts

checks = Checks()
_RELATIONS = {"max": "above the max", "min": "below the min", "default": "above the default limit"}


def with_defaults(workload: Workload, ranges: Sequence[KubeObject]) -> Workload:
    """With the amounts that these LimitRanges give to its containers."""
    defaults = written_defaults(ranges)

    def filled(container: Field) -> Field:
        return container.derive(container.mapping | {"resources": defaults.fill(container["resources"].mapping)})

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
    for limit_range, is_certain in ranges_over(workload.owner, context) if workload.replicas != 0 else ():
        if breach := next(_breaches(workload, limit_range, context), None):
            at, text, bound = breach
            message = f"{limit_range} refuses this pod: {text}"
            hint = f"change this amount, or the bound at {bound.span()}"
            yield finding(weaker("error", is_certain), "limit-range-refuses-pod", at, message, hint)
            return


def _breaches(workload: Workload, limit_range: KubeObject, context: Context) -> Iterator[tuple[Field, str, Field]]:
    for side in ("limits", "requests"):
        for item in entries_of(limit_range, "Container"):
            for container in workload.all_containers:
                given = container["resources"][side]
                unlimited = side == "requests" and not workload.open
                for name, amount in amounts_in(given).items():
                    default = ("default",) if unlimited and name not in container["resources"]["limits"] else ()
                    for key in ("max", "min", *default):
                        bound = amounts_in(item[key]).get(name)
                        if bound is not None and (amount < bound if key == "min" else amount > bound):
                            text = f"{given[name].spelling} {name} is {_RELATIONS[key]} of {item[key][name].spelling}"
                            yield given[name], f"{text} for a container", item[key][name]
        for item in entries_of(limit_range, "Pod"):
            summed = effective_amounts(with_defaults(workload, [limit_range]), context.kubernetes, side == "limits")
            for name, bound in amounts_in(item["max"]).items():
                if summed.get(name, 0) > bound >= 0:
                    text = (
                        f"{format_quantity(summed[name], name)} {name} is above the max of {item['max'][name].spelling}"
                    )
                    yield written_at(workload, name, side), f"{text} for a pod", item["max"][name]
