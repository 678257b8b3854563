"""Pods and metadata: each case names the one error that it draws, and the real server agrees."""

import pytest

from gitops_accel.cluster.version import Version
from gitops_accel.pipeline.checking.validate import validate_sources
from gitops_accel.rules.server.pod import POD_TEMPLATE
from gitops_accel.rules.server.table import Review
from gitops_accel.source.document import Source
from gitops_accel.source.parser import parse
from gitops_accel.source.writer import dump
from tests.differential.verdicts import ACCEPTED, Server

BAD, MISSING, CLASH = "invalid-value", "missing-field", "conflicting-fields"
TWICE, DANGLING = "duplicate-value", "dangling-reference"
APPARMOR = "container.apparmor.security.beta.kubernetes.io"
VOLUME = "volumes: [{name: v, emptyDir: {}}]"
RESIZE = "resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]"
CONFINED = "securityContext: {appArmorProfile: {type: RuntimeDefault}}"
CLAIMS = "resourceClaims: [{name: g, resourceClaimName: g}]"
OWNER = "apiVersion: v1, kind: Pod, name: a, controller: true"
SELECTS = "labelSelector: {matchLabels: {app: a}}, matchLabelKeys: [app], topologyKey: z"
SPREAD = f"topologySpreadConstraints: [{{maxSkew: 1, whenUnsatisfiable: DoNotSchedule, {SELECTS}}}]"
AFFINITY = f"affinity: {{podAffinity: {{requiredDuringSchedulingIgnoredDuringExecution: [{{{SELECTS}}}]}}}}"


def flow(text):
    return parse(f"{{{text}}}").documents[0]


def pod(container="", spec="", metadata=""):
    spec = {"containers": [{"name": "a", "image": "a:1", **flow(container)}], **flow(spec)}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a", **flow(metadata)}, "spec": spec}


def template(container="", spec="", metadata=""):
    inner = {key: pod(container, spec, metadata)[key] for key in ("metadata", "spec")}
    return {"apiVersion": "v1", "kind": "PodTemplate", "metadata": {"name": "a"}, "template": inner}


def named(kind, metadata, rest=""):
    api_version, _, kind = kind.rpartition("/")
    return {"apiVersion": api_version, "kind": kind, "metadata": flow(metadata), **flow(rest)}


def divisor(resource, amount):
    return pod(f"env: [{{name: A, valueFrom: {{resourceFieldRef: {{resource: {resource}, divisor: {amount}}}}}}}]")


def init(fields):
    return pod(spec=f"initContainers: [{{name: b, image: 'b:1', {fields}}}]")


