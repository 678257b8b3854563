"""Node Feature Discovery's Helm release."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

from gitops_accel.addons.controllers import controller_tolerations
from gitops_accel.addons.nfd import FACTS
from gitops_accel.addons.pinning import pin_chart
from gitops_accel.cluster.model import Cluster
from gitops_accel.cluster.taints import Taint
from gitops_accel.cluster.version import Version
from gitops_accel.core.component import Bundle, ChartImage, Component, Guide, Release
from gitops_accel.core.spec import Spec
from gitops_accel.source.data import load_data

NAME = "nfd"
CHART = load_data(__file__, "chart.yaml")


def build(spec: Spec, cluster: Cluster, requests: Sequence[Mapping[str, Any]]) -> Bundle:
    """Each request may hold `labelNamespaces`, the prefixes of labels to allow, and more `taints` for the worker.

    With `keepLabels`, uninstalling leaves the nodes' labels.
    """
    settings = spec.addon(NAME)
    chart, findings = pin_chart(CHART, settings, spec)
    namespaces = sorted({name for request in requests for name in request.get("labelNamespaces", ())})
    taints = {taint for pool in cluster.pools if NAME in pool.addons for taint in pool.taints}
    taints.update(taint for request in requests for taint in request.get("taints", ()))
    release = Release(
        chart,
        CHART["name"],
        _values(cluster, namespaces, sorted(taints)),
        images=[ChartImage("image.repository", CHART["image"], f"v{chart.version}", tag_key="image.tag")],
        crds=CHART["crds"],
        cluster_kinds=CHART["clusterKinds"],
    )
    version = Version.parse(chart.version)
    keeps_labels = any(request.get("keepLabels") for request in requests) and (
        version is None or version.within(CHART["cleanupSwitchSince"], None)
    )
    if keeps_labels:
        release.values["postDeleteCleanup"] = False
    namespace = settings["namespace"].text or CHART["namespace"]
    component = Component(NAME, namespace, settings, release=release, pod_security="privileged")
    guide = _own_guide(keeps_labels) if settings["install"].value is not False else _existing_guide(cluster, namespaces)
    return Bundle(FACTS["title"], [component], guide, findings)


def _values(cluster: Cluster, namespaces: list[str], taints: list[Taint]) -> dict[str, Any]:
    worker: dict[str, Any] = {"config": {"sources": {"pci": deepcopy(CHART["pci"])}}}
    if taints:
        worker["tolerations"] = [taint.toleration() for taint in taints]
    values: dict[str, Any] = {"worker": worker}
    if tolerations := controller_tolerations(cluster):
        values["master"] = {"tolerations": [dict(CHART["controlPlane"]), *tolerations]}
        values["gc"] = {"tolerations": deepcopy(tolerations)}
    if namespaces:
        values.setdefault("master", {})["config"] = {"extraLabelNs": namespaces}
    return values


def _own_guide(keeps_labels: bool) -> Guide:
    labels = "stay on the nodes" if keeps_labels else "go with it, and so do the pods that select on them"
    return Guide(
        hosts=["If the cluster runs Node Feature Discovery already, set `addons.nfd.install: false`."],
        upgrade=["Set `addons.nfd.version`."],
        removal=[f"Remove it after the accelerators. Its labels {labels}."],
    )


def _existing_guide(cluster: Cluster, namespaces: list[str]) -> Guide:
    hosts = ["Node Feature Discovery must already run in the cluster, with its NodeFeatureRule CRD."]
    if pools := [f"`{pool.name}`" for pool in cluster.pools if NAME in pool.addons and pool.taints]:
        hosts.append(f"Its worker must tolerate the taints of these pools: {', '.join(pools)}.")
    if namespaces:
        hosts.append(f"Its master must not deny labels under {', '.join(f'`{name}`' for name in namespaces)}.")
    return Guide(hosts=hosts)
