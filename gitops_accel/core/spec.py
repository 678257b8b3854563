"""A cluster spec whose shape has been checked. Accelerators read their own settings through `field`."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from gitops_accel.cluster.model import EMPTY
from gitops_accel.cluster.quantity import Quantity
from gitops_accel.cluster.taints import Taint
from gitops_accel.cluster.version import Version
from gitops_accel.core.field import Field

DeliveryTool = Literal["flux", "argocd", "helm"]


class PoolSpec(NamedTuple):
    name: str
    field: Field
    accelerator: str | None
    # The most nodes that the pool can have.
    nodes: int
    # The fewest, for a pool that autoscales.
    min_nodes: int | None
    node_names: tuple[str, ...]
    labels: Mapping[str, str]
    selector: Mapping[str, str]
    taints: tuple[Taint, ...]
    # `cpu`, `memory`, `ephemeral-storage` and `pods` per node, as far as the spec gives them.
    sizes: Mapping[str, Quantity]


class DeliverySpec(NamedTuple):
    tool: DeliveryTool
    field: Field
    repo_url: str
    revision: str
    # The generated folder's path in the repository, with no leading or trailing slash.
    path: str
    version: Version | None


class Spec(NamedTuple):
    name: str
    field: Field
    kubernetes: Version
    platform: str | None
    delivery: DeliverySpec
    # One for every image, or one for each registry.
    registry_mirror: str | Mapping[str, str] | None
    pools: tuple[PoolSpec, ...]
    # What each system put in `Bundle.record` when the tree was last generated, by system name. Anyone can edit it.
    record: Mapping[str, Mapping[str, Any]] = EMPTY

    def pools_of(self, accelerator: str) -> list[PoolSpec]:
        return [pool for pool in self.pools if pool.accelerator == accelerator]

    def settings(self, accelerator: str) -> Field:
        return self.field["accelerators"][accelerator]

    def addon(self, name: str) -> Field:
        return self.field["addons"][name]


def is_omitted(settings: Field, dotted: str) -> bool:
    """Whether a block's `omitValues` leaves this generated value out."""
    return any(f"{dotted}.".startswith(f"{key}.") for key in settings["omitValues"].texts)
