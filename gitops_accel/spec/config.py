"""The settings of a repository, in .gitops-accel.yaml."""

import json
import os
from collections.abc import Sequence
from typing import NamedTuple

from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, InputError, error
from gitops_accel.source.data import shipped_path
from gitops_accel.source.document import read_file
from gitops_accel.source.workloads import WorkloadTable
from gitops_accel.spec.fleet import FleetReader, Member, is_under

CONFIG_NAME = ".gitops-accel.yaml"
_FORMAT = 1


class Config(NamedTuple):
    """A file that fails its schema gives those findings and no settings."""

    path: str | None = None
    findings: Sequence[Finding] = ()
    workloads: WorkloadTable | None = None
    clusters: Sequence[Member] = ()
    exclude: frozenset[str] = frozenset()
    crds: Sequence[str] = ()
    severity: Sequence[tuple[str, Field]] = ()
    suppressions: Sequence[Field] = ()
    # Patterns of the rules that only the config may suppress.
    no_inline_suppression: Sequence[Field] = ()
    baseline: str | None = None
    policy: Field | None = None
    # The name of the cluster that is being checked.
    cluster: str | None = None

    def excludes(self, path: str) -> bool:
        return bool(self.exclude) and is_under(path, self.exclude)

    @property
    def sums_devices(self) -> bool:
        return bool(self.policy and self.policy.find("*.maxDevicesPerNamespace"))

    def is_at(self, path: str) -> bool:
        return self.path is not None and os.path.abspath(path) == os.path.abspath(self.path)


NO_CONFIG = Config()


def find_config() -> str | None:
    """The nearest one, from the current folder up to the Git root. Outside Git, no parent counts."""
    folder, nearest = os.getcwd(), None
    while True:
        if nearest is None and os.path.isfile(candidate := os.path.join(folder, CONFIG_NAME)):
            nearest = os.path.relpath(candidate)
        if nearest == CONFIG_NAME or os.path.exists(os.path.join(folder, ".git")):
            return nearest
        if folder == (folder := os.path.dirname(folder)):
            return None


def load_config(path: str | None = None) -> Config:
    """The file at `path`, or else the one that is found."""
    path = find_config() if path is None else path
    if path is None:
        return NO_CONFIG
    source = read_file(path)
    # A repeated key silently drops a setting.
    findings = [item._replace(severity="error") for item in source.findings()]
    if findings or not source.documents:
        return Config(path, findings)
    root, *others = source.documents
    refuse_later_format(root, path)
    findings = [error("invalid-config", other, "the config is one YAML document", "remove the ---") for other in others]
    if findings := findings or _check(root):
        return Config(path, findings)
    reader = FleetReader(os.path.dirname(path) or ".")
    clusters = []
    for name, entry in root["clusters"].entries():
        before = len(reader.findings)
        member = reader.member(name, entry)
        if len(reader.findings) == before:
            clusters.append(member)
    exclude = reader.matches(root["exclude"], required=False)
    crds = list(filter(os.path.exists, map(reader.existing, root["crds"].elements())))
    before = len(reader.findings)
    baseline = reader.written(root["baseline"]) if "baseline" in root else None
    return Config(
        path,
        reader.findings,
        workloads=root["workloads"].mapping,
        clusters=clusters,
        exclude=exclude,
        crds=crds,
        severity=list(root["severity"].entries()),
        suppressions=root["suppressions"].elements(),
        no_inline_suppression=root["noInlineSuppression"].elements(),
        baseline=baseline if len(reader.findings) == before else None,
        policy=root["policy"] if root["policy"].mapping else None,
    )


def refuse_later_format(root: Field, path: str) -> None:
    if type(version := root["version"].value) is int and version > _FORMAT:
        raise InputError(f"the config {path} has format {version}, and this reads {_FORMAT}; upgrade gitops-accel")


def _check(root: Field) -> list[Finding]:
    from gitops_accel.source.quick_schema import surely_fits

    with open(shipped_path("schemas", "config.schema.json"), encoding="utf-8") as file:
        schema = json.load(file)
    found = []
    if not surely_fits(root.value, schema):
        from gitops_accel.source.schema import violations

        found = [error("invalid-config", item.span, item.message, item.hint) for item in violations(root, schema)]
    hint = "give template for a whole pod template, or spec for pod fields among others"
    return found or [
        error("invalid-config", entry, f"{entry.dotted} needs exactly one of template and spec", hint)
        for _, entries in root["workloads"].entries()
        for entry in entries.elements()
        if ("template" in entry) == ("spec" in entry)
    ]
