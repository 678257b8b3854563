"""Putting findings in order, with one for each cause."""

from collections.abc import Iterable

from gitops_accel.core.crashes import CRASH_RULE, without_repeats
from gitops_accel.core.field import Span
from gitops_accel.core.finding import Finding

# These say only that a value does not fit a schema; another rule at the same place says why.
_GENERAL_RULES = frozenset(
    {
        "unknown-field",
        "wrong-type",
        "invalid-value",
        "missing-field",
        "conflicting-fields",
        "helm-value-type",
        "wrong-unit",
    }
)
# These refuse an object however well it is formed.
ADMISSION_RULES = ("admission-policy", "pod-security")
_EXPLAIN_NOTHING = _GENERAL_RULES | {CRASH_RULE, *ADMISSION_RULES}


def tidy(findings: Iterable[Finding]) -> list[Finding]:
    unique = list(dict.fromkeys(findings))
    explained = {_position(item.span) for item in unique if _explains(item)}
    kept = [item for item in unique if item.rule not in _GENERAL_RULES or _position(item.span) not in explained]
    # What a cluster model makes certain need not also be suspected.
    certain = {(item.rule, _position(item.span)) for item in kept if item.severity == "error"}
    kept = [item for item in kept if item.severity == "error" or (item.rule, _position(item.span)) not in certain]
    return without_repeats(sorted(kept, key=lambda item: (*_position(item.span), item.rule, item.message)))


def _explains(item: Finding) -> bool:
    """A breach of a team's policy is a cause of its own, and may be accepted while the value is still refused."""
    return item.severity == "error" and item.rule not in _EXPLAIN_NOTHING and not item.rule.startswith("policy-")


def _position(span: Span) -> tuple[str, int, int]:
    return span.path, span.line, span.column
