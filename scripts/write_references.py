"""Write the files that are derived from the code: the spec's JSON Schema and the rule reference."""

import json
from pathlib import Path

from gitops_accel.pipeline.registry import spec_schema
from gitops_accel.pipeline.rule_index import rule_texts
from gitops_accel.report.rules import as_markdown, explanation

ROOT = Path(__file__).resolve().parent.parent


def references() -> dict[str, str]:
    return {
        "schemas/spec.schema.json": json.dumps(spec_schema(), indent=2) + "\n",
        "docs/rules.md": _rule_reference(),
    }


def _rule_reference() -> str:
    parts = [
        "# Rules",
        "`gitops-accel explain RULE` prints the same text. `make fixtures` writes this page from the `rules.yaml` "
        "files, and the tests run every example. In an example, `-` marks the wrong lines and `+` the right ones.",
        *(as_markdown(explanation(rule, text)) for rule, text in rule_texts().items()),
    ]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    for name, content in references().items():
        (ROOT / name).write_text(content, encoding="utf-8")
