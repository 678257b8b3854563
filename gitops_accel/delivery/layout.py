"""An installation into the files of its tree."""

from collections.abc import Iterable

from gitops_accel.core.tree import ImageCopy, Installation, Tree
from gitops_accel.delivery import argocd, flux, helm
from gitops_accel.delivery.files import one_line, with_notice
from gitops_accel.delivery.nodes import node_files
from gitops_accel.delivery.order import arrange
from gitops_accel.delivery.readme import readme

_TOOLS = {"argocd": argocd.deliver, "flux": flux.deliver, "helm": helm.deliver}


def lay_out(installation: Installation) -> Tree:
    spec = installation.spec
    components = arrange(spec, installation.components)
    delivery = _TOOLS[spec.delivery.tool](spec, components)
    files = delivery.files | node_files(installation.cluster.pools)
    files["images.txt"] = _image_list(installation.images)
    files["README.md"] = readme(installation, components, delivery)
    for component in components:
        files |= component.files
    return Tree({path: with_notice(path, files[path]) for path in sorted(files)}, list(delivery.findings))


def _image_list(images: Iterable[ImageCopy]) -> str:
    """One image to a line, then its place in the mirror if there is one. Remarks get lines of their own."""
    remarks: dict[str, set[str]] = {}
    for source, target, remark in images:
        remarks.setdefault(one_line(source if source == target else f"{source} {target}"), set()).add(one_line(remark))
    return "".join(
        "".join(f"# {remark}\n" for remark in sorted(remarks[line]) if remark) + f"{line}\n" for line in sorted(remarks)
    )
