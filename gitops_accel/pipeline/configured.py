"""A spec compiled as the config asks for it: with its suppressions and severities."""

from collections.abc import Sequence

from gitops_accel.pipeline.generate import Compiled, compile_spec
from gitops_accel.pipeline.severity import regrade
from gitops_accel.source.document import has_suppression
from gitops_accel.spec.config import Config


def compile_as_configured(
    spec: str, overlays: Sequence[str], output: str, config: Config, upgrade: bool = False, staged: bool = False
) -> tuple[Compiled, int]:
    """The result, and how many findings were suppressed."""
    files, findings = compiled = compile_spec(spec, overlays, output, upgrade, staged)
    if files is None:
        # No severity can make a tree of a spec that does not compile.
        return compiled, 0
    suppressed = 0
    if config.suppressions or any(map(has_suppression, (spec, *overlays))):
        from gitops_accel.pipeline.accepting import accept_in_spec

        findings, suppressed = accept_in_spec(findings, [spec, *overlays], output, config)
    return Compiled(files, regrade(findings, config)), suppressed
