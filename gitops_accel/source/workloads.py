"""The pods in an object, found by the table in workloads.yaml and by the user's additions to it."""

from collections.abc import Iterator, Mapping, Sequence
from math import prod
from typing import Any, NamedTuple

from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject, Workload
from gitops_accel.source.data import load_data
from gitops_accel.source.rearranged import rearrange, with_value

Entry = Mapping[str, Any]
WorkloadTable = Mapping[str, Sequence[Entry]]
_PLACEMENT = ("nodeSelector", "affinity", "tolerations", "schedulerName")
_DECIDES_FIT = (*_PLACEMENT, "resources", "nodeName", "runtimeClassName")
_CONTAINER_LISTS = ("containers", "initContainers")


class _Place(NamedTuple):
    """Where an entry's paths start: at `root` if they begin with a slash, else at `here`."""

    root: Field
    here: Field

    def at(self, path: str) -> Field:
        start = self.root if path.startswith("/") else self.here
        return start.at(rest) if (rest := path.removeprefix("/")) else start

    def find(self, patterns: Sequence[str]) -> list[Field]:
        starts = ((self.root if path.startswith("/") else self.here, path.removeprefix("/")) for path in patterns)
        return [field for start, pattern in starts for field in start.find(pattern)]


def workloads_in(item: KubeObject, additions: WorkloadTable | None = None) -> list[Workload]:
    """An addition replaces the table's entries for its kind."""
    group_kind = item.group_kind
    table = additions if additions and group_kind in additions else load_data(__file__, "workloads.yaml")
    return [workload for entry in table.get(group_kind, ()) for workload in _described_by(entry, item)]


def _described_by(entry: Entry, item: KubeObject) -> Iterator[Workload]:
    for root in item.root.find(entry.get("root", "")):
        places = (_Place(root, here) for here in root.find(entry.get("each", "")))
        found = [workload for place in places if (workload := _workload(entry, item, place))]
        totals = _Place(root, root).find(entry.get("gangTotal", ()))
        yield from _share_gang(found, _count(totals[0])) if totals else found


def _workload(entry: Entry, item: KubeObject, place: _Place) -> Workload | None:
    if ("when" in entry and not place.find([entry["when"]])) or ("unless" in entry and place.find([entry["unless"]])):
        return None
    inline = "spec" in entry
    holder = place.at(entry["spec" if inline else "template"])
    if type(holder.value) is not dict:
        return None
    spec = holder if inline else holder["spec"]
    lists = {key: spec[key].elements() for key in _CONTAINER_LISTS}
    moved: dict[str, Field | list[Field]] = {}
    if "containers" in entry:
        lists["containers"] = moved["containers"] = _containers(entry, spec)
        if not lists["containers"]:
            return None
    inherited, is_open = _inherited(entry, spec, place) if "inherit" in entry else ({}, False)
    if moved or inherited:
        spec = rearrange(spec, {**moved, **inherited})
    if entry.get("parameters"):
        parts = (spec, *lists["containers"], *lists["initContainers"])
        is_open |= any(_has_parameter(part[key].value) for part in parts for key in _DECIDES_FIT)
        spec = with_value(spec, _without_parameters(spec.value))
        lists = {key: [with_value(one, _without_parameters(one.value)) for one in lists[key]] for key in lists}
    opened_by = entry.get("open", False)
    replicas, replicas_field = _product(entry.get("replicas", []), place)
    if item.partial and replicas_field is None:
        replicas = None
    gang = _product(entry["gang"], place)[0] if "gang" in entry else None
    return Workload(
        item,
        spec,
        holder["metadata"],
        tuple(lists["containers"]),
        tuple(lists["initContainers"]),
        _scheduler(entry, item, spec, place),
        replicas=replicas,
        replicas_field=replicas_field,
        per_node=entry.get("replicas") == "perNode",
        gang=(min(gang, replicas) or None) if gang and replicas is not None else gang or None,
        role=_role(entry, place),
        open=is_open or item.partial or bool(place.find(opened_by) if isinstance(opened_by, list) else opened_by),
        inline=inline,
        partial=inline or entry.get("partial", False),
        ignored=tuple(entry.get("ignore", ())),
    )


def _containers(entry: Entry, spec: Field) -> list[Field]:
    found = [field for field in _Place(spec, spec).find(entry["containers"]) if type(field.value) is dict]
    if "resources" in entry:
        return [rearrange(field, {"resources": field.at(entry["resources"])}) for field in found]
    return found


