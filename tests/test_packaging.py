"""The installed product works with no checkout in sight."""

import sys
import zipfile

import pytest

from tests.installing import CHECKOUT, MIXED_SPEC, call, git, snapshot_repository

PIP = (sys.executable, "-m", "pip")
PRESET_SPEC = """\
gitopsAccel: v1
name: weather
kubernetes: "1.33"
platform: ewc
delivery: {tool: helm}
pools:
  gpu: {accelerator: nvidia, instanceType: vm.A6000.4, nodes: 1, disk: 80Gi}
"""


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    return snapshot_repository(tmp_path_factory.mktemp("source") / "project")


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    call(*PIP, "wheel", "--no-deps", repository, cwd=folder)
    (built,) = folder.glob("*.whl")
    return built


def test_the_wheel_holds_all_code_and_data_and_nothing_else(repository, wheel):
    sources = git("ls-files", "gitops_accel", "schemas", "overlays", cwd=repository).splitlines()
    expected = {"gitops_accel/" + path.removeprefix("gitops_accel/") for path in sources}
    assert {"gitops_accel/schemas/spec.schema.json", "gitops_accel/overlays/ewc.yaml"} <= expected
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_generates_and_validates(source, repository, wheel, tmp_path):
    call(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    requirement = wheel if source == "wheel" else f"git+{repository.as_uri()}"
    call(*PIP, "--python", "venv", "install", requirement, cwd=tmp_path)
    command = tmp_path / "venv" / "bin" / "gitops-accel"

    call(command, "generate", MIXED_SPEC, "-o", "mixed", cwd=tmp_path)
    call(command, "validate", "mixed", "--spec", MIXED_SPEC, cwd=tmp_path)

    (tmp_path / "preset.yaml").write_text(PRESET_SPEC)
    call(command, "generate", "preset.yaml", "-o", "preset", cwd=tmp_path)

    mistake = CHECKOUT / "fixtures" / "manifests" / "bad" / "notebook.yaml"
    assert "notebook.yaml:" in call(command, "validate", mistake, "--spec", MIXED_SPEC, cwd=tmp_path, expect=1)
