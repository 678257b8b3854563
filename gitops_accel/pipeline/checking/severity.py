"""The severities that a config gives to rules."""

from collections.abc import Iterable
from fnmatch import filter as matching

from gitops_accel.core.crashes import CRASH_RULE
from gitops_accel.core.finding import Finding, error
from gitops_accel.core.wording import suggestion
from gitops_accel.spec.config import Config

# These say that part of the run did not happen, so no config can regrade them.
UNFINISHED = ("invalid-config", CRASH_RULE)
# YAML reads a bare `off` as false.
_OFF = ("off", False)


def regrade(findings: Iterable[Finding], config: Config) -> list[Finding]:
    levels = {rule: field.value for rule, field in config.severity if rule not in UNFINISHED}
    graded = ((item, levels.get(item.rule, item.severity)) for item in findings)
    return [item._replace(severity=level) for item, level in graded if level not in _OFF]


def is_off(rule: str, config: Config) -> bool:
    return rule not in UNFINISHED and any(name == rule and field.value in _OFF for name, field in config.severity)


def unknown_rules(config: Config) -> list[Finding]:
    if not (config.severity or config.no_inline_suppression):
        return []
    from gitops_accel.pipeline.rule_index import rule_files

    known = rule_files()
    named = [(rule, at.key_span) for rule, at in config.severity if rule not in known]
    patterns = ((at.text or "", at.span) for at in config.no_inline_suppression)
    named += [(pattern, span) for pattern, span in patterns if not matching(known, pattern)]
    return [
        error("invalid-config", span(), f"no rule is called {rule}", suggestion(rule, list(known), "remove it"))
        for rule, span in named
    ]
