import json
import subprocess
from collections import Counter

from tests.support import load, run

SIZES = {
    "cpu": "7910m",
    "memory": "31792236Ki",
    "pods": "110",
    "ephemeral-storage": "95551679124",
    "hugepages-2Mi": "0",
}


def node(name, labels=(), devices=(), taints=(), kubelet="v1.33.2", capacity=(), **spec):
    own = {"kubernetes.io/hostname": name, "kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64"}
    amounts = SIZES | {key: str(count) for key, count in dict(devices).items()}
    parts = [(*pair.partition("=")[::2], effect) for pair, effect in (text.rsplit(":", 1) for text in taints)]
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": name, "labels": own | dict(labels)},
        "spec": {"taints": [dict(zip(("key", "value", "effect"), part, strict=True)) for part in parts], **spec},
        "status": {
            "allocatable": amounts,
            "capacity": amounts | dict(capacity),
            "nodeInfo": {"kubeletVersion": kubelet},
        },
    }


def from_nodes(folder, *nodes, flags=()):
    """The spec, which has compiled, and what was printed."""
    (folder / "nodes.json").write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": nodes}))
    result = run("init", "--from-nodes", "nodes.json", *flags, cwd=folder)
    assert result.code == 0, result.out + result.err
    return load(folder / "cluster.yaml")[0], result.out


def census(folder, *model):
    """How many nodes have each set of devices and taints."""
    result = run("plan", *model, "--format", "json", cwd=folder)
    assert result.code == 0, result.out + result.err
    counts = Counter()
    for pool in json.loads(result.out)["pools"]:
        devices = {name: count for name, count in pool["allocatable"].items() if "/" in name}
        counts[json.dumps([devices, sorted(map(str, pool["taints"]))], sort_keys=True)] += pool["nodes"]
    return +counts


def git(folder, *words, **options):
    who = ("-c", "user.name=t", "-c", "user.email=t@example.com")
    return subprocess.run(["git", *who, *words], cwd=folder, capture_output=True, text=True, **options)


def files_in(folder):
    found = (path for path in folder.rglob("*") if ".git" not in path.parts)
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in found}
