"""What single containers ask for, which is what device plugins and extenders look at."""

from collections.abc import Iterable
from typing import NamedTuple

from gitops_accel.cluster.quantity import parse_quantity
from gitops_accel.core.field import Field


class Amount(NamedTuple):
    number: int
    field: Field


def container_amounts(containers: Iterable[Field], resource: str) -> list[Amount]:
    """One for each container that asks for a whole number of a device: its request, or else its limit."""
    found = []
    for container in containers:
        request = container["resources"]["requests"][resource]
        field = request if request.present else container["resources"]["limits"][resource]
        number = parse_quantity(field.value)
        if number is not None and number > 0 and number == int(number):
            found.append(Amount(int(number), field))
    return found
