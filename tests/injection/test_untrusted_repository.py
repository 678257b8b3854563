"""Checking a repository runs none of its code, reaches no server, and writes nowhere else."""

import json
import os
import socket
import subprocess
import threading

import pytest

from tests.e2e.programs import find_program
from tests.support import run, write

SPEC = "gitopsAccel: v1\nname: lab\ndelivery: {tool: helm}\npools: {cpu: {nodes: 1}}\n"
MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"
CHART = "apiVersion: v2\nname: app\nversion: 1.0.0\n"
RELEASE = """
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: app, namespace: default}
    spec:
      interval: 5m
      releaseName: "%s"
      chart: {spec: {chart: ./chart, sourceRef: {kind: GitRepository, name: fleet}}}
      values: {size: 1}
"""


class Traps:
    """A program that leaves a mark, and a server on loopback that counts its callers."""

    def __init__(self, folder, server):
        self.repository, self.program, self.mark = folder / "repository", folder / "program", folder / "mark"
        self.repository.mkdir()
        self.program.write_text(f"#!/bin/sh\n: > {self.mark}\nexit 1\n")
        self.program.chmod(0o755)
        self.url, self.callers = f"http://127.0.0.1:{server.getsockname()[1]}", 0

    def listen(self, server):
        try:
            while True:
                connection, _ = server.accept()
                self.callers += 1
                connection.close()
        except OSError:
            pass

    def git(self, *arguments):
        command = ["git", "-c", "user.name=a", "-c", "user.email=a@example.com", *map(str, arguments)]
        return subprocess.run(command, cwd=self.repository, capture_output=True, text=True, check=True).stdout.strip()

    def commit(self, files):
        write(self.repository, files)
        for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "first"]):
            self.git(*arguments)

    def check(self, *arguments):
        result = run(*arguments, cwd=self.repository)
        assert (self.mark.exists(), self.callers) == (False, 0)
        assert "internal-error" not in result.out
        return result


