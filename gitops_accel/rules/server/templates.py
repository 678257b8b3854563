"""What the kinds that make pods from a template share."""

from collections.abc import Mapping

from gitops_accel.cluster.selectors import Requirement
from gitops_accel.core.field import Field
from gitops_accel.core.finding import error, warning
from gitops_accel.rules.server.common import LABEL_SELECTOR
from gitops_accel.rules.server.table import Review, Rule, is_set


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
    for image in spec.find("containers[].image") + spec.find("initContainers[].image"):
        if image.text and image.text != image.text.strip():
            review.invalid(image, "starts or ends with white space", "remove the white space")
    if is_set(spec["nodeName"]) and is_set(spec["schedulingGates"]):
        review.forbidden(spec["nodeName"], "together with schedulingGates")


PODS_ACCEPTED = refused_later(_only_checked_in_pods)
