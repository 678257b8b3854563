"""Existing releases into a spec that generates the same values."""

import copy
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from gitops_accel.accelerators.custom import NAME as CUSTOM
from gitops_accel.cluster.model import Pool
from gitops_accel.cluster.version import Version
from gitops_accel.core.check import Context
from gitops_accel.core.component import Component, Release
from gitops_accel.core.finding import InputError
from gitops_accel.core.importing import Draft
from gitops_accel.core.naming import bounded_name
from gitops_accel.core.objects import ChartRelease
from gitops_accel.pipeline import registry
from gitops_accel.pipeline.compiling.assemble import assemble
from gitops_accel.pipeline.modelling.model import Model
from gitops_accel.pipeline.modelling.spec_model import read_model
from gitops_accel.pipeline.starting.carrying import not_carried, patches_of
from gitops_accel.pipeline.starting.checkout import Checkout
from gitops_accel.pipeline.starting.existing_release import (
    is_from_git,
    is_inflated,
    kept_delivery,
    kept_names,
    read_releases,
    repository_of,
    tool_of,
    values_from,
)
from gitops_accel.pipeline.starting.listed_nodes import settled_pools
from gitops_accel.pipeline.starting.listed_pools import Pools, claim_pools, ordinary_pools, with_spec_names
from gitops_accel.source.document import Source
from gitops_accel.spec.writing import Comments, spec_text

_EXACT_VERSION = re.compile(r"v?[0-9]+\.[0-9]+\.[0-9]+([-+][\w.+-]+)?")
_ABSENT: Any = object()
_COMMENTS = {
    "releaseName": "A release whose name or namespace changes is uninstalled.",
    "omitValues": "Generated values that the release does not have today. Remove a line to take that value.",
    "test": "The tests need the pool labels in the tree's nodes/ folder. Apply those, then remove this.",
    "values": "What no setting expresses.",
    "patches": "The release's post-renderers.",
}


class Adoption(NamedTuple):
    text: str
    tool: str
    # None if the spec has errors that leave nothing to compare.
    differences: list[str] | None
    guesses: list[str]


class _Part(NamedTuple):
    """One release, and the block of the spec that it becomes."""

    release: ChartRelease
    path: tuple[str, ...]
    draft: Draft
    defaults: dict[str, Any]

    def generated(self, components: Sequence[Component]) -> Release | None:
        return next((item.release for item in components if item.release and item.settings.path == self.path), None)


def adopt(
    source: Source,
    nodes: tuple[Model, Source] | None,
    checkout: Checkout,
    version: Version | None,
    resource: str | None,
) -> Adoption:
    """`resource` is what a chart that is not known advertises."""
    releases, passed_over, context = read_releases(source, resource is not None)
    if len({tool_of(release) for release in releases}) > 1:
        raise InputError(f"{source.path} holds releases of both Flux and Argo CD; give a file with those of one")
    guesses = [f"{item.owner or item.chart or 'a document'} is left where it is" for item in passed_over]
    listed = with_spec_names(settled_pools(nodes[0].cluster.pools, nodes[1], guesses)) if nodes else []
    pools = ordinary_pools(listed)
    parts = [_import(release, context, listed, pools, guesses, resource) for release in releases]
    if not pools:
        _make_up(pools, {}, guesses)
    spec = _head(releases[0], checkout, version, guesses)
    for part in parts:
        _place(spec, part, source.path)
    spec["pools"] = pools

    def written() -> Source:
        comments: Comments = {(*part.path, key): text for part in parts for key, text in _COMMENTS.items()}
        return Source("the spec", spec_text(spec, [f"Guessed: {guess}" for guess in dict.fromkeys(guesses)], comments))

    components = _components(written())
    for part in parts:
        if generated := part.generated(components):
            _keep_as_it_is(part, generated)
    # What is omitted decides which addons are needed.
    _leave_addons(spec, _components(written()), guesses)
    final = written()
    differences = _differences(parts, _components(final), context)
    return Adoption(final.text, tool_of(releases[0]), differences, list(dict.fromkeys(guesses)))


