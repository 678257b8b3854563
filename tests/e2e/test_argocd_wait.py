"""The command of the Job that enforces `dependsOn`, run by the real kubectl with only the Job's permissions."""

from tests.day_two.test_beside_others import GIT, spec
from tests.e2e.programs import kustomize_build
from tests.support import generate


def test_the_wait_ends_only_when_the_application_is_healthy(control_plane, upstream, tmp_path):
    tree = generate(tmp_path, spec(f"tool: argocd, {GIT}, dependsOn: [ops/network]"))
    (folder,) = tree.glob("components/wait-for-*")
    plane = control_plane()
    plane.install_crds(upstream / "argo-cd" / "application-crd.yaml")
    for namespace in ("argocd", "ops"):
        plane.ensure_namespace(namespace)
    built = kustomize_build(folder)
    for item in built:
        plane.client.apply(item).expect_ok()
    (pod,) = [item["spec"]["template"]["spec"] for item in built if item["kind"] == "Job"]
    user = f"--as=system:serviceaccount:argocd:{pod['serviceAccountName']}"

    def wait():
        return plane.kubectl(user, *pod["containers"][0]["args"], "--timeout=1s")

    def set_health(status):
        application = {
            "apiVersion": "argoproj.io/v1alpha1",
            "kind": "Application",
            "metadata": {"name": "network", "namespace": "ops"},
            "spec": {"project": "default", "destination": {"name": "in-cluster"}},
            "status": {"health": {"status": status}},
        }
        plane.client.apply(application).expect_ok()

    plane.wait_for(lambda: "NotFound" in wait().stderr, "the role to take effect")
    set_health("Progressing")
    assert "timed out" in wait().stderr
    set_health("Healthy")
    assert wait().returncode == 0
    assert "Forbidden" in plane.kubectl(user, "get", "applications.argoproj.io", "--namespace=ops").stderr
