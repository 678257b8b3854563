"""The parts of a tree for a private site: charts to copy or kept in Git, and objects that must exist already."""

import posixpath
from collections.abc import Iterator, Sequence

from gitops_accel.core.component import Component, Release
from gitops_accel.core.spec import Spec
from gitops_accel.core.wording import join
from gitops_accel.delivery.files import command, one_line
from gitops_accel.delivery.objects import namespaces_of

_VALUES_FOLDER = "VALUES_FROM"


def chart_list(spec: Spec, components: Sequence[Component]) -> str:
    """Empty where nothing is mirrored."""
    releases = [item.release for item in components if item.release]
    if not spec.registry_mirror and not any(release.published_at for release in releases):
        return ""
    return "".join(sorted({f"{one_line(_chart_line(release))}\n" for release in releases}))


def _chart_line(release: Release) -> str:
    repository, name, version = release.chart
    return f"{name} {version} {release.published_at} {f'./{release.chart_path}' if release.chart_path else repository}"


def chart_steps(components: Sequence[Component]) -> list[str]:
    if not any(item.release and item.release.published_at for item in components):
        return []
    return [
        "Copy the charts too. Each line of `charts.txt` has a chart's name, version and repository, and then the "
        "place where this tree expects it. A place that starts with `./` is a path in the Git repository."
    ]


def prerequisites(spec: Spec, components: Sequence[Component]) -> list[str]:
    needed = [f"the Secret `{name}`" for name in spec.field["imagePullSecrets"].texts]
    needed += [f"the ConfigMap `{name}`"] if (name := spec.field["caBundle"]["configMap"].text) else []
    namespaces = sorted({f"`{name}`" for item in components if not item.is_guest for name in namespaces_of(item)})
    steps = []
    if needed and namespaces:
        steps.append(f"Create {join(needed)} in each of these namespaces: {', '.join(namespaces)}.")
    for item in components:
        for kind, name, key in item.release.values_from if item.release else ():
            if spec.delivery.tool == "helm":
                place = f"the file `${_VALUES_FOLDER}/{name}/{key}`. Set `{_VALUES_FOLDER}` to an absolute path"
            else:
                place = f"the key `{key}` of the {kind} `{name}`. Create it in the HelmRelease's namespace"
            steps.append(f"`{item.name}` reads values from {place}.")
    return steps


def unpack_chart(spec: Spec, release: Release, folder: str) -> Iterator[str]:
    """Shell lines that put a chart from the Git repository where `helm pull --untardir FOLDER` would."""
    source = "./" + posixpath.relpath(f"/{release.chart_path}", posixpath.normpath(f"/{spec.delivery.path}"))
    target = f"{folder}/{command(release.chart.name)}"
    yield f"mkdir -p {target}"
    if release.is_tarball:
        yield f"{command('tar', '-xzf', source, '--strip-components', '1', '-C')} {target}"
    else:
        yield f"{command('cp', '-RL', f'{source}/.')} {target}"


def values_files(release: Release) -> list[str]:
    """As shell words."""
    return [f'"${_VALUES_FOLDER}"/{command(f"{name}/{key}")}' for _, name, key in release.values_from]


def require_values_files(components: Sequence[Component]) -> list[str]:
    """A paragraph of the script that stops it before anything is installed, or none."""
    files = [file for item in components if item.release for file in values_files(item.release)]
    lines = [f': "${{{_VALUES_FOLDER}:?set it to the absolute path of the folder of values files: see README.md}}"']
    lines += [f"[ -r {file} ] || {{ echo cannot read {file} >&2; exit 1; }}" for file in dict.fromkeys(files)]
    return ["\n".join([*lines, ""])] if files else []
