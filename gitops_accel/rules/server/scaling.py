"""HorizontalPodAutoscaler and PodDisruptionBudget."""

from gitops_accel.core.field import Field
from gitops_accel.rules.resource_names import name_problem
from gitops_accel.rules.server.common import DNS_LABEL, LABEL_SELECTOR, SHARE_OF_PODS, path_segment_problem
from gitops_accel.rules.server.table import (
    Review,
    Rule,
    amount,
    each,
    every,
    fields,
    is_from,
    needs,
    number,
    one_key_of,
    one_of,
    since,
    text,
)

_SOURCE_OF_TYPE = {
    "Resource": "resource",
    "ContainerResource": "containerResource",
    "Pods": "pods",
    "Object": "object",
    "External": "external",
}


def _replica_range(spec: Field, review: Review) -> None:
    least, most = spec["minReplicas"], spec["maxReplicas"].integer
    # Scaling to zero is behind a feature gate that is off by default up to 1.36 at least.
    may_be_zero = is_from(review, "1.37") and any(
        kind.text in ("Object", "External") for kind in spec.find("metrics[].type")
    )
    number(0 if may_be_zero else 1)(least, review)
    if most is not None and 1 <= most < (least.integer or 0):
        review.invalid(spec["maxReplicas"], f"must be at least minReplicas, {least.value}, not {most}", "raise it")


def _api_version_problem(value: str) -> str | None:
    return "must be a version, or a group and a version" if value.count("/") > 1 else None


def _names_group(target: Field, review: Review) -> None:
    api_version, hint = target["apiVersion"], "write the target's group and version, such as apps/v1"
    if target["kind"].text == "ReplicationController":
        return
    if not api_version.text:
        review.missing(target, "apiVersion", hint)
    elif api_version.text.find("/") < 1:
        review.invalid(api_version, f"is {api_version.text[:80]!r}, which names no API group", hint)


def _source_suits_type(metric: Field, review: Review) -> None:
    kind = metric["type"].text or ""
    if kind not in _SOURCE_OF_TYPE:
        return
    wanted = _SOURCE_OF_TYPE[kind]
    if not metric[wanted].present:
        review.missing(metric, wanted, when=f"with the type {kind}")
        return
    for source in _SOURCE_OF_TYPE.values():
        if source != wanted and metric[source].present:
            review.forbidden(metric[source], f"with the type {kind}")


def _has_a_value(target: Field, review: Review) -> None:
    if not target["value"].present and not target["averageValue"].present:
        review.missing(target, "value or averageValue")


def _has_policies(rules: Field, review: Review) -> None:
    if rules["policies"].value == []:
        review.invalid(rules["policies"], "cannot be an empty list", "add a policy, or remove it to get the defaults")


def _target(values: Rule) -> Rule:
    return fields(
        needs("type"),
        values,
        type=one_of("Utilization", "Value", "AverageValue"),
        value=amount(positive=True),
        averageValue=amount(positive=True),
        averageUtilization=number(1),
    )


_SEGMENT = text(path_segment_problem)
_REFERENCE = fields(
    needs("kind", "name"),
    kind=_SEGMENT,
    name=_SEGMENT,
    apiVersion=since("1.34", text(_api_version_problem, "write it like apps/v1")),
)
_METRIC_NAME = fields(needs("name"), name=_SEGMENT)
_RESOURCE_TARGET = _target(one_key_of("averageUtilization", "averageValue"))
_METRIC_SOURCES = fields(
    resource=fields(needs("name", "target"), target=_RESOURCE_TARGET),
    containerResource=fields(
        needs("name", "container", "target"),
        name=text(name_problem, "use a name such as cpu or memory"),
        container=DNS_LABEL,
        target=_RESOURCE_TARGET,
    ),
    pods=fields(needs("metric", "target"), metric=_METRIC_NAME, target=_target(needs("averageValue"))),
    object=fields(
        needs("describedObject", "metric", "target"),
        describedObject=_REFERENCE,
        metric=_METRIC_NAME,
        target=_target(_has_a_value),
    ),
    external=fields(
        needs("metric", "target"), metric=_METRIC_NAME, target=_target(one_key_of("value", "averageValue"))
    ),
)


def _metric_sources(metric: Field, review: Review) -> None:
    # The sources of v2beta1 have other fields.
    if review.root["apiVersion"].text != "autoscaling/v2beta1":
        _METRIC_SOURCES(metric, review)


_SCALING_RULES = fields(
    _has_policies,
    stabilizationWindowSeconds=number(0, 3600),
    selectPolicy=one_of("Max", "Min", "Disabled", may_be_empty=False),
    policies=each(
        fields(
            needs("type", "value", "periodSeconds"),
            type=one_of("Pods", "Percent"),
            value=number(1),
            periodSeconds=number(1, 1800),
        )
    ),
    tolerance=since("1.35", amount()),
)
_AUTOSCALER = fields(
    needs("scaleTargetRef", "maxReplicas"),
    _replica_range,
    scaleTargetRef=every(_REFERENCE, since("1.34", _names_group)),
    maxReplicas=number(1),
    targetCPUUtilizationPercentage=number(1),
    metrics=each(fields(needs("type"), _source_suits_type, _metric_sources, type=one_of(*_SOURCE_OF_TYPE))),
    behavior=fields(scaleUp=_SCALING_RULES, scaleDown=_SCALING_RULES),
)
_BUDGET = fields(
    one_key_of("minAvailable", "maxUnavailable", required=False),
    minAvailable=SHARE_OF_PODS,
    maxUnavailable=SHARE_OF_PODS,
    selector=LABEL_SELECTOR,
    unhealthyPodEvictionPolicy=since("1.27", one_of("IfHealthyBudget", "AlwaysAllow", may_be_empty=False)),
)

KINDS: dict[str, Rule] = {
    "HorizontalPodAutoscaler": fields(needs("spec"), spec=_AUTOSCALER),
    "PodDisruptionBudget": fields(spec=_BUDGET),
}
