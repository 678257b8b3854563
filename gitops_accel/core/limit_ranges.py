"""The requests and limits that a namespace's LimitRanges give to a container that states none."""

import os.path
from functools import lru_cache
from typing import NamedTuple

from gitops_accel.cluster.demand import Amounts, stored
from gitops_accel.cluster.model import EMPTY
from gitops_accel.cluster.quantity import Quantity, parse_quantity
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject


class Defaults(NamedTuple):
    requests: Amounts = EMPTY
    limits: Amounts = EMPTY
    # True where LimitRanges disagree. Any one of them may win, and these are the least amounts.
    disputed: bool = False


NO_DEFAULTS = Defaults()


def defaults_for(owner: KubeObject, context: Context) -> Defaults:
    return _by_namespace(context).get(_namespace(owner), NO_DEFAULTS)


def _namespace(item: KubeObject) -> tuple[str | None, str]:
    """Objects that state no namespace are taken to share one only within a folder."""
    return item.namespace, "" if item.namespace else os.path.dirname(item.path)


@lru_cache(maxsize=1)
def _by_namespace(context: Context) -> dict[tuple[str | None, str], Defaults]:
    entries: dict[tuple[str | None, str], list[Field]] = {}
    for item in context.of_kind("LimitRange"):
        own = (entry for entry in item.root.find("spec.limits[]") if entry["type"].text == "Container")
        entries.setdefault(_namespace(item), []).extend(own)
    return {namespace: _defaults(found) for namespace, found in entries.items()}


def _defaults(entries: list[Field]) -> Defaults:
    """The API server fills in `default` from `max`, and `defaultRequest` from `default`, else from `min`."""
    requests = _offers(entries, ("min", "max", "default", "defaultRequest"))
    limits = _offers(entries, ("max", "default"))
    return Defaults(
        {name: min(amounts) for name, amounts in requests.items()},
        {name: min(amounts) for name, amounts in limits.items()},
        any(len(amounts) > 1 for amounts in requests.values()),
    )


def _offers(entries: list[Field], keys: tuple[str, ...]) -> dict[str, set[Quantity]]:
    """Within an entry, a later key wins."""
    offers: dict[str, set[Quantity]] = {}
    for entry in entries:
        for name, value in {name: value for key in keys for name, value in entry[key].mapping.items()}.items():
            if (amount := parse_quantity(value)) is not None:
                offers.setdefault(name, set()).add(stored(amount))
    return offers
