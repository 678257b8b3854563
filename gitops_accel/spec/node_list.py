"""The cluster model of `kubectl get nodes -o yaml` or `json`."""

import re
from typing import NamedTuple

from gitops_accel.cluster.demand import rounded
from gitops_accel.cluster.grouping import Node, cluster_of
from gitops_accel.cluster.model import SIZES, Cluster, key_matches
from gitops_accel.cluster.nodes import UNKNOWN_SIZES
from gitops_accel.cluster.quantity import Quantity, parse_quantity
from gitops_accel.cluster.taints import EFFECTS, Taint
from gitops_accel.cluster.version import Version
from gitops_accel.core.field import Field, Span
from gitops_accel.core.finding import Finding, error, has_errors
from gitops_accel.core.resources import ResourceCatalog
from gitops_accel.core.wording import suggestion, type_name
from gitops_accel.source.document import Source, read_file
from gitops_accel.spec.distributions import distribution_of

_CORDON = Taint("node.kubernetes.io/unschedulable", "", "NoSchedule")
_HOW = "save the output of: kubectl get nodes -o yaml"
_IMAGES = re.compile(
    r"\n    images:\r?(?=\n    - names:)(?:\n    [- ] [-\w .:/@]*+\r?(?=\n))++(?=\n(?:  ){0,2}\w|\n-|\n\Z)", re.ASCII
)


class NodeList(NamedTuple):
    cluster: Cluster
    # The newest kubelet's version: the control plane is never older.
    kubernetes: Version | None


def read_node_file(path: str) -> Source:
    """Most of what kubectl prints is each node's images, which the parser is spared as comments."""
    return read_file(path, lambda text: _IMAGES.sub(lambda images: images[0].replace("\n ", "\n#"), text))


def read_node_list(source: Source, catalog: ResourceCatalog) -> tuple[NodeList | None, list[Finding]]:
    """The model, or None if the list has errors."""
    findings = [item for item in source.findings() if item.severity == "error"]
    fields = [node for document in source.documents for node in nodes_in(document)]
    for document in source.documents if fields else ():
        _check_items(document, findings)
    if not fields and not findings:
        findings.append(_invalid(Span(source.path), "this file lists no Node", _HOW))
    nodes: dict[str, Node] = {}
    for field in fields:
        node = _read_node(field, findings)
        if node.name and nodes.setdefault(node.name, node) is not node:
            findings.append(_invalid(field.at("metadata.name"), f"node {node.name} is listed twice", "remove one"))
    if has_errors(findings):
        return None, findings
    cluster = cluster_of(list(nodes.values()), catalog.pool_name_labels, catalog.pool_labels)
    keys = {key for pool in cluster.pools for key in pool.labels}
    tolerates = any(key_matches(key, catalog.tolerating_platforms) for key in keys)
    versions = {field.at("status.nodeInfo.kubeletVersion").text or "" for field in fields}
    newest = max(filter(None, map(Version.parse, versions)), default=None)
    return NodeList(
        cluster._replace(tolerates_requested=tolerates, distribution=distribution_of(fields)), newest
    ), findings


def _invalid(at: Field | Span, message: str, hint: str) -> Finding:
    return error("invalid-node-list", at, message, hint)


def nodes_in(document: Field) -> list[Field]:
    kind = document["kind"].text
    # The API's own NodeList leaves the kind out of its items.
    wanted = ("Node", None) if kind == "NodeList" else ("Node",)
    return [item for item in document["items"].elements() or [document] if item["kind"].text in wanted]


def _check_items(document: Field, findings: list[Finding]) -> None:
    """What cannot be told from a Node must not leave the cluster unnoticed."""
    needs_kind = document["kind"].text != "NodeList"
    for item in _shaped(document["items"], list, findings).elements() or [document]:
        if type(item.value) is not dict:
            message = f"{item.dotted or 'this document'} must be a map, not {type_name(item.value)}"
            findings.append(_invalid(item, message, _HOW))
        elif not _shaped(item["kind"], str, findings).present and "metadata" in item and needs_kind:
            findings.append(_invalid(item["metadata"].key_span(), "this object has no kind", "add kind: Node"))


def _shaped(field: Field, expected: type, findings: list[Finding]) -> Field:
    if field.present and type(field.value) is not expected:
        message = f"{field.dotted} must be {type_name(expected())}, not {type_name(field.value)}"
        is_unquoted = expected is str and isinstance(field.value, int | float)
        findings.append(_invalid(field, message, f'quote it: "{field.spelling}"' if is_unquoted else _HOW))
    return field


def _check_name(field: Field, findings: list[Finding]) -> None:
    """It goes into commands, where no quoting keeps it from being an option."""
    if (text := field.text) and (text[0] == "-" or not text.isprintable()):
        findings.append(_invalid(field, f"{field.dotted} cannot be {text!r}", _HOW))


def _read_node(field: Field, findings: list[Finding]) -> Node:
    metadata, spec, status = (_shaped(field[key], dict, findings) for key in ("metadata", "spec", "status"))
    if not metadata["name"].text:
        findings.append(_invalid(metadata["name"], "this node has no name", _HOW))
    _check_name(metadata["name"], findings)
    labels = _shaped(metadata["labels"], dict, findings).strings
    for key in metadata["labels"].mapping.keys() - labels.keys():
        labels[key] = _shaped(metadata["labels"][key], str, findings).text or ""
    taints = [_read_taint(item, findings) for item in _shaped(spec["taints"], list, findings).elements()]
    for _, entry in _shaped(metadata["annotations"], dict, findings).entries():
        _shaped(entry, str, findings)
    _shaped(_shaped(status["nodeInfo"], dict, findings)["kubeletVersion"], str, findings)
    if _shaped(spec["unschedulable"], bool, findings).value is True and _CORDON not in taints:
        taints.append(_CORDON)
    capacity, allocatable = (
        _read_resources(_shaped(status[key], dict, findings), findings) for key in ("capacity", "allocatable")
    )
    allocatable = allocatable if status["allocatable"].present else capacity
    for name in (metadata["annotations"][UNKNOWN_SIZES].text or "").split(","):
        allocatable.pop(name, None)
    return Node(metadata["name"].text or "", labels, tuple(taints), allocatable, metadata["annotations"].strings)


def _read_taint(field: Field, findings: list[Finding]) -> Taint:
    taint = Taint(*(_shaped(field[key], str, findings).text or "" for key in Taint._fields))
    if taint.effect not in EFFECTS:
        message = f"{field.dotted} needs a known effect"
        findings.append(_invalid(field["effect"], message, suggestion(taint.effect, EFFECTS)))
    return taint


def _read_resources(field: Field, findings: list[Finding]) -> dict[str, Quantity]:
    # Every real node reports its pods, so a list without them was cut down by hand and the limit is unknown.
    amounts: dict[str, Quantity] = {size: 0 for size in SIZES if size != "pods"}
    for name, entry in field.entries():
        amount = parse_quantity(entry.value)
        if amount is None or amount < 0:
            findings.append(_invalid(entry, f"{entry.dotted} is not a quantity", "write it as 8, 15500m or 64Gi"))
        elif amount or name in SIZES:
            amounts[name] = rounded(name, amount)
    return amounts
