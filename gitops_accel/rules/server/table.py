"""The words in which validation tables are written.

A `Rule` looks at one field that is present. It passes over a value of the wrong type, which the decoder reports.
"""

import re
from collections.abc import Callable, Collection, Iterable
from typing import Any

from gitops_accel.cluster.quantity import parse_quantity
from gitops_accel.cluster.version import Version
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error
from gitops_accel.core.fix import Fix, replaced, sole_slip, unquoted
from gitops_accel.core.wording import join, suggestion

Problem = Callable[[str], str | None]
_UNSET: tuple[object, ...] = (None, "", [])


class Review:
    """One object's validation: what rules may consult, and what they have found."""

    def __init__(self, root: Field, version: Version, embedded: bool = False) -> None:
        self.root = root
        self.version = version
        # True for a pod inside a custom resource, whose controller may add volumes, names and images.
        self.embedded = embedded
        # The resources that a LimitRange gives to each container before it is validated.
        self.defaulted: Collection[str] = ()
        self.findings: list[Finding] = []

    def invalid(self, field: Field, problem: str, hint: str, fix: Fix | None = None) -> None:
        self.findings.append(error("invalid-value", field, f"{field.dotted} {problem}", hint).fixed_by(fix))

    def invalid_key(self, field: Field, problem: str, hint: str) -> None:
        where = field.parent.dotted if field.parent else ""
        self.findings.append(error("invalid-value", field.key_span(), f"key {field.key!r} in {where} {problem}", hint))

    def missing(self, parent: Field, key: str, hint: str = "", when: str = "") -> None:
        """`key` may also be a phrase, such as "one of a or b"."""
        at = parent[key].key_span()
        message = f"{parent.dotted or parent['kind'].text} needs {key} {when}".rstrip()
        self.findings.append(error("missing-field", at, message, hint or f"add {key}"))

    def forbidden(self, field: Field, why: str, hint: str = "") -> None:
        message = f"{field.dotted} is not allowed {why}"
        self.findings.append(error("conflicting-fields", field.key_span(), message, hint or f"remove {field.key}"))

    def repeated(self, field: Field, first: Field, what: str) -> None:
        message = f"{what} is already used at line {first.span().line}"
        self.findings.append(error("duplicate-value", field, message, "change or remove one of the two"))

    def dangling(self, field: Field, what: str, known: Collection[str]) -> None:
        hint = suggestion(field.text or "", known, f"declare it, or use {join(known, 'or')}" if known else "declare it")
        self.findings.append(error("dangling-reference", field, f"there is no {what} named {field.text}", hint))


Rule = Callable[[Field, Review], None]


def is_set(field: Field) -> bool:
    """False where Go sees no value: null, an empty string or an empty list."""
    return field.value not in _UNSET


def is_from(review: Review, first: str) -> bool:
    return review.version >= Version.of(first)


def fields(*whole: Rule, **by_key: Rule) -> Rule:
    """A struct: `whole` rules see the struct itself, and the others each see their key's value."""

    def check(field: Field, review: Review) -> None:
        if type(field.value) is dict:
            for key, value in field.value.items():
                if key in by_key and value is not None:
                    by_key[key](Field(value, field.origin, field, key), review)
            for rule in whole:
                rule(field, review)

    return check


def every(*rules: Rule) -> Rule:
    def check(field: Field, review: Review) -> None:
        for rule in rules:
            rule(field, review)

    return check


def each(*rules: Rule, unique: str | None = None) -> Rule:
    """A list. `unique` names the key that no two items may share; "" is the item itself."""

    def check(field: Field, review: Review) -> None:
        items = field.elements()
        for item in items:
            if item.value is not None:
                for rule in rules:
                    rule(item, review)
        if unique is not None and len(items) > 1:
            distinct((item[unique] if unique else item for item in items), review)

    return check


def distinct(values: Iterable[Field], review: Review) -> None:
    seen: dict[Any, Field] = {}
    for field in values:
        if type(field.value) in (str, int) and field.value != "":
            first = seen.setdefault(field.value, field)
            if first is not field:
                review.repeated(field, first, f"{field.key if isinstance(field.key, str) else 'value'} {field.value}")


