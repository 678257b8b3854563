"""A release of the IPU Operator as settings, and a pool for each of its controllers."""

import re
from collections.abc import Sequence
from typing import Any

from gitops_accel.accelerators.graphcore_ipu_pod import FACTS, NAME
from gitops_accel.accelerators.graphcore_ipu_pod.grammar import Controller, read_controllers
from gitops_accel.accelerators.graphcore_ipu_pod.helm_set import KEY
from gitops_accel.accelerators.graphcore_ipu_pod.text import Text
from gitops_accel.cluster.model import Pool
from gitops_accel.core.check import Context
from gitops_accel.core.importing import Draft
from gitops_accel.core.naming import bounded_name
from gitops_accel.core.objects import ChartRelease


def express(release: ChartRelease, context: Context, listed: Sequence[Pool], draft: Draft) -> None:
    draft.settings["sidecarImage"] = FACTS["sidecar"]["retired"]
    draft.guesses.append("the chart's own sidecar image is retired: remove `sidecarImage` to have it replaced")
    field = release.values.at(KEY)
    controllers = read_controllers(Text.of(field)).controllers if field.text else []
    # The pools' order is that of the string, which decides where partitions go.
    for controller in controllers:
        for name, pool in _pools_of(controller, listed, draft):
            draft.pools[name] = {"accelerator": NAME, **pool, "controller": _written(controller)}
    is_whole = ",".join(dict.fromkeys(map(str, controllers))) == field.text
    if controllers and is_whole:
        draft.take(KEY)


def pool_keys(pool: Pool, draft: Draft) -> None:
    """A Poplar server advertises nothing: only a controller's label tells it from other nodes."""


def _written(controller: Controller) -> dict[str, Any]:
    port = {} if controller.port == FACTS["port"] else {"port": controller.port}
    return {"host": controller.host.value, **port, "label": controller.label.value}


def _pools_of(controller: Controller, listed: Sequence[Pool], draft: Draft) -> list[tuple[str, dict[str, Any]]]:
    """Takes the nodes with its label out of the ordinary pools."""
    key, value = controller.node_label
    found = []
    for pool in listed:
        written = draft.pools.get(pool.name, {})
        members = pool.everyone if pool.labels.get(key) == value else pool.members.by_label.get(key, {}).get(value, 0)
        names = [name for index, name in enumerate(pool.node_names) if members >> index & 1]
        if "accelerator" in written or not (own := [name for name in names if name in written.get("nodes", ())]):
            continue
        if rest := [name for name in written["nodes"] if name not in own]:
            draft.pools[pool.name] = written | {"nodes": rest}
        else:
            del draft.pools[pool.name]
        found.append(written | {"nodes": own})
    if not found:
        found = [{"nodes": 0 if listed else 1}]
        draft.guesses.append(f"no node is known to carry {key}={value}: set `nodes` in its pool")
    stem = re.sub("[^a-z0-9]+", "-", value.lower())
    free = (name for number in range(len(draft.pools) + len(found)) if (name := _name(stem, number)) not in draft.pools)
    return list(zip(list(free), found, strict=False))


def _name(stem: str, number: int) -> str:
    return bounded_name(f"{stem}-{number + 1}" if number else stem)


def node_keys(pool: Pool, listed: Sequence[Pool], draft: Draft) -> dict[str, Any] | None:
    (key,) = FACTS["poolLabels"]
    if not (value := pool.labels.get(key)):
        return None
    host = f"{bounded_name(value)}.example.com"
    draft.guess(pool, f"nodes do not name their V-IPU Controller, so `controller.host: {host}` is made up")
    return {"controller": {"host": host, "label": f"{key}={value}"}}
