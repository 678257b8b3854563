from argparse import Namespace

from gitops_accel.cli.output import CLEAN, FINDINGS, show, wants_colour
from gitops_accel.cli.target import target_of
from gitops_accel.cluster.nodes import node_list
from gitops_accel.pipeline.validate import validate
from gitops_accel.report.findings import as_json, findings_text
from gitops_accel.report.plan import plan_json, plan_text
from gitops_accel.source.writer import dump


def run(arguments: Namespace) -> int:
    verdict = validate(arguments.paths, target_of(arguments))
    if (model := verdict.model) is None:
        show(as_json(verdict) if arguments.format == "json" else findings_text(verdict.findings, wants_colour()))
        return FINDINGS
    if arguments.format == "nodes":
        show(dump(node_list(model.cluster, model.kubernetes)))
    else:
        show(plan_json(model.cluster, verdict.placements) if arguments.format == "json" else plan_text(model.cluster))
    return CLEAN
