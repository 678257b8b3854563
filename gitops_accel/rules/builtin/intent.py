"""What the writer of an unknown field probably meant."""

from collections.abc import Iterator
from typing import NamedTuple

from gitops_accel.cluster.version import NEWEST_KUBERNETES, OLDEST_KUBERNETES, Version
from gitops_accel.core.field import Field, KeyPath
from gitops_accel.core.fix import sole_slip
from gitops_accel.core.wording import closest, join
from gitops_accel.rules.builtin.decoding import misfits
from gitops_accel.rules.builtin.shapes import ANY, Shape, Struct, schemas_for

_MOST_STEPS_DOWN = 6
_MOST_FIELDS_LISTED = 8


class Intent(NamedTuple):
    hint: str
    # Keys that the mended field would supply, so their absence needs no finding of its own.
    supplies: tuple[str, ...] = ()
    # The right key, where it is certain.
    key: str | None = None


class _Home(NamedTuple):
    distance: int
    ancestor: Field
    # The way down from the ancestor; a list's key ends in `[]`.
    steps: tuple[str, ...]


def intent_of(root: Field, shape: Shape, path: KeyPath, version: Version) -> Intent:
    """`path` leads from `root`, which has `shape`, to the unknown key."""
    field, key = root.follow(path), str(path[-1])
    ancestors = list(_ancestors(root, shape, path))
    if not ancestors:
        return Intent("remove it; the schema lists no field here")
    parent, struct = ancestors[-1]
    bare = key.lower().replace("_", "").replace("-", "")
    if same := next((name for name in struct.fields if name.lower() == bare), None):
        return Intent(f"did you mean {same}?", (same,), None if _is_misshapen(field, struct.fields[same]) else same)
    if history := _history(struct.name, key, version):
        return Intent(history)
    homes = [] if key == "status" else _homes(key, field, ancestors)
    near = closest(key, struct.fields)
    if near and not (homes and (near in parent or _is_unfit(field, struct.fields[near]))):
        is_certain = (
            not homes and sole_slip(key, struct.fields) == near and not _is_misshapen(field, struct.fields[near])
        )
        return Intent(f"did you mean {near}?", (near,), near if is_certain else None)
    if homes:
        places = join(dict.fromkeys(map(_place, homes)), "or", most=4)
        return Intent(f"{key} belongs {places}", (key, *(step.removesuffix("[]") for step in homes[0].steps)))
    if len(struct.fields) <= _MOST_FIELDS_LISTED:
        return Intent(f"remove it; the fields here are {join(struct.fields)}")
    return Intent(f"remove it; {struct.name.rpartition('.')[2]} has no such field")


def _ancestors(field: Field, shape: Shape, path: KeyPath) -> Iterator[tuple[Field, Struct]]:
    for key in path:
        if isinstance(shape, Struct):
            yield field, shape
            shape = shape.fields.get(str(key), shape)
        else:
            shape = shape.item or shape
        field = field[key]


def _history(type_name: str, key: str, version: Version) -> str | None:
    def has_key(minor: int) -> bool:
        shape = schemas_for(Version(1, minor)).named(type_name)
        return isinstance(shape, Struct) and key in shape.fields

    newest, oldest = NEWEST_KUBERNETES.minor, OLDEST_KUBERNETES.minor
    if version < NEWEST_KUBERNETES and has_key(newest):
        first = next(minor for minor in range(version.minor + 1, newest + 1) if has_key(minor))
        return f"Kubernetes 1.{first} adds {key}, and this check is for {version}: remove it, or upgrade the cluster"
    if version > OLDEST_KUBERNETES and has_key(oldest):
        last = next(minor for minor in range(version.minor - 1, oldest - 1, -1) if has_key(minor))
        return f"remove it; Kubernetes dropped {key} in 1.{last + 1}"
    return None


def _is_unfit(field: Field, shape: Shape) -> bool:
    return any(item.fault in ("type", "unknown") and len(item.path) < 2 for item in misfits(field.value, shape, True))


def _is_misshapen(field: Field, shape: Shape) -> bool:
    """Whether the value is a map, a list or a scalar, and the field takes another of these."""
    wanted = {"struct": dict, "map": dict, "list": list}.get(shape.form)
    return shape.form != ANY.form and wanted is not (type(field.value) if type(field.value) in (dict, list) else None)


def _homes(key: str, field: Field, ancestors: list[tuple[Field, Struct]]) -> list[_Home]:
    """The nearest places, up or down the tree, that take this key with this value."""
    homes: list[_Home] = []
    for steps_up, (ancestor, struct) in enumerate(reversed(ancestors)):
        level: list[tuple[tuple[str, ...], Struct]] = [((), struct)]
        seen: set[Struct] = set()
        # Far from where it was written, a like-named field is a coincidence.
        for steps_down in range(_MOST_STEPS_DOWN if steps_up == 0 else 4 if steps_up < 3 else 1):
            homes += [
                _Home(steps_up + steps_down, ancestor, steps)
                for steps, inner in level
                if key in inner.fields and not _is_unfit(field, inner.fields[key])
            ]
            seen.update(inner for _, inner in level)
            level = [((*steps, step), child) for steps, inner in level for step, child in _below(inner, seen)]
    homes = [home for home in homes if home.steps or key not in home.ancestor]
    nearest = min((home.distance for home in homes), default=0)
    return [home for home in homes if home.distance == nearest]


def _below(struct: Struct, seen: set[Struct]) -> Iterator[tuple[str, Struct]]:
    for key, shape in struct.fields.items():
        step, inner = (f"{key}[]", shape.item) if shape.form == "list" else (key, shape)
        # No manifest sets these.
        if (
            isinstance(inner, Struct)
            and inner not in seen
            and key not in ("status", "managedFields", "ephemeralContainers")
        ):
            yield step, inner


def _place(home: _Home) -> str:
    dotted = ".".join(filter(None, (home.ancestor.dotted, *home.steps)))
    return f"under {dotted}" if dotted else "at the top level"
