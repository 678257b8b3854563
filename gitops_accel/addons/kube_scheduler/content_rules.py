"""Rules for what a scheduler config says, and for one in a ConfigMap that cannot be parsed."""

import json
import re
from collections.abc import Iterator

from gitops_accel.addons.kube_scheduler.configs import scheduler_configs
from gitops_accel.addons.kube_scheduler.formats import config_versions, reads_policy
from gitops_accel.addons.kube_scheduler.programs import reader_of
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, error
from gitops_accel.core.objects import KubeObject
from gitops_accel.source.document import read_embedded

checks = Checks()


@checks.whole
def contents(context: Context) -> Iterator[Finding]:
    for config in scheduler_configs(context):
        reader = reader_of(config, context)
        is_read = (
            reads_policy(reader.release) if config.is_policy else config.version in config_versions(reader.release)
        )
        # A format that is not read has its own finding, and the alpha formats have other fields.
        if not is_read or "alpha" in config.version:
            continue
        from gitops_accel.addons.kube_scheduler.layout import field_findings
        from gitops_accel.addons.kube_scheduler.profiles import profile_findings

        yield from field_findings(config, reader)
        yield from profile_findings(config, reader)


@checks.kind("ConfigMap")
def syntax(item: KubeObject, context: Context) -> Iterator[Finding]:
    for _, field in item.root["data"].entries():
        if not _is_meant_as_config(text := field.text or ""):
            continue
        if text.lstrip().startswith("{"):
            try:
                json.loads(text, parse_int=float)
            except RecursionError:
                yield error("yaml-syntax", field, "this JSON is nested too deeply", "check its brackets")
            except json.JSONDecodeError as problem:
                at = min(problem.pos, len(text.rstrip()) - 1)
                hint = "check the commas, quotes and brackets here: text that starts with { is read as JSON"
                yield error("yaml-syntax", field.slice_span(at, at + 1), f"broken JSON: {problem.msg}", hint)
        else:
            yield from read_embedded(field).findings("kube-scheduler")


def _is_meant_as_config(text: str) -> bool:
    """A script or a page that only quotes a config is not, nor is a template."""
    if "KubeSchedulerConfiguration" not in text and not ("Policy" in text and "urlPrefix" in text):
        return False
    first = next((line for line in map(str.strip, text.splitlines()) if line and not line.startswith(("#", "---"))), "")
    has_kind = re.search(r"""kind"?\s*:\s*["']?(KubeSchedulerConfiguration|Policy)\b""", text)
    return bool(has_kind and re.match(r"\{|\w+:", first)) and "{{" not in text and "${" not in text
