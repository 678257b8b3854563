import shutil

import pytest

from tests.support import findings

needs_tool = pytest.mark.skipif(not (shutil.which("kustomize") or shutil.which("kubectl")), reason="needs kustomize")
POD = "apiVersion: v1\nkind: Pod\nmetadata: {name: a, namespace: a}\nspec:\n  containers: [{name: a, image: 'a:1'}]\n"
BASE = {"base/pod.yaml": POD, "base/kustomization.yaml": "resources: [pod.yaml]\n"}
OVERLAY = "resources: [../base]\npatches: [{path: p.yaml, target: {kind: Pod}}]\n"


def where(folder, files):
    return [(item["rule"], item["path"], item["line"]) for item in findings(folder, files)]


@needs_tool
def test_a_json_patch_is_blamed_for_its_value(tmp_path):
    patch = "- op: add\n  path: /spec/hostNetwork\n  value: maybe\n"
    files = {**BASE, "prod/kustomization.yaml": OVERLAY, "prod/p.yaml": patch}
    assert where(tmp_path, files) == [("wrong-type", "prod/p.yaml", 3)]


@needs_tool
def test_a_patch_with_no_object_fails_the_build(tmp_path):
    overlay = "resources: [../base]\npatches: [{path: p.yaml}]\n"
    files = {**BASE, "prod/kustomization.yaml": overlay, "prod/p.yaml": POD.replace("name: a,", "name: b,")}
    assert where(tmp_path, files) == [("kustomize-build", "prod/p.yaml", 3)]


@pytest.mark.parametrize(("value", "expected"), [("true", []), ("maybe", [("wrong-type", "apps/pod.yaml", 6)])])
def test_a_flux_variable_is_judged_by_its_value(tmp_path, value, expected):
    flux = f"""
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {{name: apps, namespace: flux-system}}
    spec:
      interval: 1m
      prune: true
      path: ./apps
      sourceRef: {{kind: GitRepository, name: flux-system}}
      postBuild: {{substitute: {{host: "{value}"}}}}
    """
    assert where(tmp_path, {"flux.yaml": flux, "apps/pod.yaml": POD + "  hostNetwork: ${host}\n"}) == expected


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("resources: [gone.yaml]", "kustomize-missing-file"),
        ("resource: []", "kustomize-unknown-key"),
        ("resources: [.]", "kustomize-cycle"),
    ],
)
def test_a_fault_in_a_kustomization_needs_no_tool(tmp_path, monkeypatch, text, rule):
    monkeypatch.setenv("PATH", "")
    assert where(tmp_path, {"kustomization.yaml": text}) == [(rule, "kustomization.yaml", 1)]


@needs_tool
def test_a_generated_config_map_supplies_flux_variables(tmp_path):
    flux = """
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: apps}
    spec:
      interval: 1m
      prune: true
      path: ./apps
      sourceRef: {kind: GitRepository, name: flux-system}
      postBuild: {substituteFrom: [{kind: ConfigMap, name: vars}]}
    """
    files = {
        "top/flux.yaml": flux,
        "top/kustomization.yaml": "resources: [flux.yaml]\nconfigMapGenerator: [{name: vars, literals: [host=maybe]}]\n"
        "generatorOptions: {disableNameSuffixHash: true}",
        "apps/pod.yaml": POD + "  hostNetwork: ${host}\n",
    }
    assert where(tmp_path, files) == [("wrong-type", "apps/pod.yaml", 6)]


def test_an_unused_component_may_leave_a_field_out(tmp_path):
    component = "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nresources: [pod.yaml]\n"
    assert where(tmp_path, {"kustomization.yaml": component, "pod.yaml": POD.replace("[{name: a, ", "[{")}) == []
