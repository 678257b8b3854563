"""A team's workload that takes devices without passing through its queue."""

from collections.abc import Iterator

from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding

checks = Checks()


@checks.whole
def uses_its_queue(context: Context) -> Iterator[Finding]:
    if context.spec and context.spec.field.at("queues.backend").text in ("kueue", "volcano"):
        from gitops_accel.addons.queues.bypass import bypassing

        yield from bypassing(context.spec, context)
