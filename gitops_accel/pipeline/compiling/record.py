"""What a tree remembers from one `generate` to the next. It is JSON, under a name that no tool takes for a manifest."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from gitops_accel.cluster.model import EMPTY
from gitops_accel.core.finding import InputError
from gitops_accel.core.images import is_tag
from gitops_accel.core.layers import nested
from gitops_accel.source.document import Source

if TYPE_CHECKING:
    from gitops_accel.delivery.removal import Inventory

RECORD_FILE = "gitops-accel.record"
_FORMAT = 1


class Record(NamedTuple):
    # Each builder's `Bundle.record`, by system name.
    systems: Mapping[str, Mapping[str, Any]] = EMPTY
    # Each a `Pin`, by the dotted key of the spec that sets it.
    versions: Mapping[str, Mapping[str, str]] = EMPTY
    # By system: the tags that no key of the spec sets.
    images: Mapping[str, Mapping[str, str]] = EMPTY
    components: "Inventory" = EMPTY

    def upgraded(self) -> "Record":
        return self._replace(versions=EMPTY, images=EMPTY)


def version_layers(versions: Mapping[str, str], folder: str) -> list[Source]:
    """Overlays that set these dotted keys. For keys that the spec leaves out, they are its weakest layer."""
    path = os.path.join(folder, RECORD_FILE)
    return [Source(f"{path} ({key})", json.dumps(nested(key.split("."), value))) for key, value in versions.items()]


def require_record(folder: str) -> None:
    if not os.path.exists(os.path.join(folder, RECORD_FILE)):
        raise InputError(f"found no {RECORD_FILE} in {folder}; name the generated folder with --tree")


def read_record(folder: str, parts: Sequence[str] = Record._fields) -> Record:
    path = os.path.join(folder, RECORD_FILE)
    if os.path.exists(path) and not os.path.isfile(path):
        raise InputError(f"cannot read {path}: it is not a regular file")
    try:
        with open(path, "rb") as file:
            return parse_record(file.read(), path, parts)
    except (FileNotFoundError, NotADirectoryError):
        return Record()
    except OSError as problem:
        raise InputError(f"cannot read {path}: {problem.strerror}") from problem


def parse_record(content: bytes | str, path: str, parts: Sequence[str] = Record._fields) -> Record:
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as problem:
        raise _corrupt(path, f"it is not JSON ({problem})") from problem
    if not isinstance(data, dict) or type(data.get("format")) is not int:
        raise _corrupt(path, "it has no format number")
    if data["format"] > _FORMAT:
        raise InputError(f"{path} was written by a newer gitops-accel (format {data['format']}); upgrade gitops-accel")
    sections = {name: data.get(name, {}) for name in parts}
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
        from gitops_accel.delivery.removal import is_sound_entry

        return is_sound_entry(key, entry)
    return True


def _is_line(value: Any) -> bool:
    return isinstance(value, str) and value.isprintable()


def record_text(record: Record) -> str:
    sections = {name: dict(section) for name, section in record._asdict().items() if section}
    return json.dumps({"format": _FORMAT, **sections}, indent=2, sort_keys=True) + "\n"


def _corrupt(path: str, reason: str) -> InputError:
    return InputError(f"{path} is corrupt: {reason}; restore it from git, or delete it to forget what it recorded")
