"""Hand-written Kueue objects, and the workloads that name them."""

import json
import subprocess

import pytest

from tests.support import SHARED, findings, needs_shared, places, run, write

API, LABEL, GPU = "kueue.x-k8s.io/v1beta2", "kueue.x-k8s.io/queue-name", "nvidia.com/gpu"
QUEUED = {"labels": {LABEL: "jobs"}}
TAINT = {"key": "dedicated", "value": "training", "effect": "NoSchedule"}
POOL = "gitops-accel/pool"
SPEC = """
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm}
    pools:
      train: {accelerator: nvidia, nodes: 2, devices: 8, taints: ["dedicated=training:NoSchedule"]}
      infer: {accelerator: nvidia, nodes: 2, devices: 2}
"""


def thing(api, kind, name, spec, **metadata):
    return {"apiVersion": api, "kind": kind, "metadata": {"name": name, **metadata}, "spec": spec}


def flavor(name="a", **spec):
    return thing(API, "ResourceFlavor", name, spec)


def group(*flavors, covered=(GPU,), **quota):
    resources = [{"name": name, "nominalQuota": 8, **quota} for name in covered]
    return {"coveredResources": covered, "flavors": [{"name": name, "resources": resources} for name in flavors or "a"]}


def queue(*groups, name="team", **spec):
    return thing(API, "ClusterQueue", name, {"namespaceSelector": {}, "resourceGroups": groups or [group()], **spec})


def local(name="jobs", to="team", namespace="ml"):
    return thing(API, "LocalQueue", name, {"clusterQueue": to}, namespace=namespace)


def template(limits=None, metadata=None, restart="Never", **pod):
    container = {"name": "main", "image": "trainer:1", "resources": {"limits": limits or {GPU: 4}}}
    return {"metadata": metadata or {}, "spec": {"restartPolicy": restart, "containers": [container], **pod}}


def job(pods=1, top=QUEUED, **pod):
    return thing("batch/v1", "Job", "train", {"parallelism": pods, "template": template(**pod)}, namespace="ml", **top)


def standing(kind, top, labels):
    pod = template(metadata={"labels": {"app": "a", **labels}}, restart="Always")
    spec = {"selector": {"matchLabels": {"app": "a"}}, "template": pod} | (
        {} if kind == "DaemonSet" else {"replicas": 3}
    )
    return thing("apps/v1", kind, "serve", spec, namespace="ml", **top)


def pytorch(workers=1):
    roles = {"Master": {"replicas": 1, "template": template()}, "Worker": {"replicas": workers, "template": template()}}
    return thing("kubeflow.org/v1", "PyTorchJob", "train", {"pytorchReplicaSpecs": roles}, namespace="ml", **QUEUED)


def config(**settings):
    text = json.dumps({"apiVersion": "config.kueue.x-k8s.io/v1beta2", "kind": "Configuration", **settings})
    data = {"controller_manager_config.yaml": text}
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "kueue-manager-config"}, "data": data}


def release(version="0.19.2"):
    chart = {"chart": "kueue", "version": version, "sourceRef": {"kind": "HelmRepository", "name": "kueue"}}
    return thing("helm.toolkit.fluxcd.io/v2", "HelmRelease", "kueue", {"interval": "1h", "chart": {"spec": chart}})


@pytest.fixture
def said(tmp_path):
    """Each finding's rule, severity, and the line that it points at."""

    def check(*objects, flags=(), spec=None):
        text = "\n---\n".join(json.dumps(item, indent=1) for item in objects)
        lines = [line.strip(" ,{[").replace('"', "") for line in text.splitlines()]
        found = findings(tmp_path, text, *flags, spec=spec)
        return [(item["rule"].removeprefix("kueue-"), item["severity"], lines[item["line"] - 1]) for item in found]

    return check


