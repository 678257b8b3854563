"""Requests, limits and claims. A container's resource names and device counts have rules of their own."""

import math

from gitops_accel.cluster.names import is_extended_resource, qualified_name_problem
from gitops_accel.cluster.quantity import Quantity, format_quantity, parse_quantity
from gitops_accel.core.field import Field
from gitops_accel.core.fix import limit_added
from gitops_accel.rules.device_amounts import stored_amount
from gitops_accel.rules.resource_names import name_problem
from gitops_accel.rules.server.common import DNS_LABEL, GIVEN_SUBDOMAIN, countable, whole_count
from gitops_accel.rules.server.pod_parts import containers_of, forbid, in_containers, is_pod, names_in
from gitops_accel.rules.server.table import (
    Review,
    amount,
    each,
    entries,
    every,
    fields,
    is_from,
    needs,
    one_key_of,
    since,
)

_HUGE = "hugepages-"
_NOT_NEGATIVE = amount()


def _amounts(field: Field) -> dict[str, Quantity]:
    return {name: value for name, entry in field.entries() if (value := stored_amount(entry)) is not None}


def _resource_list(field: Field, review: Review) -> None:
    for name, entry in field.entries():
        _NOT_NEGATIVE(entry, review)
        if is_extended_resource(name):
            countable(entry, review)
        if name.startswith(_HUGE) and "/" not in name and not name_problem(name) and is_from(review, "1.22"):
            size, value = parse_quantity(name.removeprefix(_HUGE)), stored_amount(entry) or 0
            if not size or size < 0 or size % 1:
                review.invalid_key(entry, "does not end in a page size", "write it like hugepages-2Mi")
            elif 0 < value < 2**63 and math.ceil(value) % size:
                hint = f"use a multiple of {name.removeprefix(_HUGE)}"
                review.invalid(entry, f"is {entry.spelling}, which is not a whole number of pages", hint)


def _huge_pages_have_company(field: Field, names: list[str], review: Review) -> None:
    if any(name.startswith(_HUGE) for name in names) and "cpu" not in names and "memory" not in names:
        review.missing(field, "cpu or memory", "add an amount of cpu or memory", "beside huge pages")


def _requests_fit_limits(resources: Field, review: Review) -> None:
    requests, limits = resources["requests"], resources["limits"]
    for name, request in requests.entries():
        requested, is_huge = stored_amount(request), name.startswith(_HUGE)
        if requested is None or requested < 0 or is_extended_resource(name):
            continue
        limit = limits[name]
        if name not in limits:
            if is_huge and not review.embedded:
                hint = f"add {name}: {request.spelling} under limits"
                review.missing(resources, "limits", hint, f"for {name}, which cannot be overcommitted")
                review.findings[-1] = review.findings[-1].fixed_by(limit_added(request))
        elif (limited := stored_amount(limit)) is not None and limited >= 0:
            if is_huge and requested != limited:
                problem = f"is {request.spelling}, but must equal its limit of {limit.spelling}"
                review.invalid(request, problem, "make them equal, or give the limit alone")
            elif requested > limited:
                problem = f"is {request.spelling}, above its limit of {limit.spelling}"
                review.invalid(request, problem, "lower the request or raise the limit")


def _container_huge_pages(resources: Field, review: Review) -> None:
    if not review.embedded:
        names = [*resources["requests"].mapping, *resources["limits"].mapping, *review.defaulted]
        _huge_pages_have_company(resources, names, review)


def _overhead(field: Field, review: Review) -> None:
    _huge_pages_have_company(field, list(field.mapping), review)
    for name, entry in field.entries():
        if is_extended_resource(name) and (stored_amount(entry) or 0) % 1:
            whole_count(entry, review)


