"""A named policy, a pod that it may apply to, and a breach of it."""

from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from typing import Any, NamedTuple, cast

from gitops_accel.cluster.quantity import Quantity
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field, Span
from gitops_accel.core.finding import Finding, Severity, finding
from gitops_accel.core.groups import weaker
from gitops_accel.core.objects import KubeObject, Workload

# The entries of every folder's `policy.yaml`, joined by key.
Facts = Mapping[str, list[Any]]


def matches(name: str, globs: Iterable[str]) -> bool:
    return any(fnmatchcase(name, glob) for glob in globs)


def is_glob(text: str) -> bool:
    return any(char in text for char in "*?[")


class Subject(NamedTuple):
    """A pod template, with what every rule needs to know of it."""

    workload: Workload
    context: Context
    facts: Facts
    # None where the files do not say.
    namespace: str | None
    # The extended resources of one pod, as the scheduler counts them.
    resources: Mapping[str, Quantity]
    # Why the pod may reach the cluster other than it is seen here.
    doubt: str = ""


class Breach(NamedTuple):
    rule: str
    at: Field | Span
    message: str
    hint: str
    # The part of the policy that it breaks.
    setting: Field
    # Why it is not certain.
    doubt: str = ""
    details: tuple[tuple[str, str], ...] = ()


class Gap(NamedTuple):
    """A setting that could not be judged."""

    setting: Field
    reason: str


class Policy(NamedTuple):
    name: str
    settings: Field

    def covers_cluster(self, cluster: str) -> bool:
        return "clusters" not in self.settings or cluster in self.settings["clusters"].texts

    @property
    def starts_from_all_namespaces(self) -> bool:
        return "namespaces" not in self.settings or "*" in self.settings["namespaces"].texts

    def covers(self, owner: KubeObject, namespace: str | None) -> bool | None:
        """None where that hangs on a namespace that is not known."""
        excepted = [glob if glob.count("/") > 1 else f"*/{glob}" for glob in self.settings["exceptWorkloads"].texts]
        if matches(f"{namespace or ''}/{owner.kind}/{owner.name}", excepted):
            return False
        if namespace is None:
            may_be_excepted = matches(f"{owner.kind}/{owner.name}", (glob.partition("/")[2] for glob in excepted))
            is_sure = self.starts_from_all_namespaces and not self.settings["exceptNamespaces"].texts
            return True if is_sure and not may_be_excepted else None
        is_named = self.starts_from_all_namespaces or matches(namespace, self.settings["namespaces"].texts)
        return is_named and not matches(namespace, self.settings["exceptNamespaces"].texts)

    def report(self, breach: Breach, *doubts: str) -> Finding:
        reasons = [doubt for doubt in (breach.doubt, *doubts) if doubt]
        setting = breach.setting
        details = [
            *breach.details,
            *(("unsure", reason) for reason in reasons),
            ("policy", f"{setting.dotted.removeprefix('policy.')} at {setting.key_span()}"),
        ]
        if said := " ".join((self.settings["message"].text or "").split()):
            details.append(("message", said))
        severity = weaker(cast(Severity, self.settings["severity"].text or "error"), not reasons)
        message = f"{breach.message} (policy {self.name})"
        return finding(severity, breach.rule, breach.at, message, breach.hint, details)


def policies_in(section: Field) -> list[Policy]:
    return [Policy(name, settings) for name, settings in section.entries()]
