"""Why a pod does not run."""

from collections.abc import Iterator
from typing import NamedTuple

from gitops_accel.core.field import Field
from gitops_accel.core.pod_topology import REQUIRED
from gitops_accel.live.gaps import Cause, about
from gitops_accel.live.snapshot import Snapshot, condition, labels_of, name_of, namespace_of, owners_of, quoted

_PULLING = ("ImagePullBackOff", "ErrImagePull", "InvalidImageName", "ErrImageNeverPull")
_STARTING = ("ContainerCreating", "PodInitializing")
UNSCHEDULED, NOT_READY = "unscheduled", "not ready"


class Trouble(NamedTuple):
    # The same for pods that fail in the same way.
    kind: str
    cause: Cause


def pods_of(workload: Field, snapshot: Snapshot) -> list[Field] | None:
    pods = snapshot.all("v1", "Pod", namespace_of(workload))
    if pods is None:
        return None
    kind, name = workload["kind"].text, name_of(workload)
    if kind in ("DaemonSet", "StatefulSet", "Job"):
        return [pod for pod in pods if (kind, name) in owners_of(pod)]
    selector = workload["spec"]["selector"]["matchLabels"].strings
    return [pod for pod in pods if name_of(pod).startswith(f"{name}-") and selector.items() <= labels_of(pod).items()]


def node_of(pod: Field) -> str:
    """Until it is bound, a DaemonSet's pod names its node in an affinity."""
    wanted = pod["spec"].find(f"affinity.nodeAffinity.{REQUIRED}.nodeSelectorTerms[].matchFields[].values[]")
    return pod["spec"]["nodeName"].text or (wanted[0].value if len(wanted) == 1 else "")


def is_well(pod: Field) -> bool:
    return pod["status"]["phase"].text == "Succeeded" or condition(pod, "Ready")["status"].text == "True"


def trouble_of(pod: Field, snapshot: Snapshot) -> Trouble:
    """Of a pod that is not well."""
    subject, describe = f"pod {namespace_of(pod)}/{name_of(pod)}", f"run: {about('describe', pod)}"
    scheduled = condition(pod, "PodScheduled")
    if not pod["spec"]["nodeName"].text:
        scheduler = pod["spec"]["schedulerName"].text
        why = quoted(scheduled) or f"{scheduler} has not looked at it, and may not be running"
        return Trouble(UNSCHEDULED, Cause(f"{subject} is not scheduled: {why}", describe))
    if pod["status"]["reason"].text:
        return Trouble(pod["status"]["reason"].value, Cause(f"{subject} failed: {quoted(pod['status'])}", describe))
    if trouble := next(_container_troubles(pod, subject, describe), None):
        return trouble
    starting = [item for item in pod["status"]["initContainerStatuses"].elements() if "running" in item["state"]]
    if starting and pod["status"]["phase"].text == "Pending":
        name = starting[0]["name"].value
        text = f"{subject} waits in its init container {name}"
        return Trouble(NOT_READY, Cause(text, f"run: {about('logs', pod, '-c', name)}"))
    why = snapshot.last_warning(pod)
    state = "runs, but is not ready" if pod["status"]["phase"].text == "Running" else "has not started"
    return Trouble(NOT_READY, Cause(f"{subject} {state}" + (f": {why}" if why else ""), describe))


def _container_troubles(pod: Field, subject: str, describe: str) -> Iterator[Trouble]:
    for status in (*pod["status"]["initContainerStatuses"].elements(), *pod["status"]["containerStatuses"].elements()):
        name, waiting, ended = status["name"].text or "", status["state"]["waiting"], status["state"]["terminated"]
        reason = waiting["reason"].text
        if reason in _PULLING:
            hint = f"check the image's name, the registry mirror and the pull secret: {about('describe', pod)}"
            text = f"{subject} cannot pull {status['image'].text}: {quoted(waiting)}"
            yield Trouble(f"pulling {status['image'].text}", Cause(text, hint))
        elif reason == "CrashLoopBackOff":
            last = status["lastState"]["terminated"]
            text = f"{subject} is in CrashLoopBackOff" + (f": {_exit(name, last)}" if last.present else "")
            yield Trouble(f"crashing {name}", Cause(text, f"run: {about('logs', pod, '-c', name, '--previous')}"))
        elif ended["exitCode"].integer:
            text = f"{subject} failed: {_exit(name, ended)}"
            yield Trouble(f"crashing {name}", Cause(text, f"run: {about('logs', pod, '-c', name)}"))
        elif reason and reason not in _STARTING:
            yield Trouble(reason, Cause(f"{subject} cannot start: {quoted(waiting)}", describe))


def _exit(container: str, ended: Field) -> str:
    why = quoted(ended)
    return f"container {container} exited with {ended['exitCode'].value}" + (f" ({why})" if why else "")


def why_no_pods(workload: Field, snapshot: Snapshot) -> Cause:
    why = quoted(condition(workload, "ReplicaFailure")) or snapshot.last_warning(workload)
    return Cause(why, f"run: {about('describe', workload)}")