ROLE, LEASE = "rbac.authorization.k8s.io/v1/ClusterRole", "coordination.k8s.io/v1/Lease"
# An object, the rule that it draws, and a part of the message.
REFUSED = [
    (named("v1/ConfigMap", "labels: {}"), MISSING, "metadata needs name"),
    (named("v1/ConfigMap", "generateName: a."), BAD, "metadata.generateName"),
    (named("v1/ConfigMap", "name: a, namespace: a.b"), BAD, "metadata.namespace"),
    (named("v1/ConfigMap", "name: a, generation: -1"), BAD, "metadata.generation"),
    (named("v1/ConfigMap", "name: a, finalizers: [hold]"), BAD, "metadata.finalizers[0]"),
    (named("v1/ConfigMap", "name: a, finalizers: [orphan, foregroundDeletion]"), CLASH, "metadata.finalizers"),
    (named("v1/Namespace", "name: a.b"), BAD, "metadata.name"),
    (named("v1/Service", "name: 1a", "spec: {ports: [{port: 80}]}"), BAD, "must start with a letter"),
    (named(ROLE, "name: a/b"), BAD, "metadata.name"),
    (named(ROLE, "name: a, finalizers: [hold]"), BAD, "metadata.finalizers[0]"),
    (named("v1/Node", "name: a, labels: {a: b c}"), "invalid-node-label", "of label a"),
    (pod(metadata=f"ownerReferences: [{{uid: a, {OWNER}}}, {{uid: b, {OWNER}}}]"), CLASH, "[1].controller"),
    (pod("image: ' a'"), BAD, "containers[0].image"),
    (pod("env: [{name: A, value: b, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]"), CLASH, "valueFrom"),
    (pod("env: [{name: A, valueFrom: {fieldRef: {fieldPath: metadata.labels}}}]"), BAD, "fieldPath"),
    (pod("env: [{name: A=B}]"), BAD, "env[0].name"),
    (divisor("limits.memory", "1024"), BAD, "divisor"),
    (divisor("limits.cpu", "1Mi"), BAD, "divisor"),
    (pod("volumeMounts: [{name: w, mountPath: /a}]", VOLUME), DANGLING, "no volume named w"),
    (pod("volumeMounts: [{name: v, mountPath: /a}, {name: v, mountPath: /a}]", VOLUME), TWICE, "mountPath /a"),
    (pod("volumeMounts: [{name: v, mountPath: /a, mountPropagation: Bidirectional}]", VOLUME), CLASH, "privileged"),
    (pod("volumeDevices: [{name: v, devicePath: /a}]", VOLUME), BAD, "only a claim"),
    (pod("lifecycle: {preStop: {sleep: {seconds: 31}}}"), BAD, "grace period of 30"),
    (pod("livenessProbe: {tcpSocket: {port: 1}, successThreshold: 2}"), BAD, "successThreshold"),
    (pod("readinessProbe: {tcpSocket: {port: '80'}}"), BAD, "tcpSocket.port"),
    (init("restartPolicy: Never, readinessProbe: {tcpSocket: {port: 1}}"), CLASH, "not a sidecar"),
    (
        pod("resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]", "restartPolicy: Never"),
        CLASH,
        "Never",
    ),
    (pod("resources: {requests: {cpu: 2}, limits: {cpu: 1}}"), BAD, "above its limit"),
    (pod("resources: {limits: {hugepages-2Mi: 2Mi}}"), MISSING, "cpu or memory"),
    (pod("resources: {limits: {cpu: 1, hugepages-2Mi: 3Mi}}"), BAD, "whole number of pages"),
    (pod("resources: {limits: {cpu: 1, hugepages-big: 2Mi}}"), BAD, "page size"),
    (pod("resources: {requests: {cpu: 1, hugepages-2Mi: 2Mi}}"), MISSING, "needs limits"),
    (pod("resources: {limits: {example.com/a: -1}}"), BAD, "zero or more"),
    (pod("resources: {requests: {example.com/a: 2}, limits: {example.com/a: 1}}"), "request-unlike-limit", "is 2"),
    (pod("resources: {claims: [{name: h}]}", CLAIMS), DANGLING, "named h"),
    (pod("resources: {claims: [{name: g, request: a}, {name: g}]}", CLAIMS), TWICE, "claim g"),
    (pod("resources: {limits: {cpu: 2}}", "resources: {requests: {cpu: 1}}"), BAD, "containers take 2"),
    (pod("resources: {requests: {cpu: 2}}", "resources: {limits: {cpu: 1}}"), BAD, "containers take 2"),
    (pod(spec="resources: {limits: {example.com/a: 1}}"), BAD, "belong in a container"),
    (pod(spec="resources: {limits: {hugepages-2Mi: 2Mi}}"), MISSING, "cpu or memory"),
    (pod("securityContext: {privileged: true, allowPrivilegeEscalation: false}"), CLASH, "privileged"),
    (pod("securityContext: {procMount: Unmasked}"), CLASH, "hostUsers"),
    (pod("securityContext: {runAsUser: 1}", "os: {name: windows}"), CLASH, "runAsUser"),
    (pod(spec="hostUsers: false, hostIPC: true"), CLASH, "spec.hostIPC"),
    (pod(spec="hostPID: true, shareProcessNamespace: true"), CLASH, "hostPID"),
    (pod(spec="hostIPC: true, securityContext: {sysctls: [{name: kernel.sem, value: a}]}"), CLASH, "hostIPC"),
    (pod("ports: [{containerPort: 1, hostPort: 2}]", "hostNetwork: true"), BAD, "must equal containerPort"),
    (pod("ports: [{containerPort: 1}, {containerPort: 1}]", "hostNetwork: true"), TWICE, "host port 1"),
    (pod(spec="dnsPolicy: None"), MISSING, "dnsConfig"),
    (pod(spec="nodeSelector: {a: b c}"), "invalid-node-label", "of label a"),
    (pod(spec="tolerations: [{value: a}]"), MISSING, "needs key"),
    (pod(spec="tolerations: [{key: a, tolerationSeconds: 1}]"), CLASH, "tolerationSeconds"),
    (pod(spec=SPREAD, metadata="labels: {app: a}"), BAD, "selects already"),
    (pod(spec=AFFINITY, metadata="labels: {app: a}"), BAD, "selects already"),
    (pod(spec="nodeName: a, schedulingGates: [{name: a}]"), CLASH, "spec.nodeName"),
    (pod(spec="priorityClassName: system-critical"), BAD, "reserved"),
    (pod(spec="resources: {claims: []}"), CLASH, "spec.resources.claims"),
    (named("storage.k8s.io/v1/CSIDriver", "name: a_b", "spec: {}"), BAD, "metadata.name"),
    (pod(spec="priority: 5"), CLASH, "spec.priority"),
    (pod(spec="preemptionPolicy: Never"), CLASH, "spec.preemptionPolicy"),
    (pod(spec="overhead: {cpu: 1}"), CLASH, "spec.overhead"),
    (template(spec="ephemeralContainers: [{name: b, image: b}]"), CLASH, "ephemeralContainers"),
    (pod(metadata=f"annotations: {{{APPARMOR}/b: unconfined}}"), DANGLING, "no container named b"),
    (
        template(
            "",
            "securityContext: {appArmorProfile: {type: RuntimeDefault}}",
            f"annotations: {{{APPARMOR}/a: unconfined}}",
        ),
        CLASH,
        "to differ",
    ),
    (pod(metadata="annotations: {kubernetes.io/config.mirror: a}"), CLASH, "nodeName"),
]
VALID = [
    named(ROLE, "name: 'system:A b', namespace: Not_Used"),
    named(LEASE, "name: a, finalizers: [hold]"),
    named("policy/v1/PodDisruptionBudget", "name: 'A:b', finalizers: [hold]", "spec: {}"),
    named("v1/ConfigMap", "generateName: a-"),
    pod(metadata=f"ownerReferences: [{{uid: a, {OWNER}}}, {{uid: a, {OWNER}}}]"),
    template("image: ' a'"),
    pod("env: [{name: 1 a}, {name: 1 a}]"),
    pod("restartPolicy: Never"),
    divisor("limits.memory", "1024Ki"),
    divisor("limits.cpu", "0.001"),
    init(RESIZE),
    pod("lifecycle: {preStop: {sleep: {seconds: 0}}}"),
    pod("resources: {requests: {cpu: 0.0009}, limits: {cpu: 0.0001, example.com/a: 0.9999}}"),
    pod("resources: {requests: {cpu: 1}}", "resources: {limits: {hugepages-2Mi: 2Mi}}"),
    template("resources: {limits: {cpu: 2}}", "resources: {requests: {cpu: 1}}"),
    template("resources: {requests: {cpu: 2}}", "resources: {limits: {cpu: 1}}"),
    template("ports: [{containerPort: 1}, {containerPort: 1}]", "hostNetwork: true"),
    template(spec=SPREAD, metadata="labels: {app: a}"),
    template(spec=AFFINITY, metadata="labels: {app: a}"),
    template(spec="priority: 5, nodeName: a, schedulingGates: [{name: a}]"),
    pod(spec="dnsConfig: {searches: [., _a.b_c.], nameservers: [010.0.0.1]}"),
    pod("", CONFINED, f"annotations: {{{APPARMOR}/a: unconfined}}"),
]


