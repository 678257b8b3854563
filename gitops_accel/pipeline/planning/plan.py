"""A plan: where each workload fits, and what all of them ask of the cluster."""

from collections.abc import Sequence
from typing import NamedTuple

from gitops_accel.cluster.model import Cluster
from gitops_accel.core.crashes import without_repeats
from gitops_accel.core.finding import Finding, Unchecked
from gitops_accel.pipeline.modelling.model import Model
from gitops_accel.pipeline.planning.capacity import Capacity, weigh
from gitops_accel.pipeline.planning.workloads import Planned, place, read_inputs
from gitops_accel.spec.config import NO_CONFIG, Config

NO_WORKLOADS = "no workload was found in these paths"


class Plan(NamedTuple):
    cluster: Cluster
    workloads: list[Planned]
    capacity: Capacity
    # What kept an input from being read.
    findings: list[Finding]
    unchecked: list[Unchecked]
    notices: list[str]


def make_plan(paths: Sequence[str], model: Model, config: Config = NO_CONFIG) -> Plan:
    inputs = read_inputs(paths, config)
    workloads, context = place(inputs, model)
    cluster = context.cluster or model.cluster
    notices = [NO_WORKLOADS] if paths and not workloads else []
    notices += [f"{pool.name} {pool.change}" for pool in cluster.pools if pool.change]
    notices += filter(None, [model.notice])
    findings = [*inputs.findings, *without_repeats(context.crashes)]
    return Plan(cluster, workloads, weigh(cluster, workloads), findings, inputs.unchecked, notices)
