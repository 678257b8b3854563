"""The Applications that an ApplicationSet's list, Git directory and matrix generators give."""

import os
import re
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from functools import partial
from typing import Any

from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject
from gitops_accel.source.rearranged import with_value
from gitops_accel.source.repository.files import Files
from gitops_accel.source.repository.locating import Locator

APPLICATION_SET = "argoproj.io/ApplicationSet"
# A matrix that gives more is not followed.
_MOST_APPLICATIONS = 2000
_PARAMETER = re.compile(r"\{\{\s*([^{}]*?)\s*\}\}")


def applications_of(item: KubeObject, locator: Locator, files: Files) -> Iterator[KubeObject]:
    """Their fields point into the template. A parameter that is not known stays as it is written."""
    spec = item.root["spec"]
    template, prefix = spec["template"], "." if spec["goTemplate"].value is True else ""
    for generator in spec["generators"].elements() if template.mapping and not spec["templatePatch"].value else ():
        for parameters in _generated(generator, prefix, partial(_directories, item, locator, files)):
            root = with_value(template, _filled(template.value, parameters))
            yield item._replace(root=root, kind="Application")


def _generated(generator: Field, prefix: str, directories: Callable[[Field], list[str]]) -> list[dict[str, str]]:
    """One set of parameters for each Application."""
    if generator["selector"].value or any(generator[kind]["template"].value for kind in ("list", "git", "matrix")):
        return []
    found = [dict(_flattened(element, prefix)) for element in generator.find("list.elements[]")]
    for path in directories(generator["git"]):
        own = _path_parameters(path, bool(prefix))
        found.append(own | _filled(dict(_flattened(generator.at("git.values"), f"{prefix}values.")), own))
    if len(parts := generator.find("matrix.generators[]")) == 2:
        for first in _generated(parts[0], prefix, directories):
            # The second generator may use the parameters of the first.
            second = parts[1].derive(_filled(parts[1].value, first))
            found += [other | first for other in _generated(second, prefix, directories)]
            if len(found) > _MOST_APPLICATIONS:
                return []
    return found


def _flattened(field: Field, prefix: str) -> Iterator[tuple[str, str]]:
    for key, child in field.entries():
        if child.text is not None:
            yield f"{prefix}{key}", child.text
        yield from _flattened(child, f"{prefix}{key}.")


def _path_parameters(path: str, is_go: bool) -> dict[str, str]:
    steps = path.split("/")
    names = {"basename": steps[-1], "basenameNormalized": re.sub(r"[^a-z0-9.-]", "-", steps[-1].lower()).strip("-.")}
    whole, part, step = (
        (".path.path", ".path.{}", "index .path.segments {}") if is_go else ("path", "path.{}", "path[{}]")
    )
    parameters = {part.format(key): name for key, name in names.items()}
    return {whole: path, **parameters, **{step.format(index): name for index, name in enumerate(steps)}}


def _filled(value: Any, parameters: dict[str, str]) -> Any:
    if type(value) is dict:
        return {key: _filled(child, parameters) for key, child in value.items()}
    if type(value) is list:
        return [_filled(child, parameters) for child in value]
    return _PARAMETER.sub(lambda match: parameters.get(match[1], match[0]), value) if type(value) is str else value


def _directories(item: KubeObject, locator: Locator, files: Files, git: Field) -> list[str]:
    taken: dict[str, None] = {}
    excluded: set[str] = set()
    for entry in git["directories"].elements():
        pattern = entry["path"].text or ""
        fixed = os.path.dirname(re.split(r"[*?\[]", pattern)[0])
        root = locator.locate(item, git.derive({"repoURL": git["repoURL"].text, "path": fixed})).repository
        folders = [root] if root else []
        for step in pattern.split("/"):
            inside = (path for folder in folders for path in files.inside(folder))
            folders = [path for path in inside if fnmatchcase(os.path.basename(path), step) and files.is_folder(path)]
        paths = [os.path.relpath(folder, root) for folder in folders]
        if entry["exclude"].value is True:
            excluded.update(paths)
        else:
            taken |= dict.fromkeys(paths)
    return [path for path in taken if path not in excluded]
