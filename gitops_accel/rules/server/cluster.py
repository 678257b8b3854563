"""Node, Namespace, PriorityClass and RuntimeClass."""

import json

from gitops_accel.cluster.names import is_extended_resource, qualified_name_problem
from gitops_accel.core.field import Field
from gitops_accel.core.pod_security import LABEL_PREFIX
from gitops_accel.rules.server.addresses import CIDR, cidr_problem, one_per_family
from gitops_accel.rules.server.common import (
    DNS_LABEL,
    LABEL_VALUE,
    LABELS,
    QUALIFIED_NAME,
    SYSTEM_PRIORITIES,
    finalizer_problem,
    whole_count,
)
from gitops_accel.rules.server.pod_resources import POD_RESOURCES
from gitops_accel.rules.server.pod_scheduling import TOLERATIONS
from gitops_accel.rules.server.table import (
    Review,
    Rule,
    amount,
    each_struct,
    each_text,
    entries,
    every,
    fields,
    is_set,
    matching,
    needs,
    number,
    one_of,
    since,
    text,
)

_HIGHEST_USER_PRIORITY = 1_000_000_000


def _distinct_by(what: str, *keys: str) -> Rule:
    def check(items: Field, review: Review) -> None:
        seen: dict[tuple[str, ...], Field] = {}
        for item in items.elements():
            first = seen.setdefault(tuple(item[key].text or "" for key in keys), item)
            if first is not item:
                review.repeated(item, first, what)

    return check


def _pod_ranges(spec: Field, review: Review) -> None:
    """Where podCIDR and the first of podCIDRs differ, the server drops the list."""
    single, listed = spec["podCIDR"], spec["podCIDRs"]
    if is_set(single) and single.value != listed[0].value:
        CIDR(single, review)
    else:
        every(each_text(cidr_problem), one_per_family)(listed, review)


def _json_problem(value: str) -> str | None:
    try:
        json.loads(value)
    except (ValueError, RecursionError):
        return "must be JSON"
    return None


def _priority_suits_name(root: Field, review: Review) -> None:
    metadata, value = root["metadata"], root["value"]
    name = metadata["name"] if is_set(metadata["name"]) else metadata["generateName"]
    if fixed := SYSTEM_PRIORITIES.get(metadata["name"].text or ""):
        if value.value != fixed:
            review.invalid(value, f"must be {fixed} for {name.text}", "give your own class another name")
        if root["globalDefault"].value is True:
            review.forbidden(root["globalDefault"], f"for {name.text}")
    elif (name.text or "").startswith("system-"):
        review.invalid(name, f"is {name.text!r}, but the prefix 'system-' is reserved", "use another name")
    else:
        number(most=_HIGHEST_USER_PRIORITY)(value, review)


def _whole_if_counted(entry: Field, review: Review) -> None:
    name = str(entry.key)
    if name == "pods" or (is_extended_resource(name) and not qualified_name_problem(name)):
        whole_count(entry, review)


def _overhead(amounts: Field, review: Review) -> None:
    POD_RESOURCES(amounts.derive({"overhead": amounts.value}), review)


_AMOUNTS = entries(values=every(amount(), _whole_if_counted))
_TAINT = fields(
    needs("key", "effect"),
    key=QUALIFIED_NAME,
    value=LABEL_VALUE,
    effect=one_of("NoSchedule", "PreferNoSchedule", "NoExecute"),
)
_NODE_ANNOTATIONS = {
    f"scheduler.alpha.kubernetes.io/{key}": text(_json_problem) for key in ("taints", "preferAvoidPods")
}
_NODE = fields(
    metadata=fields(annotations=fields(**_NODE_ANNOTATIONS)),
    spec=fields(
        _pod_ranges, taints=every(each_struct(_TAINT), _distinct_by("a taint's key and effect", "key", "effect"))
    ),
    status=fields(capacity=_AMOUNTS, allocatable=_AMOUNTS, nodeInfo=fields(swap=fields(capacity=number(1)))),
)

_LEVEL = one_of("privileged", "baseline", "restricted", may_be_empty=False)
_LEVEL_VERSION = text(matching(r"latest|v1\.(0|[1-9][0-9]*)", "latest, or a version such as v1.34"), may_be_empty=False)
_POD_SECURITY = {
    f"{LABEL_PREFIX}{mode}{suffix}": rule
    for mode in ("enforce", "audit", "warn")
    for suffix, rule in (("", _LEVEL), ("-version", _LEVEL_VERSION))
}


def _pod_security(labels: Field, review: Review) -> None:
    for key, label in labels.entries():
        if rule := _POD_SECURITY.get(key):
            rule(label if label.present else Field("", label.origin, labels, key), review)


KINDS: dict[str, Rule] = {
    "Node": _NODE,
    "Namespace": fields(
        metadata=fields(labels=since("1.23", _pod_security)),
        spec=fields(finalizers=each_text(finalizer_problem)),
    ),
    "PriorityClass": fields(
        _priority_suits_name,
        preemptionPolicy=since("1.19", one_of("PreemptLowerPriority", "Never", may_be_empty=False)),
    ),
    "RuntimeClass": fields(
        needs("handler"),
        handler=DNS_LABEL,
        overhead=fields(podFixed=_overhead),
        scheduling=fields(
            nodeSelector=LABELS,
            tolerations=every(TOLERATIONS, _distinct_by("this toleration", "key", "operator", "value", "effect")),
        ),
    ),
}
