"""Mistakes in a spec's NVIDIA settings and pools."""

from collections.abc import Iterator

from gitops_accel.accelerators.nvidia.configs import LAYOUT_LABEL, SHARING_LABEL
from gitops_accel.accelerators.nvidia.drivers import check_image, check_pool_driver
from gitops_accel.accelerators.nvidia.existing import check_existing
from gitops_accel.accelerators.nvidia.labels import written_labels
from gitops_accel.accelerators.nvidia.layouts import check_layout
from gitops_accel.accelerators.nvidia.mode_checks import check_mode
from gitops_accel.accelerators.nvidia.models import check_models
from gitops_accel.accelerators.nvidia.products import cards_meant
from gitops_accel.accelerators.nvidia.settings import CLASSIC, GpuPool, Operator, chart_facts, gpu_pools, operator_of
from gitops_accel.cluster.names import label_value_problem
from gitops_accel.cluster.quantity import format_quantity, parse_quantity
from gitops_accel.core.finding import Finding, error, note, warning
from gitops_accel.core.spec import Spec
from gitops_accel.core.wording import join, suggestion
from gitops_accel.hardware.nvidia import OPERATOR_OPT_OUT, card_names

_DISK = "ephemeral-storage"


def check_spec(spec: Spec) -> Iterator[Finding]:
    operator, pools = operator_of(spec), gpu_pools(spec)
    yield from _check_sizes(operator)
    yield from check_models(operator.field)
    yield from check_mode(spec, operator, pools)
    if operator.installed:
        yield from _check_kubernetes(spec, operator)
        yield from _check_values(operator, pools)
        yield from _check_driver(operator, pools)
    for gpus in pools:
        for check in (_check_devices, _check_model, check_layout, _check_disk, _check_labels, _check_foreign_operator):
            yield from check(gpus)
        yield from check_pool_driver(gpus)
        yield from check_image(gpus)
        yield from check_existing(gpus)


def _check_sizes(operator: Operator) -> Iterator[Finding]:
    for pattern in ("minimumDisk", "instanceTypes.*.cpu", "instanceTypes.*.memory"):
        for size in operator.field.find(pattern):
            if (parse_quantity(size.value) or 0) <= 0:
                message = f"{size.key} must be a quantity above zero, not {size.spelling!r}"
                yield error("nvidia-bad-size", size, message, "write it as Kubernetes does, such as 8, 60G or 28Gi")


def _check_kubernetes(spec: Spec, operator: Operator) -> Iterator[Finding]:
    first, last = (chart_facts()["kubernetes"][end] for end in ("first", "last"))
    # The mode's own check reports a version that is too old for DRA.
    if operator.is_standalone or (operator.uses_dra and not spec.kubernetes.within(first, None)):
        return
    if operator.is_known_version and not spec.kubernetes.within(first, last):
        yield warning(
            "nvidia-unsupported-kubernetes",
            spec.field["kubernetes"],
            f"GPU Operator {operator.version} supports Kubernetes {first} to {last}, not {spec.kubernetes}",
            f"set accelerators.nvidia.version to a release that supports {spec.kubernetes}",
        )


def _check_values(operator: Operator, pools: list[GpuPool]) -> Iterator[Finding]:
    """Helm values that make the nodes advertise something other than what the pools say."""
    values, stated = operator.values, operator.field["migStrategy"].text
    config = "config" if operator.is_standalone else "devicePlugin.config"
    overrides = [(field, "timeSlicing") for field in values.find(config) if field.mapping]
    if any(gpus.existing("sharing") for gpus in pools):
        overrides = []
    switches = (
        {"gpuCluster.deployCR": "mode", "resources.gpus.enabled": "devices"}
        if operator.uses_dra
        else {"devicePlugin.enabled": "devices"}
    )
    if operator.mode == CLASSIC and any(gpus.layout and not gpus.existing("mig") for gpus in pools):
        switches["migManager.enabled"] = "mig"
        own = values.find("migManager.config.name") or values.find("migManager.config.data")
        overrides += [(field, "mig") for field in own]
    overrides += [(values.at(key), setting) for key, setting in switches.items() if values.at(key).value is False]
    if stated and stated != operator.strategy:
        overrides.append((operator.strategy_field, "migStrategy"))
    for field, setting in overrides:
        yield warning(
            "nvidia-overridden-setting",
            field,
            f"this value overrides what the spec's {setting} decides, so the nodes may differ from the spec",
            f"remove it, and use {setting} alone",
        )


def _check_driver(operator: Operator, pools: list[GpuPool]) -> Iterator[Finding]:
    guests = [gpus for gpus in pools if gpus.is_vgpu and gpus.gets_driver]
    if guests and not operator.values.at("driver.repository").present:
        causes = (
            guests[0].field["driver"],
            operator.values.at("driver.enabled"),
            operator.field["driver"],
            guests[0].field["instanceType"],
        )
        yield warning(
            "nvidia-vgpu-driver",
            next(field for field in causes if field.present),
            f"pool {guests[0].pool.name} has vGPUs, and the operator's public driver is not a vGPU guest driver",
            "set driver: preinstalled, and use a node image that has the driver",
        )


