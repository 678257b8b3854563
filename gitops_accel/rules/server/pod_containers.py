"""Containers and init containers."""

from gitops_accel.core.field import Field
from gitops_accel.rules.server.common import DNS_LABEL
from gitops_accel.rules.server.pod_env import ENV, ENV_FROM
from gitops_accel.rules.server.pod_mounts import VOLUME_DEVICES, mounts_have_volumes, volume_mounts
from gitops_accel.rules.server.pod_network import PORTS
from gitops_accel.rules.server.pod_parts import ancestor, containers_of, forbid, in_containers, is_pod, unless_embedded
from gitops_accel.rules.server.pod_probes import LIFECYCLE, LIVENESS_PROBE, READINESS_PROBE
from gitops_accel.rules.server.pod_resources import CONTAINER_RESOURCES
from gitops_accel.rules.server.pod_security import CONTAINER_SECURITY
from gitops_accel.rules.server.table import Review, distinct, each, fields, needs, one_of, since

_ONLY_WHILE_RUNNING = ("lifecycle", "livenessProbe", "readinessProbe", "startupProbe")


def _image(field: Field, review: Review) -> None:
    if field.text and field.text != field.text.strip() and is_pod(review):
        review.invalid(field, f"is {field.value[:80]!r}, with space around it", "remove the space")


def _resize_restart(policy: Field, review: Review) -> None:
    # spec.containers[i].resizePolicy[j]
    if policy["restartPolicy"].value == "RestartContainer" and ancestor(policy, 4)["restartPolicy"].value == "Never":
        why = "to be RestartContainer in a pod whose restartPolicy is Never"
        review.forbidden(policy["restartPolicy"], why, "use NotRequired")


def _refuses_own_restart_policy(review: Review) -> bool:
    """1.34 drops a container's restartPolicy unless it makes a sidecar, and 1.35 honours it."""
    return review.version.within("1.29", "1.33")


def _restarts_with_pod(container: Field, review: Review) -> None:
    if container.value.get("restartPolicy") is not None and _refuses_own_restart_policy(review):
        hint = "move it to the pod's spec; for a sidecar, move the container to initContainers"
        review.forbidden(container["restartPolicy"], f"outside initContainers in Kubernetes {review.version}", hint)


def _runs_to_its_end(container: Field, review: Review) -> None:
    policy = container["restartPolicy"]
    if policy.value == "Always":
        return
    if policy.present and _refuses_own_restart_policy(review):
        _SIDECAR(policy, review)
    else:
        hint = "remove it, or make the container a sidecar with restartPolicy: Always"
        forbid(container, _ONLY_WHILE_RUNNING, "in an init container that is not a sidecar", review, hint)


def _distinct_names(spec: Field, review: Review) -> None:
    if len(in_containers(spec)) > 1:
        distinct((container["name"] for container in containers_of(spec)), review)


_SIDECAR = one_of("Always", may_be_empty=False)
_RESIZE = fields(
    needs("resourceName", "restartPolicy"),
    _resize_restart,
    resourceName=one_of("cpu", "memory"),
    restartPolicy=one_of("NotRequired", "RestartContainer"),
)
_CONTAINER = fields(
    unless_embedded(needs("name", "image")),
    name=DNS_LABEL,
    image=_image,
    imagePullPolicy=one_of("Always", "IfNotPresent", "Never"),
    terminationMessagePolicy=one_of("File", "FallbackToLogsOnError"),
    restartPolicy=since("1.35", one_of("Always", "OnFailure", "Never", may_be_empty=False)),
    restartPolicyRules=since("1.35", each(fields(needs("action"), exitCodes=fields(needs("operator"))))),
    ports=PORTS,
    env=ENV,
    envFrom=ENV_FROM,
    volumeMounts=volume_mounts,
    volumeDevices=VOLUME_DEVICES,
    resources=CONTAINER_RESOURCES,
    resizePolicy=since("1.33", each(_RESIZE, unique="resourceName")),
    securityContext=CONTAINER_SECURITY,
    lifecycle=LIFECYCLE,
    livenessProbe=LIVENESS_PROBE,
    readinessProbe=READINESS_PROBE,
    startupProbe=LIVENESS_PROBE,
)

CONTAINERS = fields(
    unless_embedded(needs("containers")),
    _distinct_names,
    mounts_have_volumes,
    containers=each(_CONTAINER, fields(_restarts_with_pod)),
    initContainers=each(_CONTAINER, fields(_runs_to_its_end)),
)
