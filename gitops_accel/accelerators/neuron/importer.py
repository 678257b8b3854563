"""A release of the Neuron chart, and the nodes that it serves, as settings and pools."""

from collections.abc import Sequence
from typing import Any

from gitops_accel.accelerators.neuron import CORE, DEVICE, FACTS, INSTANCE_LABEL, NAME
from gitops_accel.accelerators.neuron.instances import instance
from gitops_accel.accelerators.neuron.settings import scheduler_in
from gitops_accel.cluster.model import Pool
from gitops_accel.cluster.names import dns_label_problem
from gitops_accel.core.check import Context
from gitops_accel.core.importing import Draft
from gitops_accel.core.objects import DEFAULT_SCHEDULER, ChartRelease

_NAME_KEY = "scheduler.customScheduler.fullnameOverride"


def express(release: ChartRelease, context: Context, listed: Sequence[Pool], draft: Draft) -> None:
    values = release.values
    if values.at("scheduler.enabled").value is True and (scheduler := scheduler_in(values)):
        draft.settings["scheduler"] = True
        draft.take("scheduler.enabled")
        if scheduler == values.at(_NAME_KEY).text != DEFAULT_SCHEDULER and not dns_label_problem(scheduler):
            draft.settings["schedulerName"] = scheduler
            draft.take(_NAME_KEY)
    if any(map(_has_devices, listed)):
        return
    types = sorted({name for name in values["neuronInstances"].texts if instance(name).cores})
    for name in types:
        draft.pools[name.replace(".", "-")] = {"accelerator": NAME, "instanceType": name, "nodes": 1}
    if types:
        draft.guesses.append("each known type of `neuronInstances` became a pool of one node: set `nodes`")
    if types and types == values["neuronInstances"].value:
        draft.take("neuronInstances")


def _has_devices(pool: Pool) -> bool:
    return INSTANCE_LABEL in pool.labels and any(map(pool.allocatable.get, (DEVICE, CORE, FACTS["retired"])))


def pool_keys(pool: Pool, draft: Draft) -> dict[str, Any] | None:
    if not _has_devices(pool):
        return None
    name, amounts = pool.labels[INSTANCE_LABEL], pool.allocatable
    counts = {"devices": amounts.get(DEVICE) or amounts.get(FACTS["retired"]), "cores": amounts.get(CORE)}
    known = instance(name)._asdict()
    return {"instanceType": name} | {key: int(count) for key, count in counts.items() if count and not known[key]}


def node_keys(pool: Pool, listed: Sequence[Pool], draft: Draft) -> dict[str, Any] | None:
    name = pool.labels.get(INSTANCE_LABEL, "")
    return pool_keys(pool, draft) or ({"instanceType": name} if instance(name).devices else None)
