"""The operator's Helm release."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from gitops_accel.accelerators.amd.settings import builds_driver, chart_facts, predates, runs_part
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
    images = [_image(_MANAGER, facts["operatorImage"], chart.version), *_kept_images(spec, chart.version)]
    if tolerations := controller_tolerations(cluster):
        for key in (_MANAGER, *(kmm["controllers"] if has_kmm else ())):
            _block(values, key)["tolerations"] = deepcopy([*facts["controlPlane"], *tolerations])
    runs_kmm = has_kmm or runs_part(spec, "kmm")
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


def _kept_images(spec: Spec, version: str) -> Iterator[ChartImage]:
    facts = chart_facts()
    known = facts["releases"][0]["version"]
    caveat = "" if version == known else f"the tag in chart {known}; yours may differ"
    if runs_part(spec, "node-feature-discovery"):
        yield _image("node-feature-discovery", **facts["nfdImage"])._replace(remark=caveat)
    if runs_part(spec, "remediation") and not predates(version, "generatedSince"):
        yield ChartImage("remediation.controller.image", facts["remediationImage"], "")


def _image(key: str, repository: str, tag: str) -> ChartImage:
    return ChartImage(f"{key}.image.repository", repository, tag, tag_key=f"{key}.image.tag")


def _block(values: dict[str, Any], dotted: str) -> dict[str, Any]:
    for key in dotted.split("."):
        values = values.setdefault(key, {})
    return values
