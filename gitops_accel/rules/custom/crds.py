"""The API server's validation of a CustomResourceDefinition: its names, its versions and a structural schema."""

from gitops_accel.cluster.names import dns_subdomain_problem
from gitops_accel.cluster.version import Version
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding
from gitops_accel.core.objects import KubeObject
from gitops_accel.rules.builtin.check import check_as
from gitops_accel.rules.custom.keywords import SchemaReview, check_value
from gitops_accel.rules.custom.pruning import prepare
from gitops_accel.rules.custom.schema import EMBEDDED, INT_OR_STRING, PRESERVE, Schema
from gitops_accel.rules.patterns import compile_pattern
from gitops_accel.rules.server.common import KIND, letter_first_label_problem
from gitops_accel.rules.server.table import Review, distinct, each, every, fields, is_set, matching, needs, one_of, text

_APPROVAL = "api-approved.kubernetes.io"
_LIST_TYPE, _MAP_KEYS = "x-kubernetes-list-type", "x-kubernetes-list-map-keys"
_UNSUPPORTED = ("$ref", "$schema", "id", "definitions", "dependencies", "patternProperties", "additionalItems")


def check_crd(item: KubeObject, version: Version) -> list[Finding]:
    review = Review(item.root, version)
    _CRD(item.root, review)
    return review.findings


def _group_problem(group: str) -> str | None:
    return dns_subdomain_problem(group) or (None if "." in group else "must be a domain with at least one dot")


def _identity(root: Field, review: Review) -> None:
    name, group, plural = root.at("metadata.name"), root.at("spec.group"), root.at("spec.names.plural").text
    if name.text and group.text and plural and not review.findings and name.text != f"{plural}.{group.text}":
        review.invalid(name, "must be the plural, a dot and the group", f"write {plural}.{group.text}")
    is_protected = f".{group.text}".endswith((".k8s.io", ".kubernetes.io"))
    if is_protected and not root.at("metadata.annotations")[_APPROVAL].text:
        hint = "use a group of your own, or annotate the CRD with the URL of its approval"
        review.missing(root["metadata"], f"the annotation {_APPROVAL}", hint, f"for the group {group.text}")


def _one_stored(versions: Field, review: Review) -> None:
    count = sum(version["storage"].value is True for version in versions.elements())
    if count != 1 and versions.value:
        review.invalid(versions, f"must have one storage version, not {count}", "set storage: true on just one")


def _root_schema(node: Field, review: Review) -> None:
    if node["type"].text not in (None, "", "object"):
        review.invalid(node["type"], "must be object at the root", "write type: object")
        return
    for key, entry in node.at("properties.metadata.properties").entries():
        if key not in ("name", "generateName"):
            review.forbidden(entry, "in metadata, where only name and generateName may be restricted")
    for key in ("required", "enum", "minProperties", "maxProperties"):
        if is_set(entry := node.at("properties.metadata")[key]):
            review.forbidden(entry, "in metadata, where only name and generateName may be restricted")
    _structure(node, review)


