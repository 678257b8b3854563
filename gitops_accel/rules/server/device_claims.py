"""The requests of ResourceClaims and their templates. Selectors, constraints and config are not checked."""

from gitops_accel.core.field import Field
from gitops_accel.rules.server.common import DNS_LABEL, DNS_SUBDOMAIN
from gitops_accel.rules.server.table import (
    Review,
    Rule,
    at_most,
    each,
    every,
    fields,
    needs,
    number,
    one_key_of,
    one_of,
)


def _all_has_no_count(request: Field, review: Review) -> None:
    if request["allocationMode"].text == "All" and request["count"].value:
        review.forbidden(request["count"], "with allocationMode All")


_DEVICES = fields(
    needs("deviceClassName"),
    _all_has_no_count,
    deviceClassName=DNS_SUBDOMAIN,
    allocationMode=one_of("ExactCount", "All"),
    count=number(1, zero_is_unset=True),
)
_NAMED = fields(needs("name"), name=DNS_LABEL)
_REQUEST = fields(
    one_key_of("exactly", "firstAvailable"),
    exactly=_DEVICES,
    firstAvailable=every(at_most(8), each(_NAMED, _DEVICES, unique="name")),
)
_CLAIM = fields(devices=fields(requests=every(at_most(32), each(_NAMED, _REQUEST, unique="name"))))


def _claim(root: Field, review: Review) -> None:
    # Earlier versions lay a request out differently.
    if root["apiVersion"].text == "resource.k8s.io/v1":
        _CLAIM(root.at("spec" if root["kind"].text == "ResourceClaim" else "spec.spec"), review)


KINDS: dict[str, Rule] = dict.fromkeys(("ResourceClaim", "ResourceClaimTemplate"), _claim)
