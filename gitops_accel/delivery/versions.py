"""Whether the spec's delivery settings suit the tool and the Kubernetes version."""

import re
from collections.abc import Iterable, Iterator

from gitops_accel.core.finding import Finding, error, note, warning
from gitops_accel.core.spec import Spec
from gitops_accel.delivery.controller import FACTS, Controller, newest_release, releases

_scp_form = re.compile(r"([^/@:\s]+@[^/:\s]+):/?(\S+)").fullmatch
_TOOL_OF_KEY = {"destination": "argocd", "project": "argocd", "source": "flux"}
_SCHEMES = {"flux": ("https", "http", "ssh"), "argocd": ("https", "http", "ssh", "git", "file")}


def check_delivery(spec: Spec) -> Iterable[Finding]:
    if spec.delivery.tool not in _SCHEMES:
        return list(_check_existing(spec))
    controller = Controller(spec)
    return [*_check_existing(spec), *_check_version(controller), *_check_url(controller), *_check_revision(controller)]


def _check_existing(spec: Spec) -> Iterator[Finding]:
    delivery = spec.delivery.field
    for key, tool in _TOOL_OF_KEY.items():
        if delivery[key].present and spec.delivery.tool != tool:
            message = f"delivery.{key} is for {FACTS[tool]['title']} only"
            yield error("invalid-spec", delivery[key].key_span(), message, f"remove it, or set tool: {tool}")
    if len(delivery["destination"].mapping) > 1:
        message = "delivery.destination has both server and name, which Argo CD refuses"
        yield error("invalid-spec", delivery["destination"]["name"], message, "keep one of the two")
    if delivery["source"].present and spec.delivery.tool == "flux":
        if not delivery["path"].present:
            hint = "add the generated folder's path in that source"
            yield error("invalid-spec", delivery["source"].key_span(), "delivery.source needs delivery.path", hint)
        for key in ("repoURL", "revision", "secretName"):
            if delivery[key].present:
                message = f"delivery.{key} has no effect, because delivery.source names a source that exists"
                yield warning("unused-setting", delivery[key].key_span(), message, "set this on that source")


def _check_version(controller: Controller) -> Iterator[Finding]:
    spec, version, title = controller.spec, controller.version, controller.facts["title"]
    tool, kubernetes = spec.delivery.tool, spec.kubernetes
    known, best = releases(tool), newest_release(tool, kubernetes)
    at = spec.delivery.field["version" if spec.delivery.version else "tool"]
    use_best = f"use {title} {best}, the newest for Kubernetes {kubernetes}"
    if tool == "flux" and version.major == 1:
        yield error(
            "delivery-version", at, f"Flux {version} is the retired Flux v1, which has no Kustomization", use_best
        )
    elif version not in known:
        message = f"{title} {version} is not among the known releases, {min(known)} to {max(known)}"
        yield warning("delivery-version", at, message, f"the tree is written for the nearest one; or {use_best}")
    elif not kubernetes.within(*known[version]):
        first, last = known[version]
        supported = f"is tested with Kubernetes {first} to {last}" if last else f"needs Kubernetes {first} or later"
        message = f"{title} {version} {supported}, and the cluster has {kubernetes}"
        if version != best and kubernetes.within(known[best][0], None):
            yield warning("delivery-version", at, message, use_best)
        elif kubernetes.within(first, None):
            yield note("delivery-version", at, message, f"look for a newer {title}, and set delivery.version to it")
        else:
            yield warning("delivery-version", at, message, "upgrade Kubernetes, or use another delivery.tool")


def _check_url(controller: Controller) -> Iterator[Finding]:
    delivery, title = controller.spec.delivery, controller.facts["title"]
    url, at = delivery.repo_url, delivery.field["repoURL"]
    if not url or delivery.field["source"].present:
        return
    if not re.fullmatch(r"\w[\w.~:/?#@!&*+,;=%\[\]-]*", url, re.ASCII):
        # It may hold a password.
        message, hint = "repoURL has a character that does not belong in a URL", "percent-encode it, or remove it"
        yield error("delivery-repo-url", at.span()._replace(excerpt=None), message, hint)
    elif scp := _scp_form(url):
        if delivery.tool == "flux":
            message = "Flux does not accept a Git address in the form user@host:path"
            yield error("delivery-repo-url", at, message, f"write ssh://{scp[1]}/{scp[2]}")
    elif not re.fullmatch(rf"({'|'.join(_SCHEMES[delivery.tool])})://\S+", url):
        hint = "write https://HOST/PATH or ssh://git@HOST/PATH"
        yield error("delivery-repo-url", at, f"repoURL is not a Git address that {title} can clone", hint)
    elif re.match(r"\w+://[^/@]*:[^/@]+@", url):
        hint = f"remove it, and give {title} the credentials in a Secret"
        message = "repoURL holds a password, which the tree would carry into Git"
        yield warning("delivery-repo-url", at.span()._replace(excerpt=None), message, hint)
    elif delivery.tool == "flux" and url.startswith("ssh://") and not delivery.field["secretName"].text:
        hint = "set delivery.secretName to use a Secret that exists, or make this one as the tree's README says"
        yield note(
            "delivery-git-secret", at, f"Flux will read its SSH key from the Secret {controller.root_name}", hint
        )


def _check_revision(controller: Controller) -> Iterator[Finding]:
    delivery = controller.spec.delivery
    if delivery.tool == "flux" and re.fullmatch(r"HEAD|[0-9a-f]{7,39}", delivery.revision):
        message = f"Flux will look for a branch named {delivery.revision}"
        hint = "name a branch, a tag or a whole commit hash; if this is a branch, write refs/heads/ before it"
        yield warning("delivery-revision", delivery.field["revision"], message, hint)
