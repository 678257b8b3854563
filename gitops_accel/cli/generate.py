from argparse import Namespace
from collections import Counter

from gitops_accel.cli.output import CLEAN, FINDINGS, say, show, wants_colour
from gitops_accel.core.wording import plural
from gitops_accel.delivery.folder import compare, write
from gitops_accel.pipeline.generate import compile_spec
from gitops_accel.report.findings import findings_text


def run(arguments: Namespace) -> int:
    files, findings = compile_spec(arguments.spec, arguments.overlay, arguments.output)
    show(findings_text(findings, wants_colour()))
    if files is None:
        say(f"{plural(sum(item.severity == 'error' for item in findings), 'error')}; nothing was written")
        return FINDINGS
    return _check(arguments.output, files) if arguments.check else _write(arguments.output, files, arguments.force)


def _check(output: str, files: dict[str, str]) -> int:
    changes = compare(output, files)
    show("".join(change.diff for change in changes))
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
