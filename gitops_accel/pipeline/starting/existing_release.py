"""The releases that a file describes, and the names that they must keep."""

import hashlib
from typing import Any

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import InputError
from gitops_accel.core.objects import ChartRelease
from gitops_accel.core.wording import join
from gitops_accel.pipeline import registry
from gitops_accel.pipeline.checking.context import new_context
from gitops_accel.source.data import load_yaml
from gitops_accel.source.document import Source
from gitops_accel.source.kustomizations import is_kustomization
from gitops_accel.source.releases import kustomize_releases
from gitops_accel.source.surroundings import with_surroundings

_TOOLS = {"HelmRelease": "flux", "Application": "argocd"}
_LONGEST_RELEASE_NAME = 53


def read_releases(source: Source, as_plugin: bool) -> tuple[list[ChartRelease], list[ChartRelease], Context]:
    """Those to import, and those that are passed over. With `as_plugin`, one may be of a chart that is not known."""
    if broken := [item for item in source.findings() if item.severity == "error"]:
        raise InputError(f"{broken[0].span}: {broken[0].message}")
    objects = with_surroundings(source)
    context = new_context(None, objects=objects, documents=[] if objects else source.documents)
    if context.crashes:
        raise InputError(f"{context.crashes[0].span}: {context.crashes[0].message}; {context.crashes[0].hint}")
    charts, named = registry.importable_charts(), [_named(item) for item in _releases(source, context)]
    known = [item for item in named if item.chart in charts]
    others = [item for item in named if item.chart not in charts]
    if as_plugin:
        if len(others) != 1 or not others[0].chart:
            raise InputError(
                f"--as-plugin needs one release of a named chart that is not known, and {source.path} has "
                f"{sum(bool(item.chart) for item in others)}"
            )
        known, others = [*known, *others], []
    if not known:
        raise InputError(_why_unknown(source.path, others[0]))
    for release in known:
        if release.problems:
            raise InputError(f"{release.problems[0].span}: {release.problems[0].message}")
    return [item if item.complete else _inline_only(item, source.path) for item in known], others, context


def _releases(source: Source, context: Context) -> list[ChartRelease]:
    if any(is_kustomization(source, document) for document in source.documents):
        if found := list(kustomize_releases(source.path)):
            return found
        raise InputError(f"{source.path} has no helmCharts; give the file with the release, or pipe in its build")
    if found := [item for item in context.releases if item.owner is None or item.owner.kind in _TOOLS]:
        return found
    if context.releases:
        raise InputError(
            f"{context.releases[0].owner} in {source.path} cannot be imported; give one Application that it makes, "
            "or its values under a first line `# chart: NAME VERSION`"
        )
    raise InputError(
        f"{source.path} holds no HelmRelease, no Application of a chart, and no values; "
        "for software that no chart installs, write a spec with `install: false`"
    )


def _named(release: ChartRelease) -> ChartRelease:
    if release.chart:
        return release
    if release.owner:
        # Its source is not at hand, and is most often named after the chart.
        name = release.owner.root.at("spec.chartRef.name").text
        return release._replace(chart=name) if name in registry.importable_charts() else release
    return release._replace(chart=_chart_of(release))


def _why_unknown(path: str, release: ChartRelease) -> str:
    known = f"the known charts are {join(sorted(registry.importable_charts()))}"
    if release.chart:
        return (
            f"{path} installs {release.chart}; {known}. If it is a device plugin, add --as-plugin RESOURCE. "
            "Otherwise leave it where it is: a spec can wait for it with `dependsOn`"
        )
    how = "Put its source in the same folder" if release.owner else "Name it in a first line `# chart: NAME VERSION`"
    return f"{path} does not say which chart it is for; {known}. {how}"


def _inline_only(release: ChartRelease, path: str) -> ChartRelease:
    """Where some of `valuesFrom` is not at hand, all of it stays a reference, in its order."""
    references = values_from(release)
    if not release.owner or not references:
        raise InputError(f"a values file that {path} names is not at hand; import it in a checkout that has both")
    if any(item.keys() - {"kind", "name", "valuesKey"} for item in references):
        raise InputError(
            f"{path} takes values from a place that is not at hand, with targetPath or optional, which a spec cannot "
            "express; import a copy that has those values inline, or in a Secret of whole values"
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


def is_inflated(release: ChartRelease) -> bool:
    """Whether it is among a kustomization's `helmCharts`."""
    return release.at.path[:1] == ("helmCharts",)


def tool_of(release: ChartRelease) -> str:
    if release.owner:
        return _TOOLS[release.owner.kind]
    # Helm and Flux look for a release's history. Like kustomize, Argo CD only renders the chart.
    return "argocd" if is_inflated(release) else "helm"


def kept_names(release: ChartRelease) -> dict[str, Any]:
    """The settings that keep the release's identity, with each controller's defaults spelt out."""
    names: dict[str, Any] = {"namespace": release.namespace}
    if (owner := release.owner) and tool_of(release) == "flux":
        spec = owner.root["spec"]
        default = _shortened("-".join(filter(None, (spec["targetNamespace"].text, owner.name))))
        home = {"name": owner.name, "namespace": owner.namespace, "storageNamespace": spec["storageNamespace"].text}
        names["releaseName"] = spec["releaseName"].text or default
        names["helmRelease"] = {key: value for key, value in home.items() if value}
    elif owner and release.at.parent:
        names["releaseName"] = release.at.parent.at("helm.releaseName").text or owner.name
    elif is_inflated(release) and (entry := release.at.parent):
        names["releaseName"] = entry["releaseName"].text
        names["namespace"] = release.namespace or _root(entry)["namespace"].text
    return {key: value for key, value in names.items() if value}


def _root(field: Field) -> Field:
    return _root(field.parent) if field.parent else field


def _shortened(name: str) -> str:
    """As in fluxcd/helm-controller, internal/release/name.go."""
    if len(name) <= _LONGEST_RELEASE_NAME:
        return name
    return f"{name[:40]}-{hashlib.sha256(name.encode()).hexdigest()[:12]}"


def kept_delivery(release: ChartRelease) -> dict[str, Any]:
    """Where an Application lives, the cluster that it deploys to, and its project, which allows all that it makes."""
    if not release.owner or tool_of(release) != "argocd":
        return {}
    spec = release.owner.root["spec"]
    given = {key: text for key, text in spec["destination"].strings.items() if key in ("name", "server") and text}
    is_own = given.get("name") == "in-cluster" or given.get("server", "").startswith("https://kubernetes.default.svc")
    home = release.owner.namespace
    kept: dict[str, Any] = {"namespace": None if home == "argocd" else home, "destination": None if is_own else given}
    kept["project"] = spec["project"].text
    return {key: value for key, value in kept.items() if value}


def repository_of(release: ChartRelease) -> str | None:
    """Where the release takes its chart from, as a spec writes it. None if that is unknown, or is Git."""
    origin = (release.repository or "").rstrip("/")
    if not origin or is_from_git(release):
        return None
    # Argo CD writes an OCI registry without a scheme, and an OCIRepository's URL ends in the chart's name.
    if "://" not in origin:
        return f"oci://{origin}"
    is_whole = origin.startswith("oci://") and release.at.key != "chart" and not is_inflated(release)
    return origin.removesuffix(f"/{release.chart}") if is_whole else origin


def is_from_git(release: ChartRelease) -> bool:
    source = release.at.parent.at("sourceRef.kind").text if release.at.parent else None
    is_path = release.at.key == "path" or (release.at.key == "repoURL" and not str(release.at.value).startswith("oci:"))
    return release.repository == "" or is_path or source in ("GitRepository", "Bucket")
