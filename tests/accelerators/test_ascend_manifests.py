import json

import pytest

from tests.accelerators.fit_support import node, pod, verdicts
from tests.accelerators.test_ascend import spec
from tests.support import findings

POLICY = {"huawei.com/schedule_policy": "chip8-node8"}


def workload(kind, container, top=None, own=None, **fields):
    template = {
        "metadata": {"labels": {"app": "a"}, "annotations": own or {}},
        "spec": {"containers": [{"name": "a", **container}], **fields},
    }
    body = {"selector": {"matchLabels": {"app": "a"}}, "template": template}
    metadata = {"name": "a", "annotations": top or {}}
    return "---\n" + json.dumps({"apiVersion": "apps/v1", "kind": kind, "metadata": metadata, "spec": body}) + "\n"


def plugin(script="device-plugin", tag="v26.1.0", registry="registry.example.com/", pull="IfNotPresent", **fields):
    image = f"{registry}ascend-k8sdeviceplugin:{tag}"
    container = {"image": image, "imagePullPolicy": pull, "command": ["/bin/bash", "-c", "--"], "args": [script]}
    return workload("DaemonSet", container, **fields)


def rules(folder, text, **model):
    return [(rule, severity) for rule, severity, _ in verdicts(folder, text, **model)]


@pytest.mark.parametrize(
    ("tag", "flags", "severity"),
    [
        ("v7.3.2", "--enable-healthz=true", "error"),
        ("v3.0.0", "--enable-healthz=true", None),
        ("v7.1.RC1", "-deviceResetTimeout=60", "error"),
        ("v7.2.RC1", "-deviceResetTimeout=60", None),
        ("v26.1.0", "-volcanotype=true", "error"),
        ("ours", "-volcanotype=true", "warning"),
        ("v26.1.0", "-somethingNew=1", "error"),
        ("v27.0.0", "-somethingNew=1", None),
        ("v26.1.0", "-hotReset=1", "error"),
        ("v7.3.2", "-hotReset=1", None),
        ("v26.1.0", "-hotReset -1 -logLevel='0' 2>&1 | tee -a log", None),
        ("v26.1.0", "-volcanoType=yes", "error"),
        ("v26.1.0", "-volcanoType false", "warning"),
        ("v26.1.0", "-listWatchPeriod=1", "error"),
        ("v26.1.0", "-listWatchPeriod=5s", "error"),
        ("v26.1.0", "-listWatchPeriod=$(PERIOD)", None),
        ("v26.1.0", "-use310PMixedInsert -shareDevCount=2", "error"),
        ("v26.1.0", "-volcanoType -presetVirtualDevice=false -shareDevCount=2", "error"),
        ("v26.1.0", "-volcanoType -softShareDevConfigDir=/etc/share", "error"),
        ("v26.1.0", "-volcanoType -softShareDevConfigDir=/etc/share -shareDevCount=100", None),
    ],
)
def test_flags(tmp_path, tag, flags, severity):
    text = plugin(f"mkdir -p /var/log/device-plugin; device-plugin {flags}", tag)
    assert rules(tmp_path, text) == ([("ascend-plugin-flags", severity)] if severity else [])


def test_never_pulling_is_right_for_a_local_image(tmp_path):
    assert rules(tmp_path, plugin(pull="Never")) == [("ascend-image-never-pulled", "warning")]
    assert rules(tmp_path, plugin(pull="Never", registry="")) == []


def test_the_older_selector(tmp_path):
    label = {"accelerator": "huawei-Ascend910"}
    expected = [("ascend-plugin-selector", "warning")]
    assert rules(tmp_path, plugin(nodeSelector=label)) == expected
    assert rules(tmp_path, plugin(nodeSelector=label), spec=spec({"install": False})) == expected
    assert rules(tmp_path, plugin(nodeSelector=label, tag="v7.3.2")) == []
    assert rules(tmp_path, plugin(nodeSelector=label), nodes=node("n", {"huawei.com/Ascend910": "8"}, label)) == []


def test_volcano_type_under_upstream_volcano(tmp_path):
    text = plugin("device-plugin -volcanoType=true")
    assert rules(tmp_path, text, spec=spec({"install": False})) == [("ascend-volcano-mismatch", "warning")]
    assert rules(tmp_path, text) == []


def test_a_node_list_shows_huawei_clouds_plugin(tmp_path):
    nodes = node("n", {"huawei.com/ascend-1980": "8"})
    assert rules(tmp_path, plugin(), nodes=nodes) == [("ascend-second-plugin", "warning")]


def test_a_size_of_another_chip(tmp_path):
    (found,) = findings(tmp_path, pod({"huawei.com/Ascend310P-16c": 1}))
    assert (found["severity"], found["hint"]) == ("error", "did you mean huawei.com/Ascend910-16c?")


def test_a_policy_belongs_on_the_pod(tmp_path):
    container = {"image": "app:1", "resources": {"limits": {"huawei.com/Ascend910": 2}}}
    wrong, right = (
        workload("Deployment", container, schedulerName="volcano", **{key: POLICY}) for key in ("top", "own")
    )
    assert rules(tmp_path, wrong) == [("ascend-key-ignored", "warning")]
    assert rules(tmp_path, right) == []


def test_the_scheduler_must_allow_dynamic_vnpus_too(tmp_path):
    config = (
        "actions: allocate\ntiers: [{plugins: [{name: predicates}, {name: volcano-npu_v26.1.0}]}]\nconfigurations:\n"
        '- {name: init-params, arguments: {presetVirtualDevice: "true", useClusterInfoManager: "false"}}\n'
    )
    body = {
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": {"name": "v"},
        "data": {"volcano-scheduler.conf": config},
    }
    text = plugin("device-plugin -volcanoType -presetVirtualDevice=false") + f"---\n{json.dumps(body)}\n"
    assert rules(tmp_path, text) == [("ascend-volcano-mismatch", "warning")]
    assert rules(tmp_path, text.replace("Device=false", "Device=true")) == []
