"""`validate --fix` and `validate --diff`."""

import os
from argparse import Namespace
from collections.abc import Callable, Sequence

from gitops_accel.cli.output import CANNOT_RUN, CLEAN, FINDINGS, say, show
from gitops_accel.cli.reports import publish
from gitops_accel.core.finding import Finding, InputError
from gitops_accel.core.fix import Edit
from gitops_accel.core.wording import plural
from gitops_accel.pipeline.checking.fixing import Rewrite, rewrites_of
from gitops_accel.pipeline.checking.validate import Verdict
from gitops_accel.report.escaping import printable
from gitops_accel.report.patch import as_patch
from gitops_accel.source.discovery import git_root
from gitops_accel.source.disk import save
from gitops_accel.source.document import HELD, STDIN
from gitops_accel.spec.config import Config

Check = Callable[[], Verdict]


def run(arguments: Namespace, paths: Sequence[str], config: Config, check: Check) -> int:
    if STDIN in paths:
        raise InputError("standard input (-) cannot be fixed; name the files that it was made from")
    if arguments.write_baseline:
        raise InputError("--write-baseline cannot go with --fix or --diff: fix first, then accept what remains")
    if arguments.diff and (arguments.format != "text" or arguments.report):
        raise InputError("--diff prints a diff, so it takes no --format or --report")
    reads_stdin = STDIN in (arguments.spec, arguments.nodes, *arguments.overlay, *arguments.crds)
    try:
        rewrites, verdict = rewrites_of(check, paths, config.excludes, reads_stdin)
        if arguments.diff:
            _preview(rewrites)
            _say_unfixed(verdict)
            return FINDINGS if rewrites or verdict.fails(arguments.strict) else CLEAN
        written = [item for item in rewrites if _write(item)]
        verdict = check() if rewrites else verdict
    finally:
        HELD.clear()
    _say_unfixed(verdict)
    say(f"fixed {_tally(written)}" if written else "nothing was changed")
    publish(verdict, arguments)
    if len(written) < len(rewrites):
        return CANNOT_RUN
    return FINDINGS if verdict.fails(arguments.strict) else CLEAN


def _say_unfixed(verdict: Verdict) -> None:
    for line in dict.fromkeys(f"{item.span}: not fixed: {reason} [{item.rule}]" for item, reason in verdict.unfixed):
        say(printable(line))


def _preview(rewrites: Sequence[Rewrite]) -> None:
    folder = os.path.commonpath([os.getcwd(), *(os.path.dirname(item.path) for item in rewrites)])
    if folder != os.getcwd():
        folder = git_root(folder) or folder
        say(printable(f"the paths in this diff start at {folder}"))
    show(as_patch(rewrites, folder))
    say(f"--fix would mend {_tally(rewrites)}" if rewrites else "--fix would change nothing")


def _write(item: Rewrite) -> bool:
    try:
        # Another run may have made the same edits.
        problem = None if save(item.path, item.new, (item.old, item.new)) else "it has changed since it was read"
    except OSError as failure:
        problem = str(failure.strerror)
    if problem:
        say(printable(f"gitops-accel: {os.path.relpath(item.path)} is left as it was: {problem}"))
        return False
    for line in dict.fromkeys(map(_deed, item.mended)):
        say(printable(line))
    return True


def _deed(item: Finding) -> str:
    assert item.fix
    return f"{item.span}: {_words(item.fix.edits[0])} [{item.rule}]"


def _words(edit: Edit) -> str:
    if edit.action == "limit":
        return f"added the limit {edit.old}: {edit.new}"
    return f"{edit.action}d {edit.old}" if "quote" in edit.action else f"changed {edit.old} to {edit.new}"


def _tally(rewrites: Sequence[Rewrite]) -> str:
    return f"{plural(sum(len(item.mended) for item in rewrites), 'finding')} in {plural(len(rewrites), 'file')}"
