"""A node advertises GPUs times the split count. HAMi's scheduler counts real GPUs, their memory and their cores."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gitops_accel.accelerators.hami import CORES, GPU, MEMORY, NAME, PERCENTAGE, SHARES
from gitops_accel.accelerators.hami.gpus import Gpus, selected_gpus, served_in
from gitops_accel.accelerators.hami.install import install_in, scheduler_for, webhook_bypass
from gitops_accel.cluster.demand import Demand
from gitops_accel.cluster.model import Pool
from gitops_accel.core.check import Context
from gitops_accel.core.container_amounts import Amount, container_amounts
from gitops_accel.core.field import Field, Span
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.hooks import Cap, Refusal
from gitops_accel.core.objects import DEFAULT_SCHEDULER, Workload
from gitops_accel.core.placement import Placement
from gitops_accel.core.wording import join, plural

_TOO_LARGE = "hami-request-exceeds-gpu"
_UNSCHEDULED = "hami-other-scheduler"
# A card without ECC reports up to a fifteenth more than the table's figure.
_LEEWAY = 1.07
_WHOLE = 100


class _Share(NamedTuple):
    """What one container takes of each of its GPUs."""

    gpus: int
    memory_mib: int
    cores: int


def rulings(workload: Workload, demand: Demand, pool: Pool, context: Context) -> Iterator[Refusal | Cap]:
    install, scheduler = install_in(context), scheduler_for(workload, context)
    asks_share = any(name in demand.requests for name in SHARES)
    insists = asks_share or workload.scheduler_name.text == install.scheduler
    gpus = served_in(context).get(pool.name) or (selected_gpus(pool, context) if insists else None)
    if gpus is None:
        if scheduler == install.scheduler and (GPU in pool.allocatable or GPU not in demand.requests):
            yield from _unserved(workload, pool, context, insists)
    elif scheduler == install.scheduler:
        yield from _wrong_model(workload, gpus)
        refusals = [item for container in workload.all_containers for item in _too_large(container, gpus)]
        yield from refusals or _copies(workload, gpus)
    elif not asks_share:  # The pod rules report one that does.
        cause = webhook_bypass(workload, context) if scheduler == DEFAULT_SCHEDULER else f"it names {scheduler}"
        yield Refusal(
            _UNSCHEDULED,
            f"HAMi's device plugin starts only pods that {install.scheduler} placed, and {cause}",
            workload.scheduler_name if workload.scheduler_name.present else _anchor(workload),
            "is served by HAMi",
            f"set schedulerName: {install.scheduler}",
            certain=scheduler in (DEFAULT_SCHEDULER, *context.catalog.schedulers),
        )


def stray_landing(placement: Placement) -> Iterator[Finding]:
    """Another scheduler cannot tell HAMi's GPUs from whole ones, so a pool that suits the pod does not keep it off."""
    if any(outcome.takes and not outcome.refusals for outcome in placement.outcomes):
        pools = [
            outcome.fit.pool.name
            for outcome in placement.outcomes
            if not outcome.fit.obstacles and any(refusal.rule == _UNSCHEDULED for refusal in outcome.refusals)
        ]
        if pools:
            message = f"this pod may be scheduled to {join(pools, 'or')}, where HAMi's device plugin will not start it"
            hint = "select a pool that HAMi does not serve, or taint HAMi's pools"
            yield warning(_UNSCHEDULED, _anchor(placement.workload), message, hint)


def _anchor(workload: Workload) -> Span:
    by_name = {item.resource: item.amount for item in workload.requests()}
    return next((by_name[name] for name in (*SHARES, GPU) if name in by_name), workload.spec).key_span()


def _unserved(workload: Workload, pool: Pool, context: Context, insists: bool) -> Iterator[Refusal]:
    pools, install = context.cluster.pools if context.cluster else (), install_in(context)
    is_known = bool(served_in(context))
    if not (insists or (is_known and install.webhook)) or (context.spec and not is_known):
        return
    yield Refusal(
        "hami-node-not-served",
        f"this pod goes to {install.scheduler}, which uses only nodes where HAMi's device plugin runs",
        _anchor(workload),
        "is not served by HAMi",
        f"use a pool with accelerator: {NAME}" if context.spec else "label the GPU nodes gpu=on, for HAMi's plugin",
        distance=3 if GPU in pool.allocatable else 8,
        certain=is_known or (GPU not in pool.allocatable and any(GPU in other.allocatable for other in pools)),
    )


