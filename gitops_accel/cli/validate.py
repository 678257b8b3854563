from argparse import Namespace

from gitops_accel.cli.output import CLEAN, FINDINGS, show, wants_colour
from gitops_accel.cli.target import target_of
from gitops_accel.pipeline.validate import validate
from gitops_accel.report.findings import as_json, as_text
from gitops_accel.spec.config import load_config


def run(arguments: Namespace) -> int:
    verdict = validate(arguments.paths, target_of(arguments), load_config(arguments.config), arguments.crds)
    show(as_json(verdict) if arguments.format == "json" else as_text(verdict, wants_colour()))
    return FINDINGS if verdict.fails(arguments.strict) else CLEAN
