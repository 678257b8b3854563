"""The flags that describe the cluster."""

from argparse import Namespace

from gitops_accel.core.finding import InputError
from gitops_accel.pipeline.model import Target


def target_of(arguments: Namespace) -> Target:
    if arguments.overlay and not arguments.spec:
        raise InputError("--overlay needs --spec")
    return Target(
        arguments.spec,
        arguments.overlay,
        arguments.nodes,
        arguments.kube_version,
        arguments.extended_resource_toleration,
    )
