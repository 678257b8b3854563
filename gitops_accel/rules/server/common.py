"""Rules for the values that many kinds share."""

import re

from gitops_accel.cluster.names import (
    dns_label_problem,
    dns_subdomain_problem,
    label_value_problem,
    qualified_name_problem,
)
from gitops_accel.core.field import Field
from gitops_accel.rules.server.table import (
    Review,
    each,
    entries,
    every,
    fields,
    is_set,
    matching,
    needs,
    number,
    one_of,
    text,
)

_MOST_ANNOTATION_BYTES = 256 * 1024


def port_name_problem(name: str) -> str | None:
    if len(name) > 15:
        return f"must be at most 15 characters, not {len(name)}"
    if not re.fullmatch("[a-z0-9]+(?:-[a-z0-9]+)*", name):
        return "must hold only lower-case letters, digits and single '-' between them"
    return None if re.search("[a-z]", name) else "must hold a letter; a port number goes without quotes"


def config_key_problem(key: str) -> str | None:
    """The syntax of a key in a ConfigMap or a Secret."""
    if key == "." or key.startswith(".."):
        return "must not be '.' or start with '..'"
    return matching("[-._a-zA-Z0-9]{1,253}", "at most 253 letters, digits, '-', '_' and '.'")(key)


def path_segment_problem(name: str) -> str | None:
    return "must not be '.' or '..', or hold '/' or '%'" if name in (".", "..") or "/" in name or "%" in name else None


def percentage(field: Field) -> int | None:
    return int(field.value[:-1]) if field.text and re.fullmatch("[0-9]{1,999}%", field.value) else None


def _annotations_size(field: Field, review: Review) -> None:
    size = sum(len(key.encode()) + len(value.encode()) for key, value in field.strings.items())
    if size > _MOST_ANNOTATION_BYTES:
        review.invalid(field, f"hold {size} bytes, above the limit of {_MOST_ANNOTATION_BYTES}", "shorten them")


def values_suit_operator(expression: Field, review: Review) -> None:
    operator, values = expression["operator"].text, expression["values"]
    if operator in ("In", "NotIn") and not is_set(values):
        review.missing(expression, "values", when=f"with the operator {operator}")
    elif operator in ("Exists", "DoesNotExist") and is_set(values):
        review.forbidden(values, f"with the operator {operator}")


DNS_LABEL = text(dns_label_problem, "use a name such as my-name")
DNS_SUBDOMAIN = text(dns_subdomain_problem, "use a name such as my-name")
QUALIFIED_NAME = text(qualified_name_problem, "write it as name or example.com/name")
LABEL_VALUE = text(label_value_problem)
NOT_NEGATIVE = number(0)
PORT = number(1, 65535)
PORT_OR_NAME = every(PORT, text(port_name_problem, "use a port's number or name", may_be_empty=False))
PROTOCOL = one_of("TCP", "UDP", "SCTP")
COUNT_OR_PERCENTAGE = every(
    NOT_NEGATIVE, text(matching("[0-9]+%", "a number without quotes, or a percentage such as 25%"), may_be_empty=False)
)
LABELS = entries(qualified_name_problem, LABEL_VALUE)
ANNOTATIONS = every(entries(lambda key: qualified_name_problem(key.lower())), _annotations_size)
LABEL_SELECTOR = fields(
    matchLabels=LABELS,
    matchExpressions=each(
        fields(
            needs("key", "operator"),
            values_suit_operator,
            key=QUALIFIED_NAME,
            operator=one_of("In", "NotIn", "Exists", "DoesNotExist"),
            values=each(LABEL_VALUE),
        )
    ),
)


def _at_most_all(field: Field, review: Review) -> None:
    if (percentage(field) or 0) > 100:
        review.invalid(field, f"must be at most 100%, not {field.value}", "use a percentage from 0% to 100%")


SHARE_OF_PODS = every(COUNT_OR_PERCENTAGE, _at_most_all)
