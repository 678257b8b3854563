"""What `verify` found, as text for people and as JSON for programs."""

from collections.abc import Sequence

from gitops_accel.cluster.quantity import format_quantity
from gitops_accel.live.nodes import Node, devices_of
from gitops_accel.live.snapshot import name_of, namespace_of, title_of
from gitops_accel.live.verify import PoolState, Verification
from gitops_accel.report.escaping import json_text
from gitops_accel.report.findings import findings_text, severity_counts, tally, unchecked_lines
from gitops_accel.report.parts import input_data, lines, node_count, table


def _ready(nodes: Sequence[Node]) -> list[Node]:
    return [node for node in nodes if node.is_ready]


def _totals(state: PoolState) -> dict[str, tuple[str, str]]:
    """By resource: what the Ready nodes have, and what the pool should have at its present size."""
    pool, nodes = state.pool, state.nodes or ()
    size = pool.nodes if pool.min_nodes is None else min(max(len(nodes), pool.min_nodes), pool.nodes)
    found = {name: sum(node.allocatable.get(name, 0) for node in _ready(nodes)) for name in devices_of(pool)}
    return {name: (format_quantity(found[name]), format_quantity(size * pool.allocatable[name])) for name in found}


def _pool_row(state: PoolState) -> list[object]:
    if state.nodes is None:
        return [state.pool.name, node_count(state.pool), "?", "?", "?"]
    devices = ", ".join(f"{name} {found} of {wanted}" for name, (found, wanted) in _totals(state).items())
    return [state.pool.name, node_count(state.pool), len(state.nodes), len(_ready(state.nodes)), devices]


def verify_text(result: Verification, colour: bool = False) -> str:
    found = tally(result.findings) or "no gaps"
    found += f"; {len(result.unchecked)} unchecked" if result.unchecked else ""
    version = f", Kubernetes {result.kubernetes}" if result.kubernetes else ""
    subject = f"{result.context} ({result.server}{version})" if result.server else "the cluster was not contacted"
    tables = (
        table(map(_pool_row, result.pools), ("POOL", "SPEC", "NODES", "READY", "ALLOCATABLE")),
        table(([item.name, item.status] for item in result.components), ("COMPONENT", "STATUS")),
        table(
            ([title_of(item.workload), item.pool, item.outcome.status] for item in result.tests),
            ("TEST", "POOL", "STATUS"),
        ),
    )
    ending = lines([*unchecked_lines(result.unchecked), *result.notices, f"{subject}: {found}"])
    return "".join(f"{text}\n" for text in tables if text) + findings_text(result.findings, colour) + ending


def _pool_data(state: PoolState) -> dict[str, object]:
    pool, totals = state.pool, {} if state.nodes is None else _totals(state)
    nodes = [
        {
            "name": node.name,
            "ready": node.is_ready,
            "cordoned": node.is_cordoned,
            "allocatable": {name: format_quantity(node.allocatable.get(name, 0)) for name in totals},
        }
        for node in state.nodes or ()
    ]
    return {
        "name": pool.name,
        "min": pool.nodes if pool.min_nodes is None else pool.min_nodes,
        "max": pool.nodes,
        "members": None if state.nodes is None else nodes,
        "resources": [{"resource": name, "allocatable": has, "expected": due} for name, (has, due) in totals.items()],
    }


def verify_json(result: Verification) -> str:
    cluster = {"context": result.context, "server": result.server, "kubernetes": result.kubernetes or None}
    report = {
        "cluster": cluster if result.server else None,
        "pools": [_pool_data(state) for state in result.pools],
        "components": [item._asdict() for item in result.components],
        "tests": [
            {
                "kind": item.workload["kind"].text,
                "name": name_of(item.workload),
                "namespace": namespace_of(item.workload),
                "pool": item.pool,
                "status": item.outcome.status,
                "reason": item.outcome.cause.text,
            }
            for item in result.tests
        ],
        **input_data(result.findings, result.unchecked, list(result.notices)),
        "summary": severity_counts(result.findings),
    }
    return json_text(report)
