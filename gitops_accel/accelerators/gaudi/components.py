"""Gaudi's device plugin, ClusterPolicy or operator, and a test for each pool."""

from gitops_accel.accelerators.gaudi import FACTS, NAME
from gitops_accel.accelerators.gaudi.nodes import COMMON_LABEL
from gitops_accel.accelerators.gaudi.settings import SOFTWARE, mode_of, plugin_image, version_of
from gitops_accel.addons import SOCKET_FOLDER
from gitops_accel.addons.device_plugin import Mount, plugin_objects, plugin_tests, pool_tolerations
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.core.component import Bundle, Chart, Component, Guide, Pin, Release
from gitops_accel.core.field import Field
from gitops_accel.core.spec import Spec
from gitops_accel.source.templates import render_manifests

_HOSTS = {
    "plugin": "Each node needs the Gaudi driver and habana-container-runtime. Nothing in this tree installs them. "
    "Set `accelerators.gaudi.version` to their release.",
    "policy": "The Gaudi operator must already run in the cluster, with no ClusterPolicy of its own. "
    "It installs the driver, from packages that the nodes fetch from vault.habana.ai.",
    "operator": "The operator's chart creates a ClusterPolicy, which installs the driver. "
    "Its images are not in this tree's list, and its tolerations and container engine are left to `values`.",
}


def build(spec: Spec, cluster: Cluster) -> Bundle:
    settings, pools = spec.settings(NAME), cluster.pools_of(NAME)
    mode, installed = mode_of(settings), settings["install"].value is not False
    system = {"plugin": _plugin, "policy": _policy, "operator": _operator}[mode](settings, pools)
    tests = plugin_tests(f"{NAME}-tests", system, pools, FACTS["resource"], SOFTWARE["test"])
    guide = Guide(hosts=[_HOSTS[mode] if installed else "The Gaudi driver and device plugin must already run."])
    if settings["test"]["install"].value is not False:
        guide.tests.append(
            f"Each pool's Job requests one `{FACTS['resource']}` and fails unless it gets a device under `/dev/accel`. "
            "It also runs `hl-smi` if `test.image` has it."
        )
    if installed and mode != "plugin":
        guide.tests.append(
            "NVIDIA has a kind of the same name: use `kubectl get clusterpolicies.habanalabs.habana.ai`."
        )
    pins = {} if system.release else {"version": Pin("Gaudi software", version_of(settings))}
    return Bundle(FACTS["title"], [system, tests], guide, pins=pins)


def _plugin(settings: Field, pools: list[Pool]) -> Component:
    namespace = settings["namespace"].text or SOFTWARE["namespaces"]["plugin"]
    name, plugin = "gaudi-device-plugin", {"image": str(plugin_image(settings)), "privileged": True}
    mounts = [Mount("sockets", SOCKET_FOLDER, SOCKET_FOLDER)]
    objects = plugin_objects(name, namespace, pools, pool_tolerations(pools), plugin, mounts)
    return Component(name, namespace, settings, objects=objects, pod_security="privileged")


def _policy(settings: Field, pools: list[Pool]) -> Component:
    images = {part: {"repository": name, "tag": version_of(settings)} for part, name in SOFTWARE["images"].items()}
    plugin = plugin_image(settings)
    objects = render_manifests(
        __file__,
        "policy.yaml.j2",
        selector=COMMON_LABEL if len(pools) > 1 else pools[0].selector,
        images=images | {"plugin": {"repository": plugin.repository, "tag": plugin.tag}},
        loader=SOFTWARE["driverLoader"],
        engine=settings["containerEngine"].value,
    )
    return Component("gaudi-policy", "", settings, objects=objects, image_fields=SOFTWARE["policyImages"])


def _operator(settings: Field, pools: list[Pool]) -> Component:
    chart = Chart(**SOFTWARE["chart"])._replace(version=version_of(settings))
    release = Release(chart, chart.name, {}, cluster_kinds=SOFTWARE["clusterKinds"], timeout_minutes=20)
    namespace = settings["namespace"].text or SOFTWARE["namespaces"]["operator"]
    return Component(chart.name, namespace, settings, release=release, pod_security="privileged")
