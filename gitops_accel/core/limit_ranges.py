"""The requests and limits that a namespace's LimitRanges give to a container that states none."""

import os.path
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from gitops_accel.cluster.demand import Amounts, stored
from gitops_accel.cluster.model import EMPTY
from gitops_accel.cluster.quantity import Quantity, parse_quantity
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.groups import in_namespace_of
from gitops_accel.core.objects import KubeObject


class Defaults(NamedTuple):
    requests: Amounts = EMPTY
    limits: Amounts = EMPTY
    # True where LimitRanges disagree. Any one of them may win, and these are the least amounts.
    disputed: bool = False


NO_DEFAULTS = Defaults()


class Written(NamedTuple):
    """Defaults, with their amounts as the LimitRanges have them."""

    requests: dict[str, Any]
    limits: dict[str, Any]

    def fill(self, resources: Mapping[str, Any]) -> dict[str, Any]:
        """A container's `resources` as admitted. Its own limit stands in for its request before any default does."""
        requests, limits = _amounts(resources, "limits", "requests"), _amounts(resources, "limits")
        return {"limits": self.limits | limits, "requests": self.requests | requests}


def entry_defaults(entry: Mapping[str, Any]) -> Written:
    """The API server fills in `default` from `max`, and `defaultRequest` from `default`, else from `min`."""
    return Written(_amounts(entry, "min", "max", "default", "defaultRequest"), _amounts(entry, "max", "default"))


def written_defaults(ranges: Iterable[KubeObject]) -> Written:
    """The first to give an amount wins."""
    found = Written({}, {})
    for entry in (entry for item in ranges for entry in entries_of(item, "Container")):
        more = entry_defaults(entry.mapping)
        found = Written(more.requests | found.requests, more.limits | found.limits)
    return found


def entries_of(limit_range: KubeObject, kind: str) -> list[Field]:
    return [entry for entry in limit_range.root.find("spec.limits[]") if entry["type"].text == kind]


def ranges_over(owner: KubeObject, context: Context) -> list[tuple[KubeObject, bool]]:
    """The LimitRanges that may be in its namespace, each with whether that is certain."""
    return _ranges(context).over(owner) if context.of_kind("LimitRange") else []


def defaults_for(owner: KubeObject, context: Context) -> Defaults:
    known = _by_namespace(context)
    return known.get(_namespace(owner), NO_DEFAULTS) if known else NO_DEFAULTS


class _Ranges:
    def __init__(self, ranges: list[KubeObject]) -> None:
        self._ranges = ranges
        self._in_folder: dict[str, list[int]] = {}
        self._in_namespace: dict[str | None, list[int]] = {}
        self._found: dict[tuple[str | None, str | None], list[tuple[KubeObject, bool]]] = {}
        for index, item in enumerate(ranges):
            self._in_folder.setdefault(os.path.dirname(item.path), []).append(index)
            if item.namespace:
                self._in_namespace.setdefault(item.namespace, []).append(index)

    def over(self, owner: KubeObject) -> list[tuple[KubeObject, bool]]:
        folder = os.path.dirname(owner.path)
        key = owner.namespace, folder if folder in self._in_folder else None
        if key not in self._found:
            near = {*self._in_folder.get(folder, ()), *self._in_namespace.get(owner.namespace, ())}
            self._found[key] = in_namespace_of(owner, [self._ranges[index] for index in sorted(near)])
        return self._found[key]


@lru_cache(maxsize=1)
def _ranges(context: Context) -> _Ranges:
    return _Ranges(context.of_kind("LimitRange"))


def _amounts(holder: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    """A later key wins."""
    return {name: value for key in keys if type(holder.get(key)) is dict for name, value in holder[key].items()}


def _namespace(item: KubeObject) -> tuple[str | None, str]:
    """Objects that state no namespace are taken to share one only within a folder."""
    return item.namespace, "" if item.namespace else os.path.dirname(item.path)


@lru_cache(maxsize=1)
def _by_namespace(context: Context) -> dict[tuple[str | None, str], Defaults]:
    entries: dict[tuple[str | None, str], list[Written]] = {}
    for item in context.of_kind("LimitRange"):
        own = (entry_defaults(entry.mapping) for entry in entries_of(item, "Container"))
        entries.setdefault(_namespace(item), []).extend(own)
    return {namespace: _defaults(found) for namespace, found in entries.items()}


def _defaults(entries: list[Written]) -> Defaults:
    requests, limits = _offers(entry.requests for entry in entries), _offers(entry.limits for entry in entries)
    return Defaults(
        {name: min(amounts) for name, amounts in requests.items()},
        {name: min(amounts) for name, amounts in limits.items()},
        any(len(amounts) > 1 for amounts in requests.values()),
    )


def _offers(entries: Iterable[dict[str, Any]]) -> dict[str, set[Quantity]]:
    offers: dict[str, set[Quantity]] = {}
    for entry in entries:
        for name, value in entry.items():
            if (amount := parse_quantity(value)) is not None:
                offers.setdefault(name, set()).add(stored(amount))
    return offers
