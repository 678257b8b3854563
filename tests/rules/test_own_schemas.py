"""Every file in a `kinds` folder agrees with the real CRD, wherever ../shared/upstream has it."""

import re
from functools import cache
from pathlib import Path

import pytest

from gitops_accel.pipeline.registry import kind_files
from gitops_accel.rules.builtin.shapes import Struct
from gitops_accel.rules.custom.schema import PRESERVE, RESOURCE_KEYS, Schema
from tests.support import SHARED, findings, load, needs_shared, places

FILES = {name: Path(path) for name, path in sorted(kind_files().items())}
LIMITS = ("pattern", "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "minProperties")
OWN_RULES = ("x-kubernetes-validations", "oneOf", "anyOf", "allOf", "not")
FORMS = {"struct": "object", "map": "object", "list": "array", "int32": "integer", "int64": "integer"}
FORMS |= {"quantity": "int-or-string", "time": "string", "bytes": "string"}
# Alpha fields that some CRDs still hold, and that Kubernetes has since dropped.
DROPPED = {("core.v1.PodSpec", "workloadRef"), ("core.v1.EphemeralVolumeSource", "readOnly")}


@cache
def real_crds():
    """By our file's name. A folder such as flux-0.41 holds an older release than the one that we follow."""
    found = {}
    for path in sorted((SHARED / "upstream").rglob("*.yaml")):
        if re.search("^kind: CustomResourceDefinition", path.read_text(encoding="utf-8"), re.MULTILINE):
            for spec in (item["spec"] for item in load(path) if item["kind"] == "CustomResourceDefinition"):
                is_older = bool(re.search(r"-[0-9.]+$", path.parent.name))
                found.setdefault(f"{spec['group']}_{spec['names']['kind'].lower()}.yaml", []).append((spec, is_older))
    return found


def differences(ours, real, path, older=False):
    """Against an older release, ours may only allow more."""
    if ours.builtin:
        yield from missing_from_type(ours.shape, real, path)
        return
    if (ours.type, ours.flag(PRESERVE)) != (real.type, real.flag(PRESERVE)):
        yield f"{path}: type"
    left_out = set() if path else {*RESOURCE_KEYS, "status"}
    keys, real_keys = (set(schema.properties) - left_out for schema in (ours, real))
    yield from (f"{path}.{key}: field" for key in sorted(real_keys - keys if older else real_keys ^ keys))
    needed, real_needed = (set(one.names("required")) - set(one.defaults) - left_out for one in (ours, real))
    if needed - real_needed if older else needed != real_needed:
        yield f"{path}: required"
    choices, real_choices = (set(schema.listed("enum")) for schema in (ours, real))
    if (choices and not (real_choices and real_choices <= choices)) if older else choices != real_choices:
        yield f"{path}: enum"
    for keyword in LIMITS:
        if ours.raw.get(keyword) != real.raw.get(keyword) and not (older and keyword not in ours.raw):
            yield f"{path}: {keyword}"
    if "x-kubernetes-validations" in real.raw and not any(keyword in ours.raw for keyword in OWN_RULES):
        yield f"{path}: rule"
    for key in sorted(keys & real_keys):
        yield from differences(ours.properties[key], real.properties[key], f"{path}.{key}", older)
    for step, own, other in (("[]", ours.items, real.items), (".*", ours.additional, real.additional)):
        if own and other:
            yield from differences(own, other, path + step, older)
        elif own or other:
            yield f"{path}{step}: field"


def missing_from_type(shape, real, path):
    """A CRD holds a Kubernetes type as of some version, so the newest may have more fields."""
    if shape.form != "any" and FORMS.get(shape.form, shape.form) != real.type:
        yield f"{path}: type"
    elif isinstance(shape, Struct):
        for key, child in real.properties.items():
            if key in shape.fields:
                yield from missing_from_type(shape.fields[key], child, f"{path}.{key}")
            elif (shape.name, key) not in DROPPED:
                yield f"{path}.{key}: field"
    elif shape.item and (item := real.items or real.additional):
        yield from missing_from_type(shape.item, item, f"{path}[]")


@pytest.mark.parametrize("name", FILES)
def test_file_is_named_after_its_kind_and_names_its_source(name):
    (data,) = load(FILES[name])
    assert name == f"{data['group']}_{data['kind'].lower()}.yaml"
    assert data["source"]
    assert data["scope"] in ("Namespaced", "Cluster")


@needs_shared
@pytest.mark.parametrize("name", FILES)
def test_schema_agrees_with_the_real_crd(name):
    if name not in real_crds():
        pytest.skip("no real CRD at hand")
    (data,) = load(FILES[name])
    for spec, is_older in real_crds()[name]:
        assert (data["kind"], data["scope"]) == (spec["names"]["kind"], spec["scope"])
        for version in (version for version in spec["versions"] if version["served"]):
            ours = Schema(data["versions"][version["name"]], "", data.get("definitions", {}))
            real = Schema(version["schema"]["openAPIV3Schema"], "")
            assert [f"{version['name']} {item}" for item in differences(ours, real, "", is_older)] == []


def test_the_comparison_sees_each_kind_of_difference():
    real = {"type": "object", "required": ["a"], "properties": {key: {"type": "string"} for key in "abcd"}}
    ours = {"properties": {"a": "integer", "b": {"type": "string", "enum": ["x"], "pattern": "x"}, "c": "string"}}
    found = list(differences(Schema(ours, "", {}), Schema(real, ""), ""))
    assert found == [".d: field", ": required", ".a: type", ".b: enum", ".b: pattern"]


RELEASE = "helm.toolkit.fluxcd.io/v2 HelmRelease"
GIT = "source.toolkit.fluxcd.io/v1 GitRepository"
REFERENCE = "chartRef: {kind: OCIRepository, name: a}"
RETRY = "strategy: {name: %s, retryInterval: 1m}"


@pytest.mark.parametrize(
    ("kind", "spec", "rule"),
    [
        (RELEASE, REFERENCE, None),
        (RELEASE, "", "invalid-value"),
        (RELEASE, REFERENCE + ", chart: {spec: {chart: a, sourceRef: {kind: Bucket, name: a}}}", "conflicting-fields"),
        (RELEASE, REFERENCE + ", kubeConfig: {}", "invalid-value"),
        (RELEASE, REFERENCE + ", kubeConfig: {secretRef: {name: a}}", None),
        (RELEASE, f"{REFERENCE}, install: {{{RETRY % 'RetryOnFailure'}}}", None),
        (RELEASE, f"{REFERENCE}, upgrade: {{{RETRY % 'RemediateOnFailure'}}}", "invalid-value"),
        (GIT, "url: 'https://example.com/a', serviceAccountName: a", "invalid-value"),
        (GIT, "url: 'https://example.com/a', serviceAccountName: a, provider: azure", None),
    ],
)
def test_cel_rules_are_kept_without_cel(kind, spec, rule, tmp_path):
    api_version, name = kind.split()
    text = f"apiVersion: {api_version}\nkind: {name}\nmetadata: {{name: a}}\nspec: {{interval: 1m, {spec}}}\n"
    assert [place[:2] for place in places(findings(tmp_path, text))] == ([(rule, "error")] if rule else [])
