"""The baseline: the findings that a team has accepted, named so that they outlast edits around them."""

import json
import os
from collections.abc import Callable, Container, Iterable, Sequence
from typing import NamedTuple

from gitops_accel.core.finding import Finding, InputError
from gitops_accel.core.naming import BASELINE_KEY, GENERATED_MARK
from gitops_accel.pipeline.changes.change import SELF_EVIDENT
from gitops_accel.pipeline.checking.reach import Reach
from gitops_accel.source.address import Address, address_of
from gitops_accel.source.document import STDIN
from gitops_accel.source.objects import objects_of
from gitops_accel.source.reading import decode, read_bytes

_FORMAT = 1
_SEVERITIES = ("note", "warning", "error")
# The file's keys, in the order of an `Entry`.
_TEXT_KEYS = ("path", "object", "field", "rule", "severity")
_WITH_CLUSTER = "withCluster"


class Entry(NamedTuple):
    """It accepts one finding."""

    # From the baseline's folder, with forward slashes.
    path: str
    object: str
    field: str
    rule: str
    # The rule's own, whatever the config makes of it. A finding that has become graver is new.
    severity: str
    # Whether the run had a cluster model. One that has none cannot tell that the finding is gone.
    with_cluster: bool = False


class Baseline:
    def __init__(self, path: str, entries: Sequence[Entry], reach: Reach) -> None:
        self._folder = os.path.dirname(os.path.abspath(path))
        self._reach = reach
        # Those that have yet to accept a finding, by field and rule.
        self._open: dict[tuple[str, str], list[Entry]] = {}
        for entry in sorted(entries, key=lambda entry: _SEVERITIES.index(entry.severity)):
            self._open.setdefault((entry.field, entry.rule), []).append(entry)
        self._labels: dict[str, set[str]] = {}
        # What the file would hold if it were written now, but for the open entries.
        self.current: list[Entry] = []
        self.added = 0

    def accept(self, findings: Sequence[Finding], of_several: Container[Finding], accept_all: bool) -> set[Finding]:
        """A finding `of_several` objects points at one of them, and a new order may make that another."""
        wanted = {item: self._entry_for(item) for item in findings}
        gravest_first = sorted(wanted, key=lambda item: -_SEVERITIES.index(item.severity))
        accepted = set()
        for is_same in (_is_in_place, self._has_moved, _is_in_file):
            for item in gravest_first:
                may_match = item not in accepted and (is_same is not _is_in_file or item in of_several)
                if may_match and (old := self._take(wanted[item], is_same)):
                    accepted.add(item)
                    self.current.append(wanted[item]._replace(with_cluster=old.with_cluster))
        new = [entry for item, entry in wanted.items() if item not in accepted]
        self.current += new
        self.added += len(new)
        return set(wanted) if accept_all else accepted

    def left_over(self) -> tuple[list[Entry], list[Entry]]:
        """The entries whose findings are gone, and those of which this run cannot say."""
        stale: list[Entry] = []
        unknown: list[Entry] = []
        for entry in (entry for entries in self._open.values() for entry in entries):
            (stale if self._is_stale(entry) else unknown).append(entry)
        return stale, unknown

    def _entry_for(self, item: Finding) -> Entry:
        span = item.span
        source = self._reach.texts.as_checked(span.path)
        address = address_of(source, span) if source else Address()
        path = STDIN if span.path == STDIN else os.path.relpath(span.path, self._folder).replace(os.sep, "/")
        with_cluster = self._reach.needs_model(item.rule) and self._reach.has_model(os.path.abspath(span.path))
        return Entry(path, *address, item.rule, item.severity, with_cluster)

    def _take(self, wanted: Entry, is_same: Callable[[Entry, Entry], bool]) -> Entry | None:
        entries = self._open.get((wanted.field, wanted.rule), [])
        for index, entry in enumerate(entries):
            if is_same(entry, wanted) and _SEVERITIES.index(entry.severity) >= _SEVERITIES.index(wanted.severity):
                return entries.pop(index)
        return None

    def _has_moved(self, entry: Entry, wanted: Entry) -> bool:
        is_alike = bool(entry.object) or os.path.basename(entry.path) == os.path.basename(wanted.path)
        return entry.object == wanted.object and is_alike and self._has_left(entry)

    def _absolute(self, entry: Entry) -> str:
        path = os.path.normpath(os.path.join(self._folder, entry.path))
        return path.partition(GENERATED_MARK)[0]

    def _has_left(self, entry: Entry) -> bool:
        """Whether its file is gone, or no longer holds its object."""
        if entry.path == STDIN:
            return False
        if not os.path.lexists(path := self._absolute(entry)):
            return True
        source = self._reach.texts.as_checked(path) if entry.object else None
        if source is None or source.broken:
            return False
        if path not in self._labels:
            self._labels[path] = {item.label for item in objects_of(source)}
        return entry.object not in self._labels[path]

    def _is_stale(self, entry: Entry) -> bool:
        reach, path = self._reach, self._absolute(entry)
        if not reach.can_tell or entry.path == STDIN:
            return False
        if path not in reach.files:
            return reach.walked(path) and (self._has_left(entry) or (reach.is_whole and reach.excludes(path)))
        source = reach.texts.as_checked(path)
        if source and source.broken and entry.rule != "yaml-syntax":
            return False
        lacks_model = entry.with_cluster and not reach.has_model(path)
        is_certain = entry.rule in SELF_EVIDENT and not entry.object
        return self._has_left(entry) or (not lacks_model and (is_certain or reach.would_show(entry.rule, path)))


