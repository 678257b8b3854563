"""Replicas, gangs, rollouts, DaemonSets, quotas and the wording for a pod that fits nowhere."""

import json

import pytest

from tests.support import findings, run, write

SPEC = """
gitopsAccel: v1
name: lab
delivery: {tool: helm}
schedulers: [volcano]
pools:
  cpu: {nodes: 2, cpu: 8, memory: 32Gi, labels: {tier: cpu}}
  gpu: {accelerator: nvidia, model: NVIDIA-L4, devices: 4, nodes: 2, cpu: 32, memory: 128Gi, labels: {tier: gpu}}
"""
TAINTED = SPEC.replace("{tier: gpu}", '{tier: gpu}, taints: ["dedicated=training:NoSchedule"]')
SHARING = TAINTED + (
    "  notebooks: {accelerator: nvidia, model: NVIDIA-L4, devices: 1, nodes: 1, cpu: 8,"
    " timeSlicing: {replicas: 2, rename: true}}\n"
)
GPU = "nvidia.com/gpu"
VOLCANO = "scheduling.volcano.sh/v1beta1"
PLUGIN = "nvcr.io/nvidia/k8s-device-plugin:v0.20.0"


def thing(api, kind, spec, name="app", namespace="ml", **metadata):
    metadata = {"name": name, **({"namespace": namespace} if namespace else {}), **metadata}
    return {"apiVersion": api, "kind": kind, "metadata": metadata, "spec": spec}


def template(gpus=0, container=None, **spec):
    main = {"name": "main", "image": "app:1", "resources": {"limits": {GPU: gpus} if gpus else {}}}
    return {"metadata": {"labels": {"app": "a"}}, "spec": {"containers": [main | (container or {})], **spec}}


def app(pod, kind="Deployment", name="app", namespace="ml", annotations=None, **spec):
    spec = {"selector": {"matchLabels": {"app": "a"}}, "template": pod, **spec}
    return thing("apps/v1", kind, spec, name, namespace, annotations=annotations or {})


def pod(*arguments, **spec):
    return thing("v1", "Pod", template(*arguments, **spec)["spec"])


def job(*tasks, **spec):
    listed = [{"name": f"t{i}", "replicas": count, "template": template(gpus)} for i, (count, gpus) in enumerate(tasks)]
    return thing("batch.volcano.sh/v1alpha1", "Job", {"tasks": listed, **spec})


def queue(name, capability, **spec):
    return thing(VOLCANO, "Queue", {"capability": capability, **spec}, name, None)


def quota(hard, namespace="ml", **spec):
    return thing("v1", "ResourceQuota", {"hard": hard, **spec}, "team", namespace)


def limit_range(**bounds):
    return thing("v1", "LimitRange", {"limits": [{"type": "Container", **bounds}]}, "bounds")


def scaler(least, most):
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "app"}
    spec = {"scaleTargetRef": target, "minReplicas": least, "maxReplicas": most}
    return thing("autoscaling/v2", "HorizontalPodAutoscaler", spec)


def batch(**spec):
    return thing("batch/v1", "Job", {"parallelism": 3, "template": template(4, restartPolicy="Never"), **spec})


def rolling(**limits):
    return {"rollingUpdate": limits}


def check(folder, items, spec=SPEC, as_nodes=False):
    """Each finding, with the line that it points at."""
    text = "\n---\n".join(json.dumps(item, indent=1) for item in items)
    model = {"spec": spec}
    if as_nodes:
        write(folder, {"source.yaml": spec})
        model = {"nodes": run("plan", "--spec", "source.yaml", "--format", "nodes", cwd=folder).out}
    lines = text.splitlines()
    return [
        item | {"at": lines[item["line"] - 1].strip(" ,{[").replace('"', "")}
        for item in findings(folder, text, **model)
    ]


def brief(found):
    return [f"{item['severity']} {item['rule']} at {item['at']}" for item in found]


PORT = {"ports": [{"containerPort": 80, "hostPort": 80}]}
ON_CPU = {"nodeSelector": {"tier": "cpu"}}
MIN_MEMBER = "scheduling.volcano.sh/group-min-member"


