"""Taints, and the tolerations that cancel them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

EFFECTS = ("NoSchedule", "PreferNoSchedule", "NoExecute")


class Taint(NamedTuple):
    key: str
    value: str
    effect: str

    def __str__(self) -> str:
        return f"{self.key}={self.value}:{self.effect}" if self.value else f"{self.key}:{self.effect}"

    @classmethod
    def parse(cls, text: str) -> "Taint":
        """Split kubectl's `key=value:Effect` form. The parts are not checked."""
        pair, _, effect = text.partition(":")
        key, _, value = pair.partition("=")
        return cls(key, value, effect)

    def manifest(self) -> dict[str, str]:
        return {name: text for name, text in self._asdict().items() if text}

    def toleration(self) -> dict[str, str]:
        """The narrowest toleration for this taint, as a pod spec writes it."""
        match = {"operator": "Equal", "value": self.value} if self.value else {"operator": "Exists"}
        return {"key": self.key, **match, "effect": self.effect}


class Toleration(NamedTuple):
    key: str = ""
    operator: str = ""
    value: str = ""
    effect: str = ""

    def tolerates(self, taint: Taint) -> bool:
        if self.effect not in ("", taint.effect) or self.key not in ("", taint.key):
            return False
        return self.operator == "Exists" or (self.operator in ("", "Equal") and self.value == taint.value)


def untolerated(taints: Iterable[Taint], tolerations: Iterable[Toleration]) -> list[Taint]:
    """The taints that keep a pod with these tolerations off a node."""
    held = tuple(tolerations)
    return [taint for taint in taints if _keeps_off(taint, held)]


@lru_cache(maxsize=1024)
def _keeps_off(taint: Taint, tolerations: tuple[Toleration, ...]) -> bool:
    return taint.effect != "PreferNoSchedule" and not any(toleration.tolerates(taint) for toleration in tolerations)
