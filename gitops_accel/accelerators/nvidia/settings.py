"""What a spec says of the operator and of each GPU pool. Any value may be absent."""

from typing import Any, NamedTuple

from gitops_accel.core.field import Field
from gitops_accel.core.spec import PoolSpec, Spec
from gitops_accel.hardware.nvidia import Card, find_card
from gitops_accel.source.data import load_data

ACCELERATOR = "nvidia"
GPU = "nvidia.com/gpu"
MIG_PREFIX = "nvidia.com/mig-"
OPERATOR, PLUGIN, POLICY = "gpu-operator", "nvidia-device-plugin", "nvidia.com/ClusterPolicy"


def chart_facts() -> Any:
    return load_data(__file__, "chart.yaml")


class Operator(NamedTuple):
    field: Field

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
        """NVIDIA's chart versions and image tags start with `v`."""
        given = self.field["version"]
        version: str = given.spelling if given.present else chart_facts()["chart"]["version"]
        return f"v{version}" if version[:1].isdigit() else version

    @property
    def is_known_version(self) -> bool:
        return bool(self.version == chart_facts()["chart"]["version"])

    @property
    def installs_driver(self) -> bool:
        override = self.values.at("driver.enabled").value
        return override if type(override) is bool else self.field["driver"].text != "preinstalled"

    @property
    def strategy_field(self) -> Field:
        override = self.values.at("mig.strategy")
        return override if override.text else self.field["migStrategy"]

    @property
    def strategy(self) -> str:
        return self.strategy_field.text or "mixed"


class Sharing(NamedTuple):
    replicas: int
    rename: bool
    one_per_container: bool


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
        return find_card(self.model or "")

    @property
    def devices(self) -> int:
        return self.setting("devices").integer or 0

    @property
    def is_vgpu(self) -> bool:
        return self.instance_type["vgpu"].value is True

    @property
    def layout(self) -> dict[str, int]:
        """MIG instances per GPU, by profile, in one order however the spec lists them."""
        return {profile: count.integer for profile, count in sorted(self.field["mig"].entries()) if count.integer}

    @property
    def sharing(self) -> Sharing | None:
        block = self.field["timeSlicing"]
        if not (replicas := block["replicas"].integer):
            return None
        return Sharing(replicas, block["rename"].value is True, block["failRequestsGreaterThanOne"].value is True)

    @property
    def units(self) -> dict[str, int]:
        """The GPUs or MIG instances on a node, by resource name, before any sharing."""
        if not self.layout:
            return {GPU: self.devices}
        if self.operator.strategy == "single":
            return {GPU: self.devices * sum(self.layout.values())}
        return {mig_resource(profile): self.devices * count for profile, count in self.layout.items()}


def profile_in_names(profile: str) -> str:
    """A MIG profile as resource names and labels spell it."""
    return profile.replace("+", ".")


def mig_resource(profile: str) -> str:
    return MIG_PREFIX + profile_in_names(profile)


def operator_of(spec: Spec) -> Operator:
    return Operator(spec.settings(ACCELERATOR))


def gpu_pools(spec: Spec) -> list[GpuPool]:
    return [GpuPool(pool, operator_of(spec)) for pool in spec.pools_of(ACCELERATOR)]
