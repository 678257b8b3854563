"""The `pools` of a spec, as typed values."""

from collections.abc import Iterator

from gitops_accel.cluster.model import HOSTNAME
from gitops_accel.cluster.names import (
    dns_label_problem,
    dns_subdomain_problem,
    is_extended_resource,
    label_value_problem,
    qualified_name_problem,
)
from gitops_accel.cluster.quantity import Quantity, is_bytes, parse_quantity
from gitops_accel.cluster.taints import EFFECTS, Taint
from gitops_accel.core.field import Field, Span
from gitops_accel.core.finding import Finding, error
from gitops_accel.core.naming import POOL_LABEL, bounded_name
from gitops_accel.core.spec import PoolSpec
from gitops_accel.core.wording import suggestion

# The resource that each of a pool's size keys stands for.
SIZES = {"cpu": "cpu", "memory": "memory", "disk": "ephemeral-storage", "pods": "pods"}
_SMALLEST_BYTES = 2**20


def read_pool(name: str, field: Field) -> PoolSpec:
    names = tuple(field["nodes"].texts)
    sizes: dict[str, Quantity] = {
        resource: amount for key, resource in SIZES.items() if (amount := _size(field[key], resource))
    }
    return PoolSpec(
        name=name,
        field=field,
        accelerator=field["accelerator"].text,
        nodes=field["nodes"].integer or field["nodes"]["max"].integer or len(names),
        min_nodes=field["nodes"]["min"].integer or 0 if "max" in field["nodes"] else None,
        node_names=names,
        labels=field["labels"].strings,
        selector=field["selector"].strings,
        taints=tuple(Taint.parse(text) for text in field["taints"].texts),
        sizes=sizes,
    )


def check_pools(pools: Field) -> Iterator[Finding]:
    owners: dict[str, Field] = {}
    for name, pool in pools.entries():
        if problem := dns_label_problem(name):
            yield _invalid(pool.key_span(), f"pool name {name!r} {problem}", f"call it {bounded_name(name) or 'gpu'}")
        elif name in ("true", "false"):
            yield _invalid(pool.key_span(), "YAML reads this pool name as a boolean", "quote it, or choose another")
        yield from _check_nodes(pool["nodes"], owners)
        yield from _check_sizes(pool)
        yield from _check_resources(pool["resources"])
        yield from _check_labels(pool)
        yield from _check_taints(pool["taints"])


def _invalid(at: Field | Span, message: str, hint: str) -> Finding:
    return error("invalid-spec", at, message, hint)


def _size(field: Field, resource: str) -> Quantity | None:
    amount = parse_quantity(field.value)
    return amount if amount and amount >= (_SMALLEST_BYTES if is_bytes(resource) else 0) else None


def _check_sizes(pool: Field) -> Iterator[Finding]:
    for key, resource in SIZES.items():
        field = pool[key]
        if not field.present or _size(field, resource):
            continue
        amount = parse_quantity(field.value)
        if amount and amount > 0:
            message = f"{field.dotted} is {field.spelling}, which is counted in bytes and is less than 1Mi"
        else:
            message = f"{field.dotted} must be a quantity above zero, not {field.spelling!r}"
        yield _invalid(field, message, "write it as 64Gi or 500G" if is_bytes(resource) else "write it as 16 or 15500m")


def _check_resources(resources: Field) -> Iterator[Finding]:
    for name, field in resources.entries():
        outside = None if is_extended_resource(name) else "needs a domain of its own, outside kubernetes.io"
        if problem := qualified_name_problem(name) or outside:
            hint = "write it as the nodes do, such as rdma/hca; cpu, memory, disk and pods are the pool's keys"
            yield _invalid(field.key_span(), f"resource name {name!r} {problem}", hint)


def _check_nodes(nodes: Field, owners: dict[str, Field]) -> Iterator[Finding]:
    least, most = nodes["min"].integer, nodes["max"].integer
    if least is not None and most is not None and least > most:
        yield _invalid(nodes["min"], f"{nodes.dotted} has a min of {least}, above its max of {most}", "swap the two")
    for node in nodes.elements():
        if node.text is None:
            continue
        if problem := dns_subdomain_problem(node.text):
            yield _invalid(node, f"node name {node.text!r} {problem}", "use the name that kubectl get nodes prints")
        elif (first := owners.setdefault(node.text, node)) is not node:
            message = f"node {node.text} is already in pool {first.path[1]} ({first.span()})"
            yield _invalid(node, message, "a node is in one pool only: remove one of the two")


def _check_labels(pool: Field) -> Iterator[Finding]:
    for key, label in (*pool["labels"].entries(), *pool["selector"].entries()):
        if problem := qualified_name_problem(key):
            yield _invalid(label.key_span(), f"label key {key!r} {problem}", "write it as name or example.com/name")
        elif key in (POOL_LABEL, HOSTNAME):
            yield _invalid(label.key_span(), f"label {key} is set for you", "remove it; name nodes under nodes")
        elif problem := label_value_problem(label.text or ""):
            yield _invalid(label, f"label value {label.text!r} {problem}", "change the value")
    for key, value in pool["labels"].strings.items():
        if pool["selector"].strings.get(key, value) != value:
            message = f"label {key} would overwrite the value that the pool's selector relies on"
            yield _invalid(pool["labels"][key], message, "keep the key under labels or under selector, not both")


def _check_taints(taints: Field) -> Iterator[Finding]:
    seen = set()
    for field in taints.elements():
        if field.text is None:
            continue
        taint = Taint.parse(field.text)
        if not taint.effect:
            yield _invalid(field, f"taint {field.text!r} has no effect", f"write {field.text.rstrip(':')}:NoSchedule")
        elif taint.effect not in EFFECTS:
            yield _invalid(field, f"{taint.effect!r} is not a taint effect", suggestion(taint.effect, EFFECTS))
        elif problem := qualified_name_problem(taint.key):
            yield _invalid(field, f"taint key {taint.key!r} {problem}", "write the taint as key=value:Effect")
        elif problem := label_value_problem(taint.value):
            yield _invalid(field, f"taint value {taint.value!r} {problem}", "write the taint as key=value:Effect")
        elif (taint.key, taint.effect) in seen:
            message = f"a node can have only one {taint.effect} taint with the key {taint.key}"
            yield _invalid(field, message, "remove one of the two")
        seen.add((taint.key, taint.effect))
