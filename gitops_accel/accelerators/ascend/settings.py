"""What the spec chooses for Ascend, with the defaults filled in."""

from gitops_accel.accelerators.ascend import FACTS
from gitops_accel.cluster.version import Version
from gitops_accel.core.images import Image
from gitops_accel.core.spec import PoolSpec, Spec

MINDCLUSTER = "mindcluster"
HUAWEI_CLOUD = "huawei-cloud"
PLUGIN = FACTS["plugin"]


def stack(spec: Spec) -> str:
    return spec.settings("ascend")["stack"].text or MINDCLUSTER


def installs_plugin(spec: Spec) -> bool:
    return stack(spec) == MINDCLUSTER and spec.settings("ascend")["install"].value is not False


def has_own_volcano(spec: Spec) -> bool:
    """Whether the cluster's Volcano is MindCluster's build, installed from this spec or not."""
    return stack(spec) == MINDCLUSTER and spec.settings("ascend").at("volcano.build").text == MINDCLUSTER


def plugin_image(spec: Spec) -> Image:
    """A tag or digest in `image` wins over `version`."""
    settings = spec.settings("ascend")
    image = Image.parse(settings["image"].text or PLUGIN["image"])
    return image if image.tag or image.digest else image._replace(tag=_version(spec))


def plugin_line(spec: Spec) -> Version | None:
    """From the image's tag, or where that is no version from `version`."""
    return line_of(plugin_image(spec).tag) or line_of(_version(spec))


def line_of(tag: str) -> Version | None:
    """The release line of a MindCluster tag, such as `v26.1.0` or `v7.2.RC1`."""
    return Version.parse(".".join(tag.split(".")[:2]))


def is_unified(line: Version | None) -> bool:
    """A plugin of unknown version is taken for a current one."""
    return line is None or line.within(PLUGIN["unifiedSince"], None)


def resource_name(pool: PoolSpec, spec: Spec) -> str:
    return pool.field["resourceName"].text or str(FACTS["models"][pool.field["model"].text][stack(spec)])


def _version(spec: Spec) -> str:
    version = spec.settings("ascend")["version"]
    tag = version.spelling if version.present else str(PLUGIN["version"])
    return f"v{tag}" if tag[:1].isdigit() else tag
