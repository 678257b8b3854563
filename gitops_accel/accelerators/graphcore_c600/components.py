"""The IPU device plugin, and a test for each pool."""

from gitops_accel.accelerators.graphcore_c600 import FACTS, NAME
from gitops_accel.addons.device_plugin import host_mounts, plugin_objects, plugin_tests, pool_tolerations
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.core.component import Bundle, Component, Guide, Manifest
from gitops_accel.core.field import Field
from gitops_accel.core.images import Image
from gitops_accel.core.spec import Spec

PLUGIN = "ipu-device-plugin"


def build(spec: Spec, cluster: Cluster) -> Bundle:
    settings, pools = spec.settings(NAME), cluster.pools_of(NAME)
    installed = settings["install"].value is not False
    namespace = settings["namespace"].text or FACTS["namespace"]
    plugin = Component(PLUGIN, namespace, settings, pod_security="privileged")
    tests = plugin_tests(f"{NAME}-tests", plugin, pools, FACTS["resource"], FACTS["test"])
    guide = Guide(hosts=["Each node needs Graphcore's IPU driver. Nothing in this tree installs it."])
    if installed:
        plugin.objects = _daemon_set(settings, pools, namespace)
        guide.hosts.append(
            "The device plugin's mounts and privileges are not taken from Graphcore's manifest. Compare them with "
            "the one that came with your image, and set `mounts`, `privileged` or `patches` where they differ."
        )
    if settings["test"]["install"].value is not False:
        guide.tests.append(
            f"Each pool's Job requests one `{FACTS['resource']}` and fails unless PopTorch finds an IPU. "
            "A pod that stays Pending means that the plugin advertises no free IPU on that pool."
        )
    return Bundle(FACTS["title"], [plugin, tests] if installed else [tests], guide)


def _daemon_set(settings: Field, pools: list[Pool], namespace: str) -> list[Manifest]:
    image = Image.parse(settings["image"].value)
    if settings["version"].present:
        image = Image(image.repository, settings["version"].spelling)
    plugin = {"image": str(image), "privileged": settings["privileged"].value is not False}
    mounts = host_mounts(settings["mounts"].value if settings["mounts"].present else FACTS["mounts"])
    return plugin_objects(PLUGIN, namespace, pools, pool_tolerations(pools), plugin, mounts)