def apart(**term):
    term |= {"topologyKey": "kubernetes.io/hostname", "labelSelector": {"matchLabels": {"app": "a"}}}
    return template(affinity={"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}, **ON_CPU)


def in_pod_group(name):
    member = pod(4, schedulerName="volcano")
    member["metadata"] |= {"name": name, "annotations": {"scheduling.k8s.io/group-name": "app"}}
    return member


@pytest.mark.parametrize("as_nodes", [False, True])
@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ([app(template(3), replicas=3)], "error replicas-exceed-cluster at replicas: 3"),
        ([app(template(5), replicas=3)], f"error request-exceeds-node at {GPU}: 5"),
        ([batch()], "note replicas-exceed-cluster at parallelism: 3"),
        ([batch(completionMode="Indexed", completions=3)], "warning replicas-exceed-cluster at parallelism: 3"),
        ([app(template(1)), scaler(9, 10)], "error replicas-exceed-cluster at minReplicas: 9"),
        ([app(template(1), replicas=20), scaler(1, 9)], "warning replicas-exceed-cluster at maxReplicas: 9"),
        ([job((1, 4), (1, 4))], None),
        ([job((2, 3), (2, 1))], None),
        ([job((1, 4), (2, 4))], "error gang-exceeds-cluster at replicas: 2"),
        ([job((2, 3), (1, 2), minAvailable=3)], "error gang-exceeds-cluster at minAvailable: 3"),
        ([job((2, 4), (2, 4), minAvailable=3)], "error gang-exceeds-cluster at minAvailable: 3"),
        ([job((2, 4), (2, 4), minAvailable=2)], "note replicas-exceed-cluster at replicas: 2"),
        (
            [thing(VOLCANO, "PodGroup", {"minMember": 3}), *map(in_pod_group, "abc")],
            "error gang-exceeds-cluster at minMember: 3",
        ),
        (
            [app(template(4, schedulerName="volcano"), replicas=4, annotations={MIN_MEMBER: "3"})],
            f"error gang-exceeds-cluster at {MIN_MEMBER}: 3",
        ),
        ([app(template(4), replicas=2)], "warning rollout-needs-spare at replicas: 2"),
        ([app(template(4), replicas=1)], None),
        ([app(template(2), replicas=4)], None),
        (
            [app(template(2), replicas=4, strategy=rolling(maxUnavailable="10%"))],
            "warning rollout-needs-spare at maxUnavailable: 10%",
        ),
        ([app(template(4), replicas=2, strategy=rolling(maxSurge=0))], None),
        ([app(template(4), replicas=2, strategy={"type": "Recreate"})], None),
        (
            [app(template(4), replicas=1), app(template(4), "StatefulSet", "other")],
            "warning rollout-needs-spare at replicas: 1",
        ),
        ([app(template(0, PORT, **ON_CPU), replicas=2)], "warning rollout-needs-spare at replicas: 2"),
        ([app(apart(), replicas=2)], "warning rollout-needs-spare at replicas: 2"),
        ([app(apart(matchLabelKeys=["pod-template-hash"]), replicas=2)], None),
        (
            [app(template(3), "DaemonSet", updateStrategy=rolling(maxSurge=1, maxUnavailable=0))],
            "warning rollout-needs-spare at maxSurge: 1",
        ),
        ([app(template(2), "DaemonSet", updateStrategy=rolling(maxSurge=1, maxUnavailable=0))], None),
        ([pod(nodeSelector={"tier": "gpu"})], "note pinned-without-device at tier: gpu"),
        ([pod(0, {"securityContext": {"privileged": True}}, nodeSelector={"tier": "gpu"})], None),
        ([queue("q", {"amd.com/gpu": 1})], "warning volcano-queue-resource at amd.com/gpu: 1"),
    ],
)
def test_against_the_cluster(tmp_path, items, expected, as_nodes):
    assert brief(check(tmp_path, items, as_nodes=as_nodes)) == ([expected] if expected else [])


