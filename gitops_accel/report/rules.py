"""A rule's entry in its `rules.yaml`, for `explain`, for the rule reference and for the tests that run its example."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from gitops_accel.report.escaping import json_text

_WIDTH = 100
_MODELS = {"spec": "cluster.yaml", "nodes": "nodes.yaml"}


class Example(NamedTuple):
    file: str
    wrong: str
    right: str
    # The other files that it needs, by name.
    files: Mapping[str, str]
    # What follows `gitops-accel`.
    arguments: Sequence[str]

    @property
    def command(self) -> str:
        return " ".join(("gitops-accel", *self.arguments))

    def changes(self) -> Iterator[tuple[str, str]]:
        """Each line of the two, after `-` if only the wrong one has it, `+` if only the right one, else a space."""
        from difflib import SequenceMatcher

        wrong, right = self.wrong.splitlines(), self.right.splitlines()
        for action, start, end, new_start, new_end in SequenceMatcher(None, wrong, right, False).get_opcodes():
            yield from ((" " if action == "equal" else "-", line) for line in wrong[start:end])
            yield from (("+", line) for line in right[new_start:new_end] if action != "equal")


class Explanation(NamedTuple):
    rule: str
    summary: str
    why: str
    source: str
    example: Example | None


def explanation(rule: str, text: Mapping[str, Any]) -> Explanation:
    summary, why, source = (" ".join(text[key].split()) for key in ("summary", "why", "source"))
    return Explanation(rule, summary, why, source, _example(text) if "wrong" in text else None)


def _example(text: Mapping[str, Any]) -> Example:
    right = text["wrong"]
    for old, new in text["fix"].items():
        if old not in right:
            raise ValueError(f"the example has no {old!r} to replace")
        right = right.replace(old, new)
    file, files = text.get("file", "input.yaml"), dict(text.get("files", {}))
    inputs = [name for name in (file, *files) if name.endswith((".yaml", ".yml", ".json"))]
    arguments = ["validate", *inputs]
    for key, name in _MODELS.items():
        if key in text:
            files[name] = text[key]
            arguments += [f"--{key}", name]
    if "kubeVersion" in text:
        arguments += ["--kube-version", str(text["kubeVersion"])]
    return Example(file, text["wrong"], right, files, text["command"].split() if "command" in text else arguments)


def as_text(item: Explanation) -> str:
    parts = [_filled(f"{item.rule}: {item.summary}"), _filled(item.why)]
    if example := item.example:
        parts += [f"Given {name}:\n\n{_indented(text)}" for name, text in example.files.items()]
        changes = list(example.changes())
        for title, mark in (("Wrong", "-"), ("Right", "+")):
            lines = (f"  {sign} {line}".rstrip() for sign, line in changes if sign in (" ", mark))
            parts.append(f"{title} ({example.file}):\n\n" + "\n".join(lines))
        parts.append(f"Try it: {example.command}")
    return "\n\n".join([*parts, _filled(f"Source: {item.source}")]) + "\n"


def as_json(item: Explanation) -> str:
    return json_text(item._asdict() | {"example": item.example._asdict() if item.example else None})


def list_as_text(items: Sequence[Explanation]) -> str:
    width = max(len(item.rule) for item in items)
    return "".join(f"{item.rule:<{width}}  {item.summary}\n" for item in items)


def list_as_json(items: Sequence[Explanation]) -> str:
    return json_text({"rules": [{"rule": item.rule, "summary": item.summary} for item in items]})


def as_markdown(item: Explanation) -> str:
    parts = [f"## {item.rule}", f"{item.summary} {item.why}"]
    if example := item.example:
        changes = "\n".join(f"{sign} {line}".rstrip() for sign, line in example.changes())
        parts += [
            "<details><summary>Example</summary>",
            *(f"Given `{name}`:\n\n```yaml\n{text.rstrip()}\n```" for name, text in example.files.items()),
            f"`{example.file}`, for `{example.command}`:\n\n```diff\n{changes}\n```",
            "</details>",
        ]
    return "\n\n".join([*parts, f"Source: {item.source}"])


def _filled(text: str) -> str:
    return textwrap.fill(text, _WIDTH, break_long_words=False, break_on_hyphens=False)


def _indented(text: str) -> str:
    return textwrap.indent(text.rstrip(), "    ")
