"""One random change to a valid object. It knows the Go types, and nothing of the rules under test."""

import json
import random
from collections import defaultdict
from typing import NamedTuple

from gitops_accel.rules.builtin.shapes import Struct
from tests.differential import values
from tests.differential.sites import Seed, documented_words


class Mutant(NamedTuple):
    seed: Seed
    change: str
    obj: dict


def _clone(value):
    return json.loads(json.dumps(value))


def _is(*types):
    return lambda site: type(site.value) in types and bool(site.path)


def _is_text(site):
    return site.shape.form == "string"


def _is_map(site):
    return site.shape.form == "map" and bool(site.value)


def _is_list(site):
    return type(site.value) is list and bool(site.value)


def _is_struct(site):
    return isinstance(site.shape, Struct) and type(site.value) is dict


def _anywhere(site):
    return bool(site.path)


_DELETE = object()


class Mutator:
    """Each change takes a site and its seed, and returns the site's new value."""

    def __init__(self, seeds, number):
        self._seeds = seeds
        self._random = random.Random(number)
        self._pick = self._random.choice
        self._seen_in = defaultdict(list)
        for site in (site for seed in seeds for site in seed.sites if site.value is not None):
            self._seen_in[site.field, site.shape.form].append(site.value)
            if isinstance(site.shape, Struct):
                self._seen_in[site.shape.name].append(site.value)
        # The weights favour changes that decode, and so reach the server's validation.
        self._changes = [
            (12, self.delete, _anywhere),
            (7, self.empty, _is(str, int, list, dict)),
            (2, self.null, _anywhere),
            (3, self.wrong_type, _anywhere),
            (1, self.misspelt_field, lambda site: _is_struct(site) and site.path and site.value),
            (14, self.boundary, lambda site: site.shape.form in values.BY_FORM),
            (9, self.bad_text, _is_text),
            (4, self.long_text, _is_text),
            (4, self.other_case, _is_text),
            (5, self.documented_value, lambda site: _is_text(site) and documented_words(site.field)),
            (4, self.sibling_value, _is(str, int)),
            (5, self.map_key, _is_map),
            (5, self.duplicate_item, _is_list),
            (3, self.add_item, lambda site: site.shape.form == "list" and _is_list(site)),
            (7, self.graft, _anywhere),
            (15, self.add_field, _is_struct),
        ]

    def mutants(self, count):
        """Distinct mutants: `count` of them, or fewer if the seeds are too small to give so many."""
        known = {json.dumps(seed.obj, sort_keys=True) for seed in self._seeds}
        wanted = len(known) + count
        sizes = [len(seed.sites) ** 0.75 for seed in self._seeds]
        for _ in range(count * 20):
            (seed,) = self._random.choices(self._seeds, sizes)
            ((_, change, suits),) = self._random.choices(self._changes, [row[0] for row in self._changes])
            if sites := list(filter(suits, seed.sites)):
                site = self._pick(sites)
                mutant = _apply(seed, site, change.__name__, change(site, seed))
                if (text := json.dumps(mutant.obj, sort_keys=True)) not in known:
                    known.add(text)
                    yield mutant
            if len(known) == wanted:
                return

    def delete(self, site, seed):
        return _DELETE

    def empty(self, site, seed):
        return type(site.value)()

    def null(self, site, seed):
        return None

    def wrong_type(self, site, seed):
        return self._pick(values.WRONG_TYPES)

    def misspelt_field(self, site, seed):
        old = self._pick(list(site.value))
        return _renamed(site.value, old, self._pick([old + "s", old[:-1], old.capitalize()]))

    def boundary(self, site, seed):
        near = [site.value - 1, site.value + 1, -site.value] * 3 if type(site.value) is int else []
        return self._pick(values.BY_FORM[site.shape.form] + near)

    def bad_text(self, site, seed):
        key = site.field[1].lower()
        if self._random.random() < 0.7:
            if "path" in key or "dir" in key or key.endswith("profile"):
                return self._pick(values.PATHS)
            if key.endswith(("ip", "ips", "ranges", "servers", "except")) or "cidr" in key or "host" in key:
                return self._pick(values.ADDRESSES)
        text = str(site.value)
        return self._pick([*values.NAMES, text + "x", text + "-", text + " ", text + "/", text + ".", text[:-1]])

    def long_text(self, site, seed):
        return str(site.value).ljust(self._pick(values.LENGTHS), "a")

    def other_case(self, site, seed):
        return self._pick([str.lower, str.upper, str.capitalize])(str(site.value))

    def documented_value(self, site, seed):
        return self._pick(documented_words(site.field))

    def sibling_value(self, site, seed):
        alike = [other for other in seed.sites if type(other.value) is type(site.value) and other.value != site.value]
        same_field = [other for other in alike if other.field[1] == site.field[1]]
        same_parent = [other for other in alike if other.path[:-1] == site.path[:-1]]
        return self._pick(self._pick([same_field, same_field, same_parent]) or alike or [site]).value

    def map_key(self, site, seed):
        old = self._pick(list(site.value))
        new = self._key(site.shape, site.field)
        return self._pick([_renamed(site.value, old, new), site.value | {new: site.value[old]}])

    def duplicate_item(self, site, seed):
        return [*site.value, self._pick(site.value)]

    def add_item(self, site, seed):
        return [*site.value, self._plausible(site.shape.item, site.field)]

    def graft(self, site, seed):
        return self._pick(self._examples(site.shape, site.field) or [site.value])

    def add_field(self, site, seed):
        absent = [key for key in site.shape.fields if key not in site.value]
        if not absent:
            return site.value
        key = self._pick(absent)
        return site.value | {key: self._plausible(site.shape.fields[key], (site.shape.name, key))}

    def _examples(self, shape, field):
        return self._seen_in[shape.name if isinstance(shape, Struct) else (field, shape.form)]

    def _key(self, shape, field):
        seen = [key for example in self._examples(shape, field) for key in example]
        usual = values.RESOURCES if shape.item.form == "quantity" else seen or values.KEYS
        return self._pick(self._pick([usual, values.KEYS]))

    def _plausible(self, shape, field):
        if (examples := self._examples(shape, field)) and self._random.random() < 0.65:
            return self._pick(examples)
        if isinstance(shape, Struct):
            keys = [
                key for key in shape.fields if key in shape.required or self._random.random() * len(shape.fields) < 1
            ]
            return {key: self._plausible(shape.fields[key], (shape.name, key)) for key in keys}
        if shape.form == "list":
            return [self._plausible(shape.item, field)]
        if shape.form == "map":
            return {self._key(shape, field): self._plausible(shape.item, field)}
        if shape.form == "string":
            return self._pick(self._pick([documented_words(field) or ["other"], ["other"], values.NAMES]))
        return self._pick(values.BY_FORM.get(shape.form, [{}]))


def _renamed(mapping, old, new):
    return {new if key == old else key: value for key, value in mapping.items()}


def edited(obj, path, new=_DELETE):
    """A copy of the object with `new` at the path, or with nothing there."""
    holder = parent = [_clone(obj)]
    *above, last = (0, *path)
    for key in above:
        parent = parent[key]
    if new is _DELETE:
        del parent[last]
    else:
        parent[last] = _clone(new)
    return holder[0]


def _apply(seed, site, name, new):
    shown = new
    if name in ("add_field", "map_key", "misspelt_field"):
        shown = {key: value for key, value in new.items() if key not in site.value}
    elif name in ("duplicate_item", "add_item"):
        shown = new[-1]
    place = "".join(f"[{key}]" if type(key) is int else f".{key}" for key in site.path) or "."
    change = f"{name} {place}" if new is _DELETE else f"{name} {place} {json.dumps(shown)}"
    return Mutant(seed, change, edited(seed.obj, site.path, new))
