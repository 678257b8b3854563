"""A spec into a tree of files that has passed the validator."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from gitops_accel.core.finding import Finding, has_errors
from gitops_accel.delivery.layout import lay_out
from gitops_accel.pipeline.assemble import assemble
from gitops_accel.pipeline.engine import tidy
from gitops_accel.pipeline.model import Model
from gitops_accel.pipeline.record import RECORD_FILE, Record, read_record, record_text
from gitops_accel.pipeline.spec_model import load_model, read_model
from gitops_accel.pipeline.validate import validate_sources
from gitops_accel.source.discovery import SUFFIXES
from gitops_accel.source.document import Source


class Compiled(NamedTuple):
    # Text by relative path; None if there are errors.
    files: dict[str, str] | None
    findings: list[Finding]


def compile_spec(spec_path: str, overlay_paths: Sequence[str] = (), folder: str = "") -> Compiled:
    """`folder` holds the last tree's record, and prefixes the paths in findings. Nothing is written."""
    return _compile(*load_model(spec_path, overlay_paths), folder, read_record(folder) if folder else Record())


def check_spec_file(source: Source) -> list[Finding]:
    """What `generate` would say of a spec that is among the files to validate."""
    return _compile(*read_model(source), f"{source.path} (generated)", Record()).findings


def _compile(model: Model | None, findings: list[Finding], folder: str, record: Record) -> Compiled:
    if model is None or model.spec is None:
        return Compiled(None, tidy(findings))
    installation, assembly_findings = assemble(model.spec._replace(record=record.systems), model)
    findings = [*findings, *assembly_findings]
    if has_errors(findings):
        return Compiled(None, tidy(findings))
    tree = lay_out(installation)
    systems = {name: bundle.record for name, bundle in installation.bundles.items() if bundle.record}
    tree.files[RECORD_FILE] = record_text(Record(systems))
    findings += tree.findings
    sources = [Source(os.path.join(folder, path), text) for path, text in tree.files.items() if path.endswith(SUFFIXES)]
    said = {(item.rule, item.message) for item in findings}
    verdict = validate_sources(sources, model, generated=os.path.abspath(folder))
    findings += [item for item in verdict.findings if (item.rule, item.message) not in said]
    return Compiled(None if has_errors(findings) else tree.files, tidy(findings))
