"""A plan as text."""

from collections.abc import Iterator

from gitops_accel.cluster.model import SIZES, Pool
from gitops_accel.cluster.nodes import allocatable_text
from gitops_accel.cluster.quantity import Quantity, format_quantity, is_bytes
from gitops_accel.core.wording import join, plural
from gitops_accel.pipeline.planning.capacity import Shortfall
from gitops_accel.pipeline.planning.plan import Plan
from gitops_accel.pipeline.planning.workloads import Planned
from gitops_accel.report.findings import detail_lines, findings_text, unchecked_lines
from gitops_accel.report.parts import lines, node_count, table, title

_LEGEND = (
    "Pinned demand is exact for the replicas shown: no other pool can serve it. Spread demand may also run",
    "elsewhere, and is shared out by the copies that each pool holds. ~ marks an estimate, ? an unknown.",
)


def plan_text(plan: Plan, colour: bool = False) -> str:
    """With workloads to show, the pools' labels are left out."""
    blocks = [_pool(pool, with_labels=not plan.workloads) for pool in plan.cluster.pools]
    if plan.workloads:
        blocks += [_workloads(plan), *(_why_short(item) for item in plan.workloads if item.falls_short)]
        blocks += [_capacity(plan), lines(_excesses(plan))]
    blocks.append(
        findings_text(plan.findings, colour) + lines([*unchecked_lines(plan.unchecked), *plan.notices, *_summary(plan)])
    )
    return "\n".join(filter(None, blocks))


def amount_text(amount: Quantity | None, resource: str) -> str:
    if amount is None:
        return "?"
    text = format_quantity(amount, resource)
    return f"~{amount / 2**30:.1f}Gi" if is_bytes(resource) and len(text) > 6 and 2**30 < amount < 2**80 else text


def _pool(pool: Pool, with_labels: bool) -> str:
    amounts = allocatable_text(pool)
    parts = {
        "devices": [f"{name}: {text}" for name, text in amounts.items() if name not in SIZES],
        "size": [", ".join(f"{name} {text}" for name, text in amounts.items() if name in SIZES)],
        "taints": [str(taint) for taint in pool.taints],
        "labels": [f"{key}={value}" for key, value in pool.labels.items() if with_labels],
        "members": [join(pool.node_names, most=6)],
    }
    rows = [("" if at else name, text) for name, texts in parts.items() for at, text in enumerate(texts) if text]
    count = plural(pool.nodes, "node") if pool.min_nodes is None else f"{node_count(pool)} nodes (autoscaling)"
    return lines([f"{pool.name}: {count}{', each with' if rows else ''}"]) + table(rows, indent="  ")


def _workloads(plan: Plan) -> str:
    notes: dict[str, int] = {}

    def marks(*texts: str) -> str:
        return "".join(f" [{notes.setdefault(text, len(notes) + 1)}]" for text in texts)

    rows = [
        (
            title(item),
            item.span,
            f"{item.replicas}{'' if item.replicas_known else marks('the count is unknown, and is taken as 1')}",
            f"~{item.fit}{marks(*item.caveats)}" if item.caveats else item.fit,
            join((f"{name} ({copies})" for name, copies in item.pools().items()), most=5) or "none",
        )
        for item in plan.workloads
    ]
    footnotes = lines(f"[{number}] {text}" for text, number in notes.items())
    return table(rows, ("WORKLOAD", "AT", "REPLICAS", "FIT", "POOLS")) + footnotes


def _why_short(item: Planned) -> str:
    verdict = f"has room for {item.fit} of {item.replicas} replicas" if item.fit else "fits no pool"
    rows = [*((name, f"holds {copies}") for name, copies in item.pools().items()), *item.refusals().items()]
    return lines([f"{title(item)} ({item.span}) {verdict}:", *detail_lines(rows)])


def _capacity(plan: Plan) -> str:
    def shown(amount: Quantity, resource: str, exact: bool) -> str:
        return amount_text(amount, resource) if exact or not amount else f"~{amount_text(amount, resource).lstrip('~')}"

    by_pool = [
        (
            pool,
            item.resource,
            amount_text(item.capacity, item.resource),
            amount_text(item.pinned, item.resource),
            shown(item.spread, item.resource, exact=False),
        )
        for pool, balances in plan.capacity.by_pool.items()
        for item in balances
        if item.pinned or item.spread or (item.capacity and item.resource not in SIZES)
    ]
    totals = [
        (
            item.resource,
            amount_text(item.capacity, item.resource),
            shown(item.demand, item.resource, item.exact),
            amount_text(item.unplaced, item.resource),
        )
        for item in plan.capacity.totals
        if item.demand or item.resource not in SIZES
    ]
    blocks = (
        table(by_pool, ("POOL", "RESOURCE", "CAPACITY", "PINNED", "SPREAD")) + lines(_LEGEND if by_pool else ()),
        table(totals, ("WHOLE CLUSTER", "CAPACITY", "DEMAND", "OF WHICH FITS NO POOL")),
    )
    return "\n".join(filter(None, blocks))


def _excesses(plan: Plan) -> Iterator[str]:
    if found := plan.capacity.excesses():
        yield "Not everything can run at once. That is no error, as workloads may take turns:"
    for item in found:
        demand, capacity = (amount_text(amount, item.resource) for amount in (item.demand, item.capacity))
        yield f"  {askers(item)} ask for {demand} {item.resource}, of {capacity}"


def askers(excess: Shortfall) -> str:
    return f"workloads that only {join(excess.pools, 'or')} can run" if excess.pools else "all workloads"


def _summary(plan: Plan) -> Iterator[str]:
    if plan.workloads:
        nowhere = sum(not item.fit for item in plan.workloads)
        short = sum(item.falls_short for item in plan.workloads) - nowhere
        whole = len(plan.workloads) - nowhere - short
        yield f"{plural(len(plan.workloads), 'workload')}: {whole} fit, {short} in part, {nowhere} nowhere"
