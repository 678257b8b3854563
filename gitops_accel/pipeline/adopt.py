"""An existing release into a spec that generates the same values."""

import copy
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from gitops_accel.cluster.model import Pool
from gitops_accel.core.component import Chart, Component
from gitops_accel.core.finding import Finding
from gitops_accel.core.importing import Draft
from gitops_accel.core.objects import ChartRelease
from gitops_accel.pipeline import registry
from gitops_accel.pipeline.assemble import assemble
from gitops_accel.pipeline.existing_release import kept_names, not_carried, read_release, tool_of, values_from
from gitops_accel.pipeline.generate import check_spec_file
from gitops_accel.pipeline.model import Model
from gitops_accel.pipeline.spec_model import read_model
from gitops_accel.source.document import Source
from gitops_accel.spec.writing import Comments, spec_text

_EXACT_VERSION = re.compile(r"v?[0-9]+\.[0-9]+\.[0-9]+([-+][\w.+-]+)?")
_ABSENT: Any = object()
_COMMENTS = {
    "releaseName": "A release whose name or namespace changes is uninstalled.",
    "omitValues": "Generated values that the release does not have today. Remove a line to take that value.",
    "test": "The tests need the pool labels in the tree's nodes/ folder. Apply those, then remove this.",
    "values": "What no setting expresses.",
}


class Adoption(NamedTuple):
    text: str
    tool: str
    # None if the spec has errors that leave nothing to compare.
    differences: list[str] | None
    guesses: list[str]
    findings: list[Finding]


def adopt(source: Source, nodes: Model | None, output: str) -> Adoption:
    release, context = read_release(source)
    section, system, facts = registry.importable_charts()[release.chart or ""]
    chart, listed = facts["charts"][release.chart], nodes.cluster.pools if nodes else ()
    settings = copy.deepcopy(chart.get("settings", {})) | kept_names(release)
    draft = Draft(settings, copy.deepcopy(release.values.mapping), {pool.name: _plain(pool) for pool in listed})
    _identify(release, draft)
    if importer := registry.importer(system):
        importer.express(release, context, listed, draft)
    _fill_pools(draft, system, facts.get("pool"))
    if section == "accelerators":
        settings["test"] = {"install": False}
    if draft.values:
        settings["values"] = draft.values
    spec = _head(tool_of(release), nodes, draft) | {section: {system: settings}, "pools": draft.pools}

    def written() -> Source:
        comments: Comments = {(section, system, key): text for key, text in _COMMENTS.items()}
        return Source(output, spec_text(spec, [f"Guessed: {guess}" for guess in draft.guesses], comments))

    before, defaults = release.values.mapping, chart.get("defaults", {})
    if references := values_from(release):
        # Even a default, once spelt out, would win over what these hold.
        settings["valuesFrom"], defaults = references, {}
        draft.guesses.append("`valuesFrom` was not read: check the settings and pools against what it holds")
    components = _components(written())
    if own := next((item for item in components if item.release and item.release.chart.name == release.chart), None):
        changes = _changes(before, own.release.values if own.release else {}, defaults)
        if added := [key for key, old, _ in changes if old is _ABSENT]:
            settings["omitValues"] = added
        if own.release and (origin := _other_repository(release, own.release.chart)):
            settings["chart"] = {"repository": origin}
        _leave_addons(spec, [item for item in components if item is not own], draft)
    final = written()
    differences = _differences(release, _components(final), defaults)
    return Adoption(final.text, tool_of(release), differences, draft.guesses, check_spec_file(final))


def _plain(pool: Pool) -> dict[str, Any]:
    # Kubernetes sets and clears the taints of its own prefix.
    taints = [str(taint) for taint in pool.taints if not taint.key.startswith("node.kubernetes.io/")]
    return {"nodes": list(pool.node_names)} | ({"taints": taints} if taints else {})


def _identify(release: ChartRelease, draft: Draft) -> None:
    running = release.owner.root.at("status.history")[0]["chartVersion"].text if release.owner else None
    if version := next((text for text in (release.version, running) if text and _EXACT_VERSION.fullmatch(text)), None):
        draft.settings["version"] = version
    else:
        draft.guesses.append("no exact chart version is given, so the pinned one is used: set `version` to yours")
    if release.repository is None:
        draft.guesses.append("the chart's source is not in the file, so its makers' repository is used")
    if release.owner is None:
        draft.guesses.append(f"these are taken for values of the chart {release.chart}")
    for key in ("releaseName", "namespace"):
        if key not in draft.settings:
            draft.guesses.append(f"the default `{key}` is used: set it to what `helm list -A` shows")


