import os
from argparse import Namespace

from gitops_accel.cli.baseline import say_written, with_baseline
from gitops_accel.cli.output import CLEAN, FINDINGS
from gitops_accel.cli.reports import protect, publish
from gitops_accel.cli.target import target_of
from gitops_accel.pipeline.checking.fleet import validate


def run(arguments: Namespace) -> int:
    target, config = target_of(arguments)
    config = with_baseline(config, arguments)
    protect([target.spec, target.nodes, *target.overlays, *arguments.crds, config.path, config.baseline], arguments)
    protect((path for member in config.clusters for path in member.inputs), arguments)
    paths = arguments.paths or ([] if arguments.changed else [os.path.dirname(config.path or "") or "."])
    if arguments.fix or arguments.diff:
        from gitops_accel.cli import fix

        return fix.run(arguments, paths, config, lambda: validate(paths, target, config, arguments.crds))
    verdict = validate(paths, target, config, arguments.crds, arguments.write_baseline)
    publish(verdict, arguments)
    if arguments.write_baseline:
        say_written(verdict, config)
    return FINDINGS if verdict.fails(arguments.strict) else CLEAN
