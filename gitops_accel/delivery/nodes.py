"""Each pool's labels and taints, as kubelet flags and as kubectl commands. A Node object could get pruned."""

from collections.abc import Iterable, Mapping

from gitops_accel.cluster.model import Pool
from gitops_accel.delivery.controller import FACTS
from gitops_accel.delivery.files import command


def pools_to_prepare(pools: Iterable[Pool]) -> list[Pool]:
    return [pool for pool in pools if pool.assigned_labels or pool.taints]


def node_files(pools: Iterable[Pool]) -> dict[str, str]:
    files = {}
    for pool in pools_to_prepare(pools):
        files[f"nodes/{pool.name}.sh"] = _script(pool)
        files[f"nodes/{pool.name}.kubelet.txt"] = _kubelet_flags(pool)
    return files


def existing_selector(pool: Pool) -> Mapping[str, str]:
    """The pool's selector, if it finds the nodes before they are labelled."""
    return pool.selector if pool.selector.keys().isdisjoint(pool.assigned_labels) else {}


def kubelet_accepts(key: str) -> bool:
    def under(*domains: str) -> bool:
        return f".{key.rpartition('/')[0]}".endswith(tuple(f".{domain}" for domain in domains))

    allowed = FACTS["kubelet"]
    return not under("kubernetes.io", "k8s.io") or under(*allowed["domains"]) or key in allowed["labels"]


def _pairs(labels: Mapping[str, str]) -> list[str]:
    return [f"{key}={value}" for key, value in sorted(labels.items())]


def _kubelet_flags(pool: Pool) -> str:
    accepted = {key: value for key, value in pool.assigned_labels.items() if kubelet_accepts(key)}
    lines = [
        f"# A kubelet may not set {key}: run {pool.name}.sh once the node has joined."
        for key in sorted(pool.assigned_labels.keys() - accepted)
    ]
    if accepted:
        lines.append(command(f"--node-labels={','.join(_pairs(accepted))}"))
    if pool.taints:
        lines.append(command(f"--register-with-taints={','.join(map(str, pool.taints))}"))
    return "\n".join([*lines, ""])


def _script(pool: Pool) -> str:
    if pool.node_names:
        default = f"set -- {command(*pool.node_names)}"
    elif selector := existing_selector(pool):
        default = f"set -- {command('--selector=' + ','.join(_pairs(selector)))}"
    else:
        default = '{ echo "usage: $0 NODE..." >&2; exit 2; }'
    lines = ["#!/bin/sh", "# Puts the pool's taints and labels on the nodes that are named as arguments.", "set -eu"]
    lines.append(f'[ "$#" -gt 0 ] || {default}')
    # Taints first: the labels attract pods.
    if pool.taints:
        lines.append(f'kubectl taint nodes "$@" --overwrite {command(*map(str, pool.taints))}')
    if pool.assigned_labels:
        lines.append(f'kubectl label nodes "$@" --overwrite {command(*_pairs(pool.assigned_labels))}')
    return "\n".join([*lines, ""])
