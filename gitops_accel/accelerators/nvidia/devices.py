"""NVIDIA GPUs: whole, split by MIG, and shared by time-slicing or MPS."""

import re
from collections.abc import Iterator, Mapping

from gitops_accel.accelerators.nvidia import GPU, MIG_PREFIX, RENAMED, mig_resource
from gitops_accel.accelerators.nvidia.partitions import Partition, model_of, partition_today
from gitops_accel.accelerators.nvidia.settings import GpuPool, operator_of
from gitops_accel.accelerators.nvidia.sharing import MPS, TIME_SLICING, sharing_of
from gitops_accel.cluster.devices import Devices, Slice, count_in, unknown_devices
from gitops_accel.cluster.model import Pool
from gitops_accel.core.spec import PoolSpec, Spec
from gitops_accel.hardware.nvidia import Card, find_card

_METHODS = {MPS: "MPS", TIME_SLICING: "time-slicing"}
# Its source is in rules/clouds.yaml.
_GKE_MODEL = "cloud.google.com/gke-accelerator"


def stated(pool: Pool, given: PoolSpec, spec: Spec) -> Iterator[Devices]:
    gpus = GpuPool(given, operator_of(spec))
    note = "Pods get them through resource claims." if gpus.operator.uses_dra else ""
    whole = Devices("GPU", gpus.model or "", gpus.whole, _advertised(pool, GPU), note=note)
    groups, taken = [], set[int]()
    for indexes, profiles in gpus.splits:
        own = indexes or tuple(range(gpus.devices))
        names = _advertised(pool, *map(mig_resource, profiles)) or whole.resources
        groups.append(_mig(whole._replace(number=len(own), indexes=own, resources=names), profiles, gpus.card))
        taken.update(own)
    if gpus.whole:
        left = tuple(index for index in range(gpus.devices) if index not in taken) if taken else ()
        groups.append(whole._replace(indexes=left))
    for group in sorted(groups, key=lambda group: group.indexes):
        yield group.shared(_METHODS[gpus.sharing.strategy], gpus.sharing.replicas) if gpus.sharing else group


def listed(pool: Pool) -> Iterator[Devices]:
    model, partition = model_of(pool) or pool.labels.get(_GKE_MODEL, ""), partition_today(pool)
    names = _advertised(pool, GPU)
    if partition is None:
        yield from (unknown_devices("GPU", model, name) for name in names)
        amounts = {name: int(amount) for name, amount in pool.allocatable.items() if name.startswith(MIG_PREFIX)}
        if amounts:
            unknown = Devices("GPU", model, None, tuple(amounts), "MIG", note="Its instances may be shared.")
            yield unknown._replace(together=True, slices=tuple(map(_unlabelled_slice, amounts.items())))
        elif model and not names:
            count, note = count_in(pool.labels.get(f"{GPU}.count")), "Only its labels show them."
            yield Devices("GPU", model, count or None, (), "not advertised", note=note)
        return
    if partition.whole:
        yield _whole(pool, Devices("GPU", model, partition.whole, names))
    if partition.instances:
        yield _instances(pool, model, partition)


def _advertised(pool: Pool, *stems: str) -> tuple[str, ...]:
    return tuple(name for stem in stems for name in (stem, stem + RENAMED) if name in pool.allocatable)


def _mig(devices: Devices, profiles: Mapping[str, int], card: Card | None) -> Devices:
    """Sizes are slices of memory. A variant, such as 1g.10gb+me, is as large as its profile."""
    known = card.mig_profiles if card else {}
    sizes = {name: known.get(re.sub(r"(?<=gb).*", "", name)) for name in profiles}
    slices = [Slice(name, profiles[name], size.memory if size else None) for name, size in sizes.items()]
    return devices._replace(method="MIG", slices=tuple(slices), size=(card and card.mig_slices.memory) or None)


def _unlabelled_slice(entry: tuple[str, int]) -> Slice:
    return Slice(entry[0].removeprefix(MIG_PREFIX), entry[1], None)


def _sharing(pool: Pool, stem: str) -> tuple[str, int]:
    found = next(filter(None, (sharing_of(pool, name) for name in _advertised(pool, stem))), None)
    return (_METHODS[found.strategy], count_in(pool.labels.get(f"{stem}.replicas")) or 1) if found else ("", 1)


def _whole(pool: Pool, gpus: Devices) -> Devices:
    method, replicas = _sharing(pool, GPU)
    expected, amount = (gpus.number or 0) * replicas, sum(pool.allocatable[name] for name in gpus.resources)
    if amount != expected:
        gpus = gpus._replace(note=f"Its labels make {expected} per node, but it advertises {amount}.")
    # Another device plugin, or a config that shares only some of the GPUs.
    is_unexplained = amount > expected or len(gpus.resources) > 1
    return gpus._replace(method="") if is_unexplained else gpus.shared(method, replicas)


def _instances(pool: Pool, model: str, partition: Partition) -> Devices:
    stems = [GPU if partition.devices is None else MIG_PREFIX + name for name in partition.instances]
    count = max((partition.devices or 0) - partition.whole, 0) or None
    gpus = Devices("GPU", model, count, _advertised(pool, *stems), together=count != 1)
    gpus = _mig(gpus, partition.instances, find_card(model))
    sharing = [_sharing(pool, stem) for stem in stems]
    return gpus._replace(
        method=" + ".join(dict.fromkeys([gpus.method, *(method for method, _ in sharing if method)])),
        slices=tuple(item._replace(sharers=each) for item, (_, each) in zip(gpus.slices, sharing, strict=True)),
    )
