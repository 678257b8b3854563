"""`generate` as the config asks for it, with its suppressions and severities, from the spec to the folder."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import NamedTuple

from gitops_accel.core.finding import Finding, has_errors
from gitops_accel.delivery.folder import Outcome, compare, held, write
from gitops_accel.pipeline.checking.severity import regrade
from gitops_accel.pipeline.compiling.generate import Compiled, compile_spec
from gitops_accel.source.document import has_suppression
from gitops_accel.spec.config import Config


class Generated(NamedTuple):
    # None if there are errors.
    files: dict[str, str] | None
    findings: list[Finding]
    suppressed: int
    outcome: Outcome


def generate(
    spec: str,
    overlays: Sequence[str],
    output: str,
    config: Config,
    *,
    check: bool,
    force: bool,
    upgrade: bool,
    staged: bool = False,
) -> Generated:
    """With no `output`, in memory. The new tree depends on the old, so no other run may come between the two."""
    with held(output, writing=not check) if output else nullcontext():
        (files, findings), suppressed = _compile(spec, overlays, output, config, upgrade, staged)
        files, outcome = None if has_errors(findings) else files, Outcome([], [])
        if files is not None and output:
            outcome = Outcome(compare(output, files), []) if check else write(output, files, force)
        return Generated(files, findings, suppressed, outcome)


def _compile(
    spec: str, overlays: Sequence[str], output: str, config: Config, upgrade: bool, staged: bool
) -> tuple[Compiled, int]:
    """The result, and how many findings were suppressed."""
    files, findings = compiled = compile_spec(spec, overlays, output, upgrade, staged)
    if files is None:
        # No severity can make a tree of a spec that does not compile.
        return compiled, 0
    suppressed = 0
    if config.suppressions or any(map(has_suppression, (spec, *overlays))):
        from gitops_accel.pipeline.checking.accepting import accept_in_spec

        findings, suppressed = accept_in_spec(findings, [spec, *overlays], output, config)
    return Compiled(files, regrade(findings, config)), suppressed
