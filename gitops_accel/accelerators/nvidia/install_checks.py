"""An install's references to its configs, its namespace, and the values with which its chart does not render."""

from collections.abc import Iterator

from gitops_accel.accelerators.nvidia import OPERATOR
from gitops_accel.accelerators.nvidia.config_files import check_text, config_kind, text_kind
from gitops_accel.accelerators.nvidia.configs import SHARING_LABEL
from gitops_accel.accelerators.nvidia.installs import (
    MIG_FILE,
    Install,
    are_deployed_together,
    install_of,
    installs_in,
    sole_install,
)
from gitops_accel.accelerators.nvidia.node_checks import REFERENCE, check_labels, check_layouts, check_tolerations
from gitops_accel.accelerators.nvidia.settings import chart_facts
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Severity, error, finding, warning
from gitops_accel.core.objects import ChartRelease
from gitops_accel.core.pod_security import check_host_paths
from gitops_accel.core.wording import closest, join, suggestion

_REFUSES = "nvidia-chart-refuses"


def check_release(release: ChartRelease, context: Context) -> Iterator[Finding]:
    install = install_of(release, context)
    for key in ("config.map",) if install.is_standalone else ("devicePlugin.config.data", "migManager.config.data"):
        for text in install.values.find(f"{key}.*"):
            yield from check_embedded(text, context)
    if not install.release.complete:
        return
    yield from check_tolerations(install, context)
    yield from _check_namespace(install, context)
    if failures := list(_plugin_failures(install) if install.is_standalone else _operator_failures(install)):
        yield from failures
        return
    if install.manages_mig:
        yield from _check_config_map(install, install.values.at("migManager.config"), "mig", context)
        yield from _check_mig_file(install)
    if not install.runs_plugin:
        return
    yield from _check_config_map(install, install.config, "plugin", context)
    yield from _check_default(install)
    yield from _check_mps(install)
    yield from _check_own_strategies(install)
    yield from _check_rivals(install, context)
    if (sole := sole_install(context)) and sole.release.owner is release.owner:
        yield from check_labels(install, context)
        yield from check_layouts(install, context)


def check_embedded(text: Field, context: Context) -> Iterator[Finding]:
    """The device plugin reads only the config that a node chooses, so a faulty spare does no harm yet."""
    found = list(check_text(text))
    if found and text.parent and len(text.parent.mapping) > 1 and text_kind(text.text or "") != "mig":
        chosen = {install.default_name for install in installs_in(context)}
        chosen |= {node.root.at("metadata.labels")[SHARING_LABEL].text for node in context.of_kind("Node")}
        for pool in context.cluster.pools if context.cluster else ():
            chosen.update(pool.values_of(SHARING_LABEL))
        if text.key not in chosen:
            found = [item._replace(severity="warning") for item in found]
    yield from found


def _plugin_failures(install: Install) -> Iterator[Finding]:
    values, config, release = install.values, install.config, install.release
    faults = []
    if config["name"].text and config["map"].mapping:
        faults.append((config["name"], "with both config.name and config.map", "keep one of the two"))
    elif config["map"].mapping and not install.default_name and "empty" not in config["fallbackStrategies"].texts:
        faults.append((config["map"], "without a default among these configs", "set config.default"))
    if values["namespace"].value:
        faults.append((values["namespace"], "with the value namespace", "set the release's namespace instead"))
    if release.namespace == "default" and not values["allowDefaultNamespace"].value:
        faults.append((release.at, "in the namespace default", "use another, or set allowDefaultNamespace: true"))
    for field, cause, hint in faults:
        yield error(_REFUSES, field, f"the chart does not render {cause}", hint)


def _operator_failures(install: Install) -> Iterator[Finding]:
    values, release = install.values, install.release
    for guard in chart_facts()["guards"] if release.chart == OPERATOR else ():
        switch, others = values.at(guard["switch"]), guard["with"]
        held = all(
            bool(field.value if (field := values.at(key)).present else state["default"]) is state["is"]
            for key, state in others.items()
        )
        is_older = install.predates(guard["since"])
        if switch.value is True and held and not is_older:
            cause = join(f"{key} is {state['word']}" for key, state in others.items())
            message = f"the chart does not render with {guard['switch']} while {cause}"
            severity: Severity = "warning" if is_older is None and release.version else "error"
            yield finding(severity, _REFUSES, switch, message, f"change {join([guard['switch'], *others], 'or')}")


