"""Custom resources that Argo CD meets before their CRD."""

from collections.abc import Iterator

from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, note, warning
from gitops_accel.core.objects import KubeObject
from gitops_accel.rules.builtin.check import CRD
from gitops_accel.rules.wiring.ownership import SYNC_OPTIONS, own_units, sync_options
from gitops_accel.rules.wiring.providers import Provider, Providers
from gitops_accel.source.repository.locating import APPLICATION

checks = Checks()
_RULE = "argocd-resource-before-crd"
_SKIP = "SkipDryRunOnMissingResource=true"


@checks.whole
def resources_follow_crds(context: Context) -> Iterator[Finding]:
    if not context.of_kind(APPLICATION):
        return
    providers = Providers(context)
    for unit in own_units(context):
        if unit.owner is None or unit.owner.group_kind != APPLICATION or not unit.complete:
            continue
        faults: dict[str, Finding] = {}
        for item in unit.objects:
            # Argo CD's own CRDs are there before it applies anything.
            if item.group not in faults and not item.group.endswith("argoproj.io"):
                found = [_fault(item, unit.owner, provider) for provider in providers.of(item)]
                if found and all(found) and found[0]:
                    faults[item.group] = found[0]
        yield from faults.values()


def _wave(item: KubeObject) -> int | None:
    """None for a hook, whose phase counts before its wave, and for a wave that cannot be read."""
    annotations = item.root.at("metadata.annotations")
    if "argocd.argoproj.io/hook" in annotations or "helm.sh/hook" in annotations:
        return None
    try:
        return int(str(annotations["argocd.argoproj.io/sync-wave"].value or 0))
    except ValueError:
        return None


def _fault(item: KubeObject, owner: KubeObject, provider: Provider) -> Finding | None:
    at, bringer = item.root["kind"], provider.item
    if bringer.group_kind == CRD:
        apps = [home.owner for home in provider.units if home.owner]
    else:
        apps = [bringer] if bringer.group_kind == APPLICATION and _shares_cluster(bringer, owner) else []
    if not apps or bringer is owner:
        return None
    is_together = any(home.owner is owner for home in provider.units)
    own_wave, crd_wave = _wave(item), _wave(bringer)
    if is_together and own_wave is not None and crd_wave is not None and own_wave < crd_wave:
        message = (
            f"{item} is in wave {own_wave} and needs {bringer} from wave {crd_wave}: a first sync never gets there"
        )
        return warning(_RULE, at, message, f"give it a sync wave after {crd_wave}")
    if _SKIP in sync_options(item, owner) or any(app is owner for app in apps):
        return None
    hint = f"annotate it with {SYNC_OPTIONS}: {_SKIP}"
    if is_together:
        message = f"{item} is synced together with {bringer}, which brings its CRD: on a new cluster neither is applied"
        return warning(_RULE, at, message, f"{hint}, and give it a later sync wave")
    if owner.root.at("spec.syncPolicy.retry").present:
        return None
    message = f"{item} fails the dry run, and so the whole sync of {owner}, until {apps[0]} has brought its CRD"
    return note(_RULE, at, message, f"{hint}, or set syncPolicy.retry")


def _shares_cluster(one: KubeObject, other: KubeObject) -> bool:
    paths = ("spec.destination.server", "spec.destination.name")
    return all(one.root.at(path).value == other.root.at(path).value for path in paths)
