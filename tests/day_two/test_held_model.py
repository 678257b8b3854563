"""`validate`, `plan` and `diff` take the versions that `generate` would."""

import json
import subprocess
import sys

import pytest

from gitops_accel.pipeline import registry
from gitops_accel.pipeline.comparing.version_changes import change_facts
from tests.support import run, write

SPEC = """
gitopsAccel: v1
name: t
kubernetes: "1.36"
delivery: {tool: helm, path: out}
accelerators: {intel-gpu: {monitoring: true}}
pools:
  p: {accelerator: intel-gpu, nodes: 1, devices: 2, driver: i915}
"""
NEURON = "  q: {accelerator: neuron, nodes: 1, instanceType: inf2.xlarge}\n"
POD = """
apiVersion: v1
kind: Pod
metadata: {name: a}
spec: {containers: [{name: a, image: "a:1", resources: {limits: {gpu.intel.com/i915_monitoring: 1}}}]}
"""
OLD_NAME, NEW_NAME = "gpu.intel.com/i915_monitoring", "gpu.intel.com/monitoring"
RECORD = "out/gitops-accel.record"


def record(version="0.34.0", of="chart intel-device-plugins-operator", key="accelerators.intel-gpu.version"):
    return json.dumps({"format": 1, "versions": {key: {"of": of, "version": version}}})


def allocatable(folder, *flags):
    result = run("plan", *flags, "--format", "json", cwd=folder)
    assert result.code == 0, result
    return json.loads(result.out)["pools"][0]["allocatable"]


def test_each_command_follows_the_record(tmp_path):
    write(tmp_path, {"cluster.yaml": SPEC, "pod.yaml": POD})
    assert run("validate", "pod.yaml", "--spec", "cluster.yaml", cwd=tmp_path).code == 1
    write(tmp_path, {RECORD: record()})
    assert run("validate", "pod.yaml", "--spec", "cluster.yaml", cwd=tmp_path).code == 0
    assert f"operator 0.34.0, which {RECORD} holds" in run("plan", "--spec", "cluster.yaml", cwd=tmp_path).out
    assert "note[version-held]" in run("validate", "cluster.yaml", cwd=tmp_path).out
    preview = run("diff", "cluster.yaml", "cluster.yaml", "pod.yaml", "--upgrade", cwd=tmp_path)
    assert (preview.code, "stops fitting: Pod" in preview.out) == (1, True)


def test_the_tree_is_found_by_the_config_or_a_flag(tmp_path):
    write(tmp_path, {"cluster.yaml": SPEC.replace(", path: out", ""), RECORD: record()})
    assert NEW_NAME in allocatable(tmp_path, "--spec", "cluster.yaml")
    assert OLD_NAME in allocatable(tmp_path, "--spec", "cluster.yaml", "--tree", "out")
    write(tmp_path, {".gitops-accel.yaml": "clusters: {lab: {spec: cluster.yaml, output: out, paths: [out]}}"})
    assert OLD_NAME in allocatable(tmp_path, "--cluster", "lab")
    assert OLD_NAME in allocatable(tmp_path, "--spec", "cluster.yaml")
    assert "0.34.0 -> " in run("diff", "cluster.yaml", "cluster.yaml", "--upgrade", cwd=tmp_path).out


@pytest.mark.parametrize("text", [record(of="chart other"), record("9", key="pools.p.devices")])
def test_what_generate_would_not_hold_is_ignored(tmp_path, text):
    write(tmp_path, {"cluster.yaml": SPEC, RECORD: text})
    assert allocatable(tmp_path, "--spec", "cluster.yaml") == {"gpu.intel.com/i915": "2", NEW_NAME: "1"}


@pytest.mark.parametrize(
    ("flags", "said"), [((), f"{RECORD} is corrupt"), (("--tree", "."), "found no gitops-accel.record in .")]
)
def test_a_record_that_cannot_be_had_is_refused(tmp_path, flags, said):
    write(tmp_path, {"cluster.yaml": SPEC, RECORD: "<<<<<<< HEAD"})
    result = run("plan", "--spec", "cluster.yaml", *flags, cwd=tmp_path)
    assert (result.code, said in result.err) == (2, True)


def test_an_error_that_a_held_version_causes_names_the_record(tmp_path):
    held = record("v25.10.1", "chart gpu-operator", "accelerators.nvidia.version")
    pool = "accelerator: nvidia, model: NVIDIA-L4, nodes: 1, devices: 1, driverVersion: 580.95.05"
    write(tmp_path, {"cluster.yaml": SPEC.partition("accelerators")[0] + f"pools: {{p: {{{pool}}}}}", RECORD: held})
    result = run("plan", "--spec", "cluster.yaml", cwd=tmp_path)
    assert result.code == 1
    assert "not v25.10.1" in result.out
    assert f"{RECORD}  holds the tree's versions" in result.out


def test_a_record_that_changes_nothing_builds_nothing(tmp_path):
    write(tmp_path, {"cluster.yaml": SPEC + NEURON, "pod.yaml": POD.replace("_monitoring", "")})
    assert run("generate", "cluster.yaml", "-o", "out", cwd=tmp_path).code == 0
    code = "import sys; from gitops_accel.cli.main import main; print(main(sys.argv[1:]), 'jinja2' in sys.modules)"
    command = [sys.executable, "-c", code, "validate", "pod.yaml", "--spec", "cluster.yaml"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout.endswith("0 False\n")


def test_every_system_that_installs_software_says_what_an_upgrade_does():
    silent = [name for name in (*registry.ACCELERATORS, *registry.ADDONS) if not change_facts(name).get("effects")]
    assert silent == ["tpu", "queues"]


@pytest.mark.parametrize(
    ("system", "settings", "versions", "said"),
    [
        ("gaudi", "mode: plugin", ("1.22.0-740", "1.23.0-695"), "1.23.0-695\n    the device plugin's pods"),
        (
            "gaudi",
            "mode: policy, containerEngine: crio",
            ("1.22.0-740", "1.23.0-695"),
            "(can restart drivers, not known whether it can evict pods)",
        ),
        ("hami, model: Tesla-T4", "splitCount: 2", ("2.9.0", "2.10.0"), "overwrites the host's libvgpu.so"),
    ],
)
def test_diff_says_what_is_known_of_an_upgrade(tmp_path, system, settings, versions, said):
    head = SPEC.partition("accelerators")[0] + f"pools: {{p: {{accelerator: {system}, nodes: 1, devices: 8}}}}\n"
    for name, version in zip(("old.yaml", "new.yaml"), versions, strict=True):
        block = f"{system.partition(',')[0]}: {{{settings}, version: {version}}}"
        write(tmp_path, {name: f"{head}accelerators: {{{block}}}\n"})
    assert said in run("diff", "old.yaml", "new.yaml", cwd=tmp_path).out