def _structure(node: Field, review: Review) -> None:
    before, raw = len(review.findings), node.mapping
    _KEYWORDS(node, review)
    for key in _UNSUPPORTED:
        if raw.get(key):
            review.forbidden(node[key], "in a CRD", "write the schema out in place" if key == "$ref" else "")
    if not (raw.get("type") or raw.get(INT_OR_STRING) or raw.get(PRESERVE) or raw.get("$ref")):
        review.missing(node, "type", f"add type, or {PRESERVE}: true")
    if raw.get("type") == "array" and not isinstance(raw.get("items"), dict | list):
        review.missing(node, "items", when="for an array")
    if type(raw.get("items")) is list:
        review.invalid(node["items"], "must be one schema, not a list", "remove the '- '")
    if raw.get("properties") and raw.get("additionalProperties") not in (None, True):
        review.forbidden(node["additionalProperties"], "together with properties")
    if raw.get("uniqueItems"):
        review.forbidden(node["uniqueItems"], "in a CRD", f"use {_LIST_TYPE}: set")
    if raw.get(PRESERVE) is False:
        review.invalid(node[PRESERVE], "must be true or absent", "remove it")
    if raw.get(_LIST_TYPE) == "map":
        _keyed_list(node, review)
    elif raw.get(_MAP_KEYS):
        review.forbidden(node[_MAP_KEYS], f"without {_LIST_TYPE}: map")
    for key in ("additionalProperties", "additionalItems"):
        if type(raw.get(key)) in (str, int, float, list):
            review.invalid(node[key], "must be a schema, true or false", "write a schema, such as type: string")
    if raw.get(EMBEDDED) and not raw.get(PRESERVE):
        needs("properties")(node, review)
    for _, child in node["properties"].entries():
        _structure(child, review)
    for child in (node["items"], node["additionalProperties"]):
        if type(child.value) is dict:
            # These decode themselves, forgiving unknown fields, so nothing has checked their types yet.
            decoding = check_as(child, "apiextensions.v1.JSONSchemaProps", review.version)
            review.findings += (misfits := [found for found in decoding if found.rule == "wrong-type"])
            if not misfits:
                _structure(child, review)
    if raw.get("default") is not None and not raw.get(EMBEDDED) and len(review.findings) == before:
        _default(node, review)


def _keyed_list(node: Field, review: Review) -> None:
    needs(_MAP_KEYS)(node, review)
    distinct(node[_MAP_KEYS].elements(), review)
    items = node["items"]
    for key in node[_MAP_KEYS].elements():
        declared = items["properties"][key.text or ""]
        if not declared.present:
            review.dangling(key, "property", list(items["properties"].mapping))
        elif key.text not in items["required"].texts and not declared["default"].present:
            review.invalid(key, "must be required or have a default", f"add {key.text} to the items' required")


def _default(node: Field, review: Review) -> None:
    schema, default = Schema(node.value, ""), node["default"]
    trial = SchemaReview(review.root, review.version)
    check_value(Field(prepare(default.value, schema)[0], node.origin, node, "default"), schema, trial)
    # The server does not hold a default to its list type.
    review.findings += [found for found in trial.findings if found.rule != "duplicate-value"]


_NAME = text(letter_first_label_problem)
_KEYWORDS = fields(
    type=one_of("object", "array", "string", "integer", "number", "boolean"),
    pattern=text(
        lambda pattern: "must be a Go regular expression" if compile_pattern(pattern) is None else None,
        "write it without look-around or back-references, and close each bracket",
    ),
    **{_LIST_TYPE: one_of("atomic", "set", "map"), "x-kubernetes-map-type": one_of("atomic", "granular")},
)
_SCALE = fields(
    needs("specReplicasPath", "statusReplicasPath"),
    specReplicasPath=text(matching(r"\.spec\..*", "a path under .spec"), "write it like .spec.replicas"),
    statusReplicasPath=text(matching(r"\.status\..*", "a path under .status"), "write it like .status.replicas"),
    labelSelectorPath=text(matching(r"\.(spec|status)\..*", "a path under .spec or .status")),
)
_COLUMN = fields(
    needs("name", "type", "jsonPath"),
    type=one_of("integer", "number", "string", "boolean", "date"),
    format=one_of("int32", "int64", "float", "double", "byte", "date", "date-time", "password"),
    jsonPath=text(lambda path: None if path.startswith(".") else "must start with '.'"),
)
_VERSION = fields(
    needs("schema"),
    name=_NAME,
    additionalPrinterColumns=each(_COLUMN),
    subresources=fields(scale=_SCALE),
    schema=fields(needs("openAPIV3Schema"), openAPIV3Schema=_root_schema),
)
_CRD = fields(
    _identity,
    spec=fields(
        needs("group", "scope", "versions"),
        group=text(_group_problem),
        scope=one_of("Namespaced", "Cluster"),
        names=fields(
            needs("plural", "kind"),
            plural=_NAME,
            singular=_NAME,
            kind=KIND,
            listKind=KIND,
            shortNames=each(_NAME),
            categories=each(_NAME),
        ),
        versions=every(each(_VERSION, unique="name"), _one_stored),
    ),
)
