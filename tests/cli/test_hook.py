"""`validate FILE...` in a Git repository, as the pre-commit hook calls it."""

import json
import shutil
import subprocess
import textwrap

import pytest

from gitops_accel.pipeline.changes.related import Index
from gitops_accel.pipeline.changes.related_devices import has_device
from gitops_accel.pipeline.registry import resource_catalog
from tests.support import run, write

needs_kustomize = pytest.mark.skipif(not (shutil.which("kustomize") or shutil.which("kubectl")), reason="needs kubectl")
POD = """\
apiVersion: v1
kind: Pod
metadata: {name: train, namespace: ml}
spec:
  containers:
    - {name: main, image: "train:1.0", resources: {limits: {nvidia.com/gpu: 2}}}
"""
OLD_MISTAKE = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: old}\ndatta: {}\n"
QUOTA = """\
apiVersion: v1
kind: ResourceQuota
metadata: {name: team, namespace: ml}
spec: {hard: {requests.nvidia.com/gpu: 4}}
"""
QUEUE = """\
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: research}
spec: {capability: {nvidia.com/gpu: 4}}
"""
QUEUED = POD.replace("ml}", "ml, annotations: {scheduling.volcano.sh/queue-name: research}}").replace(
    "spec:", "spec:\n  schedulerName: volcano"
)
RELEASE = """\
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: plugin, namespace: gpu}
spec:
  interval: 1h
  chart:
    spec: {chart: nvidia-device-plugin, version: 0.20.0, sourceRef: {kind: HelmRepository, name: charts}}
"""
READER = RELEASE + "  valuesFrom: [{kind: ConfigMap, name: settings}]\n"
VALUES = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings, namespace: gpu}\ndata: {values.yaml: '{}'}\n"
SOURCE = """\
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: charts, namespace: gpu}
spec: {url: "https://example.com/charts"}
"""
OPERATOR = (
    RELEASE
    + """\
  values:
    config:
      map:
        default: |
          version: v1
          sharing:
            timeSlicing:
              failRequestsGreaterThanOne: false
              resources: [{name: nvidia.com/gpu, replicas: 4}]
"""
)
CRD = """\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer}}}}
"""
WIDGET = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\nsize: 1\n"
APPLICATION = """\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: gpu}
spec:
  project: default
  destination: {name: in-cluster, namespace: gpu}
  source: {repoURL: "https://git.example.com/lab.git", path: gpu}
  syncPolicy: {automated: {prune: true}}
"""
CONTROLLER = """\
apiVersion: v1
kind: Pod
metadata: {name: argocd-application-controller}
spec:
  containers: [{name: controller, image: "quay.io/argoproj/argocd:v2.14.0"}]
"""


def flux(name, path, extra=""):
    return f"""\
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {{name: {name}, namespace: flux-system}}
spec:
  interval: 10m
  prune: true
  sourceRef: {{kind: GitRepository, name: flux-system}}
  path: ./{path}
  {extra}
"""


CLUSTER = {
    "cluster/sync.yaml": flux("flux-system", "cluster"),
    "cluster/operators.yaml": flux("operators", "operators"),
    "cluster/apps.yaml": flux("apps", "apps", "dependsOn: [{name: operators}]"),
    "operators/source.yaml": SOURCE,
    "operators/release.yaml": RELEASE,
    "apps/pod.yaml": POD,
}


def found(folder, *arguments):
    result = run("validate", *arguments, "--format", "json", cwd=folder)
    assert result.code in (0, 1), result.err
    items = json.loads(result.out)["findings"]
    return {(item["rule"], item["path"], item["line"]) for item in items if item["severity"] != "note"}


def commit(folder, files):
    write(folder, {**files, "old.yaml": OLD_MISTAKE})
    author = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    for arguments in (("init", "-q"), ("add", "."), (*author, "commit", "-qm", "Start")):
        subprocess.run(["git", *arguments], cwd=folder, check=True)


def hook(folder, before, changes):
    """None deletes a file, which pre-commit then does not pass."""
    commit(folder, before)
    written = {name: text for name, text in changes.items() if text is not None}
    write(folder, written)
    for name in changes.keys() - written.keys():
        (folder / name).unlink()
    shown = found(folder, "--changed", *written)
    assert shown < found(folder, ".")
    return shown


