"""Volcano's scheduler config. The scheduler only logs a fault in it, and carries on without the file or the plugin."""

import re
from collections.abc import Iterator

from gitops_accel.addons.volcano import FACTS, installs
from gitops_accel.addons.volcano.arguments import RULE, check_arguments, listed
from gitops_accel.addons.volcano.gangs import POD_GROUP, units
from gitops_accel.addons.volcano.installs import Install
from gitops_accel.addons.volcano.queues import QUEUE
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, note, warning
from gitops_accel.core.objects import ChartRelease, KubeObject
from gitops_accel.core.wording import closest, suggestion, type_name
from gitops_accel.source.document import read_embedded

checks = Checks()
_KNOWN = FACTS["schedulerConfig"]
_SHAPES = (
    ("", dict, "a map with the keys actions and tiers"),
    ("actions", str, "one comma-separated string"),
    ("tiers", list, "a list"),
    ("tiers[]", dict, "a map with the key plugins"),
    ("tiers[].plugins", list, "a list"),
    ("tiers[].plugins[]", dict, "a map with the key name"),
    ("tiers[].plugins[].arguments", dict, "a map"),
    *((f"tiers[].plugins[].{switch}", bool, "true or false, without quotes") for switch in _KNOWN["switches"]),
    ("configurations", list, "a list"),
    ("configurations[]", dict, "a map with the key name"),
    ("configurations[].arguments", dict, "a map"),
    ("metrics", dict, "a map"),
)


@checks.kind("ConfigMap")
def in_config_map(item: KubeObject, context: Context) -> Iterator[Finding]:
    return _check(installs.in_config_map(item, context), context)


@checks.chart("volcano")
def in_chart_values(release: ChartRelease, context: Context) -> Iterator[Finding]:
    install = installs.in_values(release.values, release.complete)
    if install.text.value and install.text.text is None:
        message = f"the chart takes {install.text.key} as a string, and fails to render {type_name(install.text.value)}"
        yield error(RULE, install.text, message, "put | after the key")
    yield from _check(install, context)


def _check(install: Install, context: Context) -> Iterator[Finding]:
    if not install.is_readable:
        return
    source = read_embedded(install.text)
    yield from source.findings()
    for root in [] if source.broken else source.documents[:1]:
        if faults := list(_structure(root)):
            yield from faults
        else:
            yield from _actions(root["actions"])
            yield from _plugins(root, install, context)


def _structure(root: Field) -> Iterator[Finding]:
    for pattern, shape, words in _SHAPES:
        for field in root.find(pattern):
            if type(field.value) is not shape:
                message = f"Volcano cannot read {field.dotted or 'this'}, and drops the config"
                yield error(RULE, field, message, f"write {words}")
    yield from _unknown_keys(root, _KNOWN["keys"])
    for tier in root["tiers"].elements():
        yield from _unknown_keys(tier, ["plugins"])


def _unknown_keys(parent: Field, known: list[str]) -> Iterator[Finding]:
    for key, field in parent.entries():
        if key not in known:
            is_argument = "arguments" in known and any(key in names for names in _KNOWN["arguments"].values())
            otherwise = "move it under arguments" if is_argument else "remove it, or check its indentation"
            yield warning(
                RULE, field.key_span(), f"Volcano ignores the key {key} here", suggestion(str(key), known, otherwise)
            )


def _actions(actions: Field) -> Iterator[Finding]:
    names = listed(actions)
    unknown = [name for name in names if name not in _KNOWN["actions"]]
    for name in unknown:
        # Another build may have the action, but not a misspelt one.
        is_slip = closest(name, _KNOWN["actions"]) or re.search(r"\s", name)
        hint = suggestion(name, _KNOWN["actions"], "separate the actions with commas" if is_slip else None)
        at = actions.slice_span(*names[name])
        yield (error if is_slip else warning)(RULE, at, f"Volcano has no action {name}", hint)
    if names and not all(part.strip() for part in actions.spelling.split(",")):
        yield warning(RULE, actions, "an empty action makes most releases drop the config", "remove the spare comma")
    if not unknown and "allocate" not in names:
        yield warning(RULE, actions, "without allocate, pods that request resources stay pending", "add allocate")