def _claims_are_declared(spec: Field, review: Review) -> None:
    if not in_containers(spec, "resources", "claims"):
        return
    declared = names_in(spec["resourceClaims"])
    for container in containers_of(spec):
        earlier: list[Field] = []
        for claim in container["resources"]["claims"].elements():
            name, request = claim["name"], claim["request"].text
            if not name.text:
                continue
            if name.text not in declared and not review.embedded:
                review.dangling(name, "entry of resourceClaims", declared)
            for other in earlier:
                if other["name"].text == name.text and (not request or other["request"].text in (None, "", request)):
                    review.repeated(name, other["name"], f"claim {name.text}")
                    break
            earlier.append(claim)


def _total(spec: Field, name: str, sides: tuple[str, ...]) -> Quantity | None:
    """The most that the containers need at one time, each counted by the first of `sides` that it sets."""

    def need(container: Field) -> Quantity | None:
        lists = (container["resources"][side] for side in sides)
        return next((stored_amount(amounts[name]) for amounts in lists if name in amounts), None)

    if all(need(container) is None for container in containers_of(spec)):
        return None
    running: Quantity = 0
    peak: Quantity = 0
    for container in spec["initContainers"].elements():
        peak = max(peak, running + (need(container) or 0))
        if container["restartPolicy"].value == "Always":
            running += need(container) or 0
    return max(peak, running + sum(need(container) or 0 for container in spec["containers"].elements()))


def _pod_level(spec: Field, review: Review) -> None:
    resources = spec["resources"]
    if not resources.present:
        return
    forbid(resources, ("claims",), "for the pod as a whole", review, "move it to a container")
    requests, limits = _amounts(resources["requests"]), _amounts(resources["limits"])
    names = [*requests, *limits]
    # A Pod's requests default to its limits, and the pod's own to the sum of its containers'.
    defaults = is_pod(review)
    sides = ("requests", "limits") if defaults else ("requests",)
    inherited = [name for name in ("cpu", "memory") if defaults and _total(spec, name, sides) is not None]
    _huge_pages_have_company(resources, names + inherited, review)
    for name in dict.fromkeys(names):
        bounds = [("requests", _total(spec, name, sides))] if name in requests else []
        if name in limits:
            if name.startswith(_HUGE):
                bounds.append(("limits", _total(spec, name, ("limits",))))
            elif defaults and name not in requests:
                bounds.append(("limits", _total(spec, name, sides)))
            each_limit = (_amounts(item["resources"]["limits"]).get(name) for item in spec["containers"].elements())
            bounds += [("limits", limit) for limit in each_limit]
        for side, needed in bounds:
            field = resources[side][name]
            if needed is not None and 0 <= (stored_amount(field) or 0) < needed:
                shown = format_quantity(needed, name)
                review.invalid(field, f"is {field.spelling}, but the containers take {shown}", f"raise it to {shown}")
                break


def _pod_level_name_problem(name: str) -> str | None:
    if name in ("cpu", "memory") or name.startswith(_HUGE):
        return qualified_name_problem(name)
    return "must be cpu, memory or hugepages-*: other resources belong in a container"


_POD_LEVEL_LIST = every(entries(_pod_level_name_problem), _resource_list)
_POD_CLAIM = fields(
    needs("name"),
    one_key_of("resourceClaimName", "resourceClaimTemplateName"),
    name=DNS_LABEL,
    resourceClaimName=GIVEN_SUBDOMAIN,
    resourceClaimTemplateName=GIVEN_SUBDOMAIN,
)

CONTAINER_RESOURCES = fields(
    _requests_fit_limits,
    _container_huge_pages,
    requests=_resource_list,
    limits=_resource_list,
    claims=since("1.34", each(fields(needs("name"), request=DNS_LABEL))),
)
POD_RESOURCES = every(
    fields(overhead=every(entries(name_problem), _resource_list, _overhead)),
    since(
        "1.34",
        fields(
            _claims_are_declared,
            _pod_level,
            resources=fields(_requests_fit_limits, requests=_POD_LEVEL_LIST, limits=_POD_LEVEL_LIST),
            resourceClaims=each(_POD_CLAIM, unique="name"),
        ),
    ),
)
