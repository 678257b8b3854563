"""What to do to the nodes, and in which order, to take a cluster from one model to another."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from gitops_accel.cluster.model import Cluster, Driver, LabelSwitch, Pool
from gitops_accel.cluster.taints import Taint
from gitops_accel.core.naming import POOL_LABEL
from gitops_accel.delivery.nodes import existing_selector
from gitops_accel.pipeline.comparing.drains import devices_of, drain_between
from gitops_accel.pipeline.comparing.moves import Labels, Move, moves_between

Action = Literal["check", "hold", "apply", "drain", "taint", "prepare", "relabel", "wait", "untaint", "uncordon"]
_MINUTES = 15
_UNNAMED = "NODE..."


class Step(NamedTuple):
    action: Action
    pool: str | None
    text: str
    commands: tuple[str, ...] = ()


def steps_between(old: Cluster, new: Cluster) -> list[Step]:
    """One pool after another, so that the others keep serving. A node list says nothing of what nodes should be."""
    if new.complete:
        return []
    orders = [_Procedure(move, old.complete).around_apply() for move in moves_between(old, new)]
    before, after = ([step for order in orders for step in order[side]] for side in (0, 1))
    if not before and not after:
        return []
    return [*before, Step("apply", None, "generate, commit, and wait until the cluster has the new tree"), *after]


class _Procedure:
    """The steps of one move."""

    def __init__(self, move: Move, from_node_list: bool) -> None:
        self.move, self.from_node_list = move, from_node_list
        self.old, self.new = old, new = move.old, move.new
        self.labels = labels = move.labels()
        switches = move.switches
        # The new tree must find these in place.
        self.early: Labels = {
            key: labels.pop(key)
            for key in list(labels)
            if (key == POOL_LABEL and key not in old.labels and not move.joins)
            or (key in switches and switches[key].early and switches[key] not in old.switches)
        }
        # The commands find leaving nodes by these, so they go last.
        is_lost = move.leaves and not move.names
        self.last: Labels = {key: labels.pop(key) for key in old.selector if is_lost and key in labels}
        changed = [switch for key, switch in switches.items() if key in labels]
        self.lasting = [switch.lasting for switch in changed if switch.lasting and labels[switch.key] is None]
        self.flipped = [switch for switch in changed if not (switch.lasting and labels[switch.key] is None)]
        # A switch that only comes or goes with its software describes the node as it already is.
        passing = _keys(old.switches) ^ _keys(new.switches)
        passing = passing if old.accelerator == new.accelerator else set()
        self.cause = drain_between(old, new)
        self.drains = bool(self.cause) or any(item.drain and item.key not in passing for item in self.flipped)
        # Only the software that is about to go can undo what it set up.
        self.undone = [item for item in self.flipped if item.state_key and item.key not in _keys(new.switches)]
        self.undoing: Labels = {item.key: labels.pop(item.key) for item in self.undone if new.accelerator}
        self.flipped = [item for item in self.flipped if item.key not in self.undoing]
        self.nodes = self._found_as(old)
        self.reload = self._reloaded_driver()
        self.held = self.reload.hold if self.reload and self.cause and not self.cause.at_apply else ""
        if self.held:
            labels[self.held] = None
        # Once relabelled, they may no longer match the old selector.
        is_found = old.selector and labels.keys().isdisjoint(old.selector)
        self.moved = self.nodes if is_found else self._found_as(new)

    def around_apply(self) -> tuple[list[Step], list[Step]]:
        """The steps before the tree is applied, and those after."""
        added, removed = self.move.taints_added(), self.move.taints_removed()
        checks, drain = list(self._checks()), list(self._drain())
        if self.move.leaves or (self.old.accelerator and not self.new.accelerator):
            change = self._switch(self.labels, self.flipped, self.moved, added, removed)
            return [
                *checks,
                *self._relabel(self.early),
                *drain,
                *change,
                *self._finish(),
                *self._relabel(self.last),
            ], []
        # The new tree no longer tolerates a taint that goes, and only it tolerates one that comes.
        first_removed, removed = ([], removed) if added or self.drains else (removed, [])
        before = [*checks, *self._relabel(self.early, (), first_removed), *self._hold()]
        emptying = [*drain, *self._clear_host()]
        after = [*self._switch(self.labels, self.flipped, self.moved, added, removed), *self._finish()]
        if self.undoing:
            undo = [*self._switch(self.undoing, self.undone, self.nodes)]
            undo += self._wait([] if any(item.taint for item in self.undone) else _states(self.undone), self.nodes)
            return [*before, *emptying, *undo], after
        return ([*before, *emptying], after) if self.cause and self.cause.at_apply else (before, [*emptying, *after])

    def _found_as(self, pool: Pool) -> tuple[str, ...]:
        return self.move.names or (_selector(pool.selector) if pool.selector else _UNNAMED,)

    def _drivers(self) -> tuple[Driver, Driver] | None:
        was, now = self.old.driver, self.new.driver
        return (was, now) if was and now and self.old.accelerator == self.new.accelerator else None

    def _reloaded_driver(self) -> Driver | None:
        """The operator's new one, where it replaces another of the operator's."""
        was, now = self._drivers() or (Driver(), Driver())
        return now if was.owner and now.owner and (was.version, was.owner) != (now.version, now.owner) else None

    def _step(self, action: Action, text: str, *commands: str) -> Step:
        return Step(action, self.new.name or self.old.name, text, commands)

    def _checks(self) -> Iterator[Step]:
        yield from (self._step("check", text) for text in self.lasting)
        selector = existing_selector(self.new)
        if selector and not (self.move.joins or selector.items() <= self.old.labels.items()):
            lists = (_kubectl("get", "nodes", *nodes) for nodes in (self.nodes, [_selector(selector)]))
            yield self._step("check", "the new tree finds the pool by other labels, so these must agree", *lists)

    def _hold(self) -> Iterator[Step]:
        if self.held:
            command = _kubectl("label", "nodes", *self.nodes, "--overwrite", f"{self.held}=true")
            yield self._step("hold", "or the operator evicts its pods as soon as the tree is applied", command)

    def _drain(self) -> Iterator[Step]:
        if self.drains:
            command = _kubectl("drain", *self.nodes, "--ignore-daemonsets", "--delete-emptydir-data")
            yield self._step("drain", "evict its pods, which lose their emptyDir data", command)

    def _clear_host(self) -> Iterator[Step]:
        if (drivers := self._drivers()) and drivers[1].owner and not drivers[0].owner:
            yield self._step("prepare", "remove the driver from the nodes and from their image, and reboot them")

    def _switch(
        self,
        labels: Labels,
        switches: Sequence[LabelSwitch],
        found_after: Sequence[str],
        added: Sequence[Taint] = (),
        removed: Sequence[Taint] = (),
    ) -> Iterator[Step]:
        taints = [switch.taint for switch in switches if switch.taint]
        if taints:
            text = "stop its DaemonSets' pods too; its network and DNS pods must tolerate this"
            yield self._step("taint", text, _kubectl("taint", "nodes", *self.nodes, "--overwrite", *taints))
        # The last change's report would end the wait at once.
        stale = dict.fromkeys(switch.state_key for switch in switches if switch.state_key and not self.move.joins)
        yield from self._relabel({**labels, **stale}, added, removed)
        if taints:
            yield from self._wait(_states(switches), found_after)
            command = _kubectl("taint", "nodes", *found_after, *(f"{taint}-" for taint in taints))
            yield self._step("untaint", "let the device plugin start again", command)

    def _host_work(self) -> Iterator[str]:
        old, new = self.old, self.new
        if (drivers := self._drivers()) and drivers[0].owner and not drivers[1].owner:
            yield "install the driver on the nodes and in their image, once the operator's is gone"
        meant = {switch.key: switch.meaning for switch in old.switches}
        for switch in new.switches:
            value = new.assigned_labels.get(switch.key)
            if (
                value
                and value == old.labels.get(switch.key)
                and meant.get(switch.key, switch.meaning) != switch.meaning
            ):
                yield f"the config {value} changes under the same name, which goes unnoticed: {switch.refresh}"
        if self.reload and self.reload.by_hand:
            yield self.reload.by_hand
        if old.layout != new.layout and old.accelerator in (None, new.accelerator) and not self.from_node_list:
            yield from filter(None, (old.undoing, new.preparing))

    def _finish(self) -> Iterator[Step]:
        yield from (self._step("prepare", text) for text in self._host_work())
        if self.reload and self.reload.version_key:
            label = f"{self.reload.version_key}={self.reload.version}"
            command = _kubectl("label", "nodes", *self.moved, "--overwrite", label)
            yield self._step("relabel", "have the new driver loaded", command)
        states = [] if any(switch.taint for switch in self.flipped) else _states(self.flipped)
        conditions = [*states, *self._driver_reports(), *self._amounts()]
        yield from self._wait(conditions, self.moved)
        if not self.drains:
            return
        is_silent = self.reload and not self.reload.reports
        if self.new.accelerator and (is_silent or not conditions):
            yield self._step("wait", "until the devices are set up anew; no label reports that, so check on the nodes")
        text = "let pods back, if the nodes stay in the cluster" if self.move.leaves else "let pods back"
        yield self._step("uncordon", text, _kubectl("uncordon", *self.moved))

    def _relabel(self, labels: Labels, added: Sequence[Taint] = (), removed: Sequence[Taint] = ()) -> Iterator[Step]:
        taints = [*map(str, added), *(f"{taint.key}:{taint.effect}-" for taint in removed)]
        words = [f"{key}-" if value is None else f"{key}={value}" for key, value in sorted(labels.items())]
        # Taints first: the labels attract pods.
        changes = (("taint", taints), ("label", words))
        if commands := [_kubectl(verb, "nodes", *self.nodes, "--overwrite", *rest) for verb, rest in changes if rest]:
            yield self._step("relabel", "; ".join(self._relabel_notes(labels, added)), *commands)

    def _relabel_notes(self, labels: Labels, added: Sequence[Taint]) -> Iterator[str]:
        if labels is self.last:
            yield "remove the label that these commands found them by"
        elif list(labels) == [self.held]:
            yield "release the hold"
        elif self.move.leaves:
            yield "undo its labels and taints, if the nodes stay in the cluster"
        elif self.move.joins:
            place = f" on each new node, named in place of {_UNNAMED}" if _UNNAMED in self.nodes else ""
            yield f"set its labels and taints{place}"
        else:
            yield "set the new labels and taints, and remove the old"
        if any(taint.effect == "NoExecute" for taint in added):
            yield "NoExecute evicts the pods that do not tolerate it"
        if self.new.accelerator and POOL_LABEL in self.old.labels and labels.get(POOL_LABEL):
            yield "do it at once, as software that selects the pool is off these nodes until then"
        if self.new.min_nodes is not None:
            yield f"new nodes need the flags in nodes/{self.new.name}.kubelet.txt"

    def _driver_reports(self) -> list[str]:
        return [_condition("metadata.labels", *report) for report in (self.reload.reports if self.reload else ())]

    def _amounts(self) -> Iterator[str]:
        if self.new.accelerator and (self.flipped or not self.from_node_list):
            for name in devices_of(self.new):
                if (amount := self.new.allocatable[name]) != self.old.allocatable.get(name):
                    # The API server writes 2000 as 2k.
                    yield _condition("status.allocatable", name, str(amount) if amount % 1000 else f"{amount // 1000}k")

    def _wait(self, conditions: Sequence[str], nodes: Sequence[str]) -> Iterator[Step]:
        # An operator may reload drivers one node at a time.
        timeout = f"--timeout={_MINUTES * ((len(self.move.names) or self.new.nodes) if self.reload else 1)}m"
        if commands := [_kubectl("wait", "nodes", *nodes, condition, timeout) for condition in conditions]:
            yield self._step("wait", "until the nodes report the change", *commands)


def _keys(switches: Sequence[LabelSwitch]) -> set[str]:
    return {switch.key for switch in switches}


def _states(switches: Sequence[LabelSwitch]) -> list[str]:
    return [_condition("metadata.labels", item.state_key, item.ready) for item in switches if item.state_key]


def _selector(labels: Mapping[str, str]) -> str:
    return "--selector=" + ",".join(f"{key}={value}" for key, value in sorted(labels.items()))


def _condition(block: str, key: str, value: str) -> str:
    escaped = key.replace(".", r"\.")
    return f"--for=jsonpath={{.{block}.{escaped}}}={value}"


def _kubectl(*words: str) -> str:
    return shlex.join(("kubectl", *words))