def _plugin_names(root: Field) -> dict[str, Field]:
    """A misspelt plugin counts as the one that was meant."""
    fields = (field for field in root.find("tiers[].plugins[].name") if field.text)
    return {_meant(field.spelling): field for field in fields}


def _meant(name: str) -> str:
    return name if name in _KNOWN["plugins"] else closest(name, _KNOWN["plugins"]) or name


def _plugins(root: Field, install: Install, context: Context) -> Iterator[Finding]:
    for entry in root.find("configurations[]"):
        yield from _unknown_keys(entry, ["name", "arguments"])
    for plugin in root.find("tiers[].plugins[]"):
        yield from _unknown_keys(plugin, ["name", "arguments", *_KNOWN["switches"]])
        name = plugin["name"].text or ""
        yield from check_arguments(name, plugin["arguments"], context)
        if (meant := _meant(name)) != name:
            yield warning(RULE, plugin["name"], f"Volcano skips the unknown plugin {name}", f"did you mean {meant}?")
        elif name and name not in _KNOWN["plugins"] and install.is_upstream:
            message = f"the image {install.image} has no plugin {name}, and skips it"
            yield warning(RULE, plugin["name"], message, "run the vendor's build that has it, or remove it")
    named = _plugin_names(root)
    if "capacity" in named and "proportion" in named:
        yield warning(RULE, named["capacity"], "the capacity and proportion plugins conflict", "keep one of them")
    if "predicates" not in named:
        message = "without the predicates plugin, Volcano ignores taints and node selectors"
        yield warning(RULE, root["tiers"], message, "add it: this config replaces the whole default")
    for tier in root["tiers"].elements():
        plugins = {plugin["name"].text: plugin for plugin in tier["plugins"].elements()}
        if "proportion" in plugins and "drf" in plugins and plugins["drf"]["enableHierarchy"].value is True:
            message = "drf with enableHierarchy shares a tier with proportion, so Volcano drops the config"
            yield error(RULE, plugins["drf"]["enableHierarchy"], message, "remove proportion or enableHierarchy")


@checks.whole
def serves_the_workloads(context: Context) -> Iterator[Finding]:
    found = list(installs.installs(context))
    roots = [root for item in found if item.is_readable for root in read_embedded(item.text).documents[:1]]
    if not roots or len(roots) < len(found) or any(next(_structure(root), None) for root in roots):
        return
    if not any("gang" in _plugin_names(root) for root in roots) and (gang := next(_gangs(context), None)):
        message = f"without the gang plugin, the pods of {gang} start one by one"
        yield warning(RULE, roots[0]["tiers"], message, "add it: this config replaces the whole default")
    actions = {name for root in roots for name in listed(root["actions"])}
    if not actions.issubset(_KNOWN["actions"]):
        return
    lenders = [item for item in context.of_kind(QUEUE) if item.root.at("spec.deserved").mapping]
    if len({item.name for item in lenders}) > 1 and not actions & {"reclaim", "gangreclaim"}:
        message = f"{lenders[0]} cannot take back the share that it lends without the reclaim action"
        yield note(RULE, roots[0]["actions"], message, "add reclaim")
    key = FACTS["preemptableAnnotation"]
    victims = [item.owner for item in context.workloads if item.metadata["annotations"][key].text == "true"]
    if victims and not actions & {"preempt", "gangpreempt", "reclaim", "gangreclaim", "shuffle"}:
        yield note(RULE, roots[0]["actions"], f"{victims[0]} is preemptable, but no action evicts pods", "add preempt")


def _gangs(context: Context) -> Iterator[KubeObject]:
    yield from (item for item in context.of_kind(POD_GROUP) if (item.root.at("spec.minMember").integer or 0) > 1)
    for item in context.of_kind("batch.volcano.sh/Job"):
        spec = item.root["spec"]
        tasks = (task["minAvailable" if "minAvailable" in task else "replicas"] for task in spec["tasks"].elements())
        if (spec["minAvailable"].integer or sum(count.integer or 0 for count in tasks)) > 1:
            yield item
    for unit in units(context).values():
        if unit.declared and unit.declared[0] > 1:
            yield unit.workloads[0].owner
