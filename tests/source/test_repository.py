import http.server
import json
import re
import shutil
import subprocess
import threading

import pytest

from gitops_accel.source.discovery import read_paths
from gitops_accel.source.inventory import Inventory
from gitops_accel.source.repository.scopes import scopes_of
from tests.source.test_building import BASE, POD, needs_tool
from tests.support import findings, report, write

OVER = "resources: [../base]\n"
BAD = "apiVersion: v1\nkind: Pod\nmetadata: {name: a, namespace: a}\nspec:\n  hostNetwork: maybe\n"
UNNAMED_BASE = {
    **BASE,
    "base/pod.yaml": POD.replace("{name: a, image", "{image"),
    "prod/kustomization.yaml": OVER + "patches: [{target: {kind: Pod}, path: j.yaml}]",
    "prod/j.yaml": "- {op: add, path: /spec/containers/0/name, value: a}",
}


@pytest.fixture
def no_tools(monkeypatch):
    monkeypatch.setenv("PATH", "")


def flux(name, path, source="{kind: GitRepository, name: flux-system}", more=""):
    return (
        f"apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {{name: {name}, namespace: f}}\n"
        f"spec:\n  interval: 1m\n  prune: true\n  path: {path}\n  sourceRef: {source}\n{more}"
    )


def application(path, more=""):
    return (
        "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: app, namespace: argocd}\nspec:\n"
        "  project: default\n  destination: {name: in-cluster, namespace: team}\n"
        f"  source:\n    repoURL: https://example.org/fleet\n    path: {path}\n{more}"
    )


def spots(folder, files, rules=("wrong-type", "missing-field", "invalid-value", "kustomize-")):
    found = (item for item in findings(folder, files) if item["rule"].startswith(rules))
    return [(item["rule"], item["path"], item["line"], item["column"]) for item in found]


def scopes(folder, files):
    write(folder, files)
    return scopes_of(Inventory(read_paths([str(folder)])[0]))


def units(folder, files):
    """By the owner's name, or the folder's."""
    found = (unit for scope in scopes(folder, files) for unit in scope.units)
    return {unit.owner.name if unit.owner else unit.folder.rpartition("/")[2]: unit for unit in found}


def names(unit):
    return sorted((item.kind, item.namespace, item.name) for item in unit.objects)


@needs_tool
@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("patches: [{path: p.yaml}]", ("prod/p.yaml", 5, 16)),
        ("patchesStrategicMerge: [p.yaml]", ("prod/p.yaml", 5, 16)),
        ("patchesJson6902: [{path: j.yaml, target: {version: v1, kind: Pod, name: a}}]", ("prod/j.yaml", 1, 45)),
        ("patches:\n- patch: |\n" + re.sub("(?m)^(?=.)", "    ", BAD), ("prod/kustomization.yaml", 8, 20)),
        ("transformers: [t.yaml]", ("prod/j.yaml", 1, 45)),
    ],
)
def test_each_form_of_patch_is_blamed(tmp_path, text, place):
    others = {
        "p.yaml": BAD,
        "j.yaml": "- {op: add, path: /spec/hostNetwork, value: maybe}\n",
        "t.yaml": "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: t},"
        " path: j.yaml, target: {kind: Pod}}",
    }
    used = {f"prod/{name}": body for name, body in others.items() if name in text or name == "j.yaml"}
    assert spots(tmp_path, {**BASE, "prod/kustomization.yaml": OVER + text, **used}) == [("wrong-type", *place)]


@needs_tool
@pytest.mark.parametrize(
    ("text", "line", "column"),
    [
        (OVER + "patches:\n- target: {kind: Pod}\n  patch: |\n    - {op: replace, path: /spec/a/b, value: 1}", 5, 27),
        (OVER + "patches:\n- target: {kind: Pod}\n  patch: |\n    - {op: add, path: /spec/a/b, value: 1}", 5, 23),
        (OVER + "patches:\n- target: {kind: Pod}\n  patch: |\n    - {op: remove, path: /spec/a}", 5, 26),
        ("resources:\n- ../base\n- again.yaml", 3, 3),
    ],
)
def test_a_failed_build_points_at_its_cause(tmp_path, text, line, column):
    files = {**BASE, "prod/kustomization.yaml": text, "prod/again.yaml": POD}
    assert spots(tmp_path, files) == [("kustomize-build", "prod/kustomization.yaml", line, column)]


