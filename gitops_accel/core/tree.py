"""What the pipeline hands to a delivery tool, and what it gets back."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from gitops_accel.cluster.model import EMPTY, Cluster
from gitops_accel.core.finding import Finding
from gitops_accel.core.spec import Spec

if TYPE_CHECKING:
    from gitops_accel.core.component import Bundle, Component, Guide


class ImageCopy(NamedTuple):
    source: str
    # Where the cluster pulls it from; the same as `source` without a mirror.
    target: str
    remark: str = ""


class Installation(NamedTuple):
    spec: Spec
    cluster: Cluster
    # In dependency order, with the user's values, patches and mirror applied. `needs` names only these.
    components: list["Component"]
    # By the system's title.
    guides: dict[str, "Guide"]
    images: list[ImageCopy]
    # By system name.
    bundles: Mapping[str, "Bundle"] = EMPTY


class Tree(NamedTuple):
    # Text by path, relative to the output folder and with forward slashes.
    files: dict[str, str]
    findings: list[Finding]
