"""What TPU nodes advertise, and the mistakes in their part of a spec."""

from collections.abc import Iterator

from gitops_accel.accelerators.tpu import FACTS, LABELS, NAME, RESOURCE
from gitops_accel.accelerators.tpu.slices import chips_in, node_sizes, topology_problem, unknown_model
from gitops_accel.cluster.taints import Taint
from gitops_accel.cluster.version import Version
from gitops_accel.core.accelerator import Advertisement
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.spec import PoolSpec, Spec
from gitops_accel.core.wording import join, plural

_INDEXED_JOBS = Version(1, 22)


def check_spec(spec: Spec) -> Iterator[Finding]:
    pools = spec.pools_of(NAME)
    if pools and (distribution := spec.field["distribution"].text) not in (None, FACTS["distribution"]):
        message = f"only GKE serves {RESOURCE}, and this cluster is {distribution}"
        yield warning("tpu-platform", pools[0].field["accelerator"], message, "move this pool to a GKE cluster's spec")
    for pool in pools:
        if pool.field["model"].text and pool.field["topology"].text is not None:
            yield from _check_pool(pool, spec)


def _check_pool(pool: PoolSpec, spec: Spec) -> Iterator[Finding]:
    model, topology, devices = (pool.field[key] for key in ("model", "topology", "devices"))
    doubt = unknown_model(model)
    problem = topology_problem(model.value, topology)
    if problem and problem.severity == "error":
        yield problem
        return
    doubt = doubt or problem
    sizes, total = node_sizes(model.value, topology.value), chips_in(topology.value)
    chips = _chips_per_node(pool)
    if chips is None and doubt:
        yield doubt._replace(severity="error", message=f"{doubt.message}, and the pool does not set devices")
        return
    if doubt:
        yield doubt
    if chips is None:
        ways = (f"{size} for {plural(total // size, 'node')} in a slice" for size in sizes)
        message = f"{model.value} {topology.value} does not say how many chips a node has"
        yield error("tpu-chips-per-node", topology, message, f"set devices to {join(ways, 'or') or 'that number'}")
    elif sizes and chips not in sizes:
        message = f"a node of {model.value} {topology.value} has {join(sizes, 'or')} chips, not {chips}"
        yield error("tpu-chips-per-node", devices, message, f"set devices to {join(sizes, 'or')}")
    elif total % chips:
        message = f"the {total} chips of {topology.value} do not divide into nodes of {chips}"
        yield error("tpu-chips-per-node", devices, message, "set devices to the chips of the pool's machine type")
    elif (hosts := total // chips) > 1:
        yield from _check_slice(pool, spec, hosts, chips)


def _check_slice(pool: PoolSpec, spec: Spec, hosts: int, chips: int) -> Iterator[Finding]:
    nodes, topology = pool.field["nodes"], pool.field["topology"]
    fact = f"a {topology.value} slice with {chips} chips per node has {hosts} nodes"
    if pool.nodes not in (0, hosts):
        at = nodes["max"] if nodes["max"].present else nodes
        yield error("tpu-node-count", at, f"{fact}, not {pool.nodes}", f"give it {hosts}; each slice is its own pool")
    elif pool.min_nodes not in (None, 0, hosts):
        message = f"{fact} or none, so it cannot shrink to {pool.min_nodes}"
        yield error("tpu-node-count", nodes["min"], message, f"set min to 0 or {hosts}")
    if spec.kubernetes < _INDEXED_JOBS and spec.settings(NAME)["test"]["install"].value is not False:
        message = f"the test of a multi-host slice is an Indexed Job, which Kubernetes {spec.kubernetes} lacks"
        yield error("tpu-platform", topology, message, f"use Kubernetes {_INDEXED_JOBS} or later")


def _chips_per_node(pool: PoolSpec) -> int | None:
    sizes = node_sizes(pool.field["model"].value, pool.field["topology"].value)
    return pool.field["devices"].integer or (sizes[0] if len(sizes) == 1 else None)


def advertise(pool: PoolSpec, spec: Spec) -> Advertisement:
    return Advertisement(
        resources={RESOURCE: _chips_per_node(pool) or 0},
        discovered_labels={LABELS[key]: pool.field[key].value for key in ("model", "topology")},
        taints=(Taint.parse(FACTS["taint"]),),
        tolerates_requested=True,
    )
