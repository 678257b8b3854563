"""Time the fit decision as nodes, pools and workloads grow.

    python -m benchmarks.plan_scale [--nodes 5000] [--workloads 5000] [--pools 20]

Reading the node list and the manifests is linear in their size. Placing must grow with pools times workloads: it
exits with 1 if ten times the nodes make placing more than twice as slow. Times are CPU seconds.
"""

import argparse
import gc
import json
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from benchmarks.processes import OURS, Command, Meter
from gitops_accel.core.placement import placement_of
from gitops_accel.pipeline.checking.validate import new_context
from gitops_accel.pipeline.modelling.model import Target, load_target
from gitops_accel.source.document import read_file
from gitops_accel.source.inventory import Inventory
from tests.scheduling.generator import HOSTNAME, REQUIRED, ZONE, manifest

MOST_SLOWDOWN = 2


def node(index, pools, random):
    pool, name = index % pools, f"ip-10-0-{index // 250}-{index % 250}"
    labels = {
        HOSTNAME: name,
        ZONE: f"zone-{random.randrange(3)}",
        "kubernetes.io/os": "linux",
        "kubernetes.io/arch": "amd64",
        "node.kubernetes.io/instance-type": f"type-{pool}",
        "example.com/rack": f"rack-{index // 40}",
        "example.com/serial": str(100000 + index),
    }
    sizes = {
        "cpu": f"{32000 * (1 + pool % 4) - 150}m",
        "memory": f"{2**27 * (1 + pool % 4) - random.randrange(2**18)}Ki",
        "ephemeral-storage": str(10**12 - random.randrange(10**8)),
        "pods": "110",
    }
    taints = []
    if pool % 2:
        sizes["nvidia.com/gpu"] = "8"
        taints.append({"key": "nvidia.com/gpu", "effect": "NoSchedule"})
    status = {"allocatable": sizes, "capacity": sizes, "nodeInfo": {"kubeletVersion": "v1.34.3"}}
    return manifest("Node", name, metadata={"labels": labels}, spec={"taints": taints}, status=status)


def workload(index, random):
    labels = {"app": f"app-{index}"}
    limits = {"cpu": f"{random.randrange(100, 8000)}m", "memory": f"{random.randrange(128, 32768)}Mi"}
    spec = {"containers": [{"name": "main", "image": "example.com/app:1", "resources": {"limits": limits}}]}
    if random.random() < 0.5:
        limits["nvidia.com/gpu"] = random.choice([1, 2, 8])
        spec["tolerations"] = [{"key": "nvidia.com/gpu", "operator": "Exists"}]
    term = {"labelSelector": {"matchLabels": labels}, "topologyKey": random.choice([HOSTNAME, ZONE])}
    serial = {"key": "example.com/serial", "operator": "Gt", "values": [str(100000 + random.randrange(100))]}
    spec |= random.choice(
        [
            {},
            {"nodeSelector": {ZONE: "zone-1"}},
            {"affinity": {"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": [{"matchExpressions": [serial]}]}}}},
            {"affinity": {"podAntiAffinity": {REQUIRED: [term]}}},
            {"topologySpreadConstraints": [term | {"maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule"}]},
        ]
    )
    body = {"replicas": 2, "selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}}}
    body["template"]["spec"] = spec
    return manifest("Deployment", labels["app"], "apps/v1", {"namespace": f"team-{index % 50}"}, spec=body)


def timed(work):
    gc.collect()
    start = time.process_time()
    return work(), time.process_time() - start


def write_inputs(folder, nodes, pools, workloads):
    random = Random(1)
    nodes_file, apps_file = Path(folder, "nodes.json"), Path(folder, "apps.yaml")
    apps_file.write_text("\n---\n".join(json.dumps(workload(index, random)) for index in range(workloads)))
    items = [node(index, pools, random) for index in range(nodes)]
    nodes_file.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": items}, indent=2))
    return str(nodes_file), str(apps_file)


def placing_time(nodes_file, apps_file):
    (model, _), reading = timed(lambda: load_target(Target(nodes=nodes_file)))
    context = new_context(model, objects=Inventory([read_file(apps_file)]).objects)
    gc.disable()  # a collection takes time for each object that was read, whatever the work in hand
    placements, placing = timed(lambda: [placement_of(item, context) for item in context.workloads])
    gc.enable()
    assert all(placement.copies for placement in placements)
    pools, nodes = len(model.cluster.pools), sum(pool.nodes for pool in model.cluster.pools)
    each = placing / pools / len(placements) * 1e6
    print(f"{nodes:6} {pools:6} {len(placements):10} {reading:13.2f} {placing:9.2f} {each:25.1f}")
    return placing


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, default in (("--nodes", 5000), ("--workloads", 5000), ("--pools", 20)):
        parser.add_argument(name, type=int, default=default)
    arguments = parser.parse_args()
    nodes, pools, workloads = arguments.nodes, arguments.pools, arguments.workloads
    print(" nodes  pools  workloads  read nodes, s  place, s  per pool and workload, us")
    with tempfile.TemporaryDirectory() as folder:
        few_nodes = placing_time(*write_inputs(folder, nodes // 10, pools, workloads))
        placing_time(*write_inputs(folder, nodes, pools, workloads // 10))
        placing_time(*write_inputs(folder, nodes, max(pools // 4, 2), workloads))
        nodes_file, apps_file = write_inputs(folder, nodes, pools, workloads)
        slowdown = placing_time(nodes_file, apps_file) / few_nodes
        words = [OURS, "plan", apps_file, "--nodes", nodes_file, "--format", "json"]
        whole, printed = Meter(Path(folder), 1).run(Command(words, folder, codes=(0,)))
    assert len(json.loads(printed)["workloads"]) == workloads
    print(f"ten times the nodes: placing takes {slowdown:.2f} times as long")
    print(f"the whole `plan` command at full size: {whole.cpu:.1f} s")
    return int(slowdown > MOST_SLOWDOWN)


if __name__ == "__main__":
    sys.exit(main())
