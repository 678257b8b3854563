"""A test for each TPU pool. GKE runs the device plugin."""

from gitops_accel.accelerators.tpu import FACTS, LABELS, NAME, RESOURCE
from gitops_accel.accelerators.tpu.slices import chips_in
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.core.component import Bundle, Component, Guide, Manifest
from gitops_accel.core.naming import POOL_LABEL
from gitops_accel.core.smoke import smoke_job, smoke_metadata, smoke_pod_spec
from gitops_accel.core.spec import Spec

_TESTS = f"{NAME}-tests"
# A pod's hostname is the Job's name, the run's suffix and the pod's index, in 63 characters.
_LONGEST_NAME = 44


def build(spec: Spec, cluster: Cluster) -> Bundle:
    settings = spec.settings(NAME)["test"]
    namespace = settings["namespace"].text or _TESTS
    image = settings["image"].text or FACTS["test"]["image"]
    objects = [item for pool in cluster.pools_of(NAME) for item in _test(pool, namespace, image)]
    guide = Guide(
        hosts=[
            "Create each TPU pool as a GKE node pool with the spec's topology. GKE runs the device plugin, "
            f"writes the TPU labels and adds the taint `{FACTS['taint']}`."
        ]
    )
    if settings["install"].value is not False:
        guide.tests.append(
            "Each pool's Job takes one whole slice, and fails unless JAX sees all its chips and hosts. "
            "It stays Pending while other pods hold the slice, and makes an autoscaled pool grow."
        )
    return Bundle(FACTS["title"], [Component(_TESTS, namespace, settings, objects=objects, test=True)], guide)


def _test(pool: Pool, namespace: str, image: str) -> list[Manifest]:
    chips, total = int(pool.allocatable[RESOURCE]), chips_in(pool.labels[LABELS["topology"]])
    hosts = total // chips
    command = ["python3", "-c", FACTS["test"]["script"], str(total), str(hosts)]
    pod = smoke_pod_spec(pool, image, command, {RESOURCE: chips})
    pod["nodeSelector"] |= {LABELS[key]: pool.labels[LABELS[key]] for key in ("model", "topology")}
    job = smoke_job(pool, namespace, pod)
    if hosts == 1:
        return [job]
    metadata = job["metadata"] = smoke_metadata(pool, namespace, most=_LONGEST_NAME)
    pod["subdomain"] = metadata["name"]
    # One pod cannot rejoin a slice whose other hosts have given up.
    job["spec"] |= {"completionMode": "Indexed", "completions": hosts, "parallelism": hosts, "backoffLimit": 0}
    service = {"clusterIP": "None", "publishNotReadyAddresses": True, "selector": {POOL_LABEL: pool.name}}
    return [{"apiVersion": "v1", "kind": "Service", "metadata": dict(metadata), "spec": service}, job]
