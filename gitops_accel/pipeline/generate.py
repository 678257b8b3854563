"""A spec into a tree of files that has passed the validator."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitops_accel.core.finding import Finding, finding, has_errors
from gitops_accel.core.spec import Spec
from gitops_accel.core.wording import join
from gitops_accel.delivery.layout import delivered, lay_out
from gitops_accel.delivery.removal import Inventory, inventory, removal_steps, retired
from gitops_accel.pipeline.engine import tidy
from gitops_accel.pipeline.pins import build
from gitops_accel.pipeline.record import RECORD_FILE, Record, read_record, record_text
from gitops_accel.pipeline.validate import validate_sources
from gitops_accel.source.discovery import SUFFIXES
from gitops_accel.source.document import Source, read_file


class Compiled(NamedTuple):
    # Text by relative path; None if there are errors.
    files: dict[str, str] | None
    findings: list[Finding]


def compile_spec(
    spec_path: str, overlay_paths: Sequence[str] = (), folder: str = "", upgrade: bool = False
) -> Compiled:
    """`folder` holds the last tree's record, and prefixes the paths in findings. Nothing is written."""
    record = read_record(folder) if folder else Record()
    sources = [read_file(path) for path in (spec_path, *overlay_paths)]
    return _compile(sources, folder, record.upgraded() if upgrade else record)


def check_spec_file(source: Source) -> list[Finding]:
    """What `generate` would say of a spec that is among the files to validate."""
    return _compile([source], f"{source.path} (generated)", Record()).findings


def _removals(spec: Spec, old: Inventory, new: Inventory) -> Iterator[Finding]:
    if names := retired(old, new):
        yield finding(
            "note" if spec.delivery.tool == "argocd" else "warning",
            "component-removed",
            spec.field["pools"].key_span(),
            f"this tree no longer has {join(names)}",
            "stop the workloads that need them first; diff against the last commit shows these steps again",
            [(str(number), step) for number, step in enumerate(removal_steps(spec, old, new), 1)],
        )


def _compile(layers: Sequence[Source], folder: str, record: Record) -> Compiled:
    built, findings = build(layers, record)
    if built is None or has_errors(findings):
        return Compiled(None, tidy(findings))
    model, installation = built.model, built.installation
    tree = lay_out(installation)
    components = inventory(installation.spec, delivered(installation))
    tree.files[RECORD_FILE] = record_text(built.record()._replace(components=components))
    findings += _removals(installation.spec, record.components, components)
    findings += tree.findings
    sources = [Source(os.path.join(folder, path), text) for path, text in tree.files.items() if path.endswith(SUFFIXES)]
    said = {(item.rule, item.message) for item in findings}
    verdict = validate_sources(sources, model, generated=os.path.abspath(folder))
    findings += [item for item in verdict.findings if (item.rule, item.message) not in said]
    return Compiled(None if has_errors(findings) else tree.files, tidy(findings))
