"""From a spec's files to its cluster model."""

from collections.abc import Iterator, Sequence

from gitops_accel.core.accelerator import Advertisement
from gitops_accel.core.finding import Finding, has_errors
from gitops_accel.core.spec import Spec
from gitops_accel.delivery.versions import check_delivery
from gitops_accel.pipeline import registry
from gitops_accel.pipeline.model import Model
from gitops_accel.pipeline.provisions import with_provisions
from gitops_accel.rules.clouds import check_pool_labels
from gitops_accel.source.document import Source, read_file
from gitops_accel.spec.loader import load_spec
from gitops_accel.spec.model import label_conflicts, model_of


def load_model(spec_path: str, overlay_paths: Sequence[str] = ()) -> tuple[Model | None, list[Finding]]:
    return read_model(read_file(spec_path), [read_file(path) for path in overlay_paths])


def read_model(source: Source, overlays: Sequence[Source] = ()) -> tuple[Model | None, list[Finding]]:
    """The model, or None if the spec has errors."""
    spec, findings = load_spec(source, overlays, registry.spec_schema(), _check)
    if spec is None:
        return None, findings
    advertised = {}
    for pool in spec.pools:
        advertisement = registry.node_model(pool.accelerator).advertise(pool, spec) if pool.accelerator else None
        advertised[pool.name] = advertisement or Advertisement()
        findings += label_conflicts(pool, advertised[pool.name])
    if has_errors(findings):
        return None, findings
    schedulers = frozenset(spec.field["schedulers"].texts).union(*(item.schedulers for item in advertised.values()))
    brought = (item.runtime_classes for item in advertised.values())
    classes = frozenset(spec.field["runtimeClasses"].texts).union(*brought)
    cluster = model_of(spec, advertised, registry.resource_catalog())
    return with_provisions(Model(cluster, spec.kubernetes, spec, schedulers, classes), spec, findings)


def accelerators_in(spec: Spec) -> list[str]:
    return [name for name in registry.ACCELERATORS if spec.pools_of(name)]


def _check(spec: Spec) -> Iterator[Finding]:
    yield from check_delivery(spec)
    yield from check_pool_labels(spec)
    for name in accelerators_in(spec):
        yield from registry.node_model(name).check_spec(spec)