@pytest.mark.parametrize(
    ("item", "line"),
    [
        (queue(group() | {"coveredResources": ["cpu"]}), f"name: {GPU}"),
        (queue(group() | {"coveredResources": [GPU, "cpu"]}), "resources: "),
        (queue(group(), group(covered=["cpu"])), "name: a"),
        (queue(group(), group("b")), GPU),
        (queue(group(nominalQuota=-1)), "nominalQuota: -1"),
        (queue(group(borrowingLimit=1)), "borrowingLimit: 1"),
        (queue(group(lendingLimit=9), cohortName="all"), "lendingLimit: 9"),
        (queue(preemption={"borrowWithinCohort": {"policy": "LowerPriority"}}), "policy: LowerPriority"),
        (queue(flavorFungibility={"preference": "BorrowingOverPreemption"}), "preference: BorrowingOverPreemption"),
        (queue(admissionChecksStrategy={"admissionChecks": [{"name": "x", "onFlavors": ["b"]}]}), "b"),
        (queue(fairSharing={"weight": "1n"}), "weight: 1n"),
        (queue(namespaceSelector={"matchExpressions": [{"key": "a", "operator": "In"}]}), "operator: In"),
        (flavor(nodeLabels={"a": "b c"}), "a: b c"),
        (flavor(topologyName="racks"), "topologyName: racks"),
        (flavor(nodeTaints=[TAINT | {"effect": "Never"}]), "effect: Never"),
        (flavor(tolerations=[TAINT | {"operator": "Exists"}]), "value: training"),
        (flavor(tolerations=[TAINT | {"tolerationSeconds": 5}]), "tolerationSeconds: 5"),
    ],
)
def test_what_the_webhook_refuses(said, item, line):
    assert said(item) == [("object-refused", "error", line.strip())]


def test_versions(said):
    assert said(queue(group(borrowingLimit=1), cohort="all")) == [("version", "error", "cohort: all")]
    assert said(queue(group(borrowingLimit=1), cohort="all") | {"apiVersion": "kueue.x-k8s.io/v1beta1"}) == []
    old = queue(flavorFungibility={"whenCanBorrow": "Borrow"})
    assert said(old) == [("version", "error", "whenCanBorrow: Borrow")]
    assert said(flavor(), release("0.14.1")) == [("version", "error", f"apiVersion: {API}")]
    assert ("version", "warning", "chart: kueue") in said(release(), flags=("--kube-version", "1.28"))


def test_names_that_lead_nowhere(said):
    assert said(flavor(), queue(), local(), job()) == []
    assert said(job()) == said(local()) == said(queue()) == []
    assert said(flavor("b"), queue()) == [("missing-object", "warning", "name: a")]
    assert said(queue(), local(to="taem")) == [("missing-object", "warning", "clusterQueue: taem")]
    for other in (local("other"), local(namespace="elsewhere"), local("other", to="jobs")):
        assert said(other, job()) == [("missing-object", "warning", f"{LABEL}: jobs")]


def test_namespace_selector(said):
    def selecting(key):
        return queue(namespaceSelector={"matchLabels": {key: "web"}})

    namespace = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "ml"}}
    at = "clusterQueue: team"
    assert said(selecting("kubernetes.io/metadata.name"), local()) == [("namespace-selector", "error", at)]
    assert said(selecting("team"), local()) == []
    assert said(selecting("team"), local(), namespace) == [("namespace-selector", "warning", at)]
    lender = queue(namespaceSelector=None, cohortName="all")
    assert said(lender) == []
    assert said(lender, local()) == [("namespace-selector", "warning", at)]


def test_where_the_label_counts(said):
    misplaced = [("queue-label", "warning", f"{LABEL}: jobs")]
    cron = {"schedule": "0 * * * *", "jobTemplate": {"spec": {"template": template()}}}
    assert said(job(top={}, metadata=QUEUED)) == misplaced
    assert said(thing("batch/v1", "CronJob", "nightly", cron, **QUEUED)) == misplaced
    assert said(standing("DaemonSet", QUEUED, {})) == misplaced
    assert said(standing("StatefulSet", {}, QUEUED["labels"])) == []
    annotated = job(top={"annotations": QUEUED["labels"]})
    assert said(annotated, release()) == misplaced
    assert said(annotated) == [("queue-label", "note", f"{LABEL}: jobs")]
    assert said(pytorch(), release()) == misplaced
    assert said(pytorch()) == said(pytorch(), config(integrations={"frameworks": ["kubeflow.org/pytorchjob"]})) == []


@pytest.mark.parametrize(
    ("settings", "severity"),
    [
        (None, "warning"),
        ({}, "error"),
        ({"excludeResourcePrefixes": ["cpu"]}, None),
        ({"quotaCheckStrategy": "IgnoreUndeclared"}, None),
        ({"transformations": [{"input": "cpu", "strategy": "Replace"}]}, None),
    ],
)
def test_a_configuration_in_view_settles_an_uncovered_request(said, settings, severity):
    extra = [] if settings is None else [config(resources=settings)]
    found = said(queue(), local(), job(limits={GPU: 1, "cpu": 2}), *extra)
    assert found == ([("resource-not-covered", severity, "cpu: 2")] if severity else [])


