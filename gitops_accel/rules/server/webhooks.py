"""Admission webhook configurations. The CEL in matchConditions is not compiled."""

import re

from gitops_accel.cluster.names import dns_subdomain_problem
from gitops_accel.core.field import Field
from gitops_accel.rules.server.common import LABEL_SELECTOR, PORT, QUALIFIED_NAME
from gitops_accel.rules.server.pod_parts import each_struct
from gitops_accel.rules.server.table import (
    Review,
    Rule,
    at_most,
    each,
    each_string,
    every,
    fields,
    matching,
    needs,
    number,
    one_key_of,
    one_of,
    since,
    text,
)


def _name_problem(name: str) -> str | None:
    return dns_subdomain_problem(name) or ("must have at least two dots" if name.count(".") < 2 else None)


def _path_problem(path: str) -> str | None:
    if not path.startswith("/"):
        return "must start with '/'"
    segments = path[1:].removesuffix("/").split("/") if path != "/" else []
    problem = next(filter(None, map(dns_subdomain_problem, segments)), None)
    return problem and f"each part between slashes {problem}"


def _url(url: Field, review: Review) -> None:
    # The value is not shown, as it may hold a password.
    if url.text is not None and not re.fullmatch(r"(?i)https://[^/?#@\s]+(/[^?#]*)?\??#?", url.text):
        review.invalid(url, "must be an https URL with no user, query or fragment", "write https://host:port/path")


def _wildcard_is_alone(values: Field, review: Review) -> None:
    if "*" in values.texts and len(values.value) > 1:
        review.invalid(values, "cannot hold '*' beside other entries", "keep '*' or the others")


def _resources_do_not_overlap(resources: Field, review: Review) -> None:
    """The server misses some overlaps, by their order, and so must this."""
    names = resources.texts
    last_plain = next((name for name in reversed(names) if name and "/" not in name), "*")
    for index, name in enumerate(names):
        resource, slash, subresource = name.partition("/")
        covering = [wide for wide in (f"{resource}/*", f"*/{subresource}") if slash and wide in names[:index]]
        if name != "*/*" and "*/*" in names:
            covering = ["*/*"]
        elif name == last_plain != "*" and "*" in names:
            covering = ["*"]
        if covering:
            review.invalid(resources[index], f"is {name!r}, which {covering[0]!r} covers already", "remove one of them")


def _known_review_version(versions: Field, review: Review) -> None:
    if versions.texts and not {"v1", "v1beta1"}.intersection(versions.texts):
        review.invalid(versions, "must include v1 or v1beta1", "add v1")


def _choice(*choices: str) -> Rule:
    return one_of(*choices, may_be_empty=False)


_NOT_EMPTY = text(lambda value: None if value.strip() else "must not be empty", may_be_empty=False)
_RULE = fields(
    needs("operations", "apiGroups", "apiVersions", "resources"),
    operations=every(_wildcard_is_alone, each_string(_choice("CREATE", "UPDATE", "DELETE", "CONNECT", "*"))),
    apiGroups=_wildcard_is_alone,
    apiVersions=every(
        _wildcard_is_alone, each_string(text(matching("(?s).+", "a version or '*'"), may_be_empty=False))
    ),
    resources=every(
        _resources_do_not_overlap, each_string(text(matching("(?s).+", "a resource or '*'"), may_be_empty=False))
    ),
    scope=_choice("Cluster", "Namespaced", "*"),
)
_CONDITION = fields(needs("name"), name=QUALIFIED_NAME, expression=_NOT_EMPTY)
_VERSION = text(matching("[a-z]([-a-z0-9]{0,61}[a-z0-9])?", "a version such as v1"), may_be_empty=False)
_WEBHOOK = fields(
    needs("name", "admissionReviewVersions"),
    name=text(_name_problem, "write it like check.example.com"),
    clientConfig=fields(
        one_key_of("service", "url"),
        url=_url,
        service=fields(needs("name", "namespace"), port=PORT, path=text(_path_problem)),
    ),
    rules=each_struct(_RULE),
    failurePolicy=_choice("Fail", "Ignore"),
    matchPolicy=_choice("Equivalent", "Exact"),
    sideEffects=_choice("None", "NoneOnDryRun"),
    reinvocationPolicy=_choice("Never", "IfNeeded"),
    timeoutSeconds=number(1, 30),
    namespaceSelector=LABEL_SELECTOR,
    objectSelector=LABEL_SELECTOR,
    admissionReviewVersions=every(_known_review_version, each_string(_VERSION), each(unique="")),
    matchConditions=since("1.28", every(at_most(64), each(_CONDITION, unique="name"))),
)
_WEBHOOKS = each(_WEBHOOK, unique="name")


def _configuration(root: Field, review: Review) -> None:
    # v1beta1 has more defaults and fewer limits.
    if root["apiVersion"].text == "admissionregistration.k8s.io/v1":
        _WEBHOOKS(root["webhooks"], review)


KINDS: dict[str, Rule] = dict.fromkeys(
    ("MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"), _configuration
)
