"""The DeviceConfigs of a scope: those that are written out, and the one that the operator's chart makes."""

from typing import NamedTuple

from gitops_accel.accelerators.amd.settings import DEVICE_CONFIG, GPU_LABEL, OPERATOR, STRATEGY, predates
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.objects import ChartRelease, KubeObject


class DeviceConfig(NamedTuple):
    spec: Field
    name: str
    namespace: str | None
    # Where it is declared.
    at: Field
    from_chart: bool

    def __str__(self) -> str:
        return "the chart's default DeviceConfig" if self.from_chart else f"DeviceConfig {self.name}"

    def place(self, dotted: str) -> Field:
        field = self.spec.at(dotted)
        return field if field.present else self.at

    @property
    def selector(self) -> dict[str, str]:
        """Helm merges a given selector into the chart's own."""
        given = self.spec["selector"]
        inherited = {GPU_LABEL: "true"} if self.from_chart and GPU_LABEL not in given else {}
        return inherited | {str(key): value.spelling for key, value in given.entries() if value.present}

    def is_on(self, block: str, switch: str, in_chart: bool) -> bool:
        """For switches that the CRD defaults to true, which it does only inside a block that is there."""
        if (given := self.spec[block][switch]).present:
            return given.value is True
        return in_chart if self.from_chart else self.spec[block].present

    @property
    def runs_plugin(self) -> bool:
        return self.is_on("devicePlugin", "enableDevicePlugin", in_chart=True)

    @property
    def builds_driver(self) -> bool:
        is_passed_through = self.spec.at("driver.driverType").text == "pf-passthrough"
        return self.is_on("driver", "enable", in_chart=False) and not is_passed_through

    @property
    def strategy(self) -> Field:
        return self.spec.at("devicePlugin.devicePluginArguments")[STRATEGY]


def written(item: KubeObject) -> DeviceConfig:
    return DeviceConfig(item.root["spec"], item.name, item.namespace, item.root["kind"], from_chart=False)


def default_of(release: ChartRelease) -> DeviceConfig | None:
    """None also where values that are not at hand may turn it off."""
    switches = release.values.at("crds.defaultCR")
    if not release.complete or predates(release.version or "", "defaultConfigSince"):
        return None
    if switches["install"].value is False and switches["upgrade"].value is not True:
        return None
    return DeviceConfig(release.values.at("deviceConfig.spec"), "default", release.namespace, release.at, True)


def configs_in(context: Context) -> list[DeviceConfig]:
    """The chart's first. A written one of the same name stands in its place."""
    defaults = [default_of(release) for release in context.releases if release.chart == OPERATOR]
    own = [written(item) for item in context.of_kind(DEVICE_CONFIG) if not item.partial]
    found: list[DeviceConfig] = []
    for config in (*filter(None, defaults), *own):
        found = [other for other in found if not _is_same(config, other)] + [config]
    return found


def _is_same(one: DeviceConfig, other: DeviceConfig) -> bool:
    return one.name == other.name and (one.namespace == other.namespace or None in (one.namespace, other.namespace))
