"""A pod's resource claims, held against the claims and templates in view."""

from collections.abc import Iterator

from gitops_accel.core.check import Checks, Context
from gitops_accel.core.claims import CLAIM, DEVICE_CLASS, REFERENCE_KEYS, TEMPLATE, PodClaim, pod_claims, requests_in
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.hooks import Exemption
from gitops_accel.core.objects import KubeObject, Workload
from gitops_accel.core.wording import closest, suggestion

checks = Checks()
_UNKNOWN = "unknown-resource-claim"
_BY_CLASS = "deviceclass.resource.kubernetes.io/"


@checks.workload
def claims_exist(workload: Workload, context: Context) -> Iterator[Finding]:
    if "resourceClaims" not in workload.spec:
        return
    uses = [use for container in workload.all_containers for use in container.find("resources.claims[]")]
    used = {use["name"].text for use in uses}
    # A use that names no entry is refused by the API server, and is the same mistake.
    is_whole = used <= {entry["name"].text for entry in workload.spec["resourceClaims"].elements()}
    is_whole = is_whole and not (workload.open or workload.partial or workload.inline)
    for claim in pod_claims(workload, context):
        name = claim.entry["name"]
        if claim.target is None:
            yield from _check_absent(claim, workload.owner.namespace, context)
        else:
            yield from _check_requests(claim.target, [use for use in uses if use["name"].text == name.text])
        if is_whole and name.text and name.text not in used and claim.target and _is_for_containers(claim.target):
            message = f"no container uses the claim {name.text}, so its devices are reserved and none can see them"
            yield warning("unused-resource-claim", name, message, f"add resources.claims: [{{name: {name.text}}}]")


@checks.exempt
def served_by_a_device_class(workload: Workload, context: Context) -> Iterator[Exemption]:
    """The scheduler turns these requests into claims, so nodes do not advertise them."""
    classes = context.of_kind(DEVICE_CLASS)
    mapped = {item.root["spec"]["extendedResourceName"].text for item in classes}
    for name, _, _ in workload.requests():
        is_advertised = context.cluster and context.cluster.advertising(name)
        if str(name).startswith(_BY_CLASS) or (name in mapped and not is_advertised):
            yield Exemption(name, "a DRA driver")


def _is_for_containers(claim: KubeObject) -> bool:
    """A network device serves the whole pod, so only a claim on GPUs must be named by a container."""
    return any(word in str(request.value) for request in requests_in(claim) for word in ("gpu.", "mig."))


def _check_requests(target: KubeObject, uses: list[Field]) -> Iterator[Finding]:
    names = [name for request in requests_in(target) if (name := request["name"].text)]
    for request in (use["request"] for use in uses):
        if names and request.text and request.text not in names:
            yield warning(_UNKNOWN, request, f"{target} has no request {request.text}", suggestion(request.text, names))


def _check_absent(claim: PodClaim, namespace: str | None, context: Context) -> Iterator[Finding]:
    """It may exist in the cluster, so a finding needs a sign of what was meant."""
    name, kind = claim.reference.spelling, claim.group_kind.partition("/")[2]
    nearby = [item for item in context.everywhere if namespace is None or item.namespace in (None, namespace)]
    if any((item.group_kind, item.name) == (claim.group_kind, name) or _makes(item, name) for item in nearby):
        return
    other = CLAIM if claim.group_kind == TEMPLATE else TEMPLATE
    names = [item.name for item in context.of_kind(claim.group_kind) if item in nearby]
    if confused := context.named(other, name, namespace):
        message, hint = f"{name} is a {confused[0].kind}, not a {kind}", f"name it with {REFERENCE_KEYS[other]}"
    elif astray := context.named(claim.group_kind, name):
        message = f"{astray[0]} is in {astray[0].namespace}, and is looked for in {namespace}"
        hint = f"add one to {namespace}"
    elif meant := closest(name, names) or _spare(names, claim.group_kind, context):
        message, hint = f"no {kind} here is named {name}", f"did you mean {meant}?"
    else:
        return
    yield warning(_UNKNOWN, claim.reference, message, hint)


def _makes(item: KubeObject, template: str) -> bool:
    """A custom resource, such as NVIDIA's ComputeDomain, can name a template that its controller makes."""
    return any(field.text == template for field in item.root.find("spec.*.resourceClaimTemplate.name"))


def _spare(names: list[str], group_kind: str, context: Context) -> str | None:
    """The only one that no pod names."""
    pattern = f"resourceClaims[].{REFERENCE_KEYS[group_kind]}"
    named = {field.text for workload in context.workloads for field in workload.spec.find(pattern)}
    spare = [name for name in names if name not in named]
    return spare[0] if len(spare) == 1 else None
