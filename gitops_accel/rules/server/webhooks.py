"""Admission webhook configurations and policies."""

import re
from typing import TYPE_CHECKING

from gitops_accel.cluster.names import dns_subdomain_problem
from gitops_accel.core.field import Field
from gitops_accel.rules.server.common import (
    DNS_SUBDOMAIN,
    KIND,
    LABEL_SELECTOR,
    LABEL_VALUE,
    PORT,
    QUALIFIED_NAME,
    letter_first_label_problem,
)
from gitops_accel.rules.server.table import (
    Review,
    Rule,
    at_most,
    each,
    each_string,
    each_struct,
    each_text,
    every,
    fields,
    is_set,
    matching,
    needs,
    number,
    one_key_of,
    one_of,
    since,
    text,
)

if TYPE_CHECKING:
    from gitops_accel.rules.cel.compiling import Result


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


def _cel(result: "Result | None" = None) -> Rule:
    is_condition = result == "a boolean"
    hint = (
        "write a condition, such as object.metadata.name != 'a'" if is_condition else "write CEL, with text in quotes"
    )

    def check(expression: Field, review: Review) -> None:
        if expression.text is None or (expression.key == "messageExpression" and not expression.text):
            return
        from gitops_accel.rules.cel.compiling import compile_problem

        spec, (section, index) = review.root["spec"], expression.path[-3:-1]
        earlier = spec["variables"].elements()[: int(index) if section == "variables" else None]
        variables = {item["name"].text or "": item["expression"].text or "" for item in earlier}
        untyped = ("object", "oldObject", *["params"] * spec["paramKind"].present)
        typed = ("request", "namespaceObject", *["variables"] * (section != "matchConditions"))
        typed += () if expression.key == "messageExpression" else ("authorizer",)
        written = expression.text.strip()
        problem = written and compile_problem(written, untyped, typed, variables, result, review.version)
        if problem or not written:
            review.invalid(expression, problem or "must not be empty", hint)

    return check


def _group_version_problem(api_version: str) -> str | None:
    group, _, version = api_version.rpartition("/")
    is_valid = version and not letter_first_label_problem(version) and not (group and dns_subdomain_problem(group))
    return None if is_valid else "must be a version or group/version, in lower case"


def _denies_or_warns(actions: Field, review: Review) -> None:
    if {"Deny", "Warn"} <= set(actions.texts):
        review.forbidden(actions, "to hold both Deny and Warn", "keep one of the two")


def _validates_or_audits(spec: Field, review: Review) -> None:
    if not is_set(spec["validations"]) and not is_set(spec["auditAnnotations"]):
        review.missing(spec, "validations or auditAnnotations")


def _choice(*choices: str) -> Rule:
    return one_of(*choices, may_be_empty=False)


_RULE = fields(
    needs("operations", "apiGroups", "apiVersions", "resources"),
    operations=every(_wildcard_is_alone, each_string(_choice("CREATE", "UPDATE", "DELETE", "CONNECT", "*"))),
    apiGroups=_wildcard_is_alone,
    apiVersions=every(_wildcard_is_alone, each_text(matching("(?s).+", "a version or '*'"))),
    resources=every(_resources_do_not_overlap, each_text(matching("(?s).+", "a resource or '*'"))),
    scope=_choice("Cluster", "Namespaced", "*"),
)
_CONDITION = fields(needs("name"), name=QUALIFIED_NAME, expression=_cel("a boolean"))
_CONDITIONS = every(at_most(64), each(_CONDITION, unique="name"))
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
    admissionReviewVersions=every(
        _known_review_version, each_text(letter_first_label_problem, "write a version such as v1"), each(unique="")
    ),
    matchConditions=since("1.28", _CONDITIONS),
)
_WEBHOOKS = each(_WEBHOOK, unique="name")
_MATCH = fields(
    matchPolicy=_choice("Equivalent", "Exact"),
    namespaceSelector=LABEL_SELECTOR,
    objectSelector=LABEL_SELECTOR,
    resourceRules=each_struct(_RULE),
    excludeResourceRules=each_struct(_RULE),
)
_POLICY = fields(
    needs("matchConstraints"),
    _validates_or_audits,
    failurePolicy=_choice("Fail", "Ignore"),
    paramKind=fields(needs("apiVersion", "kind"), apiVersion=text(_group_version_problem), kind=KIND),
    matchConstraints=every(fields(needs("resourceRules")), _MATCH),
    matchConditions=_CONDITIONS,
    variables=each(
        fields(needs("name"), name=text(matching("[_a-zA-Z][_a-zA-Z0-9]*", "a CEL identifier")), expression=_cel())
    ),
    auditAnnotations=each(fields(needs("key"), key=LABEL_VALUE, valueExpression=_cel()), unique="key"),
    validations=each(
        fields(
            expression=_cel("a boolean"),
            message=text(lambda message: "must be one line" if "\n" in message.strip() else None, "join its lines"),
            messageExpression=_cel("a string"),
            reason=_choice("Forbidden", "Invalid", "RequestEntityTooLarge"),
        )
    ),
)
_BINDING = fields(
    needs("policyName", "validationActions"),
    policyName=DNS_SUBDOMAIN,
    paramRef=fields(
        needs("parameterNotFoundAction"),
        one_key_of("name", "selector"),
        selector=LABEL_SELECTOR,
        parameterNotFoundAction=one_of("Allow", "Deny"),
    ),
    matchResources=_MATCH,
    validationActions=every(_denies_or_warns, each_string(_choice("Deny", "Warn", "Audit")), each(unique="")),
)


def _configuration(root: Field, review: Review) -> None:
    # v1beta1 has more defaults and fewer limits.
    if root["apiVersion"].text == "admissionregistration.k8s.io/v1":
        _WEBHOOKS(root["webhooks"], review)


KINDS: dict[str, Rule] = {
    "MutatingWebhookConfiguration": _configuration,
    "ValidatingWebhookConfiguration": _configuration,
    "ValidatingAdmissionPolicy": since("1.30", fields(needs("spec"), spec=_POLICY)),
    "ValidatingAdmissionPolicyBinding": since("1.30", fields(needs("spec"), spec=_BINDING)),
}
