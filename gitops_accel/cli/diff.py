from argparse import Namespace

from gitops_accel.cli.output import CLEAN, FINDINGS, show, wants_colour
from gitops_accel.cli.target import read_stdin_once
from gitops_accel.core.finding import InputError
from gitops_accel.pipeline.checking.tidying import tidy
from gitops_accel.pipeline.checking.validate import Verdict
from gitops_accel.pipeline.comparing.diff import compare
from gitops_accel.pipeline.comparing.lifecycle import compare_software
from gitops_accel.pipeline.comparing.sides import load_side, with_records
from gitops_accel.pipeline.modelling.model import Target, as_targeted
from gitops_accel.report.diff import diff_json, diff_text
from gitops_accel.report.diff_markdown import diff_markdown, findings_markdown
from gitops_accel.report.findings import as_json, findings_text
from gitops_accel.spec.config import load_config


def run(arguments: Namespace) -> int:
    # Each side reads an --overlay for itself.
    overlays = [*arguments.overlay, *arguments.overlay, *arguments.old_overlay, *arguments.new_overlay]
    read_stdin_once([arguments.old, arguments.new, *overlays, *arguments.paths, arguments.config])
    old = load_side(arguments.old, arguments.overlay, arguments.old_overlay)
    new = load_side(arguments.new, arguments.overlay, arguments.new_overlay)
    config = load_config(arguments.config)
    old, new = with_records(old, new, arguments.tree, arguments.upgrade, config.clusters)
    target = Target(kubernetes=arguments.kube_version, tolerates_requested=arguments.extended_resource_toleration)
    before, after = as_targeted(old.model, target), as_targeted(new.model, target)
    if before is None or after is None:
        errors = tidy([*old.errors, *new.errors])
        if arguments.format == "json":
            show(as_json(Verdict(errors)))
        else:
            show(findings_text(errors, wants_colour()) if arguments.format == "text" else findings_markdown(errors))
        return FINDINGS
    if arguments.overlay and not (before.spec or after.spec):
        raise InputError("--overlay needs a spec, and both sides are node lists")
    diff = compare(before, after, arguments.paths, config)
    software, notices = compare_software(old, new)
    diff = diff._replace(software=software, notices=[*old.notices, *new.notices, *diff.notices, *notices])
    if arguments.format == "text":
        show(diff_text(diff, wants_colour()))
    else:
        show(diff_json(diff) if arguments.format == "json" else diff_markdown(diff))
    return FINDINGS if diff.fails else CLEAN
