"""Mistakes in a policy that its schema cannot see. Most would switch a rule off without a sign."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from gitops_accel.cluster.model import Cluster
from gitops_accel.cluster.names import is_extended_resource
from gitops_accel.core.field import Field, Span
from gitops_accel.core.finding import Finding, error, finding, warning
from gitops_accel.core.groups import weaker
from gitops_accel.core.resources import ResourceCatalog
from gitops_accel.core.wording import closest, suggestion
from gitops_accel.rules.policy.model import is_glob, matches, policies_in

_RULE = "invalid-policy"
_NOT_RULES = {"namespaces", "exceptNamespaces", "exceptWorkloads", "clusters", "appliesTo", "severity", "message"}
_NAMESPACE = re.compile(r"""amespace["']?: *["']?([a-z0-9-]+)""")
# What tells sibling namespaces apart, as in team-a and team-b.
_SERIAL = re.compile(r"-[a-z]{1,2}$|[0-9]+")


def check_policies(
    section: Field, names: Sequence[str], models: Mapping[str, Cluster | None], catalog: ResourceCatalog
) -> Iterator[Finding]:
    """`names` are the config's clusters. `models` has those that were loaded, and under "" the one of the flags."""
    for policy in policies_in(section):
        settings = policy.settings
        if all(value is False for key, value in settings.mapping.items() if key not in _NOT_RULES):
            yield warning(_RULE, settings, f"policy {policy.name} has no rule", "add one, such as maxDevicesPerPod")
        for item in settings["clusters"].elements():
            if item.value not in names:
                hint = suggestion(item.value, names, None if names else "list it under clusters, at the top")
                yield error(_RULE, item, f"no cluster is called {item.value}", hint)
        loaded = [models.get(name) for name in names or [""] if not names or policy.covers_cluster(name)]
        clusters = [cluster for cluster in loaded if cluster]
        is_complete = bool(loaded) and len(clusters) == len(loaded)
        if is_complete:
            # Another run may give the flags another cluster, which has the pool.
            yield from _pools(settings, clusters, is_certain=bool(names))
        yield from _resources(settings, [cluster for cluster in models.values() if cluster], is_complete, catalog)


def _pools(settings: Field, clusters: Sequence[Cluster], is_certain: bool) -> Iterator[Finding]:
    pools = sorted({pool.name for cluster in clusters for pool in cluster.pools})
    for item in (*settings["allowedPools"].elements(), *settings["forbiddenPools"].elements()):
        if not any(matches(name, [item.value]) for name in pools):
            message = f"no pool {'matches' if is_glob(item.value) else 'is called'} {item.value}"
            yield finding(weaker("error", is_certain), _RULE, item, message, suggestion(item.value, pools))


def _named_resources(settings: Field) -> Iterator[tuple[str, Field | Span]]:
    for key in ("allowedResources", "forbiddenResources"):
        yield from ((item.value, item) for item in settings[key].elements())
    for key in ("maxDevicesPerPod", "maxDevicesPerNamespace"):
        yield from ((name, limit.key_span()) for name, limit in settings[key].entries())


def _resources(
    settings: Field, clusters: Sequence[Cluster], is_complete: bool, catalog: ResourceCatalog
) -> Iterator[Finding]:
    advertised = {name for cluster in clusters for pool in cluster.pools for name in pool.allocatable}
    real = sorted(filter(is_extended_resource, {*advertised, *catalog.names}))
    for name, at in _named_resources(settings):
        if catalog.find(name) or any(matches(other, [name]) for other in real):
            continue
        meant = catalog.mistaken.get(name) or closest(name, real)
        if is_glob(name):
            prefix = re.split(r"[*?[]", name)[0]
            domains = {other.partition("/")[0] for other in real}
            domain = prefix.partition("/")[0]
            if "/" in prefix and domain not in domains and (near := closest(domain, domains)):
                yield warning(_RULE, at, f"no known resource matches {name}", f"did you mean {near}?")
        elif not is_extended_resource(name):
            hint = f"did you mean {meant}?" if meant else "name a device's resource; a ResourceQuota limits the others"
            yield error(_RULE, at, f"{name} is not an extended resource", hint)
        elif meant or is_complete:
            hint = f"did you mean {meant}?" if meant else "name a resource that plan lists"
            severity = weaker("error", bool(meant) and (is_complete or name in catalog.mistaken))
            yield finding(severity, _RULE, at, f"no known resource is called {name}", hint)


def misspelt_namespaces(section: Field, texts: Iterable[str]) -> Iterator[Finding]:
    """`texts` are the files of the whole repository. A namespace that none of them has may just be empty."""
    policies = policies_in(section)
    items = [
        item for one in policies for key in ("namespaces", "exceptNamespaces") for item in one.settings[key].elements()
    ]
    if not items:
        return
    used = {name for text in texts for name in _NAMESPACE.findall(text)}
    for item in items:
        if is_glob(item.value) or item.value in used:
            continue
        listed = item.parent.texts if item.parent else []
        others = [name for name in used if _SERIAL.sub("", name) != _SERIAL.sub("", item.value)]
        if meant := closest(item.value, (name for name in others if not matches(name, listed))):
            yield warning(_RULE, item, f"no file uses a namespace called {item.value}", f"did you mean {meant}?")
