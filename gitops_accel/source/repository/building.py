"""Building a unit with kustomize, from a temporary copy that names no URL, plugin or chart."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from typing import Any

from gitops_accel.core.field import Field
from gitops_accel.core.finding import Unchecked, error
from gitops_accel.core.objects import KubeObject
from gitops_accel.source.inventory import Inventory
from gitops_accel.source.kustomizations import Kustomization
from gitops_accel.source.parser import parse
from gitops_accel.source.repository.blame import BuiltOrigin
from gitops_accel.source.repository.generators import generated_config_map

_TAG = "gitops-accel/base"
# None of these can name a file or a URL.
_COPIED = ("namespace", "namePrefix", "nameSuffix", "images", "replicas", "labels", "commonLabels", "commonAnnotations")
_LEFT_OUT = ("secretGenerator", "generators", "transformers", "helmCharts", "vars", "configurations", "crds", "openapi")
_CERTAIN_FAILURES = ("no matches for Id", "no resource matches strategic merge patch", "already registered id")
_ANY_BASE = 1 << 30
_TIMEOUT_SECONDS = 60


class Build:
    # The time that all builds have spent in the tool.
    tool_seconds = 0.0

    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory
        self.is_whole = True
        self._bases: list[KubeObject] = []
        # Each edit, with the kind that it targets and the number of bases that had been read by then.
        self._edits: list[tuple[Field, str | None, int]] = []
        self._folders: list[dict[str, Any]] = []
        self._paths: set[str] = set()

    def run(
        self, own: Kustomization | None, objects: list[KubeObject], flux: Kustomization | None
    ) -> list[KubeObject] | None:
        """`objects` stand in where there is no kustomization file. None if nothing could be built."""
        top = own or flux
        command = ["kustomize", "build"] if shutil.which("kustomize") else ["kubectl", "kustomize"]
        if top is None or not shutil.which(command[0]):
            return None
        resources = [self._copy(own, ())] if own else [self._folder({}, objects)]
        last = self._folder({"resources": resources, **(self._settings(flux, ()) if flux else {})}, [])
        try:
            done = self._call(command, last)
        except (OSError, ValueError, TypeError, subprocess.TimeoutExpired) as problem:
            self._skip(top, f"kustomize could not be run: {type(problem).__name__}")
            return None
        if done.returncode:
            self._report(top, done.stderr)
            return None
        built = [self._traced(value) for value in parse(done.stdout).documents if value]
        if None in built:
            return None
        self.inventory.mark_built(self._paths)
        return [item for item in built if item]

    def _call(self, command: list[str], last: str) -> subprocess.CompletedProcess[str]:
        with tempfile.TemporaryDirectory() as top:
            for number, files in enumerate(self._folders):
                os.mkdir(folder := os.path.join(top, str(number)))
                for name, value in files.items():
                    with open(os.path.join(folder, name), "w", encoding="utf-8") as file:
                        file.write(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
            start = time.perf_counter()
            done = subprocess.run(
                [*command, last], cwd=folder, capture_output=True, encoding="utf-8", timeout=_TIMEOUT_SECONDS
            )
            Build.tool_seconds += time.perf_counter() - start
            return done

    def _report(self, top: Kustomization, output: str) -> None:
        """The tool's other messages may quote a Secret."""
        cause = next((text for text in _CERTAIN_FAILURES if text in output), None)
        if cause and self.is_whole:
            detail = output[output.index(cause) :].splitlines()[0].split(";")[0].split('": ')[0][:200]
            at = top.root[next(iter(top.root.mapping), "")].key_span()
            hint = "give each patch an object to change, and list each object once"
            self.inventory.findings.append(error("kustomize-build", at, f"kustomize cannot build this: {detail}", hint))
        else:
            self._skip(top, "kustomize could not build what is at hand: its files are checked as written")

    def _skip(self, item: Kustomization, reason: str) -> None:
        self.is_whole = False
        self.inventory.unchecked.append(Unchecked(item.root.span().path, reason))

    def _folder(self, settings: dict[str, Any], objects: list[KubeObject]) -> str:
        files: dict[str, Any] = {}
        for item in objects:
            metadata = item.root["metadata"]
            tags = {**metadata["annotations"].mapping, _TAG: str(len(self._bases))}
            files[f"{len(files)}.json"] = {**item.root.mapping, "metadata": {**metadata.mapping, "annotations": tags}}
            self._bases.append(item)
        resources = [*settings.get("resources", ()), *files]
        files["kustomization.yaml"] = {"namePrefix": "", **settings, "resources": resources}
        self._folders.append(files)
        return f"../{len(self._folders) - 1}"

    def _copy(self, item: Kustomization, above: tuple[str, ...]) -> str:
        self._paths.add(item.path)
        above = (*above, item.folder)
        resources = self._members(item, item.paths("resources[]", "bases[]"), above)
        settings = {"resources": resources, **self._settings(item, above)}
        if item.root["kind"].text == "Component":
            settings |= {"apiVersion": "kustomize.config.k8s.io/v1alpha1", "kind": "Component"}
        data: dict[str, str] = {}
        entries = (self._generator(entry, item, data) for entry in item.root["configMapGenerator"].elements())
        settings["configMapGenerator"] = list(filter(None, entries))
        settings["generatorOptions"] = item.root["generatorOptions"].mapping
        folder = self._folder(settings, [])
        self._folders[-1] |= data
        return folder

    def _generator(self, entry: Field, item: Kustomization, data: dict[str, str]) -> dict[str, Any] | None:
        """Its files are added to `data`. Its name gets no hash, so a reference to it holds as it is written."""
        if not (base := generated_config_map(entry, item, self.inventory.kustomizations)):
            self._skip(item, "built without a ConfigMap whose file cannot be read")
            return None
        files = []
        for key, text in base.root["data"].strings.items():
            data[name := f"{len(data)}.data"] = text
            files.append(f"{key.partition('=')[0]}={name}")
        tags = {**entry.at("options.annotations").mapping, _TAG: str(len(self._bases))}
        options = {**entry["options"].mapping, "annotations": tags, "disableNameSuffixHash": True}
        self._bases.append(base)
        self._edits.append((base.root, "ConfigMap", _ANY_BASE))
        return {key: entry[key].value for key in ("name", "namespace", "behavior")} | {
            "files": files,
            "options": options,
        }

    def _members(self, item: Kustomization, paths: list[str], above: tuple[str, ...]) -> list[str]:
        found = []
        for path in paths:
            if path not in above and (inner := self.inventory.kustomizations.in_folder(path)):
                found.append(self._copy(inner, above))
                continue
            contents = self.inventory.contents_of(path)
            if contents.objects:
                found.append(self._folder({}, list(contents.objects)))
            if not contents.is_whole:
                self._skip(item, "built without an entry that is remote, missing or not plain objects")
        return found

    def _settings(self, item: Kustomization, above: tuple[str, ...]) -> dict[str, Any]:
        root, known = item.root, self.inventory.kustomizations
        settings = {key: root[key].value for key in _COPIED if root[key].present}
        if item.is_flux:
            settings |= _controller_settings(root)
        settings["components"] = self._members(item, item.paths("components[]"), above)
        settings["patches"] = []
        for patch in item.patches:
            self._paths.add(patch.path or item.path)
            documents = known.documents_of(patch)
            if not documents or any("sops" in document for document in documents):
                self._skip(item, "built without a patch that is missing, empty or encrypted")
                continue
            options = patch.entry.parent["options"].mapping if patch.entry.parent else {}
            for document in documents:
                text = json.dumps(document.value, ensure_ascii=False)
                settings["patches"].append({"patch": text, "target": patch.target.value, "options": options})
                self._edits.append((document, patch.target["kind"].text or document["kind"].text, len(self._bases)))
        replacements = root["replacements"].elements()
        settings["replacements"] = [
            entry.value for entry in replacements if entry.mapping.keys() == {"source", "targets"}
        ]
        left_out = [key for key in _LEFT_OUT if root[key].value]
        if len(settings["replacements"]) < len(replacements):
            left_out.append("replacements from files")
        if left_out:
            self._skip(item, f"built without its {', '.join(left_out)}")
        self._edits.append(
            (
                Field(
                    {k: root[k].value for k in ("namespace", "targetNamespace", "images")},
                    root.origin,
                    root.parent,
                    root.key,
                ),
                None,
                len(self._bases),
            )
        )
        return settings

    def _traced(self, value: dict[str, Any]) -> KubeObject | None:
        metadata = value["metadata"]
        tag = str((metadata.get("annotations") or {}).pop(_TAG, ""))
        if not tag.isdigit() or int(tag) >= len(self._bases):
            return None
        base = self._bases[int(tag)]
        if not metadata["annotations"]:
            del metadata["annotations"]
        if base.root.at("metadata.annotations").present and not base.root.at("metadata.annotations").mapping:
            metadata["annotations"] = base.root.at("metadata.annotations").value
        if value == base.root.value:
            return base
        edits = [edit for edit, kind, count in self._edits if count > int(tag) and kind in (None, base.kind)]
        # The last is tried first, so a patch that bears the object's name wins.
        edits.sort(key=lambda edit: edit.at("metadata.name").text == base.name)
        root = Field(value, BuiltOrigin(base.root.derive(value), base.root, edits))
        return base._replace(root=root, api_version=root["apiVersion"].text or "", kind=root["kind"].text or "")


def _controller_settings(root: Field) -> dict[str, Any]:
    """What a Flux Kustomization, or an Application's `kustomize`, words in its own way."""
    settings: dict[str, Any] = {}
    if root["targetNamespace"].text:
        settings["namespace"] = root["targetNamespace"].text
    if labels := root.at("commonMetadata.labels").mapping:
        settings["labels"] = [{"pairs": labels}]
    if root["labelWithoutSelector"].value is True:
        pairs, templates = root["commonLabels"].mapping, root["labelIncludeTemplates"].value is True
        settings |= {"commonLabels": {}, "labels": [{"pairs": pairs, "includeTemplates": templates}]}
    if root["images"].texts:
        settings["images"] = list(map(_image_override, root["images"].texts))
    return settings


def _image_override(text: str) -> dict[str, str]:
    """`[old=]name[:tag][@digest]`, as `kustomize edit set image` takes it."""
    old, _, new = text.rpartition("=")
    new, _, digest = new.partition("@")
    name, colon, tag = new.rpartition(":")
    if not colon or "/" in tag:
        name, tag = new, ""
    return {"name": old or name, "newName": name, "newTag": tag, "digest": digest}
