"""The GPU Operator's release, and a vector-add test for each resource of each pool."""

from gitops_accel.accelerators.nvidia import FACTS
from gitops_accel.accelerators.nvidia.guide import write_guide
from gitops_accel.accelerators.nvidia.settings import ACCELERATOR, GPU, Operator, chart_facts, gpu_pools, operator_of
from gitops_accel.accelerators.nvidia.values import chart_images, chart_values
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.core.component import Bundle, Chart, Component, Manifest, Readiness, Release
from gitops_accel.core.smoke import smoke_job, smoke_pod_spec
from gitops_accel.core.spec import Spec

_RELEASE = "gpu-operator"
# The driver is compiled on each node before the ClusterPolicy is ready.
_TIMEOUT_MINUTES = 20


def build(spec: Spec, cluster: Cluster) -> Bundle:
    operator, pools, facts = operator_of(spec), gpu_pools(spec), chart_facts()
    release = Release(
        chart=Chart(**facts["chart"])._replace(version=operator.version),
        name=_RELEASE,
        values=chart_values(operator, pools, cluster),
        images=chart_images(operator),
        crds=facts["crds"],
        cluster_kinds=facts["clusterKinds"],
        timeout_minutes=_TIMEOUT_MINUTES,
    )
    system = Component(
        name=_RELEASE,
        namespace=operator.field["namespace"].text or facts["namespace"],
        settings=operator.field,
        release=release,
        pod_security="privileged",
        readiness=[Readiness("nvidia.com/v1", "ClusterPolicy", "state", "ready")],
    )
    tests = _tests(operator, system, cluster)
    return Bundle(FACTS["title"], [system, tests], write_guide(spec, system.namespace, tests.namespace))


def _tests(operator: Operator, system: Component, cluster: Cluster) -> Component:
    settings = operator.field["test"]
    name = f"{ACCELERATOR}-tests"
    namespace = settings["namespace"].text or (system.namespace if operator.installed else name)
    image = settings["image"].text or chart_facts()["testImage"]
    jobs = [job for pool in cluster.pools_of(ACCELERATOR) for job in _pool_tests(pool, namespace, image)]
    return Component(name, namespace, settings, objects=jobs, needs=[system.name], test=True)


def _pool_tests(pool: Pool, namespace: str, image: str) -> list[Manifest]:
    """The image's own entry point adds two vectors on the GPU, and exits with an error if there is none."""
    jobs = []
    for resource in pool.allocatable:
        if resource.startswith((GPU, "nvidia.com/mig-")):
            variant = "" if resource.startswith(GPU) else resource.partition("/")[2].removesuffix(".shared")
            jobs.append(smoke_job(pool, namespace, smoke_pod_spec(pool, image, (), {resource: 1}), variant))
    return jobs
