"""A spec into a tree of files that has passed the validator."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from gitops_accel.core.finding import Finding, has_errors
from gitops_accel.core.naming import GENERATED_MARK
from gitops_accel.delivery.layout import delivered, lay_out
from gitops_accel.pipeline.checking.tidying import tidy
from gitops_accel.pipeline.checking.validate import validate_sources
from gitops_accel.pipeline.compiling.leaving import succeed
from gitops_accel.pipeline.compiling.pins import build
from gitops_accel.pipeline.compiling.record import RECORD_FILE, Record, read_record, record_text
from gitops_accel.pipeline.modelling.held_model import record_for
from gitops_accel.source.discovery import SUFFIXES
from gitops_accel.source.document import Source, read_file


class Compiled(NamedTuple):
    # Text by relative path; None if there are errors.
    files: dict[str, str] | None
    findings: list[Finding]


def compile_spec(
    spec_path: str, overlay_paths: Sequence[str] = (), folder: str = "", upgrade: bool = False, staged: bool = False
) -> Compiled:
    """`folder` holds the last tree's record, and prefixes the paths in findings. Nothing is written."""
    record = read_record(folder) if folder else Record()
    sources = [read_file(path) for path in (spec_path, *overlay_paths)]
    return _compile(sources, folder, record.upgraded() if upgrade else record, staged)


def check_spec_file(source: Source, overlays: Sequence[Source] = (), tree: str | None = None) -> list[Finding]:
    """What `generate` would say of a spec that is among the files to validate."""
    layers = [source, *overlays]
    return _compile(layers, source.path + GENERATED_MARK, record_for(layers, tree)).findings


def _compile(layers: Sequence[Source], folder: str, record: Record, staged: bool = False) -> Compiled:
    built, findings = build(layers, record)
    if built is None or has_errors(findings):
        return Compiled(None, tidy(findings))
    model, installation = built.model, built.installation
    tree = lay_out(installation)
    after = succeed(installation.spec, delivered(installation), record.components, folder, tree.files, staged)
    tree.files[RECORD_FILE] = record_text(built.record()._replace(components=after.components))
    findings += after.findings
    findings += tree.findings
    sources = [Source(os.path.join(folder, path), text) for path, text in tree.files.items() if path.endswith(SUFFIXES)]
    said = {(item.rule, item.message) for item in findings}
    verdict = validate_sources(sources, model, generated=os.path.abspath(folder))
    findings += [item.fixed_by(None) for item in verdict.findings if (item.rule, item.message) not in said]
    return Compiled(None if has_errors(findings) else tree.files | after.files, tidy(findings))
