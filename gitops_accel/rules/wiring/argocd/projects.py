"""An Application against its AppProject."""

from collections.abc import Iterator

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, finding, warning
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.wording import closest, join
from gitops_accel.rules.builtin.check import CRD, defined_kind, is_namespaced
from gitops_accel.rules.wiring.argocd.apps import App, annotation, listed, literal
from gitops_accel.rules.wiring.argocd.permissions import Refusal, destination_refusal, kind_refusal, repository_refusal
from gitops_accel.rules.wiring.argocd.rules import PROJECT
from gitops_accel.source.data import load_yaml


def check(apps: list[App], context: Context) -> Iterator[Finding]:
    names = {item.name for item in context.everywhere if item.kind == "AppProject"} | {"default"}
    for app in apps:
        if not (name := literal(app.spec["project"])):
            continue
        found = context.named(PROJECT, name)
        if found and all(item.root["spec"].value == found[0].root["spec"].value for item in found):
            yield from _Review(app, found[0], context).findings()
        elif name not in names and (meant := closest(name, names)) and not _are_siblings(name, meant):
            message = f"no AppProject here is named {name}"
            yield warning("argocd-unknown-project", app.spec["project"], message, f"did you mean {meant}?")


def _are_siblings(first: str, second: str) -> bool:
    """As team-a and team-b, or lab1 and lab2, are."""

    def stem(name: str) -> str:
        return name.rstrip("0123456789") if name[-1:].isdigit() or name[-2:-1] != "-" else name[:-1]

    return stem(first) == stem(second)


class _Review:
    def __init__(self, app: App, project: KubeObject, context: Context) -> None:
        self.app, self.project, self.context = app, project, context
        self.spec, self.destination = project.root["spec"], app.spec["destination"]

    def findings(self) -> Iterator[Finding]:
        if self.project.partial or not self.spec.mapping:
            return
        # A repository's or a cluster's Secret can join a project, and is seldom kept in Git.
        for source in self.app.sources:
            url = literal(source["repoURL"])
            refusal = repository_refusal(self.spec, url) if url else None
            if refusal == "denied" or (refusal and not self._has_secret()):
                what = f"the repository {url}"
                yield self._refused(source["repoURL"], what, "sourceRepos", refusal, refusal == "denied")
        is_reachable = True
        namespace = literal(self.destination["namespace"])
        if refusal := destination_refusal(self.spec, self.destination, None):
            is_reachable = False
            at = self.destination["server" if self.destination["server"].text else "name"]
            if at.text and (refusal == "denied" or not self._has_secret()):
                yield self._refused(at, f"the cluster {at.text}", "destinations", refusal, refusal == "denied")
        elif namespace:
            yield from self._namespace(self.destination["namespace"], namespace, True)
        yield from self._objects(namespace, is_reachable)
        yield from self._charts(namespace, is_reachable)

    def _has_secret(self) -> bool:
        return any(
            item.root.at("stringData.project").text == self.project.name or item.root.at("data.project").present
            for item in self.context.of_kind("Secret")
        )

    def _refused(self, at: Field, what: str, key: str, refusal: Refusal, is_certain: bool) -> Finding:
        is_unfinished = any(
            not unit.complete and any(item is self.project for item in unit.objects) for unit in self.context.units
        )
        # A global project, which selects others by label, adds to their lists.
        may_inherit = refusal == "unlisted" and (
            self.project.root.at("metadata.labels").mapping
            or any("globalProjects" in item.root["data"] for item in self.context.named("ConfigMap", "argocd-cm"))
        )
        is_error = is_certain and not (may_inherit or is_unfinished or self.app.is_open)
        action = "remove the entry that denies it from" if refusal == "denied" else "add it to"
        message = f"{self.project} does not let {self.app} use {what}"
        hint = f"{action} {key} at {self.spec[key].span()}"
        return finding("error" if is_error else "warning", "argocd-project-forbids", at, message, hint)

    def _namespace(self, at: Field, namespace: str, is_certain: bool, reason: str = "") -> Iterator[Finding]:
        if refusal := destination_refusal(self.spec, self.destination, namespace):
            yield self._refused(at, f"the namespace {namespace}{reason}", "destinations", refusal, is_certain)

    def _is_namespaced(self, item: KubeObject) -> bool | None:
        if (known := is_namespaced(item)) is not None:
            return known
        for crd in self.context.of_kind(CRD):
            if defined_kind(crd) == item.group_kind:
                return crd.root.at("spec.scope").text != "Cluster"
        path = self.context.kind_files().get(f"{item.group}_{item.kind.lower()}.yaml")
        return {"Cluster": False, "Namespaced": True}.get(load_yaml(path).get("scope")) if path else None

    def _objects(self, default: str | None, is_reachable: bool) -> Iterator[Finding]:
        """One finding for each kind, and one for each namespace."""
        kinds, namespaces = set(), {default}
        for unit in self.app.units:
            for item in unit.objects:
                if listed(annotation(item, "hook")) == ["Skip"]:
                    continue
                scoped = self._is_namespaced(item)
                scopes = [scoped] if scoped is not None else [bool(item.namespace), not item.namespace]
                refusals = [kind_refusal(self.spec, item.group_kind, item.name, scope) for scope in scopes]
                if all(refusals) and item.group_kind not in kinds:
                    kinds.add(item.group_kind)
                    what, key = f"the kind {item.group_kind}", _list_name(scopes[0], refusals[0])
                    yield self._refused(item.root["kind"], what, key, refusals[0], unit.complete)
                at = item.root.at("metadata.namespace")
                if is_reachable and scoped is not False and (namespace := literal(at)) and namespace not in namespaces:
                    namespaces.add(namespace)
                    yield from self._namespace(at, namespace, unit.complete and bool(scoped))

    def _charts(self, default: str | None, is_reachable: bool) -> Iterator[Finding]:
        """Values can turn a chart's objects off, so none of this is certain."""
        for release, facts in self.app.known_charts():
            skips_crds = release.at.parent is not None and release.at.parent.at("helm.skipCrds").value is True
            refused: dict[Refusal, list[str]] = {}
            for kind in facts["kinds"]:
                if (kind != CRD or not skips_crds) and (refusal := kind_refusal(self.spec, kind, None, False)):
                    refused.setdefault(refusal, []).append(kind)
            for refusal, kinds in refused.items():
                what = f"{join(kinds)}, which the chart makes"
                yield self._refused(release.at, what, _list_name(False, refusal), refusal, False)
            for namespace, key in facts.get("namespaces", {}).items():
                is_moved = key and (release.values.at(key).present or not release.complete)
                if is_reachable and namespace != default and not is_moved:
                    yield from self._namespace(release.at, namespace, False, ", which the chart writes to")


def _list_name(is_namespaced: bool, refusal: Refusal) -> str:
    return f"{'namespace' if is_namespaced else 'cluster'}Resource{'Black' if refusal == 'denied' else 'White'}list"
