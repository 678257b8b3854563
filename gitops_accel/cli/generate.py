from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from functools import partial

from gitops_accel.cli.output import CLEAN, FINDINGS, say, show, wants_colour
from gitops_accel.core.crashes import surviving
from gitops_accel.core.finding import Finding, InputError
from gitops_accel.core.wording import plural
from gitops_accel.delivery.folder import Change, Outcome
from gitops_accel.pipeline.compiling.configured import generate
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
    run_one = partial(_generate, config=config, arguments=arguments)
    jobs = [
        partial(surviving, partial(run_one, member.spec, member.overlays, member.output), member.spec, _say_crashed)
        for member in config.clusters
        if member.spec and member.output
    ]
    if not jobs and not config.findings:
        raise InputError("give SPEC and -o/--output, or list clusters with spec and output in .gitops-accel.yaml")
    return max(run_all(jobs) if jobs else CLEAN, FINDINGS if config.findings else CLEAN)


def _generate(spec: str, overlays: Sequence[str], output: str, config: Config, arguments: Namespace) -> int:
    flags = {name: getattr(arguments, name) for name in ("check", "force", "upgrade", "staged")}
    files, findings, suppressed, outcome = generate(spec, overlays, output, config, **flags)
    show(findings_text(findings, wants_colour()))
    if suppressed:
        say(f"{plural(suppressed, 'finding')} suppressed")
    if files is None:
        say(f"{plural(sum(item.severity == 'error' for item in findings), 'error')}; nothing was written")
        return FINDINGS
    return _say_checked(output, outcome.changes) if arguments.check else _say_written(output, files, outcome)


def _say_crashed(findings: list[Finding]) -> int:
    show(findings_text(findings, wants_colour()))
    return FINDINGS


def _say_checked(output: str, changes: Sequence[Change]) -> int:
    show(printable_lines("".join(change.diff for change in changes)))
    if changes:
        say(f"{output} is stale in {plural(len(changes), 'file')}; run generate without --check")
        return FINDINGS
    say(f"{output} is up to date")
    return CLEAN


def _say_written(output: str, files: dict[str, str], outcome: Outcome) -> int:
    if outcome.refusals:
        show(findings_text(outcome.refusals, wants_colour()))
        say("nothing was written")
        return FINDINGS
    counts = Counter(change.action for change in outcome.changes)
    done = ", ".join(f"{count} {action}" for action, count in sorted(counts.items())) or "none changed"
    say(f"{output}: {plural(len(files), 'file')}, {done}; its README.md has the next steps")
    return CLEAN
