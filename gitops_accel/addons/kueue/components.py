"""Kueue's Helm release."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gitops_accel.addons.controllers import controller_tolerations
from gitops_accel.addons.kueue import FACTS
from gitops_accel.addons.kueue.versions import chart_version, line_of
from gitops_accel.cluster.model import Cluster
from gitops_accel.core.component import Bundle, Chart, ChartImage, Component, Guide, Release
from gitops_accel.core.finding import Finding, error
from gitops_accel.core.spec import Spec

CONTROLLER = "kueue"


def build(spec: Spec, cluster: Cluster, requests: Sequence[Mapping[str, Any]]) -> Bundle:
    """It takes no options."""
    settings, version = spec.addon("kueue"), chart_version(spec)
    tolerations = controller_tolerations(cluster)
    release = Release(
        Chart(FACTS["chart"]["repository"], FACTS["chart"]["name"], version),
        CONTROLLER,
        {"controllerManager": {"tolerations": tolerations}} if tolerations else {},
        images=[
            _image("controllerManager.manager", "kueue", version),
            *(
                _image(f"kueueViz.{part}", f"kueueviz-{part}", version)
                for part in ("backend", "frontend")
                if settings.at("values.enableKueueViz").value is True
            ),
        ],
        cluster_kinds=FACTS["clusterKinds"],
        other_namespaces=["kube-system"],
    )
    component = Component(CONTROLLER, settings["namespace"].text or FACTS["namespace"], settings, release=release)
    if settings["install"].value is False:
        return Bundle(FACTS["title"], [component], Guide(hosts=["Kueue must already run in the cluster."]))
    guide = Guide(
        upgrade=[
            "Set `addons.kueue.version`. The chart upgrades its own CRDs. While Kueue's webhook is down, "
            "no Job can be created outside `kube-system` and Kueue's namespace."
        ],
        removal=["Remove the queued workloads first, then the queues, and Kueue last: it holds their finalizers."],
    )
    return Bundle(FACTS["title"], [component], guide, list(_check_version(spec)))


def _image(key: str, name: str, version: str) -> ChartImage:
    repository = f"{FACTS['imageRegistry']}/{name}"
    return ChartImage(f"{key}.image.repository", repository, f"v{version}", tag_key=f"{key}.image.tag")


def _check_version(spec: Spec) -> Iterator[Finding]:
    version = chart_version(spec)
    if line_of(version) is None or version.count(".") < 2:
        hint = f"use one such as {FACTS['chart']['version']}"
        yield error("kueue-version", spec.addon("kueue")["version"], f"{version} is not a chart version", hint)
