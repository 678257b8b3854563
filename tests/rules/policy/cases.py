"""Workloads and policies, written as JSON so that a test shows only what matters to it."""

import json

from tests.support import run, write

GPU = "nvidia.com/gpu"
SPEC = """
gitopsAccel: v1
name: lab
kubernetes: "1.34"
delivery: {tool: helm}
pools:
  cpu: {nodes: 2, labels: {use: cpu}}
  notebooks: {nodes: 2, accelerator: nvidia, model: NVIDIA-L4, devices: 2, labels: {use: notebooks}}
  big: {nodes: 3, accelerator: nvidia, model: NVIDIA-L4, devices: 8, labels: {use: big}}
  train: {nodes: 2, accelerator: nvidia, model: NVIDIA-L4, devices: 8, taints: ["dedicated=train:NoSchedule"]}
"""


def container(limits=None, name="main", **fields):
    limits = {GPU: limits} if isinstance(limits, int) else limits
    return {"name": name, "image": "example/a:1", **({"resources": {"limits": limits}} if limits else {}), **fields}


def metadata(name, namespace, **fields):
    return {"name": name, **({"namespace": namespace} if namespace else {}), **fields}


def pod(*containers, name="p", namespace="ml", meta=None, **spec):
    spec = {"containers": list(containers) or [container(1)], **spec}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata(name, namespace, **meta or {}), "spec": spec}


def deployment(replicas, limits=1, name="d", namespace="ml", kind="Deployment", meta=None, **spec):
    template = {"metadata": {"labels": {"app": name}}, "spec": {"containers": [container(limits)], **spec}}
    counted = {} if replicas is None else {"replicas": replicas}
    return {
        "apiVersion": "apps/v1",
        "kind": kind,
        "metadata": metadata(name, namespace, **meta or {}),
        "spec": {**counted, "selector": {"matchLabels": {"app": name}}, "template": template},
    }


def text(*objects):
    return "---\n".join(json.dumps(item, indent=1) + "\n" for item in objects)


def validate(folder, files, *arguments):
    write(folder, files)
    result = run("validate", *arguments, "--format", "json", cwd=folder)
    assert result.code in (0, 1), result.err
    report = json.loads(result.out)
    assert [item for item in report["findings"] if item["rule"] == "internal-error"] == []
    return report


def judge(folder, policy, *objects, spec=None, files=None):
    """The report on a folder, under one policy called `p`."""
    files = {".gitops-accel.yaml": json.dumps({"policy": {"p": policy}}), **(files or {})}
    files |= {"input.yaml": text(*objects)} if objects else {}
    if spec:
        write(folder, {".cluster.yaml": spec})
    report = validate(folder, files, *(("--spec", ".cluster.yaml") if spec else ()))
    assert [item for item in report["findings"] if item["rule"] == "invalid-config"] == []
    return report


def breaches(report):
    return [item for item in report["findings"] if "policy" in item["rule"]]


def said(report):
    """Each breach's message, after its severity unless that is error."""
    return [
        ("" if item["severity"] == "error" else f"{item['severity']}: ") + item["message"].removesuffix(" (policy p)")
        for item in breaches(report)
    ]


def gaps(report):
    return [item["reason"] for item in report["unchecked"] if item["reason"].startswith("policy")]
