"""Holding a JSON report to its schema."""

import json
from functools import cache

import jsonschema

from tests.support import ROOT


def _closed(part):
    """The schemas allow for later fields. Today's output may have none that they leave out."""
    return part | {"additionalProperties": False} if "properties" in part else part


@cache
def _validator(command):
    text = (ROOT / f"schemas/{command}-report.schema.json").read_text(encoding="utf-8")
    jsonschema.Draft7Validator.check_schema(schema := json.loads(text, object_hook=_closed))
    return jsonschema.Draft7Validator(schema)


def conforming(command, text):
    _validator(command).validate(report := json.loads(text))
    return report
