"""Which Kueue is installed, and what its release and API version allow."""

from collections.abc import Iterator

from gitops_accel.addons.kueue import CLUSTER_QUEUE, FACTS, GROUP, LOCAL_QUEUE
from gitops_accel.cluster.version import Version
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.objects import ChartRelease, KubeObject
from gitops_accel.core.spec import Spec

_RULE = "kueue-version"


def chart_version(spec: Spec) -> str:
    pinned = spec.addon("kueue")["version"]
    return pinned.spelling.removeprefix("v") if pinned.present else str(FACTS["chart"]["version"])


def line_of(version: str | None) -> Version | None:
    return Version.parse(version.removeprefix("v")) if version else None


def api_version(spec: Spec) -> str:
    line = line_of(chart_version(spec))
    return f"{GROUP}/{'v1beta1' if line and not line.within(FACTS['v1beta2Since'], None) else 'v1beta2'}"


def releases(context: Context) -> list[ChartRelease]:
    """Those among the inputs, or else the spec's."""
    found = [release for release in context.releases if release.chart == "kueue"]
    spec = context.spec
    if found or not spec or spec.field.at("queues.backend").text != "kueue":
        return found
    settings = spec.addon("kueue")
    if settings["install"].value is False:
        return []
    return [ChartRelease("kueue", chart_version(spec), None, settings["values"], settings)]


def may_read_annotation(context: Context) -> bool:
    """Whether Kueue may be old enough to take a queue's name from an annotation."""
    if any(item.api_version.endswith("/v1beta2") for item in context.of_kind(LOCAL_QUEUE)):
        return False
    lines = [line_of(release.version) for release in releases(context)]
    return not lines or not all(line and line.within(FACTS["labelOnlySince"], None) for line in lines)


def check_release(release: ChartRelease, context: Context) -> Iterator[Finding]:
    line = line_of(release.version)
    needs = (oldest for first, oldest in FACTS["oldestKubernetes"].items() if line and line.within(first, None))
    if (oldest := next(needs, None)) and not context.kubernetes.within(oldest, None):
        message = f"Kueue {line} needs Kubernetes {oldest} or later, not {context.kubernetes}"
        yield warning(_RULE, release.at, message, "use an older release of Kueue, or upgrade the cluster")


def check_object(item: KubeObject, context: Context) -> Iterator[Finding]:
    if not item.api_version.endswith("/v1beta2"):
        return
    since, lines = FACTS["v1beta2Since"], [line_of(release.version) for release in releases(context)]
    if lines and all(line and not line.within(since, None) for line in lines):
        hint = f"use {GROUP}/v1beta1, or Kueue {since} or later"
        yield error(_RULE, item.root["apiVersion"], f"Kueue {lines[0]} does not serve v1beta2", hint)
    elif item.group_kind == CLUSTER_QUEUE:
        yield from _leftovers(item.root["spec"])


def _leftovers(spec: Field) -> Iterator[Finding]:
    for old, new in FACTS["renamedFields"].items():
        if old in spec:
            yield error(_RULE, spec[old].key_span(), f"{old} is a field of v1beta1", f"in v1beta2, write {new}")
    for key, old in FACTS["renamedValues"].items():
        if (field := spec["flavorFungibility"][key]).text == old:
            yield error(_RULE, field, f"{old} is a value of v1beta1", "in v1beta2, write MayStopSearch")
