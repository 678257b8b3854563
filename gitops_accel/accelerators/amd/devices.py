"""AMD GPUs, whole or in compute partitions."""

from collections.abc import Iterator

from gitops_accel.accelerators.amd.settings import (
    GPU,
    MODE_LABEL,
    WHOLE,
    chart_facts,
    dies,
    is_mode,
    layout,
    model_in,
    parts_in,
)
from gitops_accel.cluster.devices import Devices, unknown_devices
from gitops_accel.cluster.model import Pool
from gitops_accel.core.spec import PoolSpec, Spec

_DOMAIN = "amd.com/"


def stated(pool: Pool, given: PoolSpec, spec: Spec) -> Iterator[Devices]:
    for mode, count in (layout(given) or {WHOLE: given.field["devices"].value}).items():
        resource = _DOMAIN + mode if _DOMAIN + mode in pool.allocatable else GPU
        gpus = Devices("GPU", given.field["model"].text or "", count, (resource,))
        yield _partitioned(gpus, mode, parts_in(mode, dies(given)) or 1)


def listed(pool: Pool) -> Iterator[Devices]:
    model = model_in(pool.labels) or pool.labels.get(f"{GPU}.product-name", "")
    card = chart_facts()["models"].get(model, {})
    labelled = pool.labels.get(MODE_LABEL, WHOLE if card.get("dies") == 0 else "")
    for resource, amount in pool.allocatable.items():
        mode = labelled if resource == GPU else resource.removeprefix(_DOMAIN)
        if not resource.startswith(_DOMAIN) or not (resource == GPU or is_mode(mode)):
            continue
        parts = parts_in(mode, card.get("dies")) if is_mode(mode) else None
        if parts and amount % parts == 0:
            yield _partitioned(Devices("GPU", model, int(amount) // parts, (resource,)), mode, parts)
        else:
            yield unknown_devices("GPU", model, resource)._replace(note=f"Its mode is {mode}." if mode else "")


def _partitioned(gpus: Devices, mode: str, parts: int) -> Devices:
    return gpus.split("partitions", parts, mode) if parts > 1 else gpus
