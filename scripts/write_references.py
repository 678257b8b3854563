"""Write the files that are derived from the code: the spec's JSON Schema and the rule reference."""

import json
import re
from pathlib import Path
from typing import Any

from gitops_accel.pipeline.registry import rule_texts, spec_schema

ROOT = Path(__file__).resolve().parent.parent


def references() -> dict[str, str]:
    return {
        "schemas/spec.schema.json": json.dumps(spec_schema(), indent=2) + "\n",
        "docs/rules.md": _rule_reference(rule_texts()),
    }


def _rule_reference(texts: dict[str, dict[str, Any]]) -> str:
    parts = [
        "# Rules",
        "`make fixtures` writes this page from the `rules.yaml` files, and the tests run every example.",
    ]
    for rule, text in texts.items():
        parts += [f"## {rule}", f"{text['summary']} {text['why'].strip()}"]
        if "wrong" in text:
            changes = (
                f"replace {_code(old)} with {_code(new)}" if new.strip() or not old.strip() else f"remove {_code(old)}"
                for old, new in text["fix"].items()
            )
            example = f"```yaml\n{text['wrong'].rstrip()}\n```\n\nTo mend it, {'; '.join(changes)}."
            parts.append(f"<details><summary>Example</summary>\n\n{example}\n\n</details>")
        parts.append(f"Source: {text['source'].strip()}")
    return "\n\n".join(parts) + "\n"


def _code(text: str) -> str:
    return "`" + (re.sub(r"\s+", " ", text).strip() or json.dumps(text)) + "`"


if __name__ == "__main__":
    for name, content in references().items():
        (ROOT / name).write_text(content, encoding="utf-8")
