"""Helm releases in Flux and Argo CD objects, with their values merged as the controller would."""

import os
import re
from collections.abc import Iterable, Iterator

from gitops_accel.core.check import Context
from gitops_accel.core.crashes import answers
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding
from gitops_accel.core.layers import merge_layers, nested
from gitops_accel.core.objects import Assignment, ChartRelease, KubeObject
from gitops_accel.source.discovery import git_root
from gitops_accel.source.document import Source, read_embedded, read_if_possible
from gitops_accel.source.kustomizations import folders_above
from gitops_accel.source.repository.files import Files
from gitops_accel.source.repository.locating import Locator, path_sources

_CHART_LINE = re.compile(r"# chart: (\S+) +(\S+)")
_RELEASE_KINDS = (
    "helm.toolkit.fluxcd.io/HelmRelease",
    "argoproj.io/Application",
    "argoproj.io/ApplicationSet",
    "helm.cattle.io/HelmChart",
)


def releases_in(context: Context) -> Iterator[ChartRelease]:
    for group_kind in _RELEASE_KINDS:
        for item in context.of_kind(group_kind):
            yield from answers([_releases_of], item.root, context, item, context)
    for document in context.documents:
        written = getattr(document.origin, "source", None)
        if written and written.on_disk and os.path.basename(written.path) == "Chart.yaml" and document["name"].text:
            folder = os.path.dirname(written.path) or "."
            yield ChartRelease(None, None, None, document.derive({}), document["name"], complete=False, folder=folder)
        elif document.mapping:
            named = _CHART_LINE.match(written.text) if written else None
            chart, version = named.groups() if named else (None, None)
            yield ChartRelease(chart, version, None, document, document)


def _releases_of(item: KubeObject, context: Context) -> Iterator[ChartRelease]:
    if item.kind == "HelmRelease":
        yield _flux_release(item, context)
    elif item.kind == "HelmChart":
        yield _k3s_release(item)
    else:
        spec = item.root.at("spec" if item.kind == "Application" else "spec.template.spec")
        for source in spec["sources"].elements() or [spec["source"]]:
            if source["chart"].present or source["helm"].present or _argo_folder(item, source):
                yield _argo_release(item, source, spec["destination"]["namespace"].text)


def chart_folders(objects: Iterable[KubeObject]) -> set[str]:
    """The charts of this repository that a release names, as absolute paths."""
    folders = []
    for item in objects:
        if item.kind == "HelmRelease":
            folders.append(_flux_folder(item))
        elif item.kind == "Application":
            folders += [_argo_folder(item, source) for source in path_sources(item)]
    return {os.path.abspath(folder) for folder in folders if folder}


def kustomize_releases(path: str) -> Iterator[ChartRelease]:
    """The `helmCharts` of the kustomization file at `path`."""
    source = read_if_possible(path)
    for entry in source.documents[0].find("helmCharts[]") if source and source.documents else ():
        names = filter(None, (entry["valuesFile"].text, *entry["additionalValuesFiles"].texts))
        files = [read_if_possible(os.path.normpath(os.path.join(os.path.dirname(path), name))) for name in names]
        layers = [document for file in files if file for document in file.documents]
        layers.insert(int(entry["valuesFile"].present), entry["valuesInline"])
        yield ChartRelease(
            chart=entry["name"].text,
            version=entry["version"].spelling if entry["version"].present else None,
            namespace=entry["namespace"].text,
            values=merge_layers(layers, entry),
            at=entry["name"],
            complete=all(files),
            repository=entry["repo"].text or "",
        )


def _k3s_release(item: KubeObject) -> ChartRelease:
    spec = item.root["spec"]
    text = read_embedded(spec["valuesContent"])
    assigned = (_assigned(Assignment(key, value.derive(value.spelling), True)) for key, value in spec["set"].entries())
    return ChartRelease(
        chart=_chart_name(spec["chart"].text),
        version=spec["version"].spelling if spec["version"].present else None,
        namespace=spec["targetNamespace"].text,
        values=merge_layers([*text.documents, *assigned], spec),
        at=spec["chart"],
        owner=item,
        complete=not spec["valuesSecrets"].present,
        repository=spec["repo"].text or spec["chart"].text,
        problems=_problems([text]),
    )


def _problems(texts: list[Source]) -> tuple[Finding, ...]:
    """Text with Go template actions becomes YAML only once they are filled in."""
    return tuple(item for text in texts if "{{" not in text.text for item in text.findings())


def _flux_repository(item: KubeObject, context: Context) -> str | None:
    spec = item.root["spec"]
    reference = spec["chartRef"] if spec["chartRef"].present else spec.at("chart.spec.sourceRef")
    kind, namespace = f"source.toolkit.fluxcd.io/{reference['kind'].text}", reference["namespace"].text
    found = context.named(kind, reference["name"].text, namespace or item.namespace)
    if len(found) == 1:
        return found[0].root.at("spec.url").text
    # A path in an unknown Git repository is nobody's published chart.
    return "" if reference["kind"].text == "GitRepository" else None


