"""Which `rules.yaml` has each rule, found without parsing any."""

import os
import re
from functools import cache
from typing import Any

from gitops_accel.source.data import load_yaml

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


@cache
def rule_files() -> dict[str, str]:
    """By rule id, in order."""
    files: dict[str, str] = {}
    for folder, _, names in os.walk(_PACKAGE):
        if "rules.yaml" in names:
            with open(path := os.path.join(folder, "rules.yaml"), encoding="utf-8") as file:
                for rule in re.findall(r"^([a-z0-9-]+):", file.read(), re.MULTILINE):
                    if files.setdefault(rule, path) != path:
                        raise ValueError(f"{path} documents {rule} a second time")
    return dict(sorted(files.items()))


def rule_text(rule: str) -> dict[str, Any]:
    text: dict[str, Any] = load_yaml(rule_files()[rule])[rule]
    return text
