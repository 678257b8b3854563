"""The seed objects, and each place in them with its Go type."""

import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from gitops_accel.cluster.version import Version
from gitops_accel.rules.builtin.apis import find_api
from gitops_accel.rules.builtin.shapes import ANY, Shape, Struct, schemas_for
from gitops_accel.source.parser import parse
from tests.e2e.programs import CURRENT

SEEDS = Path(__file__).with_name("seeds")
VERSION = Version.of(CURRENT)


class Site(NamedTuple):
    path: tuple
    value: Any
    shape: Shape
    # The nearest struct above and its field: ("core.v1.Container", "ports") for that list and for its items.
    field: tuple


class Seed(NamedTuple):
    name: str
    obj: dict
    sites: list


def load_seeds(pattern="*.yaml"):
    """`pattern` matches file names in the seeds folder; a folder in it is ignored, and `.yaml` is optional."""
    name = Path(pattern).name
    paths = sorted({*SEEDS.glob(name), *SEEDS.glob(f"{name}.yaml")})
    return [_seed(path, obj) for path in paths for obj in _documents(path)]


def load_listed(listing):
    """The built-in objects in the files that `listing` names, one a line and relative to it."""
    paths = [Path(listing).parent / line for line in Path(listing).read_text().splitlines() if line]
    return [_seed(path, obj) for path in paths for obj in _documents(path) if _api(obj)]


def _documents(path):
    parsed = parse(path.read_text(encoding="utf-8"))
    if parsed.failure:
        raise ValueError(f"{path}: {parsed.failure}")
    return filter(None, parsed.documents)


def _api(obj):
    return find_api(obj["apiVersion"], obj["kind"], VERSION)


def _seed(path, obj):
    api = _api(obj)
    shape = (api and schemas_for(VERSION).named(api.type_name)) or ANY
    label = f"{path.name}:{obj['kind']}/{obj.get('metadata', {}).get('name')}"
    return Seed(label, obj, list(_walk(obj, shape, (), ("", ""))))


def _walk(value, shape, path, field):
    yield Site(path, value, shape, field)
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        if not isinstance(shape, Struct):
            yield from _walk(child, shape.item or ANY, (*path, key), field)
        elif path or key not in ("apiVersion", "kind"):
            yield from _walk(child, shape.fields.get(key, ANY), (*path, key), (shape.name, key))


@cache
def documented_words(field):
    """What a field's description quotes or capitalises in mid-sentence, which takes in the values of an enum."""
    struct, key = field
    text = schemas_for(VERSION).definition(struct)["properties"].get(key, {}).get("description", "") if struct else ""
    quoted = re.findall(r"""["'`]([\w./-]+)["'`]""", text)
    return sorted({*quoted, *re.findall(r"(?:[a-z,:] |- )([A-Z][A-Za-z0-9]+)", text)})
