"""What each node advertises against what its pool should, and the likely cause of a difference."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from gitops_accel.cluster.model import Pool
from gitops_accel.cluster.quantity import format_quantity
from gitops_accel.cluster.taints import Taint
from gitops_accel.core.finding import Severity
from gitops_accel.core.wording import join
from gitops_accel.live.agents import Agents
from gitops_accel.live.expected import Expected
from gitops_accel.live.gaps import Cause, Gap, Gaps, on_nodes
from gitops_accel.live.marks import check_labels, check_taints, differing, given_labels, label_differences
from gitops_accel.live.nodes import Node, devices_of
from gitops_accel.live.snapshot import Snapshot
from gitops_accel.pipeline import registry


class Unexplained(NamedTuple):
    """A gap with no sure cause on its node. A component that is not ready would explain it."""

    pool: Pool
    node: str
    gap: Gap
    shared: Hashable = None


class PoolNodes:
    """Checks the labels, taints and devices of one pool's nodes."""

    def __init__(self, pool: Pool, expected: Expected, snapshot: Snapshot, gaps: Gaps) -> None:
        self._pool, self._expected, self._snapshot, self._gaps = pool, expected, snapshot, gaps
        self._facts = registry.live_facts(pool.accelerator or "")
        self._agents = Agents(pool, expected, snapshot)
        self._devices = devices_of(pool)
        self._given = given_labels(pool, expected)
        self._discovered = {key: value for key, value in pool.labels.items() if key not in self._given}
        self._at = expected.pool_field(pool, "mig", "timeSlicing", "mps", "devices", "accelerator")
        self.unexplained: list[Unexplained] = []

    def check(self, node: Node) -> None:
        mislabelled = check_labels(self._pool, node, self._expected, self._gaps)
        if mislabelled:
            self._gaps.broken_pools.setdefault(self._pool.name, mislabelled)
        blamed = self._check_devices(node, mislabelled) if node.is_ready else ()
        check_taints(self._pool, node, blamed, self._expected, self._gaps)

    def _check_devices(self, node: Node, mislabelled: Gap | None) -> Sequence[Taint]:
        """Returns the taints that are to blame."""
        symptom = self._symptom(node)
        if symptom is None:
            if cause := self._unfinished_switch(node):
                message = "its devices are as the spec says, but a change to them is not done"
                self._gaps.add(Gap("devices-differ", "warning", self._at, message, cause), node.name)
            return ()
        wrong = differing(node, self._given)
        if mislabelled and any(switch.key in wrong for switch in self._pool.switches):
            self._blame(node, mislabelled, symptom)
        elif cause := self._unfinished_switch(node) or next(self._label_causes(node), None):
            self._report(node, symptom, cause)
        elif fault := self._agents.fault(node):
            if mislabelled and not wrong.keys().isdisjoint(fault.labels):
                self._blame(node, mislabelled, symptom)
            elif fault.labels:
                symptom.cause = fault.cause
                self.unexplained.append(Unexplained(self._pool, node.name, symptom, fault.key))
            else:
                self._report(node, symptom, fault.cause, fault.key)
            return fault.taints
        elif symptom.rule == "devices-unhealthy":
            self._report(node, symptom, symptom.cause)
        elif mislabelled and wrong.keys() - self._expected.pool_field(self._pool)["labels"].strings.keys():
            self._blame(node, mislabelled, symptom)
        else:
            self.unexplained.append(Unexplained(self._pool, node.name, symptom))
        return ()

    def _blame(self, node: Node, gap: Gap, symptom: Gap) -> None:
        gap.add_effect(symptom.message, node.name)
        self._gaps.broken_nodes[node.name] = gap

    def _report(self, node: Node, symptom: Gap, cause: Cause, shared: Hashable = None) -> None:
        symptom.cause = cause
        # The kubelet counts the devices of a plugin that has stopped as unhealthy.
        if shared and symptom.rule == "devices-unhealthy":
            symptom.rule = "devices-differ"
        gap = self._gaps.broken_nodes[node.name] = self._gaps.add(symptom, node.name, shared)
        if gap.severity == "error":
            self._gaps.broken_pools.setdefault(self._pool.name, gap)

    def _symptom(self, node: Node) -> Gap | None:
        """With the cause that the node's own figures suggest."""
        wrong = {name: count for name, count in self._devices.items() if node.allocatable.get(name, 0) != count}
        labels = differing(node, self._discovered)
        if wrong:
            found = {name: node.allocatable.get(name, 0) for name in wrong}
            texts = (f"{name} is {format_quantity(found[name])}, not {format_quantity(wrong[name])}" for name in wrong)
            message = f"allocatable {join(texts, most=4)}"
            is_short = any(found[name] < count for name, count in wrong.items())
            if is_short and all(node.capacity.get(name) == count for name, count in wrong.items()):
                hint = self._facts.get("unhealthy", "read the device plugin's log on the node, and its kernel log")
                why = Cause("its capacity is right, so the device plugin reports the rest as unhealthy", hint)
                return Gap("devices-unhealthy", "error", self._at, message, why)
            severity: Severity = "error" if is_short else "warning"
            return Gap("devices-differ", severity, self._at, message, self._from_figures(node, labels))
        if self._publishing is not None and node.name not in self._publishing:
            message = f"no ResourceSlice of {self._facts['draDriver']} lists a device"
            why = Cause("the DRA driver has published none", "read the log of its kubelet plugin on the node")
            return Gap("devices-differ", "error", self._at, message, why)
        if labels:
            why = Cause("the node's own software writes these", "if the node is right, correct the pool in the spec")
            if node.labels.keys().isdisjoint(labels):
                why = Cause(
                    "the software that writes these has not", "check its pods; until then, do not select on them"
                )
            at = self._expected.pool_field(self._pool, "model", "accelerator")
            return Gap("discovered-label-differs", "warning", at, label_differences(node, labels), why)
        if not self._pool.accelerator and (extra := [name for name in node.accelerators if name not in self._devices]):
            message = f"advertises {join(extra)}, but pool {self._pool.name} has no accelerator"
            why = Cause("", "give the pool its accelerator, or move the node to a pool that has it")
            return Gap("devices-differ", "warning", self._at, message, why)
        return None

    def _from_figures(self, node: Node, labels: dict[str, str]) -> Cause:
        log = self._plugin_hint
        others = {name: count for name, count in node.accelerators.items() if name not in self._devices}
        absent = [name for name in self._devices if not node.allocatable.get(name)]
        if others and absent:
            text = f"it advertises {join(f'{count} {name}' for name, count in others.items())} instead"
            if remark := self._pool.remarks.get(absent[0]):
                text += f", so its plugin does not have the config in which this is {remark}"
            refresh = (item.refresh for item in self._pool.switches if item.refresh and item.key in self._given)
            return Cause(text, f"check that the tree is committed and synced; then {next(refresh, log)}")
        if stated := {key: value for key, value in labels.items() if key in node.labels}:
            text = f"its own software reports other hardware or settings: {label_differences(node, stated)}"
            return Cause(text, f"if the node is right, correct the pool in the spec; if not, {log}")
        if len(absent) == len(self._devices):
            return Cause("no device plugin has registered any device", log)
        return Cause("its device plugin has registered that many", f"check the pool in the spec; then {log}")

    @property
    def _plugin_hint(self) -> str:
        plugin = self._agents.plugin
        listing = f"; to find the pod: {plugin}" if plugin else ""
        return f"read the device plugin's log on the node{listing}"

    @cached_property
    def _publishing(self) -> set[str | None] | None:
        """The nodes with devices in a ResourceSlice; None where that is not expected, or not known."""
        driver = self._facts.get("draDriver") if self._pool.traits.get("deviceClasses") else None
        slices = self._snapshot.all("resource.k8s.io/v1", "ResourceSlice") if driver else None
        if slices is None:
            return None
        specs = (item["spec"] for item in slices)
        return {spec["nodeName"].text for spec in specs if spec["driver"].text == driver and spec["devices"].value}

    def _unfinished_switch(self, node: Node) -> Cause | None:
        for switch in self._pool.switches:
            state = node.labels.get(switch.state_key, switch.ready)
            if state != switch.ready:
                known = self._facts.get("states", {}).get(switch.state_key, {})
                text = f"{switch.state_key} is {state}, not {switch.ready}"
                hint = known.get("help", "read the log of the pod that applies it on the node")
                return Cause(text, hint if state in known.get("failed", [state]) else f"wait; if it stays so, {hint}")
        return None

    def _label_causes(self, node: Node) -> Iterator[Cause]:
        for sign in self._facts.get("signs", ()):
            key, value = sign["label"], node.labels.get(sign["label"])
            if value in sign["values"] and self._given.get(key) != value:
                relabel = f": {on_nodes('label nodes', ['--overwrite', sign['relabel']])}" if "relabel" in sign else ""
                yield Cause(f"{key} is {value}: {sign['cause']}", sign["help"] + relabel)
        for switch in self._pool.switches:
            value = node.labels.get(switch.key)
            if value is not None and value not in switch.neutral and switch.key not in self._given and not switch.early:
                change = f"{switch.key}={switch.reset}" if switch.reset else f"{switch.key}-"
                first = "drain it, then " if switch.drain else ""
                hint = f"{first}run: {on_nodes('label nodes', ['--overwrite', change])}"
                yield Cause(
                    f"it still has the label {switch.key}={value}, which the pool does not", switch.lasting or hint
                )
