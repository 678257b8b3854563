"""Pods inside custom resources, through the real command."""

import copy
import json

import pytest

from gitops_accel.source.parser import parse
from tests.support import findings, places

POD = "{spec: {containers: [{name: a, image: a, FIELD}]}}"
OWNERS = {
    "graphcore.ai/v1alpha1 IPUJob": f"jobInstances: 1, ipusPerJobInstance: '1', workers: {{template: {POD}}}",
    "batch.volcano.sh/v1alpha1 Job": f"tasks: [{{name: a, replicas: 1, template: {POD}}}]",
    "kubeflow.org/v2beta1 MPIJob": f"mpiReplicaSpecs: {{Worker: {{template: {POD}}}}}",
    "ray.io/v1 RayJob": f"submitterPodTemplate: {POD}",
    "jobset.x-k8s.io/v1alpha2 JobSet": f"replicatedJobs: [{{template: {{spec: {{template: {POD}}}}}}}]",
    "leaderworkerset.x-k8s.io/v1 LeaderWorkerSet": f"leaderWorkerTemplate: {{workerTemplate: {POD}}}",
    "argoproj.io/v1alpha1 Rollout": f"template: {POD}",
    "serving.knative.dev/v1 Service": "template: {spec: {timeoutSeconds: 9, containers: "
    "[{image: a, readinessProbe: {tcpSocket: {port: 0}}, FIELD}]}}",
    "serving.kserve.io/v1beta1 InferenceService": "predictor: {timeout: 9, model: {modelFormat: {name: a}, FIELD}}",
    "serving.kserve.io/v1alpha1 ServingRuntime": "containers: [{args: ['{{.Name}}'], FIELD}]",
    "trainer.kubeflow.org/v1alpha1 TrainJob": "runtimeRef: {name: a}, trainer: {numNodes: 2, FIELD}",
    "argoproj.io/v1alpha1 CronWorkflow": "workflowSpec: {nodeSelector: {a: '{{workflow.parameters.a}}'}, templates: "
    "[{name: a, activeDeadlineSeconds: '9', script: {source: a, volumeMounts: [{name: b, mountPath: /b}], "
    "imagePullPolicy: '{{inputs.parameters.a}}', FIELD}}]}",
}


def manifest(owner, field):
    api_version, kind = owner.split()
    spec = OWNERS[owner].replace("FIELD", field)
    if kind == "TrainJob":
        spec = spec.replace("resources:", "resourcesPerNode:")
    return f"apiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: a}}\nspec: {{{spec}}}\n"


@pytest.mark.parametrize("owner", OWNERS)
def test_what_controllers_fill_in_raises_no_alarm(owner, tmp_path):
    assert findings(tmp_path, manifest(owner, "resources: {limits: {nvidia.com/gpu: 1}}")) == []


@pytest.mark.parametrize("owner", OWNERS)
@pytest.mark.parametrize(
    ("field", "rule", "at"),
    [
        ("resources: {limits: {nvidia.com/gpus: 1}}", "unknown-resource-name", "nvidia.com/gpus"),
        ("resources: {limit: {cpu: 1}}", "unknown-field", "limit:"),
        ("env: [{name: A, value: 17}]", "wrong-type", "17"),
        ("ports: [{containerPort: 70000}]", "invalid-value", "70000"),
    ],
)
def test_each_layer_of_pod_checks_reports_once_at_the_mistake(owner, field, rule, at, tmp_path):
    text = manifest(owner, field)
    assert places(findings(tmp_path, text)) == [(rule, "error", 4, text.splitlines()[3].index(at) + 1)]


def test_messages_name_the_path_in_the_file(tmp_path):
    (found,) = findings(tmp_path, manifest("trainer.kubeflow.org/v1alpha1 TrainJob", "resources: {limit: {}}"))
    assert found["message"] == "unknown field limit in spec.trainer.resourcesPerNode"


def test_an_inherited_mistake_is_reported_once(tmp_path):
    text = """
        apiVersion: argoproj.io/v1alpha1
        kind: Workflow
        metadata: {name: a}
        spec:
          tolerations: [{key: a, value: 1}]
          templates: [{name: a, container: {image: a}}, {name: b, container: {image: b}}]
    """
    (found,) = findings(tmp_path, text)
    assert places([found]) == [("wrong-type", "error", 5, 33)]
    assert found["message"].startswith("spec.tolerations[0].value must be a string")


def paths(value, path=()):
    for key, item in value.items() if type(value) is dict else enumerate(value) if type(value) is list else ():
        yield (*path, key)
        yield from paths(item, (*path, key))


@pytest.mark.parametrize("owner", OWNERS)
def test_no_shape_crashes_a_check(owner, tmp_path):
    (valid,) = parse(manifest(owner, "resources: {limits: {cpu: 1}}")).documents
    mutants = []
    for *parents, key in paths(valid["spec"], ("spec",)):
        for wrong in (None, 7, "a", [None, 7], {"a": []}):
            mutants.append(holder := copy.deepcopy(valid))
            for parent in parents:
                holder = holder[parent]
            holder[key] = wrong
    assert findings(tmp_path, "\n---\n".join(map(json.dumps, mutants)))


def test_a_crd_at_hand_decides_which_fields_exist(tmp_path):
    crd = """
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: rollouts.argoproj.io}
        spec:
          group: argoproj.io
          scope: Namespaced
          names: {kind: Rollout, plural: rollouts}
          versions:
            - name: v1alpha1
              served: true
              storage: true
              schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
    """
    text = manifest("argoproj.io/v1alpha1 Rollout", "novelty: 1, stdin: 7")
    assert [item["rule"] for item in findings(tmp_path, {"crd.yaml": crd, "input.yaml": text})] == ["wrong-type"]
