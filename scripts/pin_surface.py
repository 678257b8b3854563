"""Add today's public surface to the pinned list, which the tests hold every later release to. Nothing is dropped."""

import argparse
import dataclasses
import inspect
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from gitops_accel import api
from gitops_accel.cli import output
from gitops_accel.cli.arguments import build_parser
from gitops_accel.pipeline.registry import spec_schema
from gitops_accel.pipeline.rule_index import rule_files
from gitops_accel.spec.layers import platform_names

ROOT = Path(__file__).resolve().parent.parent
PINNED = ROOT / "fixtures/released/surface.txt"


def surface() -> set[str]:
    """One line for each thing that a program or a stored file may rely on."""
    lines = {*_arguments("gitops-accel", build_parser()), *_python_api()}
    lines |= {f"exit {name} {getattr(output, name)}" for name in ("CLEAN", "FINDINGS", "CANNOT_RUN")}
    lines |= {f"rule {rule}" for rule in rule_files()}
    lines |= {f"platform {name}" for name in platform_names()}
    lines |= {f"hook {hook['id']}" for hook in _load(".pre-commit-hooks.yaml")}
    lines |= {f"action {name}={entry.get('default', '')}" for name, entry in _load("action.yml")["inputs"].items()}
    for name, schema in (("spec", spec_schema()), ("config", _load("schemas/config.schema.json"))):
        lines |= {f"{name} {line}" for line in _accepted(schema)}
    for path in (ROOT / "schemas").glob("*-report.schema.json"):
        lines |= {f"json {path.name.partition('-')[0]} {line}" for line in _promised(_load(path))}
    return lines


def _load(name: str | Path) -> Any:
    path = ROOT / name
    return (json.loads if path.suffix == ".json" else yaml.safe_load)(path.read_text(encoding="utf-8"))


def _arguments(command: str, parser: argparse.ArgumentParser) -> Iterator[str]:
    yield f"command {command}"
    for position, action in enumerate(parser._actions):
        if isinstance(action.choices, dict):
            for name, child in action.choices.items():
                yield from _arguments(f"{command} {name}", child)
            continue
        place = sum(not earlier.option_strings for earlier in parser._actions[: position + 1])
        for name in action.option_strings or [f"argument-{place}"]:
            yield f"command {command} {name}" + (" VALUE" if action.option_strings and action.nargs != 0 else "")
            yield from (f"command {command} {name} {choice}" for choice in action.choices or ())


def _python_api() -> Iterator[str]:
    for name in api.__all__:
        yield f"api {name}"
        if dataclasses.is_dataclass(item := getattr(api, name)):
            yield from (f"api {name}.{field.name}" for field in dataclasses.fields(item))
        elif inspect.isfunction(item):
            for position, parameter in enumerate(inspect.signature(item).parameters.values()):
                place = "" if parameter.kind is parameter.KEYWORD_ONLY else f" at {position}"
                yield f"api {name}({parameter.name}){place}"
                if parameter.default is not parameter.empty:
                    yield f"api {name}({parameter.name}={parameter.default!r})"


def _places(schema: Any, path: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    """Each part of a JSON Schema, by the path that it describes."""
    if not isinstance(schema, dict):
        return
    yield path, schema
    parts = [(f"{path}.{key}", part) for key, part in schema.get("properties", {}).items()]
    parts += [(f"{path}[]", schema.get("items")), (f"{path}.*", schema.get("additionalProperties"))]
    parts += [(path, part) for key in ("allOf", "anyOf", "oneOf") for part in schema.get(key, ())]
    parts += [(path, schema.get(key)) for key in ("then", "else")]
    for place, part in parts:
        yield from _places(part, place)


def _followed(schema: dict[str, Any]) -> Any:
    """With each definition in place of its references, so that their names are no part of the surface."""

    def filled(part: Any) -> Any:
        if isinstance(part, list):
            return list(map(filled, part))
        if not isinstance(part, dict):
            return part
        target = filled(schema["definitions"][part["$ref"].rpartition("/")[2]]) if "$ref" in part else {}
        return target | {key: filled(value) for key, value in part.items()}

    return filled({key: value for key, value in schema.items() if key != "definitions"})


def _accepted(schema: dict[str, Any]) -> Iterator[str]:
    """The keys of an input, and their listed values."""
    for path, part in _places(_followed(schema)):
        yield from [path] if path else []
        yield from (f"{path} = {json.dumps(value)}" for value in part.get("enum", ()))


def _promised(schema: dict[str, Any]) -> Iterator[str]:
    """The fields of an output, and their types."""
    for path, part in _places(_followed(schema)):
        yield f"{path or '.'}: {json.dumps(part.get('type') or part['enum'])}"


def pinned() -> set[str]:
    return set(PINNED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    lines = surface() | (pinned() if PINNED.exists() else set())
    PINNED.write_text("".join(f"{line}\n" for line in sorted(lines)), encoding="utf-8")
