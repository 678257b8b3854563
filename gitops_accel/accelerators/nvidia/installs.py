"""The releases that run the device plugin, and the configs that they give it."""

from typing import NamedTuple

from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.objects import ChartRelease
from gitops_accel.source.document import read_embedded

OPERATOR, PLUGIN = "gpu-operator", "nvidia-device-plugin"


class Install(NamedTuple):
    release: ChartRelease
    config: Field
    # Each config's text by name. None where they are not at hand.
    configs: Field | None
    layouts: Field | None
    strategy: Field

    def chosen(self, label: str | None) -> Field | None:
        """The config of a node whose label has this value."""
        if self.configs is None:
            return None
        name = label or self.config["default"].text
        if not name and self.release.chart == PLUGIN and not self.config["fallbackStrategies"].present:
            names = list(self.configs.mapping)
            name = names[0] if len(names) == 1 else "default"
        return parsed(self.configs[name or ""])


def parsed(text: Field) -> Field | None:
    return next(iter(read_embedded(text).documents), None)


def install_of(release: ChartRelease, context: Context) -> Install:
    def data(config: Field) -> Field | None:
        if config["create"].value is True and config["data"].mapping:
            return config["data"]
        found = context.named("ConfigMap", config["name"].text, release.namespace)
        return found[0].root["data"] if len(found) == 1 else None

    values = release.values
    if release.chart == PLUGIN:
        config = values["config"]
        return Install(
            release, config, config["map"] if config["map"].mapping else data(config), None, values["migStrategy"]
        )
    config, mig = values.at("devicePlugin.config"), data(values.at("migManager.config"))
    file = parsed(mig["config.yaml"]) if mig else None
    return Install(release, config, data(config), file["mig-configs"] if file else None, values.at("mig.strategy"))


def sole_install(context: Context) -> Install | None:
    """The scope's one device plugin, if all of its values are known."""
    found = [
        release
        for release in context.releases
        if release.chart in (OPERATOR, PLUGIN) and release.values.at("devicePlugin.enabled").value is not False
    ]
    return install_of(found[0], context) if len(found) == 1 and found[0].complete else None
