"""Running the test workloads afresh, and removing them again. This is the only code that writes to a cluster."""

import copy
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from typing import Any, NamedTuple
from urllib.parse import quote

from gitops_accel.core.component import Component, Manifest
from gitops_accel.core.field import Field
from gitops_accel.core.finding import InputError
from gitops_accel.core.naming import bounded_name
from gitops_accel.core.wording import plural
from gitops_accel.delivery.files import command
from gitops_accel.delivery.objects import resource_of
from gitops_accel.delivery.reruns import LONGEST_CUSTOM_NAME, is_run
from gitops_accel.live.api import Api, Refusal, Unreachable
from gitops_accel.live.expected import Expected
from gitops_accel.live.gaps import Cause
from gitops_accel.live.results import FAILED, RUNNING, Outcome, TestResult, outcome_of
from gitops_accel.live.snapshot import Snapshot, labels_of, name_of, namespace_of, title_of

VERIFY_LABEL = "gitops-accel/verify"
# By kind: the key through which a pod names such an object.
_REFERENCES = {"Service": "subdomain", "ResourceClaimTemplate": "resourceClaimTemplateName"}
# After this, the cluster itself ends and deletes a Job that a killed run left behind.
_GRACE_SECONDS = 300
_MOST_SILENT_POLLS = 3
_ROLE = "see docs/verify.md for the role that --run-tests needs"
_AGAIN = "mend that, and run the tests again"


class Stopped(Exception):
    """The user asked to stop, and the run has been cleaned up."""


class Watch(NamedTuple):
    seconds: float
    progress: Callable[[str], None]
    should_stop: Callable[[], bool]
    # Entered for as long as the cluster may hold objects of the run.
    shield: Callable[[], AbstractContextManager[None]]


