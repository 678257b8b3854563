"""A tree for Argo CD: one Application per component, in sync waves under a root Application."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gitops_accel.core.component import Component, Drift, Manifest, PostRenderPatch, Release
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.spec import Spec
from gitops_accel.delivery.controller import OWN_CLUSTER, Controller
from gitops_accel.delivery.files import Delivery, asset, code_block, command, kustomization, manifest_folder
from gitops_accel.delivery.gates import Gate, gate_steps, with_new_job_name
from gitops_accel.delivery.objects import (
    CRD,
    brings_crds,
    group_kind,
    guarded,
    kubectl_name,
    namespace_flag,
    namespaces_of,
    with_metadata,
)
from gitops_accel.delivery.order import NAMESPACES
from gitops_accel.delivery.reruns import digest, is_run, renamed
from gitops_accel.source.writer import dump

_HEALTH_KEY = "resource.customizations.health.argoproj.io_Application"
_HEALTH_PATCH = "argocd-cm-patch.yaml"
_HEALTH_SCRIPT = "argocd-health.sh"
_RETRY = {"limit": 10, "backoff": {"duration": "30s", "factor": 2, "maxDuration": "5m"}}


def deliver(spec: Spec, components: Sequence[Component]) -> Delivery:
    argo = Controller(spec)
    keep = {
        "argocd.argoproj.io/sync-options": "Prune=false,Delete=false" if argo.has("Delete") else "Prune=false",
        "argocd.argoproj.io/compare-options": "IgnoreExtraneous",
    }
    files = {
        "kustomization.yaml": kustomization(["bootstrap"]),
        _HEALTH_PATCH: dump({"data": {_HEALTH_KEY: asset("application-health.lua")}}),
        _HEALTH_SCRIPT: asset(_HEALTH_SCRIPT),
    }
    waves, applications = _waves(components), []
    for component in components:
        if component.release:
            source = _chart_source(argo, component.release)
        else:
            folder = f"components/{component.name}"
            source = _git_source(argo, folder)
            if component.test:
                component, suffix = _rerun(component, components)
                source |= {"kustomize": {"nameSuffix": suffix}} if suffix else {}
            elif isinstance(component, Gate):
                component = with_new_job_name(component)
            files |= manifest_folder(folder, guarded(component, keep).objects)
        applications.append(_child(argo, component, source, waves[component.name]))
    root = _application(argo, argo.root_name, _git_source(argo, "sync"), OWN_CLUSTER | {"namespace": argo.namespace})
    if not applications:
        # Argo CD would otherwise refuse to prune the last ones.
        root["spec"]["syncPolicy"]["automated"]["allowEmpty"] = True
    files |= manifest_folder("sync", applications)
    project = _project(argo, components, [root, *applications])
    bootstrap = [root] if spec.delivery.field["project"].present else [project, root]
    files |= manifest_folder("bootstrap", bootstrap)
    patches = [(item, patch) for item in components if item.release for patch in item.release.post_render]
    return Delivery(
        files,
        [*_hub_steps(argo, project), *_install_steps(argo), *gate_steps(argo, components)],
        upgrade=[
            "Change the spec, generate, and commit. Argo CD upgrades the charts' CRDs too. An Application whose chart "
            "has CRDs never prunes by itself: prune what it lists as left over by hand, and keep the CRDs.",
            "When `bootstrap/` changes, apply it again. The project allows only what the tree deploys, and Argo CD "
            "deletes only what the project allows: apply it before a new system syncs, and after an old one is gone.",
        ],
        removal=[
            "To remove one system, take its pools out of the spec, and run `generate --staged` once for each commit "
            "that it asks for. To remove everything, which also runs the charts' delete hooks:",
            code_block(*(_delete_root(argo, item["kind"]) for item in reversed(bootstrap))),
        ],
        manual_steps=[step for item, patch in patches for step in _manual_patch(argo, item, patch)],
        findings=[_patch_warning(argo, patch) for _, patch in patches],
    )


def _hub_steps(argo: Controller, project: Manifest) -> list[str]:
    steps = []
    if argo.is_remote:
        steps.append(
            f"Argo CD runs on a hub, where this cluster must be registered as `{min(argo.destination.values())}`. "
            "Run the commands for `argocd-cm`, `bootstrap/`, Applications and AppProjects there, and all others here."
        )
    if argo.spec.delivery.field["project"].present:
        steps += [
            f"The tree uses your AppProject `{argo.project}`, and never changes it. It must allow at least this, and "
            "every namespaced kind in these namespaces. Compare again whenever this list changes.",
            code_block(dump(project["spec"])),
        ]
    return steps


def _install_steps(argo: Controller) -> list[str]:
    return [
        f"The {'hub' if argo.is_remote else 'cluster'} needs Argo CD {argo.version} in the namespace "
        f"`{argo.namespace}`, with access to the repository. Commit and push this folder, then run here:",
        code_block(command(f"./{_HEALTH_SCRIPT}", argo.namespace), "kubectl apply -k bootstrap"),
        f"The script adds one key to `argocd-cm`, `{_HEALTH_KEY}`, without which sync waves do not wait. It leaves a "
        f"check that is there already. If `argocd-cm` is kept in Git or by Helm, add `{_HEALTH_PATCH}` there instead.",
    ]


def _delete_root(argo: Controller, kind: str) -> str:
    return command("kubectl", "-n", argo.namespace, "delete", f"{kind.lower()}s.argoproj.io", argo.root_name)


def _waves(components: Sequence[Component]) -> dict[str, int]:
    waves: dict[str, int] = {}
    for component in components:
        if not component.test:
            waves[component.name] = max((waves[name] + 1 for name in component.needs), default=0)
    last = max(waves.values(), default=0) + 1
    waves |= {component.name: last for component in components if component.test}
    # A gate holds every later wave, so it comes as late as it can.
    for gate in (item.name for item in components if isinstance(item, Gate)):
        waves[gate] = min((waves[item.name] - 1 for item in components if gate in item.needs), default=waves[gate])
    return waves


def _rerun(test: Component, components: Sequence[Component]) -> tuple[Component, str]:
    """The test, and a suffix for its Application to add to the names.

    An Application syncs its folder as soon as Git changes, but is itself updated only in its wave. So the suffix
    starts the test after the upgrade, not during it. It would also rename objects that the workloads refer to.
    """
    run = digest(test, components)
    if all(map(is_run, test.objects)):
        return renamed(test, digest(test)[:4], spare=len(run) + 1), f"-{run}"
    return renamed(test, run), ""


def _git_source(argo: Controller, folder: str) -> dict[str, Any]:
    return {"repoURL": argo.spec.delivery.repo_url, "targetRevision": argo.revision[1], "path": argo.path_of(folder)}


def _holds_null(value: Any) -> bool:
    if isinstance(value, Mapping):
        value = list(value.values())
    return any(map(_holds_null, value)) if isinstance(value, list | tuple) else value is None


def _chart_source(argo: Controller, release: Release) -> dict[str, Any]:
    helm: dict[str, Any] = {"releaseName": release.name}
    # Applying an Application drops the nulls in `valuesObject`, and Helm needs them to remove a default.
    if release.values and argo.has("valuesObject") and not _holds_null(release.values):
        helm["valuesObject"] = release.values
    elif release.values:
        helm["values"] = dump(release.values)
    if release.chart_path:
        return _git_source(argo, "") | {"path": release.chart_path, "helm": helm}
    repository, name, version = release.chart
    return {"repoURL": repository.removeprefix("oci://"), "chart": name, "targetRevision": version, "helm": helm}


def _application(argo: Controller, name: str, source: dict[str, Any], destination: dict[str, str]) -> Manifest:
    finalizers = ["resources-finalizer.argocd.argoproj.io"]
    return {
        "apiVersion": "argoproj.io/v1alpha1",
        "kind": "Application",
        "metadata": {"name": name, "namespace": argo.namespace, "finalizers": finalizers},
        "spec": {
            "project": argo.project,
            "source": source,
            "destination": destination,
            "syncPolicy": {"automated": {"prune": True, "selfHeal": True}, "retry": _RETRY},
        },
    }


def _child(argo: Controller, component: Component, source: dict[str, Any], wave: int) -> Manifest:
    cluster = OWN_CLUSTER if isinstance(component, Gate) else argo.destination
    destination = cluster | {"namespace": component.namespace or argo.namespace}
    application = _application(argo, argo.name_of(component.name), source, destination)
    spec, options = application["spec"], []
    chart_has_crds = component.release is not None and brings_crds(component.release)
    if component.name == NAMESPACES:
        del application["metadata"]["finalizers"]
    # A chart's CRDs cannot be annotated from here, so pruning is off for the whole chart.
    if component.name == NAMESPACES or chart_has_crds:
        spec["syncPolicy"]["automated"]["prune"] = False
    if (chart_has_crds or CRD in map(group_kind, component.objects)) and argo.has("ServerSideApply"):
        options.append("ServerSideApply=true")
    if ignored := list(_drift(component)):
        spec["ignoreDifferences"] = [
            {"group": item.group, "kind": item.kind}
            | ({"name": item.name} if item.name else {})
            | {"jsonPointers": list(item.pointers)}
            for item in ignored
        ]
        options += ["RespectIgnoreDifferences=true"] if argo.has("RespectIgnoreDifferences") else []
    if options:
        spec["syncPolicy"]["syncOptions"] = options
    # A health check of the user's own would otherwise pass a Pending test on to the root.
    if component.test and argo.has("ignore-healthcheck"):
        application = with_metadata(application, "annotations", {"argocd.argoproj.io/ignore-healthcheck": "true"})
    application = with_metadata(application, "labels", {} if component.test else {"gitops-accel/wait": "true"})
    return with_metadata(application, "annotations", {"argocd.argoproj.io/sync-wave": str(wave)})


def without_chart(argo: Controller, application: Manifest, empty_folder: str) -> Manifest:
    """Argo CD takes delete hooks from the present source, but deletes all that it tracks. This one never syncs."""
    spec = {key: application.get("spec", {}).get(key) for key in ("project", "destination")}
    metadata = {key: value for key, value in application["metadata"].items() if key != "labels"}
    return {**application, "metadata": metadata, "spec": spec | {"source": _git_source(argo, empty_folder)}}


def _drift(component: Component) -> Iterator[Drift]:
    yield from component.drift
    for patch, _, pointers in component.release.post_render if component.release else ():
        if pointers:
            yield Drift(patch["apiVersion"].rpartition("/")[0], patch["kind"], patch["metadata"]["name"], pointers)


def _project(argo: Controller, components: Sequence[Component], applications: Sequence[Manifest]) -> Manifest:
    namespaces, on_hub = {argo.namespace}, {argo.namespace}
    kinds: set[str] = set()
    for component in components:
        (on_hub if isinstance(component, Gate) else namespaces).update(namespaces_of(component))
        kinds.update(group_kind(item) for item in component.objects if not item["metadata"].get("namespace"))
        if release := component.release:
            namespaces.update(release.other_namespaces)
            kinds.update(release.cluster_kinds, [CRD] if release.crds else [])
    on_hub -= namespaces if argo.destination == OWN_CLUSTER else set()
    hub = [OWN_CLUSTER | {"namespace": name} for name in sorted(on_hub)]
    parts = sorted({kind.rpartition("/")[::2] for kind in kinds})
    return {
        "apiVersion": "argoproj.io/v1alpha1",
        "kind": "AppProject",
        "metadata": {"name": argo.root_name, "namespace": argo.namespace},
        "spec": {
            "sourceRepos": sorted({item["spec"]["source"]["repoURL"] for item in applications}),
            "destinations": hub + [argo.destination | {"namespace": name} for name in sorted(namespaces)],
            "clusterResourceWhitelist": [{"group": group, "kind": kind} for group, kind in parts],
        },
    }


def _manual_patch(argo: Controller, component: Component, change: PostRenderPatch) -> list[str]:
    patch = change.patch
    target = kubectl_name(patch)
    body = json.dumps({key: value for key, value in patch.items() if key not in ("apiVersion", "kind")})
    lasts = change.pointers and argo.has("RespectIgnoreDifferences")
    return [
        f"Argo CD cannot patch a chart's output, and `{component.name}` needs a patch: {change.reason.rstrip('.')}. "
        "Later waves may wait until you have run this, once the object exists. "
        + ("Argo CD leaves the edit in place." if lasts else "Run it again after each sync of that Application."),
        code_block(command("kubectl", "patch", target, *namespace_flag(patch, component.namespace), "-p", body)),
    ]


def _patch_warning(argo: Controller, change: PostRenderPatch) -> Finding:
    target = f"{change.patch['kind']} {change.patch['metadata']['name']}"
    return warning(
        "argocd-manual-patch",
        argo.spec.delivery.field["tool"],
        f"Argo CD has no post-renderer to patch {target}: {change.reason.rstrip('.')}",
        "after the first sync, run the command under Manual steps in the tree's README.md",
    )
