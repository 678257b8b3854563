"""What a tree remembers from one `generate` to the next. It is JSON, under a name that no tool takes for a manifest."""

import json
import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from gitops_accel.cluster.model import EMPTY
from gitops_accel.core.finding import InputError
from gitops_accel.delivery.removal import Inventory, is_sound_entry
from gitops_accel.pipeline.held_images import is_tag

RECORD_FILE = "gitops-accel.record"
_FORMAT = 1


class Record(NamedTuple):
    # Each builder's `Bundle.record`, by system name.
    systems: Mapping[str, Mapping[str, Any]] = EMPTY
    # Each a `Pin`, by the dotted key of the spec that sets it.
    versions: Mapping[str, Mapping[str, str]] = EMPTY
    # By system: the tags that no key of the spec sets.
    images: Mapping[str, Mapping[str, str]] = EMPTY
    components: Inventory = EMPTY

    def upgraded(self) -> "Record":
        return self._replace(versions=EMPTY, images=EMPTY)


def read_record(folder: str) -> Record:
    path = os.path.join(folder, RECORD_FILE)
    try:
        with open(path, "rb") as file:
            return parse_record(file.read(), path)
    except (FileNotFoundError, NotADirectoryError):
        return Record()
    except OSError as problem:
        raise InputError(f"cannot read {path}: {problem.strerror}") from problem


def parse_record(content: bytes | str, path: str) -> Record:
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as problem:
        raise _corrupt(path, f"it is not JSON ({problem})") from problem
    if not isinstance(data, dict) or type(data.get("format")) is not int:
        raise _corrupt(path, "it has no format number")
    if data["format"] > _FORMAT:
        raise InputError(f"{path} was written by a newer gitops-accel (format {data['format']}); upgrade this one")
    sections = {name: data.get(name, {}) for name in Record._fields}
    for name, section in sections.items():
        if not isinstance(section, dict) or not all(isinstance(entry, dict) for entry in section.values()):
            raise _corrupt(path, f"{name} is not a map of maps")
        for key, entry in section.items():
            if not _is_sound(name, key, entry):
                raise _corrupt(path, f"the entry {key!r} under {name} has the wrong form")
    return Record(**sections)


def _is_sound(section: str, key: str, entry: dict[str, Any]) -> bool:
    if section == "versions":
        return _is_line(entry.get("of")) and _is_line(entry.get("version"))
    if section == "images":
        return all(isinstance(tag, str) and is_tag(tag) for tag in entry.values())
    if section == "components":
        return is_sound_entry(key, entry)
    return True


def _is_line(value: Any) -> bool:
    return isinstance(value, str) and value.isprintable()


def record_text(record: Record) -> str:
    sections = {name: dict(section) for name, section in record._asdict().items() if section}
    return json.dumps({"format": _FORMAT, **sections}, indent=2, sort_keys=True) + "\n"


def _corrupt(path: str, reason: str) -> InputError:
    return InputError(f"{path} is corrupt: {reason}; restore it from git, or delete it to forget what it recorded")