def errors(obj, version="1.34"):
    verdict = validate_sources([Source("input.yaml", dump(obj))], None, Version.of(version))
    return [item for item in verdict.findings if item.severity == "error"]


@pytest.mark.parametrize(("obj", "rule", "words"), REFUSED)
def test_refused(obj, rule, words):
    (found,) = errors(obj)
    assert found.rule == rule
    assert words in found.message


@pytest.mark.parametrize("obj", VALID)
def test_valid(obj):
    assert errors(obj) == []


def test_the_real_server_agrees(control_plane):
    server = Server(control_plane("1.34").client)
    assert [obj for obj, _, _ in REFUSED if server.answer(obj).outcome == ACCEPTED] == []
    assert [answer.message for answer in map(server.answer, VALID) if answer.outcome != ACCEPTED] == []


@pytest.mark.parametrize(
    ("obj", "last_refusing", "first_accepting"),
    [
        (pod("env: [{name: 1a}]"), "1.31", "1.32"),
        (pod("lifecycle: {preStop: {sleep: {seconds: 0}}}"), "1.32", "1.33"),
        (pod("restartPolicy: Never"), "1.33", "1.34"),
    ],
)
def test_relaxed_rules(obj, last_refusing, first_accepting):
    assert len(errors(obj, last_refusing)) == 1
    assert errors(obj, first_accepting) == []


def test_claim_templates_supply_volumes():
    inner = template("volumeMounts: [{name: data, mountPath: /a}]", metadata="labels: {app: a}")["template"]
    claim = flow("metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}")
    obj = named("apps/v1/StatefulSet", "name: a", "spec: {selector: {matchLabels: {app: a}}}")
    obj["spec"] |= {"template": inner, "volumeClaimTemplates": [claim]}
    assert errors(obj) == []
    claim["metadata"]["name"] = "other"
    assert [item.rule for item in errors(obj)] == [DANGLING]


def test_a_controller_may_complete_an_embedded_pod():
    container = flow("volumeMounts: [{name: v, mountPath: /a}], resources: {claims: [{name: g}]}, imagePullPolicy: a")
    (root,) = Source("input.yaml", dump({"spec": {"restartPolicy": "ExitCode", "containers": [container]}})).documents
    review = Review(root, Version(1, 34), embedded=True)
    POD_TEMPLATE(root, review)
    assert [item.message for item in review.findings] == ["spec.containers[0].imagePullPolicy cannot be 'a'"]
