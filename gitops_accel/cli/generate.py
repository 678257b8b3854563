from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from functools import partial

from gitops_accel.cli.output import CLEAN, FINDINGS, say, show, wants_colour
from gitops_accel.core.finding import InputError, has_errors
from gitops_accel.core.wording import plural
from gitops_accel.delivery.folder import compare, write
from gitops_accel.pipeline.configured import compile_as_configured
from gitops_accel.report.escaping import printable_lines
from gitops_accel.report.findings import findings_text
from gitops_accel.spec.config import Config, load_config


def run(arguments: Namespace) -> int:
    config = load_config(arguments.config)
    if arguments.spec and arguments.output:
        return _generate(arguments.spec, arguments.overlay, arguments.output, config, arguments)
    if arguments.spec or arguments.output or arguments.overlay:
        raise InputError("give both SPEC and -o/--output, or no spec, output or overlay to use the config")
    from gitops_accel.cli.fleet import run_all

    show(findings_text(config.findings, wants_colour()))
    jobs = [
        partial(_generate, member.spec, member.overlays, member.output, config, arguments)
        for member in config.clusters
        if member.spec and member.output
    ]
    if not jobs and not config.findings:
        raise InputError("give SPEC and -o/--output, or list clusters with spec and output in .gitops-accel.yaml")
    return max(run_all(jobs) if jobs else CLEAN, FINDINGS if config.findings else CLEAN)


def _generate(spec: str, overlays: Sequence[str], output: str, config: Config, arguments: Namespace) -> int:
    (files, findings), suppressed = compile_as_configured(
        spec, overlays, output, config, arguments.upgrade, arguments.staged
    )
    show(findings_text(findings, wants_colour()))
    if suppressed:
        say(f"{plural(suppressed, 'finding')} suppressed")
    if files is None or has_errors(findings):
        say(f"{plural(sum(item.severity == 'error' for item in findings), 'error')}; nothing was written")
        return FINDINGS
    return _check(output, files) if arguments.check else _write(output, files, arguments.force)


def _check(output: str, files: dict[str, str]) -> int:
    changes = compare(output, files)
    show(printable_lines("".join(change.diff for change in changes)))
    if changes:
        say(f"{output} is stale in {plural(len(changes), 'file')}; run generate without --check")
        return FINDINGS
    say(f"{output} is up to date")
    return CLEAN


def _write(output: str, files: dict[str, str], force: bool) -> int:
    outcome = write(output, files, force)
    if outcome.refusals:
        show(findings_text(outcome.refusals, wants_colour()))
        say("nothing was written")
        return FINDINGS
    counts = Counter(change.action for change in outcome.changes)
    done = ", ".join(f"{count} {action}" for action, count in sorted(counts.items())) or "none changed"
    say(f"{output}: {plural(len(files), 'file')}, {done}; its README.md has the next steps")
    return CLEAN
