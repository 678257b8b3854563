import json
import shlex
import shutil
import subprocess

import jsonschema_rs
import pytest

from gitops_accel.delivery.files import NOTICE, asset
from gitops_accel.delivery.versions import check_delivery
from gitops_accel.source.parser import parse
from tests.delivery.sample import PATCH, documents, spec_for, tree_for
from tests.support import SHARED, load, needs_shared

TOOLS = ["flux", "argocd", "helm"]


@pytest.mark.parametrize("tool", TOOLS)
def test_what_every_tree_has(tool):
    tree = tree_for(tool)
    assert all(NOTICE in "".join(text.splitlines()[:2]) for text in tree.files.values())
    assert tree.files["images.txt"].splitlines()[1:] == ["a.io/y:1 mirror/y:1", "# per OS", "b.io/x:1 mirror/x:1"]
    assert "## What the hosts need\n\n### Widgets\n\nA widget driver." in tree.files["README.md"]
    labels = {name: item["metadata"]["labels"] for name, item in documents(tree, "Namespace").items()}
    assert labels == {"widgets": {"pod-security.kubernetes.io/enforce": "privileged"}}


def test_labels_that_a_kubelet_refuses_are_left_to_kubectl():
    files = tree_for("helm").files
    assert files["nodes/big.kubelet.txt"].splitlines()[2:] == [
        "--node-labels=pool=big",
        "--register-with-taints=a=b:NoSchedule",
    ]
    assert files["nodes/big.sh"].splitlines()[-3:] == [
        '[ "$#" -gt 0 ] || set -- n1',
        'kubectl taint nodes "$@" --overwrite a=b:NoSchedule',
        'kubectl label nodes "$@" --overwrite node-role.kubernetes.io/worker= pool=big',
    ]


@pytest.mark.parametrize("tool", TOOLS)
def test_tests_rerun_when_what_they_need_indirectly_changes(tool):
    def names(size):
        tree = tree_for(tool, {"size": size})
        application = documents(tree, "Application").get("lab-tests")
        suffix = application["spec"]["source"]["kustomize"]["nameSuffix"] if application else ""
        return [name + suffix for kind in ("Job", "Widget") for name in documents(tree, kind)]

    assert names(1) == names(1)
    assert set(names(1)).isdisjoint(names(2))
    assert len(names(1)[1]) <= 36


def test_flux_waits_in_order_and_keeps_namespaces():
    tree = tree_for("flux", secretName="git", namespace="flux")
    syncs = {name: item["spec"] for name, item in documents(tree, "Kustomization").items()}
    assert syncs.pop("lab-accelerators")["path"] == "./clusters/lab/sync"
    assert {name: [item["name"] for item in spec.get("dependsOn", [])] for name, spec in syncs.items()} == {
        "lab-namespaces": [],
        "lab-operator": ["lab-namespaces"],
        "lab-config": ["lab-namespaces", "lab-operator"],
        "lab-tests": ["lab-namespaces", "lab-config"],
    }
    assert [name for name, spec in syncs.items() if not spec["wait"]] == ["lab-tests"]
    source = documents(tree, "GitRepository")["lab-accelerators"]
    assert (source["metadata"]["namespace"], source["spec"]["secretRef"]) == ("flux", {"name": "git"})
    annotations = documents(tree, "Namespace")["widgets"]["metadata"]["annotations"]
    assert annotations["kustomize.toolkit.fluxcd.io/prune"] == "disabled"


@pytest.mark.parametrize(
    ("kubernetes", "api", "checks"),
    [("1.18", "v2beta1", False), ("1.27", "v2beta2", False), ("1.32", "v2", False), ("1.37", "v2", True)],
)
def test_flux_fields_follow_the_release(kubernetes, api, checks):
    release = documents(tree_for("flux", kubernetes=kubernetes), "HelmRelease")["widget"]
    assert release["apiVersion"] == f"helm.toolkit.fluxcd.io/{api}"
    assert ("healthCheckExprs" in release["spec"]) == checks
    assert set(release["spec"]["upgrade"]) == {"crds", "strategy" if checks else "remediation"}


@pytest.mark.parametrize(
    ("revision", "ref"),
    [
        ("release/1.2", {"branch": "release/1.2"}),
        ("refs/heads/1.2", {"branch": "1.2"}),
        ("v1.2.0-rc.1", {"tag": "v1.2.0-rc.1"}),
        ("refs/tags/prod", {"tag": "prod"}),
        ("a" * 40, {"commit": "a" * 40}),
    ],
)
def test_revisions(revision, ref):
    assert documents(tree_for("flux", revision=revision), "GitRepository")["lab-accelerators"]["spec"]["ref"] == ref


def test_argocd_waves_project_and_drift():
    tree = tree_for("argocd", repository="oci://registry.example.com/charts")
    apps = documents(tree, "Application")
    order = [apps[f"lab-{name}"]["metadata"] for name in ("namespaces", "operator", "config", "tests")]
    assert [item["annotations"]["argocd.argoproj.io/sync-wave"] for item in order] == ["0", "1", "2", "3"]
    assert ["labels" in item for item in order] == [True, True, True, False]
    assert "finalizers" not in order[0]
    project = documents(tree, "AppProject")["lab-accelerators"]["spec"]
    assert project["sourceRepos"] == ["https://git.example.com/lab.git", "registry.example.com/charts"]
    assert [item["namespace"] for item in project["destinations"]] == ["argocd", "kube-system", "widgets"]
    kinds = [item["kind"] for item in project["clusterResourceWhitelist"]]
    assert kinds == ["Namespace", "CustomResourceDefinition", "ClusterRole"]
    operator = apps["lab-operator"]["spec"]
    assert [item["jsonPointers"] for item in operator["ignoreDifferences"]] == [["/data"], ["/data/image"]]
    assert operator["syncPolicy"]["syncOptions"] == ["ServerSideApply=true", "RespectIgnoreDifferences=true"]
    assert operator["syncPolicy"]["automated"]["prune"] is False
    assert [(item.rule, item.severity) for item in tree.findings] == [("argocd-manual-patch", "warning")]
    step = next(line for line in tree.files["README.md"].splitlines() if "patch configmap/settings" in line)
    assert json.loads(shlex.split(step)[-1])["data"] == PATCH["data"]


