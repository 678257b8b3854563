import json

import pytest

from tests.support import FIXTURES, generate, objects, run, write

BEFORE, AFTER = ((FIXTURES / "day-two" / "remove" / name).read_text() for name in ("before.yaml", "after.yaml"))
NO_AMD = BEFORE[: BEFORE.index("  instinct:")] + BEFORE[BEFORE.index("  l4:") :]


def removal(folder, new, tool="flux"):
    write(folder, {name: text.replace("flux", tool) for name, text in (("old.yaml", BEFORE), ("new.yaml", new))})
    result = run("diff", "old.yaml", "new.yaml", "--format", "json", cwd=folder)
    assert result.code == 0, result.out + result.err
    return json.loads(result.out)["removal"]


@pytest.mark.parametrize("tool", ["flux", "argocd", "helm"])
def test_nvidia_goes_and_nfd_stays(tmp_path, tool):
    found = removal(tmp_path, AFTER, tool)
    assert [item["component"] for item in found["deleted"]] == ["nvidia-tests", "gpu-operator"]
    assert found["kept"][0] == "nfd, which amd-gpu-operator still needs"
    assert found["kept"][1].startswith("the CRDs of gpu-operator: clusterpolicies.nvidia.com")
    assert "Namespace gpu-operator, and what users keep in it" in found["kept"]
    tree = generate(tmp_path, BEFORE.replace("flux", tool))
    result = run("generate", "new.yaml", "-o", "out", cwd=tmp_path)
    assert "[component-removed]: this tree no longer has nvidia-tests and gpu-operator" in result.out
    assert [step for step in found["steps"] if step not in result.out] == []
    left = json.loads((tree / "gitops-accel.record").read_text())["components"]
    assert set(left) == {"nfd", "amd-gpu-operator", "amd-device-configs", "amd-tests"}
    assert run("generate", "new.yaml", "-o", "out", "--check", cwd=tmp_path).code == 0


def test_flux_is_suspended_while_the_components_go_in_order(tmp_path):
    commands = [step.split() for step in removal(tmp_path, AFTER)["steps"] if not step.startswith("#")]
    assert [(words[1], words[3].rpartition("/")[2]) for words in commands] == [
        ("suspend", "lab-accelerators"),
        ("delete", "lab-nvidia-tests"),
        ("delete", "job.batch"),
        ("delete", "lab-gpu-operator"),
        ("delete", "gpu-operator"),
        ("resume", "lab-accelerators"),
    ]


def test_helm_removes_tests_then_custom_resources_then_the_operator(tmp_path):
    found = removal(tmp_path, NO_AMD, "helm")
    steps = [step for step in found["steps"] if "amd" in step]
    assert steps[0].startswith("kubectl delete --ignore-not-found job.batch --namespace kube-amd-gpu -l ")
    assert steps[1:] == [
        "kubectl delete --ignore-not-found deviceconfig.amd.com/amd-instinct --namespace kube-amd-gpu",
        "helm uninstall amd-gpu-operator --namespace kube-amd-gpu --no-hooks",
    ]


def test_flux_skips_the_hooks_that_delete_crds(tmp_path):
    assert [text for text in removal(tmp_path, NO_AMD)["kept"] if "deviceconfigs" in text] != []
    releases = {item["metadata"]["name"]: item["spec"] for item in objects(generate(tmp_path, BEFORE), "HelmRelease")}
    assert releases["amd-gpu-operator"]["uninstall"] == {"disableHooks": True}


def test_a_chart_that_deletes_its_crds_is_not_said_to_keep_them(tmp_path):
    found = removal(tmp_path, NO_AMD, "argocd")
    operator = next(item for item in found["deleted"] if item["component"] == "amd-gpu-operator")
    assert operator["cautions"][-1].startswith("The chart deletes these CRDs, and all their objects: deviceconfigs")
    assert [text for text in found["kept"] if "deviceconfigs" in text] == []


def test_argo_cd_s_waves_reverse_into_that_order(tmp_path):
    applications = objects(generate(tmp_path, BEFORE.replace("flux", "argocd")) / "sync", "Application")
    waves = {
        item["metadata"]["name"]: int(item["metadata"]["annotations"]["argocd.argoproj.io/sync-wave"])
        for item in applications
    }
    assert waves["lab-amd-tests"] > waves["lab-amd-device-configs"] > waves["lab-amd-gpu-operator"] > waves["lab-nfd"]


def test_an_unchanged_spec_deletes_nothing(tmp_path):
    assert removal(tmp_path, BEFORE) == {"deleted": [], "kept": [], "steps": []}
