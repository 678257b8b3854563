"""The two judges: the real API server, and `validate`."""

import http.client
import re
import time
from typing import NamedTuple

from gitops_accel.pipeline.checking.validate import validate_sources
from gitops_accel.source.document import Source
from gitops_accel.source.writer import dump
from tests.differential.sites import VERSION

ACCEPTED, DECODING, VALIDATION, STATE, NO_ANSWER = "accepted", "decoding", "validation", "cluster state", "no answer"

_MISSING = {
    "Namespace": r'^namespaces "(.*)" not found',
    "PriorityClass": r"no PriorityClass with name (.*) was found",
    "RuntimeClass": r'RuntimeClass "(.*)" not found',
}
# Another cluster, with other objects or other flags, would accept the same manifest.
_DEPENDS_ON_THE_CLUSTER = re.compile(
    "priority admission controller computed"
    "|Overhead doesn't match RuntimeClass"
    "|conflict: runtimeClass.scheduling"
    "|failed to allocate IP"
    "|provided port is not in the valid range"
    "|not configured (on this cluster|for dual-stack)"
    "|is already marked as default"
)


class Answer(NamedTuple):
    outcome: str
    message: str = ""


def our_errors(obj):
    """(rule, message) for each error that `validate` finds in the object's YAML text."""
    verdict = validate_sources([Source("mutant.yaml", dump(obj))], None, VERSION)
    return [(item.rule, item.message) for item in verdict.findings if item.severity == "error"]


class Server:
    """Strict dry runs. A Namespace, PriorityClass or RuntimeClass that an object names is created first."""

    def __init__(self, client):
        self._client = client

    def answer(self, obj):
        try:
            reply = self._dry_run(obj)
        except (ConnectionError, http.client.HTTPException) as error:  # the server's handler panicked
            return Answer(NO_ANSWER, repr(error))
        # A name is found to be taken only after validation has passed.
        if reply.ok or reply.body.get("reason") == "AlreadyExists":
            return Answer(ACCEPTED)
        if _depends_on_the_cluster(obj, reply):
            return Answer(STATE, reply.message)
        return Answer(DECODING if reply.status == 400 else VALIDATION, reply.message)

    def _dry_run(self, obj):
        for _ in range(500):
            reply = self._client.dry_run(obj)
            needed = _missing_object(obj, reply.message)
            if needed is None:
                return reply
            created = self._client.request("POST", self._client.url(needed["apiVersion"], needed["kind"]), needed)
            if not created.ok and created.status != 409:
                return reply  # no cluster can have an object of that name
            time.sleep(0.02)  # admission reads from a cache
        raise TimeoutError(f"the server still says: {reply.message}")


def _depends_on_the_cluster(obj, reply):
    if "Overhead set without corresponding RuntimeClass" in reply.message:
        return bool(obj["spec"].get("runtimeClassName"))
    causes = [cause.get("message", "") for cause in reply.body.get("details", {}).get("causes", [])]
    return all(_DEPENDS_ON_THE_CLUSTER.search(text) for text in causes or [reply.message])


def _missing_object(obj, message):
    for kind, pattern in _MISSING.items():
        if match := re.search(pattern, message):
            needed = {"apiVersion": "v1", "kind": kind, "metadata": {"name": match[1]}}
            if kind == "PriorityClass":
                spec = obj["spec"]
                needed |= {"apiVersion": "scheduling.k8s.io/v1", "value": min(spec.get("priority") or 0, 10**9)}
                needed["preemptionPolicy"] = "Never" if spec.get("preemptionPolicy") == "Never" else None
            if kind == "RuntimeClass":
                needed |= {"apiVersion": "node.k8s.io/v1", "handler": "runc"}
                needed["overhead"] = {"podFixed": obj["spec"]["overhead"]} if obj["spec"].get("overhead") else None
            return needed
    return None
