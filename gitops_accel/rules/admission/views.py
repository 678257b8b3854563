"""An object as a policy sees it, or as much of it as the policy can read."""

from functools import lru_cache
from typing import Any, NamedTuple

from gitops_accel.core.check import Context
from gitops_accel.core.objects import KubeObject
from gitops_accel.rules.admission.plugins import Givens, admitted, givens_of
from gitops_accel.rules.admission.reach import WHOLE, Reach, pruned
from gitops_accel.rules.admission.requests import Request, resource_of, units_by_object
from gitops_accel.rules.admission.stored import Misshapen, Value, facts, stored
from gitops_accel.rules.admission.unfilled import unfilled_names
from gitops_accel.rules.custom.definitions import definitions_of
from gitops_accel.rules.custom.pruning import prepare
from gitops_accel.source.placeholders import holds_placeholder

_SET_BY_SERVER = frozenset(
    {"metadata.uid", "metadata.creationTimestamp", "metadata.managedFields", "metadata.selfLink"}
)
_SET_BY_ARGO_CD = frozenset({"app.kubernetes.io/instance", "argocd.argoproj.io/tracking-id"})


class View(NamedTuple):
    """An object as a policy sees it."""

    value: Value
    # Names of fields, or dotted ends of paths, whose values here are made up or missing.
    unknown: frozenset[str]
    # Why a verdict on it is less than certain.
    doubt: str | None = None
    # How it would be if the cluster were not as we guess.
    alternative: Value | None = None
    # The object as it is written, where that holds a placeholder.
    unfilled: Value | None = None


class Draft(NamedTuple):
    """All that goes into a view. Two drafts of one kind that are alike give the same value."""

    written: Value
    unknown: frozenset[str]
    # These are for a pod: what its plugins go by, the kind that makes it, and the volumes that its claims give it.
    givens: Givens | None = None
    maker: str | None = None
    claims: list[Value] | None = None


def view_of(request: Request, context: Context) -> View | None:
    """None where the server would not decode the object."""
    return finished(draft_of(request, WHOLE, context), request, context)


def draft_of(request: Request, reach: Reach, context: Context) -> Draft:
    item, owner, resource = request.item, request.owner, request.resource
    written = item.root.mapping | {"apiVersion": item.api_version, "kind": item.kind}
    unknown: set[str] = set()
    if resource.is_builtin:
        written.pop("status", None)
        for name in facts()["kinds"].get(item.group_kind, ()):
            unknown.update(() if item.root["spec"][name].text else [name])
    written["metadata"] = _metadata(request, reach, unknown, context)
    is_pod = resource.is_builtin and item.kind == "Pod"
    givens = givens_of(written, owner, reach, unknown, context) if is_pod else None
    maker = claims = None
    if request.workload and (kind := owner.group_kind) in facts()["controllers"]:
        maker = kind
        if "volumeClaimTemplates" in owner.root["spec"] and (found := _claims(owner)):
            unknown.add("claimName")
            claims = found if reach.keeps("spec", "volumes") else None
    relevant = _relevant(frozenset(unknown), resource.is_builtin, reach.words)
    return Draft(pruned(written, reach.tree), relevant, givens, maker, claims)


def finished(draft: Draft, request: Request, context: Context) -> View | None:
    """But for the view's doubt, it takes only the kind from `request`."""
    item, shape = request.item, request.resource.shape
    unfilled = draft.written if unfilled_names(draft.written) else None
    if not request.resource.is_builtin:
        return _custom(item, draft.written, draft.unknown, context)._replace(unfilled=unfilled)
    if shape is None:
        return None
    other = None
    try:
        value = stored(draft.written, shape)
        if draft.givens:
            spec = value.get("spec", {})
            _controller_adds(draft, spec)
            plain, opposite = admitted(spec, draft.givens, context)
            other = _restated(value, opposite, shape) if opposite != plain else None
            value = _restated(value, plain, shape)
    except Misshapen:
        return None
    return View(value, draft.unknown, _doubt(request), other, unfilled)


def _doubt(request: Request) -> str | None:
    if request.item.group_kind not in facts()["kinds"]:
        return f"the server may give a {request.item.kind} defaults that are not known here"
    if request.workload and request.owner.group_kind not in facts()["controllers"]:
        return "its controller may add to this pod"
    return "it makes no pods until it is scaled up" if request.workload and request.workload.replicas == 0 else None