def _is_in_place(entry: Entry, wanted: Entry) -> bool:
    return entry.path == wanted.path and entry.object == wanted.object


def _is_in_file(entry: Entry, wanted: Entry) -> bool:
    return entry.path == wanted.path


def read_baseline(path: str, may_be_missing: bool = False) -> list[Entry]:
    def unusable(fault: str) -> InputError:
        remedy = "restore it from Git, or delete it and run validate --write-baseline"
        return InputError(f"cannot use the baseline {path}: {fault}; {remedy}")

    try:
        text = decode(read_bytes(path))
        data = json.loads(text)
    except FileNotFoundError as problem:
        if may_be_missing:
            return []
        raise InputError(f"the baseline {path} does not exist; add --write-baseline to create it") from problem
    except OSError as problem:
        raise InputError(f"cannot read the baseline {path}: {problem.strerror}") from problem
    except json.JSONDecodeError as problem:
        fault = "it has a merge conflict" if "\n=======" in text else f"line {problem.lineno} is not JSON"
        raise unusable(fault) from problem
    except (ValueError, RecursionError) as problem:
        raise unusable("it is not JSON") from problem
    version = data.get(BASELINE_KEY) if type(data) is dict else None
    if type(version) is int and version > _FORMAT:
        raise InputError(f"the baseline {path} has format {version}, and this reads {_FORMAT}; upgrade gitops-accel")
    if type(version) is not int or version != _FORMAT:
        raise InputError(f"{path} is not a baseline: it lacks {BASELINE_KEY}: {_FORMAT}; name another file")
    if type(items := data.get("findings")) is not list:
        raise unusable("it has no list of findings")
    entries = []
    for number, item in enumerate(items, 1):
        given = {"object": "", "field": "", _WITH_CLUSTER: False} | (item if type(item) is dict else {})
        texts = [given.get(key) for key in _TEXT_KEYS]
        if not all(type(text) is str and "\0" not in text for text in texts) or given["severity"] not in _SEVERITIES:
            raise unusable(f"finding {number} needs a path, a rule and a severity, all as text")
        entries.append(Entry._make([*texts, given[_WITH_CLUSTER] is True]))
    return entries


def _baseline_text(entries: Iterable[Entry]) -> str:
    """One finding a line, so that a review and a merge go by findings."""
    keys = (*_TEXT_KEYS, _WITH_CLUSTER)
    rows = ({key: value for key, value in zip(keys, entry, strict=True) if value} for entry in sorted(entries))
    lines = ",".join(f"\n    {json.dumps(row)}" for row in rows)
    return f'{{\n  "{BASELINE_KEY}": {_FORMAT},\n  "findings": [{lines}\n  ]\n}}\n'


def write_baseline(path: str, entries: Iterable[Entry]) -> None:
    from gitops_accel.source.disk import save

    try:
        save(path, _baseline_text(entries).encode())
    except OSError as problem:
        raise InputError(f"cannot write the baseline {path}: {problem.strerror}") from problem
