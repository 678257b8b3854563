"""Whether the API server would accept an object: first its decoder, then its validation."""

from collections.abc import Iterator

from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, has_errors
from gitops_accel.core.limit_ranges import defaults_for
from gitops_accel.core.objects import KubeObject
from gitops_accel.rules.builtin.check import check_object, is_builtin
from gitops_accel.rules.server.check import check_validation

checks = Checks()


@checks.kind("*")
def acceptance(item: KubeObject, context: Context) -> Iterator[Finding]:
    decoding = list(check_object(item, context, item.partial))
    yield from decoding
    # The server stops at a fault in decoding, and so does this: what follows from it is no second mistake.
    if has_errors(decoding):
        return
    if not is_builtin(item):
        from gitops_accel.rules.custom.check import check_custom

        yield from check_custom(item, context)
    elif not item.partial:
        # A LimitRange fills in a Pod's containers, but not a template's.
        defaulted = defaults_for(item, context).requests if item.kind == "Pod" else ()
        yield from check_validation(item, context.kubernetes, defaulted)
        if (item.api_version, item.kind) == ("apiextensions.k8s.io/v1", "CustomResourceDefinition"):
            from gitops_accel.rules.custom.crds import check_crd

            yield from check_crd(item, context.kubernetes)