def _inherited(entry: Entry, spec: Field, place: _Place) -> tuple[dict[str, Field], bool]:
    """What the pod takes from around it, and whether that depends on which part of the object starts it."""
    sources = place.find(entry["inherit"])
    callers = [field.parent for field in place.find(entry.get("callers", ())) if field.parent]
    unset = [key for key in _PLACEMENT if not spec[key].value]
    unsure = [key for key in unset if any(caller[key].value for caller in callers)]
    inherited = {key: source[key] for source in reversed(sources) for key in unset if source[key].value}
    return {key: field for key, field in inherited.items() if key not in unsure}, bool(unsure)


def _has_parameter(value: Any) -> bool:
    if type(value) is dict:
        return any("{{" in key or _has_parameter(item) for key, item in value.items())
    return any(map(_has_parameter, value)) if type(value) is list else type(value) is str and "{{" in value


def _without_parameters(value: Any) -> Any:
    """A pod or a container, less each field that holds a `{{parameter}}`. A selector loses only that label."""
    if type(value) is not dict:
        return value
    kept: dict[str, Any] = {}
    for key, item in value.items():
        if key in _CONTAINER_LISTS and type(item) is list:
            kept[key] = [_without_parameters(container) for container in item]
        elif key == "nodeSelector" and type(item) is dict:
            kept[key] = {label: text for label, text in item.items() if not _has_parameter([label, text])}
        elif not _has_parameter(item):
            kept[key] = item
    return kept


def _scheduler(entry: Entry, item: KubeObject, spec: Field, place: _Place) -> Field:
    scheduler = spec["schedulerName"]
    if not scheduler.present and "schedulerName" in entry:
        scheduler = place.at(entry["schedulerName"])
    if not scheduler.present and "defaultScheduler" in entry:
        scheduler = item.root["kind"].derive(entry["defaultScheduler"])
    return scheduler


def _role(entry: Entry, place: _Place) -> str:
    named = place.at(entry["roleFrom"]).text if "roleFrom" in entry else None
    return named or entry.get("role") or (str(place.here.key) if "each" in entry else "")


def _count(field: Field) -> int | None:
    """Some kinds write their counts as strings."""
    text = field.text
    number = int(text) if text and text.isascii() and text.isdigit() and len(text) < 10 else field.integer
    return number if number is not None and number >= 0 else None


def _factor(factor: str | Entry, place: _Place) -> tuple[int | None, Field]:
    rule: Entry = {"field": factor} if isinstance(factor, str) else factor
    field = place.at(rule["field"])
    if not field.present and "otherwise" in rule:
        field = place.at(rule["otherwise"])
    default = rule.get("default", 1)
    number = _count(field) if field.present else None if default == "unknown" else default
    for key, choose in (("atLeast", max), ("atMost", min)):
        if number is not None and key in rule and (bound := place.at(rule[key])).present:
            if (limit := _count(bound)) is None:
                return None, field
            if choose(number, limit) != number:
                number, field = limit, bound
    return None if number is None else max(number - rule.get("minus", 0), 0), field


def _product(factors: str | Sequence[str | Entry], place: _Place) -> tuple[int | None, Field | None]:
    """The count, and the largest of its factors that is written down."""
    if isinstance(factors, str):
        return None, None
    found = [_factor(factor, place) for factor in factors]
    written = [(number or 0, field) for number, field in found if field.present]
    largest = max(written, key=lambda pair: pair[0])[1] if written else None
    numbers = [number for number, _ in found if number is not None]
    return prod(numbers) if len(numbers) == len(found) else None, largest


def _share_gang(workloads: list[Workload], total: int | None) -> list[Workload]:
    """Where any `total` pods of the object will do, each template must supply what the others cannot."""
    if total is None or any(workload.replicas is None for workload in workloads):
        return [workload._replace(gang=None) for workload in workloads]
    if total == 0:
        return workloads
    spare = max(sum(workload.replicas or 0 for workload in workloads) - total, 0)
    keeps_own = total >= sum(workload.gang or 0 for workload in workloads)
    return [
        workload._replace(gang=max((workload.replicas or 0) - spare, (keeps_own and workload.gang) or 0) or None)
        for workload in workloads
    ]
