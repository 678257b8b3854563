"""The objects that hold teams to their shares, each with the part of the spec that it comes from."""

from collections.abc import Iterator
from typing import Any

from gitops_accel.addons.kueue.references import NAMESPACE_NAME
from gitops_accel.addons.kueue.versions import api_version
from gitops_accel.addons.queues import FACTS
from gitops_accel.addons.queues.shares import Share, Team, devices_of, metered
from gitops_accel.cluster.model import Cluster
from gitops_accel.cluster.quantity import format_quantity, is_bytes
from gitops_accel.core.field import Field
from gitops_accel.core.spec import Spec


def objects_of(spec: Spec, cluster: Cluster, teams: list[Team]) -> list[Field]:
    backends = {"kueue": _kueue, "volcano": _volcano, "resourceQuota": _quotas}
    return list(backends[spec.field.at("queues.backend").spelling](spec, cluster, teams))


def _object(at: Field, api: str, kind: str, name: str, spec: dict[str, Any], namespace: str = "") -> Field:
    metadata = {"name": name} | ({"namespace": namespace} if namespace else {})
    return at.derive({"apiVersion": api, "kind": kind, "metadata": metadata, "spec": spec})


def _borrows(spec: Spec) -> bool:
    return spec.field.at("queues.borrowing").value is True


def _devices(cluster: Cluster, team: Team) -> list[str]:
    return sorted({name for pool in cluster.pools for name in devices_of(pool)} - team.second_resources)


def _quotas(spec: Spec, cluster: Cluster, teams: list[Team]) -> Iterator[Field]:
    for team in teams:
        hard = {f"requests.{name}": str(team.amount(name)) for name in _devices(cluster, team)}
        yield _object(
            team.field["shares"], "v1", "ResourceQuota", f"{team.name}-devices", {"hard": hard}, *team.namespaces
        )


def _volcano(spec: Spec, cluster: Cluster, teams: list[Team]) -> Iterator[Field]:
    for team in teams:
        lenders = teams if _borrows(spec) else [team]
        capability = {
            name: str(sum(item.amount(name) for item in lenders) if team.amount(name) else 0)
            for name in _devices(cluster, team)
        }
        # The proportion plugin divides a busy cluster by weight, and a queue has one weight for all resources.
        weight = max(round(100 * max(share.fraction for share in team.shares)), 1)
        queue = {"weight": weight, "reclaimable": _borrows(spec), "capability": capability}
        yield _object(team.field["shares"], "scheduling.volcano.sh/v1beta1", "Queue", team.name, queue)


def _kueue(spec: Spec, cluster: Cluster, teams: list[Team]) -> Iterator[Field]:
    api = api_version(spec)
    shared = {share.pool.name for team in teams for share in team.shares}
    for pool in cluster.pools:
        if pool.name in shared:
            flavor = {"nodeLabels": dict(pool.selector), **({"tolerations": pool.tolerations()} if pool.taints else {})}
            yield _object(spec.field["pools"][pool.name], api, "ResourceFlavor", pool.name, flavor)
    for team in teams:
        yield _object(team.field["shares"], api, "ClusterQueue", team.name, _cluster_queue(team, teams, spec))
    for team in teams:
        for namespace in team.namespaces:
            yield _object(
                team.field["namespaces"], api, "LocalQueue", team.name, {"clusterQueue": team.name}, namespace
            )


def _cluster_queue(team: Team, teams: list[Team], spec: Spec) -> dict[str, Any]:
    """One group, so that a pod's CPU and devices come from one pool. Ordinary nodes are tried first."""
    shares = sorted(team.shares, key=lambda share: share.pool.accelerator is not None)
    unmetered = [*FACTS["unmetered"], *spec.field.at("queues.unmetered").texts]
    devices = sorted({name for share in shares for name in devices_of(share.pool)})
    covered = list(dict.fromkeys([*unmetered, *devices, *sorted(team.second_resources)]))
    lent = [share for other in teams if other is not team for share in other.shares] if _borrows(spec) else None
    flavors = [
        {"name": share.pool.name, "resources": [_quota(name, share, name in unmetered, lent) for name in covered]}
        for share in shares
    ]
    queue: dict[str, Any] = {
        "namespaceSelector": {
            "matchExpressions": [{"key": NAMESPACE_NAME, "operator": "In", "values": team.namespaces}]
        },
        "resourceGroups": [{"coveredResources": covered, "flavors": flavors}],
    }
    if _borrows(spec):
        queue["cohort" if api_version(spec).endswith("v1beta1") else "cohortName"] = spec.name
        queue["preemption"] = {"reclaimWithinCohort": "Any"}
    return queue


def _quota(name: str, share: Share, is_unmetered: bool, lent: list[Share] | None) -> dict[str, str]:
    if name in share.pool.second_resources or (is_unmetered and name not in metered(share.pool)):
        unit = "bytes" if is_bytes(name) else "cpu" if name == "cpu" else "other"
        return {"name": name, "nominalQuota": FACTS["unlimited"][unit]}
    quota = {"name": name, "nominalQuota": format_quantity(share.amounts.get(name, 0), name)}
    if lent is not None:
        spare = sum(other.amounts.get(name, 0) for other in lent if other.pool is share.pool)
        quota["borrowingLimit"] = format_quantity(spare, name)
    return quota
