"""How the nodes of one pool differ, indexed so that no question takes a pass over them.

A set of nodes is an integer with one bit for each.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate
from operator import or_

from gitops_accel.cluster.quantity import Quantity
from gitops_accel.cluster.selectors import Requirement


class Members:
    def __init__(
        self, names: Sequence[str], labels: Sequence[Mapping[str, str]], sizes: Sequence[Mapping[str, Quantity]] = ()
    ) -> None:
        """`labels` and `sizes` hold, for each node, those that are not the same on all."""
        self.names = tuple(names)
        self.labels = labels
        self.sizes = sizes
        self.everyone = (1 << len(names)) - 1
        self.by_name = {name: 1 << index for index, name in enumerate(names)}
        self.by_label: dict[str, dict[str, int]] = {}
        self.having: dict[str, int] = {}
        for index, own in enumerate(labels):
            for key, value in own.items():
                values = self.by_label.setdefault(key, {})
                values[value] = values.get(value, 0) | 1 << index
                self.having[key] = self.having.get(key, 0) | 1 << index
        self._ladders = {resource: self._ladder(resource) for resource in (sizes[0] if sizes else ())}

    def select(self, requirement: Requirement) -> int:
        """The nodes that meet a requirement on one of the labels in `by_label`."""
        values, having = self.by_label[requirement.key], self.having[requirement.key]
        match requirement.operator:
            case "In" | "NotIn":
                listed = sum(values.get(value, 0) for value in set(requirement.values))
                return listed if requirement.operator == "In" else self.everyone & ~listed
            case "Exists":
                return having
            case "DoesNotExist":
                return self.everyone & ~having
        return sum(nodes for value, nodes in values.items() if requirement.accepts(value))

    def largest(self, resource: str) -> Quantity | None:
        """None where all nodes have the same amount."""
        return self._ladders[resource][0][-1] if resource in self._ladders else None

    def with_at_least(self, resource: str, amount: Quantity) -> int:
        amounts, nodes = self._ladders[resource]
        return nodes[bisect_left(amounts, amount)]

    def _ladder(self, resource: str) -> tuple[list[Quantity], list[int]]:
        """The amounts in rising order, and for each the nodes that have that much or more."""
        ranked = sorted((own[resource], 1 << index) for index, own in enumerate(self.sizes))
        from_the_top = list(accumulate((bit for _, bit in reversed(ranked)), or_, initial=0))
        return [amount for amount, _ in ranked], from_the_top[::-1]
