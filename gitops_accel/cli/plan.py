from argparse import Namespace

from gitops_accel.cli.output import CLEAN, FINDINGS, show, wants_colour
from gitops_accel.cluster.nodes import node_list
from gitops_accel.pipeline.engine import tidy
from gitops_accel.pipeline.model import load_model
from gitops_accel.pipeline.validate import Verdict
from gitops_accel.report.findings import as_json, findings_text
from gitops_accel.report.plan import plan_json, plan_text
from gitops_accel.source.writer import dump


def run(arguments: Namespace) -> int:
    model, findings = load_model(arguments.spec, arguments.overlay)
    if model is None:
        verdict = Verdict(tidy(findings))
        show(as_json(verdict) if arguments.format == "json" else findings_text(verdict.findings, wants_colour()))
        return FINDINGS
    if arguments.format == "nodes":
        show(dump(node_list(model.cluster, arguments.kube_version or model.spec.kubernetes)))
    else:
        show(plan_json(model.cluster) if arguments.format == "json" else plan_text(model.cluster))
    return CLEAN
