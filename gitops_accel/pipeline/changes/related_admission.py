"""For a change, the files that admission policies and Pod Security levels tie to it, picked by a text search."""

import re
from collections.abc import Callable, Collection

from gitops_accel.pipeline.changes.text_search import LEVEL_LABEL, POLICY_KIND, Texts, defined, kinds_in, values

_PARAM_KIND = re.compile(r"""paramKind\b.*?\bkind["']?: *["']?(\w+)""", re.DOTALL)
_WILDCARD = re.compile(r"""resources["']?:[\s\[-]*["']\*""")
_POD = re.compile(r"containers?[\"']?:")
# What the server consults, or runs, before it judges a pod.
_CONSULTED = frozenset({"ServiceAccount", "LimitRange"})
_MUTATORS = ("MutatingWebhookConfiguration", "MutatingAdmissionPolicy", "MutatingPolicy")
# Kyverno's and Gatekeeper's.
_MAY_MUTATE = ("Policy", "ClusterPolicy", "Assign", "AssignMetadata", "AssignImage", "ModifySet")
_MUTATION_MARKS = ("mutate", "mutations.gatekeeper.sh")
_MADE_BY = {"jobs": "CronJob", "replicasets": "Deployment", "persistentvolumeclaims": "StatefulSet"}


def admission_files(
    texts: Texts,
    written: list[str],
    altered: list[str],
    subjects: set[str],
    namespaces_of: Callable[[Collection[str]], set[str]],
) -> set[str]:
    """`written` is the old and new text of the `subjects`, and `altered` the part of it that the change touches."""

    def is_policy(text: str) -> bool:
        return POLICY_KIND in text and any(kind.startswith(POLICY_KIND) for kind, _ in defined(text))

    policies = texts.where(is_policy, texts.mentioning(kind for kind in texts.kinds if kind.startswith(POLICY_KIND)))
    rules = "\n".join([*(texts.of[path] for path in policies), *filter(is_policy, written)])
    words, param_kinds = set(re.findall(r"[\w.-]+", rules)), set(_PARAM_KIND.findall(rules))
    stems, matches_all = {word.rstrip("s").removesuffix("ie") for word in words}, _WILDCARD.search(rules)
    makers = {kind for plural, kind in _MADE_BY.items() if plural in words}

    def is_param(text: str) -> bool:
        return any(kind in param_kinds and (name in words or "selector" in words) for kind, name in defined(text))

    def is_matched(text: str) -> bool:
        if not rules or ("pods" in words and _has_pod(text)):
            return bool(rules)
        kinds = {kind for kind, _ in defined(text)}
        forms = {form for kind in map(str.lower, kinds) for form in (kind.rstrip("sy"), f"{kind}e")}
        return bool(kinds and (matches_all or kinds & makers or forms & stems))

    def labelled(text: str) -> set[str]:
        """The namespaces whose labels a text gives, where those can matter."""
        if not (rules or LEVEL_LABEL in text) or "Namespace" not in text:
            return set()
        managed = values("namespace", text) if "managedNamespaceMetadata" in text else ()
        return {name for kind, name in defined(text) if kind == "Namespace"}.union(managed)

    def is_judged(text: str) -> bool:
        return _has_pod(text) or is_matched(text)

    judged = texts.where(is_judged, subjects & texts.of.keys())
    if any(map(is_policy, written)) or any(map(is_param, altered)):
        judged |= texts.where(is_matched, texts.of)
    changed = {name for text in altered for name in labelled(text)}
    if rules and any(kind in _CONSULTED for text in altered for kind, _ in defined(text)):
        changed |= namespaces_of(subjects)
    if changed:
        judged |= {path for path in texts.where(is_judged, texts.of) if namespaces_of([path]) & changed}
    namespaces = namespaces_of(judged) | changed if judged else set()
    holders = texts.narrowed(namespaces, texts.mentioning(("Namespace", "Application", "ApplicationSet")))
    picked = texts.where(lambda text: labelled(text) & namespaces, holders)
    if any(is_matched(texts.of[path]) for path in judged):
        consulted = texts.mentioning(_CONSULTED if namespaces else ())
        consulted = texts.where(lambda text: any(kind in _CONSULTED for kind, _ in defined(text)), consulted)
        picked |= {path for path in consulted if namespaces_of([path]) & namespaces}
        picked |= policies | texts.where(is_param, texts.mentioning(param_kinds))
        kinds = param_kinds | {kind for path in judged for kind, _ in defined(texts.of[path])}
        picked |= texts.where(lambda text: kinds & kinds_in(text), texts.mentioning(["CustomResourceDefinition"]))
    if picked:
        picked |= judged | texts.mentioning(_MUTATORS) | texts.holding(_MUTATION_MARKS, texts.mentioning(_MAY_MUTATE))
    return picked | policies if any(map(is_policy, written)) else picked


def _has_pod(text: str) -> bool:
    return "container" in text and _POD.search(text) is not None