def entries(keys: Problem | None = None, values: Rule | None = None) -> Rule:
    """A map."""

    def check(field: Field, review: Review) -> None:
        for key, entry in field.entries():
            if keys and (problem := keys(key)):
                review.invalid_key(entry, problem, "change the key")
            elif values and entry.value is not None:
                values(entry, review)

    return check


def since(first: str, rule: Rule, before: Rule | None = None) -> Rule:
    """`rule` from that Kubernetes version on, and `before` on older ones."""
    version = Version.of(first)

    def check(field: Field, review: Review) -> None:
        if review.version >= version:
            rule(field, review)
        elif before:
            before(field, review)

    return check


def needs(*keys: str) -> Rule:
    """These keys of a struct must be set and not empty."""

    def check(field: Field, review: Review) -> None:
        for key in keys:
            if field.value.get(key) in _UNSET:
                review.missing(field, key)

    return check


def one_key_of(*keys: str, required: bool = True) -> Rule:
    """At most one of these keys of a struct may be set; with `required`, exactly one."""

    def check(field: Field, review: Review) -> None:
        given = [key for key in field.value if key in keys and field.value[key] not in _UNSET]
        for key in given[1:]:
            review.forbidden(field[key], f"together with {given[0]}", f"keep either {given[0]} or {key}")
        if required and not given:
            review.missing(field, f"one of {join(keys, 'or')}")

    return check


def text(
    problem_of: Problem, hint: str = "change the value", may_be_empty: bool = True, or_number: bool = False
) -> Rule:
    """A string's syntax. Go cannot tell an empty string from an absent one, unless the field is a pointer."""

    def check(field: Field, review: Review) -> None:
        value = field.value
        if type(value) is str and (value or not may_be_empty) and (problem := problem_of(value)):
            review.invalid(
                field, f"is {value[:80]!r}, but {problem}", hint, unquoted(field, "integer") if or_number else None
            )

    return check


def matching(pattern: str, form: str) -> Problem:
    return lambda value: None if re.fullmatch(pattern, value) else f"must be {form}"


def one_of(*choices: str, may_be_empty: bool = True) -> Rule:
    def check(field: Field, review: Review) -> None:
        value = field.value
        if type(value) is str and value not in choices and (value or not may_be_empty):
            review.invalid(
                field,
                f"cannot be {value[:80]!r}",
                suggestion(value, choices),
                replaced(field, sole_slip(value, choices)),
            )

    return check


def number(least: int | None = None, most: int | None = None, zero_is_unset: bool = False) -> Rule:
    """An integer's range."""
    bounds = f"at most {most}" if least is None else f"at least {least}" if most is None else f"from {least} to {most}"

    def check(field: Field, review: Review) -> None:
        value = field.value
        if type(value) is not int or (zero_is_unset and value == 0):
            return
        if (least is not None and value < least) or (most is not None and value > most):
            review.invalid(field, f"must be {bounds}, not {value}", f"use a number that is {bounds}")

    return check


def amount(positive: bool = False) -> Rule:
    """A quantity that is not negative; with `positive`, not zero either."""
    bound = "above zero" if positive else "zero or more"

    def check(field: Field, review: Review) -> None:
        value = parse_quantity(field.value)
        if value is not None and (value <= 0 if positive else value < 0):
            review.invalid(field, f"must be {bound}, not {field.spelling}", f"use a quantity that is {bound}")

    return check


def at_most(count: int) -> Rule:
    """A list's length."""

    def check(field: Field, review: Review) -> None:
        if type(field.value) is list and len(field.value) > count:
            review.invalid(field, f"has {len(field.value)} items, above the limit of {count}", "remove some")

    return check


def each_string(rule: Rule) -> Rule:
    """A list of strings, in which Go reads a null as an empty one."""

    def check(field: Field, review: Review) -> None:
        for item in field.elements():
            rule(item if item.present else Field("", item.origin, field, item.key), review)

    return check


def each_text(problem_of: Problem, hint: str = "change the value") -> Rule:
    return each_string(text(problem_of, hint, may_be_empty=False))


def each_struct(rule: Rule) -> Rule:
    """A list in which a null is a struct with nothing set."""

    def check(field: Field, review: Review) -> None:
        for item in field.elements():
            rule(item if item.present else Field({}, item.origin, field, item.key), review)

    return check