QUOTA_KEY = f"requests.{GPU}"
HIGH = {"matchExpressions": [{"scopeName": "PriorityClass", "operator": "In", "values": ["high"]}]}


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ([queue("q", {GPU: 4}), job((1, 1), (2, 2), queue="q")], "error volcano-queue-capability at replicas: 2"),
        ([queue("q", {GPU: 5}), job((1, 1), (2, 2), queue="q")], None),
        ([queue("default", {GPU: 1}), job((1, 2))], f"error volcano-queue-capability at {GPU}: 2"),
        (
            [queue("q", {GPU: 4}), job((3, 2), queue="q", minAvailable=2)],
            "note volcano-queue-capability at replicas: 3",
        ),
        (
            [queue("top", {GPU: 4}), queue("q", {}, parent="top"), job((3, 2), queue="q")],
            "warning volcano-queue-capability at replicas: 3",
        ),
        ([queue("default", {GPU: 1}), pod(2)], None),
        ([quota({QUOTA_KEY: 1}), app(template(2), replicas=3)], f"error exceeds-quota at {GPU}: 2"),
        ([quota({QUOTA_KEY: 4}), app(template(2), replicas=3)], "error exceeds-quota at replicas: 3"),
        ([quota({"pods": 2}), app(template(), replicas=3)], "error exceeds-quota at replicas: 3"),
        ([quota({QUOTA_KEY: 1}, None), pod(2)], f"warning exceeds-quota at {GPU}: 2"),
        ([quota({QUOTA_KEY: 1}, "other"), pod(2)], None),
        ([quota({QUOTA_KEY: 1}, scopeSelector=HIGH), pod(2)], None),
        (
            [quota({QUOTA_KEY: 1}, scopeSelector=HIGH), pod(2, priorityClassName="high")],
            f"error exceeds-quota at {GPU}: 2",
        ),
        ([quota({"pods": 1}, scopes=["Terminating"]), app(template(), replicas=3)], None),
        ([quota({"limits.cpu": 4}), pod()], "warning quota-needs-request at resources:"),
        ([quota({"limits.cpu": 4}), limit_range(default={"cpu": 2}), pod()], None),
        (
            [quota({"limits.cpu": 4}), limit_range(max={"cpu": 2}), app(template(), replicas=3)],
            "error exceeds-quota at replicas: 3",
        ),
        ([limit_range(max={GPU: 1}), pod(2)], f"error limit-range-refuses-pod at {GPU}: 2"),
        ([limit_range(type="Pod", max={GPU: 1}), pod(2)], f"error limit-range-refuses-pod at {GPU}: 2"),
        (
            [limit_range(default={"cpu": 1}), pod(0, {"resources": {"requests": {"cpu": 2}}})],
            "error limit-range-refuses-pod at cpu: 2",
        ),
        (
            [app(template(0, PORT), "DaemonSet", updateStrategy=rolling(maxSurge="10%", maxUnavailable=0))],
            "warning rollout-needs-spare at maxSurge: 10%",
        ),
        ([pod(runtimeClassName="gvisor")], None),
    ],
)
def test_without_a_cluster(tmp_path, items, expected):
    assert brief(check(tmp_path, items, None)) == ([expected] if expected else [])


def test_capability_patched_onto_a_generated_queue(tmp_path):
    spec = SPEC + (
        "  npu: {accelerator: ascend, model: Ascend910, devices: 8, nodes: 2}\n"
        "addons: {volcano: {queues: {patches: ["
        "{kind: Queue, metadata: {name: ascend}, spec: {capability: {cpu: 1}}}]}}}"
    )
    item = pod(0, {"resources": {"requests": {"cpu": 2}}}, schedulerName="volcano")
    item["metadata"]["annotations"] = {"scheduling.volcano.sh/queue-name": "ascend"}
    assert brief(check(tmp_path, [item], spec)) == ["error volcano-queue-capability at cpu: 2"]


MOUNT = {"volumes": [{"name": "kubelet", "hostPath": {"path": "/var/lib/kubelet/device-plugins"}}]}


