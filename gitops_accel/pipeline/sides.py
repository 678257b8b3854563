"""One side of a diff: a spec or a node list, in a file or in Git."""

import os
import subprocess
from collections.abc import Sequence
from typing import NamedTuple

from gitops_accel.core.finding import Finding, InputError
from gitops_accel.pipeline.model import Model, node_list_model
from gitops_accel.pipeline.record import RECORD_FILE, Record, parse_record, read_record
from gitops_accel.pipeline.spec_model import read_model
from gitops_accel.source.document import STDIN, Source, Unreadable, decode, read_file

_NODE_KINDS = ("List", "NodeList", "Node")


class Side(NamedTuple):
    name: str
    # None where it has errors.
    model: Model | None
    errors: list[Finding]
    notices: list[str]
    # A spec and its overlays; empty for a node list.
    sources: Sequence[Source] = ()


def load_side(name: str, overlays: Sequence[str] = (), own_overlays: Sequence[str] = ()) -> Side:
    """`overlays` are files that both sides have, so a side in Git reads them at its own revision."""
    source = _read(name)
    notices = []
    sources: list[Source] = []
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
        sources = [source, *layers, *map(_read, own_overlays)]
        model, findings = read_model(source, sources[1:])
    return Side(name, model, [item for item in findings if item.severity == "error"], notices, sources)


def record_of(side: Side, tree: str | None) -> Record | None:
    """The record in `tree`, else at `delivery.path` in the current repository, at the side's own revision."""
    spec = side.model.spec if side.model else None
    if tree is None:
        if not (spec and spec.delivery.field["path"].present and (root := _repository_root())):
            return None
        tree = os.path.relpath(os.path.join(root, spec.delivery.path))
    path, revision = os.path.join(tree, RECORD_FILE), _revision(side.name)
    if revision is None:
        return read_record(tree) if os.path.exists(path) else None
    stored = _git("blob", name := f"{revision}:./{os.path.relpath(path)}")
    return None if stored.returncode else parse_record(stored.stdout, name)


def _repository_root() -> str | None:
    folder = os.getcwd()
    while not os.path.exists(os.path.join(folder, ".git")):
        if folder == (folder := os.path.dirname(folder)):
            return None
    return folder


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
