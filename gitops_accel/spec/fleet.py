"""The clusters that a config lists. Paths in it start at its folder."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from gitops_accel.cluster.version import NEWEST_KUBERNETES, OLDEST_KUBERNETES, Version
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error
from gitops_accel.source.discovery import git_root
from gitops_accel.source.paths import absolute


class Member(NamedTuple):
    name: str
    # Absolute files and folders.
    paths: frozenset[str]
    spec: str | None
    overlays: Sequence[str]
    nodes: str | None
    kubernetes: Version | None
    output: str | None

    @property
    def inputs(self) -> set[str]:
        return {absolute(path) for path in (self.spec, self.nodes, *self.overlays) if path}


class FleetReader:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.findings: list[Finding] = []
        self._outputs: dict[str, str] = {}

    def refuse(self, at: Field, message: str, hint: str) -> None:
        if (found := error("invalid-config", at, message, hint)) not in self.findings:
            self.findings.append(found)

    def path(self, field: Field) -> str:
        return os.path.relpath(os.path.join(self.folder, self._text(field) or "."))

    def _text(self, path: Field) -> str:
        if "\0" in (text := path.text or ""):
            self.refuse(path, f"{path.dotted} has a NUL character, which no path can hold", "remove it")
        return text.replace("\0", "")

    def written(self, field: Field) -> str:
        """A path that a command writes to. The config may come with a repository that its user does not trust."""
        path, root = self.path(field), os.path.realpath(git_root(self.folder) or self.folder)
        steps = os.path.relpath(os.path.realpath(path), root).lower().split(os.sep)
        if steps[0] == os.pardir or ".git" in steps:
            hint = "give a path in the repository, or name this one on the command line"
            self.refuse(field, f"{field.text} leads out of the repository's work tree", hint)
        return path

    def existing(self, field: Field) -> str:
        if not os.path.exists(path := self.path(field)):
            self.refuse(field, f"{field.text} does not exist", "give a path from the config's folder")
        return path

    def matches(self, globs: Field, required: bool = True) -> frozenset[str]:
        found: set[str] = set()
        for field in globs.elements():
            from glob import glob

            names = glob(self._text(field), root_dir=self.folder, recursive=True)
            if required and not names:
                self.refuse(field, f"{field.text} matches nothing", "give a glob from the config's folder")
            found.update(absolute(os.path.join(self.folder, name)) for name in names)
        return frozenset(found)

    def member(self, name: str, entry: Field) -> Member:
        if "spec" in entry and "nodes" in entry:
            self.refuse(entry["nodes"], f"cluster {name} has both spec and nodes", "keep one")
        for key in ("overlays", "output"):
            if key in entry and "spec" not in entry:
                self.refuse(entry[key], f"cluster {name} has {key} but no spec", "add spec")
        version = Version.parse(entry["kubeVersion"].text or "")
        if "kubeVersion" in entry and (version is None or not OLDEST_KUBERNETES <= version <= NEWEST_KUBERNETES):
            hint = f"give one from {OLDEST_KUBERNETES} to {NEWEST_KUBERNETES}"
            self.refuse(entry["kubeVersion"], "this is not a known Kubernetes version", hint)
        spec, nodes = (self.existing(entry[key]) if key in entry else None for key in ("spec", "nodes"))
        overlays = [self.existing(field) for field in entry["overlays"].elements()]
        output = self._output(name, entry["output"]) if "output" in entry else None
        return Member(name, self.matches(entry["paths"]), spec, overlays, nodes, version, output)

    def _output(self, name: str, field: Field) -> str:
        folder = os.path.join(os.path.realpath(self.path(field)), "")
        for other, taken in self._outputs.items():
            if folder.startswith(taken) or taken.startswith(folder):
                self.refuse(field, f"the outputs of {other} and {name} overlap", "give each its own folder")
        self._outputs[name] = folder
        return self.written(field)


def output_of(members: Sequence[Member], spec: str, overlays: Sequence[str]) -> str | None:
    """The folder that the config generates from these files."""
    files = [absolute(path) for path in (spec, *overlays)]
    for member in members:
        if member.spec and files == [absolute(path) for path in (member.spec, *member.overlays)]:
            return member.output
    return None


def is_under(path: str, tops: frozenset[str]) -> bool:
    if not tops:
        return False
    path = absolute(path)
    while path not in tops:
        if path == (path := os.path.dirname(path)):
            return False
    return True
