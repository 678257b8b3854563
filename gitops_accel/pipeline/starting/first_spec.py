"""A first spec, for the accelerators that are named and the nodes that are listed."""

import copy
from collections.abc import Sequence
from typing import Any, NamedTuple

from gitops_accel.cluster.version import Version
from gitops_accel.core.wording import join
from gitops_accel.pipeline import registry
from gitops_accel.pipeline.modelling.model import Model
from gitops_accel.pipeline.starting.checkout import Checkout
from gitops_accel.pipeline.starting.inferred_pools import Inferred, infer_pools
from gitops_accel.pipeline.starting.listed_nodes import settled_pools
from gitops_accel.pipeline.starting.listed_pools import free_name
from gitops_accel.source.document import Source
from gitops_accel.spec.layers import platform_names
from gitops_accel.spec.writing import spec_text

_COMMENTS: dict[tuple[str, ...], str] = {
    ("name",): "It prefixes the names of the Flux or Argo CD objects.",
    ("platform",): "A preset of settings. Those in this file win.",
    ("delivery", "tool"): "flux, argocd, or helm for values files and a script.",
    ("delivery", "path"): "The generated folder, from the root of the repository.",
    ("pools",): "Groups of like nodes. Ordinary ones have no `accelerator`.",
}
_POOL_COMMENTS = {
    "nodes": "A count, a list of names, or {min: 0, max: 4}.",
    "selector": "Labels that the nodes have already. Those to put on them go under `labels`.",
    "resources": "Counts per node of what other software advertises.",
    "cpu": "Allocatable on each node. A size that is left out is unknown.",
}
# Inside more vendors' supported ranges than the newest is.
_EXAMPLE_VERSION = "1.34"
_TAINT = 'taints: ["dedicated=accelerated:NoSchedule"]  # keeps other pods off'


class Wishes(NamedTuple):
    accelerators: Sequence[str]
    tool: str | None
    platform: str | None
    kubernetes: Version | None


class FirstSpec(NamedTuple):
    text: str
    guesses: list[str]


def first_spec(wishes: Wishes, checkout: Checkout, nodes: tuple[Model, Source] | None) -> FirstSpec:
    guesses: list[str] = []
    head = _head(wishes, checkout, nodes[0] if nodes else None, guesses)
    delivery = checkout.delivery(wishes.tool or _tool(checkout, guesses))
    found = Inferred({}, {}, [])
    if nodes:
        found = infer_pools(settled_pools(nodes[0].cluster.pools, nodes[1], guesses), head)
    present = {pool.get("accelerator") for pool in found.pools.values()}
    if not wishes.accelerators and present == {None}:
        guesses.append("no node shows an accelerator: name yours after `init` to get an example pool")
    examples = [_add_example(name, found) for name in dict.fromkeys(wishes.accelerators) if name not in present]
    if examples:
        guesses.append(f"the hardware and `nodes` of {join(f'`{name}`' for name in examples)} are examples")
    guesses = list(dict.fromkeys([*guesses, *found.guesses]))
    comments, options = _remarks(found, examples)
    if delivery["tool"] != "helm" and "repoURL" not in delivery:
        options["delivery",] = ["repoURL: https://git.example.com/fleet.git  # required: this repository's address"]
    accelerators = {"accelerators": found.settings} if found.settings else {}
    spec = head | {"delivery": delivery} | accelerators | {"pools": found.pools}
    return FirstSpec(spec_text(spec, [f"Guessed: {guess}" for guess in guesses], comments, options), guesses)


def _head(wishes: Wishes, checkout: Checkout, nodes: Model | None, guesses: list[str]) -> dict[str, Any]:
    version = wishes.kubernetes or (nodes.kubernetes if nodes else None)
    head: dict[str, Any] = {"gitopsAccel": "v1", "name": checkout.name, "kubernetes": str(version or _EXAMPLE_VERSION)}
    if version is None:
        guesses.append(f"`kubernetes: {head['kubernetes']}` is an example: see `kubectl version`")
    shown = nodes.cluster.distribution if nodes else None
    if platform := wishes.platform or (shown if shown in platform_names() else None):
        head["platform"] = platform
    return head


def _tool(checkout: Checkout, guesses: list[str]) -> str:
    tools = checkout.tools()
    if not checkout.url and not tools:
        tool, reason = "helm", "the only one that needs no Git remote, and none is known"
    elif tools:
        tool, reason = tools[0], f"for the repository has objects of {join(tools)}"
    else:
        tool, reason = "flux", "a default; argocd and helm are the others"
    guesses.append(f"`delivery.tool` is {tool}, {reason}")
    return tool


def _add_example(accelerator: str, found: Inferred) -> str:
    starter = copy.deepcopy(registry.starter(accelerator))
    name = free_name(starter["name"], found.pools)
    found.pools[name] = {"accelerator": accelerator, "nodes": 1, **starter["pool"]}
    for key, value in starter.get("settings", {}).items():
        settings = found.settings.setdefault(accelerator, {})
        settings[key] = settings.get(key, {}) | value
    return name


def _remarks(found: Inferred, examples: Sequence[str]) -> tuple[dict[Any, str], dict[Any, list[str]]]:
    """A key is explained once. An accelerator with only options to show gets an empty block."""
    comments = dict(_COMMENTS)
    options: dict[tuple[str, ...], list[str]] = {}
    said: set[str] = set()
    for name, pool in found.pools.items():
        accelerator = pool.get("accelerator", "")
        starter = registry.starter(accelerator) if accelerator else {}
        for key, text in (_POOL_COMMENTS | starter.get("comments", {})).items():
            if key in pool and text not in said:
                said.add(comments.setdefault(("pools", name, key), text))
        for key, text in starter.get("settingComments", {}).items():
            comments["accelerators", accelerator, key] = text
        if name in examples:
            options["pools", name] = [*starter.get("options", ()), _TAINT]
            if lines := starter.get("settingOptions"):
                options["accelerators", accelerator] = lines
                found.settings.setdefault(accelerator, {})
    return comments, options