def _fill_pools(draft: Draft, system: str, placeholder: dict[str, Any] | None) -> None:
    if placeholder and not any("accelerator" in pool for pool in draft.pools.values()):
        pool = {"accelerator": system, "nodes": 1, **placeholder}
    elif not draft.pools:
        pool = {"nodes": 1}
    else:
        return
    draft.pools["placeholder"] = pool
    draft.guesses.append("the pool `placeholder` is made up: describe your nodes in its place")


def _head(tool: str, nodes: Model | None, draft: Draft) -> dict[str, Any]:
    head: dict[str, Any] = {"gitopsAccel": "v1", "name": "cluster"}
    delivery = {"tool": tool}
    draft.guesses.append("`name` is a placeholder")
    if nodes:
        head["kubernetes"] = str(nodes.kubernetes)
    else:
        draft.guesses.append("`kubernetes` is left out, so the newest is assumed")
    if tool != "helm":
        delivery |= {"repoURL": "https://git.example.com/fleet.git", "path": "clusters/cluster"}
        draft.guesses.append("`delivery.repoURL` and `delivery.path` are placeholders")
    return head | {"delivery": delivery}


def _other_repository(release: ChartRelease, chart: Chart) -> str | None:
    """Where the release takes its chart from, unless that is where the makers publish it."""
    origin = (release.repository or "").rstrip("/")
    # Argo CD writes an OCI registry without a scheme, and an OCIRepository's URL ends in the chart's name.
    if origin and "://" not in origin:
        origin = f"oci://{origin}"
    elif origin.startswith("oci://") and release.at.key != "chart":
        origin = origin.removesuffix(f"/{chart.name}")
    return origin if origin and origin != chart.repository.rstrip("/") and not _is_from_git(release) else None


def _is_from_git(release: ChartRelease) -> bool:
    return release.repository == "" or release.at.key == "path"


def _leave_addons(spec: dict[str, Any], others: Sequence[Component], draft: Draft) -> None:
    """The release runs today, so what it needs is there."""
    for component in others:
        if component.release and component.name in registry.ADDONS:
            spec.setdefault("addons", {})[component.name] = {"install": False}
            draft.guesses.append(f"the cluster is taken to have {component.name} already")


def _components(source: Source) -> Sequence[Component]:
    model, _ = read_model(source)
    return assemble(model.spec, model)[0].components if model and model.spec else ()


def _differences(before: ChartRelease, components: Sequence[Component], defaults: dict[str, Any]) -> list[str] | None:
    after = next(
        (item.release for item in components if item.release and item.release.chart.name == before.chart), None
    )
    if after is None:
        return None
    changes = _changes(before.values.mapping, after.values, defaults)
    lines = [f"{key}: {_shown(old)} -> {_shown(new)}" for key, old, new in changes] + not_carried(before)
    if _is_from_git(before):
        lines.append(f"the chart would come from {after.chart.repository}, not from Git: set `chart.path`")
    for component in components:
        lines += [f"{item['kind']} {item['metadata']['name']} is added" for item in component.objects]
    return lines + [f"a patch is added: {patch.reason}" for patch in after.post_render]


def _changes(old: Any, new: Any, defaults: dict[str, Any], key: str = "") -> Iterator[tuple[str, Any, Any]]:
    """The leaves that differ. To spell out a default of the chart is no change."""
    if type(new) is dict and (type(old) is dict or (old is _ABSENT and new)):
        old = {} if old is _ABSENT else old
        for name in old | new:
            dotted = f"{key}.{name}" if key else name
            yield from _changes(old.get(name, _ABSENT), new.get(name, _ABSENT), defaults, dotted)
    elif _shown(defaults.get(key, old) if old is _ABSENT else old) != _shown(new):
        yield key, old, new


def _shown(value: Any) -> str:
    return "unset" if value is _ABSENT else json.dumps(value, default=str, sort_keys=True)
