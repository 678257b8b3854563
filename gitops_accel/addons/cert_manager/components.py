"""cert-manager's Helm release."""

from collections.abc import Mapping, Sequence
from typing import Any

from gitops_accel.addons.cert_manager import FACTS
from gitops_accel.addons.controllers import controller_tolerations
from gitops_accel.addons.pinning import pin_chart
from gitops_accel.cluster.model import Cluster
from gitops_accel.cluster.version import Version
from gitops_accel.core.component import Bundle, ChartImage, Component, Guide, Release
from gitops_accel.core.field import Field
from gitops_accel.core.layers import nested
from gitops_accel.core.spec import Spec, is_omitted
from gitops_accel.source.data import load_data

NAME = "cert-manager"
CHART = load_data(__file__, "chart.yaml")
_ELECTION = "global.leaderElection.namespace"


def build(spec: Spec, cluster: Cluster, requests: Sequence[Mapping[str, Any]]) -> Bundle:
    """It takes no options."""
    settings = spec.addon(NAME)
    chart, findings = pin_chart(CHART, settings, spec)
    namespace = settings["namespace"].text or CHART["namespace"]
    line = Version.parse(chart.version)
    has_crds_key = line is None or line.within(CHART["crdsKeySince"], None)
    values: dict[str, Any] = {"crds": {"enabled": True, "keep": True}} if has_crds_key else {"installCRDs": True}
    # The default is kube-system, which managed clusters may refuse.
    values["global"] = {"leaderElection": {"namespace": namespace}}
    for part in CHART["parts"]:
        if not part.get("onDemand") and (tolerations := controller_tolerations(cluster)):
            values |= nested(f"{part['prefix']}tolerations".split("."), tolerations)
    images = [_image(part, chart.version, settings["values"]) for part in CHART["parts"]]
    release = Release(chart, NAME, values, images=images, cluster_kinds=CHART["clusterKinds"])
    default = "kube-system" if is_omitted(settings, _ELECTION) else namespace
    release.other_namespaces = sorted({settings["values"].at(_ELECTION).text or default} - {namespace})
    return Bundle(FACTS["title"], [Component(NAME, namespace, settings, release=release)], _guide(settings), findings)


def _image(part: Mapping[str, Any], version: str, user_values: Field) -> ChartImage:
    """Every chart reads `repository`. From 1.20 its default is put together from three other values."""
    prefix = part["prefix"]
    registry, namespace = (user_values[key].text or CHART[key] for key in ("imageRegistry", "imageNamespace"))
    name = user_values.at(f"{prefix}image.name").text or f"cert-manager-{part['name']}"
    return ChartImage(
        f"{prefix}image.repository",
        f"{registry}/{namespace}/{name}",
        version,
        tag_key=f"{prefix}image.tag",
        enabled_key=f"{prefix}enabled" if part.get("optional") else "",
        remark="only for ACME issuers" if part.get("onDemand") else "",
    )


def _guide(settings: Field) -> Guide:
    if settings["install"].value is False:
        return Guide(hosts=["cert-manager must already run in the cluster."])
    return Guide(
        hosts=["If the cluster runs cert-manager already, set `addons.cert-manager.install: false`."],
        upgrade=["Set `addons.cert-manager.version`, one minor version at a time. The chart upgrades its own CRDs."],
        removal=["Remove it after all that use it. Its CRDs are kept: deleting them deletes every Certificate."],
    )
