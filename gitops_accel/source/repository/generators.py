"""The object of a generator's entry. A ConfigMap's values are placed in the files that they come from."""

import os
import re
from typing import NamedTuple

from gitops_accel.core.field import Field, KeyPath, Span
from gitops_accel.core.objects import KubeObject
from gitops_accel.source.kustomizations import Kustomization, Kustomizations

# Stands for each value of a generated Secret. Rules pass over it as they do over any encrypted value.
UNREAD = "ENC[AES256_GCM,unread]"


class _FileOrigin(NamedTuple):
    path: str
    text: str

    def locate(self, path: KeyPath, key: bool = False, inner: tuple[int, int] | None = None) -> Span:
        start, end = inner or (0, 0)
        line, column = self.text.count("\n", 0, start), start - self.text.rfind("\n", 0, start)
        return Span(self.path, line + 1, column, start, end, self.text.split("\n")[line].rstrip("\r"))

    def spelling(self, path: KeyPath) -> str | None:
        return None


class _GeneratedOrigin(NamedTuple):
    entry: Field
    files: dict[str, _FileOrigin]

    def locate(self, path: KeyPath, key: bool = False, inner: tuple[int, int] | None = None) -> Span:
        if not key and len(path) == 2 and path[0] == "data" and (file := self.files.get(str(path[1]))):
            return file.locate((), inner=inner)
        return self.entry["name"].span()

    def spelling(self, path: KeyPath) -> str | None:
        return None


def _pairs(entry: Field, item: Kustomization, known: Kustomizations) -> dict[str, str] | None:
    data = {key: _unquoted(value) for key, _, value in (pair.partition("=") for pair in entry["literals"].texts)}
    for name in entry["envs"].texts + ([entry["env"].text] if entry["env"].text else []):
        if not (source := known.read(item.resolve(name))):
            return None
        lines = (line.lstrip().partition("=") for line in source.text.splitlines())
        data |= {key: value for key, _, value in lines if key and not key.startswith("#")}
    return data


def generated_secret(entry: Field, item: Kustomization, known: Kustomizations) -> KubeObject | None:
    """It has its keys and none of its values. None if its keys cannot be read."""
    if (pairs := _pairs(entry, item, known)) is None:
        return None
    # A line that is no pair may be part of a value.
    keys = [key for key, text in pairs.items() if text.strip("=") and re.fullmatch(r"[\w.-]+", key)]
    keys += [key or os.path.basename(name) for key, _, name in (text.rpartition("=") for text in entry["files"].texts)]
    value = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": entry["name"].value}}
    root = entry["name"].derive({**value, "stringData": dict.fromkeys(keys, UNREAD)})
    return KubeObject(root, entry.span().path, "v1", "Secret")


def generated_config_map(entry: Field, item: Kustomization, known: Kustomizations) -> KubeObject | None:
    """None if one of its files cannot be read as text."""
    if (data := _pairs(entry, item, known)) is None:
        return None
    files = {}
    for text in entry["files"].texts:
        key, _, name = text.rpartition("=")
        if not (source := known.read(item.resolve(name))):
            return None
        key = key or os.path.basename(name)
        data[key], files[key] = source.text, _FileOrigin(source.path, source.text)
    value = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": entry["name"].value}, "data": data}
    return KubeObject(Field(value, _GeneratedOrigin(entry, files)), entry.span().path, "v1", "ConfigMap")


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" else text
