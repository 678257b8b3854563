"""A plan as JSON."""

from gitops_accel.cluster.model import Pool
from gitops_accel.cluster.nodes import allocatable_text
from gitops_accel.cluster.quantity import Quantity, format_quantity
from gitops_accel.pipeline.planning.capacity import Balance
from gitops_accel.pipeline.planning.plan import Plan
from gitops_accel.pipeline.planning.workloads import Planned
from gitops_accel.report.escaping import json_text
from gitops_accel.report.parts import identity, input_data


def plan_json(plan: Plan) -> str:
    report = {
        "pools": [_pool(pool, plan.capacity.by_pool[pool.name]) for pool in plan.cluster.pools],
        "workloads": [_workload(item) for item in plan.workloads],
        "totals": [
            _amounts(item.resource, capacity=item.capacity, demand=item.demand, unplaced=item.unplaced)
            | {"exceeded": item.exceeded, "exact": item.exact}
            for item in plan.capacity.totals
        ],
        "shortfalls": [
            _amounts(item.resource, capacity=item.capacity, demand=item.demand) | {"pools": item.pools}
            for item in plan.capacity.shortfalls
        ],
    }
    return json_text(report | input_data(plan.findings, plan.unchecked, plan.notices))


def _amounts(resource: str, **amounts: Quantity | None) -> dict[str, object]:
    texts = {key: None if amount is None else format_quantity(amount, resource) for key, amount in amounts.items()}
    return {"resource": resource, **texts}


def _pool(pool: Pool, balances: list[Balance]) -> dict[str, object]:
    return {
        "name": pool.name,
        "nodes": pool.nodes,
        "autoscaling": None if pool.min_nodes is None else {"min": pool.min_nodes, "max": pool.nodes},
        "members": pool.node_names,
        "accelerator": pool.accelerator,
        "labels": dict(pool.labels),
        "taints": [taint.manifest() for taint in pool.taints],
        "allocatable": allocatable_text(pool),
        "resources": [
            _amounts(item.resource, capacity=item.capacity, pinned=item.pinned, spread=item.spread)
            | {"exact": item.exact}
            for item in balances
        ],
    }


def _workload(item: Planned) -> dict[str, object]:
    return identity(item) | {
        "line": item.span.line,
        "replicas": item.replicas,
        "replicasKnown": item.replicas_known,
        "perNode": item.workload.per_node,
        "fit": item.fit,
        "exact": not item.caveats,
        "caveats": item.caveats,
        "pools": item.pools(),
        "refusals": item.refusals(),
    }