@pytest.fixture
def traps(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        traps = Traps(tmp_path, server)
        threading.Thread(target=traps.listen, args=[server], daemon=True).start()
        yield traps
        server.shutdown(socket.SHUT_RDWR)


def put_on_path(name, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(find_program(name)) + os.pathsep + os.environ["PATH"])


def test_kustomize_gets_no_plugin_and_no_address(traps, monkeypatch):
    put_on_path("kustomize", monkeypatch)
    url, function = traps.url, json.dumps({"exec": {"path": str(traps.program)}})
    plugin = {"apiVersion": "a.io/v1", "kind": "P", "metadata": {"name": "p"}}
    plugin["metadata"]["annotations"] = {"config.kubernetes.io/function": function}
    builtin = {"apiVersion": "builtin", "metadata": {"name": "b"}}
    settings = {
        "namePrefix": "BUILT_",
        "resources": ["map.yaml", f"{url}/a.yaml", f"{url}/org/repo.git//base?ref=main"],
        "components": [f"{url}/org/repo.git//part"],
        "patches": [{"path": f"{url}/patch.yaml"}],
        "configMapGenerator": [{"name": "b", "files": [f"{url}/file"]}, {"name": "c", "envs": [f"{url}/env"]}],
        "helmCharts": [{"name": "app", "repo": url}],
        "openapi": {"path": f"{url}/schema.json"},
        "crds": [f"{url}/crd.json"],
        "configurations": [f"{url}/configuration.yaml"],
        "replacements": [{"path": f"{url}/replacement.yaml"}],
        "generators": ["plugin.yaml"],
        "validators": ["plugin.yaml"],
        "transformers": [
            "plugin.yaml",
            json.dumps(builtin | {"kind": "PatchTransformer", "path": f"{url}/patch.yaml"}, indent=1),
        ],
    }
    files = {"kustomization.yaml": json.dumps(settings), "map.yaml": MAP, "plugin.yaml": json.dumps(plugin)}
    write(traps.repository, files)
    assert "BUILT_a" in traps.check("validate", ".").out


def test_helm_renders_with_no_cluster_and_no_name_lookup(traps, monkeypatch):
    put_on_path("helm", monkeypatch)
    config = {
        "current-context": "a",
        "contexts": [{"name": "a", "context": {"cluster": "a"}}],
        "clusters": [{"name": "a", "cluster": {"server": traps.url}}],
    }
    write(traps.mark.parent, {"kubeconfig": json.dumps(config)})
    monkeypatch.setenv("KUBECONFIG", str(traps.mark.parent / "kubeconfig"))
    template = '{{ fail (printf "saw(%v,%s)" (len (lookup "v1" "Secret" "" "")) (getHostByName "localhost")) }}'
    files = {"chart/Chart.yaml": CHART, "chart/templates/a.yaml": template, "release.yaml": RELEASE % "app"}
    write(traps.repository, files)
    assert "saw(0,)" in traps.check("validate", ".").out


def test_helm_fetches_no_dependency_and_takes_no_option_from_a_release(traps, monkeypatch):
    put_on_path("helm", monkeypatch)
    needs = f"dependencies: [{{name: other, version: 1.0.0, repository: '{traps.url}'}}]\n"
    for name, chart in (("--dependency-update", needs), ("app", needs), (f"--post-renderer={traps.program}", "")):
        files = {"chart/Chart.yaml": CHART + chart, "chart/templates/a.yaml": MAP, "release.yaml": RELEASE % name}
        write(traps.repository, files)
        assert "was not rendered" in traps.check("validate", ".", "--format", "json").out


@pytest.mark.parametrize(
    "schema",
    [
        '{"$ref": "URL/a.json"}',
        '{"$schema": "URL/meta.json", "required": ["a"]}',
        '{"$id": "URL/a.json", "properties": {"size": {"$id": "URL/b.json", "$ref": "#/definitions/a"}},'
        ' "definitions": {"a": {"type": "string"}}}',
        '{"properties": {"size": {"$schema": "URL/meta.json", "type": "string"}}}',
        '{"properties": {"size": {"$schema": "https://json-schema.org/draft/2020-12/schema",'
        ' "$dynamicRef": "URL/a.json"}}, "required": ["a"]}',
    ],
)
def test_a_charts_schema_is_never_fetched(traps, monkeypatch, schema):
    put_on_path("helm", monkeypatch)
    files = {"chart/Chart.yaml": CHART, "chart/templates/a.yaml": MAP, "release.yaml": RELEASE % "app"}
    write(traps.repository, files | {"chart/values.schema.json": schema.replace("URL", traps.url)})
    assert traps.check("validate", ".").code in (0, 1)


def test_git_runs_no_program_that_its_config_names(traps):
    kustomization = "resources: [a.yaml, gone.yaml]\n"
    files = {"a.yaml": MAP, "kustomization.yaml": kustomization, ".gitattributes": "* filter=a=b diff=a"}
    traps.commit(files | {"cluster.yaml": SPEC})
    # An index older than its files makes Git compare their content, through the filter.
    os.utime(traps.repository / ".git/index", (1, 1))
    for key in ("core.fsmonitor", "core.pager", "filter.a=b.clean", "filter.a=b.process", "diff.a.textconv"):
        traps.git("config", key, traps.program)
    traps.git("config", "filter.a=b.required", "true")
    for hook in ("post-index-change", "reference-transaction"):
        (traps.repository / ".git/hooks").mkdir(exist_ok=True)
        (traps.repository / ".git/hooks" / hook).symlink_to(traps.program)
    assert "gone.yaml" in traps.check("validate", ".").out
    assert traps.check("validate", "--changed", "a.yaml").code in (0, 1)
    assert traps.check("diff", ":cluster.yaml", "HEAD:cluster.yaml").code == 0
    assert traps.check("init", "gaudi", "-o", "new.yaml").code == 0


def test_git_fetches_no_missing_object(traps):
    traps.commit({"cluster.yaml": SPEC, "a.yaml": MAP})
    for name in ("cluster.yaml", "a.yaml"):
        blob = traps.git("rev-parse", f"HEAD:{name}")
        (traps.repository / ".git/objects" / blob[:2] / blob[2:]).unlink()
    traps.git("config", "remote.origin.url", f"{traps.url}/fleet.git")
    traps.git("config", "remote.origin.promisor", "true")
    traps.git("config", "protocol.http.allow", "always")
    write(traps.repository, {"a.yaml": MAP + "data: {}\n"})
    assert traps.check("validate", "--changed", "a.yaml").code == 0
    assert traps.check("diff", "HEAD:cluster.yaml", "cluster.yaml").code == 2


def test_a_revision_is_never_an_option(traps):
    traps.commit({"cluster.yaml": SPEC})
    result = traps.check("diff", "--", "--textconv:cluster.yaml", "cluster.yaml")
    assert (result.code, "a Git revision cannot start with '-'" in result.err) == (2, True)


@pytest.mark.parametrize("path", ["../outside", "OUTSIDE", "link/tree", ".git/hooks", "a/../.GIT"])
def test_a_config_writes_only_in_its_repository(traps, path):
    outside = traps.repository.parent / "outside"
    outside.mkdir()
    (traps.repository / "link").symlink_to(outside)
    (traps.repository / ".git").mkdir()
    path = path.replace("OUTSIDE", str(outside))
    for config, command in (
        (f"clusters: {{lab: {{spec: cluster.yaml, output: {path}}}}}", ["generate"]),
        (f"baseline: {path}/known.json", ["validate", "--write-baseline"]),
    ):
        write(traps.repository, {"cluster.yaml": SPEC, ".gitops-accel.yaml": config})
        before = sorted(traps.repository.parent.rglob("*"))
        result = traps.check(*command)
        assert (result.code, "error[invalid-config]" in result.out) == (1, True)
        assert sorted(traps.repository.parent.rglob("*")) == before


def test_a_config_in_a_subfolder_may_write_anywhere_in_the_work_tree(traps):
    config = "clusters: {lab: {spec: cluster.yaml, output: ../clusters/lab}}"
    write(traps.repository, {".git/HEAD": "", "specs/cluster.yaml": SPEC, "specs/.gitops-accel.yaml": config})
    assert traps.check("generate", "--config", "specs/.gitops-accel.yaml").code == 0
    assert (traps.repository / "clusters/lab/README.md").exists()
