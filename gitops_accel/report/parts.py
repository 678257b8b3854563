"""What the reports of plan and diff share."""

from collections.abc import Iterable, Sequence

from gitops_accel.cluster.model import Pool
from gitops_accel.core.finding import Finding, Unchecked
from gitops_accel.pipeline.planning.workloads import Planned
from gitops_accel.report.escaping import printable
from gitops_accel.report.findings import finding_data


def table(rows: Iterable[Sequence[object]], headers: Sequence[str] = (), indent: str = "") -> str:
    from tabulate import tabulate

    cells = [[printable(str(cell)) for cell in row] for row in rows]
    text = tabulate(cells, headers, tablefmt="plain", disable_numparse=True) if cells else ""
    return "".join(f"{indent}{line.rstrip()}\n" for line in text.splitlines())


def lines(texts: Iterable[str]) -> str:
    return "".join(f"{printable(text)}\n" for text in texts)


def title(item: Planned) -> str:
    owner, role = item.workload.owner, item.workload.role
    name = f"{owner.namespace}/{owner.name}" if owner.namespace else owner.name
    return f"{owner.kind} {name}".rstrip() + (f" ({role})" if role else "")


def node_count(pool: Pool) -> str:
    return str(pool.nodes) if pool.min_nodes is None else f"{pool.min_nodes} to {pool.nodes}"


def identity(item: Planned) -> dict[str, object]:
    owner = item.workload.owner
    return {
        "kind": owner.kind,
        "name": owner.name,
        "namespace": item.namespace,
        "role": item.workload.role,
        "path": owner.path,
    }


def input_data(findings: Sequence[Finding], unchecked: Sequence[Unchecked], notices: list[str]) -> dict[str, object]:
    return {
        "findings": [finding_data(item) for item in findings],
        "unchecked": [item._asdict() for item in unchecked],
        "notices": notices,
    }
