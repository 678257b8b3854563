"""Node selector requirements."""

import re
from typing import NamedTuple

_is_digits = re.compile(r"[0-9]{1,63}").fullmatch


def _is_integer(text: str) -> bool:
    """A label value has no sign, and the scheduler reads it into 64 bits."""
    return bool(_is_digits(text)) and int(text) < 2**63


class Requirement(NamedTuple):
    key: str
    operator: str
    values: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.operator == "In" and len(self.values) == 1:
            return f"{self.key}={self.values[0]}"
        return f"{self.key} {self.operator}" + (f" [{', '.join(self.values)}]" if self.values else "")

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
            case "Gt" | "Lt" if value and len(self.values) == 1 and _is_integer(value) and _is_integer(self.values[0]):
                return int(value) > int(self.values[0]) if self.operator == "Gt" else int(value) < int(self.values[0])
        return False
