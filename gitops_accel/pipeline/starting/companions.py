"""The files beside a spec: the editor's schema, the config, the pre-commit hooks and a CI job."""

import codecs
import json
import os
import re
from collections.abc import Collection
from functools import cache
from importlib import metadata

from gitops_accel.core.field import Field
from gitops_accel.core.finding import InputError
from gitops_accel.pipeline import registry
from gitops_accel.pipeline.starting.checkout import Checkout, clone_url
from gitops_accel.pipeline.starting.new_files import NewFile, bytes_of
from gitops_accel.source.document import Source
from gitops_accel.source.insertion import with_entries
from gitops_accel.spec.config import CONFIG_NAME, refuse_later_format
from gitops_accel.spec.writing import yaml_text

# Hidden, so that `validate` passes over it.
SCHEMA = ".gitops-accel/spec.schema.json"
SCHEMA_LINE = f"# yaml-language-server: $schema={SCHEMA}\n"
SOURCE_VARIABLE = "GITOPS_ACCEL_SOURCE"
_HOOKS = {
    "gitops-accel-validate": """\
    - id: gitops-accel-validate
      name: gitops-accel validate
      entry: gitops-accel validate --changed
      language: system
      types_or: [yaml, json]
      require_serial: true
      always_run: true
""",
    "gitops-accel-generate-check": """\
    - id: gitops-accel-generate-check
      name: gitops-accel generate --check
      entry: gitops-accel generate --check
      language: system
      pass_filenames: false
      always_run: true
""",
}
_INSTALL = f'python -I -m pip install "${{{SOURCE_VARIABLE}:?set this CI variable to the pip address of gitops-accel}}"'
_GITHUB = """\
name: gitops-accel
on:
  pull_request:
  push:
    branches: [{branch}]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install gitops-accel
        env:
          {variable}: {source}
        run: {install}
      - run: gitops-accel validate --format github
      - run: gitops-accel generate --check
"""
_GITLAB = """\
gitops-accel:
{settings}  image: python:3.11
  before_script:
    - {install}
  script:
    - gitops-accel validate --report gitlab=gl-code-quality-report.json
    - gitops-accel generate --check
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
"""


def schema_file(spec: str, refresh: bool = False) -> NewFile:
    path = os.path.join(os.path.dirname(spec), SCHEMA)
    old = bytes_of(path)
    return NewFile(path, _schema() if refresh or old is None else old, old)


@cache
def _schema() -> bytes:
    return f"{json.dumps(registry.spec_schema(), indent=2)}\n".encode()


def companions(wanted: Collection[str], spec: str, tree: str, checkout: Checkout, said: list[str]) -> list[NewFile]:
    """The hooks and the jobs take their arguments from the config, so each brings it. `tree` is from the root."""
    makers = {"pre-commit": _hooks, "github": _github, "gitlab": _gitlab}
    files = [make(checkout) for name, make in makers.items() if name in wanted]
    if {"github", "gitlab"} & {*wanted} and not installed_from():
        said.append(f"the CI job installs gitops-accel from its variable {SOURCE_VARIABLE}: set that to a pip address")
    return [_config(spec, tree, checkout, said), *files] if wanted else []


def installed_from() -> str | None:
    """This very commit as a pip address, if pip took it from a Git server."""
    try:
        origin = json.loads(metadata.distribution("gitops-accel").read_text("direct_url.json") or "")
        url, commit = clone_url(origin["url"]), origin["vcs_info"]["commit_id"]
        is_plain = url and re.fullmatch("[0-9a-f]{40,64}", commit) and "subdirectory" not in origin
    except (metadata.PackageNotFoundError, ValueError, KeyError, TypeError):
        return None
    return f"git+{url}@{commit}" if is_plain else None


class _Existing:
    """A YAML file in the root that may be there already."""

    def __init__(self, checkout: Checkout, name: str) -> None:
        self.path = os.path.relpath(os.path.join(checkout.root, name))
        self.old = bytes_of(self.path)
        marks = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
        self.encoding = marks.get((self.old or b"")[:2], "utf-8")
        try:
            text = (self.old or b"").decode(self.encoding)
        except UnicodeDecodeError as problem:
            raise InputError(f"{self.path} is not text; nothing was written") from problem
        self.text = text.removeprefix("\ufeff")
        self.mark = text[: len(text) - len(self.text)]
        source = Source(self.path, self.text)
        self.root: Field = (source.documents or Source(self.path, "{}").documents)[0]

    def kept(self) -> NewFile:
        return NewFile(self.path, self.old or b"", self.old)

    def adding(self, key: str | None, entries: str) -> NewFile:
        if (text := with_entries(self.text, key, entries)) is None:
            where = f" under `{key}`" if key else ""
            raise InputError(
                f"cannot add to {self.path}, so nothing was written; mend it, or put this{where}:\n{entries}"
            )
        return NewFile(self.path, (self.mark + text).encode(self.encoding), self.old)


def _config(spec: str, tree: str, checkout: Checkout, said: list[str]) -> NewFile:
    config, path = _Existing(checkout, CONFIG_NAME), os.path.relpath(spec, checkout.root).replace(os.sep, "/")
    refuse_later_format(config.root, config.path)
    clusters = config.root["clusters"]
    if any(os.path.normpath(entry["spec"].text or "") == os.path.normpath(path) for _, entry in clusters.entries()):
        return config.kept()
    if checkout.name in clusters.mapping:
        raise InputError(f"{config.path} has another cluster called {checkout.name}; give this one its own name")
    if clusters.mapping:
        said.append(f"add the folders with this cluster's workloads to its `paths` in {config.path}")
    else:
        said.append(f"the whole repository is checked against this cluster: narrow `paths` in {config.path}")
    paths = [re.sub(r"([*?[])", r"[\1]", path)] if clusters.mapping else ["."]
    return config.adding("clusters", yaml_text({checkout.name: {"paths": paths, "spec": path, "output": tree}}))


def _hooks(checkout: Checkout) -> NewFile:
    config = _Existing(checkout, ".pre-commit-config.yaml")
    present = {field.text for field in config.root.find("repos[].hooks[].id")}
    missing = "".join(text for name, text in _HOOKS.items() if name not in present)
    return config.adding("repos", f"- repo: local\n  hooks:\n{missing}") if missing else config.kept()


def _github(checkout: Checkout) -> NewFile:
    workflow, source = _Existing(checkout, ".github/workflows/gitops-accel.yaml"), installed_from()
    text = _GITHUB.format(
        # A + is special in a filter.
        branch=json.dumps((checkout.branch or "main").replace("+", "\\+")),
        variable=SOURCE_VARIABLE,
        source=json.dumps(source) if source else f"${{{{ vars.{SOURCE_VARIABLE} }}}}",
        install=_INSTALL,
    )
    return NewFile(workflow.path, text.encode(), None) if workflow.old is None else workflow.kept()


def _gitlab(checkout: Checkout) -> NewFile:
    pipeline, source = _Existing(checkout, ".gitlab-ci.yml"), installed_from()
    if "gitops-accel" in pipeline.root.mapping:
        return pipeline.kept()
    stages = [stage for stage in pipeline.root["stages"].texts if not stage.startswith(".")]
    settings = f"  stage: {json.dumps(stages[0])}\n" if stages and "test" not in stages else ""
    settings += f"  variables:\n    {SOURCE_VARIABLE}: {json.dumps(source)}\n" if source else ""
    return pipeline.adding(None, _GITLAB.format(settings=settings, install=_INSTALL))
