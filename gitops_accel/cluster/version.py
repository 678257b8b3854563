"""Release lines, such as Kubernetes 1.34 or Flux 2.9."""

import re
from functools import lru_cache
from typing import NamedTuple


class Version(NamedTuple):
    major: int
    minor: int

    def __str__(self) -> str:
        return f"{self.major}.{self.minor}"

    @classmethod
    def parse(cls, text: str) -> "Version | None":
        """The line that `1.34`, `v1.34.3` or `v1.30.4-eks-a737599` belongs to."""
        match = re.fullmatch(r"v?([0-9]{1,4})\.([0-9]{1,4})(?:\.[0-9]+)?(?:[-+][-+.\w]*)?", text.strip())
        return cls(int(match[1]), int(match[2])) if match else None

    @classmethod
    @lru_cache(maxsize=256)
    def of(cls, text: str) -> "Version":
        """As `parse`, for text that is known to be a version."""
        version = cls.parse(text)
        if version is None:
            raise ValueError(f"{text!r} is not a version")
        return version

    def within(self, first: str | None, last: str | None) -> bool:
        return (first is None or self >= Version.of(first)) and (last is None or self <= Version.of(last))


OLDEST_KUBERNETES = Version(1, 18)
NEWEST_KUBERNETES = Version(1, 37)
