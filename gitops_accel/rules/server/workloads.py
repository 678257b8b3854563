"""Deployment, ReplicaSet, ReplicationController, StatefulSet and DaemonSet."""

from gitops_accel.cluster.names import dns_label_problem
from gitops_accel.core.field import Field
from gitops_accel.rules.server.common import (
    COUNT_OR_PERCENTAGE,
    DNS_LABEL,
    LABEL_SELECTOR,
    NOT_NEGATIVE,
    SHARE_OF_PODS,
    percentage,
)
from gitops_accel.rules.server.metadata import TEMPLATE_METADATA
from gitops_accel.rules.server.pod import POD_TEMPLATE
from gitops_accel.rules.server.storage import CLAIM_SPEC
from gitops_accel.rules.server.table import (
    Review,
    Rule,
    each,
    every,
    fields,
    matching,
    needs,
    one_of,
    since,
    text,
)
from gitops_accel.rules.server.templates import (
    PODS_ACCEPTED,
    equalities,
    passes,
    refused_later,
    report_mismatch,
    selector_matches_template,
    template_labels,
)

_DEFAULT_PROGRESS_DEADLINE = 600
# A StatefulSet's pods get a label whose value is its name, a dash and a hash of up to ten characters.
_LONGEST_STATEFUL_NAME = 52


def _selects_something(selector: Field, review: Review) -> None:
    if not selector["matchLabels"].value and not selector["matchExpressions"].value:
        review.missing(selector, "matchLabels", "add matchLabels, with the labels of the pod template")


def _runs_for_ever(pod: Field, review: Review) -> None:
    policy, kind = pod["restartPolicy"], review.root["kind"].text
    if policy.text in ("Never", "OnFailure"):
        review.invalid(policy, f"must be Always in a {kind}, not {policy.text}", "remove it, or use a Job")
    if pod["activeDeadlineSeconds"].present:
        review.forbidden(pod["activeDeadlineSeconds"], f"in a {kind}", "remove it, or use a Job")


def _no_rolling_update_with(other_type: str) -> Rule:
    def check(strategy: Field, review: Review) -> None:
        if strategy["type"].text == other_type and strategy["rollingUpdate"].present:
            review.forbidden(strategy["rollingUpdate"], f"with the type {other_type}")

    return check


def _when_rolling(rule: Rule) -> Rule:
    def check(strategy: Field, review: Review) -> None:
        if (strategy["type"].text or "RollingUpdate") == "RollingUpdate":
            rule(strategy["rollingUpdate"], review)

    return check


def _is_zero(field: Field) -> bool:
    return field.integer == 0 or percentage(field) == 0


def _report_stuck(update: Field, review: Review) -> None:
    review.invalid(update["maxUnavailable"], "cannot be 0 when maxSurge is 0", "raise one of the two")


def _deployment_can_roll(update: Field, review: Review) -> None:
    if _is_zero(update["maxUnavailable"]) and _is_zero(update["maxSurge"]):
        _report_stuck(update, review)


def _daemons_can_roll(update: Field, review: Review) -> None:
    surge, unavailable = update["maxSurge"], update["maxUnavailable"]
    if not passes(SHARE_OF_PODS, surge, review) or not passes(SHARE_OF_PODS, unavailable, review):
        return
    surges = surge.present and not _is_zero(surge)
    if surges and not _is_zero(unavailable):
        review.forbidden(surge, "unless maxUnavailable is 0", "set maxUnavailable: 0 (the default is 1)")
    elif not surges and _is_zero(unavailable):
        _report_stuck(update, review)


def _deadline_follows_readiness(spec: Field, review: Review) -> None:
    deadline, ready = spec["progressDeadlineSeconds"], spec["minReadySeconds"].integer or 0
    if deadline.integer is None:
        if ready >= _DEFAULT_PROGRESS_DEADLINE:
            problem = f"must be below progressDeadlineSeconds, which is {_DEFAULT_PROGRESS_DEADLINE} by default"
            review.invalid(spec["minReadySeconds"], problem, f"set progressDeadlineSeconds above {ready}")
    elif 0 <= deadline.integer <= ready:
        review.invalid(deadline, f"must be above minReadySeconds, {ready}, not {deadline.integer}", "raise it")


def _controller_selector(spec: Field, review: Review) -> None:
    labels = template_labels(spec)
    if not spec["template"].present:
        return
    if not labels and not spec["selector"].value:
        review.missing(spec, "selector", "add labels to the pod template; they are the default selector")
    for field, need in equalities(spec["selector"]):
        if not need.accepts(labels.get(need.key)):
            report_mismatch(field, need, labels, review)
            return


def _stateful_template(spec: Field, review: Review) -> None:
    """The controller replaces hostname and subdomain, so any value passes."""
    template = spec["template"]
    if pod := template["spec"].mapping:
        pod = pod | {"hostname": None, "subdomain": None}
        template = Field(template.mapping | {"spec": pod}, template.origin, spec, "template")
    POD_TEMPLATE(template, review)


