"""Amounts that the API server accepts, and that have the wrong unit."""

import re
from collections.abc import Iterator

from gitops_accel.cluster.quantity import parse_quantity
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.objects import KubeObject, Workload

checks = Checks()
_RULE = "wrong-unit"
_IN_BYTES = ("memory", "ephemeral-storage")
_FEWEST_BYTES = 2**20


@checks.workload
def pod_amounts(workload: Workload, context: Context) -> Iterator[Finding]:
    for container in workload.all_containers:
        for side in ("requests", "limits"):
            for name, value in container.map_at("resources", side).items():
                if name in _IN_BYTES and (parse_quantity(value) or 0) < _FEWEST_BYTES:
                    yield from _too_few_bytes(name, container["resources"][side][name])
    for name, field, _ in workload.requests():
        if "/" in name and re.fullmatch(r"[0-9.]+[MGT]i?", field.text or "") and context.catalog.is_accelerator(name):
            message = f"{name} is a count, so {field.text} asks for {parse_quantity(field.text)} of it"
            yield warning(_RULE, field, message, "give a plain number, in the unit that the nodes advertise")
    for limit in workload.spec.find("volumes[].emptyDir.sizeLimit") if "volumes" in workload.spec else ():
        yield from _too_few_bytes("sizeLimit", limit)


@checks.kind("PersistentVolumeClaim")
def claimed_storage(claim: KubeObject, context: Context) -> Iterator[Finding]:
    yield from _too_few_bytes("storage", claim.root.at("spec.resources.requests.storage"), only_milli=True)


def _too_few_bytes(name: str, field: Field, only_milli: bool = False) -> Iterator[Finding]:
    amount = parse_quantity(field.value)
    if amount is None or not 0 < amount < _FEWEST_BYTES:
        return
    written = field.spelling
    if re.fullmatch(r"[0-9.]+m", written):
        message = f"{name} is {written}, and m means thousandths of a byte"
        yield warning(_RULE, field, message, f"did you mean {written[:-1]}Mi?")
    elif re.fullmatch(r"[0-9.]+", written) and not only_milli:
        message = f"{name} is {written}, and a bare number means bytes"
        yield warning(_RULE, field, message, f"did you mean {written}{'Gi' if amount < 100 else 'Mi'}?")
