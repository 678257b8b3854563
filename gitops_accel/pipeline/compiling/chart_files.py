"""Checking a chart that is kept in Git against the name and version that its values were generated for."""

import os
import tarfile
import zlib
from collections.abc import Iterator

from gitops_accel.core.component import Release
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, note, warning
from gitops_accel.source.discovery import git_root

_RULE = "chart-in-git"
_MOST_BYTES = 1 << 20


def check_chart_file(path: Field, release: Release) -> Iterator[Finding]:
    """Never an error: the work tree need not be what is committed, or what an older spec was written for."""
    root = git_root(os.path.dirname(path.span().path))
    if root is None:
        return
    place, (_, name, version) = os.path.join(root, release.chart_path), release.chart
    if not os.path.exists(place):
        message = f"{release.chart_path} is not in this Git repository, so its version is unchecked"
        yield note(_RULE, path, message, f"put {name} {version} there, counting from the repository's root")
    elif (found := _identity(place, release.is_tarball)) is None:
        shape = "a gzipped tarball of a chart's folder" if release.is_tarball else "a folder with a Chart.yaml"
        message = f"{release.chart_path} is not {shape} that gives a name and a version"
        yield warning(_RULE, path, message, "name what `helm pull` wrote, or the folder that it unpacks to")
    elif found[0] != name:
        yield warning(_RULE, path, f"{release.chart_path} holds the chart {found[0]}, not {name}", "check the path")
    elif _release_of(found[1]) != _release_of(version):
        message = f"{release.chart_path} holds {name} {found[1]}, but the values and images are those of {version}"
        yield warning(_RULE, path, message, f"set version to {found[1]}, or put {version} there")


def _release_of(version: str) -> str:
    """What follows `+` marks a local edit, which Flux needs in order to see one."""
    return version.removeprefix("v").partition("+")[0]


def _identity(place: str, is_tarball: bool) -> tuple[str, str] | None:
    import yaml

    try:
        # BaseLoader keeps a version such as 1.10 as it is written.
        chart = yaml.load(_chart_yaml(place, is_tarball), yaml.BaseLoader)
    except (OSError, EOFError, RecursionError, tarfile.TarError, zlib.error, yaml.YAMLError):
        return None
    name, version = (chart.get(key) if isinstance(chart, dict) else None for key in ("name", "version"))
    return (name, version) if isinstance(name, str) and isinstance(version, str) else None


def _chart_yaml(place: str, is_tarball: bool) -> bytes:
    if not is_tarball:
        with open(os.path.join(place, "Chart.yaml"), "rb") as file:
            return file.read(_MOST_BYTES)
    with tarfile.open(place, "r:gz") as archive:
        for member in archive:
            is_top = member.name.split("/")[1:] == ["Chart.yaml"]
            if is_top and member.isfile() and (content := archive.extractfile(member)):
                return content.read(_MOST_BYTES)
    return b""
