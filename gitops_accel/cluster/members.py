"""How the nodes of one pool differ, indexed so that no question takes a pass over them.

A set of nodes is an integer with one bit for each.
"""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from operator import or_

from gitops_accel.cluster.quantity import Quantity
from gitops_accel.cluster.selectors import Requirement, integer_in


class _Ladder:
    """Amounts in rising order, and for each the nodes that have that much or more."""

    def __init__(self, pairs: Iterable[tuple[Quantity, int]]) -> None:
        ranked = sorted(pairs)
        self.amounts = [amount for amount, _ in ranked]
        self.nodes = list(accumulate((nodes for _, nodes in reversed(ranked)), or_, initial=0))[::-1]

    def at_least(self, amount: Quantity) -> int:
        return self.nodes[bisect_left(self.amounts, amount)]

    def largest_among(self, nodes: int) -> Quantity:
        return self.amounts[bisect_left(self.nodes, True, key=lambda rung: not rung & nodes) - 1]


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
        self._ladders = {
            resource: _Ladder((own[resource], 1 << index) for index, own in enumerate(sizes))
            for resource in (sizes[0] if sizes else ())
        }
        self._label_ladders: dict[str, _Ladder] = {}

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
        if (bound := requirement.bound) is None:
            return 0
        ladder = self._label_ladder(requirement.key)
        return ladder.at_least(bound + 1) if requirement.operator == "Gt" else ladder.nodes[0] ^ ladder.at_least(bound)

    def largest(self, resource: str, among: int | None = None) -> Quantity | None:
        """None where all nodes have the same amount."""
        if (ladder := self._ladders.get(resource)) is None:
            return None
        return ladder.largest_among(among) if among else ladder.amounts[-1]

    def with_at_least(self, resource: str, amount: Quantity) -> int:
        return self._ladders[resource].at_least(amount)

    def _label_ladder(self, key: str) -> _Ladder:
        if key not in self._label_ladders:
            numbers = ((integer_in(value), nodes) for value, nodes in self.by_label[key].items())
            self._label_ladders[key] = _Ladder((number, nodes) for number, nodes in numbers if number is not None)
        return self._label_ladders[key]
