"""The tree's own README."""

from collections.abc import Sequence

from gitops_accel.core.component import Component
from gitops_accel.core.tree import Installation
from gitops_accel.delivery.files import Delivery, code_block, command
from gitops_accel.delivery.nodes import existing_selector, pools_to_prepare
from gitops_accel.delivery.objects import resource_of
from gitops_accel.delivery.on_demand import on_demand_steps
from gitops_accel.delivery.reruns import TEST_LABEL, is_run
from gitops_accel.delivery.site import chart_steps, prerequisites

_KEPT = "Namespaces, CRDs, and the nodes' labels and taints stay. Deleting a CRD deletes every object of its kind."


def readme(installation: Installation, components: Sequence[Component], delivery: Delivery) -> str:
    def guides(part: str) -> list[str]:
        by_title = {title: getattr(guide, part) for title, guide in installation.guides.items()}
        return [text for title, texts in by_title.items() if texts for text in (f"### {title}", *texts)]

    tests = [*_tests(components), *on_demand_steps(installation.spec, installation.components)]
    has_no_tests = installation.spec.field["tests"].text == "none"
    sections = {
        "What the hosts need": guides("hosts"),
        "Label the nodes": _nodes(installation),
        "Images": [*_images(installation), *chart_steps(components)],
        "What must exist": prerequisites(installation.spec, components),
        "Install": [*delivery.install, *_order(components)],
        "Manual steps": [*delivery.manual_steps, *guides("manual_steps")],
        "Read the tests": [*tests, *guides("tests")] if tests or not has_no_tests else [],
        "Upgrade": [*delivery.upgrade, *guides("upgrade")],
        "Remove": [*delivery.removal, _KEPT, *guides("removal")],
    }
    spec = installation.spec
    paragraphs = [f"# Accelerators of {spec.name}", f"For Kubernetes {spec.kubernetes}."]
    paragraphs += [text for title, texts in sections.items() if texts for text in (f"## {title}", *texts)]
    return "\n\n".join(text.strip("\n") for text in paragraphs) + "\n"


def _nodes(installation: Installation) -> list[str]:
    commands = [
        command(f"nodes/{pool.name}.sh") + ("" if pool.node_names or existing_selector(pool) else " NODE...")
        for pool in pools_to_prepare(installation.cluster.pools)
    ]
    if not commands:
        return []
    return [
        "For nodes that have joined:",
        code_block(*commands),
        "For new and autoscaled nodes, give the kubelet the flags in `nodes/POOL.kubelet.txt`. It reads them only "
        "when it first registers.",
    ]


def _images(installation: Installation) -> list[str]:
    if any(image.source != image.target for image in installation.images):
        return ["Before you install, copy each image in `images.txt` from the first column to the second."]
    return ["`images.txt` lists what the cluster pulls."] if installation.images else []


def _order(components: Sequence[Component]) -> list[str]:
    rows = []
    for item in components:
        chart = item.release and f"chart {item.release.chart.name} {item.release.chart.version}"
        content = chart or ("tests" if item.test else "manifests")
        rows.append(f"| {item.name} | {content} | {item.namespace} | {', '.join(item.needs)} |")
    return ["\n".join(["| Component | What | Namespace | Waits for |", "|---|---|---|---|", *rows])] if rows else []


def _tests(components: Sequence[Component]) -> list[str]:
    runs = [item for component in components if component.test for item in component.objects if is_run(item)]
    resources = sorted({resource_of(item["apiVersion"], item["kind"]) for item in runs})
    if not resources:
        return []
    return [
        "A test asks for a device on its pool and fails without it. Its name ends in a digest, so it runs again "
        "whenever it or a component that it needs changes. Nothing waits for a test.",
        code_block(*(command("kubectl", "get", resource, "-A", "-l", TEST_LABEL) for resource in resources)),
        "A pod that stays Pending has found no node with a free device: `kubectl describe pod` says why. To run a "
        "test again, delete it; the next sync or install makes it anew.",
    ]
