"""Each rule that a policy can state."""

import pytest

from tests.rules.policy.cases import GPU, SPEC, breaches, container, deployment, gaps, judge, pod, said
from tests.support import run, write

MIG = "nvidia.com/mig-1g.10gb"
QUEUE = "kueue.x-k8s.io/queue-name"
SHA = "@sha256:" + "a" * 64


def test_a_breach_shows_its_place_the_policys_line_and_the_teams_words(tmp_path):
    config = """
        policy:
          students:
            message: "Ask in #platform."
            severity: warning
            maxDevicesPerPod: 2
    """
    manifest = """
        apiVersion: v1
        kind: Pod
        metadata: {name: lab}
        spec:
          containers:
            - {name: a, image: a, resources: {limits: {nvidia.com/gpu: 4}}}
    """
    write(tmp_path, {".gitops-accel.yaml": config, "pod.yaml": manifest})
    assert run("validate", cwd=tmp_path)[:2] == (
        0,
        "warning[policy-pod-devices]: a pod of Pod lab asks for 4 devices, and the most is 2 (policy students)\n"
        "  --> pod.yaml:6:64\n"
        "    6 |     - {name: a, image: a, resources: {limits: {nvidia.com/gpu: 4}}}\n"
        f"      | {' ' * 63}^\n"
        "  policy   students.maxDevicesPerPod at .gitops-accel.yaml:5\n"
        "  message  Ask in #platform.\n"
        "  help: ask for at most 2 in all of its containers\n\n"
        "For a rule's reason and examples: gitops-accel explain policy-pod-devices\n"
        "1 object in 1 file: 1 warning\n",
    )


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        (pod(nodeSelector={"use": "notebooks"}), []),
        (pod(), ["Pod p can land on pool big, which it may not use"]),
        (pod(container(4)), ["Pod p can run only on pool big, which it may not use"]),
        (pod(tolerations=[{"operator": "Exists"}]), ["Pod p can land on pools big and train, which it may not use"]),
        (
            pod(container(4), nodeSelector={"zone": "a"}),
            ["warning: Pod p can run only on pool big, which it may not use"],
        ),
        (pod(meta={"labels": {QUEUE: "q"}}), ["warning: Pod p can land on pool big, which it may not use"]),
        (pod(container(16)), []),
    ],
)
@pytest.mark.parametrize("policy", [{"allowedPools": ["note*"]}, {"forbiddenPools": ["big", "train"]}])
def test_pools(tmp_path, policy, item, expected):
    assert said(judge(tmp_path, policy, item, spec=SPEC)) == expected


def test_pools_without_a_model_are_unchecked(tmp_path):
    report = judge(tmp_path, {"allowedPools": ["a"]}, pod())
    assert (said(report), gaps(report)) == (
        [],
        ["policy.p.allowedPools: there is no spec or node list to place pods on"],
    )


def test_a_breach_does_not_hide_that_a_pod_fits_nowhere(tmp_path):
    report = judge(tmp_path, {"requiredLabels": ["team"]}, pod(container(16)), spec=SPEC)
    assert [item["severity"] for item in report["findings"]] == ["error", "error"]


@pytest.mark.parametrize(
    ("policy", "expected"),
    [
        ({"allowedResources": ["nvidia.com/mig-*"]}, [f"Pod p asks for {GPU}, which is not allowed"]),
        ({"forbiddenResources": ["nvidia.com/mig-*"]}, [f"Pod p asks for {MIG}, which is forbidden"]),
        ({"allowedResources": ["nvidia.com/*"]}, []),
    ],
)
def test_resources(tmp_path, policy, expected):
    assert said(judge(tmp_path, policy, pod(container({GPU: 1, MIG: 1, "cpu": 1, "amd.com/gpu": 0})))) == expected


