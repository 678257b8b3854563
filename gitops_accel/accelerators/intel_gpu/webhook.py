"""What the operator's webhook and CRD refuse in a GpuDevicePlugin."""

import re
from collections.abc import Iterator

from gitops_accel.accelerators.intel_gpu.versions import CHART, Semantic
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, finding, warning
from gitops_accel.core.images import Image
from gitops_accel.core.wording import join
from gitops_accel.source.placeholders import holds_placeholder

_IMAGE, _POLICY, _IDS = "intel-gpu-image", "intel-gpu-allocation-policy", "intel-gpu-device-ids"


def check_image(reference: str, at: Field, operator: Semantic | None) -> Iterator[Finding]:
    name = CHART["pluginImage"]
    if not reference or holds_placeholder(reference) or re.search(rf"{name}@sha256:[0-9a-f]{{64}}$", reference):
        return
    image = Image.parse(reference)
    version = Semantic.parse(image.tag)
    if image.name != name:
        message = f"the operator's webhook accepts only an image named {name}, not {image.name}"
        yield error(_IMAGE, at, message, f"use {CHART['hub']}/{name}, or a copy with the same name")
    elif image.tag and image.digest:
        yield error(_IMAGE, at, "the operator's webhook refuses a tag together with a digest", "keep only one of them")
    elif version is None:
        found = f"not {image.tag or image.digest}" if image.tag or image.digest else "and this image has neither"
        message = f"the operator's webhook needs a full version or a SHA-256 digest, {found}"
        yield error(_IMAGE, at, message, f"use the operator's version{f', {operator}' if operator else ''}")
    elif operator and version < operator.oldest_image:
        message = f"the webhook of operator {operator} refuses the older plugin {image.tag}"
        yield error(_IMAGE, at, message, f"use {operator.oldest_image} or later")


def check_policy(policy: Field, shared: Field, operator: Semantic | None) -> Iterator[Finding]:
    is_old = operator is not None and operator.lacks("lenientPolicy")
    if policy.text in ("balanced", "packed") and (shared.integer == 1 or not shared.present):
        is_refused = shared.present or (operator is not None and not is_old)
        message = f"the policy {policy.text} needs shared GPUs, and sharedDevNum is {shared.value or 'not set'}"
        hint = "set sharedDevNum above 1, or the policy to none"
        yield finding("error" if is_refused else "warning", _POLICY, policy, message, hint)
    elif is_old and shared.integer == 1 and not policy.present:
        message = f"the webhook of operator {operator} refuses sharedDevNum 1 unless the policy is stated as none"
        yield error(_POLICY, shared, message, "add preferredAllocationPolicy: none")


def check_ids(allowed: Field, denied: Field, is_chart: bool) -> Iterator[Finding]:
    for field in (allowed, denied):
        if is_chart and field.integer is not None:
            message = f"YAML reads {field.spelling} as a number, so the chart writes {field.value}, which is no PCI ID"
            yield error(_IDS, field, message, 'quote it, as in "0x56a0"')
        ids = field.text.split(",") if field.text and not holds_placeholder(field.text) else []
        if wrong := [f'"{item}"' for item in ids if not re.fullmatch("0x[0-9a-f]{4}", item)]:
            message = f"the operator's webhook refuses {join(wrong, most=4)} as a PCI device ID"
            yield error(_IDS, field, message, "write lower-case IDs with no spaces, as in 0x56a0,0x56c0")
    if allowed.text and denied.text and not holds_placeholder([allowed.text, denied.text]):
        message = "the operator's webhook refuses allowIDs together with denyIDs"
        yield error(_IDS, denied.key_span(), message, "keep only one of them")


def check_fields(spec: Field, operator: Semantic) -> Iterator[Finding]:
    for key, line in CHART["fieldsSince"].items():
        if spec[key].value and operator.predates(line):
            message = f"operator {operator} does not read {key}"
            yield warning("intel-gpu-operator-version", spec[key].key_span(), message, f"use {line} or later")
