"""What an AppProject permits, as pkg/apis/application/v1alpha1/app_project_types.go decides it."""

import re
from fnmatch import fnmatchcase
from typing import Literal

from gitops_accel.core.field import Field
from gitops_accel.rules.wiring.argocd.apps import literal
from gitops_accel.rules.wiring.argocd.globs import matches

# `denied` by a `!` or a blacklist, or merely `unlisted`. None is permitted, or not known.
Refusal = Literal["denied", "unlisted"] | None
_LOCAL_SERVER = "https://kubernetes.default.svc"


def _normal_url(url: str) -> str:
    url = url.strip().lower()
    if re.match(r"[^/:]+@", url):
        url = url.replace(":", "/", 1)
    return url.removesuffix(".git").removeprefix("ssh://")


def _allows(pattern: str, text: str, separator: str = "") -> bool:
    if pattern.startswith("!"):
        return not matches(pattern[1:], text, separator)
    return pattern == "*" or matches(pattern, text, separator)


def repository_refusal(project: Field, url: str) -> Refusal:
    is_listed = False
    for entry in project["sourceRepos"].elements():
        text = literal(entry) or "*"
        mark = "!" if text.startswith("!") else ""
        if _allows(mark + _normal_url(text.removeprefix("!")), _normal_url(url), "/"):
            is_listed = True
        elif mark:
            return "denied"
    return None if is_listed else "unlisted"


def destination_refusal(project: Field, destination: Field, namespace: str | None) -> Refusal:
    """With no namespace, only the cluster is judged. A cluster has a name and a server, and an app gives just one."""
    name = literal(destination["name"])
    known = {
        "name": name,
        "server": literal(destination["server"]) or (_LOCAL_SERVER if name == "in-cluster" else None),
    }
    is_listed = False
    for entry in project["destinations"].elements():
        patterns = {key: entry[key].text or "" for key in ("name", "server", "namespace")}
        # None where it cannot be told.
        found = {
            key: bool(patterns[key]) and (_allows(patterns[key], text) if text and literal(entry[key]) else None)
            for key, text in (known | {"namespace": namespace}).items()
        }
        in_namespace = namespace is None or found["namespace"] is not False
        excludes = {key for key, pattern in patterns.items() if pattern.startswith("!") and found[key] is False}
        if in_namespace and (found["name"] is not False or found["server"] is not False):
            is_listed = True
        elif (
            "name" in excludes
            or ("server" in excludes and found["namespace"])
            or ("namespace" in excludes and (found["server"] or patterns["server"] == "*"))
        ):
            return "denied"
    return None if is_listed else "unlisted"


def kind_refusal(project: Field, group_kind: str, name: str | None, is_namespaced: bool) -> Refusal:
    group, _, kind = group_kind.rpartition("/")
    scope = "namespace" if is_namespaced else "cluster"

    def has(entries: Field, if_name_unknown: bool) -> bool:
        return any(
            fnmatchcase(kind, entry["kind"].text or "")
            and fnmatchcase(group, entry["group"].text or "")
            and (not (pattern := entry["name"].text) or (fnmatchcase(name, pattern) if name else if_name_unknown))
            for entry in entries.elements()
        )

    if has(project[f"{scope}ResourceBlacklist"], False):
        return "denied"
    whitelist = project[f"{scope}ResourceWhitelist"]
    return None if (is_namespaced and not whitelist.value) or has(whitelist, True) else "unlisted"
