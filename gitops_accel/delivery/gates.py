"""`dependsOn` under Argo CD, which has no such field: a Job in an earlier wave waits for the user's Application."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from gitops_accel.addons.controllers import controller_tolerations
from gitops_accel.cluster.model import Cluster
from gitops_accel.core.component import Component, Manifest
from gitops_accel.core.naming import bounded_name
from gitops_accel.core.spec import Spec
from gitops_accel.delivery.controller import Controller
from gitops_accel.delivery.neighbours import awaited_by
from gitops_accel.delivery.objects import with_name
from gitops_accel.delivery.reruns import digest, is_run

_RBAC = "rbac.authorization.k8s.io"
# The largest that the field holds. A Job that gave up would hold the later waves until someone deleted it.
_TRIES = 2**31 - 1


class Gate(Component):
    """Runs beside Argo CD, which on a hub is not the tree's cluster."""


def with_gates(spec: Spec, cluster: Cluster, components: list[Component]) -> list[Component]:
    if spec.delivery.tool != "argocd":
        return components
    argo = Controller(spec)
    gates: dict[tuple[str, str], Gate] = {}
    for component in components:
        apps = dict.fromkeys((space or argo.namespace, name) for space, name in awaited_by(spec, component))
        gates |= {app: _gate(argo, cluster, *app) for app in apps if app not in gates}
        component.needs = (*component.needs, *(gates[app].name for app in apps))
    return [*gates.values(), *components]


def with_new_job_name(gate: Component) -> Component:
    """A Job's pod cannot be edited, so a changed one gets another name."""
    run = digest(gate)
    objects = [with_name(item, f"{item['metadata']['name']}-{run}") if is_run(item) else item for item in gate.objects]
    return replace(gate, objects=objects)


def gate_steps(argo: Controller, components: Sequence[Component]) -> list[str]:
    if not any(isinstance(item, Gate) for item in components):
        return []
    text = (
        f"Each `wait-for-` component is a Job beside Argo CD, in `{argo.namespace}`. It ends once your Application of "
        "that name is Healthy, and until then holds the later waves. Its log says what it finds."
    )
    has_secrets = bool(argo.spec.field["imagePullSecrets"].texts)
    return [text + (" Create the pull secrets in that namespace too." if has_secrets else "")]


def _gate(argo: Controller, cluster: Cluster, space: str, app: str) -> Gate:
    # On a hub, every cluster's gates share one namespace.
    mark = hashlib.sha256(f"{argo.spec.name}/{space}/{app}".encode()).hexdigest()[:6]
    stem = f"wait-for-{app.replace('.', '-')}"
    is_plain = space == argo.namespace and "." not in app
    name = f"{bounded_name(f'{argo.spec.name}-{stem}', 49)}-{mark}"

    def manifest(api_version: str, kind: str, namespace: str, **fields: object) -> Manifest:
        return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "namespace": namespace}, **fields}

    rule = {"apiGroups": ["argoproj.io"], "resources": ["applications"], "resourceNames": [app]}
    pod = _pod(argo, cluster, space, app) | {"serviceAccountName": name}
    objects = [
        manifest("v1", "ServiceAccount", argo.namespace),
        manifest(f"{_RBAC}/v1", "Role", space, rules=[rule | {"verbs": ["get", "list", "watch"]}]),
        manifest(
            f"{_RBAC}/v1",
            "RoleBinding",
            space,
            roleRef={"apiGroup": _RBAC, "kind": "Role", "name": name},
            subjects=[{"kind": "ServiceAccount", "name": name, "namespace": argo.namespace}],
        ),
        manifest("batch/v1", "Job", argo.namespace, spec={"backoffLimit": _TRIES, "template": {"spec": pod}}),
    ]
    component = bounded_name(stem if is_plain else f"{stem}-{mark}")
    return Gate(component, argo.namespace, argo.spec.delivery.field, objects=objects, is_guest=True)


def _pod(argo: Controller, cluster: Cluster, space: str, app: str) -> Manifest:
    """kubectl fails at once on an Application that does not exist yet, and the kubelet starts it again."""
    healthy = "--for=jsonpath={.status.health.status}=Healthy"
    container = {
        "name": "wait",
        "image": argo.facts["waitImage"],
        "args": ["wait", f"applications.argoproj.io/{app}", f"--namespace={space}", healthy, "--timeout=1h"],
        "resources": {"requests": {"cpu": "10m", "memory": "64Mi"}, "limits": {"memory": "256Mi"}},
        "securityContext": {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}},
    }
    security: Manifest = {"runAsNonRoot": True, "runAsUser": 65532}
    if argo.spec.kubernetes.within("1.19", None):
        security["seccompProfile"] = {"type": "RuntimeDefault"}
    optional = {
        "tolerations": controller_tolerations(cluster),
        "imagePullSecrets": [{"name": name} for name in argo.spec.field["imagePullSecrets"].texts],
    }
    pod = {"restartPolicy": "OnFailure", "securityContext": security, "containers": [container]}
    return pod | {key: value for key, value in optional.items() if value}
