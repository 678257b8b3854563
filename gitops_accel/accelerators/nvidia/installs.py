"""The releases and ClusterPolicies that run the device plugin, and the configs that they give it."""

import re
from typing import NamedTuple

from gitops_accel.accelerators.nvidia import OPERATOR, PLUGIN, POLICY, RENAMED
from gitops_accel.accelerators.nvidia.settings import chart_facts, predates
from gitops_accel.accelerators.nvidia.sharing import MPS, TIME_SLICING
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.objects import ChartRelease, KubeObject
from gitops_accel.source.document import read_embedded

MIG_FILE = "config.yaml"


class Replicas(NamedTuple):
    """How one config shares one resource."""

    field: Field
    strategy: str
    each: int
    # The name under which it is advertised.
    resource: str
    one_per_container: bool


class Install(NamedTuple):
    # A ClusterPolicy's spec has the layout of the operator's values, so it stands here as a release of POLICY.
    release: ChartRelease
    # The data of the two ConfigMaps. None where there is none, or it is not at hand.
    configs: Field | None
    mig_data: Field | None

    @property
    def values(self) -> Field:
        return self.release.values

    @property
    def namespace(self) -> str | None:
        return _namespace(self.release)

    @property
    def is_standalone(self) -> bool:
        return self.release.chart == PLUGIN

    @property
    def is_placed(self) -> bool:
        """Whether its values choose its nodes."""
        return bool(self.values["nodeSelector"].value or self.values["affinity"].value)

    @property
    def config(self) -> Field:
        return self.values.at("config" if self.is_standalone else "devicePlugin.config")

    @property
    def has_configs(self) -> bool:
        return bool(self.config["name"].value or self.config["map"].value)

    @property
    def runs_plugin(self) -> bool:
        return all(self.values.at(key).value is not False for key in ("devicePlugin.enabled", "clusterPolicy.deployCR"))

    @property
    def manages_mig(self) -> bool:
        return not self.is_standalone and self.values.at("migManager.enabled").value is not False

    @property
    def layouts(self) -> Field | None:
        file = _parsed(self.mig_data[MIG_FILE]) if self.mig_data and self.manages_mig else None
        return file["mig-configs"] if file and file["mig-configs"].mapping else None

    def predates(self, version: list[int]) -> bool | None:
        return predates(self.release.version, version)

    @property
    def default_name(self) -> str | None:
        """The config of a node without the label."""
        if name := self.config["default"].text:
            return name
        names = list(self.configs.mapping) if self.configs and self.is_standalone else []
        given = self.config["fallbackStrategies"]
        for fallback in given.texts if given.present else ("named", "single"):
            if fallback == "named" and "default" in names:
                return "default"
            if fallback == "single" and len(names) == 1:
                return names[0]
        return None

    def chosen(self, label: str | None) -> Field | None:
        """The config of a node whose label has this value: empty if it gets none, and None if that is unknown."""
        name = label or self.default_name
        if not self.has_configs or (name is None and (self.configs or not self.is_standalone)):
            return self.release.at.derive({})
        return _parsed(self.configs[name]) if self.configs and name else None

    def strategy(self, config: Field | None) -> Field | None:
        """The MIG strategy in force beside this config, where it is known. The values beat the config."""
        if any(name.text == "MIG_STRATEGY" for name in self.values.find("devicePlugin.env[].name")):
            return None
        field = self.values.at("migStrategy" if self.is_standalone else "mig.strategy")
        if self.release.chart == OPERATOR and not field.present:
            return self.release.at.derive("single")
        if not field.value:
            if config is None:
                return None
            field = config.at("flags.migStrategy")
        if not field.value:
            return self.release.at.derive("none")
        return field if field.text in ("none", "single", "mixed") else None

    def replicas(self, config: Field, resource: str) -> Replicas | None:
        is_mps = config.at("sharing.mps").present
        block = config["sharing"]["mps" if is_mps else "timeSlicing"]
        for entry in block["resources"].elements():
            if entry["name"].text in (resource, resource.partition("/")[2]) and (count := entry["replicas"].integer):
                limit = block["failRequestsGreaterThanOne"].value
                refuses = limit is True or (is_mps and (limit is not False or self._ignores_mps_limit))
                name = resource + RENAMED if block["renameByDefault"].value is True else resource
                return Replicas(block, MPS if is_mps else TIME_SLICING, count, name, refuses)
        return None

    @property
    def _ignores_mps_limit(self) -> bool:
        if self.values.at("devicePlugin.version").present or self.values.at("image.tag").present:
            return False
        return bool(self.predates(chart_facts()["mpsAlwaysRefusesBefore"].get(self.release.chart, [0])))


def _namespace(release: ChartRelease) -> str | None:
    return (release.values["namespaceOverride"].text if release.chart == PLUGIN else None) or release.namespace


def _parsed(text: Field) -> Field | None:
    """None for a config that its program would refuse."""
    from gitops_accel.accelerators.nvidia.config_files import is_readable

    source = read_embedded(text)
    return source.documents[0] if source.documents and not source.broken and is_readable(source.documents[0]) else None


def policy_release(policy: KubeObject) -> ChartRelease:
    return ChartRelease(POLICY, None, None, policy.root["spec"], policy.root["kind"], policy)


def install_of(release: ChartRelease, context: Context) -> Install:
    def data(config: Field) -> Field | None:
        if config["create"].value is True and config["data"].mapping:
            return config["data"]
        found = context.named("ConfigMap", config["name"].text, _namespace(release))
        return found[0].root["data"] if len(found) == 1 else None

    values = release.values
    patches = release.owner.root.find("spec.postRenderers[]") if release.owner else []
    if any(re.search("ClusterPolicy|ConfigMap|DaemonSet", str(patch.value)) for patch in patches):
        release = release._replace(complete=False)
    if release.chart == PLUGIN:
        config = values["config"]
        return Install(release, config["map"] if config["map"].mapping else data(config), None)
    return Install(release, data(values.at("devicePlugin.config")), data(values.at("migManager.config")))


def installs_in(context: Context) -> list[Install]:
    """Those that run a device plugin."""
    releases = [release for release in context.releases if release.chart in (OPERATOR, PLUGIN)]
    installs = (install_of(release, context) for release in (*releases, *map(policy_release, context.of_kind(POLICY))))
    return [install for install in installs if install.runs_plugin]


def are_deployed_together(first: KubeObject, second: KubeObject, context: Context) -> bool:
    """Loose files may be alternatives."""
    deployed = {id(item) for unit in context.units if unit.owner for item in unit.objects}
    return first.path == second.path or {id(first), id(second)} <= deployed


def sole_install(context: Context) -> Install | None:
    """The scope's one device plugin, if all of its values are known."""
    found = installs_in(context)
    return found[0] if len(found) == 1 and found[0].release.complete else None