def _check_devices(gpus: GpuPool) -> Iterator[Finding]:
    named, table = gpus.field["instanceType"], gpus.operator.field["instanceTypes"].mapping
    if named.text and not gpus.instance_type.present:
        report = warning if gpus.devices else error
        otherwise = "set model and devices instead"
        otherwise = f"use {join(table, 'or')}, or {otherwise}" if table else f"set platform, or {otherwise}"
        if table or not gpus.devices:
            yield report("nvidia-unknown-instance-type", named, f"unknown instance type {named.text}", otherwise)
    elif not gpus.devices:
        hint = "set devices to the number of GPUs in each node" + (", or set instanceType" if table else "")
        yield error(
            "nvidia-devices-missing",
            gpus.field["devices"],
            f"pool {gpus.pool.name} does not say how many GPUs it has",
            hint,
        )


def _check_model(gpus: GpuPool) -> Iterator[Finding]:
    model, field = gpus.model, gpus.setting("model")
    if not model:
        return
    if not gpus.card:
        if meant := cards_meant(model):
            message = f"{model} is not the product name of a card"
            yield error("nvidia-unknown-model", field, message, f"did you mean {join(meant, 'or')}?")
            return
        copy = "copy it from the node label nvidia.com/gpu.product, less any -SHARED or -MIG ending"
        if problem := label_value_problem(model):
            yield error("nvidia-unknown-model", field, f"a model is a label value, so it {problem}", copy)
            return
        unchecked = "its name and MIG layout are" if gpus.layout else "its name is"
        message = f"{model} is not in the table of cards, so {unchecked} taken on trust"
        names = [*card_names(), *map(str, gpus.operator.field["models"].mapping)]
        hint = suggestion(model, names, f"{copy}, and describe it in accelerators.nvidia.models")
        yield warning("nvidia-unknown-model", field, message, hint)
    products = (value for key, value in written_labels(gpus).items() if key.endswith(".product"))
    if overlong := next((value for value in products if value and len(value) > 63), None):
        message = f"the product label {overlong} would be over 63 characters"
        yield warning("nvidia-product-label-too-long", field, message, "select these nodes by another label")


def _check_disk(gpus: GpuPool) -> Iterator[Finding]:
    minimum = gpus.operator.field["minimumDisk"]
    least, disk = parse_quantity(minimum.value), gpus.pool.sizes.get(_DISK)
    if least is None:
        return
    needed = format_quantity(least, _DISK)
    if disk is not None and disk < least:
        field = gpus.field["disk"]
        message = f"a GPU node needs a disk of at least {needed}, not {field.spelling}"
        yield error(
            "nvidia-disk-too-small", field, message, f"give the nodes a larger disk, and set disk to {needed} or more"
        )
    elif "disk" not in gpus.field and gpus.instance_type["smallDisk"].value is True:
        field = gpus.field["instanceType"]
        message = f"{field.text} comes with less than the {needed} of disk that a GPU node needs"
        yield warning(
            "nvidia-disk-too-small", field, message, "give the nodes a larger custom disk, and state it as disk"
        )


def _check_labels(gpus: GpuPool) -> Iterator[Finding]:
    for labels in (gpus.field["labels"], gpus.field["selector"]):
        for key, value in OPERATOR_OPT_OUT.items():
            if labels[key].text == value and not gpus.operator.is_standalone:
                message = f"{key}={value} keeps the device plugin off this pool, so it advertises no GPU"
                yield error("nvidia-pool-opted-out", labels[key], message, "remove the label")
    for key, setting in ((SHARING_LABEL, "mps" if "mps" in gpus.field else "timeSlicing"), (LAYOUT_LABEL, "mig")):
        label = gpus.field["labels"][key]
        # Beside the setting, the label clashes with the one that is assigned, which is reported as such.
        if gpus.operator.installed and label.text not in (None, "all-disabled") and setting not in gpus.field:
            message = "this label chooses a config that the spec does not describe, so the nodes may differ from it"
            yield warning("nvidia-overridden-setting", label, message, f"remove it, and set the pool's {setting}")


def _check_foreign_operator(gpus: GpuPool) -> Iterator[Finding]:
    if gpus.operator.installed:
        return
    what = "plugin" if gpus.operator.is_standalone else "operator"
    for key in ("timeSlicing", "mps", "mig"):
        if key in gpus.field:
            strategy = (
                f", with the MIG strategy {gpus.operator.strategy}"
                if key != "timeSlicing" and not gpus.operator.uses_dra
                else ""
            )
            yield note(
                "nvidia-not-configured",
                gpus.field[key],
                f"with install: false, {key} only describes the cluster's own {what} and configures nothing",
                f"make sure that the {what} is set up this way{strategy}",
            )
