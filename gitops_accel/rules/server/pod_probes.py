"""Probes and lifecycle hooks."""

from gitops_accel.core.field import Field
from gitops_accel.rules.server.common import NOT_NEGATIVE, PORT, PORT_OR_NAME
from gitops_accel.rules.server.pod_parts import ancestor, forbid, is_pod
from gitops_accel.rules.server.table import (
    Review,
    Rule,
    each,
    every,
    fields,
    is_from,
    matching,
    needs,
    number,
    one_key_of,
    one_of,
    since,
    text,
)

_DEFAULT_GRACE_SECONDS = 30


def _one_action(*keys: str) -> Rule:
    """A controller such as Knative fills in a missing action."""
    exactly, at_most = one_key_of(*keys), one_key_of(*keys, required=False)
    return lambda field, review: (at_most if review.embedded else exactly)(field, review)


def _port(rule: Rule) -> Rule:
    def check(field: Field, review: Review) -> None:
        if not (review.embedded and field.value == 0):
            rule(field, review)

    return check


def _sleep(action: Field, review: Review) -> None:
    # spec.containers[i].lifecycle.preStop.sleep
    grace = ancestor(action, 5)["terminationGracePeriodSeconds"].integer
    if grace is None and not review.embedded:
        grace = _DEFAULT_GRACE_SECONDS
    elif grace is not None and grace < 0 and is_pod(review):
        grace = 1
    field = action["seconds"]
    seconds, least = field.integer or 0, 0 if is_from(review, "1.33") else 1
    if seconds < least:
        review.invalid(field, f"must be at least {least}, not {seconds}", "sleep for a second or more")
    elif grace is not None and seconds > grace:
        hint = "sleep less, or raise terminationGracePeriodSeconds"
        review.invalid(field, f"is {seconds}, above the pod's grace period of {grace}", hint)


def _succeeds_once(probe: Field, review: Review) -> None:
    threshold = probe["successThreshold"]
    if (threshold.integer or 0) > 1:
        review.invalid(threshold, f"must be 1, not {threshold.value}", "remove it: only a readinessProbe may need more")


def _ends_nothing(probe: Field, review: Review) -> None:
    forbid(probe, ("terminationGracePeriodSeconds",), "in a readinessProbe", review)


_HEADER = fields(needs("name"), name=text(matching("[-A-Za-z0-9]+", "letters, digits and '-'")))
_ACTIONS = {
    "exec": fields(needs("command")),
    "httpGet": fields(port=_port(PORT_OR_NAME), scheme=one_of("HTTP", "HTTPS"), httpHeaders=each(_HEADER)),
    "tcpSocket": fields(port=_port(PORT_OR_NAME)),
}
_COUNTS = ("initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold")
_PROBE = fields(
    _one_action(*_ACTIONS, "grpc"), grpc=fields(port=_port(PORT)), **_ACTIONS, **dict.fromkeys(_COUNTS, NOT_NEGATIVE)
)
_HOOK = fields(_one_action(*_ACTIONS, "sleep"), sleep=since("1.30", fields(_sleep)), **_ACTIONS)

LIVENESS_PROBE = every(_PROBE, fields(_succeeds_once, terminationGracePeriodSeconds=since("1.25", number(1))))
READINESS_PROBE = every(_PROBE, since("1.25", _ends_nothing))
LIFECYCLE = fields(postStart=_HOOK, preStop=_HOOK)