def _unchecked_template(spec: Field, review: Review) -> None:
    """Older servers check only the template's metadata."""
    metadata = spec.at("template.metadata")
    if passes(TEMPLATE_METADATA, metadata, review):
        refused_later(_stateful_template)(spec, review)
    else:
        TEMPLATE_METADATA(metadata, review)


def _leaves_room_for_hash(name: Field, review: Review) -> None:
    if name.text and len(name.text) > _LONGEST_STATEFUL_NAME and not dns_label_problem(name.text):
        problem = f"has {len(name.text)} characters, which leaves no room in the label controller-revision-hash"
        review.invalid(name, problem, f"use at most {_LONGEST_STATEFUL_NAME} characters")


def _counter_annotation(key: str, may_be_empty: bool = True) -> Rule:
    whole_number = text(matching(r"\+?[0-9]{1,19}", "a whole number, zero or more"), "remove it", may_be_empty)
    return fields(annotations=fields(**{key: whole_number}))


def _selecting(*whole: Rule, **by_key: Rule) -> Rule:
    return fields(
        needs("selector", "template"),
        selector_matches_template,
        *whole,
        selector=every(LABEL_SELECTOR, _selects_something),
        minReadySeconds=NOT_NEGATIVE,
        **by_key,
    )


_LASTING_PODS = every(fields(spec=_runs_for_ever), PODS_ACCEPTED)
_TEMPLATE = every(POD_TEMPLATE, _LASTING_PODS)
_RETENTION = one_of("Retain", "Delete")
_CLAIM_TEMPLATES = each(
    fields(needs("metadata", "spec"), metadata=fields(needs("name"), name=DNS_LABEL), spec=CLAIM_SPEC)
)

_DEPLOYMENT = _selecting(
    _deadline_follows_readiness,
    replicas=NOT_NEGATIVE,
    template=_TEMPLATE,
    strategy=fields(
        _no_rolling_update_with("Recreate"),
        _when_rolling(fields(_deployment_can_roll, maxUnavailable=SHARE_OF_PODS, maxSurge=COUNT_OR_PERCENTAGE)),
        type=one_of("RollingUpdate", "Recreate"),
    ),
    revisionHistoryLimit=NOT_NEGATIVE,
    progressDeadlineSeconds=NOT_NEGATIVE,
)
_DAEMON_SET = _selecting(
    template=_TEMPLATE,
    updateStrategy=fields(
        _when_rolling(fields(maxUnavailable=SHARE_OF_PODS)),
        _when_rolling(since("1.22", fields(_daemons_can_roll, maxSurge=SHARE_OF_PODS))),
        type=one_of("RollingUpdate", "OnDelete"),
    ),
    revisionHistoryLimit=NOT_NEGATIVE,
)
_STATEFUL_SET = _selecting(
    since("1.34", _stateful_template, before=_unchecked_template),
    replicas=NOT_NEGATIVE,
    template=_LASTING_PODS,
    serviceName=since("1.33", DNS_LABEL, before=refused_later(DNS_LABEL)),
    podManagementPolicy=one_of("OrderedReady", "Parallel"),
    updateStrategy=fields(
        _no_rolling_update_with("OnDelete"),
        _when_rolling(fields(partition=NOT_NEGATIVE)),
        type=one_of("RollingUpdate", "OnDelete"),
    ),
    volumeClaimTemplates=since("1.34", _CLAIM_TEMPLATES, before=refused_later(_CLAIM_TEMPLATES, "pods or claims")),
    persistentVolumeClaimRetentionPolicy=since("1.27", fields(whenDeleted=_RETENTION, whenScaled=_RETENTION)),
    ordinals=since("1.27", fields(start=NOT_NEGATIVE)),
)
_REPLICATION_CONTROLLER = fields(
    needs("template"), _controller_selector, replicas=NOT_NEGATIVE, minReadySeconds=NOT_NEGATIVE, template=_TEMPLATE
)

KINDS: dict[str, Rule] = {
    "Deployment": fields(
        needs("spec"), metadata=_counter_annotation("deprecated.deployment.rollback.to"), spec=_DEPLOYMENT
    ),
    "ReplicaSet": fields(needs("spec"), spec=_selecting(replicas=NOT_NEGATIVE, template=_TEMPLATE)),
    "ReplicationController": fields(needs("spec"), spec=_REPLICATION_CONTROLLER),
    "DaemonSet": fields(
        needs("spec"),
        metadata=_counter_annotation("deprecated.daemonset.template.generation", may_be_empty=False),
        spec=_DAEMON_SET,
    ),
    "StatefulSet": fields(
        needs("spec"), metadata=fields(name=refused_later(_leaves_room_for_hash)), spec=_STATEFUL_SET
    ),
}
