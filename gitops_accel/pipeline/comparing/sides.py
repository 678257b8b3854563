"""One side of a diff: a spec or a node list, in a file or in Git."""

import os
import subprocess
from collections.abc import Sequence
from typing import NamedTuple

from gitops_accel.core.finding import Finding, InputError
from gitops_accel.pipeline.compiling.record import RECORD_FILE, Record, parse_record, read_record
from gitops_accel.pipeline.modelling.held_model import delivered_to, with_record
from gitops_accel.pipeline.modelling.model import Model, node_list_model
from gitops_accel.pipeline.modelling.spec_model import read_model
from gitops_accel.source.discovery import git_root
from gitops_accel.source.document import STDIN, Source, Unreadable, decode, read_file
from gitops_accel.source.git import GIT, OFFLINE
from gitops_accel.spec.fleet import Member, output_of

_NODE_KINDS = ("List", "NodeList", "Node")


class Side(NamedTuple):
    name: str
    # None where it has errors.
    model: Model | None
    errors: list[Finding]
    notices: list[str]
    # A spec and its overlays; empty for a node list.
    sources: Sequence[Source] = ()
    # Its tree's, as `generate` would take it.
    record: Record = Record()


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


def with_records(
    old: Side, new: Side, tree: str | None, upgrade: bool, members: Sequence[Member] = ()
) -> tuple[Side, Side]:
    """Each side with its tree's record, and with the model that this gives. NEW inherits OLD's if it has none."""
    old_tree, new_tree = (tree or _tree_of(side, members) for side in (old, new))
    was, now = _record_in(old, old_tree), _record_in(new, new_tree)
    if not (was or now) and (tree or upgrade) and any(side.model and side.sources for side in (old, new)):
        raise InputError(f"found no {RECORD_FILE} in {tree or 'delivery.path'}; name the generated folder with --tree")
    if not (was or now) and new_tree and os.path.isdir(new_tree):
        new = new._replace(notices=[*new.notices, f"{new_tree} has no {RECORD_FILE}, so no version is held"])
    now = now or was or Record()
    return _holding(old, was or Record(), old_tree), _holding(new, now.upgraded() if upgrade else now, new_tree)


def _tree_of(side: Side, members: Sequence[Member]) -> str | None:
    if not (side.model and side.model.spec):
        return None
    spec, *overlays = (_in_work_tree(source.path) for source in side.sources)
    return output_of(members, spec, overlays) or delivered_to(side.model.spec, spec)


def _in_work_tree(name: str) -> str:
    if _revision(name) is None:
        return name
    path = name.partition(":")[2]
    return path if path.startswith(("./", "../")) else os.path.join(git_root(".") or ".", path)


def _record_in(side: Side, tree: str | None) -> Record | None:
    """At the side's own revision."""
    if tree is None or not side.sources:
        return None
    path, revision = os.path.join(tree, RECORD_FILE), _revision(side.name)
    if revision is None:
        return read_record(tree) if os.path.exists(path) else None
    stored = _git("blob", name := f"{revision}:./{os.path.relpath(path)}")
    return None if stored.returncode else parse_record(stored.stdout, name)


def _holding(side: Side, record: Record, tree: str | None) -> Side:
    if not (side.model and side.sources):
        return side
    model, findings = with_record(side.model, side.sources, record, tree or "")
    return side._replace(model=model, record=record, errors=[item for item in findings if item.severity == "error"])


def _revision(name: str) -> str | None:
    """None for a file. One that exists wins, whatever its name."""
    return None if name == STDIN or ":" not in name or os.path.lexists(name) else name.partition(":")[0]


def _read(name: str) -> Source:
    return read_file(name) if _revision(name) is None else _from_git(name)


def _git(mode: str, name: str) -> "subprocess.CompletedProcess[bytes]":
    if name.startswith("-"):
        raise Unreadable(name, "a Git revision cannot start with '-'")
    try:
        command = [*GIT, "cat-file", mode, name]
        return subprocess.run(command, env=os.environ | OFFLINE, stdin=subprocess.DEVNULL, capture_output=True)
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
