"""Running helm on a chart in the repository, and tracing what it renders back to the files."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from functools import partial

from gitops_accel.core.check import Context, Rendering
from gitops_accel.core.crashes import CRASH_RULE
from gitops_accel.core.field import Field, Span
from gitops_accel.core.finding import Finding, Unchecked, warning
from gitops_accel.core.objects import ChartRelease
from gitops_accel.source.document import Source, Unreadable, read_file
from gitops_accel.source.objects import objects_in
from gitops_accel.source.workloads import workloads_in

_SECONDS = 20
_VALUE_FAULTS = ("execution error", "nil pointer", "can't evaluate field", "wrong type for value", "YAML parse error")
# No value mends these, on a line that the template spells out.
_FIXED_RULES = ("unknown-field", "wrong-type", "invalid-resource-name")
_WANTS_VALUES = "a Helm chart that no release names: its defaults leave a required field empty"


def render(release: ChartRelease, folder: str, values: Field, context: Context) -> Iterator[Finding]:
    """Leaves the objects in `context.renderings`. `values` are the release's, over the chart's defaults."""

    def skip(reason: str) -> None:
        context.unchecked.append(Unchecked(folder, f"a Helm chart that was not rendered: {reason}"))

    if not (helm := shutil.which("helm")):
        return skip("helm is not on PATH")
    name = "release"
    if owner := release.owner:
        spec = owner.root["spec"]
        name = spec["releaseName"].text or spec.at("source.helm.releaseName").text or owner.name
    flags = ["--skip-schema-validation", "--skip-tests", "--values=-", f"--kube-version={context.kubernetes}"]
    command = [helm, "template", *flags, f"--namespace={release.namespace or 'default'}", "--", name]
    try:
        done = subprocess.run(
            [*command, os.path.abspath(folder)],
            input=json.dumps(release.values.value, default=str, ensure_ascii=False),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_SECONDS,
            check=False,
        )
    except (OSError, ValueError, subprocess.TimeoutExpired) as problem:
        return skip(type(problem).__name__)
    if done.returncode:
        said = " ".join(done.stderr.partition("\n\n")[0].split()).rpartition("Error: ")[2]
        if not said.startswith("parse error") and not (owner and any(fault in said for fault in _VALUE_FAULTS)):
            return skip(said)
        hint = "give the value that the template needs, or mend the template"
        yield warning("helm-render-failed", release.at, f"helm cannot render the chart: {said}", hint)
        return None
    parts = re.split(r"(?m)^---\n# Source: [^/\n]+/(.+)\n", done.stdout)
    paths = (os.path.normpath(os.path.join(folder, template)) for template in parts[1::2])
    # Each text has a name of its own, so that a finding tells which one it is in.
    outputs = {
        f"{path}#{index}": (path, text) for index, (path, text) in enumerate(zip(paths, parts[2::2], strict=True))
    }
    sources = {name: Source(name, text) for name, (_, text) in outputs.items()}
    objects = [
        item
        for name, source in sources.items()
        for document in source.documents
        for item in objects_in(document, outputs[name][0]) or ()
    ]
    workloads = [workload for item in objects for workload in workloads_in(item, context.workload_table)]
    trace = partial(_traced, release, folder, values, sources, context)
    context.renderings.append(Rendering(objects, workloads, trace, release))
    return None


def _traced(
    release: ChartRelease, folder: str, values: Field, sources: dict[str, Source], context: Context, found: Finding
) -> Iterator[Finding]:
    if found.rule == CRASH_RULE:
        yield found._replace(span=release.at.span())
        return
    if not (output := sources.get(found.span.path)):
        return
    located = output.field_at(found.span.start)
    field = located[0] if located else None
    if not release.owner and (found.rule == "missing-field" or (field and field.value in (None, ""))):
        context.unchecked.append(Unchecked(folder, _WANTS_VALUES))
        return
    if found.span.excerpt is None:
        found = output.secrets.scrub(found)
    template = _read(output.path.rpartition("#")[0])
    literal = _same_line(template, found.span)
    span = literal or _in_values(values, field) or _same_key(template, found.span) or release.at.span()
    if not release.owner and found.severity == "error" and not (literal and found.rule in _FIXED_RULES):
        found = found._replace(severity="warning")
    details = tuple((label, _without_output_places(text)) for label, text in found.details)
    yield found._replace(
        span=span,
        message=_without_output_places(found.message),
        details=(*details, ("rendered for", str(release.owner or "the chart's default values"))),
    )


def _without_output_places(text: str) -> str:
    """`a.yaml#2:14` is a line of what helm printed, which the user cannot open."""
    return re.sub(r"(\.\w+)#\d+:\d+", r"\1", text)


def _read(path: str) -> Source | None:
    try:
        return read_file(path)
    except Unreadable:
        return None


def _nearest(template: Source | None, pattern: str, rendered: Span, skipped: int, length: int) -> Span | None:
    if template is None:
        return None
    starts = (match.start(1) + skipped for match in re.finditer(pattern, template.text, re.MULTILINE))
    spans = (template.span(start, start + length) for start in starts)
    return min(spans, key=lambda span: abs(span.line - rendered.line), default=None)


def _same_line(template: Source | None, rendered: Span) -> Span | None:
    if not (line := (rendered.excerpt or "").strip()):
        return None
    skipped = max(rendered.column - 1 - (rendered.excerpt or "").index(line), 0)
    return _nearest(template, rf"^ *({re.escape(line)})[ \r]*$", rendered, skipped, rendered.end - rendered.start)


def _same_key(template: Source | None, rendered: Span) -> Span | None:
    key = (rendered.excerpt or "").partition(":")[0].strip(" -")
    return _nearest(template, rf"^[ -]*({re.escape(key)}):", rendered, 0, len(key)) if key else None


def _in_values(values: Field, rendered: Field | None) -> Span | None:
    """The one value with the same key and content, as `toYaml` would have copied it."""
    if rendered is None:
        return None
    same = [item for item in _fields(values) if (item.key, item.value) == (rendered.key, rendered.value)]
    if len(same) > 1:
        same = [item for item in same if item.path[-2:] == rendered.path[-2:]]
    return same[0].key_span() if len(same) == 1 else None


def _fields(field: Field) -> Iterator[Field]:
    for child in (*(child for _, child in field.entries()), *field.elements()):
        yield child
        yield from _fields(child)
