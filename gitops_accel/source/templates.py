"""Manifest templates. Each `{{ value }}` becomes one whole, quoted YAML node, so user text is never structure."""

import json
import os
import re
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Undefined

from gitops_accel.source.parser import parse

_UNSAFE_IN_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def _plain(value: Any) -> Any:
    return str(value) if isinstance(value, Undefined) else dict(value)


def _quote(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, default=_plain)
    return _UNSAFE_IN_YAML.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


@cache
def _environment(folder: str) -> Environment:
    return Environment(
        loader=FileSystemLoader(folder),
        undefined=StrictUndefined,
        finalize=_quote,
        trim_blocks=True,
        lstrip_blocks=True,
        # Most templates are rendered once.
        optimized=False,
    )


def render_manifests(module_file: str, template: str, /, **values: Any) -> list[dict[str, Any]]:
    """The objects of a template in the `templates` folder beside the module whose `__file__` is given."""
    folder = os.path.join(os.path.dirname(module_file), "templates")
    parsed = parse(text := _environment(folder).get_template(template).render(values))
    if parsed.failure:
        raise ValueError(f"template {template}, output line {parsed.failure.line_in(text)}: {parsed.failure.message}")
    return [document for document in parsed.documents if document]
