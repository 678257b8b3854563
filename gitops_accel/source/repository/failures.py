"""The patch or the entry that made a build fail. The tool's own words are not shown, since they may quote a Secret."""

import re

from gitops_accel.core.finding import Finding, error
from gitops_accel.source.repository.copying import Copy

_ID = r"(\w+)\.[^/\s]*/(\S+)\.[^.\s]+?(?:[;:\"'\s]|$)"
_UNMATCHED = re.compile(rf"(?:no matches for Id|no resource matches strategic merge patch) \"?{_ID}")
_REPEATED = re.compile(rf"already registered id: {_ID}")
_NO_PATH = re.compile(r"(?:doc is missing (?:path|key):|error in \w+ for path:) [\\'\"]*(/[^\s'\"]*?):?(?:[\\'\"\s]|$)")
_RULE = "kustomize-build"


def cause_of(output: str, copy: Copy) -> Finding | None:
    if match := _UNMATCHED.search(output):
        for edit in copy.edits:
            name = edit.written.at("metadata.name")
            if not edit.has_target and (edit.kind, name.text) == match.groups():
                message = f"this patch is for {edit.kind} {name.text}, which its kustomization does not have"
                return error(_RULE, name, message, "give it the apiVersion, kind, name and namespace of its object")
    if match := _REPEATED.search(output):
        for listing in copy.listings:
            seen = set()
            for entry, objects in listing:
                for item in (item for item in objects if (item.kind, item.name) == match.groups()):
                    if item.namespace in seen:
                        message = f"this brings {item} a second time, which kustomize refuses"
                        return error(_RULE, entry, message, "list each object once, and change it with a patch")
                    seen.add(item.namespace)
    if match := _NO_PATH.search(output):
        operations = [step for edit in copy.edits for step in edit.written.elements() if step["path"].text == match[1]]
        # Adding is the likeliest to have worked.
        for operation in sorted(operations, key=lambda step: step["op"].text == "add"):
            message = f"this patch cannot be applied: its object has no place {match[1]}"
            return error(_RULE, operation["path"], message, "correct the path, or first add the map or list above it")
    return None
