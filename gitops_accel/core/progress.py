"""Long work says how far it is. With no listener, that costs nothing."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
# Each is told an activity, and its count so far ("3/12", or "" if it has none), or None when it has ended.
listeners: list[Callable[[str, str | None], None]] = []


def tell(activity: str, count: str | None) -> None:
    for listener in listeners:
        listener(activity, count)


@contextmanager
def during(activity: str) -> Iterator[None]:
    tell(activity, "")
    try:
        yield
    finally:
        tell(activity, None)


def counted(activity: str, items: Iterable[Item], total: int) -> Iterable[Item]:
    return _counting(activity, items, total) if listeners else items


def _counting(activity: str, items: Iterable[Item], total: int) -> Iterator[Item]:
    with during(activity):
        tell(activity, f"0/{total}" if total > 1 else "")
        for done, item in enumerate(items, 1):
            yield item
            tell(activity, f"{done}/{total}")
