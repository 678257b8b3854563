"""What the API returns. Fields may be added; none is removed or changes its meaning."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal


class Error(Exception):
    """A wrong call, or a file that cannot be read or written. A fault in a file is a finding instead."""


@dataclass(frozen=True, kw_only=True)
class Finding:
    rule: str
    severity: Literal["error", "warning", "note"]
    path: str
    line: int
    column: int
    message: str
    hint: str
    # Label and text, such as each pool and why the pod cannot run there.
    details: tuple[tuple[str, str], ...]
    # Whether `validate --fix` would mend it.
    fixable: bool = False


@dataclass(frozen=True, kw_only=True)
class Unchecked:
    path: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class Validation:
    ok: bool
    findings: tuple[Finding, ...]
    unchecked: tuple[Unchecked, ...]
    notices: tuple[str, ...]
    files: int
    objects: int
    # How many findings were accepted, and so are not in `findings`.
    suppressed: int
    baselined: int


@dataclass(frozen=True, kw_only=True)
class Generation:
    ok: bool
    findings: tuple[Finding, ...]
    # Text by path in the tree; empty if the spec has errors.
    files: Mapping[str, str]
    # By path in the tree: what was done to the folder or, with `check`, what would be.
    changes: Mapping[str, Literal["added", "changed", "removed"]]


@dataclass(frozen=True, kw_only=True)
class Taint:
    key: str
    value: str
    effect: str


@dataclass(frozen=True, kw_only=True)
class Pool:
    name: str
    nodes: int
    labels: Mapping[str, str]
    taints: tuple[Taint, ...]
    # Per node, as Kubernetes quantities.
    allocatable: Mapping[str, str]


@dataclass(frozen=True, kw_only=True)
class Workload:
    kind: str
    name: str
    namespace: str
    # Which of its object's pod templates this is, where there are several.
    role: str
    path: str
    line: int
    replicas: int
    # The copies that the empty cluster holds; an estimate unless `exact`.
    fit: int
    exact: bool
    # By pool: the copies that it holds, or why it holds none.
    pools: Mapping[str, int]
    refusals: Mapping[str, str]


@dataclass(frozen=True, kw_only=True)
class Plan:
    ok: bool
    findings: tuple[Finding, ...]
    unchecked: tuple[Unchecked, ...] = ()
    notices: tuple[str, ...] = ()
    pools: tuple[Pool, ...] = ()
    workloads: tuple[Workload, ...] = ()
