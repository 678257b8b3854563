"""The operator's releases, and what each can do."""

import re
from typing import NamedTuple

from gitops_accel.cluster.version import Version
from gitops_accel.source.data import load_data

CHART = load_data(__file__, "chart.yaml")
_NUMBER = r"(0|[1-9][0-9]{0,17})"
_WORDS = r"[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*"


class Semantic(NamedTuple):
    major: int
    minor: int
    patch: int
    # A pre-release sorts before its release.
    is_final: bool = True

    def __str__(self) -> str:
        return f"{self.major}.{self.minor}.{self.patch}"

    @classmethod
    def parse(cls, text: str) -> "Semantic | None":
        match = re.fullmatch(rf"v?{_NUMBER}\.{_NUMBER}\.{_NUMBER}(-{_WORDS})?(?:\+{_WORDS})?", text.strip())
        return cls(int(match[1]), int(match[2]), int(match[3]), not match[4]) if match else None

    def predates(self, line: str) -> bool:
        return (self.major, self.minor) < Version.of(line)

    def lacks(self, feature: str) -> bool:
        return self.predates(CHART["since"][feature])

    @property
    def oldest_image(self) -> "Semantic":
        """The oldest plugin that this operator may accept."""
        known = next((entry["oldestImage"] for entry in CHART["releases"] if entry["version"] == str(self)), "")
        return Semantic.parse(known) or Semantic(self.major, self.minor, 0)
