"""One side of a diff: a spec or a node list, in a file or in Git."""

import os
import subprocess
from collections.abc import Sequence
from typing import NamedTuple

from gitops_accel.core.finding import Finding, InputError
from gitops_accel.pipeline.model import Model, node_list_model
from gitops_accel.pipeline.spec_model import read_model
from gitops_accel.source.document import STDIN, Source, Unreadable, decode, read_file

_NODE_KINDS = ("List", "NodeList", "Node")


class Side(NamedTuple):
    name: str
    # None where it has errors.
    model: Model | None
    errors: list[Finding]
    notices: list[str]


def load_side(name: str, overlays: Sequence[str] = (), own_overlays: Sequence[str] = ()) -> Side:
    """`overlays` are files that both sides have, so a side in Git reads them at its own revision."""
    source = _read(name)
    notices = []
    if any(document["kind"].text in _NODE_KINDS for document in source.documents):
        if own_overlays:
            raise InputError(f"{name} is a node list, which takes no overlay")
        model, findings = node_list_model(source)
    else:
        layers = []
        revision = _revision(name)
        for path in overlays:
            if revision is None or _revision(path) is not None:
                layers.append(_read(path))
            elif _git("-e", stored := f"{revision}:./{os.path.relpath(path)}").returncode == 0:
                layers.append(_from_git(stored))
            elif os.path.exists(path):
                notices.append(f"{name} is read without the overlay {path}, which that revision does not have")
            else:
                raise Unreadable(path, f"it is neither a file nor in {revision or 'the index'}")
        model, findings = read_model(source, [*layers, *map(_read, own_overlays)])
    return Side(name, model, [item for item in findings if item.severity == "error"], notices)


def _revision(name: str) -> str | None:
    """None for a file. One that exists wins, whatever its name."""
    return None if name == STDIN or ":" not in name or os.path.lexists(name) else name.partition(":")[0]


def _read(name: str) -> Source:
    return read_file(name) if _revision(name) is None else _from_git(name)


def _git(mode: str, name: str) -> "subprocess.CompletedProcess[bytes]":
    if name.startswith("-"):
        raise Unreadable(name, "a Git revision cannot start with '-'")
    try:
        return subprocess.run(["git", "cat-file", mode, name], stdin=subprocess.DEVNULL, capture_output=True)
    except OSError as problem:
        raise Unreadable(name, f"it is not a file, and git cannot be run: {problem.strerror}") from problem


def _from_git(name: str) -> Source:
    result = _git("blob", name)
    if result.returncode:
        if _git("-t", name).stdout.strip() == b"tree":
            raise Unreadable(name, "it is a folder; name the file in it")
        said = " ".join(result.stderr.decode(errors="replace").split()).removeprefix("fatal: ")
        raise Unreadable(name, f"it is not a file, and git says: {said}")
    try:
        return Source(name, decode(result.stdout))
    except UnicodeDecodeError as problem:
        raise Unreadable(name, "it is not UTF-8 text") from problem
