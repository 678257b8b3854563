"""ResourceQuotas and LimitRanges."""

from fractions import Fraction
from itertools import combinations

from gitops_accel.cluster.names import is_extended_resource, qualified_name_problem
from gitops_accel.core.field import Field
from gitops_accel.core.wording import join, suggestion
from gitops_accel.rules.device_amounts import stored_amount
from gitops_accel.rules.resource_names import NATIVE, name_problem
from gitops_accel.rules.server.common import values_suit_operator, whole_count
from gitops_accel.rules.server.table import Review, Rule, amount, each, entries, every, fields, is_from, needs, one_of

_POD_COMPUTE = ("cpu", "memory", "requests.cpu", "requests.memory", "limits.cpu", "limits.memory")
_COUNTS = (
    "pods",
    "services",
    "services.nodeports",
    "services.loadbalancers",
    "secrets",
    "configmaps",
    "persistentvolumeclaims",
    "replicationcontrollers",
    "resourcequotas",
)
_QUOTA_NAMES = (
    *_POD_COMPUTE,
    *_COUNTS,
    "requests.storage",
    "ephemeral-storage",
    "requests.ephemeral-storage",
    "limits.ephemeral-storage",
)
_HUGE_PAGES = ("hugepages-", "requests.hugepages-")
# Each scope, with those of the standard names that it can limit.
_SCOPES = {
    "Terminating": ("pods", *_POD_COMPUTE),
    "NotTerminating": ("pods", *_POD_COMPUTE),
    "BestEffort": ("pods",),
    "NotBestEffort": ("pods", *_POD_COMPUTE),
    "PriorityClass": ("pods", *_POD_COMPUTE),
    "CrossNamespacePodAffinity": ("pods", *_POD_COMPUTE),
    "VolumeAttributesClass": ("persistentvolumeclaims", "requests.storage"),
}
_SCOPES_WITH_VALUES = ("PriorityClass", "VolumeAttributesClass")
_OPERATORS = ("In", "NotIn", "Exists", "DoesNotExist")
_LIMIT_TYPES = ("Container", "Pod", "PersistentVolumeClaim")
# Each must be at most the next.
_BOUNDS = ("min", "defaultRequest", "default", "max")
_LIMIT_MAPS = (*_BOUNDS, "maxLimitRequestRatio")


def _stored(entry: Field) -> Fraction:
    return Fraction(stored_amount(entry) or 0)


def _check_name(entry: Field, standard: tuple[str, ...], review: Review) -> None:
    name = str(entry.key)
    if problem := qualified_name_problem(name):
        review.invalid_key(entry, problem, "write it as name or example.com/name")
    elif "/" not in name and name not in standard and not name.startswith(_HUGE_PAGES):
        hint = suggestion(name, standard, "use a name such as requests.cpu, or give it a domain")
        review.invalid_key(entry, "is not a standard name here, and has no domain", hint)


def _hard(hard: Field, review: Review) -> None:
    for name, entry in hard.entries():
        _check_name(entry, _QUOTA_NAMES, review)
        if name in _COUNTS or (is_extended_resource(name) and not name_problem(name)):
            whole_count(entry, review)


def _check_scopes(scopes: list[Field], hard: Field, review: Review) -> None:
    known = [name for name in _SCOPES if name != "VolumeAttributesClass" or is_from(review, "1.33")]
    seen = set()
    for scope in scopes:
        name = scope.text or ""
        if name not in known:
            review.invalid(scope, f"cannot be {name[:80]!r}", suggestion(name, known))
            continue
        opposite = name.removeprefix("Not") if name.startswith("Not") else f"Not{name}"
        standard = (key for key in hard.mapping if key in _QUOTA_NAMES or key.startswith(_HUGE_PAGES))
        if opposite in seen:
            review.forbidden(scope, f"to be {name} together with {opposite}", "keep one of the two scopes")
        elif name not in seen and (outside := [key for key in standard if key not in _SCOPES[name]]):
            hint = f"move {join(outside)} to a ResourceQuota without this scope"
            review.forbidden(hard[outside[0]], f"with the scope {name}", hint)
        seen.add(name)


