"""A verdict as SARIF 2.1.0, with what GitHub code scanning requires."""

import os
import re
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import quote

import gitops_accel
from gitops_accel.pipeline.checking.validate import Verdict
from gitops_accel.pipeline.rule_index import rule_files, rule_text
from gitops_accel.report.escaping import clipped, json_text, visible
from gitops_accel.report.findings import notices, summary_line
from gitops_accel.report.places import Placed, placed, repository_path

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_ROOT = "%SRCROOT%"
# GitHub's limit.
_LONGEST_DESCRIPTION = 1024


def render(verdict: Verdict, strict: bool) -> str:
    rules = sorted({item.rule for item in verdict.findings})
    run = {
        "tool": {
            "driver": {
                "name": "gitops-accel",
                "version": gitops_accel.__version__,
                "rules": [_rule(rule, rule_text(rule) if rule in rule_files() else {}) for rule in rules],
            }
        },
        "invocations": [
            {
                "executionSuccessful": True,
                "exitCode": int(verdict.fails(strict)),
                "toolExecutionNotifications": list(_notifications(verdict)),
            }
        ],
        "originalUriBaseIds": {_ROOT: {"description": {"text": "The root of the repository."}}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(item, rules.index(item.finding.rule)) for item in placed(verdict.findings)],
        "properties": {"summary": summary_line(verdict)},
    }
    return json_text({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(rule: str, texts: Mapping[str, Any]) -> dict[str, object]:
    summary = " ".join(texts.get("summary", rule).split())
    why = " ".join(texts.get("why", summary).split())
    source = f"\n\nSource: {texts['source'].strip()}" if "source" in texts else ""
    return {
        "id": visible(rule),
        "shortDescription": {"text": clipped(_literal(summary), _LONGEST_DESCRIPTION)},
        "fullDescription": {"text": clipped(_literal(why), _LONGEST_DESCRIPTION)},
        "help": {"text": _literal(why + source)},
    }


def _result(item: Placed, rule_index: int) -> dict[str, object]:
    region = {"startLine": item.line, "startColumn": item.column, "endLine": item.line, "endColumn": item.end_column}
    return {
        "ruleId": visible(item.finding.rule),
        "ruleIndex": rule_index,
        "level": item.finding.severity,
        "message": {"text": _literal("\n".join(item.lines()))},
        "locations": [{"physicalLocation": {"artifactLocation": _artifact(item.path), "region": region}}],
        # upload-sarif adds primaryLocationLineHash, and warns of each one that differs from its own.
        "partialFingerprints": {"gitopsAccel/v1": item.fingerprint},
    }


def _notifications(verdict: Verdict) -> Iterator[dict[str, object]]:
    for path, reason in verdict.unchecked:
        yield {
            "level": "note",
            "message": {"text": _literal(visible(f"unchecked: {reason}"))},
            "locations": [{"physicalLocation": {"artifactLocation": _artifact(repository_path(path))}}],
        }
    for notice in notices(verdict):
        yield {"level": "warning", "message": {"text": _literal(visible(notice))}}


def _artifact(path: str) -> dict[str, str]:
    uri = quote(os.fsencode(path))
    return {"uri": f"file:///{uri.lstrip('/')}"} if os.path.isabs(path) else {"uri": uri, "uriBaseId": _ROOT}


def _literal(text: str) -> str:
    """In a message, {0} is a placeholder and [text](1) a link. Brackets that can make no link stay readable."""
    text = text.replace("{", "{{").replace("}", "}}")
    return re.sub(r"[][\\]", r"\\\g<0>", text) if "](" in text else text
