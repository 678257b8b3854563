"""AMD GPUs, whole or in compute partitions."""

from collections.abc import Iterator

from gitops_accel.accelerators.amd.settings import GPU, WHOLE, chart_facts, dies, is_mode, layout
from gitops_accel.cluster.devices import Devices, unknown_devices
from gitops_accel.cluster.model import Pool
from gitops_accel.core.spec import PoolSpec, Spec

_DOMAIN = "amd.com/"


def stated(pool: Pool, given: PoolSpec, spec: Spec) -> Iterator[Devices]:
    for mode, count in (layout(given) or {WHOLE: given.field["devices"].value}).items():
        resource = _DOMAIN + mode if _DOMAIN + mode in pool.allocatable else GPU
        gpus = Devices("GPU", given.field["model"].text or "", count, (resource,))
        yield _partitioned(gpus, mode, _parts(mode, dies(given)) or 1)


def listed(pool: Pool) -> Iterator[Devices]:
    device = pool.labels.get(f"{GPU}.device-id")
    cards = chart_facts()["models"]
    known = (name for name, card in cards.items() if device and card.get("id") == device)
    model = next(known, pool.labels.get(f"{GPU}.product-name", ""))
    card = cards.get(model, {})
    labelled = pool.labels.get(f"{GPU}.compute-memory-partition", WHOLE if card.get("dies") == 0 else "")
    for resource, amount in pool.allocatable.items():
        mode = labelled if resource == GPU else resource.removeprefix(_DOMAIN)
        if not resource.startswith(_DOMAIN) or not (resource == GPU or is_mode(mode)):
            continue
        parts = _parts(mode, card.get("dies")) if is_mode(mode) else None
        if parts and amount % parts == 0:
            yield _partitioned(Devices("GPU", model, int(amount) // parts, (resource,)), mode, parts)
        else:
            yield unknown_devices("GPU", model, resource)._replace(note=f"Its mode is {mode}." if mode else "")


def _parts(mode: str, dies_of_card: int | None) -> int | None:
    parts: int | None = chart_facts()["computeModes"].get(mode[:3], dies_of_card)
    return parts


def _partitioned(gpus: Devices, mode: str, parts: int) -> Devices:
    return gpus.split("partitions", parts, mode) if parts > 1 else gpus
