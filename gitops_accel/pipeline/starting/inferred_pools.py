"""The pools and accelerator settings that a node list implies."""

import copy
import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from gitops_accel.accelerators.custom import NAME as CUSTOM
from gitops_accel.cluster.model import Pool
from gitops_accel.core.importing import Draft
from gitops_accel.core.naming import bounded_name
from gitops_accel.core.wording import join
from gitops_accel.pipeline import registry
from gitops_accel.pipeline.modelling.model import Model
from gitops_accel.pipeline.modelling.spec_model import read_model
from gitops_accel.pipeline.starting.listed_nodes import devices_of, pool_label
from gitops_accel.pipeline.starting.listed_pools import described_pools, free_name, pool_name
from gitops_accel.source.document import Source

_LONGEST_PLUGIN_NAME = 26


class Inferred(NamedTuple):
    # By accelerator.
    settings: dict[str, dict[str, Any]]
    pools: dict[str, dict[str, Any]]
    guesses: list[str]


def infer_pools(listed: Sequence[Pool], head: Mapping[str, Any]) -> Inferred:
    """`head` has the spec's version and platform. Each pool is compiled, and must advertise what its nodes do."""
    groups = _grouped(listed)
    samples = {name: group[0]._replace(name=name) for name, group in groups.items()}
    guesses: list[str] = []
    described = described_pools(
        groups, {name: _keys(pool, listed, _blank()) for name, pool in samples.items()}, guesses
    )

    def adding(pool: Pool, so_far: Inferred, is_plain: bool = False) -> Inferred:
        result = copy.deepcopy(so_far)
        keys = _custom_keys(pool, result) if is_plain else _keys(pool, listed, result)
        first = {key: keys[key] for key in ("accelerator",) if key in keys}
        result.pools[pool.name] = first | {"nodes": None} | keys | described[pool.name]
        return result

    result = start = Inferred({}, {}, guesses)
    for pool in samples.values():
        result = adding(pool, result)
    if _objection(result, samples, head):
        result = start
        for pool in samples.values():
            tried = adding(pool, result)
            accelerator = tried.pools[pool.name].get("accelerator")
            if objection := _objection(tried, samples, head):
                tried = adding(pool, result, is_plain=True)
                tried.guesses.append(f"pool {pool.name} is not written as {accelerator or 'it is'}: {objection}")
            result = tried
    _reconcile(result, samples, head)
    return result._replace(settings={name: block for name, block in result.settings.items() if block})


def _blank() -> Inferred:
    return Inferred({}, {}, [])


def _grouped(listed: Sequence[Pool]) -> dict[str, list[Pool]]:
    """By new name. One node pool may have machines of several sizes with the same devices."""
    groups: dict[str, list[Pool]] = {}
    names: dict[str, str] = {}
    for pool in listed:
        keys, label = _keys(pool, listed, _blank()), pool_label(pool)
        likeness = json.dumps([(label and pool.labels[label]) or [pool.name], keys, devices_of(pool), pool.taints])
        if likeness not in names:
            names[likeness] = free_name(pool_name(pool, keys), groups)
        groups.setdefault(names[likeness], []).append(pool)
    return groups


def _keys(pool: Pool, listed: Sequence[Pool], result: Inferred) -> dict[str, Any]:
    devices = devices_of(pool)
    served = list(filter(registry.resource_catalog().is_accelerator, devices))
    candidates = [name for name in registry.ACCELERATORS if name != CUSTOM]
    for name in sorted(candidates, key=lambda name: "wraps" not in registry.starter(name)):
        own = [resource for resource in served if _is_own(name, resource)]
        if served and not own:
            continue
        draft = Draft(result.settings.get(name, {}), {}, {}, result.guesses, dict(registry.starter(name)["pool"]))
        if (keys := registry.node_importer(name).node_keys(pool, listed, draft)) is not None:
            result.settings[name] = draft.settings
            beside = {resource: count for resource, count in devices.items() if resource not in own}
            return {"accelerator": name} | keys | ({"resources": beside} if beside else {})
    return _custom_keys(pool, result)


def _is_own(accelerator: str, resource: str) -> bool:
    wrapped = registry.starter(accelerator).get("wraps", ())
    return resource in wrapped or registry.own_resources(accelerator).is_accelerator(resource)


def _custom_keys(pool: Pool, result: Inferred) -> dict[str, Any]:
    """A plugin for each domain of resources. Those that are known to be no accelerator need none."""
    by_domain: dict[str, dict[str, int]] = {}
    counts: dict[str, int] = {}
    for resource, count in sorted(devices_of(pool).items()):
        known = registry.resource_catalog().find(resource)
        is_device = known is None or known.accelerator
        (by_domain.setdefault(resource.partition("/")[0], {}) if is_device else counts)[resource] = count
    names = []
    for domain, resources in by_domain.items():
        plugins = result.settings.setdefault(CUSTOM, {}).setdefault("plugins", {})
        name = next((name for name, plugin in plugins.items() if plugin["resources"].keys() == resources.keys()), None)
        if name is None:
            name = free_name(bounded_name(domain, _LONGEST_PLUGIN_NAME), plugins)
            plugins[name] = {"resources": resources, "test": {"install": False}}
            result.guesses.append(f"{join(resources)}: taken to come from a device plugin that is installed already")
        counts |= {key: count for key, count in resources.items() if plugins[name]["resources"][key] != count}
        names.append(name)
    return ({"accelerator": CUSTOM, "plugins": names} if names else {}) | ({"resources": counts} if counts else {})


def _modelled(result: Inferred, head: Mapping[str, Any]) -> tuple[Model | None, str | None]:
    """The model, or else the first error."""
    spec = {**head, "delivery": {"tool": "helm"}, "accelerators": result.settings, "pools": result.pools}
    model, findings = read_model(Source("the spec", json.dumps(spec)))
    return model, next((item.message for item in findings if item.severity == "error"), None)


def _objection(result: Inferred, samples: Mapping[str, Pool], head: Mapping[str, Any]) -> str | None:
    model, problem = _modelled(result, head)
    for pool in model.cluster.pools if model else ():
        dropped = registry.starter(pool.accelerator).get("dropped", ()) if pool.accelerator else ()
        for resource, count in devices_of(samples[pool.name]).items():
            if resource not in dropped and (modelled := pool.allocatable.get(resource, 0)) != count:
                return f"pool {pool.name} would advertise {modelled} of {resource}, and its nodes have {count}"
    return problem


def _reconcile(result: Inferred, samples: Mapping[str, Pool], head: Mapping[str, Any]) -> None:
    """Cancels a preset's taints that the nodes lack, and says what the tree would change."""
    model, _ = _modelled(result, head)
    if model is None or model.spec is None:
        return
    blocks = registry.spec_schema()["properties"]["accelerators"]["properties"]
    for pool in model.cluster.pools:
        today, written, name = devices_of(samples[pool.name]), result.pools[pool.name], pool.accelerator
        if pool.taints and "taints" not in written:
            written["taints"] = []
        if coming := [f"{count} {resource}" for resource, count in devices_of(pool).items() if resource not in today]:
            result.guesses.append(f"pool {pool.name}: its nodes do not advertise {join(coming)} yet")
            continue
        can_install = name and "install" in blocks[name]["properties"]
        if name and today and can_install and model.spec.settings(name)["install"].value is not False:
            result.guesses.append(
                f"the tree is to install the software of {name}, which runs already: to keep yours, set "
                f"`accelerators.{name}.install: false`, or import its release with --from-release"
            )
