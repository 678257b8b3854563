"""The extended resource names, node labels, schedulers and device plugins that are known to exist."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple


class KnownResource(NamedTuple):
    """An entry under `resources` in a `facts.yaml`."""

    # The name itself, or an example of `pattern`.
    name: str
    # What advertises it, such as "MindCluster's device plugin".
    owner: str
    pattern: str | None = None
    # Names of one family stand for the same hardware under different stacks.
    family: str | None = None
    # False for network and other devices, which a spec need not mention.
    accelerator: bool = True
    # The scheduler that counts it by its own means, so that nodes need not advertise it.
    left_to: str | None = None


class KnownAgent(NamedTuple):
    """An entry under `agents` in a `facts.yaml`: a DaemonSet without which a node's devices stay unused."""

    # The end of its image's repository, which a mirror keeps.
    image: str
    role: str = "device plugin"
    # The domains of the resources and labels that mark its hardware. Without them, it serves any.
    serves: Sequence[str] = ()
    # The devices that it takes for itself, and the accelerator whose own plugin it is.
    claims: str = ""
    accelerator: str = ""


class ResourceCatalog:
    def __init__(self, facts: Iterable[Mapping[str, Any]]) -> None:
        self.resources: list[KnownResource] = []
        # Plausible wrong names, each with the right one.
        self.mistaken: dict[str, str] = {}
        # The same, as a pattern and its replacement.
        self.mistaken_patterns: dict[str, str] = {}
        self.node_labels: list[str] = []
        self.mistaken_labels: dict[str, str] = {}
        self.schedulers: list[str] = []
        # Classes that set no selector, toleration or overhead.
        self.runtime_classes: list[str] = []
        # Labels whose value names a node's pool, and key patterns of others that tell pools apart.
        self.pool_name_labels: list[str] = []
        self.pool_labels: list[str] = []
        # Key patterns of labels that mark a platform with the ExtendedResourceToleration admission plugin.
        self.tolerating_platforms: list[str] = []
        self.agents: list[KnownAgent] = []
        # Programs in the agents' images: those that run only on some clusters, and sidecars.
        self.optional_commands: list[str] = []
        self.sidecar_commands: list[str] = []
        for table in facts:
            self.agents += [KnownAgent(**entry) for entry in table.get("agents", ())]
            self.optional_commands += table.get("optionalCommands", ())
            self.sidecar_commands += table.get("sidecarCommands", ())
            self.runtime_classes += table.get("runtimeClasses", ())
            self.pool_name_labels += table.get("poolNameLabels", ())
            self.pool_labels += table.get("poolLabels", ())
            self.tolerating_platforms += table.get("toleratingPlatforms", ())
            self.schedulers += table.get("schedulerNames", ())
            self.node_labels += table.get("nodeLabels", ())
            self.mistaken_labels |= table.get("mistakenLabels", {})
            self.resources += [KnownResource(**entry) for entry in table.get("resources", ())]
            self.mistaken_patterns |= table.get("mistakenResourcePatterns", {})
            self.mistaken |= table.get("mistakenResources", {})
        self._exact = {resource.name: resource for resource in reversed(self.resources)}

    def find(self, name: str) -> KnownResource | None:
        return self._exact.get(name) or next(
            (resource for resource in self.resources if resource.pattern and re.fullmatch(resource.pattern, name)), None
        )

    def agent_in(self, repository: str) -> KnownAgent | None:
        return next((agent for agent in self.agents if f"/{repository}".endswith(f"/{agent.image}")), None)

    def is_accelerator(self, name: str) -> bool:
        known = self.find(name)
        return known is not None and known.accelerator

    @property
    def names(self) -> list[str]:
        return [resource.name for resource in self.resources]
