"""Queues that lead nowhere: to an object that is missing, to no namespace, or to no pool."""

from collections.abc import Iterator

from gitops_accel.addons.kueue import CLUSTER_QUEUE, FLAVOR
from gitops_accel.addons.kueue.config import config_of
from gitops_accel.addons.kueue.flavors import groups_of, may_be_on
from gitops_accel.addons.kueue.routes import one_named
from gitops_accel.addons.volcano.queues import rename, unadvertised
from gitops_accel.cluster.model import Cluster
from gitops_accel.cluster.quantity import format_quantity, parse_quantity
from gitops_accel.cluster.selectors import Requirement
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, finding, warning
from gitops_accel.core.groups import weaker
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.pod_topology import requirement_in
from gitops_accel.core.wording import join, suggestion

DANGLING = "kueue-missing-object"
NAMESPACE_NAME = "kubernetes.io/metadata.name"
_SELECTOR = "kueue-namespace-selector"
_QUOTA = "kueue-quota-without-nodes"


def in_repository(group_kind: str, context: Context) -> list[KubeObject]:
    kind = group_kind.rpartition("/")[2]
    elsewhere = (item for item in context.everywhere if item.kind == kind and item.group_kind == group_kind)
    return [*context.of_kind(group_kind), *elsewhere]


def check(item: KubeObject, context: Context) -> Iterator[Finding]:
    if item.group_kind == FLAVOR:
        yield from _flavor(item, context.cluster) if context.cluster else ()
    elif item.group_kind == CLUSTER_QUEUE:
        yield from _cluster_queue(item, context)
    else:
        yield from _local_queue(item, context)


def _missing(name: Field, group_kind: str, outcome: str, context: Context) -> Iterator[Finding]:
    """With none of the kind in view, they are taken to be kept elsewhere."""
    names = sorted({item.name for item in context.of_kind(group_kind)})
    if name.text and names and all(item.name != name.text for item in in_repository(group_kind, context)):
        message = f"the files have no {group_kind.rpartition('/')[2]} {name.text}; without it, {outcome}"
        yield warning(DANGLING, name, message, suggestion(name.text, names, f"add it, or use {join(names, 'or')}"))


def _cluster_queue(queue: KubeObject, context: Context) -> Iterator[Finding]:
    spec = queue.root["spec"]
    # A queue that only lends to its cohort needs no selector.
    may_only_lend = spec["cohort"].present or spec["cohortName"].present
    if spec.mapping and not spec["namespaceSelector"].present and not may_only_lend:
        hint = "add `namespaceSelector: {}` to admit every namespace"
        yield warning(_SELECTOR, spec, f"{queue} has no namespaceSelector, so it admits nothing", hint)
    for name in spec.find("resourceGroups[].flavors[].name"):
        yield from _missing(name, FLAVOR, "the whole queue is inactive", context)
    roots = config_of(context).roots
    made_up = {
        name
        for root in roots
        for outputs in root.find("resources.transformations[].outputs")
        for name in outputs.mapping
    }
    made_up |= {name.spelling for root in roots for name in root.find("resources.deviceClassMappings[].name")}
    covered = {field.text: field for field in spec.find("resourceGroups[].coveredResources[]") if field.text}
    for resource, field in covered.items():
        is_prefixed = resource.startswith(("requests.", "limits."))
        problem = "Kueue takes plain resource names" if is_prefixed else unadvertised(resource, context)
        if problem and resource not in made_up:
            yield warning(_QUOTA, field, f"{problem}, so this quota gives nothing", rename(resource, covered, context))
    if context.cluster:
        yield from _above_capacity(queue, context.cluster, context)


def _above_capacity(queue: KubeObject, cluster: Cluster, context: Context) -> Iterator[Finding]:
    """Only devices: a huge quota of CPU or memory is the usual way to say that there is no limit."""
    for flavor in (flavor for group in groups_of(queue, context) for flavor in group.flavors):
        pools = [pool for pool in cluster.pools if may_be_on(flavor.labels, pool, cluster)]
        for name, ceiling in flavor.ceilings.items() if pools else ():
            if not context.catalog.is_accelerator(name) or not cluster.advertising(name):
                continue
            has = sum(pool.nodes * (pool.members.largest(name) or pool.allocatable.get(name, 0)) for pool in pools)
            if (parse_quantity(ceiling.at.value) or 0) > has:
                # A node list does not show how far an autoscaler goes.
                yield finding(
                    "note" if cluster.complete else "warning",
                    _QUOTA,
                    ceiling.at,
                    f"the nodes of flavor {flavor.name} have {format_quantity(has)} {name}, less than this quota",
                    "lower it, or Kueue admits pods that no node can run",
                )


def _local_queue(local: KubeObject, context: Context) -> Iterator[Finding]:
    name = local.root.at("spec.clusterQueue")
    if not name.present:
        yield warning(DANGLING, name, f"{local} names no ClusterQueue, so it admits nothing", "set spec.clusterQueue")
        return
    yield from _missing(name, CLUSTER_QUEUE, "this queue admits nothing", context)
    if not (queue := one_named(CLUSTER_QUEUE, name.text, local, context)):
        return
    selector, namespace = queue.root.at("spec.namespaceSelector"), local.namespace
    if not selector.present and (queue.root.at("spec.cohort").present or queue.root.at("spec.cohortName").present):
        hint = f"add `namespaceSelector: {{}}` at {selector.span()}"
        yield warning(_SELECTOR, name, f"{queue} has no namespaceSelector, so it admits nothing", hint)
    if not namespace:
        return
    wanted = [Requirement(key, "In", (value,)) for key, value in selector["matchLabels"].strings.items()]
    wanted += map(requirement_in, selector["matchExpressions"].elements())
    versions = [item.root.at("metadata.labels").strings for item in context.named("Namespace", namespace)]
    for item in wanted:
        is_name = item.key == NAMESPACE_NAME
        values = [namespace] if is_name else [labels.get(item.key) for labels in versions]
        if values and not any(map(item.accepts, values)):
            yield finding(
                weaker("error", is_name),
                _SELECTOR,
                name,
                f"{queue} admits only namespaces with {item}, which leaves out {namespace}",
                f"widen the selector at {selector.span()}" + ("" if is_name else ", or label the namespace"),
            )
            return


def _flavor(flavor: KubeObject, cluster: Cluster) -> Iterator[Finding]:
    field = flavor.root.at("spec.nodeLabels")
    labels = field.strings
    if labels and not any(may_be_on(labels, pool, cluster) for pool in cluster.pools):
        key = next((key for key, value in labels.items() if not cluster.may_carry(key, value)), None)
        values = sorted({value for pool in cluster.pools for value in pool.values_of(key or "")})
        yield warning(
            "kueue-flavor-without-nodes",
            field[key] if key else field,
            f"no pool has {f'{key}={labels[key]}' if key else 'all these labels'}, so pods of {flavor} find no node",
            suggestion(labels[key], values) if key and values else "use the labels of one pool",
        )
