"""What each pool advertises, as text and as JSON."""

import json
from collections.abc import Sequence

from gitops_accel.cluster.model import SIZES, Cluster
from gitops_accel.cluster.nodes import allocatable_text
from gitops_accel.core.placement import Placement
from gitops_accel.core.wording import plural


def plan_json(cluster: Cluster, placements: Sequence[Placement]) -> str:
    pools = [
        {
            "name": pool.name,
            "nodes": pool.nodes,
            "accelerator": pool.accelerator,
            "labels": dict(pool.labels),
            "taints": [taint.manifest() for taint in pool.taints],
            "allocatable": allocatable_text(pool),
        }
        for pool in cluster.pools
    ]
    workloads = [
        {
            "kind": item.workload.owner.kind,
            "name": item.workload.owner.name,
            "namespace": item.workload.owner.namespace,
            "path": item.workload.owner.path,
            "replicas": item.workload.replicas,
            "fit": item.copies,
        }
        for item in placements
    ]
    return json.dumps({"pools": pools, "workloads": workloads}, indent=2) + "\n"


def plan_text(cluster: Cluster) -> str:
    from tabulate import tabulate

    blocks = []
    for pool in cluster.pools:
        amounts = allocatable_text(pool)
        rows = [
            ("devices", "\n".join(f"{name}: {text}" for name, text in amounts.items() if name not in SIZES)),
            ("size", ", ".join(f"{name} {text}" for name, text in amounts.items() if name in SIZES)),
            ("taints", "\n".join(map(str, pool.taints))),
            ("labels", "\n".join(f"{key}={value}" for key, value in pool.labels.items())),
        ]
        table = tabulate([("", *row) for row in rows if row[1]], tablefmt="plain", disable_numparse=True)
        blocks.append(f"{pool.name}: {plural(pool.nodes, 'node')}, each with\n{table}\n")
    return "\n".join(blocks)
