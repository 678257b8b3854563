"""The flow of `verify`: nodes first, then components, then tests, so that a cause comes before its effects."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gitops_accel.cluster.model import Pool
from gitops_accel.cluster.version import Version
from gitops_accel.core.finding import Finding, InputError, Unchecked
from gitops_accel.core.wording import join
from gitops_accel.live.api import Api, Refusal
from gitops_accel.live.components import Components, ComponentState
from gitops_accel.live.devices import PoolNodes, Unexplained
from gitops_accel.live.expected import Expected
from gitops_accel.live.gaps import Cause, Gap, Gaps
from gitops_accel.live.nodes import Node, read_node, sort_into_pools
from gitops_accel.live.pools import check_pools
from gitops_accel.live.results import TestResult, report_tests, synced_results
from gitops_accel.live.snapshot import FORBIDDEN, Snapshot
from gitops_accel.live.trial import Trial, Watch


class PoolState(NamedTuple):
    pool: Pool
    # None where nodes cannot be listed.
    nodes: Sequence[Node] | None


class Verification(NamedTuple):
    findings: list[Finding]
    context: str = ""
    server: str = ""
    kubernetes: str = ""
    pools: Sequence[PoolState] = ()
    components: Sequence[ComponentState] = ()
    tests: Sequence[TestResult] = ()
    unchecked: Sequence[Unchecked] = ()
    notices: Sequence[str] = ()


def verify(expected: Expected, api: Api, watch: Watch | None = None) -> Verification:
    """With a `watch`, the tests are run. Without one, nothing is written."""
    snapshot, gaps = Snapshot(api, expected.spec.field.origin), Gaps()
    version = _check_version(expected, snapshot, gaps)
    members, unexplained = _check_nodes(expected, snapshot, gaps)
    components = Components(expected, snapshot, gaps)
    components.check()
    if not snapshot.has_read:
        raise InputError(_refusal(api, snapshot.unchecked))
    for pool, node, symptom, shared in unexplained:
        if gap := components.gap_among(expected.serving(pool)):
            gap.add_effect(symptom.message, node)
        else:
            gap = gaps.add(symptom, node, shared)
        if gap.severity == "error":
            gaps.broken_pools.setdefault(pool.name, gap)
    notices = [f"this is with {join(expected.held)}, which the tree's record holds"] if expected.held else []
    if watch:
        trial = Trial(api, expected, watch)
        tests = trial.run()
        notices += [] if tests else ["the spec has no test to run"]
        if trial.leftovers:
            cause = Cause("", f"run: {'; '.join(trial.leftovers)}")
            gaps.add(Gap("test-not-removed", "error", expected.spec.field["name"], "test objects are left", cause))
    else:
        tests = list(synced_results(expected, components, snapshot))
    report_tests(tests, expected, components, gaps)
    return Verification(
        findings=gaps.findings(),
        context=api.connection.context,
        server=api.connection.server,
        kubernetes=version,
        pools=[PoolState(pool, members.get(pool.name)) for pool in expected.cluster.pools],
        components=components.states,
        tests=tests,
        unchecked=sorted(set(snapshot.unchecked)),
        notices=notices,
    )


def _refusal(api: Api, unchecked: Sequence[Unchecked]) -> str:
    if any(item.reason == FORBIDDEN for item in unchecked):
        return (
            f"{api.name} forbids this user to list nodes, and all else that verify reads; docs/verify.md has the role"
        )
    why = unchecked[-1].reason if unchecked else "it does not answer as a Kubernetes API server does"
    return f"nothing can be read from {api.name}: {why}"


def _check_version(expected: Expected, snapshot: Snapshot, gaps: Gaps) -> str:
    try:
        text = snapshot.api.version()
    except Refusal as refusal:
        snapshot.unchecked.append(Unchecked("version", f"the server said: {refusal}"))
        return ""
    at, found = expected.spec.field["kubernetes"], Version.parse(text)
    if at.present and found and found != expected.spec.kubernetes:
        message = f"the cluster runs Kubernetes {found}, and the spec says {expected.spec.kubernetes}"
        cause = Cause("", f'set kubernetes: "{found}" and generate again, or choose another cluster with --context')
        gaps.add(Gap("kubernetes-version-differs", "warning", at, message, cause))
    return text


def _check_nodes(
    expected: Expected, snapshot: Snapshot, gaps: Gaps
) -> tuple[Mapping[str | None, list[Node]], list[Unexplained]]:
    items = snapshot.all("v1", "Node")
    if items is None:
        return {}, []
    members = sort_into_pools([read_node(item) for item in items], expected)
    check_pools(members, expected, gaps)
    unexplained = []
    for pool in expected.cluster.pools:
        checker = PoolNodes(pool, expected, snapshot, gaps)
        for node in members[pool.name]:
            checker.check(node)
        unexplained += checker.unexplained
    return members, unexplained
