"""Rules for NVIDIA's releases, and for pods that select or claim a card."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gitops_accel.accelerators.nvidia import FACTS, GPU, GPU_CLUSTER, OPERATOR, PLUGIN, POLICY, PRODUCT_LABEL, model_in
from gitops_accel.cluster.demand import Demand
from gitops_accel.cluster.model import Pool, key_matches
from gitops_accel.cluster.names import label_value_problem
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.fix import replaced, sole_slip
from gitops_accel.core.hooks import Cap, Exemption, Refusal
from gitops_accel.core.objects import ChartRelease, KubeObject, Workload
from gitops_accel.core.pinned_labels import is_required
from gitops_accel.core.wording import join

if TYPE_CHECKING:
    from gitops_accel.core.placement import Placement

checks = Checks()
checks.when(lambda context: context.cluster, f"{__package__}.fit")
checks.when(
    lambda context: context.cluster and context.cluster.distribution and context.mentions("clusterpolicy", OPERATOR),
    f"{__package__}.platforms",
)

_CONFIG_MARKS = ("mig-configs", "timeSlicing", "migStrategy", "mps:")
_REQUIRED = (
    "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[].matchExpressions[]"
)


@checks.workload
def product_is_spelt_as_discovered(workload: Workload, context: Context) -> Iterator[Finding]:
    """With a cluster model, a selector is held against the pools instead."""
    if context.cluster is not None or not ("nodeSelector" in workload.spec or "affinity" in workload.spec):
        return
    selected = [workload.spec["nodeSelector"][PRODUCT_LABEL]]
    for expression in workload.spec.find(_REQUIRED):
        if expression["key"].text == PRODUCT_LABEL:
            selected += expression["values"].elements()
    for field in selected:
        if not field.text or label_value_problem(field.text):
            continue
        from gitops_accel.accelerators.nvidia.products import cards_meant
        from gitops_accel.hardware.nvidia import find_card

        product = model_in(field.text)
        # Old drivers leave the maker out of the name.
        if not find_card(product) and not find_card(f"NVIDIA-{product}") and (meant := cards_meant(product)):
            yield warning(
                "nvidia-unknown-product",
                field,
                f"{product} is not how GPU Feature Discovery names a card",
                f"did you mean {join((card + field.text.removeprefix(product) for card in meant), 'or')}?",
            ).fixed_by(
                replaced(field, sole_slip(field.text, meant)) if len(meant) == 1 and is_required(field) else None
            )


def _has_install(context: Context) -> bool:
    return bool(context.of_kind(POLICY)) or any(release.chart in (OPERATOR, PLUGIN) for release in context.releases)


@checks.chart(OPERATOR, PLUGIN)
def release_is_wired(release: ChartRelease, context: Context) -> Iterator[Finding]:
    from gitops_accel.accelerators.nvidia.install_checks import check_release

    return check_release(release, context)


@checks.kind(POLICY)
def policy_is_wired(policy: KubeObject, context: Context) -> Iterator[Finding]:
    from gitops_accel.accelerators.nvidia.installs import policy_release

    return iter(release_is_wired(policy_release(policy), context))


@checks.whole
def requests_suit_the_plugin(context: Context) -> Iterator[Finding]:
    if context.cluster is None and context.workloads and _has_install(context):
        from gitops_accel.accelerators.nvidia.learnt import check_requests

        yield from check_requests(context)


@checks.kind("ConfigMap")
def embedded_configs(item: KubeObject, context: Context) -> Iterator[Finding]:
    for text in item.root.find("data.*"):
        if text.text and any(mark in text.text for mark in _CONFIG_MARKS):
            from gitops_accel.accelerators.nvidia.config_files import text_kind
            from gitops_accel.accelerators.nvidia.install_checks import check_embedded

            if text_kind(text.text):
                yield from check_embedded(text, context)


@checks.chart("*")
def bare_configs(release: ChartRelease, context: Context) -> Iterator[Finding]:
    root = release.values
    if release.chart is None and ("mig-configs" in root or root.find("sharing.*.resources[].replicas")):
        from gitops_accel.accelerators.nvidia.config_files import check_config

        yield from check_config(root)


@checks.kind("resource.k8s.io/ResourceClaim", "resource.k8s.io/ResourceClaimTemplate")
def device_classes_exist(claim: KubeObject, context: Context) -> Iterator[Finding]:
    from gitops_accel.accelerators.nvidia.dra import check_claim

    return check_claim(claim, context)


@checks.chart(*FACTS["draCharts"])
def dra_release_is_wired(release: ChartRelease, context: Context) -> Iterator[Finding]:
    from gitops_accel.accelerators.nvidia.dra import check_release

    return check_release(release, context)


@checks.placed
def selected_labels_are_written(placement: "Placement", context: Context) -> Iterator[Finding]:
    """Someone may run GPU Feature Discovery outside the spec, so the model leaves its labels unknown."""
    pools = [outcome.fit.pool for outcome in placement.outcomes if outcome.takes]
    if not pools or any(pool.traits.get("featureDiscovery", True) for pool in pools):
        return
    from gitops_accel.accelerators.nvidia.labels import OWNED_LABELS

    demand = placement.asked.demand
    for wanted, field in placement.asked.sources.items():
        is_needed = (wanted in demand.selector or len(demand.terms) == 1) and not wanted.accepts(None)
        if is_needed and key_matches(wanted.key, OWNED_LABELS) and not any(wanted.key in pool.labels for pool in pools):
            message = f"GPU Feature Discovery writes {wanted.key}, and by the spec it does not run"
            hint = "select the pool by its own labels"
            hint += "" if _spec_has_dra(context) else ", or set accelerators.nvidia.featureDiscovery to true"
            yield warning("nvidia-label-not-written", field, message, hint)
            return


def _spec_has_dra(context: Context) -> bool:
    return context.cluster is not None and any(pool.traits.get("deviceClasses") for pool in context.cluster.pools)


def _may_ask_in_vain(workload: Workload, context: Context) -> bool:
    may_have_dra = _spec_has_dra(context) if context.spec else context.releases or context.of_kind(GPU_CLUSTER)
    return bool(may_have_dra) and any(str(item.resource).startswith("nvidia.com/") for item in workload.requests())


@checks.workload
def requests_suit_dra(workload: Workload, context: Context) -> Iterator[Finding]:
    if _may_ask_in_vain(workload, context):
        from gitops_accel.accelerators.nvidia.dra import check_requests

        yield from check_requests(workload, context)


@checks.exempt
def left_to_dra(workload: Workload, context: Context) -> Iterator[Exemption]:
    if _may_ask_in_vain(workload, context):
        from gitops_accel.accelerators.nvidia.dra import unadvertised

        yield from (Exemption(str(amount.key), "NVIDIA's DRA driver") for amount in unadvertised(workload, context))


@checks.fit
def claims_fit(workload: Workload, demand: Demand, pool: Pool, context: Context) -> Iterator[Refusal | Cap]:
    if ("resourceClaims" in workload.spec or GPU in demand.requests) and _spec_has_dra(context):
        from gitops_accel.accelerators.nvidia.dra import fit_claims

        yield from fit_claims(workload, int(demand.requests.get(GPU, 0)), pool, context)


@checks.foresee
def configs_take_effect(pools: tuple[Pool, ...], context: Context) -> tuple[Pool, ...]:
    if not _has_install(context):
        return pools
    from gitops_accel.accelerators.nvidia.foresee import revised_pools

    return revised_pools(pools, context)