def test_quota_and_borrowing(said):
    def over(severity):
        return [("exceeds-quota", severity, "parallelism: 3")]

    assert said(queue(), local(), job(2)) == []
    assert said(queue(), local(), job(3)) == said(queue(group("a", "b")), local(), job(3)) == over("error")
    assert said(queue(), local(), job(limits={GPU: 9})) == [("exceeds-quota", "error", f"{GPU}: 9")]
    assert said(queue(group(borrowingLimit=3), cohortName="all"), local(), job(3)) == over("error")
    assert said(queue(group(borrowingLimit=4), cohortName="all"), local(), job(3)) == []
    assert said(queue(cohortName="all"), local(), job(3)) == []
    lender = queue(group(lendingLimit=3), name="other", cohortName="all")
    assert said(queue(cohortName="all"), lender, local(), job(3)) == over("warning")
    partial = QUEUED | {"annotations": {"kueue.x-k8s.io/job-min-parallelism": "2"}}
    assert said(queue(), local(), job(3, partial)) == said(queue(), local(), standing("Deployment", QUEUED, {})) == []
    assert said(queue(), local(), pytorch(2)) == [("exceeds-quota", "error", "replicas: 2")]
    assert said(queue(group("a", "b")), local(), pytorch(2)) == []


def test_flavors_against_the_pod(said):
    rest = (queue(), local())
    assert said(flavor(nodeLabels={"gpu": "a100"}), *rest, job(nodeSelector={"zone": "b"})) == []
    found = said(flavor(nodeLabels={"gpu": "a100"}), *rest, job(nodeSelector={"gpu": "l4"}))
    assert found == [("no-flavor", "error", "gpu: l4")]
    assert said(flavor(nodeTaints=[TAINT]), *rest, job()) == [("no-flavor", "error", f"{LABEL}: jobs")]
    assert said(flavor(nodeTaints=[TAINT], tolerations=[TAINT]), *rest, job()) == []


def test_a_flavors_tolerations_and_labels_reach_the_pod(said):
    def rules(*objects):
        return [item[:2] for item in said(*objects, spec=SPEC)]

    train, infer = {POOL: "train"}, {POOL: "infer"}
    assert rules(job(top={})) == [("untolerated-taint", "error")]
    assert rules(job()) == rules(queue(), local(), job()) == []
    assert rules(flavor(nodeLabels=train, tolerations=[TAINT]), queue(), local(), job()) == []
    assert rules(flavor(nodeLabels=train), queue(), local(), job()) == [("untolerated-taint", "error")]
    # The toleration is on the flavor of the pool that is too small.
    crossed = (flavor(nodeLabels=train), flavor("b", nodeLabels=infer, tolerations=[TAINT]))
    assert rules(*crossed, queue(group("a", "b", nominalQuota=4)), local(), job()) == [("no-flavor", "error")]


@pytest.mark.parametrize("changed", ["job", "queue", "flavor"])
def test_the_hook_follows_the_chain_of_queues(tmp_path, changed):
    chain = {"flavor": flavor(nodeTaints=[TAINT]), "queue": queue(), "local": local(), "job": job()}
    write(tmp_path, {f"{name}/it.yaml": json.dumps(item, indent=1) for name, item in chain.items()})
    for command in (["init", "-q"], ["add", "."]):
        subprocess.run(["git", *command], cwd=tmp_path, check=True)
    result = run("validate", "--changed", f"{changed}/it.yaml", "--format", "json", cwd=tmp_path)
    assert [(item["rule"], item["path"]) for item in json.loads(result.out)["findings"]] == [
        ("kueue-no-flavor", "job/it.yaml")
    ]


@needs_shared
def test_a_queue_that_does_not_cover_cpu():
    case = SHARED / "cases/kueue-queue-does-not-cover-cpu"
    bad, good = (json.loads(run("validate", case / name, "--format", "json").out) for name in ("bad.yaml", "good.yaml"))
    assert places(bad["findings"]) == [("kueue-resource-not-covered", "warning", 58, 15)]
    assert good["findings"] == []
