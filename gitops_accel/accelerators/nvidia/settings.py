"""What a spec says of the operator and of each GPU pool. Any value may be absent."""

import re
from collections import Counter
from typing import Any, NamedTuple

from gitops_accel.accelerators.nvidia import GPU, GPU_CLASS, MIG_CLASS, mig_resource
from gitops_accel.accelerators.nvidia.models import card_named
from gitops_accel.accelerators.nvidia.sharing import MPS, TIME_SLICING
from gitops_accel.core.field import Field
from gitops_accel.core.spec import PoolSpec, Spec, is_omitted
from gitops_accel.hardware.nvidia import Card
from gitops_accel.source.data import load_data

ACCELERATOR = "nvidia"
# The values of `mode`.
CLASSIC, DEVICE_PLUGIN, DRA, DRA_DRIVER = "operator", "devicePlugin", "dra", "draDriver"
NFD = "nfd"
PREINSTALLED = "preinstalled"


def chart_facts() -> Any:
    return load_data(__file__, "chart.yaml")


def predates(version: str | None, line: list[int]) -> bool | None:
    """None unless the chart's minor version is pinned."""
    pinned = re.fullmatch(r"v?([0-9]{1,4})\.([0-9]{1,4})(\.\w+)?", version or "")
    return [int(pinned[1]), int(pinned[2])] < line if pinned else None


class Operator(NamedTuple):
    """The GPU Operator, or the standalone chart that takes its place."""

    field: Field
    # Whether some pool has MPS and none has MIG.
    only_mps: bool
    # Each pool's own `driver`.
    pool_drivers: tuple[str | None, ...] = (None,)

    @property
    def mode(self) -> str:
        return self.field["mode"].text or CLASSIC

    @property
    def is_standalone(self) -> bool:
        return self.mode in (DEVICE_PLUGIN, DRA_DRIVER)

    @property
    def uses_dra(self) -> bool:
        return self.mode in (DRA, DRA_DRIVER)

    @property
    def facts(self) -> Any:
        """Of the mode's chart."""
        return chart_facts()["standalone"][self.mode] if self.is_standalone else chart_facts()

    @property
    def manages_mig(self) -> bool:
        return self.installed and self.mode == CLASSIC

    @property
    def discovers_features(self) -> bool:
        """Whether GPU Feature Discovery runs. A platform's own device plugin comes without it."""
        if self.uses_dra:
            return False
        given = (self.values.at("gfd.enabled").value, self.field["featureDiscovery"].value)
        return next((value for value in given if type(value) is bool), self.installed or self.mode == CLASSIC)

    @property
    def plugin_runs_nfd(self) -> bool:
        """Whether the device plugin's chart runs its own. Without the switch, it does beside GPU Feature Discovery."""
        switch = self.values.at("nfd.enabled")
        by_default = self.discovers_features and is_omitted(self.field, "nfd.enabled")
        return self.mode == DEVICE_PLUGIN and (switch.value is True if switch.present else by_default)

    @property
    def runtime_class(self) -> str | None:
        return self.field["runtimeClassName"].text

    @property
    def installed(self) -> bool:
        """Whether the generated tree installs it."""
        return self.field["install"].value is not False

    @property
    def values(self) -> Field:
        """The user's Helm values, where they take effect."""
        return self.field["values"] if self.installed else self.field.derive(None)

    @property
    def version(self) -> str:
        """The operator's chart versions start with `v`, and those of the standalone charts do not."""
        given = self.field["version"]
        version: str = given.spelling if given.present else self.facts["chart"]["version"]
        if self.is_standalone:
            return version.removeprefix("v")
        return f"v{version}" if version[:1].isdigit() else version

    @property
    def is_known_version(self) -> bool:
        return bool(self.version == self.facts["chart"]["version"])

    def predates(self, line: list[int]) -> bool:
        return bool(predates(self.version, line))

    @property
    def mps_always_refuses(self) -> bool:
        if self.values.at("image.tag" if self.is_standalone else "devicePlugin.version").present:
            return False
        return self.predates(chart_facts()["mpsAlwaysRefusesBefore"].get(self.facts["chart"]["name"], [0]))

    @property
    def installs_driver(self) -> bool:
        if self.is_standalone:
            return False
        override = self.values.at("driver.enabled").value
        if type(override) is bool:
            return override
        return any((own or self.field["driver"].text) != PREINSTALLED for own in self.pool_drivers)

    @property
    def strategy_field(self) -> Field:
        override = self.values.at("migStrategy" if self.is_standalone else "mig.strategy")
        return override if override.text else self.field["migStrategy"]

    @property
    def strategy(self) -> str:
        """MPS rules out mixed. Beside MIG pools, single would rename their resources, so it must be asked for."""
        return self.strategy_field.text or ("single" if self.only_mps else "mixed")


class Sharing(NamedTuple):
    field: Field
    strategy: str
    replicas: int
    rename: bool
    one_per_container: bool


class MigGroup(NamedTuple):
    """GPUs that are split alike."""

    # The map of profiles.
    field: Field
    # None for all of a node's GPUs.
    indexes: tuple[int, ...] | None

    @property
    def profiles(self) -> dict[str, int]:
        """Instances per GPU, in one order however the spec lists them."""
        return {profile: count.integer for profile, count in sorted(self.field.entries()) if count.integer}


