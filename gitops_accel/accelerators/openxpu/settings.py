"""The spec's `accelerators.openxpu`, with its defaults."""

from typing import NamedTuple

from gitops_accel.accelerators.openxpu import FACTS
from gitops_accel.accelerators.openxpu.names import NAME_SETS, NameSet
from gitops_accel.core.field import Field
from gitops_accel.core.objects import DEFAULT_SCHEDULER
from gitops_accel.core.spec import Spec

NAME = "openxpu"


class Settings(NamedTuple):
    field: Field

    @classmethod
    def in_use(cls, spec: Spec | None) -> "Settings | None":
        return cls(spec.settings(NAME)) if spec and spec.pools_of(NAME) else None

    @property
    def names(self) -> NameSet:
        return NAME_SETS.get(self.field["names"].text or "") or next(iter(NAME_SETS.values()))

    @property
    def on_control_plane(self) -> bool:
        return self.field["scheduler"].text == "control-plane"

    @property
    def scheduler_name(self) -> str:
        """The scheduler that calls the extender."""
        return (
            DEFAULT_SCHEDULER if self.on_control_plane else self.field["kubeScheduler"]["name"].text or "xpu-scheduler"
        )

    @property
    def node_port(self) -> int:
        return self.field["extender"]["nodePort"].integer or int(FACTS["extender"]["nodePort"])
