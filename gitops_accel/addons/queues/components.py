"""The teams' queues, and the backend that they need."""

from collections.abc import Mapping, Sequence
from typing import Any

from gitops_accel.addons import kueue, volcano
from gitops_accel.addons.kueue.components import CONTROLLER
from gitops_accel.addons.queues import FACTS
from gitops_accel.addons.queues.objects import objects_of
from gitops_accel.addons.queues.shares import Team, teams_of, uses_dra
from gitops_accel.addons.volcano.scheduler import scheduler_name
from gitops_accel.cluster.model import Cluster
from gitops_accel.cluster.quantity import format_quantity
from gitops_accel.core.component import Bundle, Component, Guide
from gitops_accel.core.spec import Spec
from gitops_accel.core.wording import join


def build(spec: Spec, cluster: Cluster, requests: Sequence[Mapping[str, Any]]) -> Bundle:
    settings, teams = spec.field["queues"], teams_of(spec, cluster)
    objects = [item.value for item in objects_of(spec, cluster, teams)]
    guide = Guide(manual_steps=[_table(teams)], upgrade=["Change the shares under `queues`, and generate again."])
    if claimed := [f"`{pool.name}`" for pool in cluster.pools if uses_dra(pool)]:
        guide.manual_steps.append(f"No share limits the devices of {join(claimed)}: they are claimed through DRA.")
    if settings["backend"].text == "volcano":
        guide.manual_steps.append(
            f"A team's pods need `schedulerName: {scheduler_name(spec)}` and the annotation "
            f"`{volcano.FACTS['queueAnnotation']}` with the team's name. A Volcano Job names it in `spec.queue`."
        )
        queues = {item["metadata"]["name"]: item["spec"] for item in objects}
        return Bundle(FACTS["title"], [], guide, addons={"volcano": {"queues": queues}})
    namespaces = ", ".join(f"`{name}`" for team in teams for name in team.namespaces)
    guide.hosts.append(f"These namespaces must exist. They are the teams' own, and are left as they are: {namespaces}.")
    if settings["backend"].text == "resourceQuota":
        return Bundle(FACTS["title"], [Component("team-quotas", "", settings, objects=objects, is_guest=True)], guide)
    guide.manual_steps.append(f"A team's workloads need the label `{kueue.QUEUE_LABEL}` with the team's name.")
    # LocalQueues go apart, so that one missing namespace does not hold up the ClusterQueues.
    local = [item for item in objects if item["kind"] == "LocalQueue"]
    shared = [item for item in objects if item["kind"] != "LocalQueue"]
    components = [
        Component("cluster-queues", "", settings, objects=shared, needs=[CONTROLLER]),
        Component("team-queues", "", settings, objects=local, needs=["cluster-queues"], is_guest=True),
    ]
    return Bundle(FACTS["title"], components, guide, addons={"kueue": {}})


def _table(teams: list[Team]) -> str:
    rows = [
        f"| {team.name} | {share.pool.name} | "
        f"{join(f'{format_quantity(amount, name)} `{name}`' for name, amount in share.amounts.items())} |"
        for team in teams
        for share in team.shares
    ]
    return "\n".join(["| Team | Pool | Share |", "|---|---|---|", *rows])