def _value_file(item: KubeObject, source: Field, name: str) -> Source | None:
    """A file of `valueFiles`, if it is in the repository that holds the Application."""
    if name.startswith("$"):
        reference, _, relative = name[1:].partition("/")
        source = next((other for other in item.root.find("spec.sources[]") if other["ref"].text == reference), source)
    elif source["path"].text is not None:
        relative = os.path.join(source["path"].text or "", name)
    else:
        return None
    return read_if_possible(_in_repository(item, source, relative))


def _argo_folder(item: KubeObject, source: Field) -> str | None:
    return _chart_folder(item, source, source["path"].text)


def _flux_folder(item: KubeObject) -> str | None:
    chart = item.root.at("spec.chart.spec")
    return (
        _chart_folder(item, chart, chart["chart"].text) if chart.at("sourceRef.kind").text == "GitRepository" else None
    )


def _chart_folder(item: KubeObject, source: Field, relative: str | None) -> str | None:
    path = _in_repository(item, source, os.path.join(relative, "Chart.yaml")) if relative else None
    return (os.path.dirname(path) or ".") if path else None


def _in_repository(item: KubeObject, source: Field, relative: str) -> str | None:
    relative, own = os.path.normpath(relative.lstrip("/")), os.path.abspath(item.path)
    if relative.startswith(".."):
        return None
    # Any repository may have these at its root, so the source must be known to be this one.
    if relative in ("values.yaml", "Chart.yaml"):
        root_source = source.derive({key: source[key].value for key in ("repoURL", "sourceRef") if key in source})
        if Locator(Files([]), []).locate(item, root_source).reach != "found":
            return None
    top = git_root(os.path.dirname(own))
    for root in [top] if top else list(folders_above(own))[:-2]:
        path = os.path.join(root, relative)
        if os.path.isfile(path) and os.path.realpath(path).startswith(os.path.realpath(root) + os.sep):
            return path if os.path.isabs(item.path) else os.path.relpath(path)
    return None


def _flux_release(item: KubeObject, context: Context) -> ChartRelease:
    spec = item.root["spec"]
    chart = spec.at("chart.spec.chart")
    name, version = chart.text, spec.at("chart.spec.version")
    if (reference := spec["chartRef"])["kind"].text == "OCIRepository":
        namespace = reference["namespace"].text or item.namespace
        for source in context.named("source.toolkit.fluxcd.io/OCIRepository", reference["name"].text, namespace):
            chart, name, version = reference["name"], source.root.at("spec.url").text, source.root.at("spec.ref.tag")
    layers, assignments, texts, complete = [], [], [], True
    for reference in spec["valuesFrom"].elements():
        found = context.named("ConfigMap", reference["name"].text, item.namespace)
        if reference["kind"].text != "ConfigMap" or len(found) != 1:
            complete = False
            continue
        text = found[0].root["data"][reference["valuesKey"].text or "values.yaml"]
        # A wrong key is one finding, and what the values would have set is not known.
        complete = complete and text.present
        if target := reference["targetPath"].text:
            assignments.append(Assignment(target, text, escapes_commas=False))
        else:
            texts.append(read_embedded(text))
            layers += texts[-1].documents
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
        repository=_flux_repository(item, context),
        folder=_flux_folder(item),
        problems=_problems(texts),
    )


def _argo_release(item: KubeObject, source: Field, namespace: str | None) -> ChartRelease:
    helm, url = source["helm"], source["repoURL"]
    chart = source["chart"] if source["chart"].present else url if source["path"].text == "." else source["path"]
    assignments = tuple(
        Assignment(parameter["name"].text or "", parameter["value"], escapes_commas=True)
        for parameter in helm["parameters"].elements()
    )
    # Argo CD reads `values` only where there is no `valuesObject`.
    texts = [] if helm["valuesObject"].present else [read_embedded(helm["values"])]
    files = [_value_file(item, source, name) for name in helm["valueFiles"].texts]
    inline = [*(document for text in (*files, *texts) if text for document in text.documents), helm["valuesObject"]]
    version = source["targetRevision"]
    return ChartRelease(
        chart=_chart_name(chart.text),
        version=version.spelling if version.present else None,
        namespace=namespace,
        values=merge_layers([*inline, *map(_assigned, assignments)], helm),
        at=chart,
        owner=item,
        assignments=assignments,
        complete=all(file and not file.broken for file in files),
        repository=url.text,
        folder=_argo_folder(item, source) if item.kind == "Application" else None,
        problems=_problems(texts),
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
