"""What the YAML and JSON of a repository seem to say, found without parsing them."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from itertools import product

from gitops_accel.source.kustomizations import FILE_NAMES

POLICY_KIND = "ValidatingAdmissionPolicy"
LEVEL_LABEL = "pod-security.kubernetes.io/"
_VALUE = r"""["']?: *(?:&\S+ +)?["']?([\w./-]+)"""
_KIND = re.compile(rf"kind{_VALUE}")
_METADATA = r"(?m)^metadata:.*\n?(?:[ #].*\n?|\n)*"
# With more words than this, one pattern over a text is quicker than a search for each.
_MOST_WORDS = 30


class Texts:
    """By absolute path. One pass notes each file's kinds, so that most searches read few files."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.of = texts
        self.kustomizations = [path for path in texts if path.endswith(FILE_NAMES) and is_kustomization_file(path)]
        self._by_kind: dict[str, set[str]] = {}
        for path, text in texts.items():
            for kind in _KIND.findall(text) if is_manifest(text) else ():
                self._by_kind.setdefault(kind, set()).add(path)
        self._by_kind.setdefault("ConfigMap", set()).update(self.holding(["configMapGenerator"], self.kustomizations))

    @property
    def kinds(self) -> Collection[str]:
        return self._by_kind.keys()

    def mentioning(self, kinds: Iterable[str]) -> set[str]:
        """The files that have objects of these kinds, or refer to them."""
        return {path for kind in kinds for path in self._by_kind.get(kind, ())}

    def holding(self, words: Iterable[str], among: Collection[str] | None = None) -> set[str]:
        if among is None:
            return {path for word in words for path, text in self.of.items() if word in text}
        return {path for word in words for path in among if word in self.of[path]}

    def narrowed(self, words: Collection[str], among: Collection[str] | None = None) -> set[str]:
        """At least the files that hold one of these words."""
        if len(words) > _MOST_WORDS:
            return set(self.of if among is None else among)
        return self.holding(words, among)

    def where(self, test: Callable[[str], object], among: Iterable[str]) -> set[str]:
        return {path for path in among if test(self.of[path])}

    def defining(self, objects: Collection[tuple[str, str]]) -> set[str]:
        among = self.narrowed({name for _, name in objects}, self.mentioning({kind for kind, _ in objects}))
        return self.where(lambda text: not defined(text).isdisjoint(objects), among)


def is_kustomization_file(path: str) -> bool:
    return os.path.basename(path) in FILE_NAMES


@cache
def _pattern(key: str) -> re.Pattern[str]:
    return re.compile(key + _VALUE)


def values(key: str, text: str) -> list[str]:
    """The plain values of the keys that end in this pattern."""
    return _pattern(key).findall(text)


def kinds_in(text: str) -> set[str]:
    return set(_KIND.findall(text))


def is_manifest(text: str) -> bool:
    """False for YAML of another sort, such as Helm values, whatever objects it quotes."""
    if "\napiVersion" in text or text.startswith("apiVersion"):
        return True
    return not re.search("(?m)^[A-Za-z]", text) or re.search("(?m)^(?:kind|items|{|--- )", text) is not None


def groups_used(text: str) -> set[str]:
    return {version.partition("/")[0] for version in values("apiVersion", text)}


@cache
def defined(text: str) -> frozenset[tuple[str, str]]:
    """Kinds and names."""
    found = set()
    for document in text.split("\n---"):
        if "configMapGenerator" in document:
            found |= {("ConfigMap", name) for name in _names(document.partition("configMapGenerator")[2])}
        elif (kinds := values("\nkind", f"\n{document}")) and (metadata := re.search(_METADATA, document)):
            found |= {(kinds[0], name) for name in _names(metadata[0])}
        elif "metadata" in document:
            found |= set(product(kinds_in(document), _names(document)))
    return frozenset(found)


def _names(text: str) -> list[str]:
    return values(r"\bname", text)


def closure(starts: Iterable[str], step: Callable[[str], Iterable[str]]) -> set[str]:
    found: set[str] = set()
    pending = list(starts)
    while pending:
        fresh = set(step(pending.pop())) - found
        found |= fresh
        pending += fresh
    return found
