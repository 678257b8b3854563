"""The forms in which releases are written."""

import json

import pytest
import yaml

from tests.day_two.adopting import adopted, flux, flux_source, generated, init
from tests.support import load, run, write

NFD = ("node-feature-discovery", "0.19.0")
OCI = {"kind": "OCIRepository", "name": "charts"}
KUSTOMIZATION = "resources: [release.yaml]\nconfigMapGenerator: [{name: mine, files: [values.yaml=v.yaml]}]\n"


def by_reference(**spec):
    head = {"apiVersion": "helm.toolkit.fluxcd.io/v2", "kind": "HelmRelease", "metadata": {"name": "old"}}
    return json.dumps(head | {"spec": spec})


def test_the_source_namespace_and_values_beside_a_release_count(tmp_path):
    source = flux_source("OCIRepository", url="oci://oci.example.com/c/node-feature-discovery", ref={"tag": "0.18.3"})
    kustomization = KUSTOMIZATION.replace("release.yaml", "release.yaml, ./source.yaml") + "namespace: labels\n"
    write(tmp_path, {"source.yaml": source, "v.yaml": "gc: {enable: false}", "kustomization.yaml": kustomization})
    spec = adopted(tmp_path, by_reference(chartRef=OCI, valuesFrom=[{"kind": "ConfigMap", "name": "mine"}]))
    settings = spec["addons"]["nfd"]
    assert (settings["version"], settings["namespace"]) == ("0.18.3", "labels")
    assert (settings["chart"], settings["values"]) == (
        {"repository": "oci://oci.example.com/c"},
        {"gc": {"enable": False}},
    )


def test_a_missing_source_is_guessed_from_its_name(tmp_path):
    result = init(tmp_path, by_reference(chartRef=OCI | {"name": "kueue"}))
    assert "values of the chart kueue" in result.out and "set `helmRelease.namespace`" in result.out


def test_what_the_tree_cannot_do_is_a_difference(tmp_path):
    source = flux_source("OCIRepository", url="oci://oci.example.com/kueue", secretRef={"name": "login"})
    kustomization = KUSTOMIZATION.replace("release.yaml", "release.yaml, source.yaml")
    write(tmp_path, {"source.yaml": source, "v.yaml": "{}", "kustomization.yaml": kustomization})
    references = [{"kind": "ConfigMap", "name": "mine"}, {"kind": "Secret", "name": "private"}]
    result = init(tmp_path, by_reference(chartRef=OCI, valuesFrom=references, values={"nameOverride": "${SITE:=a}"}))
    assert result.code == 1
    for line in ("${SITE:=a} in values would not", "a hash to the name of ConfigMap mine", "spec.secretRef of OCI"):
        assert line in result.out


def test_post_renderers_become_patches(tmp_path):
    merge = {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "unused"}, "spec": {"replicas": 2}}
    label = [{"op": "add", "path": "/spec/template/metadata/labels/example.com~1a", "value": "b"}]
    patches = [
        {"target": {"kind": "Deployment", "name": "old-master"}, "patch": json.dumps(merge)},
        {"target": {"kind": "DaemonSet"}, "patch": json.dumps(label)},
    ]
    adopted(tmp_path, flux(*NFD, postRenderers=[{"kustomize": {"patches": patches}}]))
    first, second = generated(tmp_path)[0]["spec"]["postRenderers"][0]["kustomize"]["patches"][:2]
    assert (first["target"], yaml.safe_load(first["patch"])["spec"]) == (patches[0]["target"], {"replicas": 2})
    assert second["target"] == {"kind": "DaemonSet", "name": ".*"}
    assert yaml.safe_load(second["patch"])["spec"] == {"template": {"metadata": {"labels": {"example.com/a": "b"}}}}


@pytest.mark.parametrize(
    ("target", "path"),
    [({"kind": "DaemonSet"}, "/spec/a/0/b"), ({"kind": "DaemonSet", "labelSelector": "a=b"}, "/spec/a")],
)
def test_a_patch_that_has_no_merge_form_is_a_difference(tmp_path, target, path):
    patch = {"target": target, "patch": json.dumps([{"op": "replace", "path": path, "value": 1}])}
    result = init(tmp_path, flux(*NFD, postRenderers=[{"kustomize": {"patches": [patch]}}]))
    assert result.code == 1 and "spec.postRenderers[0].kustomize.patches[0] is not imported" in result.out


def test_several_releases_make_one_spec(tmp_path):
    operator = flux("gpu-operator", "v26.7.0", {"nfd": {"enabled": False}}, name="gpu")
    text = "\n---\n".join([operator, flux(*NFD, name="labels"), flux("redis", "1.0.0", name="cache")])
    adopted(tmp_path, text)
    assert sorted(item["metadata"]["name"] for item in generated(tmp_path)) == ["gpu", "labels"]
    assert "HelmRelease cache is left where it is" in (tmp_path / "cluster.yaml").read_text()


def test_a_long_default_name_is_shortened_as_flux_does(tmp_path):
    text = flux(*NFD, name="with-a-name-that-is-much-too-long-for-helm", targetNamespace="some-long-namespace")
    assert (
        adopted(tmp_path, text)["addons"]["nfd"]["releaseName"]
        == "some-long-namespace-with-a-name-that-is--6e58e5929362"
    )


def test_an_application_keeps_its_project_cluster_and_values_file(tmp_path):
    (tmp_path / ".git").mkdir()
    write(tmp_path, {"values/nfd.yaml": "gc: {enable: false}"})
    chart = {"repoURL": "oci.example.com/c", "chart": NFD[0], "targetRevision": NFD[1]}
    sources = [
        chart | {"helm": {"valueFiles": ["$git/values/nfd.yaml"]}},
        {"repoURL": "https://a.example", "ref": "git"},
    ]
    spec = {"sources": sources, "project": "platform", "destination": {"name": "lab", "namespace": "labels"}}
    head = {"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": {"name": "a", "namespace": "cd"}}
    spec = adopted(tmp_path, json.dumps(head | {"spec": spec}))
    assert [spec["delivery"][key] for key in ("project", "destination", "namespace")] == [
        "platform",
        {"name": "lab"},
        "cd",
    ]
    assert spec["addons"]["nfd"]["values"] == {"gc": {"enable": False}}


def test_a_kustomizations_chart_goes_to_argo_cd(tmp_path):
    entry = {"name": "cert-manager", "version": "v1.19.1", "releaseName": "certs", "repo": "https://charts.example.com"}
    write(tmp_path, {"kustomization.yaml": json.dumps({"namespace": "certs", "helmCharts": [entry]})})
    result = run("init", "--from-release", "kustomization.yaml", cwd=tmp_path)
    assert result.code == 0 and "argocd-project-forbids" not in result.out
    [spec] = load(tmp_path / "cluster.yaml")
    settings = spec["addons"]["cert-manager"]
    assert (spec["delivery"]["tool"], settings["releaseName"], settings["namespace"]) == ("argocd", "certs", "certs")
