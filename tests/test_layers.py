"""The layout's rules: imports point one way, only cli prints, and `validate` starts without the slow libraries."""

import ast
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[1]
PACKAGE = CHECKOUT / "gitops_accel"
LAYERS = [
    "cluster", "core", "source", "spec", "hardware", "addons",
    "accelerators", "delivery", "rules", "pipeline", "live", "report", "api", "cli",
]  # fmt: skip
SLOW_LIBRARIES = {"jinja2", "jsonschema", "dataclasses"}
DEPLOYMENT = """\
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve}
spec:
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      containers:
        - name: main
          image: example.com/serve:1
          resources: {limits: {c600.graphcore.ai/ipu: 1}}
"""


@cache
def syntax_nodes(layer):
    """Its imports, and its calls."""
    paths = [path.relative_to(CHECKOUT) for path in sorted((PACKAGE / layer).rglob("*.py"))]
    nodes = ((path, node) for path in paths for node in ast.walk(ast.parse((CHECKOUT / path).read_text())))
    return [(path, node) for path, node in nodes if isinstance(node, ast.Import | ast.ImportFrom | ast.Call)]


def imported_names(path, node):
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        package = path.parts[: -node.level] if node.level else ()
        return [".".join(filter(None, (*package, node.module, alias.name))) for alias in node.names]
    return []


def test_every_folder_is_a_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_a_layer_imports_only_from_those_before_it(layer):
    later = tuple(f"gitops_accel.{name}." for name in LAYERS[LAYERS.index(layer) + 1 :])
    assert [
        f"{path}:{node.lineno} imports {name}"
        for path, node in syntax_nodes(layer)
        for name in imported_names(path, node)
        if f"{name}.".startswith(later)
    ] == []


def test_only_cli_prints_or_exits():
    assert [
        f"{path}:{node.lineno}"
        for layer in LAYERS[:-1]
        for path, node in syntax_nodes(layer)
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", getattr(node.func, "attr", None)) in ("print", "exit", "SystemExit")
    ] == []


@pytest.mark.parametrize("options", [[], ["--spec", "fixtures/specs/mixed.yaml"]], ids=["alone", "with-spec"])
def test_a_clean_validate_run_imports_no_slow_library(options, tmp_path):
    manifest = tmp_path / "serve.yaml"
    manifest.write_text(DEPLOYMENT)
    program = Path(sys.executable).with_name("gitops-accel")
    command = [sys.executable, "-X", "importtime", program, "validate", manifest, *options]
    result = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr[-2000:]
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "gitops_accel.source.parser" in imported
    assert imported & SLOW_LIBRARIES == set()
