"""Every place in the spec's schema that takes text, and specs that use it."""

from functools import cache, reduce
from pathlib import Path
from typing import NamedTuple

from gitops_accel.pipeline.registry import spec_schema
from tests.support import load

(EXAMPLES,) = load(Path(__file__).with_name("examples.yaml"))
TOOLS = ("flux", "argocd", "helm")


class Site(NamedTuple):
    # Such as pools.*.labels.* for a value, and pools.*.labels{} for a key.
    place: str
    spec: dict
    text: str
    # Of the schema, where it has one here.
    pattern: str | None

    def document(self, tool, text):
        """The text is replaced wherever it stands, so that references to a name still hold."""
        return _replaced(_merged(self.spec, {"delivery": {"tool": tool}}), self.text, text)


def _replaced(value, old, new):
    if isinstance(value, dict):
        return {_replaced(key, old, new): _replaced(item, old, new) for key, item in value.items()}
    if isinstance(value, list):
        return [_replaced(item, old, new) for item in value]
    return new if value == old else value


def _merged(base, over):
    if not (isinstance(base, dict) and isinstance(over, dict)):
        return over
    return {key: _merged(base.get(key), item) for key, item in (base | over).items() if item is not None}


def _branches(node):
    if isinstance(node, dict):
        yield node
        if "$ref" in node:
            yield from _branches(spec_schema()["definitions"][node["$ref"].rpartition("/")[2]])
        for inner in (*node.get("allOf", ()), *node.get("anyOf", ()), *node.get("oneOf", ()), node.get("then")):
            yield from _branches(inner)


def _places(node, path):
    branches = list(_branches(node))
    pattern = next((branch["pattern"] for branch in branches if "pattern" in branch), None)
    for branch in branches:
        if "string" in branch.get("type", ()) and "enum" not in branch:
            yield path, pattern
        for key, child in branch.get("properties", {}).items():
            yield from _places(child, f"{path}.{key}".lstrip("."))
        others = branch.get("additionalProperties", "object" in branch.get("type", ()) and "properties" not in branch)
        if others:
            yield f"{path}{{}}", branch.get("propertyNames", {}).get("pattern")
            yield from _places(others, f"{path}.*")
        yield from _places(branch.get("items"), f"{path}[]")


@cache
def places():
    """Each with its pattern."""
    return dict(_places(spec_schema(), ""))


@cache
def _prefixes():
    return {place[:end] for place in places() for end in range(len(place) + 1) if place[end : end + 1] in ".[{"}


def _texts(value, path):
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            inner = f"{path}.{key}".lstrip(".")
            if inner not in _prefixes() and f"{path}{{}}" in places():
                inner = f"{path}.*"
                yield f"{path}{{}}", key
            elif "zq" in key:
                yield f"{path}{{}}", key
            yield from _texts(item, inner)


def _base(block):
    parts = block.split(".")
    accelerator = parts[1] if parts[0] == "accelerators" else "nvidia"
    spec = {
        "gitopsAccel": "v1",
        "name": "lab",
        "delivery": {"repoURL": "https://example.com/fleet.git", "path": "clusters/lab"},
        "pools": {"gzq": {"accelerator": accelerator, "nodes": 2, **EXAMPLES["pools"][accelerator]}},
    }
    needs = (overlay for name, overlay in EXAMPLES["needs"].items() if f"{block}.".startswith(f"{name}."))
    return reduce(_merged, needs, spec)


def _patch(block):
    target = next(target for end, target in EXAMPLES["targets"].items() if block.endswith(end))
    return _merged(target, {"metadata": {"annotations": {"kzq": "vzq"}}})


def _overlays():
    for block, overlays in EXAMPLES["own"].items():
        yield from ((block, overlay) for overlay in overlays)
    for path in sorted(_prefixes()):
        block, _, key = path.rpartition(".")
        is_block = block.startswith(("accelerators.", "addons.", "queues")) and "[" not in block
        if is_block and not block.endswith(".helmRelease"):
            for value in [[_patch(block)]] if key == "patches" else EXAMPLES["common"].get(key, ()):
                keys = path.replace("*", "pzq").split(".")
                instead = {"chart": None} if path.endswith("*.image") else {}
                yield block, reduce(lambda inner, key: {key: inner}, keys[-2::-1], {key: value} | instead)


@cache
def sites():
    found = {}
    for block, overlay in _overlays():
        spec = _merged(_base(block), overlay)
        for place, text in _texts(overlay, ""):
            if place in places() or "zq" in text or place in ("platform", "distribution"):
                # A map's key that only leads to the block is tried once.
                mark = (place, text) if place.endswith("{}") else (place, text, block, "kubernetes" in overlay)
                found.setdefault(mark, Site(place, spec, text, places().get(place)))
    return [site for site in found.values() if site.text]
