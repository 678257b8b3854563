"""What Kueue's webhook and the CEL rules of its CRDs refuse."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from gitops_accel.addons.kueue import CLUSTER_QUEUE, FACTS, FLAVOR
from gitops_accel.cluster.names import label_value_problem, qualified_name_problem
from gitops_accel.cluster.quantity import parse_quantity
from gitops_accel.cluster.taints import EFFECTS
from gitops_accel.core.field import Field, Span
from gitops_accel.core.finding import Finding, error
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.wording import join, suggestion

_RULE = "kueue-object-refused"
_LIMITS = ("borrowingLimit", "lendingLimit")


def check(item: KubeObject) -> Iterator[Finding]:
    spec = item.root["spec"]
    if item.group_kind == FLAVOR:
        yield from _flavor(spec)
        return
    weight = spec.at("fairSharing.weight")
    if (amount := parse_quantity(weight.value)) and amount <= Fraction(1, 10**9):
        yield error(_RULE, weight, f"the weight {weight.spelling} is too low", "use 0, or a weight above 1n")
    if item.group_kind == CLUSTER_QUEUE:
        yield from _groups(spec)
        yield from _quotas(spec, "cohort" if item.api_version.endswith("v1beta1") else "cohortName")
        yield from _policies(spec)
        yield from _selector(spec["namespaceSelector"])


def _syntax(text: str | None, at: Field | Span, problem_of: Callable[[str], str | None]) -> Iterator[Finding]:
    if text is not None and (problem := problem_of(text)):
        yield error(_RULE, at, f"{text!r} {problem}", "correct its spelling")


def _groups(spec: Field) -> Iterator[Finding]:
    resources, flavors = spec.find("resourceGroups[].coveredResources[]"), spec.find("resourceGroups[].flavors[].name")
    for noun, fields in (("resource", resources), ("flavor", flavors)):
        first: dict[str, Field] = {}
        for field in fields:
            if field.text and first.setdefault(field.text, field) is not field:
                hint = f"a {noun} belongs to one group, so merge the groups or remove the repeat"
                yield error(_RULE, field, f"the {noun} {field.text} is in this ClusterQueue twice", hint)
        if len(fields) > (most := FACTS["most"][f"{noun}s"]):
            yield error(_RULE, fields[most], f"a ClusterQueue takes at most {most} {noun}s", "split the queue")
    for field in resources:
        yield from _syntax(field.text, field, qualified_name_problem)
    for group in spec["resourceGroups"].elements():
        if len(group.find("flavors[].resources[]")) > (most := FACTS["most"]["pairsInGroup"]):
            yield error(_RULE, group["flavors"], f"a group takes at most {most} quotas", "split the group")
        for flavor in group["flavors"].elements():
            yield from _same_resources(flavor, group["coveredResources"].texts)


def _same_resources(flavor: Field, covered: list[str]) -> Iterator[Finding]:
    names = [quota["name"] for quota in flavor["resources"].elements()]
    listed = [name.text for name in names]
    if not covered or not names or None in listed or listed == covered:
        return
    stray = next((name for name, wanted in zip(names, [*covered, None], strict=False) if name.text != wanted), None)
    yield error(
        _RULE,
        stray or flavor["resources"],
        f"flavor {flavor['name'].spelling} lists {join(listed)}, but its group covers {join(covered)}",
        "list exactly the group's coveredResources, in the same order",
    )


def _quotas(spec: Field, cohort_key: str) -> Iterator[Finding]:
    # The other version's key draws a finding of its own.
    has_cohort = bool(spec["cohort"].value or spec["cohortName"].value)
    for quota in spec.find("resourceGroups[].flavors[].resources[]"):
        amounts = {key: parse_quantity(quota[key].value) for key in ("nominalQuota", *_LIMITS)}
        nominal = amounts["nominalQuota"]
        for key, amount in amounts.items():
            if amount is None:
                continue
            if amount < 0:
                yield error(_RULE, quota[key], f"{key} is negative", "use 0 or more")
            elif key in _LIMITS and not has_cohort:
                hint = f"set spec.{cohort_key}, or remove the limit"
                yield error(_RULE, quota[key].key_span(), f"{key} needs a cohort, and this queue has none", hint)
            elif key == "lendingLimit" and nominal is not None and amount > nominal >= 0:
                hint = f"lend at most {quota['nominalQuota'].spelling}"
                yield error(_RULE, quota[key], "lendingLimit is above nominalQuota", hint)


def _policies(spec: Field) -> Iterator[Finding]:
    policy = spec.at("preemption.borrowWithinCohort.policy")
    if policy.text == "LowerPriority" and spec.at("preemption.reclaimWithinCohort").value in (None, "Never"):
        hint = "set preemption.reclaimWithinCohort to LowerPriority or Any"
        yield error(_RULE, policy, "this queue preempts to borrow, but never to reclaim", hint)
    search = spec["flavorFungibility"]
    goes_on = search["whenCanBorrow"].text == (search["whenCanPreempt"].text or "TryNextFlavor") == "TryNextFlavor"
    if search["preference"].present and not goes_on:
        message = "preference needs whenCanBorrow and whenCanPreempt to be TryNextFlavor"
        yield error(_RULE, search["preference"].key_span(), message, "set both, or remove preference")
    flavors = [name.spelling for name in spec.find("resourceGroups[].flavors[].name")]
    for name in spec.find("admissionChecksStrategy.admissionChecks[].onFlavors[]"):
        if name.text and flavors and name.text not in flavors:
            yield error(_RULE, name, f"this ClusterQueue has no flavor {name.text}", suggestion(name.text, flavors))


def _labels(labels: Field) -> Iterator[Finding]:
    for key, value in labels.entries():
        if qualified_name_problem(str(key)):
            yield from _syntax(str(key), value.key_span(), qualified_name_problem)
        yield from _syntax(value.text, value, label_value_problem)


def _selector(selector: Field) -> Iterator[Finding]:
    yield from _labels(selector["matchLabels"])
    needs_values = {"In": True, "NotIn": True, "Exists": False, "DoesNotExist": False}
    for expression in selector["matchExpressions"].elements():
        operator = expression["operator"]
        if operator.text is None:
            continue
        if operator.text not in needs_values:
            yield error(_RULE, operator, f"{operator.text} is not an operator", suggestion(operator.text, needs_values))
        elif (needed := needs_values[operator.text]) != bool(expression["values"].value):
            message = f"{operator.text} {'needs' if needed else 'takes no'} values"
            yield error(_RULE, operator, message, f"{'add' if needed else 'remove'} them, or change the operator")


def _flavor(spec: Field) -> Iterator[Finding]:
    yield from _labels(spec["nodeLabels"])
    if spec["topologyName"].text and not spec["nodeLabels"].value:
        yield error(_RULE, spec["topologyName"], "a flavor with a topology needs a node label", "add spec.nodeLabels")
    for item in (*spec["nodeTaints"].elements(), *spec["tolerations"].elements()):
        yield from _syntax(item["key"].text or None, item["key"], qualified_name_problem)
        yield from _syntax(item["value"].text, item["value"], label_value_problem)
        if (effect := item["effect"].text) and effect not in EFFECTS:
            yield error(_RULE, item["effect"], f"{effect} is not an effect", suggestion(effect, EFFECTS))
    first: dict[tuple[str, str], Field] = {}
    for taint in spec["nodeTaints"].elements():
        key, effect = taint["key"].text, taint["effect"].text
        if key and effect and first.setdefault((key, effect), taint) is not taint:
            yield error(_RULE, taint["key"], f"the taint {key}:{effect} is repeated", "list it once")
    for toleration in spec["tolerations"].elements():
        yield from _toleration(toleration)


def _toleration(item: Field) -> Iterator[Finding]:
    operator = item["operator"].text or "Equal"
    if operator not in ("Equal", "Exists"):
        yield error(_RULE, item["operator"], f"{operator} is not an operator", "use Equal or Exists")
    elif operator == "Exists" and item["value"].text:
        yield error(_RULE, item["value"], "a toleration with Exists takes no value", "remove it, or use Equal")
    elif operator == "Equal" and item.mapping and not item["key"].value:
        yield error(_RULE, item, "a toleration without a key needs operator: Exists", "set one of the two")
    if item["tolerationSeconds"].present and item["effect"].text != "NoExecute":
        message = "tolerationSeconds needs effect: NoExecute"
        yield error(_RULE, item["tolerationSeconds"].key_span(), message, "set that effect, or remove the seconds")
