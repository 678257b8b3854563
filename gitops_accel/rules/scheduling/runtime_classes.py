"""Whether the RuntimeClass that a pod names exists."""

from collections.abc import Iterator

from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.objects import Workload
from gitops_accel.core.wording import closest, join

checks = Checks()


@checks.workload
def runtime_class_exists(workload: Workload, context: Context) -> Iterator[Finding]:
    field = workload.spec["runtimeClassName"]
    if not (name := field.text):
        return
    present = {*context.runtime_classes, *(item.name for item in context.of_kind("node.k8s.io/RuntimeClass"))}
    if name in present:
        return
    known = context.catalog.runtime_classes
    if name not in known and (meant := closest(name, sorted({*present, *known}))):
        yield warning(
            "unknown-runtime-class", field, f"no known RuntimeClass is called {name}", f"did you mean {meant}?"
        )
    elif context.spec:
        instead = f"use {join(sorted(present), 'or')}" if present else "remove runtimeClassName"
        hint = f"{instead}; if the cluster has {name}, list it under runtimeClasses in the spec"
        yield warning(
            "unknown-runtime-class", field, f"nothing in the spec or the files makes RuntimeClass {name}", hint
        )
