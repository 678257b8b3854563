"""What the rules are given."""

from collections.abc import Sequence

from gitops_accel.cluster.version import NEWEST_KUBERNETES, Version
from gitops_accel.core.check import Context
from gitops_accel.core.crashes import crashed
from gitops_accel.core.field import Field, Span
from gitops_accel.core.objects import KubeObject, Workload
from gitops_accel.core.units import Unit
from gitops_accel.pipeline import registry
from gitops_accel.pipeline.modelling.model import Model
from gitops_accel.pipeline.modelling.provisions import missing_from
from gitops_accel.source.releases import releases_in
from gitops_accel.source.workloads import workloads_in
from gitops_accel.spec.config import NO_CONFIG, Config


def new_context(
    model: Model | None,
    kubernetes: Version | None = None,
    objects: Sequence[KubeObject] = (),
    documents: Sequence[Field] = (),
    config: Config = NO_CONFIG,
    units: Sequence[Unit] = (),
) -> Context:
    version = kubernetes or (model.kubernetes if model else NEWEST_KUBERNETES)
    cluster, spec = (model.cluster, model.spec) if model else (None, None)
    generated = missing_from(objects, model)
    context = Context(version, registry.resource_catalog(), cluster, spec, [*objects, *generated], documents)
    context.units = units
    context.background = set(map(id, generated))
    context.registered = registry.all_checks()
    if config.policy:
        from gitops_accel.pipeline.checking.policy import with_policy

        context.registered = with_policy(context.registered, config.policy, config.cluster)
    context.kind_files = registry.kind_files
    context.chart_files = registry.chart_files
    context.schedulers.update(model.schedulers if model else ())
    context.runtime_classes.update(model.runtime_classes if model else ())
    context.workload_table = config.workloads
    context.workloads = workloads_of(objects, context)
    context.releases = list(releases_in(context))
    context.choose_checks(_in_view(context))
    for foresee in context.checks.on_foresee:
        if context.cluster and context.cluster.complete:
            try:
                context.cluster = context.cluster._replace(pools=foresee(context.cluster.pools, context))
            except Exception as crash:
                context.crashes.append(crashed(foresee, objects[0].root if objects else Span("."), crash))
    return context


def workloads_of(objects: Sequence[KubeObject], context: Context) -> list[Workload]:
    found: list[Workload] = []
    for item in objects:
        try:
            found += workloads_in(item, context.workload_table)
        except Exception as crash:
            context.crashes.append(crashed(workloads_in, item.root, crash))
    return found


def _in_view(context: Context) -> list[object]:
    pools = context.cluster.pools if context.cluster else ()
    return [
        [item.root.value for item in context.objects],
        # An item of a typed list has neither of its own.
        {(item.api_version, item.kind) for item in context.objects},
        [document.value for document in context.documents],
        [(item.chart, item.values.value, [entry.key for entry in item.assignments]) for item in context.releases],
        [(pool.accelerator, [*pool.allocatable], dict(pool.labels)) for pool in pools],
        [workload.scheduler_name.text for workload in context.workloads],
        context.schedulers,
        context.spec and context.spec.field.value,
    ]