@lru_cache(maxsize=1024)
def _relevant(unknown: frozenset[str], is_builtin: bool, words: frozenset[str] | None) -> frozenset[str]:
    unknown = unknown.union(_SET_BY_SERVER, ("object.status", "metadata.generation") if is_builtin else ())
    if words is None:
        return unknown
    return frozenset(name for name in unknown if name in words or name.rpartition(".")[2] in words)


def _restated(pod: Value, spec: Value, shape: Any) -> Value:
    """The server applies no defaults to a pod as a whole after its plugins have run."""
    return pod | {"spec": stored(spec, shape.fields["spec"])}


def _metadata(request: Request, reach: Reach, unknown: set[str], context: Context) -> Value:
    owner, written, is_made = request.owner, request.item.root["metadata"], request.is_made
    metadata = dict(written.mapping)
    if request.resource.is_namespaced is False:
        metadata.pop("namespace", None)
    else:
        metadata["namespace"] = request.namespace or "default"
        unknown.update(() if request.namespace else ["metadata.namespace"])
    if is_made or not metadata.get("name"):
        metadata["name"] = f"{owner.name}{'-' * is_made}xxxxx"
        unknown.add("metadata.name")
        if request.item.kind == "Job" and request.resource.group == "batch":
            unknown.update(facts()["controllers"]["batch/Job"]["labels"])
    elif holds_placeholder(metadata["name"]):
        unknown.add("metadata.name")
    if is_made:
        _add_as_made(metadata, request, reach, unknown, context)
        return metadata
    if (unit := units_by_object(context).get(id(owner))) and (deployer := unit.owner):
        if deployer.kind == "Application":
            unknown |= _SET_BY_ARGO_CD - written["labels"].mapping.keys()
        else:
            marks = {"name": deployer.name, "namespace": deployer.namespace or ""}
            metadata["labels"] = written["labels"].mapping | {f"{deployer.group}/{key}": marks[key] for key in marks}
    return metadata


def _add_as_made(metadata: Value, request: Request, reach: Reach, unknown: set[str], context: Context) -> None:
    """The metadata that a controller adds."""
    owner, made, written = request.owner, request.item.kind, request.item.root
    if made == "PersistentVolumeClaim":
        metadata["labels"] = written.at("metadata.labels").mapping | owner.root.at("spec.selector.matchLabels").mapping
        return
    if made == "ReplicaSet":
        unknown.add("annotations")
    controller = facts()["controllers"].get(owner.group_kind, {}) if made != "Job" else {}
    unknown.update(controller.get("unknown", ()), controller.get("labels", ()), ["metadata.generateName"])
    if not resource_of(owner, context).is_builtin:
        unknown.add("ownerReferences")
    if reach.keeps("metadata", "labels"):
        metadata["labels"] = written.at("metadata.labels").mapping | dict.fromkeys(controller.get("labels", ()), "x")
    if reach.keeps("metadata", "ownerReferences"):
        api_version, kind = (request.workload and controller.get("owner")) or (owner.api_version, owner.kind)
        name = owner.name if kind == owner.kind else f"{owner.name}-xxxxx"
        reference = {"apiVersion": api_version, "kind": kind, "name": name, "uid": "x"}
        metadata["ownerReferences"] = [reference | {"controller": True, "blockOwnerDeletion": True}]


def _claims(owner: KubeObject) -> list[Value]:
    return [
        {"name": name.value, "persistentVolumeClaim": {"claimName": f"{name.value}-{owner.name}-0"}}
        for name in owner.root.find("spec.volumeClaimTemplates[].metadata.name")
    ]


def _controller_adds(draft: Draft, spec: Value) -> None:
    controller = facts()["controllers"].get(draft.maker, {})
    on_host = controller.get("hostNetworkTolerations", ()) if spec.get("hostNetwork") else ()
    for added in (*controller.get("tolerations", ()), *on_host):
        if added not in spec.setdefault("tolerations", []):
            spec["tolerations"].append(added)
    for claim in draft.claims or ():
        spec["volumes"] = [*(own for own in spec.get("volumes", ()) if own.get("name") != claim["name"]), claim]


def _custom(item: KubeObject, written: Value, unknown: frozenset[str], context: Context) -> View:
    metadata = {key: value for key, value in written["metadata"].items() if value not in (None, {}, [], "")}
    written = written | {"metadata": metadata | {"generation": 1}}
    for definition in definitions_of(item, context):
        if definition.at and (served := definition.versions.get(item.api_version.rpartition("/")[2])):
            value = prepare(written, served.schema)[0]
            return View({key: value[key] for key in value if key != "status" or not served.has_status}, unknown)
    return View(written, unknown, f"the CRD of {item.kind} may give it defaults: pass it with --crds")
