"""The parts of a tree for a private site: charts to copy or kept in Git, and objects that must exist already."""

import posixpath
from collections.abc import Iterator, Sequence

from gitops_accel.core.component import Component, Release
from gitops_accel.core.spec import Spec
from gitops_accel.core.wording import join
from gitops_accel.delivery.files import command, one_line
from gitops_accel.delivery.objects import helm_release_namespace, namespaces_of

_VALUES_FOLDER = "VALUES_FROM"


def chart_list(spec: Spec, components: Sequence[Component]) -> str:
    """Empty where nothing is mirrored."""
    releases = [item.release for item in components if item.release]
    if not spec.registry_mirror and not any(map(_is_moved, releases)):
        return ""
    return "".join(sorted({f"{one_line(_chart_line(release))}\n" for release in releases}))


def _is_moved(release: Release) -> bool:
    return bool(release.published_at or release.chart_path)


def _chart_line(release: Release) -> str:
    repository, name, version = release.chart
    places = [release.published_at, repository]
    if release.chart_path:
        places = [release.published_at or "-", f"./{release.chart_path}"]
    return " ".join(filter(None, [name, version, *places]))


def chart_steps(components: Sequence[Component]) -> list[str]:
    if not any(item.release and _is_moved(item.release) for item in components):
        return []
    return [
        "Copy the charts too. Each line of `charts.txt` has a chart's name, version and repository, and then the "
        "place where this tree expects it. A place that starts with `./` is a path in the Git repository."
    ]


def prerequisites(spec: Spec, components: Sequence[Component]) -> list[str]:
    needed = [f"the Secret `{name}`" for name in spec.field["imagePullSecrets"].texts]
    needed += [f"the ConfigMap `{name}`"] if (name := spec.field["caBundle"]["configMap"].text) else []
    homes = {name for item in components if not item.is_guest for name in namespaces_of(item)}
    homes.update(name for item in components if item.release for name in item.release.pod_namespaces)
    namespaces = [f"`{name}`" for name in sorted(homes)]
    steps = []
    if needed and namespaces:
        steps.append(f"Create {join(needed)} in each of these namespaces: {', '.join(namespaces)}.")
    steps += _repository_steps(spec, components)
    for item in components:
        for kind, name, key in item.release.values_from if item.release else ():
            if spec.delivery.tool == "helm":
                place = f"the file `${_VALUES_FOLDER}/{name}/{key}`. Set `{_VALUES_FOLDER}` to an absolute path"
            else:
                place = f"the key `{key}` of the {kind} `{name}`. Create it in the HelmRelease's namespace"
            steps.append(f"`{item.name}` reads values from {place}.")
    return steps


def _repository_steps(spec: Spec, components: Sequence[Component]) -> Iterator[str]:
    releases = [(item, item.release) for item in components if item.release]
    if spec.delivery.tool == "flux":
        homes: dict[tuple[str, str], set[str]] = {}
        for item, release in releases:
            for secret in release.repository_secrets.items():
                homes.setdefault(secret, set()).add(f"`{helm_release_namespace(item)}`")
        for (key, name), where in homes.items():
            yield f"Flux fetches charts with the Secret `{name}`, as `{key}`. Create it in {', '.join(sorted(where))}."
    elif moved := sorted({release.chart.repository for _, release in releases if _is_in_mirror(release)}):
        places = join([f"`{url}`" for url in moved], most=len(moved))
        if spec.delivery.tool == "argocd":
            yield (
                f"Argo CD takes any login and certificate for {places} from its own settings: see `argocd repo add`. "
                "An OCI registry must be added there, with `--type helm --enable-oci`."
            )
        else:
            yield f"`helm pull` must be able to read {places}. Log in with `helm` first, if that is needed."


def _is_in_mirror(release: Release) -> bool:
    return bool(release.published_at) and not release.chart_path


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
