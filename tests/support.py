"""Running the real command in this process."""

import contextlib
import io
import json
import textwrap
from pathlib import Path
from typing import NamedTuple

import pytest

from gitops_accel.cli.main import main
from gitops_accel.source.parser import parse

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "fixtures"
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the reference data in ../shared")


class Result(NamedTuple):
    code: int
    out: str
    err: str


def run(*arguments, cwd=None):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.chdir(cwd or "."), contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
    return Result(code, out.getvalue(), err.getvalue())


def write(folder, files):
    """Texts are dedented and lose their first line break, so line 1 is the first line with text."""
    for name, text in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).removeprefix("\n"), encoding="utf-8")


def report(folder, files, *flags, spec=None, nodes=None):
    """The JSON report on `files`: one text, saved as input.yaml, or texts by name. A spec is a valid input too."""
    files = {"input.yaml": files} if isinstance(files, str) else files
    write(folder, files)
    for flag, name, text in (("--spec", "cluster.yaml", spec), ("--nodes", "nodes.yaml", nodes)):
        if text:
            write(folder, {name: text})
            flags += (flag, name)
    inputs = [name for name in files if name.endswith((".yaml", ".yml", ".json"))]
    result = run("validate", *inputs, *flags, "--format", "json", cwd=folder)
    assert result.code in (0, 1), result.err
    return json.loads(result.out)


def findings(folder, files, *flags, **model):
    found = report(folder, files, *flags, **model)["findings"]
    assert [item["message"] for item in found if item["rule"] == "internal-error"] == []
    return found


def places(found):
    return [(item["rule"], item["severity"], item["line"], item["column"]) for item in found]


def generate(folder, spec, *flags):
    """The folder that a spec's text compiles to."""
    write(folder, {"cluster.yaml": spec})
    result = run("generate", "cluster.yaml", "-o", "out", *flags, cwd=folder)
    assert result.code == 0, result.out + result.err
    return Path(folder, "out")


def plan(folder, spec):
    """The pools of a spec's text, by name."""
    write(folder, {"cluster.yaml": spec})
    result = run("plan", "--spec", "cluster.yaml", "--format", "json", cwd=folder)
    assert result.code == 0, result.out + result.err
    return {pool["name"]: pool for pool in json.loads(result.out)["pools"]}


def load(path):
    parsed = parse(Path(path).read_text(encoding="utf-8"))
    assert parsed.failure is None, parsed.failure
    return [document for document in parsed.documents if document is not None]


def objects(tree, kind=None):
    """The objects in a generated tree."""
    documents = [document for path in sorted(Path(tree).rglob("*.yaml")) for document in load(path)]
    return [item for item in documents if "kind" in item and "metadata" in item and kind in (None, item["kind"])]
