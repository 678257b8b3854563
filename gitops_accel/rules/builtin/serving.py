"""Findings about an object's `apiVersion` and `kind`."""

import re

from gitops_accel.cluster.version import Version
from gitops_accel.core.finding import Finding, Severity, error, finding, note, warning
from gitops_accel.core.fix import replaced, sole_slip
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.wording import closest, edit_distance, join
from gitops_accel.rules.builtin.apis import Api, apis_by_kind, best_api, builtin_groups, kinds_listed


def availability(item: KubeObject, api: Api, version: Version) -> Finding | None:
    """For a kind and an API version that some Kubernetes has."""
    if not (api.first or api.last or api.off or api.deprecated):
        return None
    at, subject = item.root["apiVersion"], f"{api.api_version} {api.kind}"
    best = best_api(api.kind, version, api.group)
    better = best if best and best != api and not best.off else None
    advice = _use(best) if best and best != api else api.instead and f"use {api.instead}"
    removal = f"1.{Version.of(api.last).minor + 1}" if api.last else None
    if not version.within(None, api.last):
        message = f"Kubernetes {version} does not serve {subject}, which was removed in {removal}"
        return error("api-version-not-served", at, message, advice or "remove it; no API version has this kind now")
    if not version.within(api.first, None):
        message = f"Kubernetes {version} does not serve {subject}, which arrives in {api.first}"
        return error("api-version-not-served", at, message, advice or f"upgrade the cluster to {api.first} or later")
    if api.off:
        enable = f"make sure that kube-apiserver has --runtime-config={api.api_version}=true and the feature's gate"
        message = f"Kubernetes {version} does not serve {subject} by default"
        return warning("api-version-not-served", at, message, _use(better) if better else enable)
    superseded = removal and better and (better.maturity > api.maturity or better.group != api.group)
    if advice and (superseded or (api.deprecated and version.within(api.deprecated, None))):
        if removal:
            return warning("deprecated-api-version", at, f"{subject} is removed in Kubernetes {removal}", advice)
        return note("deprecated-api-version", at, f"{subject} is deprecated since Kubernetes {api.deprecated}", advice)
    return None


def misnaming(item: KubeObject, version: Version) -> Finding | None:
    """For a kind and an API version that no Kubernetes has. A custom resource or a config file gives None."""
    table, group, kind = apis_by_kind(), item.group, item.kind
    if group not in builtin_groups():
        return _misspelt_group(item, version) if kind in table else None
    if kind in kinds_listed("notStored") or (kind.endswith("List") and kind[:-4] in ("", *table)):
        return None
    if kind in table:
        at, advice = item.root["apiVersion"], _advice(kind, version, group)
        if any(api.group == group for api in table[kind]):
            return error("api-version-not-served", at, f"no Kubernetes serves {kind} as {item.api_version}", advice)
        return error("unknown-kind", at, f"{item.api_version} has no kind {kind}", advice)
    siblings = [name for name, apis in table.items() if any(api.api_version == item.api_version for api in apis)]
    meant = closest(kind, siblings) or closest(kind, table)
    if meant:
        hint = f"did you mean {meant}?" + ("" if meant in siblings else f" For that, {_advice(meant, version, group)}")
    elif siblings:
        hint = f"a custom resource needs its own group in apiVersion; this one has {join(sorted(siblings), most=20)}"
    else:
        return None
    found = error("unknown-kind", item.root["kind"], f"{item.api_version} has no kind {kind}", hint)
    return found.fixed_by(replaced(item.root["kind"], meant) if meant == sole_slip(kind, siblings) else None)


def _misspelt_group(item: KubeObject, version: Version) -> Finding | None:
    """A custom resource's group has a dot and no capitals, and is under k8s.io only with Kubernetes' approval."""
    group = item.group
    impossible = not re.fullmatch(r"[-a-z0-9]+(\.[-a-z0-9]+)+", group)
    reserved = group.endswith(".k8s.io")
    if not impossible:
        homes = {api.group or "core" for api in apis_by_kind()[item.kind]}
        if reserved:
            label = group.partition(".")[0]
            alike = any(home.startswith(label) or closest(label, [home.partition(".")[0]]) for home in homes)
        else:
            alike = not group.endswith(".x-k8s.io") and any(
                home.startswith(f"{group}.") or edit_distance(group, home, 1) <= 1 for home in homes
            )
        if not alike:
            return None
    message = f"{group} is not a built-in API group"
    severity: Severity = "error" if impossible or reserved else "warning"
    return finding(severity, "unknown-kind", item.root["apiVersion"], message, _advice(item.kind, version, None))


def _advice(kind: str, version: Version, group: str | None) -> str:
    if best := best_api(kind, version, group):
        return _use(best)
    latest = max(apis_by_kind()[kind], key=lambda api: api.maturity)
    return f"{kind} is in {latest.api_version}, which Kubernetes {version} does not serve"


def _use(api: Api) -> str:
    return f"use apiVersion: {api.api_version}" + (", which is off by default" if api.off else "")
