"""Cards that a spec describes, because the table lacks them."""

import re
from collections.abc import Iterator

from gitops_accel.cluster.names import label_value_problem
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error
from gitops_accel.hardware.nvidia import Card, card_with_profiles, find_card

_profile = re.compile(r"[1-7]g\.[1-9][0-9]{0,3}gb").fullmatch
_RULE = "nvidia-model-description"


def card_named(model: str, settings: Field) -> Card | None:
    """The spec's description replaces the table's entry."""
    entry = settings["models"][model]
    if type(entry.value) is not dict:
        return find_card(model)
    memory = entry["memoryMiB"].integer
    card = Card(model, entry["family"].text or "", memory, memory is not None)
    return card_with_profiles(card, list(filter(_profile, entry["migProfiles"].texts)))


def check_models(settings: Field) -> Iterator[Finding]:
    for name, entry in settings["models"].entries():
        profiles, card = entry["migProfiles"], card_named(name, settings)
        if problem := label_value_problem(str(name)):
            hint = "copy it from the node label nvidia.com/gpu.product, less any -SHARED or -MIG ending"
            yield error(_RULE, entry.key_span(), f"a model is a label value, so it {problem}", hint)
        if malformed := [field for field in profiles.elements() if field.text and not _profile(field.text)]:
            hint = "write it as nvidia-smi does, such as 1g.10gb, and leave out variants such as +me"
            yield error(_RULE, malformed[0], f"{malformed[0].text} is not a plain MIG profile", hint)
        elif card and card.mig_profiles and not _lists_whole_gpu(card):
            message = "MIG slices are worked out from the profile that takes the whole GPU, and none matches memoryMiB"
            yield error(_RULE, profiles, message, "set memoryMiB, and list every profile of `nvidia-smi mig -lgip`")


def _lists_whole_gpu(card: Card) -> bool:
    """A profile's name rounds its memory; the next smaller profile has half."""
    largest = max(int(name.partition(".")[2].removesuffix("gb")) for name in card.mig_profiles)
    return 0.75 * (card.memory_mib or 0) < largest * 1024 < 1.25 * (card.memory_mib or 0)
