"""What the operator refuses in one DeviceConfig, or cannot carry out."""

from collections.abc import Iterator

from gitops_accel.accelerators.amd.installs import DeviceConfig
from gitops_accel.accelerators.amd.settings import GPU_LABEL, OPERATOR, VIRTUAL_LABEL, chart_facts
from gitops_accel.core.check import Context
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.wording import closest, suggestion

_REFUSED = "amd-device-config-refused"
_DRIVER = "amd-driver-build"


def check_config(config: DeviceConfig, context: Context) -> Iterator[Finding]:
    if config.runs_plugin:
        yield from _plugin(config)
    # A misspelt switch has its own finding.
    if config.builds_driver and "enabled" not in config.spec["driver"]:
        yield from _driver(config, context)
    if config.selector.get(GPU_LABEL) == config.selector.get(VIRTUAL_LABEL) == "true":
        yield warning(
            "amd-selects-no-node",
            config.place("selector"),
            f"{config} selects nodes that have both physical GPUs and virtual functions",
            f"set {GPU_LABEL} to null: Helm merges this map into the chart's"
            if config.from_chart
            else "keep one label",
        )


def _plugin(config: DeviceConfig) -> Iterator[Finding]:
    if (dra := config.spec.at("draDriver.enable")).value is True:
        message = "the operator refuses the DRA driver beside the device plugin"
        yield error(_REFUSED, dra, message, "set devicePlugin.enableDevicePlugin: false, or turn the DRA driver off")
    known = chart_facts()["pluginArguments"]
    for key, field in config.spec.at("devicePlugin.devicePluginArguments").entries():
        if key not in known:
            # A later operator may know more arguments, but not misspelt ones.
            report = error if closest(str(key), known) else warning
            message = f"the operator refuses the device plugin argument {key}"
            yield report(_REFUSED, field.key_span(), message, suggestion(str(key), known))
        elif field.text is not None and field.text not in known[key] and "$" not in field.text:
            yield error(_REFUSED, field, f"the operator refuses {key}={field.text}", suggestion(field.text, known[key]))


def _driver(config: DeviceConfig, context: Context) -> Iterator[Finding]:
    image, switch = config.spec.at("driver.image"), config.spec.at("driver.enable")
    at = switch if switch.present else config.place("driver")
    why = "" if switch.present else " (driver.enable defaults to true)"
    releases = [release for release in context.releases if release.chart == OPERATOR]
    # OpenShift has a registry of its own, and an operator that Helm does not install.
    needs_registry = bool(releases) or config.from_chart or config.namespace == chart_facts()["namespace"]
    if releases and all(release.values.at("kmm.watch").value is False for release in releases):
        message = f"{config} asks for a driver{why}, but the operator's release sets kmm.watch: false"
        yield warning(_DRIVER, at, message, "turn kmm.enabled and kmm.watch on, or set driver.enable: false")
    elif image.text == chart_facts()["placeholderDriverImage"] or (needs_registry and not image.present):
        message = f"{config} builds a driver{why}, and names no registry to push it to"
        hint = "set driver.image to a repository of yours, or driver.enable: false"
        yield warning(_DRIVER, image if image.present else at, message, hint)