class GpuPool(NamedTuple):
    pool: PoolSpec
    operator: Operator

    @property
    def field(self) -> Field:
        return self.pool.field

    @property
    def instance_type(self) -> Field:
        """Its entry in the table. Of two that differ only in case, the later is from the stronger layer."""
        wanted = (self.field["instanceType"].text or "").lower()
        table = self.operator.field["instanceTypes"]
        return next((table[name] for name in reversed(table.mapping) if name.lower() == wanted), table.derive(None))

    def setting(self, key: str) -> Field:
        """The pool's own field, or else its instance type's."""
        own, inherited = self.field[key], self.instance_type[key]
        return inherited if inherited.present and not own.present else own

    @property
    def model(self) -> str | None:
        return self.setting("model").text

    @property
    def card(self) -> Card | None:
        return card_named(self.model or "", self.operator.field)

    @property
    def description(self) -> Field:
        """What the spec says of the model."""
        return self.operator.field["models"][self.model or ""]

    @property
    def devices(self) -> int:
        return self.setting("devices").integer or 0

    def existing(self, kind: str) -> str | None:
        """The name of the hand-written `sharing` or `mig` config that its nodes use."""
        return self.field["existingConfigs"][kind].text

    @property
    def is_vgpu(self) -> bool:
        return self.instance_type["vgpu"].value is True

    @property
    def gets_driver(self) -> bool:
        """Whether the operator installs its driver."""
        operator = self.operator
        shared = None if operator.values.at("driver.enabled").value is True else operator.field["driver"].text
        return operator.installs_driver and (self.field["driver"].text or shared) != PREINSTALLED

    @property
    def mig_groups(self) -> list[MigGroup]:
        mig = self.field["mig"]
        groups = [MigGroup(mig, None)]
        for entry in mig.elements():
            indexes = {index.integer for index in entry["devices"].elements() if index.integer is not None}
            groups.append(MigGroup(entry["profiles"], tuple(sorted(indexes))))
        return [group for group in groups if group.profiles and group.indexes != ()]

    @property
    def layout(self) -> dict[str, int]:
        """MIG instances on a whole node, by profile."""
        instances = Counter[str]()
        for group in self.mig_groups:
            gpus = len(group.indexes) if group.indexes else self.devices
            instances.update({profile: count * gpus for profile, count in group.profiles.items()})
        return dict(sorted(instances.items()))

    @property
    def whole(self) -> int:
        """The GPUs of a node that have MIG off."""
        if any(group.indexes is None for group in self.mig_groups):
            return 0
        return max(0, self.devices - len({index for group in self.mig_groups for index in group.indexes or ()}))

    @property
    def splits(self) -> list[tuple[tuple[int, ...] | None, dict[str, int]]]:
        """The groups' indexes and profiles, in one form however the spec lists them."""
        alike: dict[tuple[tuple[str, int], ...], list[int]] = {}
        for group in self.mig_groups:
            alike.setdefault(tuple(group.profiles.items()), []).extend(group.indexes or ())
        if len(alike) == 1 and not self.whole:
            return [(None, dict(profiles)) for profiles in alike]
        ordered = sorted((tuple(sorted(indexes)), profiles) for profiles, indexes in alike.items())
        return [(indexes, dict(profiles)) for indexes, profiles in ordered]

    @property
    def layout_in_words(self) -> str:
        parts = [
            " + ".join(f"{count} x MIG {profile}" for profile, count in profiles.items())
            + (f" on GPU {', '.join(map(str, indexes))}" if indexes else "")
            for indexes, profiles in self.splits
        ]
        return "; ".join(parts) or "whole GPUs"

    @property
    def sharing(self) -> Sharing | None:
        is_mps = "mps" in self.field
        block = self.field["mps" if is_mps else "timeSlicing"]
        if not (replicas := block["replicas"].integer):
            return None
        limit = block["failRequestsGreaterThanOne"].value
        refuses = limit is True or (is_mps and (limit is not False or self.operator.mps_always_refuses))
        return Sharing(block, MPS if is_mps else TIME_SLICING, replicas, block["rename"].value is True, refuses)

    @property
    def device_classes(self) -> dict[str, int]:
        """The devices that a node offers to claims."""
        if not self.operator.uses_dra:
            return {}
        offered = {GPU_CLASS: self.whole, MIG_CLASS: sum(self.layout.values())}
        return {name: count for name, count in offered.items() if count}

    @property
    def units(self) -> dict[str, int]:
        """The GPUs or MIG instances on a node, by resource name, before any sharing."""
        if self.operator.uses_dra:
            return {}
        if not self.layout:
            return {GPU: self.devices}
        if self.operator.strategy == "single":
            return {GPU: sum(self.layout.values())}
        instances = {mig_resource(profile): count for profile, count in self.layout.items()}
        return {GPU: self.whole, **instances} if self.whole else instances


def operator_of(spec: Spec) -> Operator:
    keys = {key for pool in spec.pools_of(ACCELERATOR) for key in pool.field.mapping}
    drivers = tuple(pool.field["driver"].text for pool in spec.pools_of(ACCELERATOR)) or (None,)
    return Operator(spec.settings(ACCELERATOR), "mps" in keys and "mig" not in keys, drivers)


def gpu_pools(spec: Spec) -> list[GpuPool]:
    operator = operator_of(spec)
    return [GpuPool(pool, operator) for pool in spec.pools_of(ACCELERATOR)]
