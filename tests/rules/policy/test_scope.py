"""What a policy applies to, and mistakes in the policy itself."""

import json
import os
import subprocess

import pytest

from tests.e2e.programs import find_program
from tests.rules.policy.cases import SPEC, breaches, container, deployment, gaps, judge, pod, said, text, validate
from tests.support import FIXTURES, generate, places, write

LABEL = {"requiredLabels": ["team"]}
LACKS = "Pod p lacks the label team"
CONFIG = ".gitops-accel.yaml"
FLUX = """
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: apps, namespace: flux-system}
    spec: {interval: 1m, prune: true, path: ./apps, targetNamespace: ml, sourceRef: {kind: GitRepository, name: a}}
"""
ARGO = """
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: apps, namespace: argocd}
    spec:
      project: default
      source: {repoURL: "https://git.example.com/a.git", path: apps}
      destination: {name: in-cluster, namespace: ml}
"""


@pytest.mark.parametrize(
    ("scope", "item", "expected"),
    [
        ({"namespaces": ["m*"]}, pod(), [LACKS]),
        ({"namespaces": ["other"]}, pod(), []),
        ({"namespaces": ["m*"], "exceptNamespaces": ["ml"]}, pod(), []),
        ({"exceptWorkloads": ["ml/Pod/p*"]}, pod(), []),
        ({"exceptWorkloads": ["Pod/p"]}, pod(namespace=None), []),
        ({"exceptWorkloads": ["other/Pod/p"]}, pod(), [LACKS]),
        ({"appliesTo": "devices"}, pod(container({"rdma/hca": 1})), []),
        ({"appliesTo": "devices"}, pod(), [LACKS]),
        ({}, pod(namespace=None), [LACKS]),
        ({"exceptNamespaces": ["kube-system"]}, pod(namespace=None), [f"warning: {LACKS}"]),
        ({"severity": "note"}, pod(), [f"note: {LACKS}"]),
    ],
)
def test_scope(tmp_path, scope, item, expected):
    assert said(judge(tmp_path, scope | LABEL, item)) == expected


@pytest.mark.parametrize("namespace", [None, "${TEAM}"])
def test_an_unknown_namespace_is_unchecked(tmp_path, namespace):
    report = judge(tmp_path, {"namespaces": ["ml"], **LABEL}, pod(namespace=namespace))
    assert said(report) == []
    assert gaps(report) == [
        "policy.p.requiredLabels: it is broken if it applies, but the workload's namespace is not stated"
    ]


@pytest.mark.parametrize(
    "files", [{"apps/kustomization.yaml": "namespace: ml\nresources: [job.yaml]\n"}, {"f.yaml": FLUX}, {"a.yaml": ARGO}]
)
def test_the_namespace_that_deploys_a_custom_resource(tmp_path, files):
    job = deployment(1, namespace=None, kind="Rollout") | {"apiVersion": "argoproj.io/v1alpha1"}
    report = judge(tmp_path, {"namespaces": ["ml"], **LABEL}, files=files | {"apps/job.yaml": text(job)})
    assert said(report) == ["Rollout d lacks the label team"]


@pytest.mark.parametrize("has_tool", [True, False])
def test_an_overlays_image_counts_and_is_doubted_without_kustomize(tmp_path, monkeypatch, has_tool):
    monkeypatch.setenv("PATH", os.path.dirname(find_program("kustomize")) if has_tool else "")
    files = {"kustomization.yaml": "resources: [input.yaml]\nimages: [{name: a, newTag: '2'}]\n"}
    report = judge(tmp_path, {"pinImages": "tag"}, pod(container(image="a")), files=files)
    assert said(report) == ([] if has_tool else ["warning: a has no tag, which means latest"])


def test_a_rendered_chart_is_judged_and_summed_in_its_releases_namespace(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(find_program("helm")))
    files = {
        "a.yaml": ARGO,
        "apps/Chart.yaml": "apiVersion: v2\nname: a\nversion: 1.0.0\n",
        "apps/values.yaml": "replicas: 4\n",
        "apps/templates/d.yaml": text(deployment("N", namespace=None)).replace('"N"', "{{ .Values.replicas }}"),
    }
    report = judge(tmp_path, {"namespaces": ["ml"], "maxDevicesPerNamespace": 4}, pod(), files=files)
    assert said(report) == ["namespace ml asks for 5 devices in all, and the most is 4"]
    assert breaches(report)[0]["path"] == "apps/values.yaml"


def test_a_chart_may_render_a_kind_that_the_config_adds(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(find_program("helm")))
    kinds = {"example.com/Trainer": [{"template": "spec.template"}]}
    files = {
        CONFIG: json.dumps({"workloads": kinds, "policy": {"p": LABEL}}),
        "a.yaml": ARGO,
        "apps/Chart.yaml": "apiVersion: v2\nname: a\nversion: 1.0.0\n",
        "apps/templates/t.yaml": text(deployment(1, kind="Trainer") | {"apiVersion": "example.com/v1"}),
    }
    assert said(validate(tmp_path, files)) == ["Trainer d lacks the label team"]


def test_a_chart_from_elsewhere_is_unchecked(tmp_path):
    files = {"a.yaml": ARGO.replace("path: apps", "chart: vllm, targetRevision: 1.0.0")}
    assert gaps(judge(tmp_path, LABEL, files=files)) == ["policy: the pods of a chart that was not rendered"]
    assert gaps(judge(tmp_path, {"namespaces": ["other"], **LABEL}, files=files)) == []


