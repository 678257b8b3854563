"""Whether the API server would accept the pods that a custom resource's controller makes."""

from collections.abc import Collection, Iterator
from typing import Any

from gitops_accel.cluster.version import NEWEST_KUBERNETES
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, has_errors
from gitops_accel.core.objects import Workload
from gitops_accel.rules.builtin.check import check_as, is_builtin
from gitops_accel.rules.builtin.shapes import Struct, schemas_for
from gitops_accel.rules.server.table import Review
from gitops_accel.source.rearranged import as_written, with_value

checks = Checks()
# Findings about what is absent, which a controller may supply.
_ABSENCES = ("missing-field", "dangling-reference")


@checks.workload
def embedded_pod(workload: Workload, context: Context) -> Iterator[Finding]:
    if is_builtin(workload.owner):
        return
    from gitops_accel.rules.custom.definitions import definitions_of

    spec = _pod_fields(workload)
    holder = None if workload.inline else spec.parent
    pod = with_value(holder, holder.mapping | {"spec": spec.value}) if holder else spec
    type_name = "core.v1.PodTemplateSpec" if holder else "core.v1.PodSpec"
    # A CRD holds the type as its authors' Kubernetes had it, whatever the cluster's version.
    found = list(check_as(pod, type_name, NEWEST_KUBERNETES, workload.partial or workload.owner.partial))
    if not has_errors(found) and not workload.owner.partial:
        found += _validate(workload, pod, context)
    elif definitions_of(workload.owner, context):
        found = _beyond_schema(found, workload, context)
    for item in found:
        yield item._replace(message=as_written(item.message, spec))


def _validate(workload: Workload, pod: Field, context: Context) -> list[Finding]:
    from gitops_accel.rules.server.pod import POD_SPEC, POD_TEMPLATE

    review = Review(workload.owner.root, context.kubernetes, embedded=True)
    (POD_SPEC if workload.inline else POD_TEMPLATE)(pod, review)
    return [item for item in review.findings if not (workload.partial and item.rule in _ABSENCES)]


def _beyond_schema(found: list[Finding], workload: Workload, context: Context) -> list[Finding]:
    """The owner's schema is the judge of field names, and has the first word on all else."""
    from gitops_accel.rules.custom.check import check_custom

    if has_errors(check_custom(workload.owner, context)):
        return []
    return [item for item in found if item.rule != "unknown-field"]


def _pod_fields(workload: Workload) -> Field:
    """The pod's spec, less the fields that belong to its owner's kind."""
    spec = workload.spec
    if not (workload.inline or workload.ignored) or type(spec.value) is not dict:
        return spec

    def keep(value: Any, type_name: str) -> Any:
        if type(value) is not dict:
            return value
        known = _field_names(type_name) if workload.inline else value
        return {key: item for key, item in value.items() if key in known and key not in workload.ignored}

    value = keep(spec.value, "core.v1.PodSpec")
    for key in ("containers", "initContainers"):
        if type(value.get(key)) is list:
            value[key] = [keep(container, "core.v1.Container") for container in value[key]]
    return with_value(spec, value)


def _field_names(type_name: str) -> Collection[str]:
    shape = schemas_for(NEWEST_KUBERNETES).named(type_name)
    return shape.fields if isinstance(shape, Struct) else ()
