"""Volcano's scheduler config. The scheduler only logs a fault in it, and carries on without the file or the plugin."""

from collections.abc import Iterator

from gitops_accel.addons.volcano import FACTS
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.objects import ChartRelease, KubeObject
from gitops_accel.core.wording import closest, suggestion
from gitops_accel.source.document import read_embedded

checks = Checks()
_RULE = "volcano-scheduler-config"
_KNOWN = FACTS["schedulerConfig"]


@checks.kind("ConfigMap")
def in_config_map(item: KubeObject, context: Context) -> Iterator[Finding]:
    return _embedded(item.root["data"]["volcano-scheduler.conf"])


@checks.chart("volcano")
def in_chart_values(release: ChartRelease, context: Context) -> Iterator[Finding]:
    return _embedded(release.values["custom"]["scheduler_config_override"])


def _embedded(text: Field) -> Iterator[Finding]:
    if not text.text or "{{" in text.text or "${" in text.text:
        return
    for root in read_embedded(text).documents[:1]:
        if misshapen := list(_shapes(root)):
            yield from misshapen
        elif unknown := list(_unknown_keys(root, _KNOWN["keys"])):
            yield from unknown
        elif root.mapping:
            yield from _actions(root["actions"])
            yield from _plugins(root)


def _shapes(root: Field) -> Iterator[Finding]:
    for pattern, shape, words in (
        ("actions", str, "one comma-separated string"),
        ("tiers", list, "a list"),
        ("tiers[]", dict, "a map with the key plugins"),
        ("tiers[].plugins", list, "a list"),
        ("tiers[].plugins[]", dict, "a map with the key name"),
        ("tiers[].plugins[].arguments", dict, "a map"),
        ("configurations", list, "a list"),
    ):
        for field in root.find(pattern):
            if type(field.value) is not shape:
                yield error(_RULE, field, f"Volcano cannot read {field.dotted}, and drops the config", f"write {words}")


def _unknown_keys(parent: Field, known: list[str]) -> Iterator[Finding]:
    for key, field in parent.entries():
        if key not in known:
            hint = suggestion(str(key), known, "remove it, or check its indentation")
            yield warning(_RULE, field.key_span(), f"Volcano ignores the key {key} here", hint)


def _actions(actions: Field) -> Iterator[Finding]:
    names = [name.strip() for name in (actions.text or "").split(",") if name.strip()]
    unknown = [name for name in names if name not in _KNOWN["actions"]]
    for name in unknown:
        yield warning(_RULE, actions, f"Volcano has no action {name}", suggestion(name, _KNOWN["actions"]))
    if not unknown and "allocate" not in names:
        yield warning(_RULE, actions, "without allocate, pods that request resources stay pending", "add allocate")


def _plugins(root: Field) -> Iterator[Finding]:
    named: dict[str, Field] = {}
    for plugin in root.find("tiers[].plugins[]"):
        yield from _unknown_keys(plugin, _KNOWN["pluginKeys"])
        name = plugin["name"].text or ""
        # A vendor's build may add any plugin, so only a near miss is reported.
        if name not in _KNOWN["plugins"] and (meant := closest(name, _KNOWN["plugins"])):
            yield warning(_RULE, plugin["name"], f"Volcano skips the unknown plugin {name}", f"did you mean {meant}?")
            name = meant
        named[name] = plugin["name"]
    if "capacity" in named and "proportion" in named:
        yield warning(_RULE, named["capacity"], "the capacity and proportion plugins conflict", "keep one of them")
    if "predicates" not in named:
        message = "without the predicates plugin, Volcano ignores taints and node selectors"
        yield warning(_RULE, root["tiers"], message, "add it: this config replaces the whole default")
    for tier in root["tiers"].elements():
        plugins = {plugin["name"].text: plugin for plugin in tier["plugins"].elements()}
        if "proportion" in plugins and "drf" in plugins and plugins["drf"]["enableHierarchy"].value is True:
            message = "drf with enableHierarchy shares a tier with proportion, so Volcano drops the config"
            yield error(_RULE, plugins["drf"]["enableHierarchy"], message, "remove proportion or enableHierarchy")
