"""From a workload's label to its LocalQueue, and on to the ClusterQueue."""

import os
from typing import NamedTuple

from gitops_accel.addons.kueue import CLUSTER_QUEUE, FACTS, LOCAL_QUEUE, QUEUE_LABEL
from gitops_accel.addons.kueue.config import config_of
from gitops_accel.addons.kueue.versions import may_read_annotation
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.groups import in_namespace_of
from gitops_accel.core.objects import KubeObject, Workload


class Route(NamedTuple):
    # The label, or the workload's kind where the queue called `default` takes it.
    at: Field
    # None where the ClusterQueue is not in view.
    queue: KubeObject | None
    is_certain: bool
    # True where Kueue sees only the pods, and admits them one by one.
    by_pod: bool


def job_metadata(owner: KubeObject) -> Field:
    return owner.root.at("spec.jobTemplate.metadata" if owner.kind == "CronJob" else "metadata")


def one_named(group_kind: str, name: str | None, referrer: KubeObject, context: Context) -> KubeObject | None:
    """A cluster-scoped object. Of several namesakes, only one in the referrer's folder is taken to be meant."""
    found = context.named(group_kind, name)
    beside = [item for item in found if os.path.dirname(item.path) == os.path.dirname(referrer.path)]
    return next((items[0] for items in (found, beside) if len(items) == 1), None)


def route_of(workload: Workload, context: Context) -> Route | None:
    """None for a workload that Kueue leaves alone."""
    owner, config = workload.owner, config_of(context)
    framework = FACTS["frameworks"].get(owner.group_kind)
    own, of_pod = job_metadata(owner)["labels"][QUEUE_LABEL], workload.metadata["labels"][QUEUE_LABEL]
    is_managed = framework is not None and config.runs(framework)
    if is_managed and own.text:
        return _follow(own, own.text, owner, context, by_pod=framework == "deployment")
    if of_pod.text and config.runs("pod"):
        return _follow(of_pod, of_pod.text, owner, context, by_pod=True)
    if own.text and not framework and "." in owner.group:
        # Its operator may hand the label on.
        return Route(own, None, False, True)
    if (annotation := job_metadata(owner)["annotations"][QUEUE_LABEL]).text and may_read_annotation(context):
        return Route(annotation, None, False, False)
    if is_managed and in_namespace_of(owner, context.named(LOCAL_QUEUE, "default")):
        # Older releases have no default queue, and the configuration may exempt the namespace.
        return _follow(owner.root["kind"], "default", owner, context, framework == "deployment")._replace(
            is_certain=False
        )
    return None


def _follow(at: Field, name: str, owner: KubeObject, context: Context, by_pod: bool) -> Route:
    found = in_namespace_of(owner, context.named(LOCAL_QUEUE, name))
    if len(found) != 1:
        return Route(at, None, False, by_pod)
    local, is_certain = found[0]
    return Route(
        at, one_named(CLUSTER_QUEUE, local.root.at("spec.clusterQueue").text, local, context), is_certain, by_pod
    )
