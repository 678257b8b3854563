"""`dependsOn`, sources and `valuesFrom` that lead nowhere."""

from collections.abc import Iterator
from itertools import pairwise

from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, finding, warning
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.wording import closest, suggestion
from gitops_accel.rules.wiring.flux.graph import HELM_RELEASE, KUSTOMIZATION, SOURCES, chains, link, targets

checks = Checks()
_SOURCE_KINDS = ("GitRepository", "HelmRepository", "OCIRepository", "Bucket", "HelmChart")


def _is_bootstrapped(item: KubeObject, context: Context) -> bool:
    """Whether `item` comes from a Flux bootstrap whose every path is at hand."""
    for root in context.units:
        if root.parent is None and root.owner and root.owner.group_kind == KUSTOMIZATION:
            family = list(root.family())
            if any(item is other for unit in family for other in unit.objects):
                return all(unit.reach == "found" for unit in family)
    return False


def _dangling(
    rule: str, reference: Field, kind: str, rivals: list[str], item: KubeObject, context: Context
) -> Iterator[Finding]:
    """An absent object may be in the cluster, so a warning needs a sign of a slip, or a whole cluster in view."""
    name = reference["name"].text
    if not name or name == "flux-system" or "$" in name + (reference["namespace"].text or ""):
        return
    if targets(reference, kind, item, context):
        return
    short, namespace = kind.rpartition("/")[2], reference["namespace"].text or item.namespace
    message = f"no {short} {name} is among the files" + (f" in namespace {namespace}" if namespace else "")
    if elsewhere := context.named(kind, name):
        # Kustomize may yet set the namespace of either.
        unsure = (unit for unit in context.units if not unit.complete)
        if any(other is item or other is elsewhere[0] for unit in unsure for other in unit.objects):
            return
        hint = f"one is in {elsewhere[0].namespace}: set namespace: {elsewhere[0].namespace} in this reference"
    elif any(other.name == name and other.group_kind == kind for other in context.everywhere):
        return
    elif others := [
        other for rival in rivals for other in targets(reference, rival, item, context) if other is not item
    ]:
        hint = f"{name} is a {others[0].kind}, and this reference can only mean a {short}"
    elif meant := closest(name, (other.name for other in context.of_kind(kind) if other is not item)):
        hint = f"did you mean {meant}?"
    elif _is_bootstrapped(item, context):
        hint = f"add it, or correct the name: {item} is not applied without it"
    else:
        return
    yield warning(rule, reference["name"], message, hint)


@checks.kind(KUSTOMIZATION, HELM_RELEASE)
def depends_on(item: KubeObject, context: Context) -> Iterator[Finding]:
    rivals = [KUSTOMIZATION if item.group_kind == HELM_RELEASE else HELM_RELEASE]
    for reference in item.root.at("spec.dependsOn").elements():
        yield from _dangling("flux-missing-dependency", reference, item.group_kind, rivals, item, context)
    cycle = chains(item, context).get(id(item))
    if cycle and item is min(cycle, key=lambda member: (member.name, member.namespace or "")):
        steps = [(one, link(one, other, context), other) for one, other in pairwise(cycle)]
        at = steps[0][1]
        message = f"dependsOn goes in a circle: {' -> '.join(member.name for member in cycle)}"
        hint = "remove one of these dependencies; none of them is applied until then"
        is_certain = all((step["namespace"].text or one.namespace) == other.namespace for one, step, other in steps)
        yield finding("error" if is_certain else "warning", "flux-dependency-cycle", at["name"], message, hint)


@checks.kind(KUSTOMIZATION, HELM_RELEASE)
def source(item: KubeObject, context: Context) -> Iterator[Finding]:
    for path in ("spec.sourceRef", "spec.chartRef", "spec.chart.spec.sourceRef"):
        reference = item.root.at(path)
        if (kind := reference["kind"].text) in _SOURCE_KINDS:
            rivals = [f"{SOURCES}/{other}" for other in _SOURCE_KINDS if other != kind]
            yield from _dangling("flux-missing-source", reference, f"{SOURCES}/{kind}", rivals, item, context)


@checks.kind(f"{SOURCES}/HelmRepository")
def repository_type(item: KubeObject, context: Context) -> Iterator[Finding]:
    url, kind = item.root.at("spec.url"), item.root.at("spec.type").value
    if (url.text or "").startswith("oci://") and kind in (None, "default"):
        yield error(
            "flux-repository-type", url, "an oci:// URL in a HelmRepository that is not of type oci", "set type: oci"
        )
    elif (url.text or "").startswith("http") and kind == "oci":
        hint = "write oci://HOST/PATH, or remove type"
        yield error("flux-repository-type", url, "a HelmRepository of type oci needs an oci:// URL", hint)


@checks.kind(HELM_RELEASE)
def values_from(item: KubeObject, context: Context) -> Iterator[Finding]:
    for reference in item.root.at("spec.valuesFrom").elements():
        kind, name = reference["kind"].text, reference["name"].text
        if kind not in ("ConfigMap", "Secret") or not name or reference["optional"].value is True:
            continue
        found, key = context.named(kind, name, item.namespace), reference["valuesKey"].text or "values.yaml"
        if len(found) == 1:
            keys = [entry for part in ("data", "stringData") for entry in found[0].root[part].mapping]
            if keys and key not in keys:
                at = reference["valuesKey" if "valuesKey" in reference else "name"]
                hint = suggestion(key, keys, f"set valuesKey to one of its keys, such as {keys[0]}")
                yield warning("flux-values-from", at, f"{found[0]} has no key {key}", hint)
        elif (
            not found
            and len(others := context.named(kind, name)) == 1
            and not others[0].root.at("metadata.annotations").present
        ):
            # One with annotations is spared: they often ask a controller to copy it to other namespaces.
            message = f"{others[0]} is in namespace {others[0].namespace}, and Flux looks in {item.namespace}"
            yield warning("flux-values-from", reference["name"], message, "put it in the HelmRelease's namespace")
        elif not found and kind == "ConfigMap" and (meant := _meant_config_map(name, key, item, context)):
            message = f"no ConfigMap {name} is among the files"
            yield warning("flux-values-from", reference["name"], message, f"did you mean {meant}?")


def _meant_config_map(name: str, key: str, item: KubeObject, context: Context) -> str | None:
    """A ConfigMap beside the release that has the key and nearly the name, and that no release reads."""
    if "$" in name or any(other.kind == "ConfigMap" and other.name == name for other in context.everywhere):
        return None
    read = {
        field.text for release in context.of_kind(HELM_RELEASE) for field in release.root.find("spec.valuesFrom[].name")
    }
    spare = (
        other.name
        for other in context.of_kind("ConfigMap")
        if other.namespace == item.namespace and key in other.root["data"] and other.name not in read
    )
    return closest(name, spare)
