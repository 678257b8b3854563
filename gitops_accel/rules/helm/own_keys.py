"""A key list for a chart in the repository, from its values.yaml and its templates."""

import json
import os
import re
from collections.abc import Iterator
from typing import Any

from gitops_accel.core.field import Field
from gitops_accel.core.wording import closest
from gitops_accel.rules.helm.key_lists import KeyList
from gitops_accel.source.document import Source, Unreadable, read_file

Key = tuple[str, ...]
_REFERENCE = re.compile(r"(\bif\s+(?:not\s+)?\$?)?\.Values\b((?:\.\w+)*)(\s*-?\}\})?")
_LARGEST_FILE = 1_000_000
_DOCUMENTATION = (".md", ".gotmpl")


def chart_file(folder: str, name: str) -> Field:
    """An empty field where the file is absent or unreadable."""
    path = os.path.join(folder, name)
    try:
        documents = read_file(path).documents
    except Unreadable:
        documents = []
    return (documents or Source(path, "{}").documents)[0]


def dependencies_of(folder: str) -> list[Field]:
    names = ("Chart.yaml", "requirements.yaml")
    return [entry for name in names for entry in chart_file(folder, name).find("dependencies[]")]


def key_of(dependency: Field) -> str:
    return dependency["alias"].text or dependency["name"].text or ""


def own_key_list(folder: str, values: Field) -> KeyList:
    """It is drawn up for these `values`: where the chart may read any key, it lists theirs."""
    defaults = chart_file(folder, "values.yaml").mapping
    # With `tpl`, a value is a template too.
    text = "\n".join((*_texts(folder), json.dumps(values.value, default=str)))
    read: set[Key] = set()
    # Maps that are handed on whole, so that a template may read anything in them.
    whole: set[Key] = set()
    for test, dotted, end in _REFERENCE.findall(text):
        (read if test and end else whole).add(tuple(dotted.split(".")[1:]))
    included, defined = (set(re.findall(rf'\b{word}\s+"([^"]+)"', text)) for word in ("(?:include|template)", "define"))
    dependencies = dependencies_of(folder)
    subcharts = os.listdir(path) if os.path.isdir(path := os.path.join(folder, "charts")) else []
    if included - defined or re.search(r'"Values"', text):
        whole.add(())
    if dependencies or subcharts:
        names = (re.sub(r"-v?\d+\.\d.*", "", name) for name in subcharts)
        free = {"global", "tags", *map(key_of, dependencies), *names}
        conditions = (part for entry in dependencies for part in (entry["condition"].text or "").split(",") if part)
        read |= {tuple(condition.strip().split(".")) for condition in conditions}
    else:
        free = set()
    fields = set(re.findall(r"\.(\w+)", text))
    quoted = set(re.findall(r'"([\w./-]+)"', "\n".join(re.findall(r"(?s)\{\{.*?\}\}", text))))

    def describe(path: Key, default: Any, given: Any, is_open: bool) -> Any:
        is_open = is_open or path in whole
        default = default if type(default) is dict else {}
        below = {key[len(path)] for key in read | whole if len(key) > len(path) and key[: len(path)] == path}
        known = sorted({*map(str, default), *below})
        if path and (not known or (given is not None and type(given) is not dict)):
            return "any"
        given = given or {}
        group = {name: describe((*path, name), default.get(name), given.get(name), is_open) for name in known}
        for name in given.keys() - group.keys() if is_open else ():
            if name in fields or name in quoted or not closest(name, fields.intersection(known)):
                group[name] = "any"
        return group

    keys = describe((), defaults, values.mapping, False) | dict.fromkeys(free, "any")
    return {"versions": [""], "keys": keys, "noEffect": {}}


def _texts(folder: str) -> Iterator[str]:
    """Any file of the chart may be rendered, through `tpl`."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".") and (parent, name) != (folder, "charts")]
        for path in (os.path.join(parent, name) for name in names if not name.endswith(_DOCUMENTATION)):
            try:
                if os.path.isfile(path) and os.path.getsize(path) < _LARGEST_FILE:
                    with open(path, encoding="utf-8", errors="replace") as file:
                        text = file.read()
                    if "{{" in text:
                        yield text
            except OSError:
                continue
