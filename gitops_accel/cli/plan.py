from argparse import Namespace

from gitops_accel.cli.output import CLEAN, FINDINGS, say, show, wants_colour
from gitops_accel.cli.target import target_of
from gitops_accel.cluster.nodes import node_list
from gitops_accel.core.crashes import CRASH_RULE
from gitops_accel.core.finding import Finding, InputError, has_errors
from gitops_accel.pipeline.checking.fleet import member_named, member_target
from gitops_accel.pipeline.checking.tidying import tidy
from gitops_accel.pipeline.checking.validate import Verdict
from gitops_accel.pipeline.modelling.model import load_target
from gitops_accel.pipeline.planning.plan import make_plan
from gitops_accel.report.findings import as_json, findings_text
from gitops_accel.report.plan import plan_text
from gitops_accel.report.plan_json import plan_json
from gitops_accel.source.writer import dump


def run(arguments: Namespace) -> int:
    target, config = target_of(arguments)
    if arguments.cluster is not None:
        target = member_target(member_named(config, arguments.cluster), target)
        if not (target.spec or target.nodes):
            raise InputError(f"cluster {arguments.cluster} has neither spec nor nodes")
    model, errors = load_target(target)
    if model is None:
        errors = tidy(errors)
        if arguments.format == "html":
            _say_findings(errors)
        else:
            show(as_json(Verdict(errors)) if arguments.format == "json" else findings_text(errors, wants_colour()))
        return FINDINGS
    if arguments.format == "nodes":
        foreseen = make_plan(arguments.paths, model, config) if arguments.paths else None
        show(dump(node_list((foreseen or model).cluster, model.kubernetes)))
        crashes = [item for item in foreseen.findings if item.rule == CRASH_RULE] if foreseen else []
        _say_findings(crashes)
        return FINDINGS if crashes else CLEAN
    plan = make_plan(arguments.paths, model, config)
    if arguments.format == "html":
        from gitops_accel.report.page.render import plan_html

        show(plan_html(plan, model, target.spec or target.nodes or ""))
        _say_findings(plan.findings)
    else:
        show(plan_json(plan) if arguments.format == "json" else plan_text(plan, wants_colour()))
    return FINDINGS if has_errors(plan.findings) else CLEAN


def _say_findings(findings: list[Finding]) -> None:
    """A page goes to a file, where nobody would look for the cause of a failed run."""
    if findings:
        say(findings_text(findings, False).rstrip())
