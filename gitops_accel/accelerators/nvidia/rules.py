"""Rules for GPU Operator releases, and for pods that select a card."""

import re
from collections.abc import Iterator

from gitops_accel.accelerators.nvidia import fit
from gitops_accel.accelerators.nvidia.labels import PRODUCT_LABEL
from gitops_accel.accelerators.nvidia.products import cards_meant
from gitops_accel.accelerators.nvidia.settings import ACCELERATOR, chart_facts
from gitops_accel.cluster.model import Pool
from gitops_accel.cluster.names import label_value_problem
from gitops_accel.cluster.taints import Toleration, untolerated
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.objects import ChartRelease, KubeObject, Workload
from gitops_accel.core.wording import join
from gitops_accel.hardware.nvidia import find_card
from gitops_accel.source.document import read_embedded

checks = Checks(fit.checks)

_CONFIG_MARKS = "mig-configs|timeSlicing|migStrategy|mps:"
_REQUIRED = (
    "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[].matchExpressions[]"
)


@checks.chart("gpu-operator")
def operands_tolerate_gpu_pools(release: ChartRelease, context: Context) -> Iterator[Finding]:
    if context.cluster is None or not release.complete:
        return
    blocked = {}
    for key, defaults in chart_facts()["gpuNodeTolerations"].items():
        if key.startswith("node-feature-discovery") and release.values.at("nfd.enabled").value is False:
            continue
        given = release.values.at(key)
        entries = (given if given.present else given.derive(defaults)).elements()
        held = [Toleration(*(entry[part].text or "" for part in Toleration._fields)) for entry in entries]
        for pool in context.cluster.pools_of(ACCELERATOR):
            if taints := untolerated(pool.taints, held):
                blocked[key, pool.name] = taints
    if blocked:
        keys = list(dict.fromkeys(key for key, _ in blocked))
        taints = sorted({taint for taints in blocked.values() for taint in taints})
        yield warning(
            "nvidia-taint-not-tolerated",
            next((field for key in keys if (field := release.values.at(key)).present), release.at),
            f"the GPU Operator's pods do not tolerate {join(taints)}, so those nodes will advertise no GPU",
            f"add the toleration to {join(keys)}; Helm replaces a list, so repeat the chart's own entries",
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
        product = re.sub(r"(-MIG-.*|-SHARED)$", "", field.text)
        # Old drivers leave the maker out of the name.
        if not find_card(product) and not find_card(f"NVIDIA-{product}") and (meant := cards_meant(product)):
            yield warning(
                "nvidia-unknown-product",
                field,
                f"{product} is not how GPU Feature Discovery names a card",
                f"did you mean {join((card + field.text.removeprefix(product) for card in meant), 'or')}?",
            )


@checks.chart("gpu-operator", "nvidia-device-plugin")
def configs_are_wired(release: ChartRelease, context: Context) -> Iterator[Finding]:
    from gitops_accel.accelerators.nvidia.install_checks import check_release

    return check_release(release, context)


@checks.kind("ConfigMap")
def embedded_configs(item: KubeObject, context: Context) -> Iterator[Finding]:
    for text in item.root.find("data.*"):
        if text.text and re.search(_CONFIG_MARKS, text.text):
            from gitops_accel.accelerators.nvidia.config_files import check_config

            for root in read_embedded(text).documents:
                yield from check_config(root)


@checks.chart("*")
def bare_configs(release: ChartRelease, context: Context) -> Iterator[Finding]:
    root = release.values
    if release.chart is None and ("mig-configs" in root or root.find("sharing.*.resources[].replicas")):
        from gitops_accel.accelerators.nvidia.config_files import check_config

        yield from check_config(root)


@checks.foresee
def sharing_takes_effect(pools: tuple[Pool, ...], context: Context) -> tuple[Pool, ...]:
    from gitops_accel.accelerators.nvidia.foresee import revised_pools

    return revised_pools(pools, context)
