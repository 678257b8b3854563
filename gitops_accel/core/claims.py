"""Dynamic Resource Allocation: the claims that a pod names, and the devices that they ask for."""

from typing import NamedTuple

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject, Workload

CLAIM, TEMPLATE = "resource.k8s.io/ResourceClaim", "resource.k8s.io/ResourceClaimTemplate"
DEVICE_CLASS = "resource.k8s.io/DeviceClass"
REFERENCE_KEYS = {TEMPLATE: "resourceClaimTemplateName", CLAIM: "resourceClaimName"}


class PodClaim(NamedTuple):
    """An entry of a pod's `resourceClaims`."""

    entry: Field
    group_kind: str
    reference: Field
    # None unless exactly one object in view has that name.
    target: KubeObject | None


class DeviceRequest(NamedTuple):
    device_class: Field
    # The fewest devices that satisfy it.
    least: int
    # True for `allocationMode: All`.
    takes_all: bool
    # False where others can have the same devices: under admin access, or where it asks for a part of their capacity.
    exclusive: bool


def pod_claims(workload: Workload, context: Context) -> list[PodClaim]:
    claims = []
    for entry in workload.spec["resourceClaims"].elements():
        for group_kind, key in REFERENCE_KEYS.items():
            if name := entry[key].text:
                found = context.named(group_kind, name, workload.owner.namespace)
                claims.append(PodClaim(entry, group_kind, entry[key], found[0] if len(found) == 1 else None))
    return claims


def requests_in(claim: KubeObject) -> list[Field]:
    return claim.root.at("spec.spec" if claim.group_kind == TEMPLATE else "spec").find("devices.requests[]")


def choices_of(request: Field) -> list[DeviceRequest]:
    """Any one of them satisfies the request. In v1beta1 the fields of `exactly` are the request's own."""
    choices = request["firstAvailable"].elements() or request.find("exactly") or [request]
    return [
        DeviceRequest(
            choice["deviceClassName"],
            max(choice["count"].integer or 1, 1),
            choice["allocationMode"].text == "All",
            choice["adminAccess"].value is not True and "capacity" not in choice,
        )
        for choice in choices
    ]
