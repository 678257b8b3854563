"""The ConfigMap of a `configMapGenerator` entry, with each value placed in the file that it comes from."""

import os
from typing import NamedTuple

from gitops_accel.core.field import Field, KeyPath, Span
from gitops_accel.core.objects import KubeObject
from gitops_accel.source.kustomizations import Kustomization, Kustomizations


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


def generated_config_map(entry: Field, item: Kustomization, known: Kustomizations) -> KubeObject | None:
    """None if one of its files cannot be read as text."""
    pairs, files = entry["literals"].texts, {}
    data = {key: _unquoted(value) for key, _, value in (pair.partition("=") for pair in pairs)}
    for name in entry["envs"].texts + ([entry["env"].text] if entry["env"].text else []):
        if not (source := known.read(item.resolve(name))):
            return None
        lines = (line.lstrip().partition("=") for line in source.text.splitlines())
        data |= {key: value for key, _, value in lines if key and not key.startswith("#")}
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
