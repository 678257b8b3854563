"""The commands that make Argo CD's old Applications let go, on the real API server."""

import shlex

from tests.day_two.test_beside_others import GIT, spec
from tests.day_two.test_staged_removal import regenerate
from tests.support import generate, objects


def test_the_old_applications_go_with_no_controller_to_finalize_them(control_plane, upstream, tmp_path):
    applications = objects(generate(tmp_path, spec(f"tool: argocd, {GIT}")), "Application")
    plane = control_plane()
    plane.install_crds(upstream / "argo-cd" / "application-crd.yaml")
    plane.ensure_namespace("argocd")
    for item in applications:
        plane.client.apply(item).expect_ok()
    said = regenerate(tmp_path, spec(f"tool: argocd, {GIT}, destination: {{name: lab}}")).out
    for line in said.splitlines():
        if arguments := line.partition(" kubectl ")[2]:
            result = plane.kubectl(*shlex.split(arguments), *(["--wait=false"] if "delete" in arguments else []))
            assert result.returncode == 0, result.stderr
    left = plane.kubectl("get", "applications.argoproj.io", "--namespace=argocd", "-o", "name").stdout
    assert [item for item in applications if item["metadata"]["name"] in left] == []
