"""NVIDIA's cards, for every stack that runs on them."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from gitops_accel.cluster.model import EMPTY
from gitops_accel.source.data import load_data

# The node label that keeps the GPU Operator's operands off a node.
OPERATOR_OPT_OUT: dict[str, str] = {"nvidia.com/gpu.deploy.operands": "false"}
# The one that keeps only its device plugin off.
PLUGIN_OPT_OUT: dict[str, str] = {"nvidia.com/gpu.deploy.device-plugin": "false"}


class Slices(NamedTuple):
    compute: int
    memory: int


class Card(NamedTuple):
    # The value of the label nvidia.com/gpu.product.
    product: str
    family: str
    # The reported figure shifts with the driver and with ECC, so never demand an exact match.
    memory_mib: int | None
    memory_confirmed: bool
    # What one instance of each MIG profile takes; empty on a card without MIG.
    mig_profiles: Mapping[str, Slices] = EMPTY
    # A layout fits when its instances take no more than this, of either kind.
    mig_slices: Slices = Slices(0, 0)

    def holds(self, layout: Mapping[str, int]) -> bool:
        """Whether one GPU can be split into these instances."""
        return all(name in self.mig_profiles for name in layout) and all(
            sum(count * self.mig_profiles[name][kind] for name, count in layout.items()) <= most
            for kind, most in enumerate(self.mig_slices)
        )


@cache
def _cards() -> dict[str, Card]:
    table = load_data(__file__, "nvidia.yaml")
    cards = {}
    for product, entry in table["cards"].items():
        card = Card(product, entry["family"], entry.get("memory", entry.get("likelyMemory")), "memory" in entry)
        if "mig" in entry:
            mig = table["mig"][entry["mig"]]
            geometry = table["geometries"][mig["geometry"]]
            profiles = {name: Slices(*size) for name, size in zip(mig["profiles"], geometry["profiles"], strict=True)}
            card = card._replace(mig_profiles=profiles, mig_slices=Slices(*geometry["slices"]))
        cards[product] = card
    return cards


def card_with_profiles(card: Card, profiles: Sequence[str]) -> Card:
    """With slices worked out from names such as 3g.40gb. The largest profile must take the whole GPU."""
    sizes = {name: [int(part) for part in name.removesuffix("gb").split("g.")] for name in profiles}
    if not sizes:
        return card
    compute, gigabytes = max(sizes.values())
    # Cards of seven compute slices have an eighth slice of memory.
    whole = Slices(compute, 8 if compute == 7 else compute)
    slices = {name: Slices(own, max(1, round(whole.memory * size / gigabytes))) for name, (own, size) in sizes.items()}
    return card._replace(mig_profiles=slices, mig_slices=whole)


def find_card(model: str) -> Card | None:
    """The card whose product label is exactly `model`."""
    return _cards().get(model)


def card_names() -> list[str]:
    return list(_cards())
