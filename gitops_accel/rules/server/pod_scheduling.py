"""Affinity, tolerations, spread and gates. The keys of node labels, and `nodeSelector`, have rules of their own."""

from gitops_accel.cluster.names import (
    dns_label_problem,
    dns_subdomain_problem,
    label_value_problem,
    qualified_name_problem,
)
from gitops_accel.core.field import Field
from gitops_accel.rules.server.common import LABEL_SELECTOR, LABEL_VALUE, QUALIFIED_NAME, values_suit_operator
from gitops_accel.rules.server.pod_parts import forbid, is_pod
from gitops_accel.rules.server.table import (
    Review,
    Rule,
    each,
    each_struct,
    each_text,
    every,
    fields,
    is_from,
    is_set,
    needs,
    number,
    one_of,
    since,
)

_REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
_PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"


def _one_value_with(*operators: str) -> Rule:
    def check(expression: Field, review: Review) -> None:
        operator, values = expression["operator"].value, expression["values"]
        if operator not in operators:
            return
        if not is_set(values):
            review.missing(expression, "values", when=f"with the operator {operator}")
        elif (count := len(values.elements())) > 1:
            review.invalid(values, f"must hold one value with the operator {operator}, not {count}", "keep one")

    return check


def _node_term(values: Rule) -> Rule:
    expression = fields(
        needs("key", "operator"),
        values_suit_operator,
        _one_value_with("Gt", "Lt"),
        operator=one_of("In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"),
        values=values,
    )
    by_field = fields(
        needs("key", "operator"),
        _one_value_with("In", "NotIn"),
        key=one_of("metadata.name"),
        operator=one_of("In", "NotIn"),
        values=each_text(dns_subdomain_problem),
    )
    return fields(matchExpressions=each(expression), matchFields=each(by_field))


def _selector_keys(term: Field) -> tuple[list[str], list[str]]:
    selector = term["labelSelector"]
    return list(selector["matchLabels"].mapping), [key.text or "" for key in selector.find("matchExpressions[].key")]


def _label_keys(term: Field, review: Review) -> None:
    if not term["labelSelector"].present:
        if not review.embedded:
            forbid(term, ("matchLabelKeys", "mismatchLabelKeys"), "without labelSelector", review, "add labelSelector")
        return
    labels, expressions = _selector_keys(term)
    opposed = term["mismatchLabelKeys"].texts
    # The server adds an expression for each of these keys that a Pod carries, then looks for repeats.
    carried = review.root["metadata"]["labels"].mapping if is_pod(review) else {}
    expressions += [key for key in term["matchLabelKeys"].texts if key in carried]
    for key in term["matchLabelKeys"].elements():
        if key.text in opposed:
            review.invalid(key, f"is {key.text}, which is in mismatchLabelKeys too", "keep it in one of the two")
        elif key.text in expressions and (labels + expressions).count(key.value) > 1:
            review.invalid(key, f"is {key.text}, which labelSelector selects already", "keep it in one of the two")


def _spread_keys_before_merging(constraint: Field, review: Review) -> None:
    labels, expressions = _selector_keys(constraint)
    if not constraint["labelSelector"].present:
        _label_keys(constraint, review)
    for key in constraint["matchLabelKeys"].elements():
        if key.text in labels + expressions:
            review.invalid(key, f"is {key.text}, which labelSelector selects already", "keep it in one of the two")


def _min_domains(constraint: Field, review: Review) -> None:
    if constraint["whenUnsatisfiable"].value == "ScheduleAnyway":
        forbid(constraint, ("minDomains",), "with ScheduleAnyway", review, "remove it, or use DoNotSchedule")


def _distinct_constraints(constraints: Field, review: Review) -> None:
    seen: dict[tuple[str, str], Field] = {}
    for constraint in constraints.elements():
        key, action = constraint["topologyKey"], constraint["whenUnsatisfiable"].text
        if key.text and action and (first := seen.setdefault((key.text, action), key)) is not key:
            review.repeated(key, first, f"topologyKey {key.text} with {action}")


def _toleration(toleration: Field, review: Review) -> None:
    operator, value = toleration["operator"], toleration["value"]
    compares = operator.value in ("Gt", "Lt") and is_from(review, "1.35")
    if operator.value == "Exists":
        if is_set(value):
            review.forbidden(value, "with the operator Exists", "remove value, or use the operator Equal")
    elif operator.value not in (None, "", "Equal") and not compares:
        _OPERATOR(operator, review)
    elif not is_set(toleration["key"]):
        review.missing(toleration, "key", "add key, or tolerate all taints with operator: Exists")
    elif not compares:
        LABEL_VALUE(value, review)
    if toleration["effect"].value in (None, "", "NoSchedule", "PreferNoSchedule"):
        forbid(toleration, ("tolerationSeconds",), "unless effect is NoExecute", review)


_OPERATOR = one_of("Equal", "Exists")
_WEIGHT = number(1, 100)
_KEYS = each_text(qualified_name_problem)
_POD_TERM = fields(
    needs("topologyKey"),
    since("1.31", fields(_label_keys, matchLabelKeys=_KEYS, mismatchLabelKeys=_KEYS)),
    topologyKey=QUALIFIED_NAME,
    labelSelector=LABEL_SELECTOR,
    namespaceSelector=LABEL_SELECTOR,
    namespaces=each_text(dns_label_problem),
)
_POD_AFFINITY = fields(
    **{_REQUIRED: each(_POD_TERM), _PREFERRED: each(fields(weight=_WEIGHT, podAffinityTerm=_POD_TERM))}
)
REQUIRED_TERM = _node_term(values=since("1.33", each_text(label_value_problem)))
_NODE_AFFINITY = fields(
    **{
        _REQUIRED: fields(needs("nodeSelectorTerms"), nodeSelectorTerms=each(REQUIRED_TERM)),
        _PREFERRED: each(fields(weight=_WEIGHT, preference=_node_term(values=every()))),
    }
)
_INCLUSION = since("1.26", one_of("Honor", "Ignore", may_be_empty=False))
_SPREAD = fields(
    needs("topologyKey", "whenUnsatisfiable"),
    since("1.27", fields(_min_domains, minDomains=number(1), matchLabelKeys=_KEYS, labelSelector=LABEL_SELECTOR)),
    since("1.34", _label_keys, before=since("1.27", _spread_keys_before_merging)),
    maxSkew=number(1),
    whenUnsatisfiable=one_of("DoNotSchedule", "ScheduleAnyway"),
    nodeAffinityPolicy=_INCLUSION,
    nodeTaintsPolicy=_INCLUSION,
)

TOLERATIONS = each_struct(
    fields(_toleration, key=QUALIFIED_NAME, effect=one_of("NoSchedule", "PreferNoSchedule", "NoExecute"))
)
SCHEDULING = fields(
    affinity=fields(nodeAffinity=_NODE_AFFINITY, podAffinity=_POD_AFFINITY, podAntiAffinity=_POD_AFFINITY),
    tolerations=TOLERATIONS,
    topologySpreadConstraints=every(each(_SPREAD), _distinct_constraints),
    schedulingGates=since("1.27", each(fields(needs("name"), name=QUALIFIED_NAME), unique="name")),
)
