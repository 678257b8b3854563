"""Running kustomize on a unit's temporary copy, and tracing what it builds back to the user's files."""

import json
import os
import shutil
import subprocess
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, cached_property, lru_cache
from typing import Any

from gitops_accel.core.field import Field
from gitops_accel.core.finding import Unchecked
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.progress import during
from gitops_accel.source.parallel import OWN_THREADS, cores
from gitops_accel.source.parser import parse
from gitops_accel.source.repository.blame import as_built
from gitops_accel.source.repository.copying import TAG, Copy, Folder
from gitops_accel.source.repository.failures import cause_of
from gitops_accel.source.repository.generators import UNREAD

_TIMEOUT_SECONDS = 60
# Some builds of kubectl first ask the current cluster for its version. This leaves them none to ask.
_NO_CLUSTER = "apiVersion: v1\nkind: Config\ncurrent-context: none\n"
# The names and texts of a folder's files.
Texts = tuple[tuple[str, str], ...]


def find_tool() -> list[str] | None:
    for name, verb in (("kustomize", "build"), ("kubectl", "kustomize")):
        if path := shutil.which(name):
            return [os.path.abspath(path), verb]
    return None


@cache
def _workers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(min(cores(), 8), thread_name_prefix=OWN_THREADS)


def cancel_builds() -> None:
    """Python would run every queued build before it exits."""
    _workers().shutdown(wait=False, cancel_futures=True)
    _workers.cache_clear()
    _started.cache_clear()


@lru_cache(maxsize=256)
def _started(command: tuple[str, ...], folders: tuple[Texts, ...]) -> Future[subprocess.CompletedProcess[str]]:
    """The hook checks before and after a change, and `--fix` in passes. Most builds are the same each time."""
    return _workers().submit(_run, command, folders)


if hasattr(os, "register_at_fork"):
    # A forked process has none of the threads, and would wait for them for ever.
    os.register_at_fork(after_in_child=_workers.cache_clear)
    os.register_at_fork(after_in_child=_started.cache_clear)


def _as_texts(folder: Folder) -> Texts:
    return tuple(
        (name, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
        for name, value in folder.items()
    )


def _run(command: tuple[str, ...], folders: tuple[Texts, ...]) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as top:
        for number, files in enumerate([*folders, (("kubeconfig", _NO_CLUSTER),)]):
            os.mkdir(folder := os.path.join(top, str(number)))
            for name, text in files:
                with open(os.path.join(folder, name), "w", encoding="utf-8", newline="") as file:
                    file.write(text)
        # A build is short, so collecting garbage less often saves much of its time.
        settings = {"KUBECONFIG": os.path.join(folder, "kubeconfig"), "KUBERC": "off", "GOGC": "400"}
        return subprocess.run(
            [*command, os.path.join(top, str(len(folders) - 1))],
            cwd=top,
            env={**os.environ, **settings},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=_TIMEOUT_SECONDS,
        )


class Build:
    """It starts at once, in the background. `at` is where a failure with no known cause is listed."""

    def __init__(self, command: list[str], copy: Copy, at: Field) -> None:
        self.copy = copy
        self._at = at
        self._running: Future[subprocess.CompletedProcess[str]] = Future()
        try:
            self._running = _started(tuple(command), tuple(map(_as_texts, copy.folders)))
        except (ValueError, TypeError) as problem:
            self._running.set_exception(problem)

    @cached_property
    def objects(self) -> list[KubeObject] | None:
        """None if the build failed."""
        copy, inventory = self.copy, self.copy.inventory
        inventory.unchecked += copy.left_out
        reason = "kustomize could not build what is at hand: its files are checked as written"
        try:
            with during("building with kustomize"):
                done = self._running.result()
        except (OSError, ValueError, TypeError, subprocess.TimeoutExpired) as problem:
            reason = f"kustomize could not be run: {type(problem).__name__}"
        else:
            if not done.returncode:
                output = parse(done.stdout)
                built = [self._traced(value) for value in output.documents if value]
                if all(built) and not output.failures:
                    inventory.checked_as_built |= copy.paths
                    return list(filter(None, built))
            elif not copy.left_out and (cause := cause_of(done.stderr, copy)):
                inventory.findings.append(cause)
                return None
        inventory.unchecked.append(Unchecked(self._at.span().path, reason))
        return None

    def _place_of(self, value: Any) -> int | None:
        """A patch that replaces all annotations takes the tag with it."""
        built, bases = self._at.derive(value), self.copy.bases
        tag = str(built.at("metadata.annotations").mapping.pop(TAG, ""))
        if tag.isdecimal() and int(tag) < len(bases):
            return int(tag)
        kind, name = built["kind"].text, built.at("metadata.name").text or ""
        alike = [place for place, base in enumerate(bases) if base.kind == kind and base.name in name]
        return max(alike, key=lambda place: len(bases[place].name), default=None)

    def _traced(self, value: Any) -> KubeObject | None:
        if (place := self._place_of(value)) is None:
            return None
        base, metadata = self.copy.bases[place], value["metadata"]
        if not metadata.get("annotations"):
            metadata.pop("annotations", None)
        written = base.root.at("metadata.annotations")
        if written.present and not written.mapping and (written.value or "annotations" not in metadata):
            metadata["annotations"] = written.value
        if base.kind == "Secret" and place in self.copy.generated:
            value["stringData"] = dict.fromkeys(value.pop("data", None) or (), UNREAD)
        if value == base.root.value:
            return base
        edits = [edit.written for edit in self.copy.edits if place in edit.reach and edit.kind in (None, base.kind)]
        # The last is tried first, so a patch that bears the object's name wins.
        edits.sort(key=lambda edit: edit.at("metadata.name").text == base.name)
        built = as_built(base, value, edits)
        built = built._replace(api_version=built.root["apiVersion"].text or "", kind=built.root["kind"].text or "")
        if built.name != base.name:
            self.copy.inventory.written_names[built.name] = base.name
        return built
