"""The installed product works with no checkout in sight."""

import sys
import zipfile
from functools import partial

import pytest

from tests.installed.commands import CHECKOUT, MIXED_SPEC, call, git

PRESET_SPEC = """\
gitopsAccel: v1
name: weather
kubernetes: "1.33"
platform: ewc
delivery: {tool: helm}
pools:
  gpu: {accelerator: nvidia, instanceType: vm.A6000.4, nodes: 1, disk: 80Gi}
"""


def test_the_wheel_holds_all_code_and_data_and_nothing_else(repository, wheel):
    sources = git("ls-files", "gitops_accel", "schemas", "overlays", cwd=repository).splitlines()
    expected = {"gitops_accel/" + path.removeprefix("gitops_accel/") for path in sources}
    assert {"gitops_accel/schemas/spec.schema.json", "gitops_accel/overlays/ewc.yaml"} <= expected
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_generates_and_validates(source, repository, wheel, dependencies, offline, tmp_path):
    call(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    requirement = wheel if source == "wheel" else f"git+{repository.as_uri()}"
    call("venv/bin/python", "-m", "pip", "install", requirement, cwd=tmp_path, **offline)
    installed = partial(call, "venv/bin/gitops-accel", cwd=tmp_path, PYTHONPATH=str(dependencies))

    installed("generate", MIXED_SPEC, "-o", "mixed")
    installed("validate", "mixed", "--spec", MIXED_SPEC)

    (tmp_path / "preset.yaml").write_text(PRESET_SPEC)
    installed("generate", "preset.yaml", "-o", "preset")

    mistake = CHECKOUT / "fixtures" / "manifests" / "bad" / "notebook.yaml"
    assert "notebook.yaml:" in installed("validate", mistake, "--spec", MIXED_SPEC, expect=1)
