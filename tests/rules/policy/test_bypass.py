"""Ways round the device plugin."""

import pytest

from tests.rules.policy.cases import SPEC, container, gaps, judge, pod, said

POLICY = {"appliesTo": "devices", "forbidDeviceBypass": True}
NVIDIA = "NVIDIA_VISIBLE_DEVICES"
PICKS = [f"{NVIDIA} picks devices past the device plugin"]
FROM = [{"configMapRef": {"name": "env"}}]


def holder(data, kind="ConfigMap", namespace="ml"):
    key = "data" if kind == "ConfigMap" else "stringData"
    return {"apiVersion": "v1", "kind": kind, "metadata": {"name": "env", "namespace": namespace}, key: data}


@pytest.mark.parametrize("vendor", ["NVIDIA", "AMD", "ASCEND", "HABANA", "AWS_NEURON"])
def test_each_vendors_variable_in_a_pod_that_asks_for_nothing(tmp_path, vendor):
    item = pod(container(env=[{"name": f"{vendor}_VISIBLE_DEVICES", "value": "all"}]))
    assert said(judge(tmp_path, POLICY, item)) == [f"{vendor}_VISIBLE_DEVICES picks devices past the device plugin"]


@pytest.mark.parametrize(
    ("fields", "others", "expected"),
    [
        ({"env": [{"name": NVIDIA, "value": "void"}, {"name": "CUDA_VISIBLE_DEVICES", "value": "0"}]}, [], []),
        ({"envFrom": FROM}, [holder({NVIDIA: "0"})], PICKS),
        ({"envFrom": FROM}, [holder({NVIDIA: "none"})], []),
        ({"envFrom": FROM}, [holder({NVIDIA: "0"}, namespace="other")], []),
        ({"envFrom": FROM, "env": [{"name": NVIDIA, "value": "none"}]}, [holder({NVIDIA: "0"})], []),
        ({"envFrom": [FROM[0] | {"prefix": "NVIDIA_"}]}, [holder({"VISIBLE_DEVICES": "0"})], PICKS),
        ({"envFrom": [FROM[0] | {"prefix": "X_"}]}, [holder({NVIDIA: "0"})], []),
        ({"envFrom": [{"secretRef": {"name": "env"}}]}, [holder({NVIDIA: "0"}, "Secret")], PICKS),
        ({"env": [{"name": NVIDIA, "valueFrom": {"configMapKeyRef": {"name": "env", "key": "k"}}}]}, [], PICKS),
        (
            {"env": [{"name": NVIDIA, "valueFrom": {"configMapKeyRef": {"name": "env", "key": "k"}}}]},
            [holder({"k": "void"})],
            [],
        ),
    ],
)
def test_where_a_variable_comes_from(tmp_path, fields, others, expected):
    assert said(judge(tmp_path, POLICY, pod(container(**fields)), *others)) == expected


def test_a_source_that_is_not_at_hand_is_unchecked(tmp_path):
    assert gaps(judge(tmp_path, POLICY, pod(container(envFrom=FROM)))) == [
        "policy.p.forbidDeviceBypass: an envFrom source is not among the inputs"
    ]


@pytest.mark.parametrize(("annotations", "count"), [({}, 0), ({"huawei.com/Ascend910": "Ascend910-0"}, 1)])
def test_ascends_scheduler_may_pass_its_choice(tmp_path, annotations, count):
    source = {"fieldRef": {"fieldPath": "metadata.annotations['huawei.com/Ascend910']"}}
    main = container({"huawei.com/Ascend910": 1}, env=[{"name": "ASCEND_VISIBLE_DEVICES", "valueFrom": source}])
    assert len(said(judge(tmp_path, POLICY, pod(main, meta={"annotations": annotations})))) == count


def test_the_host(tmp_path):
    paths = ["/dev/", "/dev/nvidia0", "//dev/./dri/renderD128", "/dev/shm", "/dev/null", "/device", "/"]
    mount = {"name": "v4", "mountPath": "/var/run/nvidia-container-devices/all"}
    item = pod(
        container(volumeMounts=[mount], securityContext={"privileged": True}),
        meta={"annotations": {"cdi.k8s.io/a": "nvidia.com/gpu=all"}},
        volumes=[{"name": f"v{index}", "hostPath": {"path": path}} for index, path in enumerate(paths)],
    )
    assert said(judge(tmp_path, POLICY, item)) == [
        "the annotation cdi.k8s.io/a tells the container runtime to hand over devices",
        f"a mount at {mount['mountPath']} tells the container runtime to hand over devices",
        "a privileged container can open every device of its node",
        *(f"the host's {path} is mounted past the device plugin" for path in paths[:3]),
    ]


@pytest.mark.parametrize(("pool", "count"), [("cpu", 0), ("big", 1)])
def test_a_pod_that_is_kept_from_devices_may_be_privileged(tmp_path, pool, count):
    item = pod(container(securityContext={"privileged": True}), nodeSelector={"use": pool})
    assert len(said(judge(tmp_path, POLICY, item, spec=SPEC))) == count