def _import(
    release: ChartRelease,
    context: Context,
    listed: Sequence[Pool],
    pools: Pools,
    guesses: list[str],
    resource: str | None,
) -> _Part:
    name = release.chart or ""
    unknown = ("accelerators", CUSTOM, {"charts": {name: {"plugin": {"resources": {resource: 1}}}}})
    section, system, facts = registry.importable_charts().get(name, unknown)
    chart = facts["charts"][name]
    settings = copy.deepcopy(chart.get("plugin") or chart.get("settings", {})) | kept_names(release)
    draft = Draft(settings, copy.deepcopy(release.values.mapping), pools, guesses, dict(facts.get("pool", {})))
    _identify(release, draft, is_pinned="plugin" not in chart)
    if importer := registry.importer(system):
        importer.express(release, context, listed, draft)
    path: tuple[str, ...] = (section, system)
    if "plugin" in chart:
        path = (section, CUSTOM, "plugins", _as_plugin(release, listed, draft))
    elif section == "accelerators":
        if importer:
            claim_pools(pools, listed, system, lambda pool: importer.pool_keys(pool, draft))
        if not any(pool.get("accelerator") == system for pool in pools.values()):
            _make_up(pools, {"accelerator": system, **draft.placeholder}, guesses)
    if section == "accelerators":
        settings["test"] = {"install": False}
    if draft.values:
        settings["values"] = draft.values
    if patches := patches_of(release)[0]:
        settings["patches"] = patches
    if references := values_from(release):
        settings["valuesFrom"] = references
        guesses.append("`valuesFrom` was not read: check the settings and pools against what it holds")
    # Even a default, once spelt out, would win over what `valuesFrom` holds.
    return _Part(release, path, draft, {} if references else chart.get("defaults", {}))


def _identify(release: ChartRelease, draft: Draft, is_pinned: bool) -> None:
    running = release.owner.root.at("status.history")[0]["chartVersion"].text if release.owner else None
    if version := next((text for text in (release.version, running) if text and _EXACT_VERSION.fullmatch(text)), None):
        draft.settings["version"] = version
    elif is_pinned:
        draft.guesses.append("no exact chart version is given, so the pinned one is used: set `version` to yours")
    if release.repository is None and is_pinned:
        draft.guesses.append("the chart's source is not at hand, so its makers' repository is used")
    if is_inflated(release):
        draft.guesses.append("kustomize leaves no Helm release to take over, so `delivery.tool` is argocd")
    elif release.owner is None or not release.at.present:
        draft.guesses.append(f"these are taken for values of the chart {release.chart}")
    for key in ("releaseName", "namespace"):
        if key not in draft.settings:
            draft.guesses.append(f"the default `{key}` is used: set it to what `helm list -A` shows")
    if tool_of(release) == "flux" and "namespace" not in draft.settings.get("helmRelease", {}):
        draft.guesses.append("the HelmRelease names no namespace: set `helmRelease.namespace` to the one that it is in")


def _as_plugin(release: ChartRelease, listed: Sequence[Pool], draft: Draft) -> str:
    """Makes the draft that of a custom plugin, and returns its name. What is unknown of the chart is left to set."""
    settings, name = draft.settings, bounded_name(re.sub("[^a-z0-9]+", "-", (release.chart or "").lower()), 30)
    found = {"repository": repository_of(release), "name": release.chart, "version": settings.pop("version", None)}
    chart = settings.get("chart", {}) | {key: text for key, text in found.items() if text}
    # The release places its own pods.
    settings["chart"] = chart | {"selectorKeys": [], "tolerationKeys": []}

    def keys_of(pool: Pool) -> dict[str, Any] | None:
        counts = {resource: int(pool.allocatable.get(resource) or 0) for resource in settings["resources"]}
        own = {resource: count for resource, count in counts.items() if count != settings["resources"][resource]}
        return {"plugins": [name]} | ({"resources": own} if own else {}) if any(counts.values()) else None

    claim_pools(draft.pools, listed, CUSTOM, keys_of)
    if not any(name in pool.get("plugins", ()) for pool in draft.pools.values()):
        _make_up(draft.pools, {"accelerator": CUSTOM, "plugins": [name]}, draft.guesses)
    return name


