"""What each pool's nodes advertise once the accelerator software runs."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from gitops_accel.cluster.quantity import Quantity
from gitops_accel.cluster.selectors import Requirement
from gitops_accel.cluster.taints import Taint

EMPTY: Mapping[str, Any] = MappingProxyType({})
HOSTNAME = "kubernetes.io/hostname"
SIZES = ("cpu", "memory", "ephemeral-storage", "pods")


def key_matches(key: str, patterns: Iterable[str]) -> bool:
    """Whether `key` is one of the patterns, in which a final `*` stands for any ending."""
    return any(key.startswith(pattern[:-1]) if pattern.endswith("*") else key == pattern for pattern in patterns)


class Pool(NamedTuple):
    """Like nodes. `allocatable` is per node; a name in `SIZES` that it lacks is unknown."""

    name: str
    nodes: int
    labels: Mapping[str, str]
    taints: tuple[Taint, ...]
    allocatable: Mapping[str, Quantity]
    node_names: tuple[str, ...] = ()
    accelerator: str | None = None
    # The labels that pick out this pool and no other.
    selector: Mapping[str, str] = EMPTY
    # The labels that an administrator must put on the nodes.
    assigned_labels: Mapping[str, str] = EMPTY
    # Key patterns of labels that may be on the nodes, with values that cannot be foretold.
    unknown_labels: tuple[str, ...] = ()
    # What the accelerator's own rules need to know of the pool.
    traits: Mapping[str, Any] = EMPTY
    # Why a resource has its name, such as "renamed at cluster.yaml:31".
    remarks: Mapping[str, str] = EMPTY

    def tolerations(self) -> list[dict[str, str]]:
        return [taint.toleration() for taint in self.taints]


class Cluster(NamedTuple):
    pools: tuple[Pool, ...]
    # Key patterns of the labels that the model knows in full: a pool that does not list one lacks it.
    known_labels: tuple[str, ...]

    def pools_of(self, accelerator: str) -> list[Pool]:
        return [pool for pool in self.pools if pool.accelerator == accelerator]

    def advertising(self, resource: str) -> list[Pool]:
        return [pool for pool in self.pools if pool.allocatable.get(resource)]

    def satisfies(self, pool: Pool, requirement: Requirement) -> bool | None:
        """Whether the pool's nodes meet the requirement; None where the model cannot tell."""
        key = requirement.key
        if key in pool.labels:
            return requirement.accepts(pool.labels[key])
        if key_matches(key, self.known_labels) and not key_matches(key, pool.unknown_labels):
            return requirement.accepts(None)
        return None

    def may_carry(self, key: str, value: str) -> bool:
        """False only where it is certain that no node has this label."""
        requirement = Requirement(key, "In", (value,))
        return any(self.satisfies(pool, requirement) is not False for pool in self.pools)