def _check_config_map(install: Install, config: Field, kind: str, context: Context) -> Iterator[Finding]:
    """A ConfigMap that is absent may be in the cluster, so a finding needs a sign of what was meant."""
    name, namespace = config["name"].text, install.namespace
    if config["create"].value is True and config["data"].mapping:
        if not name:
            yield warning(
                REFERENCE, config["create"], "the ConfigMap to create has no name", f"set {config.dotted}.name"
            )
        return
    everywhere = (item for item in context.everywhere if item.kind == "ConfigMap" and item.name == name)
    if not name or any(namespace is None or item.namespace in (None, namespace) for item in everywhere):
        return
    likely = [item for item in context.of_kind("ConfigMap") if config_kind(item) == kind]
    if config["data"].mapping or config["create"].value is True:
        message = f"the chart makes ConfigMap {name} only with both create: true and data"
        yield warning(REFERENCE, config["name"], message, "set both, or add the ConfigMap")
    elif astray := [item for item in likely if item.name == name]:
        message = f"ConfigMap {name} is in {astray[0].namespace}, and is looked for in {namespace}"
        yield warning(REFERENCE, config["name"], message, f"move it to {namespace}")
    else:
        names = [item.name for item in likely]
        if meant := closest(name, names) or (names[0] if len(names) == len(installs_in(context)) == 1 else None):
            yield warning(REFERENCE, config["name"], f"no ConfigMap here is named {name}", f"did you mean {meant}?")


def _check_mig_file(install: Install) -> Iterator[Finding]:
    data, layouts = install.mig_data, install.layouts
    if data and data.mapping and MIG_FILE not in data:
        first = next(data.entries())[1].key_span()
        yield warning(REFERENCE, first, f"the MIG manager reads only the key {MIG_FILE}", f"name the key {MIG_FILE}")
    elif layouts and "all-disabled" not in layouts and install.values.at("migManager.config.default").text != "":
        message = "these layouts replace the built-in ones and lack all-disabled, which each new node is given"
        yield warning(REFERENCE, layouts, message, "add all-disabled: [{devices: all, mig-enabled: false}]")


def _check_default(install: Install) -> Iterator[Finding]:
    config, default = install.config, install.config["default"]
    if not default.text:
        return
    if not install.has_configs and install.configs is None:
        message = f"{default.dotted} is {default.text}, but no ConfigMap is named, so no config is mounted"
        yield warning(
            REFERENCE, default, message, f"put the ConfigMap's name in {config.dotted}.name, and its key here"
        )
    elif install.configs and install.configs.mapping and default.text not in install.configs:
        hint = suggestion(default.text, map(str, install.configs.mapping))
        yield warning(REFERENCE, default, f"no device plugin config is named {default.text}", hint)


def _check_mps(install: Install) -> Iterator[Finding]:
    for name in install.configs.mapping if install.configs else ():
        config = install.chosen(name)
        strategy = install.strategy(config)
        if config and config.at("sharing.mps").present and strategy and strategy.text == "mixed":
            yield finding(
                "error" if name == install.default_name else "warning",
                "nvidia-mig-strategy",
                config.at("sharing.mps"),
                "the device plugin does not start with MPS while the MIG strategy is mixed",
                "use timeSlicing, or the strategy single or none",
                [("strategy", f"set at {strategy.span()}")],
            )


def _check_own_strategies(install: Install) -> Iterator[Finding]:
    """Many configs carry `migStrategy: none` from NVIDIA's examples, which asks for nothing."""
    for name in install.configs.mapping if install.configs else ():
        config = install.chosen(name)
        strategy = install.strategy(config)
        own = config.at("flags.migStrategy") if config else None
        if own and strategy and own.text in ("single", "mixed") and own.text != strategy.text:
            key = "migStrategy" if install.is_standalone else "mig.strategy"
            message = f"this has no effect: the MIG strategy is {strategy.text} in the whole cluster"
            details = [("strategy", f"set at {strategy.span()}")]
            yield warning("nvidia-mig-strategy", own, message, f"set {key} to {own.text}, or remove this", details)


def _check_rivals(install: Install, context: Context) -> Iterator[Finding]:
    owner = install.release.owner
    if not install.is_standalone or owner is None or install.is_placed:
        return
    for other in installs_in(context):
        rival = other.release.owner
        if other.is_standalone or not other.release.complete or rival is None:
            continue
        if are_deployed_together(rival, owner, context):
            message = f"{rival} runs a device plugin too, and both would register the same GPUs"
            hint = "remove this release, or set the operator's devicePlugin.enabled to false"
            yield warning("nvidia-two-device-plugins", install.release.at, message, hint)
            return


def _check_namespace(install: Install, context: Context) -> Iterator[Finding]:
    if install.values.at("psa.enabled").value is not True:
        yield from check_host_paths("nvidia-pod-security", install.release, context, install.namespace)