def _make_up(pools: Pools, keys: dict[str, Any], guesses: list[str]) -> None:
    name = "placeholder"
    while name in pools:
        name += "-2"
    pools[name] = keys | {"nodes": 1}
    guesses.append(f"the pool `{name}` is made up: describe your nodes in its place")


def _head(release: ChartRelease, checkout: Checkout, version: Version | None, guesses: list[str]) -> dict[str, Any]:
    head: dict[str, Any] = {"gitopsAccel": "v1", "name": checkout.name}
    if version:
        head["kubernetes"] = str(version)
    else:
        guesses.append("`kubernetes` is left out, so the newest is assumed")
    if tool_of(release) != "helm" and not checkout.url:
        checkout = checkout._replace(url="https://git.example.com/fleet.git")
        guesses.append("`delivery.repoURL` is a placeholder")
    return head | {"delivery": checkout.delivery(tool_of(release)) | kept_delivery(release)}


def _place(spec: dict[str, Any], part: _Part, file: str) -> None:
    *parents, key = part.path
    for parent in parents:
        spec = spec.setdefault(parent, {})
    if spec.setdefault(key, part.draft.settings) is not part.draft.settings:
        raise InputError(f"{file} holds two releases for {'.'.join(part.path)}; give a file with one of them")


def _keep_as_it_is(part: _Part, generated: Release) -> None:
    settings = part.draft.settings
    changes = _changes(part.release.values.mapping, generated.values, part.defaults)
    if added := [key for key, old, _ in changes if old is _ABSENT]:
        settings["omitValues"] = [*settings.pop("omitValues", ()), *added]
    origin = repository_of(part.release)
    if origin and origin != generated.chart.repository.rstrip("/"):
        settings["chart"] = {"repository": origin}


def _leave_addons(spec: dict[str, Any], components: Sequence[Component], guesses: list[str]) -> None:
    """The releases run today, so what they need is there."""
    for component in components:
        if component.release and component.name in registry.ADDONS and component.name not in spec.get("addons", {}):
            spec.setdefault("addons", {})[component.name] = {"install": False}
            guesses.append(f"the cluster is taken to have {component.name} already")


def _components(source: Source) -> Sequence[Component]:
    model, _ = read_model(source)
    return assemble(model.spec, model)[0].components if model and model.spec else ()


def _differences(parts: Sequence[_Part], components: Sequence[Component], context: Context) -> list[str] | None:
    lines: list[str] = []
    for part in parts:
        before, after = part.release, part.generated(components)
        if after is None:
            return None
        changes = _changes(before.values.mapping, after.values, part.defaults)
        own = [f"{key}: {_shown(old)} -> {_shown(new)}" for key, old, new in changes] + not_carried(before, context)
        if is_from_git(before):
            own.append(f"the chart would come from {after.chart.repository}, not from Git: set `chart.path`")
        carried = part.draft.settings.get("patches", ())
        own += [f"a patch is added: {item.reason}" for item in after.post_render if item.patch not in carried]
        lines += [f"{before.chart}: {line}" if len(parts) > 1 else line for line in own]
    objects = [item for component in components for item in component.objects]
    return lines + [f"{item['kind']} {item['metadata']['name']} is added" for item in objects]


def _changes(old: Any, new: Any, defaults: dict[str, Any], key: str = "") -> Iterator[tuple[str, Any, Any]]:
    """The leaves that differ. To spell out a default of the chart, or an empty map, is no change."""
    if type(new) is dict and (type(old) is dict or old is _ABSENT):
        old = {} if old is _ABSENT else old
        for name in old | new:
            dotted = f"{key}.{name}" if key else name
            yield from _changes(old.get(name, _ABSENT), new.get(name, _ABSENT), defaults, dotted)
    elif _shown(defaults.get(key, old) if old is _ABSENT else old) != _shown(new):
        yield key, old, new


def _shown(value: Any) -> str:
    return "unset" if value is _ABSENT else json.dumps(value, default=str, sort_keys=True)
