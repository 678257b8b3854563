"""Devices are counted in whole units, and are never overcommitted."""

import math
from collections.abc import Iterator
from fractions import Fraction

from gitops_accel.cluster.names import is_extended_resource
from gitops_accel.cluster.quantity import Quantity, parse_quantity
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error
from gitops_accel.core.fix import limit_added
from gitops_accel.core.objects import Workload
from gitops_accel.rules.resource_names import misspelling, name_problem

checks = Checks()


def stored_amount(field: Field) -> Quantity | None:
    """An entry of a resource list as the server keeps it: null is zero, and thousandths are rounded up."""
    value = parse_quantity(field.value) if field.present else 0
    if value is None or isinstance(value, int):
        return value
    return Fraction(math.ceil(abs(value) * 1000), 1000 if value > 0 else -1000)


@checks.workload
def device_amounts(workload: Workload, context: Context) -> Iterator[Finding]:
    for name, field, container in workload.requests():
        if not is_extended_resource(name) or name_problem(name):
            continue
        request, limit = container["resources"]["requests"][name], container["resources"]["limits"][name]
        requested = stored_amount(request) if name in container["resources"]["requests"] else None
        # In a patch, a null removes the entry.
        limited = stored_amount(limit) if limit.present or not workload.owner.partial else None
        fractions = [side for side, amount in ((limit, limited), (request, requested)) if amount and amount % 1]
        if fractions:
            message = f"{name} is {fractions[0].spelling}, but devices are counted in whole units"
            hint = "ask for a whole number; to share a device, have its plugin advertise slices"
            yield error("fractional-device", fractions[0], message, hint)
        elif requested is not None and name not in container["resources"]["limits"]:
            # A slip in one of the two names is reported as that.
            limits = {_intended(other, context) for other in container["resources"]["limits"].mapping}
            if _intended(name, context) not in limits and not workload.owner.partial:
                hint = f"add {name}: {request.spelling} under limits"
                found = error("request-unlike-limit", field.key_span(), f"{name} has a request but no limit", hint)
                yield found.fixed_by(limit_added(request) if _intended(name, context) == name else None)
        elif requested is not None and limited is not None and requested != limited:
            message = f"the request for {name} is {request.spelling}, but its limit is {limit.spelling}"
            yield error("request-unlike-limit", request, message, "make them equal, or give the limit alone")


def _intended(name: str, context: Context) -> str:
    meant = misspelling(name, context)
    return meant[0] if meant and meant[1] == "error" else name
