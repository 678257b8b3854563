"""The spec's `accelerators.gaudi`, with its defaults."""

from gitops_accel.cluster.version import Version
from gitops_accel.core.field import Field
from gitops_accel.core.images import Image
from gitops_accel.source.data import load_data

SOFTWARE = load_data(__file__, "software.yaml")


def mode_of(settings: Field) -> str:
    return settings["mode"].text or "plugin"


def version_of(settings: Field) -> str:
    default: str = SOFTWARE["chart"]["version"] if mode_of(settings) == "operator" else SOFTWARE["versions"][0]
    return settings["version"].spelling if settings["version"].present else default


def plugin_image(settings: Field) -> Image:
    version, older = version_of(settings), SOFTWARE["olderPlugin"]
    if settings["image"].text:
        image = Image.parse(settings["image"].text)
        return image if image.tag or image.digest else image._replace(tag=version)
    line = Version.parse(version)
    return Image(older["image"] if line and line.within(None, older["last"]) else SOFTWARE["images"]["plugin"], version)
