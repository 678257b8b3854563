"""Faults in a kustomization file that show without building it."""

import os
import re
from collections.abc import Iterable, Iterator

from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Severity, error, finding, warning
from gitops_accel.core.units import Unit
from gitops_accel.core.wording import suggestion
from gitops_accel.source.discovery import git_output
from gitops_accel.source.inventory import Inventory
from gitops_accel.source.kustomizations import FILE_NAMES, Kustomization, Kustomizations, folders_above
from gitops_accel.source.placeholders import PLACEHOLDER
from gitops_accel.source.repository.files import Files
from gitops_accel.source.repository.locating import APPLICATION

# kubernetes-sigs/kustomize, api/types/kustomization.go. Its decoder ignores case.
_KEYS = re.findall(
    r"\w+",
    """apiVersion kind metadata openapi namePrefix nameSuffix namespace commonLabels labels commonAnnotations
    patchesStrategicMerge patchesJson6902 patches images imageTags replacements replicas vars sortOptions resources
    components crds bases configMapGenerator secretGenerator helmGlobals helmCharts helmChartInflationGenerator
    generatorOptions configurations generators transformers validators buildMetadata""",
)
_LOWER_KEYS = frozenset(map(str.lower, _KEYS))
_REMOTE = re.compile(r"://|^git::|^[\w.-]+@|^[\w-]+(\.[\w-]+)+[/:]")


def entry_findings(inventory: Inventory, files: Files) -> Iterator[Finding]:
    # A GitRepository can add another repository's files to this one.
    includes = any(item.kind == "GitRepository" and item.root.at("spec.include").value for item in inventory.objects)
    severity: Severity = "warning" if includes else "error"
    known = inventory.kustomizations
    for item in inventory.kustomization_inputs:
        for key, field in item.root.entries():
            if key.lower() not in _LOWER_KEYS:
                hint = suggestion(key, _KEYS, "remove it")
                yield error("kustomize-unknown-key", field.key_span(), f"a kustomization has no key {key}", hint)
        members = [field for key in ("resources[]", "bases[]", "components[]") for field in item.root.find(key)]
        others = [patch.entry for patch in item.patches if patch.path]
        for pattern in ("files[]", "envs[]"):
            others += item.root.find(f"configMapGenerator[].{pattern}")
        for field in (*members, *others):
            if problem := _absence(field, item, files, field in members):
                hint = "correct the path, which starts at this file's folder, or add the file"
                yield finding(severity, "kustomize-missing-file", field, problem, hint)
        for field in members:
            if field.text and _leads_to(item.resolve(field.text), item.folder, known, set()):
                message = f"{field.text} leads back to this kustomization"
                yield error("kustomize-cycle", field, message, "remove one of the entries that form the loop")


def restriction_findings(inventory: Inventory, units: Iterable[Unit]) -> Iterator[Finding]:
    """Flux lets a kustomization read any file of its source. Argo CD does so only when it is told to."""
    applied = (unit for unit in units if unit.owner and unit.owner.group_kind == APPLICATION)
    paths = {path for unit in applied if unit.source and "plugin" not in unit.source for path in unit.files}
    patterns = ["resources[]", "patches[].path", "patchesStrategicMerge[]", "patchesJson6902[].path"]
    patterns += ["replacements[].path", "transformers[]", "configurations[]", "configMapGenerator[].envs[]"]
    outside = [
        field
        for item in inventory.kustomization_inputs
        if item.path in paths
        for field, path in item.entries(*patterns, "configMapGenerator[].files[]")
        if not path.startswith(item.folder + os.sep) and os.path.isfile(path)
    ]
    settings = (*(item.root for item in (*inventory.objects, *inventory.fragments)), *inventory.documents)
    if outside and not any("LoadRestrictionsNone" in str(root.value) for root in settings):
        for field in outside:
            message = f"{field.text} is outside this kustomization's folder, and Argo CD refuses that by default"
            hint = "move it here, or add --load-restrictor LoadRestrictionsNone to kustomize.buildOptions in argocd-cm"
            yield warning("kustomize-load-restriction", field, message, hint)


def _absence(field: Field, item: Kustomization, files: Files, is_member: bool) -> str | None:
    if not field.text or _REMOTE.search(field.text) or PLACEHOLDER.search(field.text):
        return None
    name = field.text.rpartition("=")[2] if field.parent and field.parent.key == "files" else field.text
    if files.is_file(path := item.resolve(name)):
        return None
    if not files.is_folder(path):
        return None if _is_supplied_later(path, item.folder) else f"{name} does not exist"
    if is_member and not any(files.is_file(os.path.join(path, file)) for file in FILE_NAMES):
        return None if _is_supplied_later(path, item.folder) else f"the folder {name} has no kustomization.yaml"
    return None


def _is_supplied_later(path: str, folder: str) -> bool:
    """Whether Git ignores the path, or it is in a submodule that is not checked out."""
    try:
        nearest = next(filter(os.path.isdir, (path, *folders_above(path))))
        is_empty = not os.listdir(nearest)
    except OSError:
        return False
    is_submodule = is_empty and git_output(folder, "ls-files", "--stage", "--", nearest).startswith("160000")
    return is_submodule or bool(git_output(folder, "check-ignore", "--", path))


def _leads_to(start: str, goal: str, known: Kustomizations, seen: set[str]) -> bool:
    if start == goal:
        return True
    if start in seen or start.endswith((".yaml", ".yml")) or not (item := known.in_folder(start)):
        return False
    seen.add(start)
    return any(_leads_to(path, goal, known, seen) for path in item.members)
