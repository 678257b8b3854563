"""What the files that validate a pod share."""

from collections.abc import Collection
from typing import Any

from gitops_accel.core.field import Field
from gitops_accel.rules.server.table import Review, Rule, is_from

# The server tests these lists against nil, and others by their length.
_REFUSED_EVEN_EMPTY = ("claims", "supplementalGroups")


def is_pod(review: Review) -> bool:
    """A Pod gets defaults and admission checks that a template does not."""
    return not review.embedded and review.root["kind"].value == "Pod"


def is_dropped(volume: Field, review: Review) -> bool:
    """Older servers drop an image volume, with its mounts, before they validate."""
    return "image" in volume and volume["image"].present and not is_from(review, "1.35")


def containers_of(spec: Field) -> list[Field]:
    return spec["initContainers"].elements() + spec["containers"].elements()


def in_containers(spec: Field, *path: str) -> list[object]:
    """The plain values that containers have at a path. Most rules can tell from these that they have no work."""
    lists = (spec.mapping.get("initContainers"), spec.mapping.get("containers"))
    found: list[Any] = [item for items in lists if type(items) is list for item in items]
    for key in path:
        found = [item[key] for item in found if type(item) is dict and key in item]
    return found


def ancestor(field: Field, levels: int) -> Field:
    for _ in range(levels):
        field = field.parent or field
    return field


def names_in(items: Field) -> list[str]:
    return [name for item in items.elements() if (name := item["name"].text)]


def unless_embedded(rule: Rule) -> Rule:
    """For what a custom resource's controller may supply."""

    def check(field: Field, review: Review) -> None:
        if not review.embedded:
            rule(field, review)

    return check


def forbid(parent: Field, keys: Collection[str], why: str, review: Review, hint: str = "") -> None:
    for key, value in parent.mapping.items():
        if key in keys and value is not None and (value != [] or key in _REFUSED_EVEN_EMPTY):
            review.forbidden(parent[key], why, hint)


def backstep_problem(path: str) -> str | None:
    return "must not hold '..'" if ".." in path.split("/") else None


def descending_path_problem(path: str) -> str | None:
    return "must be a relative path" if path.startswith("/") else backstep_problem(path)
