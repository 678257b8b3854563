"""How a test workload has fared."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitops_accel.core.component import Component
from gitops_accel.core.field import Field
from gitops_accel.core.naming import POOL_LABEL
from gitops_accel.delivery.objects import with_name
from gitops_accel.delivery.reruns import is_run
from gitops_accel.live.components import Components
from gitops_accel.live.expected import Expected
from gitops_accel.live.gaps import Cause, Gap, Gaps, about
from gitops_accel.live.pods import UNSCHEDULED, is_well, node_of, pods_of, trouble_of, why_no_pods
from gitops_accel.live.snapshot import Snapshot, condition, labels_of, name_of, namespace_of, quoted, title_of

PASSED, FAILED, RUNNING, NOT_RUN, UNCHECKED = "passed", "failed", "running", "not-run", "unchecked"


class Outcome(NamedTuple):
    status: str
    cause: Cause = Cause("", "")
    # True where no pod of it is known to have reached a node.
    is_unplaced: bool = False
    node: str = ""


class TestResult(NamedTuple):
    component: Component
    workload: Field
    outcome: Outcome
    is_on_demand: bool = False

    @property
    def pool(self) -> str:
        return labels_of(self.workload).get(POOL_LABEL, "")


def outcome_of(live: Field, component: Component, snapshot: Snapshot) -> Outcome:
    failure = condition(live, "Failed")
    has_failed, verdict = failure["status"].text == "True", quoted(failure)
    has_passed = condition(live, "Complete")["status"].text == "True"
    for readiness in component.readiness:
        if readiness.kind == live["kind"].text:
            state = live["status"][readiness.status_field].text
            has_passed, has_failed = state == readiness.ready, state is not None and state == readiness.failed
            verdict = f"{readiness.status_field} is {state}" if state else ""
    if has_passed:
        return Outcome(PASSED)
    status, pods = FAILED if has_failed else RUNNING, pods_of(live, snapshot)
    unwell = [pod for pod in pods or () if not is_well(pod)]
    if unwell:
        # A pod that failed says more than its replacement, which has only just been made.
        pod = max(unwell, key=lambda pod: (pod["status"]["phase"].text == "Failed", name_of(pod)))
        trouble = trouble_of(pod, snapshot)
        return Outcome(status, trouble.cause, trouble.kind == UNSCHEDULED, node_of(pod))
    if pods:
        return Outcome(status, Cause(verdict or "its pods are running", f"run: {about('describe', live)}"))
    why, hint = why_no_pods(live, snapshot)
    why = verdict or why or ("its pods cannot be listed" if pods is None else "it has no pod")
    return Outcome(status, Cause(why, hint), is_unplaced=True)


def synced_results(expected: Expected, components: Components, snapshot: Snapshot) -> Iterator[TestResult]:
    """Of the tests as the tree has them. Their names change with what they test, so an old pass does not count."""
    for component in expected.installation.components:
        if not component.test:
            continue
        synced = components.deliverers.synced(component)
        suffix = "" if synced is None else synced.at("spec.source.kustomize.nameSuffix").text or ""
        wanted = [(_renamed(item, suffix), False) for item in expected.objects_in(f"components/{component.name}")]
        own = {item["metadata"]["name"] for item in component.objects}
        for item in expected.on_demand_tests:
            if name_of(item) in own and namespace_of(item) == component.namespace:
                wanted.append((item, True))
        for item, is_on_demand in wanted:
            if is_run(item.value):
                live = snapshot.counterpart(item)
                outcome = Outcome(UNCHECKED) if live is None else Outcome(NOT_RUN, is_unplaced=True)
                if live is not None and live.present:
                    outcome = outcome_of(live, component, snapshot)
                if outcome.status == FAILED:
                    hint = f"{outcome.cause.hint}; once that is mended, delete the test and apply or sync it again"
                    outcome = outcome._replace(cause=outcome.cause._replace(hint=hint))
                yield TestResult(component, item, outcome, is_on_demand)


def _renamed(item: Field, suffix: str) -> Field:
    return item.derive(with_name(item.value, name_of(item) + suffix))


def report_tests(results: Sequence[TestResult], expected: Expected, components: Components, gaps: Gaps) -> None:
    for result in results:
        status, cause, is_unplaced, node = result.outcome
        if status in (PASSED, UNCHECKED) or (status == NOT_RUN and result.is_on_demand):
            continue
        words = {FAILED: "failed", RUNNING: "has not finished", NOT_RUN: "has not run for this tree"}[status]
        message = f"test {title_of(result.workload)} {words}"
        earlier = gaps.broken_nodes.get(node)
        if is_unplaced:
            earlier = components.gap_among(expected.with_needs([result.component]))
            earlier = earlier or (None if status == NOT_RUN else gaps.broken_pools.get(result.pool))
        if earlier and earlier.severity == "error":
            earlier.add_effect(f"{message}: {cause.text}" if cause.text else message)
            continue
        at = expected.spec.field["pools"][result.pool]
        if status == FAILED:
            gaps.add(Gap("test-failed", "error", at, message, cause))
        elif status == RUNNING:
            gaps.add(Gap("test-not-passed", "warning", at, message, cause))
        else:
            deliverers = components.deliverers.of(result.component)
            problems = (problem for item in deliverers for problem in components.delivery_problems(item, at))
            why = next((": ".join(filter(None, (item.message, item.cause.text))) for item in problems), "")
            cause = Cause(why, f"{components.deliverers.how_to_apply}; or run it now with --run-tests")
            new = Gap("test-not-passed", "warning", at, message, cause)
            if (gap := gaps.add(new, shared=result.component.name)) is not new:
                gap.add_effect(message)