def _wrong_model(workload: Workload, gpus: Gpus) -> Iterator[Refusal]:
    """HAMi looks for each word in the card's name, whose spaces a product label writes as hyphens."""
    wanted, barred = (workload.metadata["annotations"][f"nvidia.com/{key}-gputype"] for key in ("use", "nouse"))
    names = [f"NVIDIA-{model}".upper().replace(" ", "-") for model in gpus.models]
    if words := _words(wanted):
        names = [name for name in names if any(word.replace(" ", "-") in name for word in words)]
    at = barred if names else wanted
    plain = [word for word in _words(barred) if not re.search("[- ]", word)]
    if gpus.models and all(any(word in name for word in plain) for name in names):
        models = join(gpus.models)
        message = f"{at.key} is {at.text!r}, which rules out {models}"
        yield Refusal("hami-gpu-type", message, at, f"has {models}", f"allow {models}, or remove the annotation")


def _words(field: Field) -> list[str]:
    return [word.strip().upper() for word in (field.text or "").split(",") if word.strip()]


def _amount(container: Field, resource: str) -> Amount | None:
    return next(iter(container_amounts([container], resource)), None)


def _too_large(container: Field, gpus: Gpus) -> Iterator[Refusal]:
    count, memory = _amount(container, GPU), _amount(container, MEMORY)
    if count and 0 < gpus.devices < count.number:
        message = f"this container asks for {count.number} {GPU}, and HAMi takes each from a different GPU"
        has = f"has {plural(gpus.devices, 'GPU')} per node"
        yield Refusal(_TOO_LARGE, message, count.field, has, f"request at most {gpus.devices}")
    if memory and 0 < gpus.memory_mib < memory.number:
        yield Refusal(
            _TOO_LARGE,
            f"this container asks for {memory.number} MiB on each of its GPUs, which is more than one has",
            memory.field,
            f"has {gpus.memory_mib} MiB per GPU",
            f"request at most {gpus.memory_mib}",
            # Labels do not show whether memory is scaled.
            certain=gpus.exact or (bool(gpus.split) and memory.number > gpus.memory_mib * _LEEWAY),
        )


def _share(container: Field, gpus: Gpus) -> _Share | None:
    count, memory, percentage, cores = (
        amount.number if (amount := _amount(container, name)) else 0 for name in (GPU, MEMORY, PERCENTAGE, CORES)
    )
    if not (count or memory or percentage or cores):
        return None
    return _Share(
        count or 1, memory or gpus.memory_mib * min(percentage or _WHOLE, _WHOLE) // _WHOLE, min(cores, _WHOLE)
    )


def _copies(workload: Workload, gpus: Gpus) -> Iterator[Refusal | Cap]:
    """Exact for one container. For several it is an upper bound."""
    shares = [share for container in workload.containers if (share := _share(container, gpus))]
    if not shares or not gpus.split:
        return
    bounds = []
    for has, needs in (
        (gpus.split, [1] * len(shares)),
        (gpus.memory_mib, [share.memory_mib for share in shares]),
        (gpus.cores, [share.cores for share in shares]),
    ):
        for least in filter(None, needs):
            # No GPU holds more than this many of the shares that are at least so large.
            slots = has // least * gpus.devices
            bounds.append(slots // sum(item.gpus for item, need in zip(shares, needs, strict=True) if need >= least))
        if any(needs):
            bounds.append(has * gpus.devices // sum(item.gpus * need for item, need in zip(shares, needs, strict=True)))
    if most := min(bounds):
        yield Cap(per_node=most)
        return
    yield Refusal(
        _TOO_LARGE,
        "this pod's containers together need more of the GPUs than one node has",
        _anchor(workload),
        f"has {plural(gpus.devices, 'GPU')} per node, each with {gpus.memory_mib} MiB and {gpus.cores} cores",
        f"request less; a container without {MEMORY} takes all of a GPU's memory",
    )
