"""What the folder of an accelerator or an addon must provide.

    __init__.py     FACTS, read from facts.yaml
    facts.yaml      names, versions and limits, with their sources
    schema.yaml     its part of the spec's JSON Schema: `settings`, and for an accelerator `pool`.
                    An addon's may have `top`: keys at the top of the spec, whose presence has it built
    nodes.py        a `NodeModel` (accelerators only)
    devices.py      optional: a `DeviceModel`, for the picture that `plan` draws
    model.py        an `AddonModel` (addons with `top` only)
    components.py   a `Builder`, or for an addon an `AddonBuilder`
    adopt.yaml      optional, as is importer.py: see importing.py
    rules.py        `checks`, a `Checks`
    rules.yaml      the text and the examples of each of its rules

Each module is imported only by the commands that need it.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from gitops_accel.cluster.model import EMPTY, Cluster, Driver, LabelSwitch, Pool
from gitops_accel.cluster.quantity import Quantity
from gitops_accel.cluster.taints import Taint
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding
from gitops_accel.core.spec import PoolSpec, Spec

if TYPE_CHECKING:
    from gitops_accel.cluster.devices import Devices
    from gitops_accel.core.component import Bundle


class Advertisement(NamedTuple):
    """What an accelerator adds to each node of one pool."""

    resources: Mapping[str, int] = EMPTY
    # Labels that an administrator must put on the nodes.
    assigned_labels: Mapping[str, str] = EMPTY
    # Labels that the accelerator's software writes.
    discovered_labels: Mapping[str, str] = EMPTY
    # Key patterns of labels that it may write, with values that cannot be foretold.
    unknown_labels: tuple[str, ...] = ()
    # Key patterns of the labels that only this software writes: pools of other accelerators lack them.
    owned_labels: tuple[str, ...] = ()
    # Sizes that follow from the instance type. The pool's own win.
    sizes: Mapping[str, Quantity] = EMPTY
    # The schedulers that pods can name because of this pool.
    schedulers: tuple[str, ...] = ()
    # The addons that must be installed because of this pool. `Bundle.addons` can give them options.
    addons: tuple[str, ...] = ()
    # Those that its chart bundles. They join `addons` if another pool needs them, or the spec has a block for them.
    bundled_addons: tuple[str, ...] = ()
    # The RuntimeClasses that its software creates.
    runtime_classes: tuple[str, ...] = ()
    traits: Mapping[str, Any] = EMPTY
    remarks: Mapping[str, str] = EMPTY
    # How the devices are partitioned, in words. Nodes must be drained before it changes.
    layout: str = ""
    # Keys of `discovered_labels` that other nodes have too, such as the instance type: no pool is known to lack them.
    common_labels: tuple[str, ...] = ()
    # Taints that the platform puts on the nodes. One of the pool's own with the same key and effect wins.
    taints: tuple[Taint, ...] = ()
    # True where the accelerator exists only on a platform with the ExtendedResourceToleration admission plugin.
    tolerates_requested: bool = False
    # Those of `resources` that are beside the accelerator, such as RDMA. The pipeline fills this in.
    second_resources: tuple[str, ...] = ()
    # The labels that its software obeys, whether or not this pool has them.
    switches: tuple[LabelSwitch, ...] = ()
    # None where the tree has no say in it.
    driver: Driver | None = None
    # What a person must do on a node to give it `layout`, and to take that away.
    preparing: str = ""
    undoing: str = ""


class NodeModel(Protocol):
    def check_spec(self, spec: Spec) -> Iterable[Finding]:
        """Every mistake in this accelerator's settings and pools that the schema cannot see.

        So that a spec gets all its errors at once, this also runs when the schema has found some. Values that the
        schema refused are then absent.
        """

    def advertise(self, pool: PoolSpec, spec: Spec) -> Advertisement:
        """Called only on a spec without errors."""


class DeviceModel(Protocol):
    def stated(self, pool: Pool, given: PoolSpec, spec: Spec) -> Iterable["Devices"]:
        """For a spec's pool that has this accelerator."""

    def listed(self, pool: Pool) -> Iterable["Devices"]:
        """For any pool of a node list, as far as its labels and resources tell."""


class Provision(NamedTuple):
    """What an addon's own keys in a spec amount to."""

    findings: Sequence[Finding] = ()
    # Generated objects that workloads are checked against, and the spec's patches to them.
    objects: Sequence[Field] = ()
    patches: Sequence[Field] = ()
    schedulers: Sequence[str] = ()


class AddonModel(Protocol):
    def provide(self, spec: Spec, cluster: Cluster) -> Provision:
        """Called only on a spec that has one of the addon's keys, and no errors so far."""


class Builder(Protocol):
    def build(self, spec: Spec, cluster: Cluster) -> "Bundle":
        """Called only on a spec without errors in which some pool has this accelerator."""


class AddonBuilder(Protocol):
    def build(self, spec: Spec, cluster: Cluster, requests: Sequence[Mapping[str, Any]]) -> "Bundle":
        """Called once, with the options of every bundle that asked for the addon."""
