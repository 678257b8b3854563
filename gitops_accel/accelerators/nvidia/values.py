"""The GPU Operator chart's values, and the images that it pulls."""

from collections.abc import Iterable
from typing import Any

from gitops_accel.accelerators.nvidia.configs import mig_file
from gitops_accel.accelerators.nvidia.drivers import driver_settings, driver_versions
from gitops_accel.accelerators.nvidia.retired import Configs
from gitops_accel.accelerators.nvidia.settings import ACCELERATOR, Operator, chart_facts
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.cluster.taints import Toleration, untolerated
from gitops_accel.core.component import ChartImage
from gitops_accel.source.writer import dump


def chart_values(operator: Operator, configs: Configs, cluster: Cluster, shares_nfd: bool) -> dict[str, Any]:
    settings: dict[str, Any] = {"driver.enabled": operator.installs_driver}
    if operator.uses_dra:
        settings |= {"clusterPolicy.deployCR": False, "gpuCluster.deployCR": True}
        settings |= {"driver.nvidiaDriverCRD.enabled": True} if operator.installs_driver else {}
    else:
        settings |= _plugin_settings(operator, configs)
    settings |= driver_settings(cluster)
    settings |= tolerations(chart_facts()["gpuNodeTolerations"], cluster.pools_of(ACCELERATOR))
    settings |= tolerations(chart_facts()["controllerTolerations"], controller_hosts(cluster))
    if shares_nfd:
        settings = {key: value for key, value in settings.items() if not key.startswith("node-feature-discovery.")}
        settings["nfd.enabled"] = False
    return nested_values(settings)


def _plugin_settings(operator: Operator, configs: Configs) -> dict[str, Any]:
    settings: dict[str, Any] = {"mig.strategy": operator.strategy}
    if operator.field["featureDiscovery"].value is False:
        settings["gfd.enabled"] = False
    # No `default`: it would share the GPUs of every node that has no label.
    if configs.sharing:
        data = {name: dump(config) for name, config in configs.sharing.items()}
        settings["devicePlugin.config"] = {"create": True, "name": "device-plugin-config", "data": data}
    if configs.layouts:
        data = {"config.yaml": dump(mig_file(configs.layouts))}
        settings["migManager.config"] = {"create": True, "name": "mig-layouts", "data": data}
    return settings


def nested_values(settings: dict[str, Any]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for dotted, value in settings.items():
        *parents, key = dotted.split(".")
        block = values
        for parent in parents:
            block = block.setdefault(parent, {})
        block[key] = value
    return values


def controller_hosts(cluster: Cluster) -> list[Pool]:
    """The pools whose taints the controllers must tolerate. A managed control plane has no node to fall back on."""
    pools = [pool for pool in cluster.pools if pool.nodes]
    if any(not untolerated(pool.taints, ()) for pool in pools):
        return []
    return [pool for pool in pools if not pool.accelerator] or cluster.pools_of(ACCELERATOR)


def tolerations(defaults_by_key: dict[str, list[dict[str, str]]], pools: Iterable[Pool]) -> dict[str, Any]:
    taints = sorted({taint for pool in pools for taint in pool.taints})
    lists = {}
    for key, defaults in defaults_by_key.items():
        held = [Toleration(**entry) for entry in defaults]
        if added := [taint.toleration() for taint in taints if not any(own.tolerates(taint) for own in held)]:
            lists[key] = [*map(dict, defaults), *added]
    return lists


def chart_images(operator: Operator, cluster: Cluster) -> list[ChartImage]:
    facts = chart_facts()
    caveat = _tag_caveat(operator)
    images = [
        ChartImage(
            key=f"{block}.repository",
            default=image["repository"],
            tag=image.get("tag", operator.version),
            name=image["name"],
            name_key=f"{block}.image",
            tag_key=f"{block}.version",
            enabled_key=image.get("if", image.get("onlyIf", "")),
            enabled="onlyIf" not in image,
            remark="; ".join(filter(None, (image.get("remark"), caveat if "tag" in image else ""))),
        )
        for block, image in facts["images"].items()
        if not operator.uses_dra or block in facts["dra"]["operatorImages"]
    ]
    driver = next(image for image in images if image.key == "driver.repository")
    remark = facts["images"]["driver"]["remark"]
    own = [driver._replace(tag=version, tag_key="", remark=remark) for version in driver_versions(cluster)]
    return [*images, *own, nfd_image(operator, "node-feature-discovery")]


def nfd_image(operator: Operator, block: str) -> ChartImage:
    """Of the chart's own Node Feature Discovery, whose values are under `block`."""
    image = chart_facts()["nfdImage"]
    return ChartImage(
        key=f"{block}.image.repository",
        default=image["repository"],
        tag=image["tag"],
        tag_key=f"{block}.image.tag",
        enabled_key="nfd.enabled",
        remark=_tag_caveat(operator),
    )


def _tag_caveat(operator: Operator) -> str:
    known = operator.facts["chart"]["version"]
    return "" if operator.is_known_version else f"the tag in chart {known}; yours may differ"
