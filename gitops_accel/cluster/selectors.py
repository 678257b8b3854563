"""Node selector requirements."""

import re
from typing import NamedTuple

_is_digits = re.compile(r"[0-9]{1,63}").fullmatch


def integer_in(text: str) -> int | None:
    """A label value as Gt and Lt read it: without a sign, and in 64 bits."""
    return int(text) if _is_digits(text) and int(text) < 2**63 else None


class Requirement(NamedTuple):
    key: str
    operator: str
    values: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.operator == "In" and len(self.values) == 1:
            return f"{self.key}={self.values[0]}"
        return f"{self.key} {self.operator}" + (f" [{', '.join(self.values)}]" if self.values else "")

    @property
    def bound(self) -> int | None:
        """What Gt or Lt compares with. None matches no node."""
        return integer_in(self.values[0]) if self.operator in ("Gt", "Lt") and len(self.values) == 1 else None

    def accepts(self, value: str | None) -> bool:
        """Whether a node passes whose label has this value; None stands for no such label."""
        match self.operator:
            case "In":
                return value in self.values
            case "NotIn":
                return value not in self.values
            case "Exists":
                return value is not None
            case "DoesNotExist":
                return value is None
        number, bound = integer_in(value or ""), self.bound
        if number is None or bound is None:
            return False
        return number > bound if self.operator == "Gt" else number < bound
