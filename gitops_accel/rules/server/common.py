"""Rules for the values that many kinds share."""

import re

from gitops_accel.cluster.names import (
    dns_label_problem,
    dns_subdomain_problem,
    label_value_problem,
    qualified_name_problem,
)
from gitops_accel.core.field import Field
from gitops_accel.rules.device_amounts import stored_amount
from gitops_accel.rules.server.table import (
    Problem,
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

SYSTEM_PRIORITIES = {"system-cluster-critical": 2_000_000_000, "system-node-critical": 2_000_001_000}
# How much of a generateName the server keeps.
MOST_GENERATED_PREFIX = 58
_MOST_ANNOTATION_BYTES = 256 * 1024


def byte_length(value: str) -> int:
    """Go reads a lone surrogate as a replacement character, which has three bytes too."""
    return len(value.encode(errors="surrogatepass"))


def as_prefix(name: str) -> str:
    """In a name's prefix, the server overlooks a final dash and the character before it."""
    return name[:-2] + "a" if len(name) > 1 and name.endswith("-") else name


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


def letter_first_label_problem(name: str) -> str | None:
    return dns_label_problem(name) or (None if name[0].isalpha() else "must start with a letter")


def finalizer_problem(name: str) -> str | None:
    has_domain = "/" in name or name in ("kubernetes", "orphan", "foregroundDeletion")
    return qualified_name_problem(name) or (None if has_domain else "must have a domain, as in example.com/name")


def domain_and_path(most: int) -> Problem:
    def problem(name: str) -> str | None:
        domain, _, path = name.partition("/")
        if dns_subdomain_problem(domain) or not re.fullmatch(r"[-A-Za-z0-9/._~%!$&'()*+,;=:]+", path):
            return "must be a domain followed by a path"
        return f"must be at most {most} characters" if len(name) > most else None

    return problem


def countable(entry: Field, review: Review) -> None:
    """The server tests a count in thousandths, in 64 bits. What a decimal suffix overflows to is not modelled."""
    value = stored_amount(entry) or 0
    is_exact = re.fullmatch("[0-9]+(.i)?", entry.text) if entry.text else type(entry.value) is int and value < 2**63
    if is_exact and ((value * 1000 + 2**63) % 2**64 - 2**63) % 1000:
        review.invalid(entry, f"is {entry.spelling}, which overflows as a count", "use a number below 9P")


def whole_count(entry: Field, review: Review) -> None:
    value = stored_amount(entry) or 0
    if value > 0 and value % 1:
        review.invalid(entry, f"must be a whole number, not {entry.spelling}", "use a whole number")
    else:
        countable(entry, review)


def percentage(field: Field) -> int | None:
    return int(field.value[:-1]) if field.text and re.fullmatch("[0-9]{1,999}%", field.value) else None


def _annotations_size(field: Field, review: Review) -> None:
    size = sum(byte_length(key + value) for key, value in field.strings.items())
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
GIVEN_SUBDOMAIN = text(dns_subdomain_problem, "use a name such as my-name", may_be_empty=False)
QUALIFIED_NAME = text(qualified_name_problem, "write it as name or example.com/name")
KIND = text(lambda kind: letter_first_label_problem(kind.lower()))
LABEL_VALUE = text(label_value_problem)
NOT_NEGATIVE = number(0)
PORT = number(1, 65535)
PORT_OR_NAME = every(PORT, text(port_name_problem, "use a port's number or name", may_be_empty=False, or_number=True))
PROTOCOL = one_of("TCP", "UDP", "SCTP")
COUNT_OR_PERCENTAGE = every(
    NOT_NEGATIVE,
    text(
        matching("[0-9]+%", "a number without quotes, or a percentage such as 25%"), may_be_empty=False, or_number=True
    ),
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
