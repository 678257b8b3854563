"""An install held against the nodes: their taints, the labels that choose configs, and their cards."""

from collections.abc import Iterator

from gitops_accel.accelerators.nvidia import GPU, POLICY, PRODUCT_LABEL
from gitops_accel.accelerators.nvidia.configs import LAYOUT_LABEL, SHARING_LABEL
from gitops_accel.accelerators.nvidia.foresee import is_served
from gitops_accel.accelerators.nvidia.installs import Install
from gitops_accel.accelerators.nvidia.models import card_named
from gitops_accel.accelerators.nvidia.partitions import label_after, layout_in, model_of, partition_after
from gitops_accel.accelerators.nvidia.settings import ACCELERATOR, chart_facts
from gitops_accel.cluster.model import Pool
from gitops_accel.cluster.taints import untolerated
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.objects import tolerations_in
from gitops_accel.core.wording import join, suggestion
from gitops_accel.hardware.nvidia import Card, find_card

REFERENCE = "nvidia-config-reference"


def _gpu_pools(install: Install, context: Context) -> list[Pool]:
    if (cluster := context.cluster) is None:
        return []
    pools = cluster.pools_of(ACCELERATOR)
    if cluster.complete:
        marks = (PRODUCT_LABEL, f"{GPU}.present")
        pools = [pool for pool in cluster.pools if pool.allocatable.get(GPU) or any(map(pool.labels.get, marks))]
    return [pool for pool in pools if is_served(pool, install)]


def _runs_nfd(install: Install) -> bool:
    switch = install.values.at("nfd.enabled").value
    if switch is False or install.release.chart == POLICY:
        return False
    return not install.is_standalone or True in (switch, install.values.at("gfd.enabled").value)


def check_tolerations(install: Install, context: Context) -> Iterator[Finding]:
    values, blocked = install.values, {}
    if install.is_standalone and values["affinity"].present:
        return
    for key, defaults in chart_facts()["pluginTolerations" if install.is_standalone else "gpuNodeTolerations"].items():
        if ".worker." in key and not _runs_nfd(install):
            continue
        given = values.at(key)
        held = tolerations_in(given if given.present else given.derive(defaults))
        for pool in _gpu_pools(install, context):
            # These mark a passing state, and a DaemonSet's pods are given tolerations for most of them.
            lasting = [taint for taint in pool.taints if not taint.key.startswith("node.kubernetes.io/")]
            if taints := untolerated(lasting, held):
                blocked[key, pool.name] = taints
    if blocked:
        keys = list(dict.fromkeys(key for key, _ in blocked))
        taints = sorted({taint for taints in blocked.values() for taint in taints})
        whose = "device plugin" if install.is_standalone else "GPU Operator"
        yield warning(
            "nvidia-taint-not-tolerated",
            next((field for key in keys if (field := values.at(key)).present), install.release.at),
            f"the {whose}'s pods do not tolerate {join(taints)}, so those nodes will advertise no GPU",
            f"add the toleration to {join(keys)}; Helm replaces a list, so repeat the chart's own entries",
        )


def check_labels(install: Install, context: Context) -> Iterator[Finding]:
    written = [node.root.at("metadata.labels") for node in context.of_kind("Node")]
    written += [pool.field["labels"] for pool in context.spec.pools_of(ACCELERATOR)] if context.spec else []
    for key, known in ((SHARING_LABEL, install.configs), (LAYOUT_LABEL, install.layouts)):
        if not known or not known.mapping:
            continue
        # A file without all-disabled is reported as such.
        seen = {None, "", "all-disabled" if key == LAYOUT_LABEL else "", *known.mapping}
        for label in (labels[key] for labels in written if labels[key].text not in seen):
            hint = suggestion(label.value, map(str, known.mapping))
            yield warning(REFERENCE, label, f"no config at {known.span()} is named {label.text}", hint)
        seen |= {labels[key].text for labels in written}
        carried = {name for pool in _gpu_pools(install, context) for name in label_after(pool, key, context)}
        for name in sorted(map(str, carried - seen)):
            message = f"nodes carry {key}={name}, and no config here has that name"
            yield warning(REFERENCE, known, message, f"add {name}, or relabel the nodes")


def check_layouts(install: Install, context: Context) -> Iterator[Finding]:
    layouts = install.layouts
    for pool in _gpu_pools(install, context):
        names = sorted(filter(None, label_after(pool, LAYOUT_LABEL, context)))
        entries = [entry for name in names for entry in layouts[name].elements()] if layouts else []
        entries = [entry for entry in entries if "device-filter" not in entry]
        model = model_of(pool)
        card = card_named(model, context.spec.settings(ACCELERATOR)) if context.spec else find_card(model)
        faults = list(_check_card(entries, card)) if card and card.mig_profiles else []
        yield from faults
        strategy = install.strategy(install.chosen(pool.labels.get(SHARING_LABEL)))
        if faults or strategy is None or strategy.text != "single":
            continue
        mixes = [list(layout_in(entry)) for entry in entries if entry["devices"].text == "all"]
        if (after := partition_after(pool, install, context)) and not after[0].suits_single:
            mixes.append([*after[0].instances, *["whole GPUs"] * bool(after[0].whole)])
        if mix := next((mix for mix in mixes if len(mix) > 1), None):
            yield error(
                "nvidia-mig-strategy",
                strategy,
                f"the strategy single allows one profile per node, but nodes of {pool.name} have {join(mix)}",
                "set the MIG strategy to mixed, or give those nodes a layout of one profile",
            )


def _check_card(entries: list[Field], card: Card) -> Iterator[Finding]:
    for entry in entries:
        devices = entry["mig-devices"]
        # Which variants, such as +me, a card offers is unconfirmed.
        plain = {name: count for name, count in layout_in(entry).items() if name.endswith("gb") and "c." not in name}
        if foreign := [name for name in plain if name not in card.mig_profiles]:
            message = f"{foreign[0]} is not a MIG profile of {card.product}, whose nodes choose this layout"
            hint = f"use {join(card.mig_profiles, 'or')}"
            yield error("nvidia-mig-profile", devices[foreign[0]].key_span(), message, hint)
        elif not card.holds(plain):
            message = f"this layout does not fit {card.product}, whose nodes choose it"
            yield error("nvidia-mig-does-not-fit", devices, message, "the counts are per GPU: use fewer instances")
