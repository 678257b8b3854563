"""The IPU Operator's release, and an IPUJob that tests each pool."""

from typing import Any

from gitops_accel.accelerators import graphcore_c600
from gitops_accel.accelerators.graphcore_ipu_pod import FACTS, NAME
from gitops_accel.accelerators.graphcore_ipu_pod.guide import write_guide
from gitops_accel.accelerators.graphcore_ipu_pod.settings import CHART, chart_traits, chart_version, controller_string
from gitops_accel.addons.device_plugin import pool_tolerations
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.core.component import (
    Bundle,
    Chart,
    ChartImage,
    Component,
    Drift,
    Manifest,
    PostRenderPatch,
    Readiness,
    Release,
)
from gitops_accel.core.field import Field
from gitops_accel.core.images import Image
from gitops_accel.core.layers import merge_layers, nested
from gitops_accel.core.naming import POOL_LABEL
from gitops_accel.core.smoke import smoke_metadata, smoke_pod_spec
from gitops_accel.core.spec import Spec

OPERATOR: str = CHART["name"]
API_VERSION = "graphcore.ai/v1alpha1"
ADMISSION = "admissionregistration.k8s.io"
WEBHOOK_KINDS = ("MutatingWebhookConfiguration", "ValidatingWebhookConfiguration")
CLUSTER_KINDS = (
    "apiextensions.k8s.io/CustomResourceDefinition",
    "rbac.authorization.k8s.io/ClusterRole",
    "rbac.authorization.k8s.io/ClusterRoleBinding",
    *(f"{ADMISSION}/{kind}" for kind in WEBHOOK_KINDS),
)


def build(spec: Spec, cluster: Cluster) -> Bundle:
    settings, pools = spec.settings(NAME), cluster.pools_of(NAME)
    namespace = settings["namespace"].text or FACTS["namespace"]
    installed = settings["install"].value is not False
    test_namespace = settings["test"]["namespace"].text or (namespace if installed else f"{NAME}-tests")
    fullname = _fullname(settings["values"], settings["releaseName"].text or OPERATOR)
    tests = Component(
        f"{NAME}-tests",
        test_namespace,
        settings["test"],
        objects=[_test_job(pool, test_namespace, settings) for pool in pools],
        # Baseline allows neither the host network nor IPC_LOCK.
        pod_security="privileged",
        needs=[OPERATOR],
        test=True,
        readiness=[Readiness(API_VERSION, "IPUJob", "launcherStatus", "Completed", "Failed")],
    )
    components = [_operator(spec, pools, namespace, fullname), tests]
    return Bundle(FACTS["title"], components, write_guide(spec, namespace, test_namespace, fullname))


def _fullname(values: Field, release: str) -> str:
    """The prefix of the chart's objects, as its templates work it out."""
    if "fullnameOverride" not in values:
        return OPERATOR
    name = values["nameOverride"].text or OPERATOR
    fullname = values["fullnameOverride"].text or (release if name in release else f"{release}-{name}")
    return fullname[:63].removesuffix("-")


def _operator(spec: Spec, pools: list[Pool], namespace: str, fullname: str) -> Component:
    settings, version = spec.settings(NAME), chart_version(spec)
    traits = chart_traits(version)
    values: dict[str, Any] = {
        "global.vipuControllers": controller_string(spec),
        "worker.hostNetwork": not settings["macvlan"].present,
    }
    images = [ChartImage(tag=version, **image) for image in FACTS["images"]]
    if registry := settings["imageRegistry"].text:
        values |= {image.key: f"{registry.rstrip('/')}/{Image(image.default).name}" for image in images}
    pods = ["controller", "vipuProxy"]
    drift = [
        Drift(ADMISSION, kind, f"{fullname}-admission", ("/webhooks/0/clientConfig/caBundle",))
        for kind in WEBHOOK_KINDS
    ]
    if traits["ownCertificate"]:
        drift.append(Drift("", "Secret", f"{fullname}-admission", ("/data",)))
    else:
        # Chart 1.1.0 names a pull secret of Graphcore's own, and misspells the pull policy's key in its defaults.
        values |= {"global.imagePullSecrets": [], "global.launcherImagePullPolicy": "IfNotPresent"}
        images.append(ChartImage(**FACTS["certificateJobImage"]))
        pods.append("admissionWebhooks.patch")
    if any(pool.taints for pool in pools):
        values |= {f"{pod}.tolerations": pool_tolerations(pools) for pod in pods}
    layers = [settings.derive(nested(key.split("."), value)) for key, value in values.items()]
    sidecar = settings["sidecarImage"].text or FACTS["sidecar"]["image"]
    is_patched = sidecar != FACTS["sidecar"]["retired"] or spec.registry_mirror
    release = Release(
        Chart(CHART["repository"], OPERATOR, version),
        OPERATOR,
        merge_layers(layers, settings).value,
        images=images,
        post_render=[_sidecar_patch(fullname, sidecar)] if is_patched else [],
        crds=[FACTS["crd"]] if traits["shipsCrd"] else [],
        cluster_kinds=CLUSTER_KINDS,
    )
    # Chart 1.1.0 runs the controller itself on the host network.
    on_host = not traits["ownCertificate"] and settings.at("values.controller.hostNetwork").value is not False
    return Component(
        OPERATOR, namespace, settings, release, pod_security="privileged" if on_host else "baseline", drift=drift
    )


def _sidecar_patch(fullname: str, image: str) -> PostRenderPatch:
    sidecar = FACTS["sidecar"]
    patch = {
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": f"{fullname}-controller-manager"},
        "spec": {"template": {"spec": {"containers": [{"name": sidecar["container"], "image": image}]}}},
    }
    reason = f"the image of the chart's sidecar {sidecar['container']} is retired, and no value changes it"
    return PostRenderPatch(patch, reason, (sidecar["pointer"],))


def _test_job(pool: Pool, namespace: str, settings: Field) -> Manifest:
    macvlan, test = settings["macvlan"], graphcore_c600.FACTS["test"]
    rdma = macvlan["resource"].text
    pod = smoke_pod_spec(
        pool, settings["test"]["image"].text or test["image"], test["command"], {rdma: 1} if rdma else {}
    )
    metadata: dict[str, Any] = {"labels": {POOL_LABEL: pool.name}}
    security: dict[str, Any] = {"privileged": True}
    if macvlan.present:
        metadata["annotations"] = {FACTS["job"]["networksAnnotation"]: macvlan["network"].value}
        security = {"capabilities": {"add": ["IPC_LOCK"]}}
    pod["containers"][0]["securityContext"] = security
    return {
        "apiVersion": API_VERSION,
        "kind": "IPUJob",
        "metadata": smoke_metadata(pool, namespace, most=FACTS["job"]["longestName"]),
        "spec": {
            "jobInstances": 1,
            "ipusPerJobInstance": "1",
            "workers": {"template": {"metadata": metadata, "spec": pod}},
        },
    }
