"""For a change, the files that admission policies and Pod Security levels tie to it, picked by a text search."""

import re
from collections.abc import Callable, Iterable, Mapping

_POLICY = "ValidatingAdmissionPolicy"
_LEVEL = "pod-security.kubernetes.io/"
_PARAM_KIND = re.compile(r"""paramKind\b.*?\bkind["']?: *["']?(\w+)""", re.DOTALL)
_WILDCARD = re.compile(r"""resources["']?:[\s\[-]*["']\*""")
_POD = re.compile(r"\bcontainers?[\"']?:")
# What the server consults, or runs, before it judges a pod.
_CONSULTED = frozenset({"ServiceAccount", "LimitRange"})
_MUTATOR = re.compile(r"Mutating(?:WebhookConfiguration|AdmissionPolicy|Policy)|\bmutate:|mutations\.gatekeeper\.sh")
_MADE_BY = {"jobs": "CronJob", "replicasets": "Deployment", "persistentvolumeclaims": "StatefulSet"}


def admission_files(
    texts: Mapping[str, str],
    written: list[str],
    subjects: set[str],
    namespaces_of: Callable[[set[str]], set[str]],
    defined: Callable[[str], Iterable[tuple[str, str]]],
) -> set[str]:
    """`written` is the old and new text of the `subjects`. `defined` gives the kinds and names in a text."""

    def where(test: Callable[[str], object]) -> set[str]:
        return {path for path, text in texts.items() if test(text)}

    def is_policy(text: str) -> bool:
        return _POLICY in text and any(kind.startswith(_POLICY) for kind, _ in defined(text))

    policies = where(is_policy)
    rules = "\n".join([*(texts[path] for path in policies), *filter(is_policy, written)])
    words, param_kinds = set(re.findall(r"[\w.-]+", rules)), set(_PARAM_KIND.findall(rules))
    stems, matches_all = {word.rstrip("s").removesuffix("ie") for word in words}, _WILDCARD.search(rules)
    makers = {kind for plural, kind in _MADE_BY.items() if plural in words}

    def is_param(text: str) -> bool:
        return any(kind in param_kinds and (name in words or "selector" in words) for kind, name in defined(text))

    def is_matched(text: str) -> bool:
        if not rules or ("pods" in words and _POD.search(text)):
            return bool(rules)
        kinds = {kind for kind, _ in defined(text)}
        forms = {form for kind in map(str.lower, kinds) for form in (kind.rstrip("sy"), f"{kind}e")}
        return bool(kinds and (matches_all or kinds & makers or forms & stems))

    def labelled(text: str) -> set[str]:
        """The namespaces whose labels a text gives, where those can matter."""
        if not (rules or _LEVEL in text) or "Namespace" not in text:
            return set()
        managed = re.findall(r"namespace[\"']?: *[\"']?([\w.-]+)", text) if "managedNamespaceMetadata" in text else ()
        return {name for kind, name in defined(text) if kind == "Namespace"}.union(managed)

    judged = {path for path in subjects if is_matched(text := texts.get(path, "")) or _POD.search(text)}
    if any(is_policy(text) or is_param(text) for text in written):
        judged |= where(is_matched)
    changed = {name for text in written for name in labelled(text)}
    if rules and any(kind in _CONSULTED for text in written for kind, _ in defined(text)):
        changed |= namespaces_of(subjects)
    if changed:
        candidates = where(lambda text: is_matched(text) or _POD.search(text))
        judged |= {path for path in candidates if namespaces_of({path}) & changed}
    if not judged:
        return policies if any(map(is_policy, written)) else set()
    namespaces = namespaces_of(judged) | changed
    picked = judged | where(lambda text: labelled(text) & namespaces) | where(_MUTATOR.search)
    if rules:
        consulted = where(lambda text: any(kind in _CONSULTED for kind, _ in defined(text)))
        picked |= policies | where(is_param) | {path for path in consulted if namespaces_of({path}) & namespaces}
        kinds = param_kinds | {kind for path in judged for kind, _ in defined(texts[path])}
        picked |= where(
            lambda text: "CustomResourceDefinition" in text and kinds & set(re.findall(r"kind: (\w+)", text))
        )
    return picked