class Trial:
    def __init__(self, api: Api, expected: Expected, watch: Watch) -> None:
        self._api, self._expected, self._watch = api, expected, watch
        self.run_id = secrets.token_hex(4)
        self._results: list[TestResult] = []
        # Each is noted before it is sent, because the answer may never come.
        self._sent: list[tuple[str, Field]] = []
        # The commands that remove what could not be removed.
        self.leftovers: list[str] = []

    def run(self) -> list[TestResult]:
        tests = [component for component in self._expected.installation.components if component.test]
        if tests:
            label = f"{VERIFY_LABEL}={self.run_id}"
            self._watch.progress(f"running tests on {self._api.name} as {label}, for up to {self._watch.seconds:g} s")
        with self._watch.shield():
            try:
                for component in tests:
                    self._start(component)
                self._wait()
            finally:
                self._clean_up()
        self._heed_stop()
        return self._results

    def _heed_stop(self) -> None:
        if self._watch.should_stop():
            raise Stopped

    def _start(self, component: Component) -> None:
        objects = [self._expected.spec.field.derive(item) for item in self._own_copies(component)]
        refused = None
        for item in sorted(objects, key=lambda item: is_run(item.value)):
            self._heed_stop()
            failure = refused or self._create(item)
            if not is_run(item.value):
                refused = failure
                continue
            self._results.append(TestResult(component, item, failure or Outcome(RUNNING)))
            self._watch.progress(f"{title_of(item)}: {f'failed: {failure.cause.text}' if failure else 'created'}")

    def _own_copies(self, component: Component) -> Iterator[Manifest]:
        def unique(name: str) -> str:
            return f"{bounded_name(name, LONGEST_CUSTOM_NAME - len(self.run_id) - 1)}-{self.run_id}"

        label = {VERIFY_LABEL: self.run_id}
        referred = {(_REFERENCES.get(item["kind"]), item["metadata"]["name"]) for item in component.objects}
        for item in map(copy.deepcopy, component.objects):
            for part in _maps_in(item):
                for key in _REFERENCES.values():
                    if isinstance(part.get(key), str) and (key, part[key]) in referred:
                        part[key] = unique(part[key])
                if part is item or (isinstance(part.get("spec"), dict) and "containers" in part["spec"]):
                    metadata = part.get("metadata") or {}
                    part["metadata"] = metadata | {"labels": (metadata.get("labels") or {}) | label}
                # The log goes with the pod, so its end is kept in the status.
                for container in part["containers"] if isinstance(part.get("containers"), list) else ():
                    container.setdefault("terminationMessagePolicy", "FallbackToLogsOnError")
            item["metadata"]["name"] = unique(item["metadata"]["name"])
            if item["kind"] == "Service":
                item["spec"]["selector"] = (item["spec"].get("selector") or {}) | label
            elif item["kind"] == "Job":
                item["spec"]["activeDeadlineSeconds"] = int(self._watch.seconds) + _GRACE_SECONDS
                item["spec"]["ttlSecondsAfterFinished"] = _GRACE_SECONDS
            yield item

    def _create(self, item: Field) -> Outcome | None:
        """The outcome, if it is refused."""
        try:
            path = self._api.collection(item["apiVersion"].value, item["kind"].value, namespace_of(item))
            if path is None:
                why = f"the cluster does not know the kind {item['kind'].text}"
                return Outcome(FAILED, Cause(why, "install the tree first"), is_unplaced=True)
            self._require_rights(path, item)
            self._sent.append((path, item))
            self._api.request("POST", path, item.value)
        except Refusal as refusal:
            if refusal.status == 403 and "cannot create resource" in str(refusal):
                raise InputError(f"{refusal}; {_ROLE}") from None
            hint = "install the tree first" if refusal.status == 404 else _AGAIN
            return Outcome(FAILED, Cause(f"the server refused {title_of(item)}: {refusal}", hint), is_unplaced=True)
        return None

    def _require_rights(self, path: str, item: Field) -> None:
        """Nothing is made that could not be watched and removed."""
        own = f"{path}/{quote(name_of(item))}"
        for method, target in (("GET", f"{path}?limit=1"), ("GET", own), ("DELETE", f"{own}?dryRun=All")):
            try:
                self._api.request(method, target)
            except Refusal as refusal:
                if refusal.status == 403:
                    raise InputError(f"{refusal}; {_ROLE}") from None

    def _wait(self) -> None:
        deadline, pause, silent = time.monotonic() + self._watch.seconds, 0.1, 0
        while any(result.outcome.status == RUNNING for result in self._results):
            wake = min(time.monotonic() + pause, deadline)
            while (left := wake - time.monotonic()) > 0 and not self._watch.should_stop():
                time.sleep(min(left, 0.05))
            self._heed_stop()
            try:
                self._poll(is_last=time.monotonic() >= deadline)
                silent = 0
            except Unreachable:
                if (silent := silent + 1) >= _MOST_SILENT_POLLS:
                    raise
            pause = min(pause * 1.5, 3)

    def _poll(self, is_last: bool) -> None:
        snapshot = Snapshot(self._api, self._expected.spec.field.origin)
        for index, result in enumerate(self._results):
            if result.outcome.status != RUNNING:
                continue
            live, outcome = snapshot.counterpart(result.workload), result.outcome
            if live is not None and live.present:
                outcome = outcome_of(live, result.component, snapshot)
            elif live is not None:
                outcome = Outcome(FAILED, Cause("something else deleted it", ""))
            why = outcome.cause.text
            if is_last and outcome.status == RUNNING:
                why = f"not finished after {self._watch.seconds:g} s" + (f": {why}" if why else "")
                outcome = outcome._replace(status=FAILED, cause=Cause(why, "mend that, or raise --timeout"))
            elif outcome.status == FAILED:
                outcome = outcome._replace(cause=Cause(why, _AGAIN))
            if (outcome.status, outcome.cause.text) != (result.outcome.status, result.outcome.cause.text):
                self._watch.progress(": ".join(filter(None, (title_of(result.workload), outcome.status, why))))
            self._results[index] = result._replace(outcome=outcome)

    def _clean_up(self) -> None:
        removed, is_reachable = 0, True
        for path, item in reversed(self._sent):
            try:
                if not is_reachable:
                    raise Unreachable
                removed += self._delete(path, self._api.find(f"{path}/{quote(name_of(item))}"))
            except (Refusal, InputError) as problem:
                is_reachable = not isinstance(problem, Unreachable)
                kind = resource_of(item["apiVersion"].value, item["kind"].value)
                where = ("--namespace", namespace_of(item), "-l", f"{VERIFY_LABEL}={self.run_id}")
                self.leftovers.append(command("kubectl", "delete", kind, *where))
        self.leftovers = list(dict.fromkeys(self.leftovers))
        # The garbage collector would come to the pods too, but they hold devices until then.
        for namespace in {namespace_of(item) for _, item in self._sent} if is_reachable else ():
            path = f"/api/v1/namespaces/{quote(namespace)}/pods"
            with suppress(Refusal, InputError):
                for pod in self._api.items(path, {"labelSelector": f"{VERIFY_LABEL}={self.run_id}"}):
                    self._delete(path, pod)
        if removed:
            self._watch.progress(f"removed {plural(removed, 'test object')}")
        for line in self.leftovers:
            self._watch.progress(f"could not remove all test objects; run: {line}")

    def _delete(self, path: str, live: Manifest) -> bool:
        """Only with this run's label, and only that very object."""
        item = self._expected.spec.field.derive(live)
        if labels_of(item).get(VERIFY_LABEL) != self.run_id:
            return False
        options = {"propagationPolicy": "Background", "preconditions": {"uid": live["metadata"]["uid"]}}
        try:
            self._api.request("DELETE", f"{path}/{quote(name_of(item))}", options)
        except Refusal as refusal:
            if refusal.status not in (404, 409):
                raise
        return True


def _maps_in(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
    for child in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _maps_in(child)
