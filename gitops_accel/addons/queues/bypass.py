"""Neither Kueue nor Volcano counts a workload that does not name its team's queue."""

from collections.abc import Iterator

from gitops_accel.addons import kueue, volcano
from gitops_accel.addons.kueue.routes import job_metadata, route_of
from gitops_accel.addons.volcano.gangs import Unit, units
from gitops_accel.addons.volcano.queues import queue_name
from gitops_accel.addons.volcano.scheduler import scheduler_names
from gitops_accel.core.check import Context
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.spec import Spec


def bypassing(spec: Spec, context: Context) -> Iterator[Finding]:
    teams = {
        name: team for team, field in spec.field.at("queues.teams").entries() for name in field["namespaces"].texts
    }
    remedy = _for_kueue if spec.field.at("queues.backend").text == "kueue" else _for_volcano
    for unit in units(context).values():
        owner = unit.workloads[0].owner
        if not (team := teams.get(owner.namespace or "")) or id(owner) in context.background:
            continue
        requests = (request for workload in unit.workloads for request in workload.requests())
        devices = (item for item in requests if context.catalog.is_accelerator(str(item.resource)))
        device = next((item for item in devices if item.amount.value not in (0, "0")), None)
        if device and (hint := remedy(unit, team, context)):
            message = f"{owner} takes {device.resource} outside the queue of team {team}"
            yield warning("queues-bypassed", device.amount.key_span(), message, hint)


def _for_kueue(unit: Unit, team: str, context: Context) -> str | None:
    owner = unit.workloads[0].owner
    holders = [owner.root["metadata"], job_metadata(owner), *(item.metadata for item in unit.workloads)]
    # A label in the wrong place has its own finding.
    is_named = any(kueue.QUEUE_LABEL in holder[key] for holder in holders for key in ("labels", "annotations"))
    if is_named or route_of(unit.workloads[0], context):
        return None
    place = f"{job_metadata(owner).dotted}.labels" if owner.group_kind in kueue.FACTS["frameworks"] else "its pods"
    return f"add the label {kueue.QUEUE_LABEL}: {team} to {place}"


def _for_volcano(unit: Unit, team: str, context: Context) -> str | None:
    first, schedulers = unit.workloads[0], scheduler_names(context)
    name = queue_name(unit, schedulers)
    # An operator may name the scheduler itself, and a PodGroup that is not in view the queue.
    may_be_told = first.scheduler_name.text in schedulers or (
        not first.scheduler_name.text and "." in first.owner.group
    )
    if name == team or (name is None and may_be_told):
        return None
    if unit.pod_group or first.owner.group == "batch.volcano.sh":
        return f"set queue: {team} in the spec of {unit.pod_group or first.owner}"
    return f"give its pods schedulerName: {schedulers[0]} and the annotation {volcano.FACTS['queueAnnotation']}: {team}"
