"""Rules for kube-scheduler's flags, in a container and in kubeadm's `extraArgs`."""

import re
from collections.abc import Iterator

from gitops_accel.addons.kube_scheduler import FACTS
from gitops_accel.addons.kube_scheduler.formats import move_hint
from gitops_accel.addons.kube_scheduler.programs import Reader, arguments, reader_in
from gitops_accel.cluster.version import OLDEST_KUBERNETES, Version
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field, Span
from gitops_accel.core.finding import Finding, error, finding
from gitops_accel.core.objects import Workload
from gitops_accel.core.wording import closest
from gitops_accel.source.data import load_data
from gitops_accel.source.document import read_embedded

checks = Checks()

_REMOVED = "scheduler-flag-removed"
_UNKNOWN = "scheduler-flag-unknown"


@checks.workload
def in_containers(workload: Workload, context: Context) -> Iterator[Finding]:
    for container in workload.containers:
        if (reader := reader_in(container)) is None:
            continue
        known = load_data(__file__, "flags.yaml")
        flags: list[tuple[str, Span]] = []
        previous = ""
        for word in arguments(container):
            name = word.text.partition("=")[0]
            if re.fullmatch(r"--\w[-\w]*", name):
                flags.append((name[2:], word.span(0, len(name))))
            elif re.fullmatch(r"--[-\w]+ .*", name) and " " in word.text.strip():
                message = f"{word.text!r} is one argument, which kube-scheduler takes for a flag's name"
                yield error(_UNKNOWN, word.span(), message, "join flag and value with =, and list each flag by itself")
            elif re.fullmatch(r"-[a-z][-a-z]+", name) and name[1:] in (*known["always"], *known["limited"]):
                message = f"kube-scheduler reads {name} as one-letter flags, and will not start"
                yield error(_UNKNOWN, word.span(0, len(name)), message, f"write -{name}")
            elif word.text in ("true", "false") and previous[2:] in known["switches"]:
                message = f"{previous} takes no separate value, so kube-scheduler will not start"
                yield error(_UNKNOWN, word.span(), message, f"write {previous}={word.text}")
            previous = word.text
        yield from _judge(flags, reader)


@checks.whole
def in_kubeadm_configs(context: Context) -> Iterator[Finding]:
    for config, version in _cluster_configurations(context):
        given = config["scheduler"]["extraArgs"]
        # A map up to kubeadm's v1beta3, and a list from v1beta4.
        flags = [(str(name), field.key_span()) for name, field in given.entries()]
        flags += [(item["name"].value, item["name"].span()) for item in given.elements() if item["name"].text]
        release = Version.parse(version.text or "")
        reader = Reader(release or context.kubernetes, known=release is not None, stock=release is not None)
        yield from _judge([(name, at) for name, at in flags if re.fullmatch(r"[-\w]+", name)], reader)


def _cluster_configurations(context: Context) -> Iterator[tuple[Field, Field]]:
    """Each with the field that gives its Kubernetes version."""
    roots = list(context.documents)
    for config_map in context.of_kind("ConfigMap"):
        if (text := config_map.root["data"]["ClusterConfiguration"]).text:
            roots += read_embedded(text).documents
    for root in roots:
        if root["kind"].text == "ClusterConfiguration" and (root["apiVersion"].text or "").startswith("kubeadm."):
            yield root, root["kubernetesVersion"]
    for item in context.of_kind("controlplane.cluster.x-k8s.io/KubeadmControlPlane"):
        yield item.root.at("spec.kubeadmConfigSpec.clusterConfiguration"), item.root.at("spec.version")


def _judge(flags: list[tuple[str, Span]], reader: Reader) -> Iterator[Finding]:
    release = reader.release
    if not flags or release < OLDEST_KUBERNETES:
        return
    known = load_data(__file__, "flags.yaml")
    taken = [*known["always"], *(name for name, limits in known["limited"].items() if release.within(*limits))]
    policy_is_reported = False
    for written, at in flags:
        name = written.replace("_", "-")
        if name in taken:
            continue
        message = f"kube-scheduler {release} has no flag --{written}, and will not start"
        if name not in known["limited"]:
            meant = closest(name, taken) or (name.lstrip("-") if name.lstrip("-") in taken else None)
            certain = reader.known and (meant is not None or (reader.stock and not reader.is_too_new))
            if not certain:
                message = f"--{written} is not a known flag of kube-scheduler, which stops on one that it lacks"
            hint = "drop the dashes: kubeadm adds them" if name[0] == "-" else f"did you mean --{meant}?"
            yield finding("error" if certain else "warning", _UNKNOWN, at, message, hint if meant else "remove it")
        elif not release.within(first := known["limited"][name][0], None):
            yield finding(reader.severity, _UNKNOWN, at, message, f"remove it: no release before {first} has it")
        elif f"--{name}" not in FACTS["policyFlags"]:
            yield finding(reader.severity, _REMOVED, at, message, known["instead"].get(name, "remove it"))
        elif not policy_is_reported:
            policy_is_reported = True
            yield finding(reader.severity, _REMOVED, at, message, move_hint(release))
