"""GPUs that HAMi shares."""

from collections.abc import Iterator

from gitops_accel.accelerators.hami import GPU
from gitops_accel.accelerators.hami.gpus import served_gpus
from gitops_accel.cluster.devices import Devices, unknown_devices
from gitops_accel.cluster.model import Pool
from gitops_accel.core.spec import PoolSpec, Spec


def stated(pool: Pool, given: PoolSpec, spec: Spec) -> Iterator[Devices]:
    return listed(pool)


def listed(pool: Pool) -> Iterator[Devices]:
    if (gpus := served_gpus(pool)) is None:
        return
    model = ", ".join(gpus.models)
    if gpus.devices * gpus.split != pool.allocatable[GPU]:
        yield unknown_devices("GPU", model, GPU, gpus.devices or None)._replace(note="HAMi serves these GPUs.")
        return
    memory = f" ({'' if gpus.exact else 'about '}{gpus.memory_mib} MiB)" if gpus.memory_mib else ""
    note = f"Each pod says how much it takes of a GPU's memory{memory}."
    yield Devices("GPU", model, gpus.devices, (GPU,), note=note).shared("HAMi shares", gpus.split)
