"""A release's references to its configs, and the values with which its chart does not render."""

from collections.abc import Iterator

from gitops_accel.accelerators.nvidia.config_files import check_config
from gitops_accel.accelerators.nvidia.configs import LAYOUT_LABEL, SHARING_LABEL
from gitops_accel.accelerators.nvidia.installs import PLUGIN, Install, install_of, sole_install
from gitops_accel.core.check import Context
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.objects import ChartRelease
from gitops_accel.core.wording import join, suggestion
from gitops_accel.source.document import read_embedded

_REFERENCE = "nvidia-config-reference"


def check_release(release: ChartRelease, context: Context) -> Iterator[Finding]:
    install = install_of(release, context)
    for _, text in install.configs.entries() if install.configs else ():
        for root in read_embedded(text).documents:
            yield from check_config(root)
    for text in release.values.find("migManager.config.data.*"):
        for root in read_embedded(text).documents:
            yield from check_config(root)
    if not release.complete:
        return
    yield from list(_render_failures(install)) or _check_default(install)
    if context.cluster and context.cluster.complete and sole_install(context):
        yield from _check_nodes(install, context)


def _render_failures(install: Install) -> Iterator[Finding]:
    values, config = install.release.values, install.config
    if install.release.chart == PLUGIN:
        faults = [(config["name"], "config.map is set too")] if config["name"].text and config["map"].mapping else []
        if config["map"].mapping and not config["default"].text and not config["fallbackStrategies"].present:
            unclear = len(config["map"].mapping) > 1 and "default" not in config["map"]
            faults += [(config["map"], "config.default is empty")] if unclear else []
    else:
        nri = values.at("cdi.nriPluginEnabled")
        off = [key for key in ("cdi.enabled", "toolkit.enabled") if values.at(key).value is False]
        faults = [(nri, f"{key} is false") for key in off if nri.value is True]
    for field, cause in faults:
        message = f"the chart does not render with {field.dotted} while {cause}"
        yield error("nvidia-chart-refuses", field, message, "change one of the two")


def _check_default(install: Install) -> Iterator[Finding]:
    config, default = install.config, install.config["default"]
    if not default.text:
        return
    if not config["name"].text and install.configs is None:
        message = f"{default.dotted} is {default.text}, but no ConfigMap is named, so no config is mounted"
        yield warning(
            _REFERENCE, default, message, f"put the ConfigMap's name in {config.dotted}.name, and its key here"
        )
    elif install.configs and install.configs.mapping and default.text not in install.configs:
        hint = suggestion(default.text, map(str, install.configs.mapping))
        yield warning(_REFERENCE, default, f"no device plugin config is named {default.text}", hint)


def _check_nodes(install: Install, context: Context) -> Iterator[Finding]:
    for pool in context.cluster.pools if context.cluster else ():
        for label, known in ((SHARING_LABEL, install.configs), (LAYOUT_LABEL, install.layouts)):
            for name in pool.values_of(label):
                if known and known.mapping and name not in known:
                    message = f"nodes carry {label}={name}, and no config here has that name"
                    yield warning(_REFERENCE, known, message, f"add {name}, or relabel the nodes")
        if install.layouts is None or install.strategy.text not in (None, "single"):
            continue
        for name in pool.values_of(LAYOUT_LABEL):
            for entry in install.layouts[name].elements():
                profiles = [profile for profile, count in entry["mig-devices"].entries() if count.integer]
                if len(profiles) > 1 and entry["devices"].text == "all" and "device-filter" not in entry:
                    yield error(
                        "nvidia-mig-strategy",
                        install.strategy if install.strategy.present else install.release.at,
                        f"the strategy single allows one profile per node, but nodes use {name}: {join(profiles)}",
                        "set mig.strategy to mixed, or give those nodes a layout of one profile",
                    )