@pytest.mark.parametrize("edited", ["a/one.yaml", "b/other.yaml"])
@pytest.mark.parametrize(
    ("user", "used", "edits", "rule", "line"),
    [
        (POD, QUOTA, [("gpu: 2", "gpu: 5"), ("gpu: 4", "gpu: 1")], "exceeds-quota", 6),
        (QUEUED, QUEUE, [("gpu: 2", "gpu: 5"), ("gpu: 4", "gpu: 1")], "volcano-queue-capability", 7),
        (WIDGET, CRD, [("size: 1", "size: big"), ("type: integer", "type: string")], "wrong-type", 4),
        (READER, VALUES, [("settings", "setings"), ("settings", "setings")], "flux-values-from", 8),
        (RELEASE, SOURCE, [("name: charts", "name: chart"), ("name: charts", "name: chart")], "flux-missing-source", 7),
    ],
    ids=["quota", "queue", "crd", "config-map", "source"],
)
def test_a_break_is_found_from_either_side(tmp_path, user, used, edits, rule, line, edited):
    files = {"a/one.yaml": user, "b/other.yaml": used}
    changed = files[edited].replace(*edits[list(files).index(edited)])
    assert hook(tmp_path, files, {edited: changed}) == {(rule, "a/one.yaml", line)}


@pytest.mark.parametrize("edited", ["a/app.yaml", "b/argocd.yaml"])
def test_an_application_and_the_release_of_argo_cd(tmp_path, edited):
    wrong = {"a/app.yaml": APPLICATION.replace("prune", "enabled"), "b/argocd.yaml": CONTROLLER}
    right = {"a/app.yaml": APPLICATION, "b/argocd.yaml": CONTROLLER.replace("v2.14.0", "v3.1.0")}
    shown = hook(tmp_path, wrong | {edited: right[edited]}, {edited: wrong[edited]})
    assert shown == {("argocd-too-new", "a/app.yaml", 8)}


def test_the_search_knows_every_known_device():
    names = [item.name for item in resource_catalog().resources if item.accelerator]
    assert [name for name in names if not has_device(POD.replace("nvidia.com/gpu", name))] == []
    assert not has_device(POD.replace("nvidia.com/gpu", "cpu"))


def test_operator_values_and_the_pods_that_ask_for_its_devices(tmp_path):
    strict = OPERATOR.replace("One: false", "One: true")
    expected = {("nvidia-one-replica-per-container", "apps/pod.yaml", 6)}
    files = {"gpu/release.yaml": OPERATOR, "apps/pod.yaml": POD}
    assert hook(tmp_path, files, {"gpu/release.yaml": strict}) == expected
    assert found(tmp_path, "apps/pod.yaml") == expected


def test_an_old_finding_in_a_related_file_stays_out(tmp_path):
    files = {"pod.yaml": POD.replace("gpu: 2", "gpu: 5"), "quota.yaml": QUOTA}
    assert hook(tmp_path, files, {"quota.yaml": "# Agreed with the team.\n" + QUOTA}) == set()


@pytest.mark.parametrize("text", [None, flux("platform", "operators")], ids=["deleted", "renamed"])
def test_a_kustomization_that_is_gone_leaves_its_dependants_dangling(tmp_path, text):
    shown = hook(tmp_path, CLUSTER, {"cluster/operators.yaml": text})
    assert shown == {("flux-missing-dependency", "cluster/apps.yaml", 9)}


def test_a_deleted_file_that_is_still_listed(tmp_path):
    files = {"app/kustomization.yaml": "resources: [pod.yaml]", "app/pod.yaml": POD}
    assert hook(tmp_path, files, {"app/pod.yaml": None}) == {("kustomize-missing-file", "app/kustomization.yaml", 1)}


def test_a_file_gets_the_variables_of_what_deploys_it(tmp_path):
    files = CLUSTER | {"cluster/apps.yaml": flux("apps", "apps", "postBuild: {substitute: {GPU: '1'}}")}
    shown = hook(tmp_path, files, {"apps/pod.yaml": POD.replace("gpu: 2", "gpu: '${GPUS}'")})
    assert shown == {("flux-unset-variable", "apps/pod.yaml", 6)}


