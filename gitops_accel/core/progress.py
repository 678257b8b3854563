"""Long work says how far it is. With no listener, that costs nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Each is told an activity, and its count so far ("3/12" or "25%", or "" if it has none), or None when it has ended.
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
