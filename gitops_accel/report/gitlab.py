"""A verdict as a GitLab Code Quality report."""

import os

from gitops_accel.pipeline.checking.validate import Verdict
from gitops_accel.report.escaping import json_text, visible
from gitops_accel.report.places import placed

_SEVERITIES = {"error": "major", "warning": "minor", "note": "info"}


def render(verdict: Verdict, strict: bool) -> str:
    return json_text(
        [
            {
                "description": "; ".join(item.lines()),
                "check_name": visible(item.finding.rule),
                "fingerprint": item.fingerprint,
                "severity": _SEVERITIES[item.finding.severity],
                "location": {"path": os.fsencode(item.path).decode(errors="replace"), "lines": {"begin": item.line}},
            }
            for item in placed(verdict.findings)
        ]
    )