@needs_tool
def test_a_base_is_judged_as_each_overlay_builds_it(tmp_path):
    files = UNNAMED_BASE
    assert spots(tmp_path, files) == []
    assert [spot[:3] for spot in spots(tmp_path, {**files, "test/kustomization.yaml": OVER})] == [
        ("missing-field", "base/pod.yaml", 5)
    ]


def test_with_no_tool_an_overlay_may_complete_a_base(tmp_path, no_tools):
    result = report(tmp_path, UNNAMED_BASE)
    assert result["findings"] == []
    assert "an overlay completes" in json.dumps(result["unchecked"])


@needs_tool
def test_a_fault_that_overlays_share_appears_once(tmp_path):
    deployment = (
        "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec:\n  selector: {matchLabels: {a: b}}\n"
        "  template:\n    metadata: {labels: {a: b}}\n    spec:\n      containers:\n"
        "      - {name: a, image: 'a:1', resources: {limits: {nvidia.com/gpu: 0.5}}}\n"
    )
    files = {**BASE, "base/pod.yaml": deployment}
    files |= {f"{name}/kustomization.yaml": f"{OVER}namePrefix: {name}-\nnamespace: {name}" for name in ("x", "y")}
    assert [(item["path"], item["line"]) for item in findings(tmp_path, files)] == [("base/pod.yaml", 10)]


@needs_tool
def test_generators_give_hashed_names_and_no_secret(tmp_path):
    text = "secretGenerator: [{name: s, literals: [word=hunter2], envs: [e.env]}]\n"
    text += "configMapGenerator: [{name: c, files: [key=data.txt]}]\n"
    unit = units(tmp_path, {"a/kustomization.yaml": text, "a/e.env": "pin=hunter3\n", "a/data.txt": "one\ntwo\n"})["a"]
    config_map, secret = sorted(unit.objects, key=lambda item: item.kind)
    assert unit.complete
    assert re.fullmatch(r"c-\w{10} s-\w{10}", f"{config_map.name} {secret.name}")
    assert config_map.root.at("data.key").slice_span(5, 7)[1:3] == (2, 2)
    assert config_map.root.at("data.key").span().path.endswith("a/data.txt")
    assert secret.root["stringData"].mapping.keys() == {"word", "pin"}
    assert not re.search("hunter|aHVudGVy", str(secret.root.value))


@needs_tool
def test_transformers_configurations_variables_and_replacements_apply(tmp_path):
    files = {
        "a/kustomization.yaml": """
        resources: [pod.yaml, thing.yaml]
        namePrefix: p-
        transformers: [labels.yaml]
        configurations: [references.yaml]
        replacements: [{path: copy.yaml}]
        vars: [{name: POD, objref: {apiVersion: v1, kind: Pod, name: a}}]
        """,
        "a/pod.yaml": POD.replace("image:", "args: [$(POD)], image:"),
        "a/thing.yaml": "{apiVersion: x.io/v1, kind: Thing, metadata: {name: t, namespace: a}, pod: a, image: x}",
        "a/labels.yaml": "{apiVersion: builtin, kind: LabelTransformer, metadata: {name: l}, labels: {k: v},"
        " fieldSpecs: [{path: metadata/labels, create: true}]}",
        "a/references.yaml": "nameReference: [{kind: Pod, fieldSpecs: [{kind: Thing, path: pod}]}]",
        "a/copy.yaml": "source: {kind: Pod, fieldPath: spec.containers.0.image}\n"
        "targets: [{select: {kind: Thing}, fieldPaths: [image]}]",
    }
    unit = units(tmp_path, files)["a"]
    pod, thing = (item.root for item in sorted(unit.objects, key=lambda item: item.kind))
    assert unit.complete
    assert pod.find("spec.containers[].args[]")[0].text == "p-a"
    assert (thing["pod"].text, thing["image"].text, thing.at("metadata.labels.k").text) == ("p-a", "a:1", "v")