def test_generated_files_are_exempt_until_they_are_edited(tmp_path):
    tree = generate(tmp_path, (FIXTURES / "specs/ascend.yaml").read_text())
    policy = {"forbidDeviceBypass": True, "pinImages": "digest", **LABEL}
    report = judge(tmp_path, policy)
    assert (said(report), gaps(report)) == ([], [])
    plugin = next(path for path in sorted(tree.rglob("*.yaml")) if "privileged: true" in path.read_text())
    plugin.write_text(plugin.read_text() + "# edited\n")
    assert {item["path"] for item in breaches(judge(tmp_path, policy))} == {str(plugin.relative_to(tmp_path))}


def fleet(**policy):
    clusters = {name: {"paths": ["apps"], "spec": f"{name}.yaml"} for name in ("lab", "prod")}
    return {
        CONFIG: json.dumps({"clusters": clusters, "policy": {"p": policy}}),
        "lab.yaml": SPEC,
        "prod.yaml": SPEC.replace("train:", "huge:", 1),
        "apps/pod.yaml": text(pod()),
    }


def test_clusters(tmp_path):
    files = fleet(clusters=["prod"], **LABEL) | {"other.yaml": SPEC}
    (found,) = breaches(validate(tmp_path, files, "apps"))
    assert found["details"][-1] == {"label": "clusters", "text": "prod"}
    reports = [validate(tmp_path, {}, "apps", "--spec", f"{name}.yaml") for name in ("prod", "lab", "other")]
    assert [(len(said(report)), len(gaps(report))) for report in reports] == [(1, 0), (0, 0), (0, 1)]


def test_a_pool_must_be_in_one_of_the_policys_clusters(tmp_path):
    assert said(validate(tmp_path, fleet(forbiddenPools=["huge"]), CONFIG)) == []
    assert said(validate(tmp_path, fleet(forbiddenPools=["huge"], clusters=["lab"]), CONFIG)) == [
        "no pool is called huge"
    ]


@pytest.mark.parametrize(
    ("line", "expected", "hint"),
    [
        ("maxDevicePerPod: 1", ("invalid-config", "error", 5), "did you mean maxDevicesPerPod?"),
        ("pinImages: digests", ("invalid-config", "error", 16), "did you mean digest?"),
        ("allowedRegistries: ['https://a.io']", ("invalid-config", "error", 25), "use a host and maybe a path"),
        ("allowedPools: [notebook, '*']", ("invalid-policy", "error", 20), "did you mean notebooks?"),
        ("clusters: [lba]", ("invalid-policy", "error", 16), "did you mean lab?"),
        ("maxDevicesPerPod: {nvidia.com/gpus: 1}", ("invalid-policy", "error", 24), "did you mean nvidia.com/gpu?"),
        ("forbiddenResources: [example.com/fpga]", ("invalid-policy", "warning", 26), "name a resource that plan"),
        ("forbiddenResources: [nvida.com/*]", ("invalid-policy", "warning", 26), "did you mean nvidia.com?"),
        ("forbiddenResources: [cpu]", ("invalid-policy", "error", 26), "name a device's resource"),
        ("namespaces: [reserch, team-b]", ("invalid-policy", "warning", 18), "did you mean research?"),
    ],
)
def test_mistakes(tmp_path, line, expected, hint):
    config = f"policy:\n  p:\n    {line}\n    forbidDeviceBypass: true\n"
    config += "clusters: {lab: {paths: [apps], spec: .s.yaml}}\n"
    apps = text(pod(namespace="research"), pod(namespace="team-a"))
    found = validate(tmp_path, {CONFIG: config, ".s.yaml": SPEC, "apps/a.yaml": apps})["findings"]
    found = [item for item in found if item["path"] == CONFIG]
    assert places(found) == [(*expected[:2], 3, expected[2])]
    assert found[0]["hint"].startswith(hint)


def test_a_policy_without_a_rule(tmp_path):
    assert said(judge(tmp_path, {"requireQueue": False}, pod())) == ["warning: policy p has no rule"]


@pytest.mark.parametrize(
    ("changed", "content"),
    [
        ("b/d.yaml", text(deployment(2, {"habana.ai/gaudi": 1}, "small", None))),
        ("b/kustomization.yaml", "namespace: ml\nresources: [d.yaml, ../c]\n"),
    ],
)
def test_a_changed_file_is_summed_with_the_rest_of_its_namespace(tmp_path, changed, content):
    files = {
        CONFIG: "policy: {p: {maxDevicesPerNamespace: 4}}\n",
        "a/d.yaml": text(deployment(3, {"habana.ai/gaudi": 1})),
        "b/d.yaml": text(deployment(1, {"habana.ai/gaudi": 1}, "small", None)),
        "b/kustomization.yaml": "namespace: ml\nresources: [d.yaml]\n",
        "c/p.yaml": text(pod(namespace=None)),
        "c/kustomization.yaml": "resources: [p.yaml]\n",
    }
    write(tmp_path, files)
    for command in ("init -q", "add .", "-c user.name=t -c user.email=t@example.com commit -qm first"):
        subprocess.run(["git", *command.split()], cwd=tmp_path, check=True)
    assert said(validate(tmp_path, {}, changed)) == []
    assert said(validate(tmp_path, {changed: content}, changed)) == [
        "namespace ml asks for 5 devices in all, and the most is 4"
    ]


def test_a_suppression_finds_the_object_that_a_kustomization_renames(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(find_program("kustomize")))
    entry = {"rule": "policy-label", "object": "ml/Pod/new-p", "reason": "old"}
    files = {
        CONFIG: json.dumps({"policy": {"p": LABEL}, "suppressions": [entry]}),
        "kustomization.yaml": "namePrefix: new-\nnamespace: ml\nresources: [p.yaml]\n",
        "p.yaml": text(pod(namespace=None)),
    }
    assert validate(tmp_path, files)["findings"] == []
