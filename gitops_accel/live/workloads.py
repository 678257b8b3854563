"""The DaemonSets, Deployments and StatefulSets of a component, and whether they are rolled out."""

from collections.abc import Iterator

from gitops_accel.core.component import Component, Release
from gitops_accel.core.field import Field
from gitops_accel.live.controllers import Problem
from gitops_accel.live.expected import Expected, workload_namespaces
from gitops_accel.live.gaps import Cause, Gap, Gaps, about
from gitops_accel.live.pods import NOT_READY, is_well, node_of, pods_of, trouble_of, why_no_pods
from gitops_accel.live.snapshot import Snapshot, condition, labels_of, name_of, owners_of, title_of

KINDS = ("DaemonSet", "Deployment", "StatefulSet")


def is_custom(item: Field) -> bool:
    group = item["apiVersion"].value.rpartition("/")[0]
    return "." in group and not group.endswith(".k8s.io")


def made_by(component: Component, application: str, expected: Expected, snapshot: Snapshot) -> list[Field] | None:
    """The workloads of its chart, and those that operators make of its custom resources."""
    resources = {
        (item["kind"], item["metadata"]["name"]) for item in component.objects if is_custom(snapshot.wrap(item))
    }
    if not (component.release or resources):
        return []
    homes = [component] if component.release else expected.with_needs([component])
    namespaces = sorted({name for item in homes if item.release for name in workload_namespaces(item)})
    lists = [snapshot.all("apps/v1", kind, namespace) for namespace in namespaces for kind in KINDS]
    groups = {item.api_version.partition("/")[0] for item in component.readiness}

    def is_own(item: Field) -> bool:
        if component.release is None:
            return not resources.isdisjoint(owners_of(item))
        owners = {owner.value.partition("/")[0] for owner in item.find("metadata.ownerReferences[].apiVersion")}
        return _is_of_release(item, component.release, application) or not groups.isdisjoint(owners)

    found = [item for items in lists for item in items or () if is_own(item)]
    return None if not found and None in lists else found


def _is_of_release(item: Field, release: Release, application: str) -> bool:
    notes = item["metadata"]["annotations"].strings
    tracker = notes.get("argocd.argoproj.io/tracking-id", "").partition(":")[0].rpartition("_")[2]
    names = {notes.get("meta.helm.sh/release-name"), labels_of(item).get("app.kubernetes.io/instance"), tracker}
    return release.name in names or (bool(application) and application in names)


def installed_version(workloads: list[Field], release: Release) -> str | None:
    """By the label that most charts put on their objects."""
    charts = (labels_of(item).get("helm.sh/chart", "") for item in workloads)
    ends = (chart.removeprefix(f"{release.chart.name}-") for chart in charts if chart.startswith(release.chart.name))
    return next((end.replace("_", "+") for end in ends if end.removeprefix("v")[:1].isdigit()), None)


def _counts(item: Field) -> tuple[int, int]:
    status = item["status"]
    if item["kind"].text == "DaemonSet":
        return status["numberReady"].integer or 0, status["desiredNumberScheduled"].integer or 0
    return status["readyReplicas"].integer or 0, item["spec"]["replicas"].integer or 0


def is_short(item: Field) -> bool:
    ready, wanted = _counts(item)
    return ready < wanted


def node_gap_of(workloads: list[Field], snapshot: Snapshot, gaps: Gaps) -> Gap | None:
    """An error on a node that keeps one of these from being ready."""
    for item in filter(is_short, workloads):
        unwell = {node_of(pod) for pod in pods_of(item, snapshot) or () if not is_well(pod)}
        for node, gap in gaps.broken_nodes.items():
            if gap.severity == "error" and (node in unwell or _blames(gap, item)):
                return gap
    return None


def _blames(gap: Gap, workload: Field) -> bool:
    return gap.cause.text.startswith(f"{title_of(workload)} ")


def _is_explained(workload: Field, gap: Gap | None) -> bool:
    """A lack of devices says nothing of a controller that happens to run on the node."""
    return gap is not None and (workload["kind"].text == "DaemonSet" or gap.rule == "node-not-ready")


def workload_problems(workloads: list[Field], snapshot: Snapshot, gaps: Gaps) -> Iterator[Problem]:
    """Leaves out pods on nodes whose fault is reported."""
    for item in workloads:
        ready, wanted = _counts(item)
        message = f"{title_of(item)} has {ready} of {wanted} pods ready"
        if ready >= wanted:
            if condition(item, "Progressing")["reason"].text != "ProgressDeadlineExceeded":
                continue
            message = f"{title_of(item)} is stuck in its rollout"
        pods = pods_of(item, snapshot)
        unwell = [pod for pod in pods or () if not is_well(pod)]
        unexplained = [pod for pod in unwell if not _is_explained(item, gaps.broken_nodes.get(node_of(pod)))]
        if unexplained:
            trouble = trouble_of(min(unexplained, key=name_of), snapshot)
            yield Problem(message, trouble.cause, is_secondary=trouble.kind == NOT_READY)
        elif pods is None:
            yield Problem(message, Cause("", f"run: {about('describe', item)}"))
        elif not unwell and not any(_blames(gap, item) for gap in gaps.broken_nodes.values()):
            yield Problem(message, why_no_pods(item, snapshot))
