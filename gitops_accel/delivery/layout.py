"""An installation into the files of its tree."""

from collections.abc import Iterable

from gitops_accel.core.component import Component
from gitops_accel.core.tree import ImageCopy, Installation, Tree
from gitops_accel.delivery import argocd, flux, helm
from gitops_accel.delivery.files import one_line, with_notice
from gitops_accel.delivery.neighbours import check_dependencies
from gitops_accel.delivery.nodes import node_files
from gitops_accel.delivery.on_demand import keep_tests, on_demand_files
from gitops_accel.delivery.order import arrange
from gitops_accel.delivery.readme import readme
from gitops_accel.delivery.site import chart_list

_TOOLS = {"argocd": argocd.deliver, "flux": flux.deliver, "helm": helm.deliver}


def delivered(installation: Installation) -> list[Component]:
    # The namespaces of on-demand tests are synced too.
    return keep_tests(installation.spec, arrange(installation.spec, installation.components), "sync")


def lay_out(installation: Installation) -> Tree:
    spec, components = installation.spec, delivered(installation)
    delivery = _TOOLS[spec.delivery.tool](spec, components)
    files = delivery.files | node_files(installation.cluster.pools)
    files |= on_demand_files(spec, installation.components)
    files["images.txt"] = _image_list(installation.images)
    if charts := chart_list(spec, components):
        files["charts.txt"] = charts
    files["README.md"] = readme(installation, components, delivery)
    for component in components:
        files |= component.files
    findings = [*delivery.findings, *check_dependencies(spec, components)]
    return Tree({path: with_notice(path, files[path]) for path in sorted(files)}, findings)


def _image_list(images: Iterable[ImageCopy]) -> str:
    """One image to a line, then its place in the mirror if there is one. Remarks get lines of their own."""
    remarks: dict[str, set[str]] = {}
    for source, target, remark in images:
        remarks.setdefault(one_line(source if source == target else f"{source} {target}"), set()).add(one_line(remark))
    return "".join(
        "".join(f"# {remark}\n" for remark in sorted(remarks[line]) if remark) + f"{line}\n" for line in sorted(remarks)
    )
