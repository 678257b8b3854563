"""Intel GPUs, whole or shared."""

from collections.abc import Iterator

from gitops_accel.accelerators.intel_gpu import FACTS
from gitops_accel.cluster.devices import Devices, count_in, unknown_devices
from gitops_accel.cluster.model import Pool
from gitops_accel.core.spec import PoolSpec, Spec

_SHARED = "shared devices"


def stated(pool: Pool, given: PoolSpec, spec: Spec) -> Iterator[Devices]:
    gpus = Devices("GPU", "Intel", given.field["devices"].value, (FACTS["drivers"][given.field["driver"].value],))
    yield gpus.shared(_SHARED, given.field["sharedDevNum"].value or 1)


def listed(pool: Pool) -> Iterator[Devices]:
    names = [name for name in FACTS["drivers"].values() if name in pool.allocatable]
    model = f"Intel {pool.labels.get('gpu.intel.com/product', '')}".strip()
    count = count_in(pool.labels.get("gpu.intel.com/device.count")) if len(names) == 1 else 0
    for name in names:
        if count and pool.allocatable[name] % count == 0:
            yield Devices("GPU", model, count, (name,)).shared(_SHARED, int(pool.allocatable[name]) // count)
        else:
            yield unknown_devices("GPU", model, name)
