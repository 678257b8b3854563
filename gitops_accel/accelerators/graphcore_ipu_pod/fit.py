"""An IPUJob's workers run on a controller's Poplar servers, and each instance takes a partition of its rack."""

import re
from collections.abc import Iterator
from functools import lru_cache

from gitops_accel.accelerators.graphcore_ipu_pod import FACTS, NAME
from gitops_accel.accelerators.graphcore_ipu_pod.grammar import has_variable, read_controllers
from gitops_accel.accelerators.graphcore_ipu_pod.helm_set import KEY
from gitops_accel.accelerators.graphcore_ipu_pod.jobs import IPUJOB
from gitops_accel.accelerators.graphcore_ipu_pod.text import Text
from gitops_accel.cluster.demand import Demand
from gitops_accel.cluster.model import Pool
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.hooks import Cap, Refusal
from gitops_accel.core.objects import Workload
from gitops_accel.core.wording import join

checks = Checks()
_NO_RACK = "graphcore-job-without-rack"
# A `Refusal.distance`: any rack is a nearer miss than a pool that is none.
_OTHER_INTENT = 8


@checks.fit
def job_fits_rack(workload: Workload, demand: Demand, pool: Pool, context: Context) -> Iterator[Refusal | Cap]:
    if workload.owner.kind != "IPUJob" or workload.owner.group_kind != IPUJOB:
        return
    job = workload.owner.root["spec"]
    size = job["ipusPerJobInstance"]
    if pool.accelerator == NAME:
        yield _against_rack(job, pool)
    elif context.spec is None:
        yield from _by_labels(size, pool, context)
    elif racks := [rack.name for rack in context.spec.pools_of(NAME)]:
        yield _off_rack(size, racks, "has no V-IPU controller", certain=True)
    else:
        message = f"{workload.owner} needs an IPU-POD rack, and the spec has none"
        fix = f"add a pool with accelerator: {NAME}"
        yield Refusal(_NO_RACK, message, size, "has no V-IPU controller", fix, _OTHER_INTENT)


def _against_rack(job: Field, pool: Pool) -> Refusal | Cap:
    controller, ipus = pool.traits["controller"], pool.traits["ipus"]
    size = _number(job["ipusPerJobInstance"])
    if not ipus or not size:
        # No limit is known, but the workers stay on this pool's nodes.
        return Cap()
    if size <= ipus:
        return Cap(in_all=ipus // size * (_number(job["workersPerJobInstance"]) or 1), shared_as=controller)
    return Refusal(
        "graphcore-job-exceeds-rack",
        f"each instance needs {size} IPUs of one rack, more than any rack that it may use has",
        job["ipusPerJobInstance"],
        f"has {ipus} IPUs behind {controller}",
        f'set ipusPerJobInstance to at most "{1 << (ipus.bit_length() - 1)}"',
    )


def _by_labels(at: Field, pool: Pool, context: Context) -> Iterator[Refusal]:
    """A node list shows which nodes serve a rack, but not its size."""
    racks, certain = _racks_in_node_list(context)
    if racks and pool.name not in racks:
        yield _off_rack(at, racks, "has no V-IPU controller's label", certain)


def _off_rack(at: Field, racks: list[str], reason: str, certain: bool) -> Refusal:
    message = "this job's workers need a rack's Poplar servers, and fit only on other nodes"
    fix = f"make the workers' selector, tolerations and requests suit {join(racks, 'or', most=4)}"
    return Refusal(_NO_RACK, message, at, reason, fix, _OTHER_INTENT, certain)


@lru_cache(maxsize=1)
def _racks_in_node_list(context: Context) -> tuple[list[str], bool]:
    """The pools with a controller's label, and whether that label is known rather than the guide's convention."""
    pools = context.cluster.pools if context.cluster else ()
    strings = [(release, field) for release in context.releases if (field := release.values.at(KEY)).text]
    labels = [controller.node_label for _, field in strings for controller in read_controllers(Text.of(field))[0]]
    if not labels:
        return [pool.name for pool in pools if any(map(pool.values_of, FACTS["nodeLabels"]))], False
    certain = all(release.complete and not has_variable(field.value) for release, field in strings)
    return [pool.name for pool in pools if any(value in pool.values_of(key) for key, value in labels)], certain


def _number(field: Field) -> int:
    """The CRD has these counts as strings. Anything else gives 0."""
    return int(field.value) if re.fullmatch("[0-9]{1,9}", field.text or "") else 0
