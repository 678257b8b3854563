"""Helm releases in Flux and Argo CD objects, with their values merged as the controller would."""

import re
from collections.abc import Iterator

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.layers import merge_layers, nested
from gitops_accel.core.objects import Assignment, ChartRelease, KubeObject
from gitops_accel.source.document import read_embedded


def releases_in(context: Context) -> Iterator[ChartRelease]:
    for item in context.of_kind("helm.toolkit.fluxcd.io/HelmRelease"):
        yield _flux_release(item, context)
    for kind, path in (("Application", "spec"), ("ApplicationSet", "spec.template.spec")):
        for item in context.of_kind(f"argoproj.io/{kind}"):
            spec = item.root.at(path)
            for source in spec["sources"].elements() or [spec["source"]]:
                if source["chart"].present or source["helm"].present:
                    yield _argo_release(item, source, spec["destination"]["namespace"].text)
    for document in context.documents:
        if document.mapping:
            yield ChartRelease(None, None, None, document, document)


def _flux_release(item: KubeObject, context: Context) -> ChartRelease:
    spec = item.root["spec"]
    chart = spec.at("chart.spec.chart")
    name, version = chart.text, spec.at("chart.spec.version")
    if (reference := spec["chartRef"])["kind"].text == "OCIRepository":
        namespace = reference["namespace"].text or item.namespace
        for source in context.named("source.toolkit.fluxcd.io/OCIRepository", reference["name"].text, namespace):
            chart, name, version = reference["name"], source.root.at("spec.url").text, source.root.at("spec.ref.tag")
    layers, assignments, complete = [], [], True
    for reference in spec["valuesFrom"].elements():
        found = context.named("ConfigMap", reference["name"].text, item.namespace)
        if reference["kind"].text != "ConfigMap" or len(found) != 1:
            complete = False
            continue
        text = found[0].root["data"][reference["valuesKey"].text or "values.yaml"]
        if target := reference["targetPath"].text:
            assignments.append(Assignment(target, text, escapes_commas=False))
        else:
            layers += read_embedded(text).documents
    layers += [spec["values"], *map(_assigned, assignments)]
    return ChartRelease(
        chart=_chart_name(name),
        version=version.spelling if version.present else None,
        namespace=spec["targetNamespace"].text or item.namespace,
        values=merge_layers(layers, spec["values"]),
        at=chart,
        owner=item,
        assignments=tuple(assignments),
        complete=complete,
    )


def _argo_release(item: KubeObject, source: Field, namespace: str | None) -> ChartRelease:
    helm, url = source["helm"], source["repoURL"]
    chart = source["chart"] if source["chart"].present else url if source["path"].text == "." else source["path"]
    assignments = tuple(
        Assignment(parameter["name"].text or "", parameter["value"], escapes_commas=True)
        for parameter in helm["parameters"].elements()
    )
    # Argo CD reads `values` only where there is no `valuesObject`.
    inline = [helm["valuesObject"]] if helm["valuesObject"].present else read_embedded(helm["values"]).documents
    version = source["targetRevision"]
    return ChartRelease(
        chart=_chart_name(chart.text),
        version=version.spelling if version.present else None,
        namespace=namespace,
        values=merge_layers([*inline, *map(_assigned, assignments)], helm),
        at=chart,
        owner=item,
        assignments=assignments,
        complete=not helm["valueFiles"].elements(),
    )


def _chart_name(reference: str | None) -> str | None:
    return reference.rstrip("/").rpartition("/")[2] if reference else None


def _assigned(assignment: Assignment) -> Field:
    """The values that `--set key=value` gives. A key that indexes a list gives none."""
    text = assignment.value.text
    if text is None or "[" in assignment.key:
        return assignment.value.derive(None)
    path = [step.replace("\\.", ".") for step in re.split(r"(?<!\\)\.", assignment.key)]
    words = {"true": True, "false": False, "null": None}
    value = (
        int(text) if re.fullmatch("0|-?[1-9][0-9]{0,17}", text) else words.get(text.lower(), text.replace("\\,", ","))
    )
    return assignment.value.derive(nested(path, value))
