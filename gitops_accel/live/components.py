"""Whether each component is there and ready. Of the layers that fail together, the innermost is reported."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitops_accel.core.component import Component, Readiness
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Unchecked
from gitops_accel.core.wording import join
from gitops_accel.delivery.gates import Gate
from gitops_accel.live.controllers import Deliverers, Problem, chart_version, pause_of, problem_of
from gitops_accel.live.expected import Expected
from gitops_accel.live.gaps import Cause, Gap, Gaps, about
from gitops_accel.live.snapshot import Snapshot, condition, name_of, quoted, title_of
from gitops_accel.live.workloads import (
    KINDS,
    installed_version,
    is_custom,
    is_short,
    made_by,
    node_gap_of,
    workload_problems,
)

_IMAGES = "spec.template.spec.containers[].image"


class ComponentState(NamedTuple):
    name: str
    namespace: str
    # ready, not-ready, missing or unchecked
    status: str
    reason: str = ""


class Components:
    def __init__(self, expected: Expected, snapshot: Snapshot, gaps: Gaps) -> None:
        self._expected, self._snapshot, self._gaps = expected, snapshot, gaps
        self.deliverers = Deliverers(expected)
        self.states: list[ComponentState] = []
        # By component: the gap that is why it does not work.
        self._broken: dict[str, Gap] = {}
        self._root: Gap | None = None
        self._is_unsure = False

    def check(self) -> None:
        if self.deliverers.is_remote:
            reason = "Argo CD runs on a hub, so components are judged by their workloads alone"
            self._snapshot.unchecked.append(Unchecked("Application", reason))
        at = self._expected.spec.delivery.field
        roots = [problem for item in self.deliverers.roots for problem in self.delivery_problems(item, at)]
        # Argo CD's root takes its health from the components.
        if problem := next((item for item in roots if item.is_absence or not item.is_secondary), None):
            if problem.is_absence:
                hint = "follow Install in the tree's README.md, or choose another cluster with --context"
                problem = problem._replace(cause=problem.cause._replace(hint=hint))
            self._root = self._add(problem, "the tree is not delivered", at)
        for component in self._expected.components:
            if not component.test:
                self.states.append(self._check(component))
        if roots and not (self._root or self._broken or self._gaps.broken_nodes):
            self._add(roots[0]._replace(is_drift=True), "the tree is not settled", at)

    def gap_among(self, components: Sequence[Component]) -> Gap | None:
        return next((self._broken[item.name] for item in components if item.name in self._broken), None)

    def _add(self, problem: Problem, subject: str, at: Field) -> Gap:
        if problem.is_drift:
            return self._gaps.add(Gap("component-differs", "warning", at, problem.message, problem.cause))
        rule = "component-missing" if problem.is_absence else "component-not-ready"
        return self._gaps.add(Gap(rule, "error", at, f"{subject}: {problem.message}", problem.cause))

    def _check(self, component: Component) -> ComponentState:
        self._is_unsure = False
        at = self._expected.place_of(component)
        workloads, own = self._contents(component)
        of_workloads = list(workload_problems(workloads, self._snapshot, self._gaps))
        problems = [*of_workloads, *own]
        problems += [problem for item in self.deliverers.of(component) for problem in self.delivery_problems(item, at)]
        self._check_version(component, workloads, at)
        state = ComponentState(component.name, component.namespace, "unchecked" if self._is_unsure else "ready")
        if not problems:
            is_held_up = any(map(is_short, workloads))
            return state._replace(status="not-ready", reason="a node has a fault") if is_held_up else state
        # An object is absent because its delivery failed, and a delivery waits because a pod does not run.
        problem = min(problems, key=lambda item: (item.is_secondary, item.is_transient, item.is_absence))
        earlier = self.gap_among(self._expected.with_needs([component])) or (self._root if problem.is_absence else None)
        may_be_a_node = problem.is_secondary and not (earlier or of_workloads)
        if may_be_a_node and (on_node := node_gap_of(workloads, self._snapshot, self._gaps)):
            on_node.add_effect(problem.message)
            return state._replace(status="not-ready", reason=problem.message)
        if earlier and (problem.is_secondary or problem.is_absence):
            earlier.add_effect(f"component {component.name} is {'missing' if problem.is_absence else 'not ready'}")
            self._broken[component.name] = earlier
        elif problem.is_transient:
            self._add(problem._replace(is_drift=True), "", at)
        else:
            self._broken[component.name] = self._add(problem, f"component {component.name}", at)
        return state._replace(status="missing" if problem.is_absence else "not-ready", reason=problem.message)

    def _absence(self, wanted: Field) -> Problem:
        why = f"the cluster does not know the kind {wanted['kind'].text}" if self._snapshot.lacks_kind(wanted) else ""
        return Problem(f"{title_of(wanted)} does not exist", Cause(why, self.deliverers.how_to_apply), is_absence=True)

    def _find(self, wanted: Field) -> Field | None:
        live = self._snapshot.counterpart(wanted)
        self._is_unsure |= live is None
        return live

    def delivery_problems(self, wanted: Field, at: Field) -> Iterator[Problem]:
        """Drift is reported at once, because it explains nothing else."""
        live = self._find(wanted)
        if live is None:
            return
        if not live.present:
            yield self._absence(wanted)
            return
        for problem in filter(None, (pause_of(live), problem_of(live))):
            if problem.is_drift:
                self._add(problem, "", at)
            else:
                yield problem

    def _contents(self, component: Component) -> tuple[list[Field], list[Problem]]:
        synced = self.deliverers.synced(component)
        made = made_by(component, "" if synced is None else name_of(synced), self._expected, self._snapshot)
        self._is_unsure |= made is None
        workloads, problems = list(made or ()), []
        if component.release and made == [] and not self.deliverers.are_here:
            message = f"no workload of the release {component.release.name} is in namespace {component.namespace}"
            return [], [Problem(message, Cause("", self.deliverers.how_to_apply), is_absence=True)]
        for wanted in map(self._snapshot.wrap, () if isinstance(component, Gate) else component.objects):
            kind = wanted["kind"].text
            live = self._find(wanted) if kind in (*KINDS, "Namespace") or is_custom(wanted) else None
            if live is not None and not live.present:
                problems.append(self._absence(wanted))
            elif live is not None and kind in KINDS:
                workloads.append(live)
                self._check_images(component, wanted, live)
            elif live is not None:
                problems += _resource_problems(live, component.readiness)
        for readiness in component.readiness if component.release else ():
            items = self._snapshot.all(readiness.api_version, readiness.kind)
            self._is_unsure |= items is None
            problems += [problem for item in items or () for problem in _resource_problems(item, [readiness])]
            if items == []:
                cause = Cause("", self.deliverers.how_to_apply)
                problems.append(Problem(f"no {readiness.kind} exists", cause, is_absence=True))
        return workloads, problems

    def _check_images(self, component: Component, wanted: Field, live: Field) -> None:
        images, found = ({image.value for image in item.find(_IMAGES)} for item in (wanted, live))
        if lacking := sorted(images - found):
            message = f"{title_of(live)} runs {join(sorted(found - images or found))}, and the tree has {join(lacking)}"
            self._add_drift(message, self._expected.place_of(component))

    def _check_version(self, component: Component, workloads: list[Field], at: Field) -> None:
        if release := component.release:
            deliverer = next(map(self._snapshot.counterpart, self.deliverers.of(component)), None)
            asked = chart_version(deliverer) if deliverer is not None and deliverer.present else None
            found = asked or installed_version(workloads, release)
            if found and found.removeprefix("v") != release.chart.version.removeprefix("v"):
                message = f"chart {release.chart.name} is at {found}, and the tree has {release.chart.version}"
                self._add_drift(message, at["version"] if at["version"].present else at)

    def _add_drift(self, message: str, at: Field) -> None:
        hint = f"{self.deliverers.how_to_apply}; or name the tree that is deployed with --tree"
        self._add(Problem(message, Cause("", hint), is_drift=True), "", at)


def _resource_problems(item: Field, readinesses: Sequence[Readiness]) -> Iterator[Problem]:
    hint = f"run: {about('describe', item)}"
    failing = (entry for name in ("Ready", "Active") if (entry := condition(item, name))["status"].text == "False")
    why = next((quoted(entry) or f"{entry['type'].text} is False" for entry in failing), "")
    if (error := condition(item, "Error"))["status"].text == "True":
        why = quoted(error) or why
    for readiness in readinesses:
        if readiness.kind == item["kind"].text:
            state = item["status"][readiness.status_field].value
            if state != readiness.ready:
                message = f"{title_of(item)} has {readiness.status_field} {state or 'unset'}, not {readiness.ready}"
                cause = Cause(why or ("" if state else "its operator has not looked at it"), hint)
                yield Problem(message, cause, is_secondary=True)
            return
    if why:
        yield Problem(f"{title_of(item)} is not ready", Cause(why, hint), is_secondary=True)
