"""The parts of a kustomization that may reach kustomize. None of these keys can name a file, a URL or a program."""

from typing import Any

from gitops_accel.core.field import Field

COPIED = ("namespace", "namePrefix", "nameSuffix", "images", "replicas", "labels", "commonLabels", "commonAnnotations")
_LISTING_KEYS = frozenset({"apiVersion", "kind", "metadata", "resources", "bases", "sortOptions"})
LEFT_OUT = ("generators", "helmCharts", "helmChartInflationGenerator", "imageTags", "crds", "openapi")
# kubernetes-sigs/kustomize, plugin/builtin.
TRANSFORMER_KEYS = {
    "AnnotationsTransformer": ("annotations", "fieldSpecs"),
    "ImageTagTransformer": ("imageTag", "fieldSpecs"),
    "LabelTransformer": ("labels", "fieldSpecs"),
    "NamespaceTransformer": ("unsetOnly", "setRoleBindingSubjects", "fieldSpecs"),
    "PatchTransformer": ("target", "options"),
    "PrefixSuffixTransformer": ("prefix", "suffix", "fieldSpecs"),
    "PrefixTransformer": ("prefix", "fieldSpecs"),
    "ReplacementTransformer": (),
    "ReplicaCountTransformer": ("replica", "fieldSpecs"),
    "SuffixTransformer": ("suffix", "fieldSpecs"),
}


def picked(field: Field, *keys: str) -> dict[str, Any]:
    return {key: field[key].value for key in keys if field[key].present}


def edits_of(root: Field) -> set[str]:
    """The keys with which a kustomization does more than list objects."""
    return {key for key, value in root.mapping.items() if value} - _LISTING_KEYS


def controller_settings(root: Field) -> dict[str, Any]:
    """What a Flux Kustomization, or an Application's `kustomize`, words in its own way."""
    settings: dict[str, Any] = {}
    if root["targetNamespace"].text:
        settings["namespace"] = root["targetNamespace"].text
    if root["labelWithoutSelector"].value is True:
        pairs, templates = root["commonLabels"].mapping, root["labelIncludeTemplates"].value is True
        settings |= {"commonLabels": {}, "labels": [{"pairs": pairs, "includeTemplates": templates}]}
    if root["images"].texts:
        settings["images"] = list(map(_image_override, root["images"].texts))
    return settings


def _image_override(text: str) -> dict[str, str]:
    """`[old=]name[:tag][@digest]`, as `kustomize edit set image` takes it."""
    from gitops_accel.core.images import Image

    old, _, new = text.rpartition("=")
    name, tag, digest = Image.parse(new)
    return {"name": old or name, "newName": name, "newTag": tag, "digest": digest}