def _scopes(spec: Field, review: Review) -> None:
    _check_scopes(spec["scopes"].elements(), spec["hard"], review)
    _check_scopes(spec.find("scopeSelector.matchExpressions[].scopeName"), spec["hard"], review)


def _operator_suits_scope(expression: Field, review: Review) -> None:
    scope, operator = expression["scopeName"].text, expression["operator"]
    if scope in _SCOPES and scope not in _SCOPES_WITH_VALUES and operator.text in set(_OPERATORS) - {"Exists"}:
        review.invalid(operator, f"must be Exists with the scope {scope}", "use Exists, with no values")
    else:
        values_suit_operator(expression, review)


def _limit_type(field: Field, review: Review) -> None:
    name = field.text or ""
    if name and name not in _LIMIT_TYPES and ("/" not in name or qualified_name_problem(name)):
        review.invalid(field, f"cannot be {name[:80]!r}", suggestion(name, _LIMIT_TYPES))


def _check_bounds(limit: Field, name: str, review: Review) -> None:
    given = {bound: limit[bound][name] for bound in _BOUNDS if name in limit[bound]}
    for (_, lower), (bound, upper) in combinations(given.items(), 2):
        if _stored(lower) > _stored(upper):
            problem = f"is {lower.spelling}, above the {bound} of {upper.spelling}"
            review.invalid(lower, problem, f"keep the order {' <= '.join(_BOUNDS)}")
            return
    ratio = limit["maxLimitRequestRatio"][name]
    if name in limit["maxLimitRequestRatio"]:
        least = _stored(given["min"]) if "min" in given else 0
        if _stored(ratio) < 1:
            review.invalid(ratio, f"must be at least 1, not {ratio.spelling}", "use a ratio of 1 or more")
        elif least and "max" in given and _stored(ratio) > (most := _stored(given["max"]) / least):
            review.invalid(ratio, f"is {ratio.spelling}, above max / min = {most}", "lower it, or widen min and max")
    # A container's default limit is its max, unless it has one of its own.
    default = given.get("default") or (given.get("max") if limit["type"].text == "Container" else None)
    request = given.get("defaultRequest")
    is_exact = name.startswith("hugepages-") or ("/" in name and "kubernetes.io/" not in name)
    if is_exact and default and request and _stored(default) != _stored(request):
        problem = (
            f"is {request.spelling}, but must equal the default limit, which {default.dotted} makes {default.spelling}"
        )
        review.invalid(request, problem, f"set default and defaultRequest to the same amount of {name}")


def _limit(limit: Field, review: Review) -> None:
    limit_type = limit["type"].text
    if limit_type == "Pod" and (defaults := [key for key in ("default", "defaultRequest") if limit[key].mapping]):
        for key in defaults:
            review.forbidden(limit[key], "with the type Pod", "move it to a limit of the type Container")
        return
    if limit_type == "PersistentVolumeClaim" and "storage" not in limit["min"] and "storage" not in limit["max"]:
        review.missing(limit, "min.storage or max.storage", when="with the type PersistentVolumeClaim")
    names: dict[str, None] = {}
    for key in _LIMIT_MAPS:
        for name, entry in limit[key].entries():
            names[name] = None
            if limit_type not in ("Pod", "Container"):
                _check_name(entry, (*_QUOTA_NAMES, "storage"), review)
            elif problem := name_problem(name) or qualified_name_problem(name):
                review.invalid_key(entry, problem, suggestion(name, NATIVE, "name the resource as a container does"))
    for name in names:
        _check_bounds(limit, name, review)


KINDS: dict[str, Rule] = {
    "ResourceQuota": fields(
        spec=fields(
            _scopes,
            hard=every(_hard, entries(values=amount())),
            scopeSelector=fields(
                matchExpressions=each(fields(needs("operator"), _operator_suits_scope, operator=one_of(*_OPERATORS)))
            ),
        )
    ),
    "LimitRange": fields(spec=fields(limits=each(fields(needs("type"), _limit, type=_limit_type), unique="type"))),
}
