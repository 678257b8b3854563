"""The commands that `diff` prints, run by kubectl against a real API server. The test plays the vendors' software."""

import json
import re
import shlex

import pytest

from tests.day_two.test_steps import AMD, AMD_DRIVER, GPUS, MIG, spec, steps
from tests.e2e.programs import CURRENT
from tests.support import run

TAINTED = "taints: ['a=b:NoSchedule']"
CHANGES = {
    "mig-and-driver": (
        spec(p=f"{GPUS}, {MIG}, {TAINTED}, labels: {{old: x}}, driverVersion: 580.95.05"),
        spec(p=f"{GPUS}, mig: {{3g.40gb: 2}}, taints: ['c:NoSchedule'], driverVersion: 595.91.07"),
    ),
    "amd": (spec(AMD_DRIVER % "6.4.1", p=AMD), spec(AMD_DRIVER % "7.0.1", p=f"{AMD}, partition: cpx_nps4")),
    "removed": (spec(p=f"{GPUS}, {MIG}, {TAINTED}"), spec()),
}
_condition = re.compile(r"--for=jsonpath=\{\.(metadata\.labels|status\.allocatable)\.(.+)\}=(.+)").fullmatch


def pool_of(folder, name):
    pools = json.loads(run("plan", "--spec", name, "--format", "json", cwd=folder).out)["pools"]
    return next((pool for pool in pools if pool["name"] == "p"), {"labels": {}, "taints": []})


@pytest.mark.parametrize(("old", "new"), CHANGES.values(), ids=CHANGES)
def test_the_steps_take_nodes_to_the_new_pool(control_plane, tmp_path, old, new):
    plane, found = control_plane(CURRENT), steps(tmp_path, old, new)
    before, after = pool_of(tmp_path, "old.yaml"), pool_of(tmp_path, "new.yaml")
    metadata = {"name": "a", "labels": before["labels"]}
    node = plane.client.create(
        {"apiVersion": "v1", "kind": "Node", "metadata": metadata, "spec": {"taints": before["taints"]}}
    )
    try:
        for words in (shlex.split(command)[1:] for step in found for command in step["commands"]):
            if words[0] == "wait":
                assert plane.kubectl(*words[:-1], "--timeout=0").returncode, f"{words} holds before the change"
                block, key, value = _condition(words[-2]).groups()
                top, inner = block.split(".")
                patch = json.dumps({top: {inner: {key.replace("\\", ""): value}}})
                plane.kubectl("patch", "node", "a", "--subresource=status", "--type=merge", "-p", patch)
                words[-1] = "--timeout=20s"
            result = plane.kubectl(*words)
            assert result.returncode == 0, (words, result.stderr)
        stored = plane.client.get("v1", "Node", "a")
    finally:
        plane.client.delete(node)
    labels = stored["metadata"]["labels"]
    assert not stored["spec"].get("unschedulable")
    assert stored["spec"].get("taints", []) == after["taints"]
    for key in ("old", "gitops-accel/pool", "dcm.amd.com/gpu-config-profile", "nvidia.com/gpu-driver-upgrade.skip"):
        assert labels.get(key) == after["labels"].get(key)
    assert labels.get("nvidia.com/mig.config", "all-disabled") == after["labels"].get(
        "nvidia.com/mig.config", "all-disabled"
    )
