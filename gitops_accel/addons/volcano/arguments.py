"""The arguments of Volcano's plugins. One that a plugin cannot read keeps its default."""

import re
from collections.abc import Iterator

from gitops_accel.addons.volcano import FACTS
from gitops_accel.addons.volcano.queues import rename, unadvertised
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.wording import closest

RULE = "volcano-scheduler-config"
_ARGUMENTS = FACTS["schedulerConfig"]["arguments"]
_RESOURCES = "binpack.resources"
_WORDS = {
    "int": "a whole number without quotes",
    "number": "a number without quotes",
    "bool": "true or false",
    "text": "one string",
}


def listed(field: Field) -> dict[str, tuple[int, int]]:
    """The names in a comma-separated string, and where in it each is."""
    matches = re.finditer(r"[^,\s](?:[^,]*[^,\s])?", field.text or "")
    return {match[0]: match.span() for match in matches}


def check_arguments(plugin: str, arguments: Field, context: Context) -> Iterator[Finding]:
    known = _ARGUMENTS.get(plugin, {})
    for key, field in arguments.entries():
        is_weight = plugin == "binpack" and str(key).startswith(f"{_RESOURCES}.")
        if kind := "int" if is_weight else known.get(key):
            if not _fits(field.value, kind):
                yield warning(
                    RULE, field, f"{plugin} cannot read {key}, and keeps its default", f"write {_WORDS[kind]}"
                )
        elif hint := _meant(plugin, str(key)):
            yield warning(RULE, field.key_span(), f"{plugin} ignores the argument {key}", hint)
    if plugin == "binpack" and (arguments[_RESOURCES].text is not None or not arguments[_RESOURCES].present):
        yield from _packed(arguments, context)


def _meant(plugin: str, key: str) -> str | None:
    """Other releases read other arguments, so only a near miss or another plugin's argument is reported."""
    if plugin not in FACTS["schedulerConfig"]["plugins"]:
        return None
    known = _ARGUMENTS.get(plugin, {})
    unprefixed = (name for name in known if name.partition(".")[2] == key)
    if meant := closest(key, known) or next(unprefixed, None):
        return f"did you mean {meant}?"
    return next((f"move it to the plugin {other}" for other, names in _ARGUMENTS.items() if key in names), None)


def _fits(value: object, kind: str) -> bool:
    if kind == "bool":
        return type(value) is bool or (type(value) is str and value.lower() in ("true", "false", "t", "f", "1", "0"))
    return type(value) in {"int": (int,), "number": (int, float), "text": (str,)}[kind]


def _packed(arguments: Field, context: Context) -> Iterator[Finding]:
    names = listed(arguments[_RESOURCES])
    problems = {name: problem for name in names if (problem := unadvertised(name, context))}
    for name, problem in problems.items():
        at = arguments[_RESOURCES].slice_span(*names[name])
        yield warning(RULE, at, f"{problem}, so binpack scores nothing by it", rename(name, names, context))
    for key, field in arguments.entries() if not problems else ():
        name = str(key).removeprefix(f"{_RESOURCES}.")
        if name != str(key) and name not in names:
            yield warning(RULE, field.key_span(), f"binpack ignores the weight of {name}", f"list it in {_RESOURCES}")
