"""A chart in the repository, with the values of a release that names it: its schema, and what it renders."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field, Span
from gitops_accel.core.finding import Finding, Unchecked, error, warning
from gitops_accel.core.layers import merge_layers
from gitops_accel.core.objects import ChartRelease, KubeObject
from gitops_accel.source.document import Source, Unreadable, read_file
from gitops_accel.source.objects import objects_in
from gitops_accel.source.placeholders import holds_placeholder
from gitops_accel.source.schema import violations

_SECONDS = 20
_TEMPLATE_FAULTS = ("execution error", "parse error", "nil pointer", "can't evaluate field", "wrong type for value")


def check_local(release: ChartRelease, owner: KubeObject, folder: str, context: Context) -> Iterator[Finding]:
    partly_known = (
        not release.complete
        or holds_placeholder(release.values.value)
        or any("[" in assignment.key for assignment in release.assignments)
        or any(map(owner.root["spec"].find, ("postRenderers", "chart.spec.valuesFiles", "source.helm.fileParameters")))
    )
    if partly_known or release.problems:
        context.unchecked.append(Unchecked(folder, f"a Helm chart: not all that {owner} gives it is known"))
    elif refused := list(_against_schema(release, folder)):
        yield from refused
    else:
        yield from _rendered(release, owner, folder, context)


def _documents(folder: str, name: str) -> list[Field]:
    try:
        return read_file(os.path.join(folder, name)).documents
    except Unreadable:
        return []


def _against_schema(release: ChartRelease, folder: str) -> Iterator[Finding]:
    from jsonschema import Draft7Validator

    schema = next((document.mapping for document in _documents(folder, "values.schema.json")), None)
    # A reference to another file would be fetched, and a subchart's defaults are not at hand.
    if not schema or re.search(r'"\$ref": "[^#]', json.dumps(schema)):
        return
    has_subcharts = any(chart["dependencies"].present for chart in _documents(folder, "Chart.yaml"))
    if Draft7Validator(Draft7Validator.META_SCHEMA).is_valid(schema):
        values = merge_layers([*_documents(folder, "values.yaml"), release.values], release.at, lambda path: False)
        for item in violations(values, schema):
            if not (has_subcharts and item.keyword == "required"):
                yield error("helm-values-schema", item.span, item.message, item.hint)


def _rendered(release: ChartRelease, owner: KubeObject, folder: str, context: Context) -> Iterator[Finding]:
    def skip(reason: str) -> None:
        context.unchecked.append(Unchecked(folder, f"a Helm chart that was not rendered: {reason}"))

    if not (helm := shutil.which("helm")):
        return skip("helm is not on PATH")
    spec = owner.root["spec"]
    name = spec["releaseName"].text or spec.at("source.helm.releaseName").text or owner.name
    flags = ["--skip-schema-validation", "--values=-", f"--kube-version={context.kubernetes}"]
    command = [helm, "template", *flags, f"--namespace={release.namespace or 'default'}", "--", name]
    values = json.dumps(release.values.value, default=str, ensure_ascii=False)
    try:
        done = subprocess.run(
            [*command, os.path.abspath(folder)],
            input=values,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as problem:
        return skip(type(problem).__name__)
    if done.returncode:
        said = " ".join(done.stderr.partition("\n\n")[0].split()).removeprefix("Error: ")
        if not any(fault in said for fault in _TEMPLATE_FAULTS):
            return skip(said)
        hint = "give the value that the template needs, or mend the template"
        yield warning("helm-render-failed", release.at, f"helm cannot render the chart: {said}", hint)
        return None
    parts = re.split(r"(?m)^---\n# Source: [^/\n]+/(.+)\n", done.stdout)
    for template, text in zip(parts[1::2], parts[2::2], strict=True):
        path = os.path.join(folder, template)
        for item in (item for document in Source(path, text).documents for item in objects_in(document, path) or ()):
            for check in (check for kind, check in context.checks.on_kind if kind == "*"):
                for found in check(item, context):
                    if found.span.path == path:
                        span = _in_template(found.span) or release.at.span()
                        yield found._replace(span=span, details=(*found.details, ("rendered for", str(owner))))
    return None


def _in_template(rendered: Span) -> Span | None:
    """The template's line with the same key that is nearest to the rendered one."""
    try:
        source = read_file(rendered.path)
    except Unreadable:
        return None
    key = re.escape((rendered.excerpt or "").partition(":")[0].strip())
    spans = [source.span(*match.span(1)) for match in re.finditer(rf"(?m)^ *({key}):", source.text)]
    return min(spans, key=lambda span: abs(span.line - rendered.line), default=None)
