"""Whether the API server would accept a custom resource."""

from gitops_accel.cluster.version import Version
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Unchecked, error, has_errors, warning
from gitops_accel.core.fix import renamed
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.wording import closest, join
from gitops_accel.rules.builtin.apis import builtin_groups
from gitops_accel.rules.builtin.check import check_as
from gitops_accel.rules.builtin.fields import unknown_field, wrong_type
from gitops_accel.rules.builtin.intent import intent_of
from gitops_accel.rules.builtin.shapes import STRING
from gitops_accel.rules.custom.definitions import Definition, ServedVersion, definitions_of, kinds_given
from gitops_accel.rules.custom.keywords import SchemaReview, check_value
from gitops_accel.rules.custom.pruning import prepare
from gitops_accel.rules.server.common import KIND
from gitops_accel.rules.server.metadata import TEMPLATE_METADATA, check_metadata
from gitops_accel.rules.server.table import needs, number

# Files that programs read, and that have rules of their own. No CRD describes them.
_CONFIG_GROUPS = ("kustomize.config.k8s.io", "kubescheduler.config.k8s.io")
_REPLICAS = number(0, 2**31 - 1)


def check_custom(item: KubeObject, context: Context) -> list[Finding]:
    if item.group in builtin_groups() or item.group in _CONFIG_GROUPS:
        return []
    # Several CRDs for one kind are several clusters, and the object may be meant for any of them.
    outcomes: list[tuple[list[Finding], list[str]]] = []
    for definition in definitions_of(item, context):
        outcomes.append(_outcome(item, definition, context.kubernetes))
        if not outcomes[-1][0]:
            break
    findings, gaps = min(outcomes, key=_badness) if outcomes else _undefined(item, context)
    context.unchecked += [Unchecked(item.path, gap) for gap in gaps]
    if item.group_kind in context.borrowed_kinds:
        doubt = ("note", "its CRD is deployed elsewhere in the repository, and this cluster may have another version")
        return [found._replace(severity="warning", details=(*found.details, doubt), fix=None) for found in findings]
    return findings


def _badness(outcome: tuple[list[Finding], list[str]]) -> tuple[bool, bool, int]:
    findings = outcome[0]
    return has_errors(findings), any(found.rule == "api-version-not-served" for found in findings), len(findings)


def _no_schema(item: KubeObject) -> str:
    return f"no schema for {item.api_version} {item.kind}: give its CRD with --crds"


def _undefined(item: KubeObject, context: Context) -> tuple[list[Finding], list[str]]:
    findings = []
    if meant := closest(item.kind, kinds_given(item.group, context)):
        message = f"no CRD at hand has the kind {item.kind}"
        findings.append(warning("unknown-kind", item.root["kind"], message, f"did you mean {meant}?"))
    return findings, [_no_schema(item)]


def _outcome(item: KubeObject, definition: Definition, kubernetes: Version) -> tuple[list[Finding], list[str]]:
    """The findings, and what could not be checked."""
    served, at = definition.versions.get(item.api_version.rpartition("/")[2]), item.root["apiVersion"]
    current = [f"{item.group}/{name}" for name, other in definition.versions.items() if other.deprecation is None]
    advice = f"use apiVersion: {join(current, 'or')}" if current else "see the CRD's release notes"
    if served is None:
        if definition.at is None:
            return [], [_no_schema(item)]
        message = f"the CRD at {definition.at.span()} does not serve {item.api_version} {item.kind}"
        return [error("api-version-not-served", at, message, advice)], []
    review = _review(item, served, definition.namespaced, kubernetes)
    findings = review.findings if definition.at else [_softened(found) for found in review.findings]
    gaps: list[str] = []
    if review.ruled and not item.partial and not has_errors(findings):
        from gitops_accel.rules.custom.validations import check_rules

        broken, gaps = check_rules(review.ruled, item.kind)
        findings += broken
    if served.deprecation is not None:
        message = f"{item.api_version} {item.kind} is deprecated"
        details = [("its CRD says", served.deprecation)] if served.deprecation else []
        findings.append(warning("deprecated-api-version", at, message, advice, details))
    return findings, gaps


def _softened(found: Finding) -> Finding:
    """Under a schema of our own, a field that is like no other may come from a newer release."""
    if found.rule != "unknown-field" or not found.hint.startswith("remove it"):
        return found
    return found._replace(
        severity="warning", hint="remove it; if your release has this field, give its CRD with --crds"
    )


def _review(item: KubeObject, served: ServedVersion, namespaced: bool, kubernetes: Version) -> SchemaReview:
    value, unknown = prepare(item.root.value, served.schema)
    if served.has_status:
        value.pop("status", None)
    if not namespaced and item.namespace:
        value["metadata"] = {key: entry for key, entry in value["metadata"].items() if key != "namespace"}
    if item.partial:
        unknown = [path for path in unknown if not str(path[-1]).startswith("$")]
    intents = {path: intent_of(item.root, served.schema.shape, path, kubernetes) for path in unknown}
    root = Field(value, item.root.origin, item.root.parent, item.root.key)
    supplied = frozenset(key for intent in intents.values() for key in intent.supplies)
    review = SchemaReview(root, kubernetes, item.partial, supplied)
    review.findings += [
        unknown_field(field := item.root.follow(path), intent.hint).fixed_by(renamed(intent.key, field))
        for path, intent in intents.items()
    ]
    in_metadata = list(check_as(item.root["metadata"], "meta.v1.ObjectMeta", kubernetes, item.partial))
    review.findings += in_metadata
    if not item.partial and not in_metadata and "metadata" not in supplied:
        check_metadata(item._replace(root=root), review)
    check_value(root, served.schema, review)
    for resource in review.resources:
        _check_embedded(resource, review)
    if served.replicas_path and not review.findings:
        _REPLICAS(root.at(served.replicas_path.removeprefix(".")), review)
    return review


def _check_embedded(resource: Field, review: SchemaReview) -> None:
    if not review.partial:
        needs("apiVersion", "kind")(resource, review)
    for key in ("apiVersion", "kind"):
        if resource[key].present and resource[key].text is None:
            review.findings.append(wrong_type(resource[key], STRING))
    KIND(resource["kind"], review)
    TEMPLATE_METADATA(resource["metadata"], review)
    review.findings += check_as(resource["metadata"], "meta.v1.ObjectMeta", review.version, review.partial)
