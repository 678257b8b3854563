"""Why an accelerator's DaemonSets do not do their work on a node.

A vendor's `live.yaml` names those that its chart or operator makes. All keys but `source` are optional:

    agents      patterns of their names, each after those that it waits for; `required` if every node needs one
    present     labels that show a card on a node, whatever software runs there
    signs       node labels that explain a lack of devices: `label`, `values`, `cause`, and `help` before `relabel`
    states      by the key of a switch's state label: `failed` values, and `help`
    unhealthy   what to do when the plugin reports a device as unhealthy
    draDriver   the driver's name in ResourceSlices
"""

from collections.abc import Hashable, Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cached_property
from typing import NamedTuple

from gitops_accel.cluster.model import Pool
from gitops_accel.cluster.selectors import Requirement
from gitops_accel.cluster.taints import Taint, untolerated
from gitops_accel.core.field import Field
from gitops_accel.core.objects import tolerations_in
from gitops_accel.core.pod_topology import REQUIRED, requirement_in
from gitops_accel.core.wording import join
from gitops_accel.delivery.files import command
from gitops_accel.live.expected import Expected, workload_namespaces
from gitops_accel.live.gaps import Cause, on_nodes
from gitops_accel.live.marks import CONDITION_TAINTS, removal
from gitops_accel.live.nodes import Node, pairs
from gitops_accel.live.pods import is_well, node_of, pods_of, trouble_of, why_no_pods
from gitops_accel.live.snapshot import Snapshot, name_of, namespace_of, title_of
from gitops_accel.pipeline import registry


class Fault(NamedTuple):
    cause: Cause
    # The same on every node with this fault.
    key: Hashable
    taints: tuple[Taint, ...] = ()
    # The keys of the labels by which the DaemonSet passes the node over.
    labels: tuple[str, ...] = ()


class _Agent:
    def __init__(self, daemons: Field, snapshot: Snapshot) -> None:
        self.daemons, self._snapshot = daemons, snapshot
        spec = daemons["spec"]["template"]["spec"]
        self._selector = [Requirement(key, "In", (value,)) for key, value in spec["nodeSelector"].strings.items()]
        terms = spec["affinity"]["nodeAffinity"][REQUIRED]["nodeSelectorTerms"].elements()
        self._terms = [list(map(requirement_in, term["matchExpressions"].elements())) for term in terms]
        self._tolerations = tolerations_in(spec["tolerations"])
        pods = pods_of(daemons, snapshot)
        self._pods = None if pods is None else {node_of(pod): pod for pod in sorted(pods, key=is_well)}

    def unmet(self, labels: Mapping[str, str]) -> list[Requirement]:
        def failing(requirements: list[Requirement]) -> list[Requirement]:
            return [item for item in requirements if not item.accepts(labels.get(item.key))]

        return failing(self._selector) + min(map(failing, self._terms), key=len, default=[])

    def pod_on(self, node: Node) -> Field | None:
        return (self._pods or {}).get(node.name)

    def fault(self, pool: Pool, node: Node) -> Fault | None:
        """On a node that it selects."""
        title, pod = title_of(self.daemons), self.pod_on(node)
        if pod is not None:
            trouble = None if is_well(pod) else trouble_of(pod, self._snapshot)
            return trouble and Fault(trouble.cause, (title, trouble.kind))
        # The controller adds tolerations for those of Kubernetes.
        taints = untolerated(
            (item for item in node.taints if not item.key.startswith(CONDITION_TAINTS)), self._tolerations
        )
        if taints:
            taint = taints[0]
            hint = f"run: {removal(taint)}; or add the taint to the pool, then generate and commit"
            if taint in pool.taints:
                hint = "generate and commit the tree; if the spec sets the tolerations or the software is not its own, "
                hint += f"add one for {taint}"
            text = f"{title} has no pod there, because it does not tolerate the taint {taint}"
            return Fault(Cause(text, hint), (title, taint), taints=(taint,))
        if self._pods is None:
            return None
        why, hint = why_no_pods(self.daemons, self._snapshot)
        return Fault(Cause(f"{title} has no pod there" + (f": {why}" if why else ""), hint), (title, "absent"))


class _Role(NamedTuple):
    agents: list[_Agent]
    is_required: bool


class Agents:
    """Those of one pool. Nothing is fetched until a node has a gap."""

    def __init__(self, pool: Pool, expected: Expected, snapshot: Snapshot) -> None:
        self._pool, self._expected, self._snapshot = pool, expected, snapshot

    @cached_property
    def roles(self) -> list[_Role]:
        return list(self._find_roles())

    def _find_roles(self) -> Iterator[_Role]:
        components = self._expected.serving(self._pool)
        namespaces = {name for item in components for name in workload_namespaces(item)}
        # Software that others installed may be anywhere.
        is_foreign = any(item.settings["install"].value is False for item in components)
        lists = (
            self._snapshot.all("apps/v1", "DaemonSet", name) for name in ([""] if is_foreign else sorted(namespaces))
        )
        live = [item for items in lists for item in items or ()]
        own = [item["metadata"]["name"] for part in components for item in part.objects if item["kind"] == "DaemonSet"]
        known = registry.live_facts(self._pool.accelerator or "").get("agents", ())
        for role in known:
            if found := [item for item in live if fnmatchcase(name_of(item), role["name"])]:
                yield _Role([_Agent(item, self._snapshot) for item in found], role.get("required", False))
        for agent in (_Agent(item, self._snapshot) for item in live if name_of(item) in own):
            yield _Role([agent], is_required=not agent.unmet(self._pool.labels))

    def fault(self, node: Node) -> Fault | None:
        """The first, because the later agents wait for the earlier."""
        for agents, is_required in self.roles:
            selecting = [agent for agent in agents if not agent.unmet(node.labels)]
            for agent in selecting:
                if fault := agent.fault(self._pool, node):
                    return fault
            if is_required and not selecting:
                nearest = min(agents, key=lambda agent: len(agent.unmet(node.labels)))
                unmet, title = nearest.unmet(node.labels), title_of(nearest.daemons)
                text = f"{title} does not select the node: it needs {join(unmet)}"
                hint = f"check that the node has its cards, and what sets that label: {on_nodes('describe nodes')}"
                return Fault(Cause(text, hint), (title, *unmet), labels=tuple(item.key for item in unmet))
        return None

    @property
    def plugin(self) -> str | None:
        """The command that lists the device plugin's pods with their nodes."""
        daemons = next((role.agents[0].daemons for role in self.roles if role.is_required), None)
        if daemons is None:
            return None
        selector = ",".join(pairs(daemons["spec"]["selector"]["matchLabels"].strings))
        return command("kubectl", "get", "pods", "--namespace", namespace_of(daemons), "-l", selector, "-o", "wide")
