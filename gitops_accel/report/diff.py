"""A diff as text and as JSON."""

from collections.abc import Iterator

from gitops_accel.cluster.model import SIZES, Pool
from gitops_accel.cluster.quantity import format_quantity
from gitops_accel.core.wording import join, plural
from gitops_accel.pipeline.comparing.diff import Diff, Shift
from gitops_accel.pipeline.comparing.pool_changes import PoolChange
from gitops_accel.report.escaping import json_text
from gitops_accel.report.findings import detail_lines, details_data, findings_text, unchecked_lines
from gitops_accel.report.lifecycle import lifecycle_data, lifecycle_lines
from gitops_accel.report.parts import identity, input_data, lines, node_count, table, title
from gitops_accel.report.steps import steps_data, steps_lines

Row = tuple[str, str, str]
_ABSENT = "none"
_PREINSTALLED = "preinstalled"


def diff_text(diff: Diff, colour: bool = False) -> str:
    blocks = [
        lines([heading(change)]) + table(((what, old, "->", new) for what, old, new in rows(change)), indent="  ")
        for change in diff.pools
    ]
    blocks.append(table(device_rows(diff), ("WHOLE CLUSTER", "OLD", "NEW")))
    blocks.append(lines(f"drain {change.name} first: {change.drain}" for change in diff.pools if change.drain))
    blocks += [lines(_stranded(shift)) for shift in diff.stranded]
    for label, shifts in (("starts to fit", diff.freed), ("did not fit before either", diff.still_short)):
        blocks.append(lines(f"{label}: {title(shift.new)} ({shift.span}) {shift.reason}" for shift in shifts))
    blocks.append(lines(lifecycle_lines(diff.software)))
    blocks.append(lines(steps_lines(diff.steps)))
    ending = [*unchecked_lines(diff.unchecked), *diff.notices, summary(diff)]
    blocks.append(findings_text(diff.findings, colour) + lines(ending))
    return "\n".join(filter(None, blocks))


def heading(change: PoolChange) -> str:
    former = f", and was {change.old.name}" if change.old and change.old.name != change.name else ""
    return f"pool {change.name} is {change.status}{former}"


def rows(change: PoolChange) -> Iterator[Row]:
    """What differs, before and after. Of a pool that comes or goes whole, the labels are left out."""
    old, new = (node_count(pool) if pool else _ABSENT for pool in (change.old, change.new))
    if old != new:
        yield "nodes", old, new
    if change.nodes_added or change.nodes_removed:
        yield "members", join(change.nodes_removed, most=6) or _ABSENT, join(change.nodes_added, most=6) or _ABSENT
    was, now = (pool and pool.driver for pool in (change.old, change.new))
    if was and now and was.version != now.version:
        yield "driver", was.version or _PREINSTALLED, now.version or _PREINSTALLED
    elif was and now and was.owner != now.owner:
        yield "driver's owner", was.owner, now.owner
    for name, before, after in change.resources:
        missing = "unknown" if name in SIZES and change.status == "changed" else _ABSENT
        yield f"{name} per node", before or missing, after or missing
    yield from (("taint", str(taint), _ABSENT) for taint in change.taints_removed)
    yield from (("taint", _ABSENT, str(taint)) for taint in change.taints_added)
    for key, before, after in change.labels if change.status == "changed" else ():
        yield f"label {key}", _label(before), _label(after)


def device_rows(diff: Diff) -> list[Row]:
    return [(name, format_quantity(old, name), format_quantity(new, name)) for name, old, new in diff.devices]


def summary(diff: Diff) -> str:
    parts = [f"{plural(len(diff.pools), 'pool')} changed" if diff.pools else "no pool changed"]
    if drains := sum(change.drain is not None for change in diff.pools):
        parts[0] += f", {drains} to drain"
    if diff.workloads:
        parts.append(f"{len(diff.stranded)} of {plural(diff.workloads, 'workload')} stranded")
    return "; ".join(parts)


def _label(value: str | None) -> str:
    return _ABSENT if value is None else f'"{value}"' if value in ("", _ABSENT) else value


def _stranded(shift: Shift) -> Iterator[str]:
    yield f"stops fitting: {title(shift.new)}: {shift.reason}"
    yield f"  --> {shift.span}:{shift.span.column}"
    yield from detail_lines(shift.details)
    yield from (f"  caveat: {text}" for text in shift.new.caveats)
    if shift.hint:
        yield f"  help: {shift.hint}"


def diff_json(diff: Diff) -> str:
    report = {
        "pools": [_pool(change) for change in diff.pools],
        "resources": [{"name": name, "old": old, "new": new} for name, old, new in device_rows(diff)],
        "stranded": [_shift(shift) for shift in diff.stranded],
        "startFitting": [_shift(shift) for shift in diff.freed],
        "stillShort": [_shift(shift) for shift in diff.still_short],
        "steps": steps_data(diff.steps),
        **lifecycle_data(diff.software),
        "summary": {"workloads": diff.workloads, "stranded": len(diff.stranded)},
    }
    return json_text(report | input_data(diff.findings, diff.unchecked, diff.notices))


def _pool(change: PoolChange) -> dict[str, object]:
    def side(pool: Pool | None) -> dict[str, object] | None:
        return {"name": pool.name, "nodes": pool.nodes, "minNodes": pool.min_nodes} if pool else None

    return {
        "name": change.name,
        "status": change.status,
        "old": side(change.old),
        "new": side(change.new),
        "members": {"added": change.nodes_added, "removed": change.nodes_removed},
        "resources": [item._asdict() for item in change.resources],
        "labels": [item._asdict() for item in change.labels],
        "taints": {
            "added": [taint.manifest() for taint in change.taints_added],
            "removed": [taint.manifest() for taint in change.taints_removed],
        },
        "drain": change.drain,
    }


def _shift(shift: Shift) -> dict[str, object]:
    return identity(shift.new) | {
        "line": shift.span.line,
        "column": shift.span.column,
        "replicas": shift.new.replicas,
        "oldFit": shift.old.fit,
        "newFit": shift.new.fit,
        "reason": shift.reason,
        "hint": shift.hint,
        "details": details_data(shift.details),
        "caveats": shift.new.caveats,
    }
