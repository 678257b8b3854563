"""The severities that a config gives to rules."""

import os
import re
from collections.abc import Iterable

from gitops_accel.core.finding import Finding, error
from gitops_accel.core.wording import suggestion
from gitops_accel.spec.config import Config

_FIXED = ("invalid-config", "internal-error")


def regrade(findings: Iterable[Finding], config: Config) -> list[Finding]:
    levels = {rule: field.value for rule, field in config.severity if rule not in _FIXED}
    graded = ((item, levels.get(item.rule, item.severity)) for item in findings)
    # YAML reads a bare `off` as false.
    return [item._replace(severity=level) for item, level in graded if level not in ("off", False)]


def unknown_rules(config: Config) -> list[Finding]:
    if not config.severity:
        return []
    known: set[str] = set()
    for folder, _, names in os.walk(os.path.dirname(os.path.dirname(__file__))):
        if "rules.yaml" in names:
            with open(os.path.join(folder, "rules.yaml"), encoding="utf-8") as file:
                known.update(re.findall(r"^([a-z0-9-]+):", file.read(), re.MULTILINE))
    return [
        error(
            "invalid-config", at.key_span(), f"no rule is called {rule}", suggestion(rule, sorted(known), "remove it")
        )
        for rule, at in config.severity
        if rule not in known
    ]
