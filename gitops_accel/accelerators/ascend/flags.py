"""The command line of MindCluster's device plugin, read as Go's flag package reads it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gitops_accel.accelerators.ascend.settings import PLUGIN, line_of
from gitops_accel.cluster.version import Version
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field, Span
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.images import Image
from gitops_accel.core.wording import closest, join
from gitops_accel.source.data import load_data

_RULE = "ascend-plugin-flags"
_IMAGE_NAME = Image.parse(PLUGIN["image"]).name
_TRUE = ("1", "t", "T", "true", "True", "TRUE")
_FALSE = ("0", "f", "F", "false", "False", "FALSE")
_DEFAULTS = {"presetVirtualDevice": True}


class Flag(NamedTuple):
    value: str
    span: Span
    # The word after a bare switch, at which the plugin stops reading flags.
    stray: str = ""


Flags = dict[str, Flag]


def is_plugin(container: Field) -> bool:
    return Image.parse(container["image"].text or "").name == _IMAGE_NAME


def flags_of(container: Field) -> Flags:
    """Those between the program's name and the end of its shell command."""
    known = load_data(__file__, "flags.yaml")["flags"]
    fields = container["command"].elements() + container["args"].elements()
    words = [(field, match) for field in fields for match in re.finditer(r"[;&|<>#]|[^\s;&|<>\\]+", field.text or "")]
    texts = [re.sub("['\"]", "", match[0]) for _, match in words]
    starts = [
        index + 1
        for index, text in enumerate(texts[:-1])
        if text.rpartition("/")[2] == "device-plugin" and texts[index + 1].startswith("-")
    ]
    flags: Flags = {}
    for index in range(starts[-1] if starts else len(texts) if container["command"].value else 0, len(texts)):
        if texts[index] in (";", "&", "|", "<", ">", "#"):
            break
        if flag := re.fullmatch(r"--?([A-Za-z][\w-]*)(?:=(.*))?", texts[index]):
            following, (field, match) = "".join(texts[index + 1 : index + 2]), words[index]
            is_switch = known.get(flag[1], {}).get("type") == "bool"
            value = flag[2] if flag[2] is not None else "true" if is_switch else following
            stray = following if flag[2] is None and is_switch and following.lower() in ("true", "false") else ""
            flags[flag[1]] = Flag(value, field.slice_span(*match.span()), stray)
    return flags


def is_set(flags: Flags, name: str) -> bool | None:
    """None for a value that is filled in later, or is no boolean."""
    if name not in flags:
        return _DEFAULTS.get(name, False)
    return True if flags[name].value in _TRUE else False if flags[name].value in _FALSE else None


@lru_cache(maxsize=1)
def plugins_in(context: Context) -> list[Flags]:
    return [flags_of(item) for workload in context.workloads for item in workload.containers if is_plugin(item)]


def all_expect_volcano(context: Context) -> bool:
    return {is_set(flags, "volcanoType") for flags in plugins_in(context)} == {True}


def check_flags(flags: Flags, tag: str) -> Iterator[Finding]:
    faults = [fault for name, flag in flags.items() if (fault := _fault(name, flag, tag))]
    yield from faults or _combinations(flags)


def _fault(name: str, flag: Flag, tag: str) -> Finding | None:
    table = load_data(__file__, "flags.yaml")
    line = None if tag == table["placeholderTag"] else line_of(tag)
    is_newest = line == Version.of(table["newest"])
    missing = f"the device plugin{f' {tag}' if line else ''} has no flag {name}, and exits on it"
    if (entry := table["flags"].get(name)) is None:
        if meant := closest(name, table["flags"]):
            return (error if line else warning)(_RULE, flag.span, missing, f"did you mean {meant}?")
        return error(_RULE, flag.span, missing, "remove the flag") if is_newest else None
    if line and not line.within(entry.get("since"), entry.get("last")):
        later = f", or use MindCluster {entry['since']} or later" if "since" in entry else ""
        return error(_RULE, flag.span, missing, f"remove the flag{later}")
    if flag.stray:
        message = f"the device plugin turns {name} on, and ignores {flag.stray} and every flag after it"
        return warning(_RULE, flag.span, message, f"write -{name}={flag.stray}")
    if re.search(r"[$`{]", flag.value):
        return None
    if entry.get("type") == "bool" and flag.value not in (*_TRUE, *_FALSE):
        return error(_RULE, flag.span, f"the device plugin cannot read {name} as a boolean", "write true or false")
    if entry.get("type") == "int" and not re.fullmatch(r"[+-]?\d[\da-fA-FxXoO_]*", flag.value):
        return error(_RULE, flag.span, f"the device plugin cannot read {name} as a number", "write a whole number")
    if is_newest and (number := _number(flag)) is not None:
        message = f"the device plugin {tag} refuses {name}={number}"
        least, most = table["ranges"].get(name, (number, number))
        if not least <= number <= most:
            return error(_RULE, flag.span, message, f"use {least} to {most}")
        if name == "hotReset" and number not in table[name]:
            return error(_RULE, flag.span, message, f"use {join(table[name], 'or')}")
    return None


def _number(flag: Flag | None) -> int | None:
    return int(flag.value) if flag and re.fullmatch(r"0|-?[1-9][0-9]{0,9}", flag.value) else None


def _combinations(flags: Flags) -> Iterator[Finding]:
    volcano, mixed = is_set(flags, "volcanoType"), is_set(flags, "use310PMixedInsert")
    dynamic = is_set(flags, "presetVirtualDevice") is False
    shares = _number(flags["shareDevCount"]) if "shareDevCount" in flags else 1
    soft = "softShareDevConfigDir" in flags and flags["softShareDevConfigDir"].value.startswith("/")
    shared, add_volcano = (shares or 1) > 1, "add -volcanoType=true, or remove this flag"
    for is_refused, name, words, hint in (
        (dynamic and volcano is False, "presetVirtualDevice", "=false without volcanoType=true", add_volcano),
        (mixed and volcano, "use310PMixedInsert", " together with volcanoType", "turn one of the two off"),
        (mixed and shared, "shareDevCount", " above 1 with use310PMixedInsert", "remove one of the two"),
        (dynamic and shared, "shareDevCount", " above 1 with presetVirtualDevice=false", "remove one of the two"),
        (soft and shares not in (None, 100), "softShareDevConfigDir", " without shareDevCount=100", "set that"),
        (soft and volcano is False, "softShareDevConfigDir", " without volcanoType=true", add_volcano),
    ):
        if is_refused:
            yield error(_RULE, flags[name].span, f"the device plugin refuses {name}{words}", hint)
