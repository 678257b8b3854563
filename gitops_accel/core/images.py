"""Container image references."""

import re
from typing import NamedTuple


def is_tag(text: str) -> bool:
    return re.fullmatch(r"\w[\w.-]{0,127}", text, re.ASCII) is not None


def split_registry(reference: str) -> tuple[str, str]:
    """The registry host of an image or of a repository prefix, and the rest."""
    host, slash, rest = reference.partition("/")
    is_host = host == "localhost" or (("." in host or ":" in host) and bool(slash))
    return (host, rest) if is_host else ("docker.io", reference)


class Image(NamedTuple):
    repository: str
    tag: str = ""
    digest: str = ""

    @classmethod
    def parse(cls, reference: str) -> "Image":
        rest, _, digest = reference.partition("@")
        repository, colon, tag = rest.rpartition(":")
        return cls(repository, tag, digest) if colon and "/" not in tag else cls(rest, "", digest)

    @property
    def name(self) -> str:
        """The last part of the repository, which a mirror leaves as it is."""
        return self.repository.rpartition("/")[2]

    def __str__(self) -> str:
        return self.repository + (f":{self.tag}" if self.tag else "") + (f"@{self.digest}" if self.digest else "")
