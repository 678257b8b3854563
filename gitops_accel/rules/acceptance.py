"""Whether the API server would accept an object: first its decoder, then its validation."""

from collections.abc import Iterator

from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, has_errors
from gitops_accel.core.objects import KubeObject
from gitops_accel.rules.builtin.check import check_object, is_builtin
from gitops_accel.rules.server.check import check_validation

checks = Checks()


def _lifted(found: Finding, item: KubeObject, context: Context) -> bool:
    """A LimitRange fills in a Pod's containers before they are validated, but not a template's."""
    if (
        item.kind != "Pod"
        or found.message.startswith("spec.resources")
        or not found.message.endswith("beside huge pages")
    ):
        return False
    from gitops_accel.core.limit_ranges import defaults_for

    return not {"cpu", "memory"}.isdisjoint(defaults_for(item, context).requests)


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
        yield from (found for found in check_validation(item, context.kubernetes) if not _lifted(found, item, context))
        if (item.api_version, item.kind) == ("apiextensions.k8s.io/v1", "CustomResourceDefinition"):
            from gitops_accel.rules.custom.crds import check_crd

            yield from check_crd(item, context.kubernetes)
