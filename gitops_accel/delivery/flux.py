"""A tree for Flux: one Kustomization per component, chained by `dependsOn`."""

import json
from collections.abc import Sequence
from typing import Any

from gitops_accel.core.component import Component, Manifest, Readiness, Release
from gitops_accel.core.spec import Spec
from gitops_accel.delivery.controller import Controller
from gitops_accel.delivery.files import Delivery, code_block, command, kustomization, manifest_folder
from gitops_accel.delivery.neighbours import awaited_by
from gitops_accel.delivery.objects import guarded, helm_release_namespace, post_render_patches
from gitops_accel.delivery.reruns import with_reruns

# Without `merge`, Flux would strip what kubectl has put on a namespace that was there before.
_KEEP = {"kustomize.toolkit.fluxcd.io/prune": "disabled", "kustomize.toolkit.fluxcd.io/ssa": "merge"}
_RETRIES = 3
_OBJECTS_MINUTES = 10


def deliver(spec: Spec, components: Sequence[Component]) -> Delivery:
    flux = Controller(spec)
    components = [guarded(item, _KEEP) for item in with_reruns(components)]
    root = _kustomization(flux, flux.root_name, "sync", {"timeout": "5m"})
    files = {"kustomization.yaml": kustomization(["bootstrap"])}
    sources = [] if spec.delivery.field["source"].present else [_git_repository(flux)]
    files |= manifest_folder("bootstrap", [*sources, root])
    files |= manifest_folder("sync", [_sync(flux, item) for item in components])
    for item in components:
        objects = _release_objects(flux, item, item.release) if item.release else item.objects
        files |= manifest_folder(f"components/{item.name}", objects)
    return Delivery(
        files,
        _install_steps(flux),
        upgrade=["Change the spec, generate, and commit. Flux applies it in order, and upgrades the charts' CRDs."],
        removal=[
            "To remove one system, take its pools out of the spec, and run `generate --staged` once for each commit "
            "that it asks for: within one commit, Flux deletes in no order. To remove everything:",
            code_block("kubectl delete -k bootstrap"),
        ],
    )


def _install_steps(flux: Controller) -> list[str]:
    steps = [f"The cluster needs Flux {flux.version} in the namespace `{flux.namespace}`."]
    if flux.spec.delivery.field["source"].present:
        source = flux.source_ref
        steps.append(
            f"The tree reads itself from your {source['kind']} `{source['name']}` in the namespace "
            f"`{source.get('namespace', flux.namespace)}`, which must hold `{flux.spec.delivery.path}`. "
            "It neither changes nor deletes that source."
        )
    elif secret := _secret_name(flux):
        url = flux.spec.delivery.repo_url
        login = [] if url.startswith("ssh://") else ["--username", "USER", "--password", "TOKEN"]
        create = command("flux", "create", "secret", "git", secret, "--namespace", flux.namespace, "--url", url, *login)
        steps += [f"Flux reads the Git credentials from the Secret `{secret}`. If it is missing:", code_block(create)]
    return [
        *steps,
        "Commit and push this folder. Then, unless Flux already applies a folder above it, run here:",
        code_block("kubectl apply -k bootstrap", command("flux", "get", "kustomizations", "-n", flux.namespace)),
    ]


def _secret_name(flux: Controller) -> str | None:
    delivery = flux.spec.delivery
    # SSH never works without a key.
    return delivery.field["secretName"].text or (flux.root_name if delivery.repo_url.startswith("ssh://") else None)


def _object(flux: Controller, kind: str, name: str, namespace: str, spec: dict[str, Any]) -> Manifest:
    choices = flux.facts["apiVersions"][kind]
    served = [api_version for since, api_version in choices.items() if flux.version.within(since, None)]
    return {
        "apiVersion": served[-1] if served else next(iter(choices.values())),
        "kind": kind,
        "metadata": {"name": name, "namespace": namespace},
        "spec": {"interval": flux.spec.delivery.field["interval"].text or "10m", **spec},
    }


def _git_repository(flux: Controller) -> Manifest:
    spec: dict[str, Any] = {"url": flux.spec.delivery.repo_url, "ref": dict([flux.revision])}
    if secret := _secret_name(flux):
        spec["secretRef"] = {"name": secret}
    return _object(flux, "GitRepository", flux.root_name, flux.namespace, spec)


