import os
from argparse import Namespace

from gitops_accel.cli.output import CLEAN, FINDINGS, show, wants_colour
from gitops_accel.cli.target import target_of
from gitops_accel.pipeline.fleet import validate
from gitops_accel.report.findings import as_json, as_text


def run(arguments: Namespace) -> int:
    target, config = target_of(arguments)
    paths = arguments.paths or ([] if arguments.changed else [os.path.dirname(config.path or "") or "."])
    verdict = validate(paths, target, config, arguments.crds)
    show(as_json(verdict) if arguments.format == "json" else as_text(verdict, wants_colour()))
    return FINDINGS if verdict.fails(arguments.strict) else CLEAN
