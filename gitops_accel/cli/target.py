"""The flags that describe the cluster."""

from argparse import Namespace
from collections.abc import Sequence

from gitops_accel.core.finding import InputError
from gitops_accel.pipeline.modelling.model import Target
from gitops_accel.source.document import STDIN
from gitops_accel.spec.config import Config, load_config
from gitops_accel.spec.fleet import output_of


def read_stdin_once(inputs: Sequence[str | None]) -> None:
    if inputs.count(STDIN) > 1:
        raise InputError("standard input (-) can be read only once; give the other inputs as files")


def target_of(arguments: Namespace) -> tuple[Target, Config]:
    for flag in ("overlay", "tree"):
        if getattr(arguments, flag) and not arguments.spec:
            raise InputError(f"--{flag} needs --spec")
    read_stdin_once([arguments.spec, arguments.nodes, *arguments.overlay, *set(arguments.paths), arguments.config])
    config = load_config(arguments.config)
    if arguments.tree:
        from gitops_accel.pipeline.compiling.record import require_record

        require_record(arguments.tree)
    target = Target(
        arguments.spec,
        arguments.overlay,
        arguments.nodes,
        arguments.kube_version,
        arguments.extended_resource_toleration,
        arguments.spec and (arguments.tree or output_of(config.clusters, arguments.spec, arguments.overlay)),
    )
    return target, config
