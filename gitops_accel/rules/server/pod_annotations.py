"""The annotations of a pod that the API server reads."""

import json
import re

from gitops_accel.core.field import Field
from gitops_accel.rules.server.pod_parts import containers_of, descending_path_problem, forbid, is_pod
from gitops_accel.rules.server.pod_scheduling import TOLERATIONS
from gitops_accel.rules.server.table import Review, is_from, matching, text

APPARMOR_OF_CONTAINER = "container.apparmor.security.beta.kubernetes.io/"
SECCOMP_OF_POD = "seccomp.security.alpha.kubernetes.io/pod"
SECCOMP_OF_CONTAINER = "container.seccomp.security.alpha.kubernetes.io/"
_PROFILES = "runtime/default, unconfined or localhost/NAME"


def _seccomp_problem(profile: str) -> str | None:
    if profile.startswith("localhost/"):
        return descending_path_problem(profile.removeprefix("localhost/"))
    return None if profile in ("runtime/default", "docker/default", "unconfined") else f"must be {_PROFILES}"


def _cost_problem(cost: str) -> str | None:
    fits = re.fullmatch("0|[1-9][0-9]{0,9}|-[0-9]{1,10}", cost) and -(2**31) <= int(cost) < 2**31
    return None if fits else "must be a whole number of 32 bits, with no '+' or '0' before it"


_apparmor_problem = matching("(?s)|runtime/default|unconfined|localhost/.*", _PROFILES)


def _check_profile(annotation: Field, problem: str | None, profile: Field, review: Review) -> None:
    kind, written = profile["type"].text, annotation.value.replace("docker/default", "runtime/default")
    local = f"localhost/{profile['localhostProfile'].text}"
    meant = {"RuntimeDefault": "runtime/default", "Unconfined": "unconfined", "Localhost": local}.get(kind or "")
    if problem:
        review.invalid(annotation, f"is {annotation.value[:80]!r}, but {problem}", "change the value")
    elif meant and meant not in (written, annotation.value):
        review.forbidden(annotation, f"to differ from {profile.dotted}", "remove the annotation")


def _check_tolerations(annotation: Field, review: Review) -> None:
    try:
        value = json.loads(annotation.value)
    except (ValueError, RecursionError):
        value = ""
    if value is None or (type(value) is list and all(item is None or type(item) is dict for item in value)):
        TOLERATIONS(annotation.derive({"tolerations": value})["tolerations"], review)
    else:
        review.invalid(annotation, "must be a list of tolerations in JSON", "use spec.tolerations")


def check_annotations(pod: Field, review: Review) -> None:
    annotations, spec = pod["metadata"]["annotations"], pod["spec"]
    if not annotations.mapping:
        return
    containers = {name: container for container in containers_of(spec) if (name := container["name"].text)}
    for key, written in annotations.entries():
        field = written if written.present else Field("", written.origin, annotations, key)
        if (value := field.text) is None:
            continue
        name = key.partition("/")[2]
        context = containers.get(name, field)["securityContext"]
        if key == SECCOMP_OF_POD:
            _check_profile(field, _seccomp_problem(value), spec["securityContext"]["seccompProfile"], review)
        elif key.startswith(SECCOMP_OF_CONTAINER):
            _check_profile(field, _seccomp_problem(value), context["seccompProfile"], review)
        elif key.startswith(APPARMOR_OF_CONTAINER):
            if name not in containers and not review.embedded:
                review.dangling(field.derive(name), "container", containers)
            profile = context["appArmorProfile"]
            # A Pod's annotation is first copied to its container, where it overrides the pod's profile.
            if name in containers and not profile.present and not (is_pod(review) and value):
                profile = spec["securityContext"]["appArmorProfile"]
            _check_profile(field, _apparmor_problem(value), profile, review)
        elif key == "controller.kubernetes.io/pod-deletion-cost" and is_from(review, "1.22"):
            text(_cost_problem, may_be_empty=False)(field, review)
        elif key == "scheduler.alpha.kubernetes.io/tolerations" and value:
            _check_tolerations(field, review)
        elif key == "kubernetes.io/config.mirror":
            if not spec["nodeName"].text:
                review.forbidden(field, "without spec.nodeName", "remove the annotation")
            elif is_pod(review):
                forbid(spec, ("resourceClaims",), "in a mirror pod", review)
