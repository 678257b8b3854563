"""Keys of a ResourceQuota or a LimitRange that the server accepts, but that never count anything."""

import re
from collections.abc import Iterator

from gitops_accel.cluster.names import qualified_name_problem
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.wording import suggestion
from gitops_accel.rules.resource_names import misspelling, name_problem

checks = Checks()
_PREFIX = r"((?:requests?|limits?)\.)?(.*)"
# Schedulers that share devices keep quotas of their own on `limits.` keys for a device's memory and cores.
_SHARE = "(?i)mem|core"
_STORAGE_CLASS = ".storageclass.storage.k8s.io"
_PER_CLASS = ("requests.storage", "persistentvolumeclaims")
_COUNTED_WITHOUT_GROUP = (
    "configmaps",
    "endpoints",
    "events",
    "limitranges",
    "persistentvolumeclaims",
    "pods",
    "podtemplates",
    "replicationcontrollers",
    "resourcequotas",
    "secrets",
    "serviceaccounts",
    "services",
)


@checks.kind("ResourceQuota")
def quota_keys(quota: KubeObject, context: Context) -> Iterator[Finding]:
    hard = quota.root.at("spec.hard")
    for key, entry in hard.entries():
        if "/" in key and not qualified_name_problem(key) and (hint := _quota_hint(key, hard, context)):
            yield warning("ineffective-quota-key", entry.key_span(), f"{key} never counts anything", hint)


@checks.kind("LimitRange")
def limit_range_keys(limit_range: KubeObject, context: Context) -> Iterator[Finding]:
    for limit in limit_range.root.find("spec.limits[]"):
        first: dict[str, Field] = {}
        for _, bounds in limit.entries():
            for key, entry in bounds.entries():
                first.setdefault(key, entry)
        for key, entry in first.items():
            if limit["type"].text not in ("Container", "Pod") or "/" not in key or name_problem(key):
                continue
            if (right := _split(key, context)[1]) != key:
                message = f"{key} is not a resource that pods ask for, so it does not bound {right}"
                yield warning("ineffective-quota-key", entry.key_span(), message, f"write {right}")


def _split(key: str, context: Context) -> tuple[str, str]:
    """A key's prefix, and the resource that the rest of it means."""
    match = re.match(_PREFIX, key)
    prefix, name = match.groups("") if match and not _is_known(key, context) else ("", key)
    meant = misspelling(name, context)
    return prefix, meant[0] if meant else name


def _is_known(name: str, context: Context) -> bool:
    return bool(context.catalog.find(name) or (context.cluster and context.cluster.advertising(name)))


def _quota_hint(key: str, hard: Field, context: Context) -> str | None:
    """How to mend a key that counts nothing. Other controllers have keys of their own, so an unknown one passes."""
    domain, _, leaf = key.partition("/")
    if domain == "count":
        if "." in leaf or leaf in _COUNTED_WITHOUT_GROUP:
            return None
        return suggestion(leaf, _COUNTED_WITHOUT_GROUP, "write count/PLURAL.GROUP, such as count/jobs.batch")
    if domain.endswith(_STORAGE_CLASS):
        return None if leaf in _PER_CLASS else f"write {domain}/{_PER_CLASS[0]} or {domain}/{_PER_CLASS[1]}"
    prefix, name = _split(key, context)
    if prefix == "limits." and re.search(_SHARE, leaf):
        return None if key == prefix + name else f"write {prefix}{name}"
    # Beside the right key, a wrong one does no harm.
    if f"requests.{name}" in hard or not (prefix or _is_known(name, context)):
        return None
    return f"write requests.{name}" + ("" if prefix == "requests." else ": a device is counted only under requests.")
