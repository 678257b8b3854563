"""GPU Operator values that do not suit the cluster's distribution."""

from collections.abc import Iterator
from typing import Any

from gitops_accel.accelerators.nvidia import OPERATOR, POLICY
from gitops_accel.accelerators.nvidia.installs import install_of, policy_release
from gitops_accel.accelerators.nvidia.settings import ACCELERATOR
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.objects import ChartRelease, KubeObject
from gitops_accel.core.wording import join
from gitops_accel.source.data import load_data

checks = Checks()
_RULE = "gpu-operator-wrong-for-platform"


@checks.chart(OPERATOR)
def release_suits_distribution(release: ChartRelease, context: Context) -> Iterator[Finding]:
    cluster = context.cluster
    if not (cluster and cluster.distribution):
        return
    facts = load_data(__file__, "platforms.yaml")
    here, install = facts["distributions"].get(cluster.distribution, {}), install_of(release, context)
    if not install.release.complete or release.values.at("clusterPolicy.deployCR").value is False:
        return
    if "socket" in here and _edits_runtime(release, cluster):
        yield from _socket(release, here, facts)
    if here.get("immutable"):
        yield from _host_installs(release, cluster, here["title"])
    if "ownPlugin" in here and install.runs_plugin:
        yield from _second_plugin(release, cluster, here)


@checks.kind(POLICY)
def policy_suits_distribution(policy: KubeObject, context: Context) -> Iterator[Finding]:
    return iter(release_suits_distribution(policy_release(policy), context))


def _is_off(pool: Pool, *operands: str) -> bool:
    return any(pool.labels.get(f"nvidia.com/gpu.deploy.{name}") == "false" for name in operands)


def _deploys(release: ChartRelease, cluster: Cluster, key: str, operand: str) -> bool:
    """A label that keeps the operand off some nodes shows that the matter has been seen to."""
    switch = release.values[key]["enabled"].value
    return (switch is None or switch is True) and not any(_is_off(pool, operand) for pool in cluster.pools)


def _edits_runtime(release: ChartRelease, cluster: Cluster) -> bool:
    uses_nri = release.values.at("cdi.nriPluginEnabled").value is True
    return not uses_nri and _deploys(release, cluster, "toolkit", "container-toolkit")


def _first_present(*fields: Field) -> Field:
    return next((field for field in fields if field.present), fields[-1])


def _socket(release: ChartRelease, here: dict[str, Any], facts: Any) -> Iterator[Finding]:
    """A path that is no distribution's is taken to be the user's own."""
    env = release.values.at("toolkit.env")
    given = [entry["value"] for entry in env.elements() if entry["name"].text == "CONTAINERD_SOCKET"]
    socket = (given[-1].text if given else None) or facts["defaultSocket"]
    others = {facts["defaultSocket"], *(item.get("socket") for item in facts["distributions"].values())}
    if socket.replace("/var/run/", "/run/") in others - {here["socket"]}:
        message = f"the toolkit looks for containerd at {socket}, but {here['title']} has it at {here['socket']}"
        hint = f"set CONTAINERD_SOCKET={here['socket']} in toolkit.env, or toolkit.enabled: false if the hosts have one"
        yield warning(_RULE, _first_present(*given[-1:], env, release.at), message, hint)


def _host_installs(release: ChartRelease, cluster: Cluster, title: str) -> Iterator[Finding]:
    installs = {"driver": _deploys(release, cluster, "driver", "driver"), "toolkit": _edits_runtime(release, cluster)}
    if parts := [part for part, is_on in installs.items() if is_on]:
        at = _first_present(*(release.values[part]["enabled"] for part in parts), release.at)
        message = f"the operator cannot install its {join(parts)} on {title}, whose file system is read-only"
        yield warning(_RULE, at, message, f"set {join(f'{part}.enabled: false' for part in parts)}, and use extensions")


def _second_plugin(release: ChartRelease, cluster: Cluster, here: dict[str, Any]) -> Iterator[Finding]:
    gpu_label, off_label = here["ownPlugin"]["gpuLabel"], here["ownPlugin"]["offLabel"]
    served_twice = [
        pool.name
        for pool in cluster.pools
        if (pool.accelerator == ACCELERATOR or (cluster.complete and pool.values_of(gpu_label)))
        and "true" not in pool.values_of(off_label)
        and not _is_off(pool, "operands", "device-plugin")
    ]
    if served_twice:
        message = f"{here['title']}'s own device plugin runs beside the operator's on {join(served_twice)}"
        hint = f"make the node pools with the label {off_label}=true, which keeps that plugin off"
        yield warning(_RULE, release.at, message, hint)
