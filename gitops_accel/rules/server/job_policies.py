"""When a Job has failed or succeeded: podFailurePolicy and successPolicy. Both rules take the Job's spec."""

import re

from gitops_accel.core.field import Field
from gitops_accel.rules.server.common import NOT_NEGATIVE, QUALIFIED_NAME
from gitops_accel.rules.server.table import Review, at_most, each, every, fields, needs, one_key_of, one_of

_MOST_RULES = 20
_MOST_INDEX_CHARACTERS = 64 * 1024


def _exit_codes(requirement: Field, review: Review) -> None:
    values = requirement["values"]
    codes = [item.integer or 0 for item in values.elements()]
    if requirement["operator"].text == "In" and 0 in codes:
        review.invalid(values[codes.index(0)], "cannot be 0 with the operator In", "remove it: 0 is success")
    if codes != sorted(codes):
        review.invalid(values, "must be in rising order", "sort the exit codes")


_FAILURE_RULES = every(
    at_most(_MOST_RULES),
    each(
        fields(
            needs("action"),
            one_key_of("onExitCodes", "onPodConditions"),
            action=one_of("FailJob", "FailIndex", "Ignore", "Count"),
            onExitCodes=fields(
                needs("operator", "values"),
                _exit_codes,
                operator=one_of("In", "NotIn"),
                values=every(at_most(255), each(unique="")),
            ),
            onPodConditions=every(
                at_most(_MOST_RULES),
                each(fields(needs("type"), type=QUALIFIED_NAME, status=one_of("True", "False", "Unknown"))),
            ),
        )
    ),
)


def failure_policy(spec: Field, review: Review) -> None:
    policy, pod = spec["podFailurePolicy"], spec.at("template.spec")
    if not policy.present:
        return
    _FAILURE_RULES(policy["rules"], review)
    names = [name.text for name in pod.find("containers[].name") + pod.find("initContainers[].name") if name.text]
    for name in policy.find("rules[].onExitCodes.containerName"):
        if names and name.text not in names:
            review.dangling(name, "container", names)
    if not spec["backoffLimitPerIndex"].present and any(a.text == "FailIndex" for a in policy.find("rules[].action")):
        review.missing(spec, "backoffLimitPerIndex", when="for the action FailIndex")
    if pod["restartPolicy"].text == "OnFailure":
        review.invalid(pod["restartPolicy"], "must be Never in a Job with a podFailurePolicy", "use Never")
    if spec["podReplacementPolicy"].text == "TerminatingOrFailed":
        review.invalid(spec["podReplacementPolicy"], "must be Failed in a Job with a podFailurePolicy", "use Failed")


def _count_indexes(field: Field, completions: int, review: Review) -> int | None:
    """None if the list is invalid."""
    text, hint = field.text or "", "write rising indexes and ranges, such as 0,2-4"
    if len(text) > _MOST_INDEX_CHARACTERS:
        review.invalid(field, f"is longer than {_MOST_INDEX_CHARACTERS} characters", "use ranges")
        return None
    count, last = 0, -1
    for part in text.split(",") if text else ():
        match = re.fullmatch(r"\+?([0-9]{1,18})(?:-\+?([0-9]{1,18}))?", part)
        if not match:
            review.invalid(field, f"has {part[:80]!r}, which is neither an index nor a range", hint)
            return None
        first, final = int(match[1]), int(match[2] or match[1])
        if first <= last or (match[2] and final <= first):
            review.invalid(field, f"does not rise at {part}", hint)
            return None
        if final >= completions:
            review.invalid(field, f"has the index {final}, but completions is {completions}", "count indexes from 0")
            return None
        count, last = count + final - first + 1, final
    return count


def _success_rule(rule: Field, completions: int, review: Review) -> None:
    indexes, count = rule["succeededIndexes"], rule["succeededCount"]
    if not indexes.present and not count.present:
        review.missing(rule, "succeededIndexes or succeededCount")
    most = _count_indexes(indexes, completions, review) if indexes.present else completions
    NOT_NEGATIVE(count, review)
    if most is not None and (count.integer or 0) > most:
        limit = "the number of succeededIndexes" if indexes.present else "completions"
        review.invalid(count, f"must be at most {limit}, {most}, not {count.value}", "lower it")


def success_policy(spec: Field, completions: int | None, review: Review) -> None:
    policy = spec["successPolicy"]
    fields(needs("rules"), rules=at_most(_MOST_RULES))(policy, review)
    if completions is not None and completions >= 0:
        for rule in policy["rules"].elements():
            _success_rule(rule, completions, review)
