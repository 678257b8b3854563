"""Where each kind keeps its pods, and how many run."""

import json

import pytest

from gitops_accel.core.objects import KubeObject
from gitops_accel.source.data import shipped_path
from gitops_accel.source.document import Source
from gitops_accel.source.schema import violations
from gitops_accel.source.workloads import workloads_in
from tests.support import ROOT, load

POD = "{spec: {containers: [{name: a, image: a}]}}"
TABLE = load(ROOT / "gitops_accel/source/workloads.yaml")[0]
TASKS = "tasks: [{name: a, replicas: 1, template: POD}, {name: b, replicas: 4, template: POD%s}]"
TORCH = "pytorchReplicaSpecs: {Master: {template: POD}, Worker: {replicas: 3, template: POD}}"
RAY = "headGroupSpec: {template: POD}, workerGroupSpecs: [{groupName: g, template: POD, %s}]"
GROUPS = "replicas: 2, leaderWorkerTemplate: {size: 4, workerTemplate: POD%s}"
HEAD = ("head", 1, None)


def workloads(group_kind, spec):
    group, _, kind = group_kind.rpartition("/")
    (root,) = Source("input.yaml", "spec: {" + spec.replace("POD", POD) + "}").documents
    return workloads_in(KubeObject(root, "input.yaml", f"{group}/v1".lstrip("/"), kind))


@pytest.mark.parametrize(
    ("kind", "spec", "expected"),
    [
        ("Pod", "containers: []", [("", 1, None)]),
        ("extensions/Deployment", "template: POD", [("", 1, None)]),
        ("apps/Deployment", "replicas: 0, template: POD", [("", 0, None)]),
        ("apps/StatefulSet", "replicas: '${N}', template: POD", [("", None, None)]),
        ("argoproj.io/Rollout", "workloadRef: {name: a}", []),
        ("batch/Job", "parallelism: 8, completions: 3, template: POD", [("", 3, None)]),
        ("batch/CronJob", "jobTemplate: {spec: {completions: 5, template: POD}}", [("", 1, None)]),
        (
            "graphcore.ai/IPUJob",
            "jobInstances: 3, workersPerJobInstance: '2', workers: {template: POD}",
            [("worker", 6, 2)],
        ),
        ("batch.volcano.sh/Job", TASKS % "", [("a", 1, 1), ("b", 4, 4)]),
        ("batch.volcano.sh/Job", TASKS % ", minAvailable: 2", [("a", 1, 1), ("b", 4, 2)]),
        ("batch.volcano.sh/Job", "minAvailable: 3, " + TASKS % "", [("a", 1, None), ("b", 4, 2)]),
        ("batch.volcano.sh/Job", "minAvailable: 5, " + TASKS % ", minAvailable: 2", [("a", 1, 1), ("b", 4, 4)]),
        ("batch.volcano.sh/CronJob", "jobTemplate: {spec: {" + TASKS % "" + "}}", [("a", 1, 1), ("b", 4, 4)]),
        ("kubeflow.org/PyTorchJob", TORCH, [("Master", 1, 1), ("Worker", 3, 3)]),
        (
            "kubeflow.org/PyTorchJob",
            TORCH + ", elasticPolicy: {minReplicas: 2}",
            [("Master", 1, None), ("Worker", 3, 1)],
        ),
        ("kubeflow.org/TFJob", "tfReplicaSpecs: {PS: {replicas: 2, template: POD}}", [("PS", 2, None)]),
        ("trainer.kubeflow.org/TrainJob", "trainer: {numNodes: 4}", [("trainer", 4, 4)]),
        ("trainer.kubeflow.org/TrainJob", "trainer: {image: a}", [("trainer", None, None)]),
        ("ray.io/RayCluster", RAY % "replicas: 3, numOfHosts: 2", [HEAD, ("g", 6, 2)]),
        ("ray.io/RayJob", "rayClusterSpec: {" + RAY % "minReplicas: 2" + "}", [HEAD, ("g", 2, 1)]),
        ("ray.io/RayService", "rayClusterConfig: {" + RAY % "numOfHosts: 2" + "}", [HEAD, ("g", 0, None)]),
        (
            "jobset.x-k8s.io/JobSet",
            "replicatedJobs: [{name: a, replicas: 2, template: {spec: {parallelism: 4, template: POD}}}]",
            [("a", 8, None)],
        ),
        ("leaderworkerset.x-k8s.io/LeaderWorkerSet", GROUPS % "", [("worker", 8, 4)]),
        (
            "leaderworkerset.x-k8s.io/LeaderWorkerSet",
            GROUPS % ", leaderTemplate: POD",
            [("leader", 2, 1), ("worker", 6, 3)],
        ),
        ("serving.kserve.io/InferenceService", "predictor: {minReplicas: 2, model: {}}", [("predictor", 2, None)]),
        ("argoproj.io/Workflow", "templates: [{name: a, dag: {}}, {name: b, script: {}}]", [("b", None, None)]),
    ],
)
def test_roles_replicas_and_gangs(kind, spec, expected):
    assert [(item.role, item.replicas, item.gang) for item in workloads(kind, spec)] == expected


def test_a_daemon_set_runs_per_node():
    (found,) = workloads("apps/DaemonSet", "template: POD")
    assert (found.per_node, found.replicas, found.replicas_field) == (True, None, None)


def test_replicas_field_is_the_number_that_decides():
    (found,) = workloads("batch/Job", "parallelism: 8, completions: 3, template: POD")
    assert found.replicas_field.dotted == "spec.completions"


@pytest.mark.parametrize(
    ("template", "others", "selector", "is_open"),
    [
        ("", "", {"a": "b"}, False),
        ("nodeSelector: {c: d}", "", {"c": "d"}, False),
        ("nodeSelector: {c: d, e: '{{inputs.parameters.e}}'}", "", {"c": "d"}, True),
        ("podSpecPatch: '{}'", "", {"a": "b"}, True),
        ("", "{name: main, dag: {}, nodeSelector: {c: d}}", {}, True),
    ],
)
def test_placement_of_a_workflow_step(template, others, selector, is_open):
    spec = f"nodeSelector: {{a: b}}, templates: [{{container: {{image: a}}, {template}}}, {others}]"
    (found,) = workloads("argoproj.io/Workflow", spec)
    assert (found.spec["nodeSelector"].mapping, found.open) == (selector, is_open)


def test_the_table_has_the_format_that_users_write():
    with open(shipped_path("schemas", "config.schema.json"), encoding="utf-8") as file:
        schema = json.load(file)
    (root,) = Source("config", json.dumps({"workloads": TABLE})).documents
    assert [item.message for item in violations(root, schema)] == []
