"""Gathering every system's components, tuning them as the spec says, and putting them in order."""

from collections.abc import Callable, Iterator, Mapping
from graphlib import TopologicalSorter
from typing import Any

from gitops_accel.cluster.model import Cluster
from gitops_accel.core.check import Context
from gitops_accel.core.component import Bundle, Component, PostRenderPatch, Release
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.layers import merge_layers
from gitops_accel.core.objects import ChartRelease
from gitops_accel.core.spec import Spec
from gitops_accel.core.tree import Installation
from gitops_accel.core.wording import join
from gitops_accel.delivery.gates import with_gates
from gitops_accel.delivery.neighbours import set_outside_needs
from gitops_accel.delivery.on_demand import ON_DEMAND, advise_on_empty_pools, keep_tests
from gitops_accel.pipeline import registry
from gitops_accel.pipeline.checking.context import new_context
from gitops_accel.pipeline.checking.engine import check_release
from gitops_accel.pipeline.compiling.chart_sources import locate_charts
from gitops_accel.pipeline.compiling.critical_pods import with_critical_quotas
from gitops_accel.pipeline.compiling.keeping import keep_existing
from gitops_accel.pipeline.compiling.mirror import check_mirror, mirror_component
from gitops_accel.pipeline.compiling.site import apply_site
from gitops_accel.pipeline.modelling.model import Model
from gitops_accel.pipeline.modelling.spec_model import accelerators_in
from gitops_accel.pipeline.patches import is_aimed_at, strategic_merge
from gitops_accel.spec.layers import is_in_preset


def assemble(
    spec: Spec, model: Model, adjust: Callable[[Mapping[str, Bundle]], None] | None = None
) -> tuple[Installation, list[Finding]]:
    by_system = _bundles(spec, model.cluster)
    if adjust:
        adjust(by_system)
    bundles = list(by_system.values())
    findings = [item for bundle in bundles for item in bundle.findings]
    everything = [component for bundle in bundles for component in bundle.components]
    set_outside_needs(spec, everything)
    components = with_critical_quotas(spec, _in_order(everything))
    context = new_context(model)
    for component in components:
        if component.release:
            findings += keep_existing(spec, component.settings, component.release)
            findings += _tune_release(component, component.release, context)
    findings += locate_charts(spec, components)
    findings += apply_site(spec, components)
    findings += _apply_patches(components)
    findings += _idle_settings(everything)
    components = keep_tests(spec, components, "sync", ON_DEMAND)
    findings += advise_on_empty_pools(spec, components)
    components = with_gates(spec, model.cluster, components)
    images = {copy for component in components for copy in mirror_component(component, spec.registry_mirror)}
    findings += check_mirror(spec, images)
    guides = {bundle.title: bundle.guide for bundle in bundles}
    return Installation(spec, model.cluster, components, guides, sorted(images), bundles=by_system), findings


def _bundles(spec: Spec, cluster: Cluster) -> dict[str, Bundle]:
    bundles = {name: registry.builder(name).build(spec, cluster) for name in accelerators_in(spec)}
    # An addon may ask for those that the registry lists after it.
    for name in registry.ADDONS:
        requests: list[Mapping[str, Any]] = [item.addons[name] for item in bundles.values() if name in item.addons]
        is_asked_for = bool(requests) or spec.addon(name)["install"].value is True
        if is_asked_for or name in registry.addons_keyed_in(spec) or any(name in pool.addons for pool in cluster.pools):
            bundles[name] = registry.addon_builder(name).build(spec, cluster, requests)
    return bundles


def _is_installed(component: Component) -> bool:
    return component.settings["install"].value is not False


def _in_order(components: list[Component]) -> list[Component]:
    """The installed components, each after what it needs. One that is left out passes its needs on."""
    by_name = {component.name: component for component in components}
    ordered = []
    for name in TopologicalSorter({item.name: item.needs for item in components}).static_order():
        if component := by_name.get(name):
            needed = (by_name[need] for need in component.needs if need in by_name)
            names = (need for item in needed for need in ([item.name] if _is_installed(item) else item.needs))
            component.needs = tuple(dict.fromkeys(names))
            ordered.append(component)
    return sorted(filter(_is_installed, ordered), key=lambda component: component.test)


def _tune_release(component: Component, release: Release, context: Context) -> Iterator[Finding]:
    settings = component.settings
    values = merge_layers([settings.derive(release.values), settings["values"]], settings)
    release.values = values.value
    checked = ChartRelease(release.chart.name, release.chart.version, component.namespace, values, settings)
    context.choose_checks([checked.chart, values.value])
    yield from check_release(checked, context)


def _apply_patches(components: list[Component]) -> Iterator[Finding]:
    """Components that share a block of the spec share its patches."""
    sharing: dict[Any, list[Component]] = {}
    for component in components:
        sharing.setdefault(component.settings.path, []).append(component)
    for group in sharing.values():
        for patch in group[0].settings["patches"].elements():
            if not _patch_objects(group, patch):
                yield from _patch_chart(group, patch)


def _patch_objects(components: list[Component], patch: Field) -> bool:
    matched = False
    for component in components:
        for index, manifest in enumerate(component.objects):
            if is_aimed_at(patch, manifest):
                component.objects[index] = strategic_merge(manifest, patch.value)
                matched = True
    return matched


def _patch_chart(components: list[Component], patch: Field) -> Iterator[Finding]:
    release = next((component.release for component in components if component.release), None)
    if release is None:
        targets = [f"{item['kind']} {item['metadata']['name']}" for part in components for item in part.objects]
        hint = f"name one of {join(targets, 'or')}"
        yield error("invalid-spec", patch["kind"], "this patch matches none of the component's objects", hint)
    elif not patch["apiVersion"].text or not patch["metadata"]["name"].text:
        message = "a patch to a chart's output needs apiVersion and metadata.name"
        yield error("invalid-spec", patch["kind"], message, "add them, as the chart renders them")
    else:
        release.post_render = [*release.post_render, PostRenderPatch(patch.value, "the spec asks for this patch")]


def _idle_settings(components: list[Component]) -> Iterator[Finding]:
    for component in components:
        for key in ("values", "patches"):
            field = component.settings[key]
            if not _is_installed(component) and field.value and not is_in_preset(field.key_span()):
                message = f"{field.dotted} has no effect, because install is false"
                yield warning("unused-setting", field.key_span(), message, "set this where the component is installed")
