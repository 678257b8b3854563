"""A pod template as the scheduler will see it: with defaults, its RuntimeClass and the tolerations of admission."""

from collections.abc import Iterator
from typing import NamedTuple

from gitops_accel.cluster.demand import Demand, Term, peak_of, rounded, stored, total
from gitops_accel.cluster.names import is_extended_resource
from gitops_accel.cluster.quantity import Quantity, parse_quantity
from gitops_accel.cluster.selectors import Requirement
from gitops_accel.cluster.taints import Toleration
from gitops_accel.cluster.version import Version
from gitops_accel.core.check import Context
from gitops_accel.core.crashes import answers
from gitops_accel.core.field import Field
from gitops_accel.core.limit_ranges import NO_DEFAULTS, Defaults, defaults_for
from gitops_accel.core.objects import Workload, tolerations_in
from gitops_accel.core.pod_topology import REQUIRED, requirement_in, topology_of

_POD_LEVEL_RESOURCES = Version(1, 34)
_SIDECARS = Version(1, 29)
_NODE_TAINT = "node.kubernetes.io/"
_EVERY_POD = tuple(Toleration(_NODE_TAINT + name, "Exists", "", "NoExecute") for name in ("not-ready", "unreachable"))
_DAEMONS = tuple(
    Toleration(_NODE_TAINT + name, "Exists", "", "NoSchedule")
    for name in ("disk-pressure", "memory-pressure", "pid-pressure", "unschedulable")
)


class PodDemand(NamedTuple):
    demand: Demand
    # Where each requirement was written.
    sources: dict[Requirement, Field]
    # What the demand leaves out, each as a phrase.
    omissions: tuple[str, ...]
    # True where something that is not in view may still add tolerations.
    may_tolerate_more: bool


def demand_of(workload: Workload, context: Context) -> PodDemand:
    spec = workload.spec
    class_name = spec["runtimeClassName"].text
    classes = context.named("node.k8s.io/RuntimeClass", class_name) if class_name else []
    runtime = classes[0].root if len(classes) == 1 else spec.derive(None)
    unseen_class = bool(class_name) and not runtime.present and class_name not in context.catalog.runtime_classes
    overhead = amounts_in(runtime["overhead"]["podFixed"] if runtime.present else spec["overhead"])
    defaults = defaults_for(workload.owner, context)
    summed = total((effective_amounts(workload, context.kubernetes, defaults=defaults), overhead))
    requests = {name: rounded(name, amount) for name, amount in summed.items() if amount > 0}

    sources: dict[Requirement, Field] = {}
    for key, field in spec["nodeSelector"].entries():
        sources[Requirement(key, "In", (field.text or "",))] = field
    # Other pods may do well with this RuntimeClass, so the pod's choice of it takes the blame.
    for key, value in runtime["scheduling"]["nodeSelector"].strings.items():
        sources.setdefault(Requirement(key, "In", (value,)), spec["runtimeClassName"])
    written = len(sources)
    topology = topology_of(workload, context)
    for field in topology.needed:
        sources.setdefault(Requirement(field.spelling, "Exists"), field)
    selector = tuple(sources)
    terms = tuple(
        _term(field, sources) for field in spec["affinity"]["nodeAffinity"][REQUIRED]["nodeSelectorTerms"].elements()
    )

    omissions = {
        **dict.fromkeys(topology.omissions, True),
        "which of several LimitRanges sets its defaults": defaults.disputed,
        "resource claims": bool(spec["resourceClaims"].elements()),
        f"RuntimeClass {class_name}, which is not among the inputs": unseen_class,
        "what its controller adds to the pod": workload.open,
    }
    demand = Demand(
        requests=requests,
        selector=selector,
        terms=terms,
        tolerations=tuple(_tolerations(workload, runtime, defaults, context)),
        node_name=spec["nodeName"].text or "",
        host_port=_uses_host_port(workload),
        apart=topology.apart,
        together=topology.together,
        spread=topology.spread,
        implied=selector[written:],
    )
    return PodDemand(
        demand, sources, tuple(text for text, applies in omissions.items() if applies), unseen_class or workload.open
    )


def amounts_in(field: Field) -> dict[str, Quantity]:
    amounts = ((name, parse_quantity(value)) for name, value in field.mapping.items())
    return {name: stored(amount) for name, amount in amounts if amount is not None}


def effective_amounts(
    workload: Workload, version: Version, limits: bool = False, defaults: Defaults = NO_DEFAULTS
) -> dict[str, Quantity]:
    """The pod's requests, or its limits, less the overhead. A limit stands in for a missing request."""

    def written(container: Field) -> dict[str, Quantity]:
        resources = container["resources"]
        return amounts_in(resources["limits"]) | ({} if limits else amounts_in(resources["requests"]))

    def of(container: Field) -> dict[str, Quantity]:
        return {**(defaults.limits if limits else defaults.requests), **written(container)}

    init = [(of(item), version >= _SIDECARS and _is_sidecar(item)) for item in workload.init_containers]
    amounts = peak_of(map(of, workload.containers), init)
    whole = workload.spec["resources"]
    if (
        version < _POD_LEVEL_RESOURCES
        or not whole.present
        or any(item.value is workload.spec.value for item in workload.containers)
    ):
        return amounts
    own = {name: amount for name, amount in written(workload.spec).items() if not is_extended_resource(name)}
    asked = {name for container in workload.all_containers for name in written(container)}
    # A pod-level limit is the default request only where no container asks for that resource; huge pages always.
    return amounts | {
        name: amount
        for name, amount in own.items()
        if limits or name in whole["requests"] or name not in asked or name.startswith("hugepages-")
    }


def _is_sidecar(container: Field) -> bool:
    return container["restartPolicy"].text == "Always"


def _term(field: Field, sources: dict[Requirement, Field]) -> Term:
    def read(key: str) -> Iterator[Requirement]:
        for expression in field[key].elements():
            requirement = requirement_in(expression)
            sources.setdefault(
                requirement, expression["values"][0] if len(requirement.values) == 1 else expression["key"]
            )
            yield requirement

    return Term(tuple(read("matchExpressions")), tuple(read("matchFields")))


def _tolerations(workload: Workload, runtime: Field, defaults: Defaults, context: Context) -> Iterator[Toleration]:
    written = tolerations_in(workload.spec["tolerations"]) + tolerations_in(runtime["scheduling"]["tolerations"])
    yield from written
    yield from answers(context.checks.on_tolerate, workload.spec, context, workload, context)
    for default in _EVERY_POD:
        if workload.per_node or not any(
            own.key in ("", default.key) and own.effect in ("", default.effect) for own in written
        ):
            yield default
    if workload.per_node:
        yield from _DAEMONS
        if workload.spec["hostNetwork"].value is True:
            yield Toleration(_NODE_TAINT + "network-unavailable", "Exists", "", "NoSchedule")
    # The DaemonSet controller picks its nodes before admission has added anything.
    elif context.cluster and context.cluster.tolerates_requested:
        for name in (*(request.resource for request in workload.requests()), *defaults.requests):
            if is_extended_resource(name):
                yield Toleration(name, "Exists", "", "NoSchedule")


def _uses_host_port(workload: Workload) -> bool:
    keys = ("hostPort", "containerPort") if workload.spec["hostNetwork"].value is True else ("hostPort",)
    lasting = (*workload.containers, *filter(_is_sidecar, workload.init_containers))
    return any(port[key].integer for container in lasting for port in container["ports"].elements() for key in keys)
