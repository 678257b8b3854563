"""What the cluster's Flux release serves."""

import os
from collections.abc import Iterator
from functools import lru_cache

from gitops_accel.cluster.version import Version
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.objects import KubeObject
from gitops_accel.rules.builtin.check import CRD, defined_kind
from gitops_accel.rules.wiring.flux.graph import HELM_RELEASE, KUSTOMIZATION, SOURCES
from gitops_accel.source.data import load_data
from gitops_accel.source.kustomizations import folders_above
from gitops_accel.source.repository.locating import LOCK_NAME

checks = Checks()


@lru_cache(maxsize=1)
def flux_release(context: Context) -> Version | None:
    if context.spec and context.spec.delivery.tool == "flux" and context.spec.delivery.version:
        return context.spec.delivery.version
    texts = [
        item.root.at("spec.distribution.version").text
        for item in context.of_kind("fluxcd.controlplane.io/FluxInstance")
    ]
    for item in (*context.of_kind("Namespace"), *context.of_kind(CRD)):
        labels = item.root.at("metadata.labels").strings
        if labels.get("app.kubernetes.io/part-of") == "flux":
            texts.append(labels.get("app.kubernetes.io/version"))
    found = {Version.parse(text.removesuffix(".x")) for text in texts if text}
    return found.pop() if len(found) == 1 else None


def _may_be_old(item: KubeObject, last: str, context: Context) -> bool:
    """Whether Kubernetes is too old for any later Flux, or `generate` chose the version for a release."""
    from gitops_accel.delivery.controller import newest_release

    folders = folders_above(os.path.abspath(item.path))
    is_generated = any(os.path.isfile(os.path.join(folder, LOCK_NAME)) for folder in folders)
    return is_generated or newest_release("flux", context.kubernetes).within(None, last)


@checks.kind(KUSTOMIZATION, HELM_RELEASE, *(f"{SOURCES}/{kind}Repository" for kind in ("Git", "Helm", "OCI")))
def api_version(item: KubeObject, context: Context) -> Iterator[Finding]:
    # Where the CRD is at hand, the object is checked against that.
    if any(defined_kind(crd) == item.group_kind for crd in (*context.crds, *context.of_kind(CRD))):
        return
    facts, release, at = load_data(__file__), flux_release(context), item.root["apiVersion"]
    served = facts["served"][item.kind]
    span = served.get(item.api_version.rpartition("/")[2])
    usable = [name for name, bounds in served.items() if release is None or release.within(*bounds)]
    subject, hint = f"{item.api_version} {item.kind}", f"use apiVersion: {item.group}/{(usable or [*served])[-1]}"
    if span is None and not (release and release.within(None, facts["newest"])):
        yield warning("flux-api-version", at, f"no known Flux release serves {subject}", hint)
    elif release is None:
        if span[1] and not _may_be_old(item, span[1], context):
            yield warning("flux-api-version", at, f"Flux {span[1]} is the last to serve {subject}", hint)
    elif span is None or not release.within(*span):
        yield error("flux-api-version", at, f"Flux {release} does not serve {subject}", hint)
    else:
        from gitops_accel.delivery.controller import FACTS

        for name, first in (facts["since"] | FACTS["flux"]["since"]).items():
            kind, _, key = name.partition(".")
            if kind == item.kind and key in item.root["spec"] and not release.within(first, None):
                message = f"Flux {release} has no {key} in a {kind}"
                yield error(
                    "flux-api-version",
                    item.root["spec"][key].key_span(),
                    message,
                    f"remove it, or upgrade to Flux {first}",
                )
