import shutil

import pytest

from tests.support import findings, places

JOB = """\
apiVersion: batch/v1
kind: Job
metadata: {name: train, namespace: ml}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: train:1
          securityContext: {capabilities: {add: [IPC_LOCK]}}
      hostIPC: true
"""
PLAIN = JOB.partition("          securityContext")[0]
APPLICATION = """\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: ml, namespace: argocd}
spec:
  project: default
  source: {repoURL: "https://example.com/charts", chart: tools, targetRevision: 1.0.0}
  destination: {server: "https://kubernetes.default.svc", namespace: ml}
  syncPolicy:
    syncOptions: [CreateNamespace=true]
    managedNamespaceMetadata:
      labels: {pod-security.kubernetes.io/enforce: baseline}
"""
WEBHOOK = """\
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: hardener}
webhooks:
  - name: harden.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: "https://harden.example.com"}
    rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
"""


def namespace(**modes):
    labels = ", ".join(f"pod-security.kubernetes.io/{mode.replace('_', '-')}: {level}" for mode, level in modes.items())
    return f"apiVersion: v1\nkind: Namespace\nmetadata: {{name: ml, labels: {{{labels}}}}}\n"


def severities(folder, files, *flags):
    return [item["severity"] for item in findings(folder, files, *flags) if item["rule"] == "pod-security"]


def test_one_finding_at_the_first_offending_field(tmp_path):
    found = findings(tmp_path, {"job.yaml": JOB, "ns.yaml": namespace(enforce="baseline", warn="restricted")})
    assert places(found) == [("pod-security", "error", 11, 50)]
    assert found[0]["message"] == (
        "namespace ml refuses the pods of Job train at the level baseline: non-default capabilities and host namespaces"
    )


@pytest.mark.parametrize(
    ("modes", "expected"),
    [
        ({"enforce": "restricted"}, ["error"]),
        ({"enforce": "baseline", "warn": "restricted"}, ["warning"]),
        ({"audit": "restricted"}, ["note"]),
        ({"enforce": "baseline"}, []),
        ({"enforce": "privileged"}, []),
    ],
)
def test_the_mode_sets_the_severity(tmp_path, modes, expected):
    assert severities(tmp_path, {"job.yaml": PLAIN, "ns.yaml": namespace(**modes)}) == expected


def test_the_version_is_the_labels_or_the_servers(tmp_path):
    job = PLAIN + "          livenessProbe: {tcpSocket: {host: db, port: 1}}\n"
    files = {"job.yaml": job, "ns.yaml": namespace(enforce="baseline")}
    assert severities(tmp_path, files) == ["error"]
    assert severities(tmp_path, files, "--kube-version", "1.33") == []
    assert severities(tmp_path, files | {"ns.yaml": namespace(enforce="baseline", enforce_version="v1.33")}) == []
    assert severities(tmp_path, files | {"job.yaml": JOB}, "--kube-version", "1.22") == []


def test_argo_cd_labels_the_namespace_of_its_own_cluster(tmp_path):
    assert severities(tmp_path, {"job.yaml": JOB, "app.yaml": APPLICATION}) == ["error"]
    for old, new in (("kubernetes.default.svc", "far.example.com"), ("CreateNamespace=true", "Prune=false")):
        assert severities(tmp_path, {"job.yaml": JOB, "app.yaml": APPLICATION.replace(old, new)}) == []


@pytest.mark.parametrize(("folder", "expected"), [("a", ["error"]), ("a/apps", ["warning"]), ("b", []), ("c", [])])
def test_of_two_namesakes_the_nearer_counts(tmp_path, folder, expected):
    files = {"a/ns.yaml": namespace(enforce="baseline"), "b/ns.yaml": namespace(), f"{folder}/job.yaml": JOB}
    assert severities(tmp_path, files) == expected


def test_inputs_for_several_clusters_tie_only_what_is_together(tmp_path):
    settings = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, namespace: ml}\n"
    files = {"a/ns.yaml": namespace(enforce="baseline"), "a/map.yaml": settings, "b/job.yaml": JOB}
    assert severities(tmp_path, files) == ["error"]
    files["b/map.yaml"] = settings + "data: {a: b}\n"
    assert severities(tmp_path, files) == ["warning"]
    assert severities(tmp_path, files | {"a/apps/job.yaml": JOB.replace("train", "tune")}) == ["error", "warning"]


def test_a_webhook_may_fill_in_what_is_missing(tmp_path):
    files = {"ns.yaml": namespace(enforce="restricted"), "hook.yaml": WEBHOOK}
    assert severities(tmp_path, files | {"job.yaml": PLAIN}) == ["warning"]
    assert severities(tmp_path, files | {"job.yaml": JOB}) == ["error"]


def test_a_controller_may_fill_in_what_is_missing(tmp_path):
    service = """
        apiVersion: serving.knative.dev/v1
        kind: Service
        metadata: {name: model, namespace: ml}
        spec: {template: {spec: {containers: [{image: "model:1"}]}}}
    """
    assert severities(tmp_path, {"a.yaml": service, "ns.yaml": namespace(enforce="restricted")}) == ["warning"]


def test_an_invalid_object_draws_only_its_own_error(tmp_path):
    files = {"job.yaml": JOB.replace("Never", "[]"), "ns.yaml": namespace(enforce="baseline")}
    assert [item["rule"] for item in findings(tmp_path, files)] == ["wrong-type"]


@pytest.mark.skipif(not shutil.which("helm"), reason="needs helm")
@pytest.mark.parametrize(
    ("volume", "rule"), [("hostPath: {path: /dev}", "pod-security"), ("emptyDir: {}", "nvidia-pod-security")]
)
def test_a_rendered_operator_draws_one_finding(tmp_path, volume, rule):
    release = """
        apiVersion: helm.toolkit.fluxcd.io/v2
        kind: HelmRelease
        metadata: {name: gpu-operator, namespace: ml}
        spec:
          interval: 1h
          chart: {spec: {chart: ./gpu-operator, sourceRef: {kind: GitRepository, name: flux-system}}}
    """
    files = {
        ".git/HEAD": "",
        "apps/ns.yaml": namespace(enforce="baseline"),
        "apps/release.yaml": release,
        "gpu-operator/Chart.yaml": "apiVersion: v2\nname: gpu-operator\nversion: 1.0.0\n",
        "gpu-operator/templates/job.yaml": f"{PLAIN}      volumes: [{{name: dev, {volume}}}]\n",
    }
    assert [item["rule"] for item in findings(tmp_path, files) if "pod-security" in item["rule"]] == [rule]
