"""The IPU device plugin, and a test for each pool."""

from gitops_accel.accelerators.graphcore_c600 import FACTS, NAME
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.core.component import Bundle, Component, Guide
from gitops_accel.core.field import Field
from gitops_accel.core.images import Image
from gitops_accel.core.smoke import smoke_job, smoke_pod_spec
from gitops_accel.core.spec import Spec
from gitops_accel.source.templates import render_manifests

PLUGIN = "ipu-device-plugin"


def build(spec: Spec, cluster: Cluster) -> Bundle:
    settings, pools = spec.settings(NAME), cluster.pools_of(NAME)
    installed = settings["install"].value is not False
    namespace = settings["namespace"].text or FACTS["namespace"]
    components = [_plugin(settings, pools, namespace)] if installed else []
    components.append(_tests(settings["test"], pools, namespace if installed else f"{NAME}-tests"))
    guide = Guide(hosts=["Each node needs Graphcore's IPU driver. Nothing in this tree installs it."])
    if installed:
        guide.hosts.append(
            "The device plugin's mounts and privileges are not taken from Graphcore's manifest. Compare them with "
            "the one that came with your image, and set `mounts`, `privileged` or `patches` where they differ."
        )
    if settings["test"]["install"].value is not False:
        guide.tests.append(
            f"Each pool's Job requests one `{FACTS['resource']}` and fails unless PopTorch finds an IPU. "
            "A pod that stays Pending means that the plugin advertises no free IPU on that pool."
        )
    return Bundle(FACTS["title"], components, guide)


def _plugin(settings: Field, pools: list[Pool], namespace: str) -> Component:
    image = Image.parse(settings["image"].value)
    if settings["version"].present:
        image = Image(image.repository, settings["version"].spelling)
    taints = dict.fromkeys(taint for pool in pools for taint in pool.taints)
    objects = render_manifests(
        __file__,
        "device-plugin.yaml.j2",
        namespace=namespace,
        pools=pools,
        tolerations=[taint.toleration() for taint in taints],
        image=str(image),
        privileged=settings["privileged"].value is not False,
        mounts=settings["mounts"].value if settings["mounts"].present else FACTS["mounts"],
    )
    return Component(PLUGIN, namespace, settings, objects=objects, pod_security="privileged")


def _tests(settings: Field, pools: list[Pool], default_namespace: str) -> Component:
    namespace = settings["namespace"].text or default_namespace
    image = settings["image"].text or FACTS["test"]["image"]
    jobs = [
        smoke_job(pool, namespace, smoke_pod_spec(pool, image, FACTS["test"]["command"], {FACTS["resource"]: 1}))
        for pool in pools
    ]
    return Component(f"{NAME}-tests", namespace, settings, objects=jobs, needs=[PLUGIN], test=True)
