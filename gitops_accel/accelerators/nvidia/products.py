"""Telling which card a wrongly written product name stands for."""

import re

from gitops_accel.hardware.nvidia import card_names


def _words(name: str) -> set[str]:
    return set(re.findall(r"[a-z0-9]+", name.lower())) - {"nvidia", "tesla"}


def cards_meant(name: str) -> list[str]:
    """The cards that `name` respells or shortens, such as NVIDIA-T4 or h100."""
    words = _words(name)
    same = [card for card in card_names() if words == _words(card)]
    return same or [card for card in card_names() if words and words < _words(card)]
