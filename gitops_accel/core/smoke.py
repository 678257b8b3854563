"""The test workload that every accelerator builds on."""

from collections.abc import Mapping, Sequence
from typing import Any

from gitops_accel.cluster.model import Pool
from gitops_accel.core.component import Manifest
from gitops_accel.core.naming import POOL_LABEL, bounded_name

# A pod that never gets its device stays Pending; the deadline turns that into a failed Job.
DEADLINE_SECONDS = 1800


def smoke_pod_spec(
    pool: Pool, image: str, command: Sequence[str], resources: Mapping[str, int | str]
) -> dict[str, Any]:
    """A pod that can run only on `pool`, with requests equal to limits."""
    container: dict[str, Any] = {"name": "test", "image": image}
    if command:
        container["command"] = list(command)
    if resources:
        container["resources"] = {"requests": dict(resources), "limits": dict(resources)}
    placement: dict[str, Any] = {"nodeSelector": dict(pool.selector)}
    if pool.taints:
        placement["tolerations"] = pool.tolerations()
    return {"restartPolicy": "Never", **placement, "containers": [container]}


def smoke_metadata(pool: Pool, namespace: str, variant: str = "", most: int = 52) -> dict[str, Any]:
    """`variant` tells apart several tests of one pool."""
    name = bounded_name("-".join(filter(None, ("test", pool.name, variant))), most)
    return {"name": name, "namespace": namespace, "labels": {POOL_LABEL: pool.name}}


def smoke_job(pool: Pool, namespace: str, pod_spec: dict[str, Any], variant: str = "") -> Manifest:
    return {
        "apiVersion": "batch/v1",
        "kind": "Job",
        "metadata": smoke_metadata(pool, namespace, variant),
        "spec": {
            "backoffLimit": 2,
            "activeDeadlineSeconds": DEADLINE_SECONDS,
            "template": {"metadata": {"labels": {POOL_LABEL: pool.name}}, "spec": pod_spec},
        },
    }
