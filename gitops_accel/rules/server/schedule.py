"""A CronJob's schedule and time zone, as the server reads them."""

import os
import re
from functools import cache
from typing import NamedTuple

from gitops_accel.core.wording import join
from gitops_accel.rules.server.durations import duration_seconds

_SHORTHANDS = ("@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly")


class _Column(NamedTuple):
    name: str
    least: int
    most: int
    words: tuple[str, ...] = ()

    def read(self, text: str) -> int | None:
        return self.least + self.words.index(text.lower()) if text.lower() in self.words else _number(text)


_COLUMNS = (
    _Column("minute", 0, 59),
    _Column("hour", 0, 23),
    _Column("day of the month", 1, 31),
    _Column("month", 1, 12, ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")),
    _Column("day of the week", 0, 6, ("sun", "mon", "tue", "wed", "thu", "fri", "sat")),
)


def _number(text: str) -> int | None:
    match = re.fullmatch(r"\+?0*([0-9]{1,19})", text)
    return int(match[1]) if match and int(match[1]) < 2**63 else None


def _range_problem(text: str, column: _Column) -> str | None:
    span, has_step, step = text.partition("/")
    if has_step and not _number(step):
        return f"the step in the {column.name} must be a number above 0"
    ends = span.split("-")
    if ends[0] in ("*", "?"):
        return None
    if len(ends) > 2:
        return f"the {column.name} {span} has more than one '-'"
    values = []
    for end in ends:
        value = column.read(end)
        if value is None or not column.least <= value <= column.most:
            return f"the {column.name} must be from {column.least} to {column.most}, not {end!r}"
        values.append(value)
    return f"the {column.name} {span} ends before it starts" if values[0] > values[-1] else None


def schedule_problem(schedule: str) -> str | None:
    if schedule.startswith(("TZ=", "CRON_TZ=")):
        prefix, _, rest = schedule.partition(" ")
        zone, schedule = prefix.partition("=")[2], rest.strip()
        if zone not in ("", "Local") and not is_time_zone(zone):
            return f"there is no time zone {zone}"
    if schedule.startswith("@every "):
        is_duration = duration_seconds(schedule[7:]) is not None
        return None if is_duration else "@every takes a duration in h, m and s, such as 1h30m"
    if schedule.startswith("@"):
        return None if schedule in _SHORTHANDS else f"the shorthands are {join((*_SHORTHANDS, '@every'))}"
    parts = schedule.split()
    if len(parts) != len(_COLUMNS):
        return f"must have {len(_COLUMNS)} fields, not {len(parts)}"
    for part, column in zip(parts, _COLUMNS, strict=True):
        for text in part.split(","):
            if text and (problem := _range_problem(text, column)):
                return problem
    return None


@cache
def time_zones() -> tuple[str, ...]:
    """From the tzdata package, so that the verdict is the same on every host."""
    import tzdata  # type: ignore[import-untyped]

    with open(os.path.join(os.path.dirname(tzdata.__file__), "zones"), encoding="utf-8") as names:
        return tuple(names.read().split())


def is_time_zone(name: str) -> bool:
    # The server also reads its host's zone files, which may have these two folders.
    return re.sub("^(?:posix|right)/", "", name) in time_zones()