def _kustomization(flux: Controller, name: str, folder: str, more: dict[str, Any]) -> Manifest:
    source = flux.source_ref
    spec = {"retryInterval": "1m", "sourceRef": source, "path": f"./{flux.path_of(folder)}", "prune": True, **more}
    return _object(flux, "Kustomization", name, flux.namespace, spec)


def _sync(flux: Controller, component: Component) -> Manifest:
    release = component.release
    minutes = release.timeout_minutes + 5 if release else _OBJECTS_MINUTES
    # Waiting for a Pending test would hold one of the controller's few workers, and the test's next revision.
    spec: dict[str, Any] = {"wait": not component.test, "timeout": f"{minutes}m"}
    if component.test:
        spec["force"] = True
    needs = [*(("", flux.name_of(name)) for name in component.needs), *awaited_by(flux.spec, component)]
    if needs:
        spec["dependsOn"] = [{"name": name} | ({"namespace": space} if space else {}) for space, name in needs]
    if component.readiness and not release and flux.has("Kustomization.healthCheckExprs"):
        spec["healthCheckExprs"] = [_health_check(item) for item in component.readiness]
    return _kustomization(flux, flux.name_of(component.name), f"components/{component.name}", spec)


def _health_check(readiness: Readiness) -> dict[str, str]:
    status = f"status.{readiness.status_field}"
    check = {"apiVersion": readiness.api_version, "kind": readiness.kind}
    for key, value in (("current", readiness.ready), ("failed", readiness.failed)):
        if value is not None:
            check[key] = f"has({status}) && {status} == {json.dumps(value)}"
    return check


def _git_source(flux: Controller) -> dict[str, str]:
    return flux.source_ref | {"namespace": flux.source_ref.get("namespace", flux.namespace)}


def _release_objects(flux: Controller, component: Component, release: Release) -> list[Manifest]:
    chart, source_name = release.chart, flux.name_of(component.name)
    repository: dict[str, Any] = {"url": chart.repository}
    repository |= {"type": "oci"} if chart.repository.startswith("oci://") else {}
    repository |= {key: {"name": name} for key, name in release.repository_secrets.items()}
    source = {"kind": "HelmRepository", "name": source_name}
    spec: dict[str, Any] = {
        "releaseName": release.name,
        "chart": {"spec": {"chart": chart.name, "version": chart.version, "sourceRef": source}},
        "timeout": f"{release.timeout_minutes}m",
        "install": {"crds": "CreateReplace", "remediation": {"retries": _RETRIES}},
        "upgrade": {"crds": "CreateReplace", "remediation": {"retries": _RETRIES}},
    }
    if component.readiness and flux.has("HelmRelease.healthCheckExprs"):
        spec["healthCheckExprs"] = [_health_check(item) for item in component.readiness]
        # An operator can take hours to roll a driver over all nodes. A timeout must not roll that back.
        spec["install"] = spec["upgrade"] = {"crds": "CreateReplace", "strategy": {"name": "RetryOnFailure"}}
    if release.skips_uninstall_hooks:
        spec["uninstall"] = {"disableHooks": True}
    if patches := post_render_patches(release):
        spec["postRenderers"] = [{"kustomize": {"patches": patches}}]
    if release.values:
        spec["values"] = release.values
    if release.values_from:
        spec["valuesFrom"] = [{"kind": kind, "name": name, "valuesKey": key} for kind, name, key in release.values_from]
    if release.chart_path:
        spec["chart"]["spec"] = {"chart": f"./{release.chart_path}", "sourceRef": _git_source(flux)}
    existing, home = component.settings["helmRelease"], helm_release_namespace(component)
    if home != component.namespace:
        spec["targetNamespace"] = component.namespace
    if storage := existing["storageNamespace"].text:
        spec["storageNamespace"] = storage
    return [
        *([] if release.chart_path else [_object(flux, "HelmRepository", source_name, home, repository)]),
        _object(flux, "HelmRelease", existing["name"].text or release.name, home, spec),
    ]