@needs_kustomize
def test_a_base_is_judged_through_its_overlay(tmp_path):
    files = {
        "base/kustomization.yaml": "resources: [pod.yaml]",
        "base/pod.yaml": POD,
        "live/kustomization.yaml": "resources: [../base]\npatches: [{path: patch.yaml}]",
        "live/patch.yaml": POD.replace("gpu: 2", "gpu: 3"),
    }
    shown = hook(tmp_path, files, {"base/pod.yaml": POD.replace("name: train", "name: tune")})
    assert [(rule, path.partition("/")[0]) for rule, path, _ in shown] == [("kustomize-build", "live")]


@needs_kustomize
def test_a_kustomization_is_judged_through_its_build(tmp_path):
    files = {
        "app/kustomization.yaml": "namespace: test\nresources: [pod.yaml]",
        "app/pod.yaml": POD.replace("gpu: 2", "gpu: 5"),
        "quota.yaml": QUOTA,
    }
    shown = hook(tmp_path, files, {"app/kustomization.yaml": "namespace: ml\nresources: [pod.yaml]"})
    assert shown == {("exceeds-quota", "app/pod.yaml", 6)}


def test_no_file_and_no_deletion_is_clean(tmp_path):
    commit(tmp_path, CLUSTER)
    assert run("validate", "--changed", cwd=tmp_path)[:2] == (0, "0 objects in 0 files: no findings\n")


def test_outside_git_a_file_is_checked_alone(tmp_path):
    write(tmp_path, {"pod.yaml": POD.replace("gpu: 2", "gpu: 5"), "quota.yaml": QUOTA})
    assert found(tmp_path, "pod.yaml") == set()
    assert found(tmp_path, ".") == {("exceeds-quota", "pod.yaml", 6)}


@pytest.mark.parametrize(
    ("user", "used", "edit", "rule", "line"),
    [
        (QUEUED, QUEUE, ("research", "reserch"), "volcano-queue-missing", 3),
        (RELEASE, SOURCE, ("name: charts", "name: chart"), "flux-missing-source", 7),
    ],
    ids=["queue", "source"],
)
def test_a_new_file_with_a_misspelt_reference(tmp_path, user, used, edit, rule, line):
    assert hook(tmp_path, {"b/used.yaml": used}, {"a/new.yaml": user.replace(*edit)}) == {(rule, "a/new.yaml", line)}


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_related_file_is_found_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "quota.yaml").write_bytes(QUOTA.replace("\n", "\r\n").encode(encoding))
    shown = hook(tmp_path, {"pod.yaml": POD}, {"pod.yaml": POD.replace("gpu: 2", "gpu: 5")})
    assert shown == {("exceeds-quota", "pod.yaml", 6)}


def test_before_the_first_commit_every_file_is_new(tmp_path):
    write(tmp_path, {"pod.yaml": POD.replace("gpu: 2", "gpu: 5"), "quota.yaml": QUOTA})
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    assert found(tmp_path, "quota.yaml") == {("exceeds-quota", "pod.yaml", 6)}


def test_more_changed_files_than_one_call_of_git_reads(tmp_path):
    files = {f"maps/{number}.yaml": VALUES.replace("settings", f"map-{number}") for number in range(120)}
    files |= {"quota.yaml": QUOTA, "pod.yaml": POD.replace("gpu: 2", "gpu: 5")}
    changes = {name: text.replace("metadata: {", "metadata: {labels: {a: b}, ") for name, text in files.items()}
    del changes["pod.yaml"]
    assert hook(tmp_path, files, changes) == set()


def test_a_link_to_a_device_is_not_searched(tmp_path):
    (tmp_path / "endless.yaml").symlink_to("/dev/zero")
    commit(tmp_path, {"pod.yaml": POD})
    assert found(tmp_path, "pod.yaml") == set()


def test_a_workload_brings_no_unrelated_file():
    texts = {
        "/r/pod.yaml": POD + "  volumes: [{name: v, configMap: {name: settings}}]\n",
        "/r/neighbour.yaml": POD.replace("train", "tune"),
        "/r/quota.yaml": QUOTA,
        "/r/other-quota.yaml": QUOTA.replace("ml", "web"),
        "/r/settings.yaml": VALUES,
        "/r/crd.yaml": CRD,
        "/r/notes.yaml": "example: |\n" + textwrap.indent(QUOTA, "  "),
    }
    assert Index("/r", texts).related(["/r/pod.yaml"], {"/r/pod.yaml": POD}) == {"/r/pod.yaml", "/r/quota.yaml"}
