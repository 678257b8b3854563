"""A vector-add test for each resource or device class of each pool."""

from gitops_accel.accelerators.nvidia import GPU, RENAMED, is_plugin_resource
from gitops_accel.accelerators.nvidia.settings import ACCELERATOR, Operator, chart_facts
from gitops_accel.accelerators.nvidia.standalone import claim_api
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.cluster.version import Version
from gitops_accel.core.component import Component, Manifest
from gitops_accel.core.smoke import smoke_job, smoke_pod_spec

_CLAIM = "gpu"


def build_tests(operator: Operator, system: Component, cluster: Cluster, kubernetes: Version) -> Component:
    settings, pools = operator.field["test"], cluster.pools_of(ACCELERATOR)
    name = f"{ACCELERATOR}-tests"
    namespace = settings["namespace"].text or (system.namespace if operator.installed else name)
    image = settings["image"].text or chart_facts()["testImage"]
    jobs = [job for pool in pools for job in _pool_tests(pool, namespace, image)]
    for job in jobs if operator.runtime_class else ():
        job["spec"]["template"]["spec"]["runtimeClassName"] = operator.runtime_class
    classes = sorted({name for pool in pools for name in pool.traits["deviceClasses"]})
    templates = [_template(device_class, namespace, claim_api(kubernetes)) for device_class in classes]
    return Component(name, namespace, settings, objects=[*templates, *jobs], needs=[system.name], test=True)


def _pool_tests(pool: Pool, namespace: str, image: str) -> list[Manifest]:
    """The image's own entry point adds two vectors on the GPU, and exits with an error if there is none."""
    jobs = []
    for resource in pool.allocatable:
        if is_plugin_resource(resource):
            variant = "" if resource.startswith(GPU) else resource.partition("/")[2].removesuffix(RENAMED)
            jobs.append(smoke_job(pool, namespace, smoke_pod_spec(pool, image, (), {resource: 1}), variant))
    for device_class in pool.traits["deviceClasses"]:
        pod = smoke_pod_spec(pool, image, (), {})
        pod["resourceClaims"] = [{"name": _CLAIM, "resourceClaimTemplateName": _template_name(device_class)}]
        pod["containers"][0]["resources"] = {"claims": [{"name": _CLAIM}]}
        jobs.append(smoke_job(pool, namespace, pod))
    return jobs


def _template_name(device_class: str) -> str:
    """A template cannot be changed, so its name follows from its content."""
    return f"test-one-{device_class.partition('.')[0]}"


def _template(device_class: str, namespace: str, api: str) -> Manifest:
    wanted = {"deviceClassName": device_class}
    request = {"name": _CLAIM, **(wanted if api.endswith("/v1beta1") else {"exactly": wanted})}
    return {
        "apiVersion": api,
        "kind": "ResourceClaimTemplate",
        "metadata": {"name": _template_name(device_class), "namespace": namespace},
        "spec": {"spec": {"devices": {"requests": [request]}}},
    }