@pytest.mark.parametrize(
    ("limit", "item", "amount"),
    [
        (2, pod(container(2), initContainers=[container(2, "i")]), None),
        (2, pod(container(1), initContainers=[container(3, "i")]), "3 devices"),
        (2, pod(container(2), initContainers=[container(1, "i", restartPolicy="Always")]), "3 devices"),
        (2, pod(container({MIG: 2}), container({"nvidia.com/gpu.shared": 1}, "b")), "3 devices"),
        (2, pod(container({GPU: 1, "nvidia.com/gpumem": 8000, "rdma/hca": 4})), None),
        ({"nvidia.com/*": 2}, pod(container({GPU: 1, "nvidia.com/gpumem": 8000})), None),
        ({"nvidia.com/gpumem": 2}, pod(container({GPU: 1, "nvidia.com/gpumem": 8000})), "8000 nvidia.com/gpumem"),
        ({GPU: 2, "nvidia.com/mig-*": 7}, pod(container({MIG: 7})), None),
        (2, pod(container({"openxpu.com/xpu-shares": 16})), None),
        (0, pod(container({"openxpu.com/xpu-shares": 16})), "1 device"),
    ],
)
def test_devices_of_a_pod(tmp_path, limit, item, amount):
    messages = [text.partition(",")[0] for text in said(judge(tmp_path, {"maxDevicesPerPod": limit}, item))]
    assert messages == ([f"a pod of Pod p asks for {amount}"] if amount else [])


def test_claimed_devices_are_unchecked(tmp_path):
    item = pod(container(), resourceClaims=[{"name": "a", "resourceClaimName": "a"}])
    assert gaps(judge(tmp_path, {"appliesTo": "devices", "maxDevicesPerPod": 1}, item)) == [
        "policy.p.maxDevicesPerPod: devices that a resource claim or an operator gives are not seen"
    ]


SCALER = {
    "apiVersion": "autoscaling/v2",
    "kind": "HorizontalPodAutoscaler",
    "metadata": {"name": "h", "namespace": "ml"},
    "spec": {"maxReplicas": 6, "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "d"}},
}
WORKERS = {
    "apiVersion": "kubeflow.org/v1",
    "kind": "PyTorchJob",
    "metadata": {"name": "t", "namespace": "ml"},
    "spec": {
        "pytorchReplicaSpecs": {
            role: {"replicas": count, "template": {"spec": {"containers": [container(2, "pytorch")]}}}
            for role, count in (("Master", 1), ("Worker", 3))
        }
    },
}


@pytest.mark.parametrize(
    ("objects", "total"),
    [
        ([deployment(2, 2)], None),
        ([deployment(2, 2), pod()], 5),
        ([deployment(2, 2), pod(namespace="other")], None),
        ([deployment(2, 2), deployment(0, 8, "idle")], None),
        ([deployment(3), deployment(4)], None),
        ([deployment(1), SCALER], 6),
        ([deployment(None, kind="DaemonSet")], 5),
        ([WORKERS], 8),
    ],
)
def test_devices_of_a_namespace(tmp_path, objects, total):
    expected = [f"namespace ml asks for {total} devices in all, and the most is 4"] if total else []
    assert said(judge(tmp_path, {"maxDevicesPerNamespace": 4}, *objects, spec=SPEC)) == expected


def test_a_sum_lists_its_parts_and_says_what_it_leaves_out(tmp_path):
    daemon = deployment(None, name="x", kind="DaemonSet")
    report = judge(tmp_path, {"maxDevicesPerNamespace": {GPU: 4}}, pod(), deployment(3, 2), daemon, pod(namespace=None))
    assert [(item["label"], item["text"]) for item in breaches(report)[0]["details"][:-1]] == [
        ("6", "Deployment d: 3 pods with 2, in input.yaml"),
        ("1", "Pod p: 1 pod with 1, in input.yaml"),
    ]
    assert [text.partition(": ")[2] for text in gaps(report)] == [
        "a workload whose number of pods is not known is left out of the sum",
        "the workload's namespace is not stated",
    ]


@pytest.mark.parametrize(
    ("required", "labels", "expected"),
    [
        (["team", "app"], {"team": "a"}, []),
        (["team", "cost"], {"team": ""}, [("Deployment d lacks the labels team and cost", "add them")]),
        (["team"], {"teams": "a"}, [("Deployment d lacks the label team", "is teams meant to be team?")]),
        ({"team": ["vision", "nlp-*"]}, {"team": "nlp-1"}, []),
        ({"team": ["vision"]}, {"team": "visoin"}, [("the label team cannot be visoin", "did you mean vision?")]),
    ],
)
def test_labels(tmp_path, required, labels, expected):
    report = judge(tmp_path, {"requiredLabels": required}, deployment(1, meta={"labels": labels}))
    hints = [item["hint"].partition(" to the")[0] for item in breaches(report)]
    assert list(zip(said(report), hints, strict=True)) == expected


def volcano_job(**spec):
    tasks = [{"name": "a", "replicas": 1, "template": {"spec": {"containers": [container(1)]}}}]
    head = {"apiVersion": "batch.volcano.sh/v1alpha1", "kind": "Job", "metadata": {"name": "v", "namespace": "ml"}}
    return head | {"spec": {"tasks": tasks, **spec}}


IN_QUEUE = {"annotations": {"scheduling.volcano.sh/queue-name": "ml"}}
IN_GROUP = pod(schedulerName="volcano", meta={"annotations": {"scheduling.k8s.io/group-name": "g"}})
GROUP = {
    "apiVersion": "scheduling.volcano.sh/v1beta1",
    "kind": "PodGroup",
    "metadata": {"name": "g", "namespace": "ml"},
    "spec": {"queue": "vip"},
}


@pytest.mark.parametrize(
    ("objects", "expected"),
    [
        ([pod()], ["Pod p goes through no queue"]),
        ([deployment(1, meta={"labels": {QUEUE: "ml"}})], []),
        ([pod(meta={"labels": {QUEUE: "vip"}})], ["Pod p goes to queue vip, which is not allowed"]),
        ([volcano_job(queue="ml")], []),
        ([volcano_job()], ["Job v goes to queue default, which is not allowed"]),
        ([pod(meta=IN_QUEUE, schedulerName="volcano")], []),
        ([pod(meta=IN_QUEUE)], ["Pod p goes through no queue"]),
        ([IN_GROUP], []),
        ([IN_GROUP, GROUP], ["Pod p goes to queue vip, which is not allowed"]),
    ],
)
def test_queues(tmp_path, objects, expected):
    assert said(judge(tmp_path, {"requireQueue": True, "allowedQueues": ["ml"]}, *objects)) == expected


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        (pod(), ["Pod p names no priority class"]),
        (pod(priorityClassName="low"), []),
        (volcano_job(priorityClassName="low"), []),
        (
            pod(priorityClassName="low", meta={"labels": {"kueue.x-k8s.io/priority-class": "top"}}),
            ["Pod p has the priority class top, which is not allowed"],
        ),
    ],
)
def test_priority_classes(tmp_path, item, expected):
    assert said(judge(tmp_path, {"requirePriorityClass": True, "allowedPriorityClasses": ["low"]}, item)) == expected


