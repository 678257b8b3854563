"""The documented rules. Their ids are found without parsing any `rules.yaml`."""

import os
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from gitops_accel.source.data import load_yaml

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


@cache
def rule_files() -> dict[str, str]:
    """By rule id, in order."""
    files: dict[str, str] = {}
    for rule, path in _documented(_PACKAGE):
        if files.setdefault(rule, path) != path:
            raise ValueError(f"{path} documents {rule} a second time")
    return dict(sorted(files.items()))


@cache
def rules_in(folders: tuple[str, ...]) -> frozenset[str]:
    """The ids that are documented under these folders of the package."""
    return frozenset(rule for folder in folders for rule, _ in _documented(os.path.join(_PACKAGE, folder)))


def rule_text(rule: str) -> dict[str, Any]:
    text: dict[str, Any] = load_yaml(rule_files()[rule])[rule]
    return text


def rule_texts() -> dict[str, dict[str, Any]]:
    return {rule: rule_text(rule) for rule in rule_files()}


def _documented(top: str) -> Iterator[tuple[str, str]]:
    """Each id under this folder, with its file."""
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = [name for name in subfolders if name != "__pycache__"]
        if "rules.yaml" in names:
            with open(path := os.path.join(folder, "rules.yaml"), encoding="utf-8") as file:
                yield from ((rule, path) for rule in re.findall(r"^([a-z0-9-]+):", file.read(), re.MULTILINE))