@pytest.mark.parametrize(
    ("version", "values", "key"),
    [("2.8", {"a": 1}, "valuesObject"), ("2.7", {"a": 1}, "values"), ("3.5", {"a": [{"b": None}]}, "values")],
)
def test_argocd_values(version, values, key):
    helm = documents(tree_for("argocd", values, version=version), "Application")["lab-operator"]["spec"]["source"][
        "helm"
    ]
    assert set(helm) == {"releaseName", key}
    assert (parse(helm[key]).documents[0] if key == "values" else helm[key]) == values


def closed(schema):
    """A CRD's schema that refuses unknown fields."""
    if "properties" in schema and not schema.get("x-kubernetes-preserve-unknown-fields"):
        properties = {name: closed(item) for name, item in schema["properties"].items()}
        return schema | {"properties": properties, "additionalProperties": False}
    return schema | {"items": closed(schema["items"])} if "items" in schema else schema


@needs_shared
@pytest.mark.parametrize(
    ("tool", "version", "folder", "count"),
    [("flux", "2.9", "flux", 8), ("flux", "0.41", "flux-0.41", 8), ("argocd", "3.5", "argo-cd", 6)],
)
def test_objects_fit_the_real_crds(tool, version, folder, count):
    tree, checked = tree_for(tool, version=version, repository="oci://registry.example.com/charts", secretName="git"), 0
    for path in (SHARED / "upstream" / folder).glob("*-crd.yaml"):
        crd = load(path)[0]["spec"]
        served = {f"{crd['group']}/{item['name']}": item["schema"] for item in crd["versions"] if item["served"]}
        for item in documents(tree, crd["names"]["kind"]).values():
            jsonschema_rs.Draft4Validator(closed(served[item["apiVersion"]]["openAPIV3Schema"])).validate(item)
            checked += 1
    assert checked == count


@pytest.mark.skipif(not shutil.which("lua"), reason="needs lua")
@pytest.mark.parametrize(
    ("change", "health"),
    [
        ("", "Healthy"),
        ("obj.status = nil", "Progressing"),
        ("obj.status = nil; obj.metadata.labels = nil", "Healthy"),
        ("obj.spec.source.helm.valuesObject.on = true", "Progressing"),
        ("obj.status.sync.comparedTo.source.helm.valuesObject.on = true", "Progressing"),
        ("obj.status.operationState = {phase = 'Running'}", "Progressing"),
        ("obj.status.health.status = 'Degraded'", "Degraded"),
        ("obj.status.sync.status = 'OutOfSync'", "Progressing"),
        ("obj.status.sync.status = 'OutOfSync'; obj.status.operationState = {phase = 'Failed'}", "Degraded"),
        ("obj.status.sync.status = 'OutOfSync'; obj.status.resources[1].requiresPruning = true", "Healthy"),
    ],
)
def test_application_health(change, health):
    script = f"""
        local function source() return {{helm = {{valuesObject = {{on = false}}}}}} end
        obj = {{metadata = {{labels = {{["gitops-accel/wait"] = "true"}}}}, spec = {{source = source()}}}}
        obj.status = {{health = {{status = "Healthy"}}, resources = {{{{status = "OutOfSync"}}}}}}
        obj.status.sync = {{status = "Synced", comparedTo = {{source = source()}}}}
        {change}
        local function check() {asset("application-health.lua")} end
        io.write(check().status)
    """
    assert subprocess.run(["lua", "-"], input=script, text=True, capture_output=True, check=True).stdout == health


@pytest.mark.parametrize(
    ("tool", "settings", "expected"),
    [
        ("flux", {"kubernetes": "1.19"}, ("delivery-version", "warning", "delivery.tool")),
        ("flux", {"version": "1.25"}, ("delivery-version", "error", "delivery.version")),
        ("flux", {"version": "2.99"}, ("delivery-version", "warning", "delivery.version")),
        ("argocd", {"version": "2.8"}, ("delivery-version", "warning", "delivery.version")),
        ("argocd", {"kubernetes": "1.37"}, ("delivery-version", "note", "delivery.tool")),
        ("flux", {"url": "git@host:a.git"}, ("delivery-repo-url", "error", "delivery.repoURL")),
        ("argocd", {"url": "https://me:secret@host/a.git"}, ("delivery-repo-url", "warning", "delivery.repoURL")),
        ("argocd", {"url": "git@host:a.git"}, None),
        ("flux", {"url": ""}, None),
        ("helm", {"url": "anything"}, None),
    ],
)
def test_delivery_settings(tool, settings, expected):
    found = [(item.rule, item.severity, item.span.path) for item in check_delivery(spec_for(tool, **settings))]
    assert found == ([expected] if expected else [])


@pytest.mark.parametrize("tool", ["flux", "argocd"])
def test_the_default_release_suits_every_kubernetes(tool):
    assert [item for minor in range(20, 37) for item in check_delivery(spec_for(tool, f"1.{minor}"))] == []
