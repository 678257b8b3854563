"""TPU models, their topologies, and how a slice divides into nodes."""

import re
from math import prod

from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.wording import join, suggestion
from gitops_accel.source.data import load_data

_TABLE = load_data(__file__, "models.yaml")
MODELS = _TABLE["models"]
_SHAPE = re.compile(r"[1-9][0-9]{0,3}(x[1-9][0-9]{0,3}){1,2}")
_CUBE_SIDE = 4


def sides_of(topology: str) -> list[int]:
    """Empty for a text that is no topology."""
    return [int(side) for side in topology.split("x")] if _SHAPE.fullmatch(topology) else []


def chips_in(topology: str) -> int:
    return prod(sides_of(topology) or [0])


def node_sizes(model: str, topology: str) -> list[int]:
    """The chips that one node of such a slice can have. Empty where the table does not say."""
    if (entry := MODELS.get(model)) is None:
        return []
    sides = sides_of(topology)
    is_cubes = "cubes" in entry and len(sides) == entry["dimensions"] and not any(side % _CUBE_SIDE for side in sides)
    is_cubes = is_cubes and (entry["cubes"] != "ascending" or sides == sorted(sides))
    several = [_TABLE["chipsPerHost"]] if is_cubes or topology in entry["multi"] else []
    return several + ([prod(sides)] if topology in entry["single"] else [])


def meant_model(text: str) -> str | None:
    if text.lower() in MODELS:
        return text.lower()
    return next((model for part, model in _TABLE["meant"].items() if part in text.lower()), None)


def unknown_model(field: Field) -> Finding | None:
    text = field.spelling
    if text in MODELS or text in _TABLE["unchecked"]:
        return None
    hint = f"did you mean {meant}?" if (meant := meant_model(text)) else suggestion(text, MODELS)
    return warning("tpu-unknown-model", field, f"{text} is not a known TPU model on GKE", hint)


def topology_problem(model: str, field: Field) -> Finding | None:
    text, entry = field.spelling, MODELS.get(model)
    sides = sides_of(text)
    hint = "write it as 2x4 or 2x2x4"
    if entry:
        hint = f"use {join(dict.fromkeys(entry['single'] + entry['multi']), 'or')}"
        if "cubes" in entry:
            hint += (
                f", or larger multiples of {_CUBE_SIDE}{' in rising order' if entry['cubes'] == 'ascending' else ''}"
            )
    if not sides:
        return error("tpu-topology", field, f"{text} is not a TPU topology, which is written AxB or AxBxC", hint)
    if entry and len(sides) != entry["dimensions"]:
        message = f"a topology of {model} has {entry['dimensions']} dimensions, and {text} has {len(sides)}"
        return error("tpu-topology", field, message, hint)
    if entry and not node_sizes(model, text):
        return warning("tpu-topology", field, f"{text} is not a known topology of {model}", hint)
    return None
