"""The data files that ship with gitops-accel."""

import os
from functools import cache
from typing import Any

from gitops_accel.source.parser import parse

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


def shipped_path(folder: str, *parts: str) -> str:
    """A path under `schemas` or `overlays`, which a wheel has inside the package and a checkout beside it."""
    inside = os.path.join(_PACKAGE, folder)
    return os.path.join(inside if os.path.isdir(inside) else os.path.join(os.path.dirname(_PACKAGE), folder), *parts)


@cache
def load_yaml(path: str) -> Any:
    """The result is shared: copy it before changing it."""
    with open(path, encoding="utf-8") as file:
        parsed = parse(text := file.read())
    if problem := parsed.failure or next(iter(parsed.repeated_keys), None):
        raise ValueError(f"{path}:{problem.line_in(text)}: {problem.message}")
    return parsed.documents[0] if parsed.documents else {}


@cache
def load_data(module_file: str, name: str = "facts.yaml") -> Any:
    """A YAML file in the folder of the module whose `__file__` is given."""
    return load_yaml(os.path.join(os.path.dirname(module_file), name))
