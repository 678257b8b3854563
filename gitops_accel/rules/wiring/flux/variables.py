"""`postBuild` variables that nothing sets."""

from collections.abc import Iterator

from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.objects import KubeObject
from gitops_accel.rules.wiring.flux.graph import KUSTOMIZATION
from gitops_accel.rules.wiring.ownership import is_settled

checks = Checks()


@checks.kind(KUSTOMIZATION)
def unset_variables(owner: KubeObject, context: Context) -> Iterator[Finding]:
    for unit in context.units:
        if unit.owner is owner and unit.variables_complete and is_settled(unit):
            for name, field in dict(reversed(unit.unresolved)).items():
                message = (
                    f"{owner} sets no variable {name}: Flux 2.9 fails the build, and older releases leave it empty"
                )
                hint = f"set it under postBuild; if it is meant for a script, write $${{{name}}}"
                yield warning("flux-unset-variable", field, message, hint)
