"""What each pool's nodes advertise once the accelerator software runs."""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from gitops_accel.cluster.members import Members
from gitops_accel.cluster.quantity import Quantity
from gitops_accel.cluster.selectors import Requirement
from gitops_accel.cluster.taints import Taint

EMPTY: Mapping[str, Any] = MappingProxyType({})
HOSTNAME = "kubernetes.io/hostname"
SIZES = ("cpu", "memory", "ephemeral-storage", "pods")
NO_MEMBERS = Members((), ())


def key_matches(key: str, patterns: Iterable[str]) -> bool:
    """Whether `key` is one of the patterns, in which a final `*` stands for any ending."""
    return any(key.startswith(pattern[:-1]) if pattern.endswith("*") else key == pattern for pattern in patterns)


class LabelSwitch(NamedTuple):
    """A node label by which an accelerator's software is told how to set a node up."""

    key: str
    # The values that ask for nothing.
    neutral: tuple[str, ...] = ()
    # The value that undoes the others, where removing the label does not.
    reset: str | None = None
    # Whether a node must be empty when it changes.
    drain: bool = False
    # The label in which the software reports its progress, and the value once it is done.
    state_key: str = ""
    ready: str = ""
    # A taint that the node must carry while it changes.
    taint: str = ""
    # True where it keeps the software off a node, so that it must be there first.
    early: bool = False
    # What to do instead, where removing the label undoes nothing and no value is at hand that does.
    lasting: str = ""
    # What the pool's value stands for, and what to do where that changes under the same value.
    meaning: str = ""
    refresh: str = ""


class Driver(NamedTuple):
    """A pool's kernel driver. With no fields set, it comes with the nodes."""

    version: str = ""
    # The object through which an operator installs it.
    owner: str = ""
    # Whether its pods keep running when another owner takes over.
    hands_over: bool = False
    # The node label that, while `true`, keeps the operator from changing it.
    hold: str = ""
    # The node label that must be set to the version before it changes.
    version_key: str = ""
    # What a person must do before it changes.
    by_hand: str = ""
    # The labels and values that show it loaded.
    reports: tuple[tuple[str, str], ...] = ()


class Pool(NamedTuple):
    """Like nodes. `allocatable` is what each has at least; a name in `SIZES` that it lacks is unknown."""

    name: str
    # The most that it can have.
    nodes: int
    # The labels that all of its nodes share.
    labels: Mapping[str, str]
    taints: tuple[Taint, ...]
    allocatable: Mapping[str, Quantity]
    # Empty where only the number of nodes is known.
    members: Members = NO_MEMBERS
    accelerator: str | None = None
    # The fewest nodes, for a pool that autoscales.
    min_nodes: int | None = None
    # The labels that pick out this pool and no other.
    selector: Mapping[str, str] = EMPTY
    # The labels that an administrator must put on the nodes.
    assigned_labels: Mapping[str, str] = EMPTY
    # Key patterns of labels that may be on the nodes, with values that cannot be foretold.
    unknown_labels: tuple[str, ...] = ()
    # The addons that its accelerator needs.
    addons: tuple[str, ...] = ()
    # What the accelerator's own rules need to know of the pool.
    traits: Mapping[str, Any] = EMPTY
    # Why a resource has its name, such as "renamed at cluster.yaml:31".
    remarks: Mapping[str, str] = EMPTY
    # How the devices are partitioned, where that is known and cannot change under running pods.
    layout: str = ""
    # What the inputs will change on the nodes of a node list, and where that is set.
    change: str = ""
    # From a node list: each node's annotations.
    annotations: tuple[Mapping[str, str], ...] = ()
    # From a spec: the devices in `allocatable` that are beside its accelerator, such as RDMA.
    second_resources: tuple[str, ...] = ()
    switches: tuple[LabelSwitch, ...] = ()
    # None where the tree has no say in it.
    driver: Driver | None = None
    # What a person must do on a node to give it `layout`, and to take that away.
    preparing: str = ""
    undoing: str = ""

    @property
    def node_names(self) -> tuple[str, ...]:
        return self.members.names

    @property
    def everyone(self) -> int:
        """Its nodes as a set. A pool without nodes is judged by one that it might get."""
        return (1 << max(self.nodes, 1)) - 1

    def values_of(self, key: str) -> list[str]:
        return [self.labels[key]] if key in self.labels else list(self.members.by_label.get(key, ()))

    def tolerations(self) -> list[dict[str, str]]:
        return [taint.toleration() for taint in self.taints]


class Cluster(NamedTuple):
    pools: tuple[Pool, ...]
    # Key patterns of the labels that the model knows in full: a pool that does not list one lacks it.
    known_labels: tuple[str, ...]
    # Whether a pool that does not list this resource is known to lack it. Not asked about `SIZES`.
    knows_resource: Callable[[str], bool] = lambda name: True
    # True for a node list. A spec need not list the control plane's nodes.
    complete: bool = False
    # The keys of labels whose value no two nodes share.
    unique_labels: frozenset[str] = frozenset({HOSTNAME})
    # Whether the ExtendedResourceToleration admission plugin is on.
    tolerates_requested: bool = False
    # Such as k3s or gke, where the spec or every node says so.
    distribution: str | None = None

    def pools_of(self, accelerator: str) -> list[Pool]:
        return [pool for pool in self.pools if pool.accelerator == accelerator]

    def advertising(self, resource: str) -> list[Pool]:
        return [pool for pool in self.pools if pool.allocatable.get(resource)]

    def knows_label(self, pool: Pool, key: str) -> bool:
        if key in pool.labels or key in pool.members.by_label:
            return True
        return self.complete or (key_matches(key, self.known_labels) and not key_matches(key, pool.unknown_labels))

    def select(self, pool: Pool, requirement: Requirement) -> int | None:
        """The set of the pool's nodes that meet the requirement; None where the model cannot tell."""
        if requirement.key in pool.members.by_label:
            return pool.members.select(requirement)
        if not self.knows_label(pool, requirement.key):
            return None
        return pool.everyone if requirement.accepts(pool.labels.get(requirement.key)) else 0

    def satisfies(self, pool: Pool, requirement: Requirement) -> bool | None:
        """Whether any of the pool's nodes meets the requirement; None where the model cannot tell."""
        nodes = self.select(pool, requirement)
        return None if nodes is None else bool(nodes)

    def may_carry(self, key: str, value: str) -> bool:
        """False only where it is certain that no node has this label."""
        requirement = Requirement(key, "In", (value,))
        return any(self.satisfies(pool, requirement) is not False for pool in self.pools)
