"""How sure a refusal is, given that Volcano's webhook has grown stricter."""

from collections.abc import Iterator

from gitops_accel.addons.volcano import FACTS
from gitops_accel.cluster.version import Version
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning


def refusal(rule: str, check: str, at: Field, message: str, hint: str, context: Context) -> Iterator[Finding]:
    """An error where the installed Volcano surely makes `check`, nothing where it does not, else a warning."""
    first, certain = FACTS["refusedSince"][check]
    versions = [Version.parse(text.removeprefix("v")) for text in _chart_versions(context)] or [None]
    if all(version and version.within(certain, None) for version in versions):
        yield error(rule, at, message, hint)
    elif any(not version or version.within(first, None) for version in versions):
        yield warning(rule, at, f"{message}, which Volcano {certain} and later refuse", hint)


def _chart_versions(context: Context) -> list[str]:
    versions = [release.version or "" for release in context.releases if release.chart == "volcano"]
    if context.spec and (addon := context.spec.addon("volcano")).present and addon["install"].value is not False:
        from gitops_accel.addons.volcano.release import chart_version

        versions.append(chart_version(context.spec))
    return versions
