"""Kueue's own configuration, as far as it is in view."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gitops_accel.addons.kueue import FACTS, GROUP
from gitops_accel.addons.kueue.versions import line_of, releases
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error
from gitops_accel.core.objects import ChartRelease
from gitops_accel.source.document import read_embedded

_IGNORE = "IgnoreUndeclared"
_KIND = f"config.{GROUP}/Configuration"


class Config(NamedTuple):
    # Every configuration in view. Any of them may be the one that runs.
    roots: list[Field]
    # False where one that is not in view may run instead.
    is_known: bool
    # The frameworks that may be on; None where that is not known.
    frameworks: frozenset[str] | None

    def runs(self, framework: str) -> bool:
        if self.frameworks is None:
            return True
        return not self.frameworks.isdisjoint(FACTS["podFrameworks"] if framework == "pod" else [framework])

    def counts(self, resource: str) -> bool:
        """Whether a request for it reaches the quotas under its own name."""
        prefixes = tuple(text for root in self.roots for text in root.at("resources.excludeResourcePrefixes").texts)
        rules = (rule for root in self.roots for rule in root.find("resources.transformations[]"))
        is_replaced = any(rule["input"].text == resource and rule["strategy"].text == "Replace" for rule in rules)
        return not is_replaced and not resource.startswith(prefixes)

    @property
    def ignores_uncovered(self) -> bool:
        return any(root.at("resources.quotaCheckStrategy").text == _IGNORE for root in self.roots)


@lru_cache(maxsize=1)
def config_of(context: Context) -> Config:
    texts = [item.root["data"][FACTS["configKey"]] for item in context.of_kind("ConfigMap")]
    found = [_parsed(text) for text in texts if text.text] + [item.root for item in context.of_kind(_KIND)]
    roots = [root for root in found if (root["apiVersion"].text or "").startswith(f"config.{GROUP}/")]
    roots += [root for release in releases(context) for root in _of_release(release)]
    is_known = bool(roots) and all(root.present for root in roots)
    listed = [root.at("integrations.frameworks").texts for root in roots]
    frameworks = frozenset(name for names in listed for name in names)
    return Config(roots, is_known, frameworks if is_known and all(listed) else None)


def _parsed(text: Field) -> Field:
    source = read_embedded(text)
    return source.documents[0] if source.documents and not source.broken else text.derive(None)


def _of_release(release: ChartRelease) -> Iterator[Field]:
    text = release.values.at(FACTS["configValue"])
    if text.text:
        yield _parsed(text)
    elif not release.complete:
        yield text.derive(None)
    elif line_of(release.version) == line_of(FACTS["chart"]["version"]):
        frameworks = [name for name in FACTS["frameworks"].values() if name not in FACTS["offInChart"]]
        yield text.derive({"integrations": {"frameworks": frameworks}})
    else:
        yield text.derive({})


def check_values(values: Field) -> Iterator[Finding]:
    text = values.at(FACTS["configValue"])
    if not text.text:
        return
    resources = _parsed(text)["resources"]
    if resources["quotaCheckStrategy"].text == _IGNORE and resources["excludeResourcePrefixes"].value:
        message = f"Kueue does not start with excludeResourcePrefixes beside {_IGNORE}"
        yield error("kueue-config", resources["excludeResourcePrefixes"].key_span(), message, "keep one of them")
