"""Each policy against each pod in its scope.

This is one check of the whole scope, so that a breach, which may be accepted, never hides that a pod fits no pool.
"""

from collections.abc import Iterator, Sequence

from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Unchecked
from gitops_accel.rules.policy import devices, naming
from gitops_accel.rules.policy.bypass import check_bypass
from gitops_accel.rules.policy.images import check_images
from gitops_accel.rules.policy.model import Breach, Facts, Gap, Policy, Subject, policies_in
from gitops_accel.rules.policy.pools import check_pools
from gitops_accel.rules.policy.subjects import Found, GeneratedFiles, known_namespace, subjects_in

_PER_POD = (
    check_pools,
    devices.check_resources,
    devices.check_pod_limit,
    naming.check_labels,
    naming.check_queue,
    naming.check_priority,
    check_images,
)
_NO_NAMESPACE = "the workload's namespace is not stated"


def policy_checks(section: Field, cluster: str | None, facts: Facts) -> Checks:
    """`cluster` is the config's name for the one that is being checked, if it has one."""
    checks = Checks()

    @checks.whole
    def team_policy(context: Context) -> Iterator[Finding]:
        generated = GeneratedFiles()
        pods = list(subjects_in(context, facts, generated))
        for policy in policies_in(section):
            if cluster is None or policy.covers_cluster(cluster):
                judge = _Judge(policy, context, lacks_cluster=cluster is None and "clusters" in policy.settings)
                yield from judge.findings(pods)
                judge.skip_unseen_charts(generated)

    return checks


class _Judge:
    def __init__(self, policy: Policy, context: Context, lacks_cluster: bool) -> None:
        self.policy, self.context, self.lacks_cluster = policy, context, lacks_cluster

    def findings(self, pods: Sequence[Found]) -> Iterator[Finding]:
        covered = [found for found in pods if self._covers(found.subject) is not False]
        for found in covered:
            if not found.is_background:
                yield from self._of_pod(found)
        for glob, limit in devices.limits_in(self.policy.settings["maxDevicesPerNamespace"]):
            yield from self._of_namespaces(glob, limit, [found for found in covered if self._concerns(found.subject)])

    def skip_unseen_charts(self, generated: GeneratedFiles) -> None:
        rendered = {id(rendering.release) for rendering in self.context.renderings}
        for release in self.context.releases:
            owner = release.owner
            if not owner or id(release) in rendered or id(owner) in self.context.background or owner.path in generated:
                continue
            if self.policy.covers(owner, known_namespace(release.namespace)) is not False:
                self.context.unchecked.append(
                    Unchecked(owner.path, "policy: the pods of a chart that was not rendered")
                )

    def _covers(self, subject: Subject) -> bool | None:
        return self.policy.covers(subject.workload.owner, subject.namespace)

    def _concerns(self, subject: Subject) -> bool:
        return self.policy.settings["appliesTo"].text != "devices" or devices.asks_for_devices(subject)

    def _of_pod(self, found: Found) -> Iterator[Finding]:
        subject, policy = found.subject, self.policy
        # A pod that goes round the device plugin asks for no device.
        for check in (*(_PER_POD if self._concerns(subject) else ()), check_bypass):
            for result in check(policy.settings, subject):
                if isinstance(result, Gap):
                    self._skip(subject, result)
                elif self._covers(subject):
                    yield from self._report(found, result, subject.doubt)
                elif policy.starts_from_all_namespaces:
                    yield from self._report(found, result, subject.doubt, f"{_NO_NAMESPACE}, and may be an exception")
                else:
                    self._skip(subject, Gap(result.setting, f"it is broken if it applies, but {_NO_NAMESPACE}"))

    def _of_namespaces(self, glob: str | None, limit: Field, pods: Sequence[Found]) -> Iterator[Finding]:
        by_namespace: dict[str, dict[object, tuple[devices.Usage, Found]]] = {}
        for found in pods:
            subject, gaps = found.subject, list[Gap]()
            usage = devices.usage_of(glob, limit, subject, gaps)
            if usage and subject.namespace is None:
                gaps.append(Gap(limit, _NO_NAMESPACE))
            elif usage and subject.namespace:
                # Two definitions of one object are variants, of which the cluster has one.
                held, key = by_namespace.setdefault(subject.namespace, {}), _identity(subject)
                if key not in held or held[key][0].total < usage.total:
                    held[key] = usage, found
            for gap in () if found.is_background else gaps:
                self._skip(subject, gap)
        for namespace, held in by_namespace.items():
            parts = sorted(held.values(), key=lambda pair: (pair[1].is_background, -pair[0].total))
            breach = devices.namespace_breach(glob, limit, namespace, [usage for usage, _ in parts])
            if breach and not parts[0][1].is_background:
                yield from self._report(parts[0][1], breach)

    def _report(self, found: Found, breach: Breach, *doubts: str) -> Iterator[Finding]:
        if self.lacks_cluster:
            self._skip(found.subject, Gap(breach.setting, "it is broken if it applies, but the cluster is not known"))
        else:
            for item in found.trace(self.policy.report(breach, *doubts)):
                self.context.blamed.append((item, found.subject.workload.owner))
                yield item

    def _skip(self, subject: Subject, gap: Gap) -> None:
        self.context.unchecked.append(Unchecked(subject.workload.owner.path, f"{gap.setting.dotted}: {gap.reason}"))


def _identity(subject: Subject) -> object:
    workload, owner = subject.workload, subject.workload.owner
    name = owner.root.at("metadata.name").text or id(owner)
    return owner.group_kind, name, workload.role, workload.spec.path[len(owner.root.path) :]
