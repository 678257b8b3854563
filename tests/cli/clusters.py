"""Small specs and workloads for the tests of plan and diff."""

import json

L4 = "accelerator: nvidia, model: NVIDIA-L4, devices: 2, cpu: 16"


def spec(**pools):
    head = "gitopsAccel: v1\nname: lab\ndelivery: {tool: helm}\npools:\n"
    return head + "".join(f"  {name}: {{{body}}}\n" for name, body in pools.items())


def workload(name, replicas=1, limits=None, kind="Deployment", **pod):
    """Seven lines: `kind` is on the third, `replicas` on the sixth, and the pod on the seventh."""
    container = {"name": "main", "image": "example.com/a:1", "resources": {"limits": limits or {"nvidia.com/gpu": 1}}}
    count = "minReadySeconds: 0" if kind == "DaemonSet" else f"replicas: {replicas}"
    template = json.dumps({"spec": {"containers": [container], **pod}})
    return (
        f"---\napiVersion: apps/v1\nkind: {kind}\nmetadata: {{name: {json.dumps(name)}}}\n"
        f"spec:\n  {count}\n  template: {template}\n"
    )
