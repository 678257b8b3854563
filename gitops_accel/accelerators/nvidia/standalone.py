"""The releases of the device plugin and of the DRA driver, for nodes that have a driver and a runtime already."""

from typing import Any

from gitops_accel.accelerators.nvidia.retired import Configs
from gitops_accel.accelerators.nvidia.settings import ACCELERATOR, Operator, chart_facts
from gitops_accel.accelerators.nvidia.values import controller_hosts, nested_values, nfd_image, tolerations
from gitops_accel.cluster.model import Cluster
from gitops_accel.cluster.version import Version
from gitops_accel.core.component import Chart, ChartImage, Release
from gitops_accel.source.writer import dump


def standalone_release(operator: Operator, configs: Configs, cluster: Cluster, kubernetes: Version) -> Release:
    facts = operator.facts
    settings = (
        _dra_settings(operator, cluster, kubernetes)
        if operator.uses_dra
        else _plugin_settings(operator, configs, cluster)
    )
    images = [ChartImage("image.repository", facts["image"], f"v{operator.version}", tag_key="image.tag")]
    if operator.plugin_runs_nfd:
        images.append(nfd_image(operator, "nfd"))
    return Release(
        chart=Chart(**facts["chart"])._replace(version=operator.version),
        name=facts["chart"]["name"],
        values=nested_values(settings),
        images=images,
        crds=facts.get("crds", ()),
        cluster_kinds=facts["clusterKinds"],
    )


def claim_api(kubernetes: Version) -> str:
    apis: dict[str, str] = chart_facts()["dra"]["apis"]
    return next(api for api, since in apis.items() if kubernetes.within(since, None))


def _plugin_settings(operator: Operator, configs: Configs, cluster: Cluster) -> dict[str, Any]:
    settings = {"migStrategy": operator.strategy, "gfd.enabled": operator.discovers_features, "nfd.enabled": False}
    if operator.runtime_class:
        settings["runtimeClassName"] = operator.runtime_class
    # By default a lone config applies to every node, also to those without the label.
    if configs.sharing:
        texts = {name: dump(config) for name, config in configs.sharing.items()}
        settings["config"] = {"map": texts, "fallbackStrategies": ["empty"]}
    defaults = {"tolerations": chart_facts()["pluginTolerations"]["tolerations"]}
    return settings | {"affinity": _affinity(cluster)} | tolerations(defaults, cluster.pools_of(ACCELERATOR))


def _dra_settings(operator: Operator, cluster: Cluster, kubernetes: Version) -> dict[str, Any]:
    return {
        # The chart wants to be told that no device plugin runs.
        "gpuResourcesEnabledOverride": True,
        "resourceApiVersion": claim_api(kubernetes),
        "kubeletPlugin.affinity": _affinity(cluster),
        **tolerations(operator.facts["gpuNodeTolerations"], cluster.pools_of(ACCELERATOR)),
        **tolerations(operator.facts["controllerTolerations"], controller_hosts(cluster)),
    }


def _affinity(cluster: Cluster) -> dict[str, Any]:
    """The charts' own would also match NVIDIA cards in the pools of another stack."""
    terms = [
        {
            "matchExpressions": [
                {"key": key, "operator": "In", "values": [value]} for key, value in pool.selector.items()
            ]
        }
        for pool in cluster.pools_of(ACCELERATOR)
    ]
    return {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}}
