"""What each team gets of each pool."""

from fractions import Fraction
from math import floor
from typing import NamedTuple

from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.cluster.names import is_extended_resource
from gitops_accel.cluster.quantity import Quantity
from gitops_accel.core.field import Field
from gitops_accel.core.spec import Spec


class Share(NamedTuple):
    pool: Pool
    fraction: Fraction
    field: Field

    @property
    def amounts(self) -> dict[str, int]:
        """Rounded down, so that the shares never add up to more than the pool."""
        return {name: floor(each * self.pool.nodes * self.fraction) for name, each in metered(self.pool).items()}


class Team(NamedTuple):
    name: str
    field: Field
    namespaces: list[str]
    shares: list[Share]

    @property
    def second_resources(self) -> set[str]:
        return {name for share in self.shares for name in share.pool.second_resources}

    def amount(self, resource: str) -> int:
        return sum(share.amounts.get(resource, 0) for share in self.shares)


def devices_of(pool: Pool) -> dict[str, Quantity]:
    """Without its second resources: a share of one NIC would round down to none."""
    own = (name for name in pool.allocatable if is_extended_resource(name) and name not in pool.second_resources)
    return {name: pool.allocatable[name] for name in own if pool.allocatable[name]}


def uses_dra(pool: Pool) -> bool:
    return bool(pool.traits.get("deviceClasses"))


def metered(pool: Pool) -> dict[str, Quantity]:
    """What is shared out, per node: the devices, or on ordinary nodes CPU and memory."""
    if pool.accelerator:
        return devices_of(pool)
    return {name: pool.allocatable[name] for name in ("cpu", "memory") if name in pool.allocatable}


def device_count(pool: Pool, spec: Spec) -> int:
    """Physical devices in the whole pool, however they are sliced."""
    stated = pool.traits.get("devices") or spec.field["pools"][pool.name]["devices"].integer
    each = stated if isinstance(stated, int) else min(devices_of(pool).values(), default=0)
    return int(each * pool.nodes) if devices_of(pool) else 0


def teams_of(spec: Spec, cluster: Cluster) -> list[Team]:
    """A share of a pool that does not exist is left out."""
    return [
        Team(
            str(name),
            team,
            list(dict.fromkeys(team["namespaces"].texts)),
            [_share(pool, team["shares"][pool.name], spec) for pool in cluster.pools if pool.name in team["shares"]],
        )
        for name, team in spec.field.at("queues.teams").entries()
    ]


def _share(pool: Pool, field: Field, spec: Spec) -> Share:
    if field.text:
        return Share(pool, Fraction(field.text.strip().removesuffix("%")) / 100, field)
    return Share(pool, Fraction(int(field.value or 0), device_count(pool, spec) or 1), field)
