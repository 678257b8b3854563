"""The operator's Helm release."""

from copy import deepcopy
from typing import Any

from gitops_accel.accelerators.amd.settings import builds_driver, chart_facts, keeps_subchart
from gitops_accel.addons.controllers import controller_tolerations
from gitops_accel.cluster.model import Cluster
from gitops_accel.core.component import Chart, ChartImage, Release
from gitops_accel.core.spec import Spec

NAME = "amd-gpu-operator"
_MANAGER = "controllerManager.manager"


def build_release(spec: Spec, cluster: Cluster, chart: Chart) -> Release:
    """Only KMM needs cert-manager, so both are left out where the driver is preinstalled."""
    facts, has_kmm = chart_facts(), builds_driver(spec)
    kmm = facts["kmm"]
    values: dict[str, Any] = {
        "node-feature-discovery": {"enabled": False},
        "crds": {"defaultCR": {"install": False}},
        "remediation": {"enabled": False, "installCRDs": False},
        "kmm": {"enabled": has_kmm, "watch": has_kmm},
    }
    images = [_image(_MANAGER, facts["operatorImage"], chart.version)]
    if tolerations := controller_tolerations(cluster):
        for key in (_MANAGER, *(kmm["controllers"] if has_kmm else ())):
            _block(values, key)["tolerations"] = deepcopy([*facts["controlPlane"], *tolerations])
    runs_kmm = has_kmm or keeps_subchart(spec, "kmm")
    if runs_kmm:
        images += [_image(key, repository, kmm["tag"]) for key, repository in kmm["controllers"].items()]
        images += [ChartImage(key, reference, "") for key, reference in kmm["helpers"].items()]
        # The published chart may name other tags than those in the list of what to copy.
        for key in kmm["controllers"] if spec.registry_mirror else ():
            _block(values, key)["image"] = {"tag": kmm["tag"]}
    crds = [*facts["crds"], *(facts["kmmCrds"] if runs_kmm else ())]
    return Release(
        chart, NAME, values, images=images, crds=crds, cluster_kinds=facts["clusterKinds"], skips_uninstall_hooks=True
    )


def _image(key: str, repository: str, tag: str) -> ChartImage:
    return ChartImage(f"{key}.image.repository", repository, tag, tag_key=f"{key}.image.tag")


def _block(values: dict[str, Any], dotted: str) -> dict[str, Any]:
    for key in dotted.split("."):
        values = values.setdefault(key, {})
    return values
