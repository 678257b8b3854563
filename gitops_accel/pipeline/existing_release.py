"""The release that a file describes, and the names that it must keep."""

from typing import Any

from gitops_accel.core.check import Context
from gitops_accel.core.finding import InputError
from gitops_accel.core.objects import ChartRelease
from gitops_accel.core.wording import join
from gitops_accel.pipeline import registry
from gitops_accel.pipeline.context import new_context
from gitops_accel.source.data import load_yaml
from gitops_accel.source.document import Source
from gitops_accel.source.objects import objects_in

_TOOLS = {"HelmRelease": "flux", "Application": "argocd"}


def read_release(source: Source) -> tuple[ChartRelease, Context]:
    if broken := [item for item in source.findings() if item.severity == "error"]:
        raise InputError(f"{broken[0].span}: {broken[0].message}")
    members = [(document, objects_in(document, source.path)) for document in source.documents]
    objects = [item for _, found in members for item in found or ()]
    context = new_context(None, objects=objects, documents=[] if objects else source.documents)
    charts = registry.importable_charts()
    releases = [item for item in context.releases if item.owner is None or item.owner.kind in _TOOLS]
    if not releases:
        raise InputError(f"{source.path} holds no HelmRelease, no Application of a chart, and no values")
    named = [item if item.chart or item.owner else item._replace(chart=_chart_of(item)) for item in releases]
    known = [item for item in named if item.chart in charts]
    if len(known) > 1:
        raise InputError(f"{source.path} holds {len(known)} releases; give a file with one")
    if not known:
        found = f"installs {named[0].chart}" if named[0].chart else "does not say which chart it is for"
        how = "" if named[0].owner else ". Name it in a first line `# chart: NAME VERSION`"
        raise InputError(f"{source.path} {found}; the charts that can be imported are {join(sorted(charts))}{how}")
    release = known[0]
    if release.problems:
        raise InputError(f"{release.problems[0].span}: {release.problems[0].message}")
    return (release if release.complete else _inline_only(release, source.path)), context


def _inline_only(release: ChartRelease, path: str) -> ChartRelease:
    """Where some of `valuesFrom` is not at hand, all of it stays a reference, in its order."""
    references = values_from(release)
    if not release.owner or not references or any(item.keys() - {"kind", "name", "valuesKey"} for item in references):
        raise InputError(
            f"{path} takes values from a place that is not at hand, in a way that a spec cannot express; "
            "import a copy that has those values inline"
        )
    return release._replace(values=release.owner.root.at("spec.values"))


def values_from(release: ChartRelease) -> list[dict[str, Any]]:
    """The references that the spec must keep."""
    found = release.owner.root.find("spec.valuesFrom[]") if release.owner and not release.complete else []
    return [{key: value for key, value in item.mapping.items() if value} for item in found]


def _chart_of(release: ChartRelease) -> str | None:
    """The only chart that has every top-level key of these values."""
    files, keys = registry.chart_files(), release.values.mapping.keys()
    listed = (name for name in registry.importable_charts() if f"{name}.yaml" in files)
    fitting = [name for name in listed if keys <= load_yaml(files[f"{name}.yaml"])["keys"].keys()]
    return fitting[0] if len(fitting) == 1 else None


def tool_of(release: ChartRelease) -> str:
    return _TOOLS[release.owner.kind] if release.owner else "helm"


def kept_names(release: ChartRelease) -> dict[str, Any]:
    """The settings that keep the release's identity, with each controller's defaults spelt out."""
    names: dict[str, Any] = {"namespace": release.namespace}
    if (owner := release.owner) and tool_of(release) == "flux":
        spec = owner.root["spec"]
        default = "-".join(filter(None, (spec["targetNamespace"].text, owner.name)))
        home = {"name": owner.name, "namespace": owner.namespace, "storageNamespace": spec["storageNamespace"].text}
        names["releaseName"] = spec["releaseName"].text or default
        names["helmRelease"] = {key: value for key, value in home.items() if value}
    elif owner and release.at.parent:
        names["releaseName"] = release.at.parent.at("helm.releaseName").text or owner.name
    return {key: value for key, value in names.items() if value}


def not_carried(release: ChartRelease) -> list[str]:
    """What changes the rendered objects, and has no place in the new spec."""
    lost = [f"the parameter {item.key} indexes a list" for item in release.assignments if "[" in item.key]
    if release.owner:
        keys = ("postRenderers", "commonMetadata", "kubeConfig", "chart.spec.valuesFiles")
        fields = [release.owner.root["spec"].at(key) for key in keys]
        if tool_of(release) == "argocd" and (source := release.at.parent):
            fields.append(source.at("helm.fileParameters"))
            fields += [item for item in source.find("helm.parameters[].forceString") if item.value is True]
            fields += [
                item for item in release.owner.root.find("spec.sources[].path") if item.value != release.at.value
            ]
        lost += [f"{field.dotted} is not imported" for field in fields if field.value]
    return lost
