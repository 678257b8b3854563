"""The files that changed files need beside them, picked by a text search."""

import os
import re
from collections.abc import Callable, Sequence

from gitops_accel.source.discovery import SUFFIXES, git_output, git_root
from gitops_accel.source.document import Source, Unreadable, read_file

_NAME = re.compile(r"^ {2}name: *[\"']?([\w.-]+)", re.MULTILINE)
_REFERENCE = re.compile(r"(?:[nN]ame|[qQ]ueue): *[\"']?([\w.-]+)")
_GROUP = re.compile(r"^apiVersion: *[\"']?([\w.-]+)/", re.MULTILINE)
_DEVICE = re.compile(r"\w\.\w+/[\w.-]*(?:[gnxt]pu|mig-)")
_OPERATOR = re.compile(r"chart: *[\"']?[\w-]*(?:gpu-operator|device-plugin)")
_KUSTOMIZATIONS = ("kustomization.yaml", "kustomization.yml")


def related_sources(changed: Sequence[Source], excluded: Callable[[str], bool]) -> list[Source]:
    """Kustomizations that lead to the files, and the CRDs, ConfigMaps, queues and operators that they use."""
    root = git_root(".")
    paths = {os.path.abspath(source.path) for source in changed}
    if root is None or not paths or not all(path.startswith(root + os.sep) for path in paths):
        return []
    texts = {}
    for name in git_output(root, "ls-files", "-z").split("\0"):
        path = os.path.join(root, name)
        if name.endswith(SUFFIXES) and path not in paths and os.path.isfile(path) and not excluded(path):
            texts[path] = _text(path)
    written = "\n".join(map(_text, paths))
    references, groups = set(_REFERENCE.findall(written)), set(_GROUP.findall(written))
    wants_devices = _DEVICE.search(written)
    picked = _kustomizations_over(paths, texts)
    for path, text in texts.items():
        if "kind: CustomResourceDefinition" in text:
            needed = any(f"group: {group}\n" in text for group in groups)
        elif "kind: ConfigMap\n" in text or "Queue\n" in text:
            needed = not references.isdisjoint(_NAME.findall(text))
        else:
            needed = bool(wants_devices and _OPERATOR.search(text))
        if needed:
            picked.add(path)
    sources = []
    for path in sorted(picked):
        try:
            sources.append(read_file(os.path.relpath(path)))
        except Unreadable:
            continue
    return sources


def _kustomizations_over(paths: set[str], texts: dict[str, str]) -> set[str]:
    users: dict[str, list[str]] = {}
    for path, text in texts.items():
        if os.path.basename(path) in _KUSTOMIZATIONS:
            for word in re.findall(r"[\w./-]+", text):
                users.setdefault(os.path.normpath(os.path.join(os.path.dirname(path), word)), []).append(path)
    found: set[str] = set()
    pending = list(paths)
    while pending:
        path = pending.pop()
        listed_as = os.path.dirname(path) if os.path.basename(path) in _KUSTOMIZATIONS else path
        fresh = set(users.get(listed_as, ())) - found
        found |= fresh
        pending += fresh
    return found


def _text(path: str) -> str:
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            return file.read()
    except OSError:
        return ""
