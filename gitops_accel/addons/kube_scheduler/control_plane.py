"""The files that wire extenders into the control plane's own kube-scheduler, laid out as kubeadm has it."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from gitops_accel.addons.kube_scheduler import FACTS
from gitops_accel.addons.kube_scheduler.formats import Extender, configuration, policy, reads_policy
from gitops_accel.cluster.version import Version
from gitops_accel.source.writer import dump

_KUBEADM = FACTS["kubeadm"]
# kubeadm reads a folder of patches, and finds the target and the type in each file's name.
PATCH_FILE = "control-plane/patches/kube-scheduler+strategic.yaml"


class Wiring(NamedTuple):
    # Text by path in the tree.
    files: dict[str, str]
    # Markdown paragraphs for the tree's README.
    install: str
    upgrade: str
    removal: str


def control_plane_wiring(release: Version, extenders: Sequence[Extender]) -> Wiring:
    upgrade = (
        "`kubeadm upgrade` rewrites the scheduler's static pod. Generate for the new Kubernetes version first, "
        "then install the scheduler's file and patch again"
    )
    if reads_policy(release):
        name, text = "scheduler-policy-config.json", json.dumps(policy(extenders), indent=2) + "\n"
        flags = [f"--policy-config-file=/etc/kubernetes/{name}", "--use-legacy-policy-config=true"]
        upgrade += f". No kube-scheduler after {FACTS['lastWithPolicy']} starts with the Policy flags"
    else:
        # With --config, the scheduler ignores its --kubeconfig flag.
        config = configuration(release, extenders, clientConnection={"kubeconfig": _KUBEADM["kubeconfig"]})
        name, text = "scheduler-config.yaml", dump(config)
        flags = [f"--config=/etc/kubernetes/{name}"]
    return Wiring(
        files={f"control-plane/{name}": text, PATCH_FILE: dump(_static_pod_patch(name, flags))},
        install=_install_step(name),
        upgrade=f"{upgrade}.",
        removal=f"On each control plane node, remove the added `args`, volume and mount in `{_KUBEADM['staticPod']}`, "
        f"then delete `/etc/kubernetes/{name}`.",
    )


def control_plane_placement(release: Version) -> dict[str, Any]:
    """The fields of a pod spec that put it on a control plane node."""
    roles = [_KUBEADM["masterRole"], _KUBEADM["controlPlaneRole"]]
    role = roles[0] if release.within(None, _KUBEADM["lastWithMasterLabel"]) else roles[1]
    return {
        "nodeSelector": {role: ""},
        "tolerations": [{"key": key, "operator": "Exists", "effect": "NoSchedule"} for key in roles],
    }


def _static_pod_patch(name: str, flags: list[str]) -> dict[str, Any]:
    """kubeadm puts its flags in `command`, which a patch could only replace whole, so ours go in `args`."""
    volume, path = name.rpartition(".")[0], f"/etc/kubernetes/{name}"
    mount = {"name": volume, "mountPath": path, "readOnly": True}
    return {
        "spec": {
            "containers": [{"name": "kube-scheduler", "args": flags, "volumeMounts": [mount]}],
            "volumes": [{"name": volume, "hostPath": {"path": path, "type": "File"}}],
        }
    }


def _install_step(name: str) -> str:
    static_pod = _KUBEADM["staticPod"]
    return (
        "Wire the extender into kube-scheduler. As root on each control plane node, from a copy of this folder:\n\n"
        "```sh\n"
        f"install -m 644 control-plane/{name} /etc/kubernetes/{name}\n"
        f"kubectl patch --local -o yaml -f {static_pod} \\\n"
        f'  --patch "$(cat {PATCH_FILE})" > /etc/kubernetes/kube-scheduler.patched &&\n'
        f"  mv /etc/kubernetes/kube-scheduler.patched {static_pod}\n"
        "```\n\n"
        "The patch replaces any `args` of the container. If the scheduler has a config or Policy file already, "
        "add the `extenders` item to that file instead."
    )
