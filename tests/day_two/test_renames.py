import json

import pytest

from tests.day_two.test_beside_others import GIT, spec
from tests.day_two.test_staged_removal import contents, regenerate
from tests.support import generate, run, write

FLUX, ARGO = f"tool: flux, {GIT}", f"tool: argocd, {GIT}"


def nvidia(delivery, settings):
    return spec(delivery, f"accelerators: {{nvidia: {{{settings}}}}}")


@pytest.mark.parametrize(
    ("delivery", "after", "message", "step"),
    [
        (
            ARGO,
            spec(f"{ARGO}, destination: {{name: lab}}"),
            "every Application is renamed (argocd/lab-accelerators becomes argocd/lab.accelerators)",
            "kubectl patch applications.argoproj.io/lab-gpu-operator --namespace argocd",
        ),
        (
            FLUX,
            spec(FLUX).replace("name: lab", "name: prod"),
            "every Kustomization is renamed (flux-system/lab-accelerators becomes flux-system/prod-accelerators)",
            "kubectl patch kustomizations.kustomize.toolkit.fluxcd.io/lab-gpu-operator --namespace flux-system",
        ),
        (
            FLUX,
            spec(ARGO),
            "the tree changes from flux to argocd",
            "kubectl patch helmreleases.helm.toolkit.fluxcd.io/gpu-operator --namespace gpu-operator",
        ),
        (
            FLUX,
            nvidia(FLUX, "helmRelease: {name: gpus}"),
            "the HelmRelease gpu-operator/gpu-operator becomes gpu-operator/gpus",
            "kubectl patch helmreleases.helm.toolkit.fluxcd.io/gpu-operator --namespace gpu-operator",
        ),
        (FLUX, nvidia(FLUX, "releaseName: gpus"), "to gpu-operator/gpus: Flux uninstalls", ""),
        (FLUX, nvidia(FLUX, "helmRelease: {namespace: ops}"), "storage namespace of gpu-operator changes", ""),
        (ARGO, nvidia(ARGO, "namespace: gpus"), "to gpus/gpu-operator: Argo CD deletes", ""),
        ("tool: helm", nvidia("tool: helm", "releaseName: gpus"), "a second copy", "helm uninstall gpu-operator"),
    ],
    ids=["destination", "name", "tool", "object", "release", "storage", "namespace", "helm"],
)
def test_generate_and_diff_say_what_a_new_name_deletes(tmp_path, delivery, after, message, step):
    generate(tmp_path, spec(delivery))
    said = regenerate(tmp_path, after).out
    (line,) = [line for line in said.splitlines() if line.startswith("warning[component-renamed]")]
    assert message in line
    assert step in said
    write(tmp_path, {"old.yaml": spec(delivery)})
    found = json.loads(run("diff", "old.yaml", "cluster.yaml", "--format", "json", cwd=tmp_path).out)["removal"]
    assert message in found["deleted"][0]["what"]
    assert step in "\n".join(found["steps"])
    assert "component-renamed" not in regenerate(tmp_path, after).out


def test_a_config_can_make_it_a_refusal(tmp_path):
    tree = generate(tmp_path, spec(FLUX))
    before = contents(tree)
    write(tmp_path, {".gitops-accel.yaml": "severity: {component-renamed: error}"})
    assert regenerate(tmp_path, nvidia(FLUX, "releaseName: gpus")).code == 1
    assert contents(tree) == before


def test_stating_the_names_in_use_is_no_change(tmp_path):
    generate(tmp_path, spec(FLUX))
    assert regenerate(tmp_path, nvidia(FLUX, "releaseName: gpu-operator, namespace: gpu-operator")).out == ""
