"""The flags that describe the cluster."""

from argparse import Namespace
from collections.abc import Sequence

from gitops_accel.core.finding import InputError
from gitops_accel.pipeline.model import Target
from gitops_accel.source.document import STDIN


def read_stdin_once(inputs: Sequence[str | None]) -> None:
    if inputs.count(STDIN) > 1:
        raise InputError("standard input (-) can be read only once; give the other inputs as files")


def target_of(arguments: Namespace) -> Target:
    if arguments.overlay and not arguments.spec:
        raise InputError("--overlay needs --spec")
    read_stdin_once([arguments.spec, arguments.nodes, *arguments.overlay, *set(arguments.paths), arguments.config])
    return Target(
        arguments.spec,
        arguments.overlay,
        arguments.nodes,
        arguments.kube_version,
        arguments.extended_resource_toleration,
    )
