"""The severities that a config gives to rules."""

import os
import re
from collections.abc import Iterable
from fnmatch import filter as matching
from functools import cache

from gitops_accel.core.finding import Finding, error
from gitops_accel.core.wording import suggestion
from gitops_accel.spec.config import Config

_FIXED = ("invalid-config", "internal-error")
# YAML reads a bare `off` as false.
_OFF = ("off", False)


def regrade(findings: Iterable[Finding], config: Config) -> list[Finding]:
    levels = {rule: field.value for rule, field in config.severity if rule not in _FIXED}
    graded = ((item, levels.get(item.rule, item.severity)) for item in findings)
    return [item._replace(severity=level) for item, level in graded if level not in _OFF]


def is_off(rule: str, config: Config) -> bool:
    return rule not in _FIXED and any(name == rule and field.value in _OFF for name, field in config.severity)


@cache
def rules_in(folders: tuple[str, ...] = ("",)) -> frozenset[str]:
    """The ids that are documented under these folders of the package."""
    known: set[str] = set()
    for top in folders:
        for folder, subfolders, names in os.walk(os.path.join(os.path.dirname(os.path.dirname(__file__)), top)):
            subfolders[:] = [name for name in subfolders if name != "__pycache__"]
            if "rules.yaml" in names:
                with open(os.path.join(folder, "rules.yaml"), encoding="utf-8") as file:
                    known.update(re.findall(r"^([a-z0-9-]+):", file.read(), re.MULTILINE))
    return frozenset(known)


def unknown_rules(config: Config) -> list[Finding]:
    named = [(rule, at.key_span) for rule, at in config.severity if rule not in rules_in()]
    patterns = ((at.text or "", at.span) for at in config.no_inline_suppression)
    named += [(pattern, span) for pattern, span in patterns if not matching(rules_in(), pattern)]
    return [
        error("invalid-config", span(), f"no rule is called {rule}", suggestion(rule, sorted(rules_in()), "remove it"))
        for rule, span in named
    ]
