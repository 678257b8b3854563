"""From a spec's files to its cluster model."""

from collections.abc import Iterator, Sequence

from gitops_accel.accelerators.custom import NAME as CUSTOM
from gitops_accel.core.accelerator import Advertisement
from gitops_accel.core.finding import Finding, has_errors
from gitops_accel.core.spec import PoolSpec, Spec
from gitops_accel.delivery.versions import check_delivery
from gitops_accel.pipeline import registry
from gitops_accel.pipeline.modelling.model import Model
from gitops_accel.pipeline.modelling.provisions import with_provisions
from gitops_accel.rules.clouds import check_pool_labels
from gitops_accel.source.document import Source
from gitops_accel.spec.loader import load_spec
from gitops_accel.spec.model import label_conflicts, model_of
from gitops_accel.spec.second_resources import check_second_resources, with_second_resources


def read_model(source: Source, overlays: Sequence[Source] = ()) -> tuple[Model | None, list[Finding]]:
    """The model, or None if the spec has errors."""
    spec, findings = load_spec(source, overlays, registry.spec_schema, _check)
    if spec is None:
        return None, findings
    advertised = {}
    for pool in spec.pools:
        advertised[pool.name], conflicts = _advertise(pool, spec)
        findings += conflicts
    if has_errors(findings):
        return None, findings
    schedulers = frozenset(spec.field["schedulers"].texts).union(*(item.schedulers for item in advertised.values()))
    brought = (item.runtime_classes for item in advertised.values())
    classes = frozenset(spec.field["runtimeClasses"].texts).union(*brought)
    cluster = model_of(spec, advertised, registry.resource_catalog())
    return with_provisions(Model(cluster, spec.kubernetes, spec, schedulers, classes), spec, findings)


def _advertise(pool: PoolSpec, spec: Spec) -> tuple[Advertisement, list[Finding]]:
    own = registry.node_model(pool.accelerator).advertise(pool, spec) if pool.accelerator else Advertisement()
    has_plugins = pool.accelerator != CUSTOM and pool.field["plugins"].texts
    plugins = registry.node_model(CUSTOM).advertise(pool, spec) if has_plugins else Advertisement()
    findings = [*label_conflicts(pool, own, pool.accelerator), *label_conflicts(pool, plugins, "a plugin")]
    if pool.accelerator and pool.accelerator != CUSTOM and (has_plugins or pool.field["resources"].mapping):
        findings += check_second_resources(pool, own, plugins, registry.own_resources(pool.accelerator).is_accelerator)
    return with_second_resources(pool, own, plugins), findings


def accelerators_in(spec: Spec) -> list[str]:
    has_plugins = any(pool.field["plugins"].texts for pool in spec.pools)
    return [name for name in registry.ACCELERATORS if spec.pools_of(name) or (name == CUSTOM and has_plugins)]


def _check(spec: Spec) -> Iterator[Finding]:
    yield from check_delivery(spec)
    yield from check_pool_labels(spec)
    for name in accelerators_in(spec):
        yield from registry.node_model(name).check_spec(spec)
