"""Helpers for messages: near misses, lists and plurals."""

from collections.abc import Iterable


def edit_distance(first: str, second: str, most: int) -> int:
    """Insertions, deletions, changes and swaps between two texts; anything above `most` counts as `most + 1`."""
    if abs(len(first) - len(second)) > most:
        return most + 1
    # Names often share a domain, and what they share at either end costs nothing.
    first, second = _after_shared_start(first, second)
    first, second = _after_shared_start(first[::-1], second[::-1])
    # An edit brings or takes at most two kinds of character.
    if len(set(first) ^ set(second)) > 2 * most:
        return most + 1
    before, previous = [0], list(range(len(second) + 1))
    for row, left in enumerate(first, 1):
        current = [row]
        for column, right in enumerate(second, 1):
            cost = min(previous[column] + 1, current[-1] + 1, previous[column - 1] + (left != right))
            if row > 1 and column > 1 and left == second[column - 2] and first[row - 2] == right:
                cost = min(cost, before[column - 2] + 1)
            current.append(cost)
        if min(current) > most:
            return most + 1
        before, previous = previous, current
    return min(previous[-1], most + 1)


def _after_shared_start(first: str, second: str) -> tuple[str, str]:
    shared, shortest = 0, min(len(first), len(second))
    while shared < shortest and first[shared] == second[shared]:
        shared += 1
    return first[shared:], second[shared:]


def closest(word: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `word` is probably a misspelling of, in any letter case."""
    most = 1 if len(word) < 6 else 2 if len(word) < 16 else 3
    scored = ((edit_distance(word.lower(), other.lower(), most), other) for other in candidates if other != word)
    distance, best = min(scored, default=(most + 1, ""))
    return best if distance <= most else None


def suggestion(word: str, candidates: Iterable[str], otherwise: str | None = None) -> str:
    """A hint: the near miss if there is one, else `otherwise`, else the choices."""
    choices = list(candidates)
    if meant := closest(word, choices):
        return f"did you mean {meant}?"
    return otherwise or f"use {join(choices, 'or')}"


def join(words: Iterable[object], conjunction: str = "and", most: int = 12) -> str:
    texts = [str(word) for word in words]
    if len(texts) > most:
        texts[most - 1 :] = [f"{len(texts) - most + 1} more"]
    return f"{', '.join(texts[:-1])} {conjunction} {texts[-1]}" if len(texts) > 1 else "".join(texts)


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def type_name(value: object) -> str:
    """A YAML value's type, with its article."""
    names = {bool: "a boolean", int: "a number", float: "a number", str: "a string", list: "a list", dict: "a map"}
    return names.get(type(value), "null")
