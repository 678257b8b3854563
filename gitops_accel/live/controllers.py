"""What Flux and Argo CD say of the objects through which they deliver the tree."""

from typing import NamedTuple

from gitops_accel.core.component import Component
from gitops_accel.core.field import Field
from gitops_accel.core.wording import join
from gitops_accel.delivery.controller import Controller
from gitops_accel.delivery.files import command
from gitops_accel.live.expected import Expected
from gitops_accel.live.gaps import Cause, about
from gitops_accel.live.snapshot import condition, name_of, namespace_of, quoted, title_of

_FLUX_WORDS = {"Kustomization": ["kustomization"], "HelmRelease": ["helmrelease"], "GitRepository": ["source", "git"]}
_WAITING_REASONS = ("DependencyNotReady", "HealthCheckFailed", "Progressing", "ProgressingWithRetry")
_WAITING_WORDS = ("timed out", "timeout waiting", "deadline exceeded")
_VERSIONS = {"HelmRelease": "spec.chart.spec.version", "Application": "spec.source.targetRevision"}


class Problem(NamedTuple):
    message: str
    cause: Cause
    # True where it would follow from a pod, a node or another component that is not ready.
    is_secondary: bool = False
    is_absence: bool = False
    # True where it works, but not as Git has it.
    is_drift: bool = False
    # True where any commit brings it about for a while.
    is_transient: bool = False


class Deliverers:
    """The objects that should be in this cluster: none for plain Helm, or where Argo CD runs on a hub."""

    def __init__(self, expected: Expected) -> None:
        self._expected, self._controller = expected, Controller(expected.spec)
        tool = expected.spec.delivery.tool
        self.is_remote = tool == "argocd" and self._controller.is_remote
        self._synced = {name_of(item): item for item in expected.objects_in("sync")}
        self.are_here = tool != "helm" and not self.is_remote
        roots = expected.objects_in("bootstrap") if self.are_here else []
        self.roots = [item for item in roots if item["kind"].text != "AppProject"]
        self.roots.sort(key=lambda item: item["kind"].text != "GitRepository")

    def synced(self, component: Component) -> Field | None:
        """Its Kustomization or Application, wherever that runs."""
        return self._synced.get(self._controller.name_of(component.name)) if self._synced else None

    def of(self, component: Component) -> list[Field]:
        """The innermost first."""
        synced = self.synced(component)
        if synced is None or not self.are_here:
            return []
        inner = self._expected.objects_in(f"components/{component.name}") if component.release else []
        return [*(item for item in inner if item["kind"].text == "HelmRelease"), synced]

    @property
    def how_to_apply(self) -> str:
        if self._expected.spec.delivery.tool == "helm":
            return "run the tree's install.sh"
        where = ", and check its Applications on the hub" if self.is_remote else ", and wait for it to sync"
        return f"generate, commit and push the tree{where}"


def chart_version(item: Field) -> str | None:
    is_chart = item["kind"].text == "HelmRelease" or item["spec"]["source"]["chart"].present
    return item.at(_VERSIONS[item["kind"].value]).text if is_chart else None


def pause_of(item: Field) -> Problem | None:
    if item["spec"]["suspend"].value is True:
        return Problem(
            f"{title_of(item)} is suspended, so commits do not reach it",
            Cause("", _flux("resume", item)),
            is_drift=True,
        )
    return None


def problem_of(item: Field) -> Problem | None:
    return _argocd_problem(item) if item["kind"].text == "Application" else _flux_problem(item)


def _flux(verb: str, item: Field) -> str:
    words = _FLUX_WORDS[item["kind"].value]
    return f"run: {command('flux', verb, *words, name_of(item), '--namespace', namespace_of(item))}"


def _flux_problem(item: Field) -> Problem | None:
    ready, message = condition(item, "Ready"), f"{title_of(item)} is not ready"
    if not ready.present:
        if pause_of(item):
            return None
        return Problem(
            message, Cause("Flux has not looked at it", "check Flux's own pods: flux check"), is_secondary=True
        )
    applied = item["status"]["lastAppliedRevision"].text
    # A Kustomization is Unknown during each routine reconciliation.
    is_routine = (
        ready["status"].text == "Unknown" and applied and applied == item["status"]["lastAttemptedRevision"].text
    )
    if ready["status"].text == "True" or is_routine:
        seen, latest = item["status"]["observedGeneration"].integer, item["metadata"]["generation"].integer
        if seen and latest and seen < latest and not pause_of(item):
            return Problem(
                message, Cause("Flux has not applied its latest change", _flux("reconcile", item)), is_secondary=True
            )
        return None
    why = quoted(ready)
    is_waiting = ready["reason"].text in _WAITING_REASONS or any(word in why for word in _WAITING_WORDS)
    if applied and ready["reason"].text in ("DependencyNotReady", "Progressing"):
        cause = Cause(why, f"wait; if it stays so, {_flux('reconcile', item)}")
        return Problem(
            f"{title_of(item)} has yet to apply the latest revision", cause, is_secondary=True, is_transient=True
        )
    return Problem(message, Cause(why, f"mend that, then {_flux('reconcile', item)}"), is_secondary=is_waiting)


def _argocd_problem(item: Field) -> Problem | None:
    status, title, hint = item["status"], title_of(item), f"run: {about('describe', item)}"
    for entry in status["conditions"].elements():
        if (entry["type"].text or "").endswith("Error"):
            return Problem(f"{title} has a {entry['type'].text}", Cause(quoted(entry), hint))
    sync, health, operation = status["sync"]["status"].text, status["health"]["status"].text, status["operationState"]
    if sync != "Synced" and operation["phase"].text in ("Failed", "Error"):
        return Problem(f"{title} failed to sync", Cause(quoted(operation), hint))
    if not sync and not health:
        return Problem(
            f"{title} has no status",
            Cause("Argo CD has not looked at it", "check Argo CD's own pods"),
            is_secondary=True,
        )
    if health != "Healthy":
        return Problem(
            f"{title} is {health or 'of unknown health'}", Cause(quoted(status["health"]), hint), is_secondary=True
        )
    if sync != "Synced":
        stale = [entry for entry in status["resources"].elements() if entry["status"].text == "OutOfSync"]
        names = join((f"{entry['kind'].text} {entry['name'].text}" for entry in stale), most=5)
        why = f"these differ from Git: {names}" if stale else ""
        is_syncing = operation["phase"].text == "Running"
        return Problem(f"{title} is {sync}", Cause(why, hint), is_secondary=is_syncing, is_drift=True)
    return None