@needs_tool
def test_a_build_fetches_nothing_runs_nothing_and_writes_nothing(tmp_path):
    asked = []

    class Recorder(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with http.server.HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/a.yaml"
        text = f"""
        namePrefix: p-
        resources: [pod.yaml, "{url}"]
        components: ["{url}"]
        patches: [{{path: "{url}"}}]
        replacements: [{{path: "{url}"}}]
        configurations: ["{url}"]
        crds: ["{url}"]
        openapi: {{path: "{url}"}}
        configMapGenerator: [{{name: c, files: ["{url}"]}}]
        secretGenerator: [{{name: s, envs: ["{url}"]}}]
        generators: [plugin.yaml]
        transformers: [plugin.yaml, builtin.yaml, "{url}"]
        """
        function = "{config.kubernetes.io/function: 'exec: {path: ./plugin}'}"
        files = {
            "a/kustomization.yaml": text,
            "a/pod.yaml": POD,
            "a/plugin": f"#!/bin/sh\ntouch {tmp_path}/ran\n",
            "a/plugin.yaml": f"{{apiVersion: x.io/v1, kind: P, metadata: {{name: p, annotations: {function}}}}}",
            "a/builtin.yaml": f"{{apiVersion: builtin, kind: PatchTransformer, metadata: {{name: p}}, path: '{url}'}}",
        }
        write(tmp_path, files)
        (tmp_path / "a/plugin").chmod(0o755)
        before = sorted(tmp_path.rglob("*"))
        unit = units(tmp_path, files)["a"]
        server.shutdown()
    assert (asked, sorted(tmp_path.rglob("*"))) == ([], before)
    assert (names(unit), unit.complete) == ([("Pod", "a", "p-a")], False)


@needs_tool
def test_a_flux_patch_is_blamed_in_a_folder_with_no_kustomization(tmp_path):
    more = "  patches:\n  - target: {name: p-a}\n    patch: |\n      - {op: add, path: /spec/hostPID, value: maybe}\n"
    files = {
        "flux.yaml": flux("apps", "./apps", more=more),
        "apps/one/kustomization.yaml": "resources: [pod.yaml]\nnamePrefix: p-",
        "apps/one/pod.yaml": POD,
    }
    assert spots(tmp_path, files) == [("wrong-type", "flux.yaml", 12, 47)]
    assert units(tmp_path, files)["apps"].complete


def test_namespaces_and_common_metadata_need_no_tool(tmp_path, no_tools):
    files = {
        "flux.yaml": flux("apps", "./apps", more="  commonMetadata: {annotations: {k: 1}}\n"),
        "apps/kustomization.yaml": "resources: [pod.yaml, class.yaml]\nnamespace: Team",
        "apps/pod.yaml": POD,
        "apps/class.yaml": "{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: r}, handler: r}",
    }
    unit = units(tmp_path, files)["apps"]
    assert (names(unit), unit.complete) == ([("Pod", "Team", "a"), ("RuntimeClass", None, "r")], True)
    assert unit.objects[0].root.at("metadata.annotations.k").span()[1:3] == (9, 37)
    assert unit.objects[0].root.at("metadata.namespace").span()[1:3] == (2, 12)


@needs_tool
def test_an_application_sets_its_options_and_its_namespace(tmp_path):
    files = {**BASE, "base/pod.yaml": POD.replace(", namespace: a", "")}
    files["base/kustomization.yaml"] += "namePrefix: old-"
    files["app.yaml"] = application("base", "    kustomize:\n      namePrefix: new-\n      images: [a=b:2]\n")
    unit = units(tmp_path, files)["app"]
    assert names(unit) == [("Pod", "team", "new-a")]
    assert unit.objects[0].root.find("spec.containers[].image")[0].text == "b:2"


def test_only_argo_cd_restricts_loading(tmp_path, no_tools):
    files = {"pod.yaml": POD, "a/kustomization.yaml": "resources: [../pod.yaml]"}
    assert spots(tmp_path, {**files, "top/app.yaml": flux("a", "./a")}) == []
    files["top/app.yaml"] = application("a")
    assert spots(tmp_path, files) == [("kustomize-load-restriction", "a/kustomization.yaml", 1, 13)]
    options = "configs: {cm: {kustomize.buildOptions: --load-restrictor LoadRestrictionsNone}}"
    assert spots(tmp_path, {**files, "values.yaml": options}) == []


def test_variables_are_filled_in_before_children_are_found(tmp_path, no_tools):
    files = {
        "top/flux.yaml": flux("top", "./middle", more="  postBuild: {substituteFrom: [{kind: ConfigMap, name: v}]}\n"),
        "top/vars.yaml": flux("vars", "./vars"),
        "vars/v.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: v, namespace: f}, data: {env: prod}}",
        "middle/flux.yaml": flux("apps", "./${env}", more="  postBuild: {substitute: {env: other}}\n"),
        "prod/pod.yaml": POD.replace("image:", "args: ['$${env} ${env}'], image:"),
    }
    unit = units(tmp_path, files)["apps"]
    assert unit.objects[0].root.find("spec.containers[].args[]")[0].text == "${env} other"
    assert unit.unresolved == []


@pytest.mark.parametrize(("remote", "reach"), [("git@example.org:public.git", "elsewhere"), ("fork", "found")])
def test_a_second_repository_is_not_taken_for_this_one(tmp_path, remote, reach):
    files = {".git/config": f'[remote "origin"]\n\turl = {remote}\n', "apps/pod.yaml": POD}
    for name in ("public", "private"):
        files[f"top/{name}.yaml"] = flux(name, "./apps", f"{{kind: GitRepository, name: {name}}}") + (
            f"---\napiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository\nmetadata: {{name: {name}}}\n"
            f"spec: {{url: 'https://example.org/{name}'}}"
        )
    found = units(tmp_path, files)
    assert (found["public"].reach, found["private"].reach) == ("found", reach)


def test_each_cluster_follows_its_own_artifact_into_its_own_scope(tmp_path, no_tools):
    files = {}
    for name in ("staging", "production"):
        files[f"clusters/{name}/sync.yaml"] = flux("flux-system", f"./clusters/{name}")
        files[f"clusters/{name}/apps.yaml"] = flux("apps", "./own", "{kind: ExternalArtifact, name: apps}")
        files[f"clusters/{name}/artifacts.yaml"] = f"""
        apiVersion: source.extensions.fluxcd.io/v1beta1
        kind: ArtifactGenerator
        metadata: {{name: g}}
        spec:
          sources: [{{alias: git, kind: GitRepository, name: flux-system}}]
          artifacts: [{{name: apps, copy: [{{from: "@git/apps/{name}/**", to: "@artifact/own/"}}]}}]
        """
        files[f"apps/{name}/pod.yaml"] = POD.replace("a:1", f"a:{name}")
    images = [
        [field.text for item in scope.objects for field in item.root.find("spec.containers[].image")]
        for scope in scopes(tmp_path, files)
    ]
    assert sorted(images) == [[], ["a:production"], ["a:staging"]]


@pytest.mark.parametrize(
    ("generator", "name", "path"),
    [
        ("list: {elements: [{values: {app: one}}]}", "{{values.app}}", "apps/{{ values.app }}"),
        (
            "git: {repoURL: u, directories: [{path: apps/*}, {path: apps/two, exclude: true}]}",
            "{{path[1]}}",
            "{{path}}",
        ),
        (
            "git: {repoURL: u, directories: [{path: apps/o*}]}\n  goTemplate: true",
            "{{.path.basename}}",
            "{{.path.path}}",
        ),
        (
            "matrix: {generators: [list: {elements: [{top: apps, x: z}]},"
            " git: {repoURL: u, directories: [{path: '{{top}}/o*'}]}]}",
            "{{path.basename}}",
            "{{top}}/{{path.basename}}",
        ),
    ],
)
def test_an_application_set_deploys_its_folders(tmp_path, no_tools, generator, name, path):
    text = (
        f"apiVersion: argoproj.io/v1alpha1\nkind: ApplicationSet\nmetadata: {{name: s}}\nspec:\n  generators:\n"
        f"  - {generator}\n  template:\n    metadata: {{name: '{name}'}}\n    spec:\n"
        f"      destination: {{namespace: '{name}'}}\n      source: {{repoURL: u, path: '{path}'}}\n"
    )
    pod = POD.replace(", namespace: a", "")
    found = units(tmp_path, {"top/set.yaml": text, "apps/one/pod.yaml": pod, "apps/two/pod.yaml": pod})
    assert (sorted(found), names(found["one"])) == (["one", "top"], [("Pod", "one", "a")])


@pytest.mark.parametrize("path", ["patches/sise.yaml", "fixes/size.yaml", "other.yaml"])
def test_a_misspelt_patch_path_is_one_finding(tmp_path, no_tools, path):
    files = {**BASE, "prod/kustomization.yaml": OVER + f"patches:\n- path: {path}\n"}
    files["prod/patches/size.yaml"] = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {priority: 1}\n"
    assert spots(tmp_path, files) == [("kustomize-missing-file", "prod/kustomization.yaml", 3, 9)]
    files["prod/loose.yaml"] = files["prod/patches/size.yaml"].replace("name: a", "name: b")
    assert [spot[:2] for spot in spots(tmp_path, files)][1:] == [("missing-field", "prod/loose.yaml")]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_file_that_git_ignores_may_be_absent(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    files = {".gitignore": "local.yaml\n", "kustomization.yaml": "resources:\n- local.yaml\n- gone.yaml\n"}
    assert spots(tmp_path, files) == [("kustomize-missing-file", "kustomization.yaml", 3, 3)]


@pytest.mark.parametrize("text", [POD.replace("name: a,", "name: '${app}',", 1), POD + "  hostNetwork: ${on}\n"])
def test_a_variable_that_only_one_unit_fills_in_is_no_fault(tmp_path, text):
    files = {
        "top/one.yaml": flux("one", "./apps", more="  postBuild: {substitute: {app: a, 'on': 'true'}}\n"),
        "top/two.yaml": flux("two", "./apps", more="  postBuild: {substituteFrom: [{kind: Secret, name: s}]}\n"),
        "apps/pod.yaml": text,
    }
    assert spots(tmp_path, files) == []


def test_a_flux_patch_of_scalars_needs_no_tool(tmp_path, no_tools):
    patch = "{apiVersion: v1, kind: Pod, metadata: {name: any}, spec: {hostPID: true}}"
    more = f"  patches:\n  - target: {{kind: Pod}}\n    patch: |\n      {patch}\n"
    unit = units(tmp_path, {"flux.yaml": flux("apps", "./apps", more=more), "apps/pod.yaml": POD})["apps"]
    spec = unit.objects[0].root["spec"]
    assert (unit.complete, names(unit), list(spec.mapping)) == (True, [("Pod", "a", "a")], ["containers", "hostPID"])
    assert spec["hostPID"].span()[1:3] == (12, 74)


def test_a_flux_component_that_only_lists_needs_no_tool(tmp_path, no_tools):
    files = {
        "flux.yaml": flux("apps", "./apps", more="  components: [../extra]\n  targetNamespace: t\n"),
        "apps/pod.yaml": POD,
        "extra/kustomization.yaml": "kind: Component\nresources: [pod.yaml]",
        "extra/pod.yaml": POD.replace("name: a,", "name: b,", 1),
    }
    unit = units(tmp_path, files)["apps"]
    assert (unit.complete, names(unit)) == (True, [("Pod", "t", "a"), ("Pod", "t", "b")])


def test_a_crd_that_only_another_cluster_deploys_gives_a_warning(tmp_path):
    crd = """
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.com}
    spec:
      group: example.com
      scope: Cluster
      names: {kind: Widget, plural: widgets}
      versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
    """
    widget = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\ncolour: red\n"
    files = {
        "old/kustomization.yaml": "resources: [crd.yaml, widget.yaml]",
        "old/crd.yaml": crd,
        "old/widget.yaml": widget,
        "new/kustomization.yaml": "resources: [widget.yaml]",
        "new/widget.yaml": widget,
    }
    found = [(item["path"], item["severity"]) for item in findings(tmp_path, files)]
    assert found == [("new/widget.yaml", "warning"), ("old/widget.yaml", "error")]


@needs_tool
@pytest.mark.parametrize(("version", "left"), [("v1", ["b", "a"]), ("example.com/v1", ["b"])])
def test_a_patch_merges_lists_only_in_built_in_kinds(tmp_path, version, left):
    pod = f"apiVersion: {version}\nkind: Pod\nmetadata: {{name: a}}\nspec: {{containers: [{{name: a, image: x}}]}}\n"
    files = {"a/kustomization.yaml": "resources: [pod.yaml]\npatches: [{path: patch.yaml}]", "a/pod.yaml": pod}
    unit = units(tmp_path, {**files, "a/patch.yaml": pod.replace("name: a, image", "name: b, image")})["a"]
    assert [field.text for field in unit.objects[0].root.find("spec.containers[].name")] == left


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_an_ignored_file_may_be_absent_where_a_hook_sets_git_dir(tmp_path, monkeypatch):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    monkeypatch.setenv("GIT_DIR", str(tmp_path / ".git"))
    files = {".gitignore": "local.yaml\n", "apps/kustomization.yaml": "resources:\n- local.yaml\n- gone.yaml\n"}
    assert spots(tmp_path, files) == [("kustomize-missing-file", "apps/kustomization.yaml", 3, 3)]


def test_a_folder_whose_name_starts_as_the_repository_s_is_not_in_it(tmp_path):
    files = {"fleet/a.yaml": flux("a", "./apps"), "fleet/apps/pod.yaml": POD, "fleet-old/b.yaml": flux("b", "./gone")}
    write(tmp_path, files)
    scopes = scopes_of(Inventory(read_paths([str(tmp_path)])[0]))
    reaches = {unit.owner.name: unit.reach for scope in scopes for unit in scope.units if unit.owner}
    assert reaches == {"a": "found", "b": "elsewhere"}
