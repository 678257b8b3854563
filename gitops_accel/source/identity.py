"""What a document is, when it is not a plain Kubernetes object."""

import os
import re
from collections.abc import Iterator

from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error
from gitops_accel.core.fix import renamed, sole_slip
from gitops_accel.core.wording import closest, type_name

_HEADER = {"apiVersion": "apps/v1", "kind": "Deployment"}
_BODY = frozenset({"metadata", "spec", "status", "data", "stringData", "type", "rules", "subjects", "roleRef"})
# Files that a program reads for itself. They have apiVersion and kind, but no server takes them.
_LOCAL_GROUPS = frozenset(
    {
        "builtin", "kustomize.config.k8s.io", "kpt.dev", "skaffold", "kind.x-k8s.io", "k3d.io", "eksctl.io",
        "kubeadm.k8s.io", "kubelet.config.k8s.io", "kubeproxy.config.k8s.io", "apiserver.config.k8s.io",
        "audit.k8s.io", "backstage.io",
    }
)  # fmt: skip


def is_local_config(document: Field) -> bool:
    api_version = document["apiVersion"].text or ""
    mark = document.map_at("metadata", "annotations").get("config.kubernetes.io/local-config")
    return (
        api_version.partition("/")[0] in _LOCAL_GROUPS
        or (api_version, document["kind"].text) == ("v1", "Config")
        or mark not in (None, "false", False)
    )


def is_encrypted(document: Field) -> bool:
    return "mac" in document["sops"]


def describe_other(path: str) -> str:
    """Why YAML with no apiVersion and kind goes unchecked."""
    name = os.path.basename(path)
    if name == "Chart.yaml":
        return "a Helm chart's metadata, not a Kubernetes object"
    if _is_values_file(path):
        return "Helm values, not a Kubernetes object: only settings of known charts were checked"
    return "not a Kubernetes object: it has no apiVersion and kind"


def header_findings(document: Field, path: str) -> Iterator[Finding]:
    """The faults in apiVersion and kind of a document that is plainly meant as a manifest."""
    items = document.elements()
    if (
        document.parent is None
        and items
        and all({"apiVersion", "kind", "metadata"} <= item.mapping.keys() for item in items)
    ):
        message = "this is a bare list of objects, which kubectl cannot read"
        yield error(
            "object-header", items[0], message, "part them with --- lines, or put them under items in a v1 List"
        )
    written = {key: key if key in document else closest(key, document.mapping) for key in _HEADER}
    if not _is_meant_as_manifest(document, written, path):
        return
    absent = [key for key, spelt in written.items() if spelt is None]
    if absent:
        hint = "add " + " and ".join(f"{key} (such as {_HEADER[key]})" for key in absent)
        yield error("object-header", document, f"this object has no {' and no '.join(absent)}", hint)
    for key, spelt in written.items():
        if spelt and spelt != key:
            message = f"this object has {spelt} but no {key}"
            fix = renamed(sole_slip(spelt, [key]), document[spelt])
            yield error("object-header", document[spelt].key_span(), message, f"did you mean {key}?").fixed_by(fix)
        elif spelt and not (field := document[key]).text:
            found = "empty" if field.value in (None, "") else type_name(field.value)
            yield error(
                "object-header", field, f"{key} must be a name, but is {found}", f"write one such as {_HEADER[key]}"
            )


def _is_meant_as_manifest(document: Field, written: dict[str, str | None], path: str) -> bool:
    if document.parent is not None:
        return bool(document.mapping)
    if _is_values_file(path):
        return False
    rest = document.mapping.keys() - set(written.values())
    is_named = "name" in document["metadata"] or "generateName" in document["metadata"]
    api_version, kind = (document[key or ""].text or "" for key in written.values())
    if re.fullmatch(r"([a-z0-9.-]+/)?v\d+\w*", api_version) or re.fullmatch("[A-Z][A-Za-z0-9]+", kind):
        return is_named or (bool(rest & {"metadata", "spec"}) and rest <= _BODY)
    return is_named and (all(written.values()) or (len(rest) > 1 and rest <= _BODY))


def _is_values_file(path: str) -> bool:
    return "values" in re.split(r"[-_.]", os.path.basename(path).lower())