@pytest.mark.parametrize("as_nodes", [False, True])
@pytest.mark.parametrize(
    ("daemon", "expected"),
    [
        (template(0, {"image": PLUGIN}), "warning daemonset-misses-pool at spec:"),
        (template(0, {"image": PLUGIN}, tolerations=[{"operator": "Exists"}]), None),
        (template(0, {"image": "rocm/k8s-device-plugin:1"}), None),
        (template(nodeSelector={"tier": "gpu"}, **MOUNT), "error untolerated-taint at tier: gpu"),
        (template(nodeSelector={"tier": "gpu"}), "warning untolerated-taint at tier: gpu"),
        (template(), None),
    ],
)
def test_daemons(tmp_path, daemon, expected, as_nodes):
    assert brief(check(tmp_path, [app(daemon, "DaemonSet")], TAINTED, as_nodes)) == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("name", "setting", "is_known"),
    [
        ("nvidia", "", True),
        ("nvidia", "accelerators: {nvidia: {values: {cdi: {nriPluginEnabled: true}}}}", False),
        ("gvisor", "", False),
        ("gvisor", "runtimeClasses: [gvisor]", True),
    ],
)
def test_runtime_classes(tmp_path, name, setting, is_known):
    expected = [] if is_known else [f"warning unknown-runtime-class at runtimeClassName: {name}"]
    assert brief(check(tmp_path, [pod(1, runtimeClassName=name)], SPEC + setting)) == expected


TOLERANT = {"tolerations": [{"key": "dedicated", "operator": "Exists"}]}
TOLERATION = '{key: dedicated, operator: Equal, value: "training", effect: NoSchedule}'


@pytest.mark.parametrize(
    ("item", "at", "hint"),
    [
        (pod(1), f"{GPU}: 1", f"request {GPU}.shared"),
        (pod(4), f"{GPU}: 4", f"add the toleration {TOLERATION}"),
        (pod(16, **TOLERANT), f"{GPU}: 16", f"request at most 4 {GPU} in one pod"),
        (
            pod(1, tolerations=[{"key": "dedicated", "value": "train"}]),
            "value: train",
            f"change this toleration to {TOLERATION}",
        ),
        (
            pod(0, {"resources": {"limits": {"nvidia.com/mig-1g.10gb": 1}}}, **TOLERANT),
            "nvidia.com/mig-1g.10gb: 1",
            f"request {GPU}",
        ),
        (
            pod(0, {"resources": {"limits": {GPU: 1, f"{GPU}.shared": 1}}}, **TOLERANT),
            f"{GPU}.shared: 1",
            "request only one of the two",
        ),
        (
            pod(0, {"resources": {"requests": {"cpu": 500}}}),
            "cpu: 500",
            "write 500m if you mean thousandths of a core; else request at most 8 cpu in one pod",
        ),
    ],
)
@pytest.mark.parametrize("as_nodes", [False, True])
def test_smallest_change(tmp_path, item, at, hint, as_nodes):
    assert [(found["at"], found["hint"]) for found in check(tmp_path, [item], SHARING, as_nodes)] == [(at, hint)]


def test_a_misspelt_key_is_blamed_on_the_key(tmp_path):
    (found,) = check(tmp_path, [pod(1, nodeSelector={"tiers": "gpu"})], as_nodes=True)
    assert (found["at"], found["column"], found["hint"]) == ("tiers: gpu", 4, "select tier instead of tiers")


def test_wording(tmp_path):
    items = [app(template(3), replicas=3), queue("q", {GPU: 4}), job((3, 2), queue="q")]
    assert [(item["message"], item["hint"].partition(" at ")[0]) for item in check(tmp_path, items)] == [
        (
            f"the 3 pods of Deployment app never fit at once: the cluster holds 2, as each needs 3 {GPU}",
            "lower replicas to 2, ask for less in each pod, or add nodes",
        ),
        (
            f"the 3 pods that Job app must run together need 6 {GPU}, but the capability of queue q is 4",
            "lower replicas, or raise the capability",
        ),
    ]
