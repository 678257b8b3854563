"""A container's environment."""

import re

from gitops_accel.cluster.names import dns_subdomain_problem, qualified_name_problem
from gitops_accel.cluster.quantity import parse_quantity
from gitops_accel.core.field import Field
from gitops_accel.core.wording import suggestion
from gitops_accel.rules.resource_names import NATIVE
from gitops_accel.rules.server.common import DNS_LABEL, DNS_SUBDOMAIN, as_prefix, config_key_problem
from gitops_accel.rules.server.pod_parts import backstep_problem
from gitops_accel.rules.server.table import (
    Review,
    each,
    each_struct,
    fields,
    is_set,
    matching,
    needs,
    one_key_of,
    one_of,
    since,
    text,
)

_POD_FIELDS = (
    *("metadata.name", "metadata.namespace", "metadata.uid", "spec.nodeName", "spec.serviceAccountName"),
    *("status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs"),
)
_RESOURCES = [f"{side}.{name}" for side in ("limits", "requests") for name in NATIVE]
_SOURCES = ("fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef")


def field_path(field: Field, review: Review) -> None:
    path = field.text
    # spec.host is an old name of spec.nodeName.
    if not path or path in _POD_FIELDS or path == "spec.host":
        return
    if match := re.fullmatch(r"metadata\.(labels|annotations)\['(.*)'\]", path, re.DOTALL):
        if problem := qualified_name_problem(match[2] if match[1] == "labels" else match[2].lower()):
            review.invalid(field, f"names the key {match[2][:80]!r}, which {problem}", "change the key")
    else:
        choices = (*_POD_FIELDS, "metadata.labels['KEY']", "metadata.annotations['KEY']")
        review.invalid(field, f"cannot be {path[:80]!r}", suggestion(path, choices))


def resource_and_divisor(selector: Field, review: Review) -> None:
    resource, divisor = selector["resource"].text, selector["divisor"]
    if not resource:
        return
    if resource not in _RESOURCES and not resource.startswith(("limits.hugepages-", "requests.hugepages-")):
        review.invalid(selector["resource"], f"cannot be {resource[:80]!r}", suggestion(resource, _RESOURCES))
    elif amount := parse_quantity(divisor.value):
        # The server compares canonical spellings, which keep the family of the unit: 1024 is not 1Ki.
        written = divisor.text or ""
        binary, exponent = written.endswith("i"), re.search("[eE][-+]?[0-9]", written)
        if resource.endswith(".cpu"):
            allowed, hint = amount == 1 or (amount * 1000 == 1 and not exponent), "use 1 or 1m"
        else:
            powers = [(1024 if binary else 1000) ** power for power in range(1 if exponent else 7)]
            allowed, hint = amount in powers, "use 1, or one of a unit, such as 1Mi or 1G"
        if not allowed:
            review.invalid(divisor, f"cannot be {divisor.spelling} for {resource}", hint)


def _value_or_source(variable: Field, review: Review) -> None:
    if variable.value.get("valueFrom") is not None and is_set(variable["value"]):
        review.forbidden(variable["valueFrom"], "together with value", "keep either value or valueFrom")


def _source_name_problem(name: str) -> str | None:
    """The server checks this name as if it were a prefix."""
    return dns_subdomain_problem(as_prefix(name))


_NAME = since(
    "1.32",
    text(matching("[ -<>-~]+", "printable ASCII with no '='"), "change the name"),
    before=text(
        matching(
            r"(?!\.$|\.\.)[-._a-zA-Z][-._a-zA-Z0-9]*",
            "letters, digits, '_', '-' and '.', with no digit first, before Kubernetes 1.32",
        ),
        "change the name",
    ),
)
_KEY_OF = fields(needs("name", "key"), name=DNS_SUBDOMAIN, key=text(config_key_problem))
_FILE_KEY = fields(needs("volumeName", "path", "key"), volumeName=DNS_LABEL, key=_NAME, path=text(backstep_problem))
_VALUE_FROM = fields(
    since("1.35", one_key_of(*_SOURCES, "fileKeyRef"), before=one_key_of(*_SOURCES)),
    fieldRef=fields(needs("fieldPath"), apiVersion=one_of("v1"), fieldPath=field_path),
    resourceFieldRef=fields(needs("resource"), resource_and_divisor),
    configMapKeyRef=_KEY_OF,
    secretKeyRef=_KEY_OF,
    fileKeyRef=since("1.35", _FILE_KEY),
)
_WHOLE = fields(needs("name"), name=text(_source_name_problem, "use a name such as my-name"))

ENV = each(fields(needs("name"), _value_or_source, name=_NAME, valueFrom=_VALUE_FROM))
ENV_FROM = each_struct(
    fields(one_key_of("configMapRef", "secretRef"), prefix=_NAME, configMapRef=_WHOLE, secretRef=_WHOLE)
)