def test_registries(tmp_path):
    allowed = ["registry.example.com", "ghcr.io/ml/", "docker.io/library", "*.azurecr.io", "localhost:5000"]
    passing = ["registry.example.com/a/b:1", "Registry.Example.com/a", "ghcr.io/ml/a", "nginx", "docker.io/nginx:1"]
    passing += ["index.docker.io/library/nginx", "own.azurecr.io/a", "localhost:5000/a", "ghcr.io/ml" + SHA]
    failing = {
        "registry.example.com.evil.io/a": "registry.example.com.evil.io/a",
        "registry.example.com:8443/a:1": "registry.example.com:8443/a",
        "evil.io/registry.example.com/a": "evil.io/registry.example.com/a",
        "ghcr.io/ml-evil/a": "ghcr.io/ml-evil/a",
        "evil.io/x.azurecr.io/a": "evil.io/x.azurecr.io/a",
        "bitnami/nginx": "docker.io/bitnami/nginx",
    }
    containers = [container(name=f"c{index}", image=image) for index, image in enumerate([*passing, *failing])]
    item = pod(*containers, volumes=[{"name": "v", "image": {"reference": "quay.io/model:1"}}])
    assert said(judge(tmp_path, {"allowedRegistries": allowed}, item)) == [
        f"{name} is not from an allowed registry" for name in (*failing.values(), "quay.io/model")
    ]


@pytest.mark.parametrize(
    ("level", "expected"),
    [
        ("tag", ["r.io:5000/a has no tag, which means latest", "a:latest has the tag latest"]),
        ("digest", ["r.io:5000/a has no digest", "a:latest has no digest", "a:1 has no digest"]),
    ],
)
def test_pins(tmp_path, level, expected):
    images = ["r.io:5000/a", "a:latest", "a:1", "a:latest" + SHA, "a:${TAG}"]
    item = pod(*(container(name=f"c{index}", image=image) for index, image in enumerate(images)))
    assert said(judge(tmp_path, {"pinImages": level}, item)) == expected
