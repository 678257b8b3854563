import json

import pytest

from tests.day_two.test_remove import AFTER, BEFORE, NO_AMD
from tests.support import generate, objects, run, write

NOTHING = BEFORE[: BEFORE.index("  instinct:")]


def regenerate(folder, text, *flags):
    write(folder, {"cluster.yaml": text})
    return run("generate", "cluster.yaml", "-o", "out", *flags, cwd=folder)


def synced(tree):
    listed = (tree / "sync" / "kustomization.yaml").read_text()
    assert all(path.name in listed for path in (tree / "sync").glob("*-lab-*"))
    return {item["metadata"]["name"].removeprefix("lab-"): item for item in objects(tree / "sync")}


def contents(tree):
    return {path.relative_to(tree): path.read_bytes() for path in tree.rglob("*") if path.is_file()}


@pytest.mark.parametrize("tool", ["flux", "argocd"])
def test_each_run_takes_one_stage_and_the_last_leaves_nothing_stale(tmp_path, tool):
    tree, after = generate(tmp_path, BEFORE.replace("flux", tool)), NO_AMD.replace("flux", tool)
    for gone in ("amd-tests", "amd-device-configs", "amd-gpu-operator", "nfd"):
        before = synced(tree).keys()
        result = regenerate(tmp_path, after, "--staged")
        assert f"note[removal-in-stages]: this stage removes {gone};" in result.out
        assert before - synced(tree).keys() == {gone}
        assert regenerate(tmp_path, after, "--check").code == 0
    if tool == "argocd":
        (project,) = objects(tree, "AppProject")
        assert "kube-amd-gpu" in [item["namespace"] for item in project["spec"]["destinations"]]
        assert "it is the last" in regenerate(tmp_path, after, "--staged").out
    assert contents(tree) == contents(generate(tmp_path / "fresh", after))


def test_argo_cd_loses_sight_of_delete_hooks_before_the_application_goes(tmp_path):
    before, after = (text.replace("flux", "argocd") for text in (BEFORE, NO_AMD))
    generate(tmp_path / "once", before)
    said = regenerate(tmp_path / "once", after).out
    assert "warning[component-removed]" in said
    assert "runs the delete hooks of amd-gpu-operator" in said
    tree = generate(tmp_path, before)
    regenerate(tmp_path, after, "--staged")
    application = synced(tree)["amd-gpu-operator"]
    assert application["spec"]["source"]["path"] == "clusters/lab/components/amd-gpu-operator"
    assert "syncPolicy" not in application["spec"]
    assert application["metadata"]["finalizers"] == ["resources-finalizer.argocd.argoproj.io"]
    assert "resources: []" in (tree / "components" / "amd-gpu-operator" / "kustomization.yaml").read_text()


def test_the_validator_accepts_a_tree_between_stages(tmp_path):
    generate(tmp_path, BEFORE)
    assert "later stages" in regenerate(tmp_path, NOTHING, "--staged").out
    result = run("validate", "out", "--spec", "cluster.yaml", "--strict", "--format", "json", cwd=tmp_path)
    assert result.code == 0, result.out
    assert "part of a staged removal" in result.out


def test_labels_outlive_the_shared_nfd_where_nvidia_s_own_takes_over(tmp_path):
    for text, cleans in ((BEFORE, False), (AFTER, None), (BEFORE + 'addons: {nfd: {version: "0.17.3"}}\n', None)):
        (release,) = objects(generate(tmp_path, text) / "components" / "nfd", "HelmRelease")
        assert release["spec"]["values"].get("postDeleteCleanup") is cleans


def test_a_component_can_come_back(tmp_path):
    tree = generate(tmp_path, BEFORE)
    original = contents(tree)
    regenerate(tmp_path, NO_AMD, "--staged")
    assert "removal-in-stages" not in regenerate(tmp_path, BEFORE).out
    assert contents(tree) == original


def test_what_leaves_meanwhile_waits_its_turn(tmp_path):
    tree = generate(tmp_path, BEFORE)
    regenerate(tmp_path, NO_AMD, "--staged")
    assert regenerate(tmp_path, NOTHING).code == 0
    assert {"namespaces", "nfd", "nvidia-tests", "amd-device-configs"} <= synced(tree).keys()


def test_what_staging_cannot_do_is_refused(tmp_path):
    tree = generate(tmp_path, BEFORE)
    result = regenerate(tmp_path, NO_AMD.replace("name: lab", "name: other"), "--staged")
    assert (result.code, "finish the removal first" in result.err) == (2, True)
    (tree / "components" / "amd-device-configs" / "deviceconfig-amd-instinct.yaml").unlink()
    result = regenerate(tmp_path, NO_AMD, "--staged")
    assert (result.code, "deviceconfig-amd-instinct.yaml, but it is missing" in result.err) == (2, True)
    record = json.loads((tree / "gitops-accel.record").read_text())
    record["components"]["../nfd"] = record["components"]["nfd"]
    (tree / "gitops-accel.record").write_text(json.dumps(record))
    assert "is corrupt" in regenerate(tmp_path, NO_AMD, "--staged").err


@pytest.mark.parametrize(
    ("delivery", "after", "severity"),
    [
        ("flux", AFTER, "warning"),
        ("flux", BEFORE + "tests: none\n", "note"),
        ("argocd", AFTER, "note"),
        ('argocd\n  version: "2.10"', AFTER, "warning"),
    ],
    ids=["flux", "tests-alone", "argocd", "argocd-without-reverse-pruning"],
)
def test_stages_are_advised_only_where_one_push_has_no_order(tmp_path, delivery, after, severity):
    generate(tmp_path, BEFORE.replace("flux", delivery))
    said = regenerate(tmp_path, after.replace("flux", delivery)).out
    assert f"{severity}[component-removed]" in said
    assert ("--staged" in said) == (severity == "warning")


def test_argo_cd_may_prune_the_last_application(tmp_path):
    (root,) = objects(generate(tmp_path, NOTHING.replace("flux", "argocd")), "Application")
    assert root["spec"]["syncPolicy"]["automated"]["allowEmpty"] is True


def test_helm_is_told_of_objects_that_leave_a_component_that_stays(tmp_path):
    before = BEFORE.replace("flux", "helm")
    generate(tmp_path, before + "  second: {accelerator: amd, model: MI300X, nodes: 1, devices: 8}\n")
    said = regenerate(tmp_path, before).out
    assert "kubectl delete --ignore-not-found deviceconfig.amd.com/amd-second --namespace kube-amd-gpu" in said
    assert "amd-instinct" not in said
