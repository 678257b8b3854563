"""Whether a pool's MIG layout can be made on its card."""

import re
from collections.abc import Iterator

from gitops_accel.accelerators.nvidia.settings import GpuPool, MigGroup
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.wording import join
from gitops_accel.hardware.nvidia import Card

_split_profile = re.compile(r"([1-7]g\.[0-9]{1,4}gb)(\+me|\+me\.all|\+gfx|-me)?").fullmatch


def check_layout(gpus: GpuPool) -> Iterator[Finding]:
    mig, card = gpus.field["mig"], gpus.card
    if not gpus.layout:
        return
    if gpus.is_vgpu or (card and not card.mig_profiles):
        what = "a vGPU guest" if gpus.is_vgpu else gpus.model
        hint = "remove mig; timeSlicing shares any GPU"
        if gpus.description.present and not gpus.is_vgpu:
            hint = f"list its migProfiles at {gpus.description.span()}, or remove mig"
        yield error("nvidia-mig-unsupported", mig, f"{what} has no MIG", hint)
        return
    if not gpus.operator.uses_dra:
        yield from _check_strategy(gpus)
    yield from _check_indexes(gpus)
    for group in gpus.mig_groups:
        yield from _check_group(group, card)
    if not card and not gpus.model:
        yield warning("nvidia-mig-unchecked", mig, "without a model, this layout cannot be checked", "set model")


def _check_indexes(gpus: GpuPool) -> Iterator[Finding]:
    rule, seen = "nvidia-mig-devices", set()
    for index in (index for entry in gpus.field["mig"].elements() for index in entry["devices"].elements()):
        if index.integer is None:
            continue
        if index.integer in seen:
            yield error(rule, index, f"GPU {index.integer} is listed twice", "give each GPU one layout")
        elif 0 < gpus.devices <= index.integer:
            message = f"there is no GPU {index.integer} in a node of {gpus.devices}"
            yield error(rule, index, message, f"GPUs are numbered from 0, so the last is {gpus.devices - 1}")
        seen.add(index.integer)


def _check_group(group: MigGroup, card: Card | None) -> Iterator[Finding]:
    sizes: dict[str, str] = {}
    for profile in group.profiles:
        parts = _split_profile(profile)
        if parts and (card is None or parts[1] in card.mig_profiles):
            sizes[profile] = parts[1]
        else:
            yield error(
                "nvidia-mig-profile",
                group.field[profile].key_span(),
                f"{profile} is not a MIG profile" + (f" of {card.product}" if card else ""),
                f"use {join(card.mig_profiles, 'or')}" if card else "write it as nvidia-smi does, such as 1g.10gb",
            )
    if card:
        yield from _check_fit(group, card, sizes)


def _check_strategy(gpus: GpuPool) -> Iterator[Finding]:
    operator = gpus.operator
    if operator.strategy == "none":
        problem, hint = (
            "the strategy none advertises no MIG instance",
            f"remove {operator.strategy_field.dotted.partition('values.')[2]} from the values",
        )
    elif operator.strategy == "single" and len(gpus.layout) > 1:
        problem = f"the strategy single allows one profile on a node, not {len(gpus.layout)}"
        hint = "keep one profile, or use the strategy mixed"
    elif operator.strategy == "single" and gpus.whole:
        problem = "the strategy single needs MIG on every GPU of a node, or on none"
        hint = "split every GPU, or use the strategy mixed"
    else:
        return
    details = [("strategy", f"set at {operator.strategy_field.span()}")]
    yield error("nvidia-mig-strategy", gpus.field["mig"], problem, hint, details)


def _check_fit(group: MigGroup, card: Card, sizes: dict[str, str]) -> Iterator[Finding]:
    """`sizes` gives each valid profile without its variant."""
    mig, layout = group.field, group.profiles
    compute = sum(layout[profile] * card.mig_profiles[size].compute for profile, size in sizes.items())
    memory = sum(layout[profile] * card.mig_profiles[size].memory for profile, size in sizes.items())
    over = [
        f"{needed} of {most} {kind} slices"
        for kind, needed, most in zip(("compute", "memory"), (compute, memory), card.mig_slices, strict=True)
        if needed > most
    ]
    variants = [profile for profile, size in sizes.items() if profile != size]
    if over:
        costs = {profile: card.mig_profiles[size] for profile, size in sizes.items()}
        yield error(
            "nvidia-mig-does-not-fit",
            mig,
            f"this layout needs {join(over)} on {card.product}",
            "the counts are per GPU: use fewer or smaller instances",
            [
                (name, f"{layout[name]} x ({cost.compute} compute, {cost.memory} memory)")
                for name, cost in costs.items()
            ],
        )
    elif repeated := [profile for profile in variants if profile.endswith("+me") and layout[profile] > 1]:
        message = f"a GPU holds at most one {repeated[0]}"
        yield error("nvidia-mig-does-not-fit", mig[repeated[0]], message, "set it to 1, and drop +me from the rest")
    elif variants:
        yield warning(
            "nvidia-mig-unchecked",
            mig[variants[0]].key_span(),
            f"the slices fit, but it is unconfirmed that {card.product} offers {join(variants)} in this layout",
            "compare with `nvidia-smi mig -lgip` on a node",
        )
