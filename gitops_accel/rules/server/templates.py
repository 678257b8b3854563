"""What the kinds that make pods from a template share."""

from collections.abc import Mapping

from gitops_accel.cluster.selectors import Requirement
from gitops_accel.core.field import Field
from gitops_accel.core.finding import error, warning
from gitops_accel.rules.server.common import LABEL_SELECTOR
from gitops_accel.rules.server.pod import KINDS, POD_TEMPLATE
from gitops_accel.rules.server.pod_parts import in_containers
from gitops_accel.rules.server.table import Review, Rule

# A template with none of these fields is spared a second check as a Pod.
_STRICTER_IN_PODS = {"schedulingGates", "overhead", "priority", "preemptionPolicy", "hostNetwork", "resources"}


def refused_later(rule: Rule, made: str = "pods") -> Rule:
    """A rule that the server applies only to what a controller makes from the object."""

    def check(field: Field, review: Review) -> None:
        start = len(review.findings)
        rule(field, review)
        review.findings[start:] = [
            warning("pods-refused", found.span, f"the {made} will be refused: {found.message}", found.hint)
            if found.severity == "error"
            else found
            for found in review.findings[start:]
        ]

    return check


def passes(rule: Rule, field: Field, review: Review) -> bool:
    """Whether a rule finds nothing. What it finds is not reported."""
    trial = Review(review.root, review.version)
    rule(field, trial)
    return not trial.findings


def unmet(selector: Field, labels: Mapping[str, str], review: Review) -> list[tuple[Field, Requirement]]:
    """The parts of a label selector that these labels fail. A malformed selector has none."""
    wanted = equalities(selector["matchLabels"]) + [
        (item, Requirement(item["key"].text or "", item["operator"].text or "", tuple(_values(item))))
        for item in selector["matchExpressions"].elements()
    ]
    failed = [(field, need) for field, need in wanted if not need.accepts(labels.get(need.key))]
    return failed if failed and passes(LABEL_SELECTOR, selector, review) else []


def _values(expression: Field) -> list[str]:
    return [value.text or "" for value in expression["values"].elements()]


def equalities(labels: Field) -> list[tuple[Field, Requirement]]:
    return [(field, Requirement(key, "In", (field.text or "",))) for key, field in labels.entries()]


def template_labels(spec: Field) -> dict[str, str]:
    return {key: field.text or "" for key, field in spec.at("template.metadata.labels").entries()}


def report_mismatch(field: Field, need: Requirement, labels: Mapping[str, str], review: Review) -> None:
    has = f"{need.key}={labels[need.key]}" if need.key in labels else f"no label {need.key}"
    message = f"the selector asks for {need}, but the pod template has {has}"
    hint = "make spec.selector and spec.template.metadata.labels agree"
    review.findings.append(error("conflicting-fields", field, message, hint))


def selector_matches_template(spec: Field, review: Review) -> None:
    labels = template_labels(spec)
    for field, need in unmet(spec["selector"], labels, review)[:1]:
        report_mismatch(field, need, labels, review)


def _only_checked_in_pods(template: Field, review: Review) -> None:
    spec = template["spec"]
    images = [image for image in in_containers(spec, "image") if type(image) is str]
    if _STRICTER_IN_PODS.isdisjoint(spec.mapping) and all(image == image.strip() for image in images):
        return
    pod = Field(template.mapping | {"kind": "Pod"}, template.origin, template.parent, template.key)
    as_template, as_pod = Review(template, review.version), Review(pod, review.version)
    POD_TEMPLATE(template, as_template)
    KINDS["Pod"](pod, as_pod)
    known = {found.span for found in as_template.findings}
    review.findings += [found for found in as_pod.findings if found.span not in known]


PODS_ACCEPTED = refused_later(_only_checked_in_pods)
