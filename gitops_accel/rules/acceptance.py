"""Whether the API server would accept an object."""

from collections.abc import Iterator

from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding
from gitops_accel.core.objects import KubeObject
from gitops_accel.rules.builtin.check import check_object

checks = Checks()


@checks.kind("*")
def acceptance(item: KubeObject, context: Context) -> Iterator[Finding]:
    yield from check_object(item, context)
