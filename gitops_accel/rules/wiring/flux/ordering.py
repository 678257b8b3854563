"""Whether Kustomizations become ready in an order that works."""

from collections.abc import Iterator

from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, note, warning
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.units import Unit
from gitops_accel.rules.builtin.check import CRD
from gitops_accel.rules.wiring.flux.graph import HELM_RELEASE, KUSTOMIZATION, chains, link, waits
from gitops_accel.rules.wiring.ownership import own_units
from gitops_accel.rules.wiring.providers import Provider, Providers

checks = Checks()


@checks.kind(KUSTOMIZATION)
def parent_waits(parent: KubeObject, context: Context) -> Iterator[Finding]:
    if parent.root.at("spec.wait").value is not True:
        return
    for child in (item for unit in context.units if unit.owner is parent for item in unit.objects):
        if (
            child.group_kind == KUSTOMIZATION
            and child is not parent
            and (chain := chains(child, context).get(id(parent)))
        ):
            at = link(child, chain[1], context)
            message = f"{parent} waits for {child}, which it applies and which depends on it"
            yield warning(
                "flux-dependency-cycle", at["name"], message, f"remove this dependency, or wait from {parent}"
            )


@checks.whole
def resources_follow_crds(context: Context) -> Iterator[Finding]:
    if not context.of_kind(KUSTOMIZATION):
        return
    providers = Providers(context)
    for unit in own_units(context):
        if unit.owner and unit.owner.group_kind == KUSTOMIZATION:
            faults: dict[str, Finding] = {}
            for item in unit.objects:
                # Flux's own CRDs are there before it applies anything.
                if item.group in faults or item.group.endswith(".toolkit.fluxcd.io"):
                    continue
                if found := providers.of(item):
                    faults.update((item.group, fault) for fault in _order(item, unit, found, context))
            yield from faults.values()


def _order(item: KubeObject, unit: Unit, providers: list[Provider], context: Context) -> Iterator[Finding]:
    earlier: dict[int, list[KubeObject]] = {}
    above: Unit | None = unit
    while above and above.owner:
        earlier |= chains(above.owner, context)
        above = above.parent
    found = []
    for provider in providers:
        if not provider.units or provider.item.group_kind not in (CRD, HELM_RELEASE):
            return
        for home in provider.units:
            if (fault := _fault(item, unit, provider.item, home, earlier)) is None:
                return
            found.append(fault)
    yield found[0]


def _fault(
    item: KubeObject, unit: Unit, provider: KubeObject, home: Unit, earlier: dict[int, list[KubeObject]]
) -> Finding | None:
    at, is_crd = item.root["kind"], provider.group_kind == CRD
    if home.owner is None or (is_crd and any(unit is member for member in home.family())):
        return None
    if home is unit:
        message = (
            f"{item} is applied together with {provider}, which brings its CRD: on a new cluster neither is applied"
        )
        hint = f"move it to a Kustomization that depends on {home.owner.name}, and give that one wait: true"
        return warning("flux-resource-before-crd", at, message, hint)
    step: Unit | None = home
    while step and step.owner:
        if id(step.owner) in earlier:
            if is_crd or waits(step.owner):
                return None
            message = f"{step.owner} counts as ready before {provider} has brought the CRD of {item}"
            return note("flux-dependency-not-awaited", at, message, f"set wait: true in {step.owner}")
        step = step.parent
    if any(home is member for member in unit.family()):
        message = f"{item} needs a CRD from {home.owner}, which is applied together with it or later"
        return warning(
            "flux-resource-before-crd", at, message, f"move it to a Kustomization that depends on {home.owner.name}"
        )
    message = f"{item} may be applied before {home.owner} brings its CRD, and fail until a retry"
    return note("flux-resource-before-crd", at, message, f"add {home.owner.name} to the dependsOn of {unit.owner}")
