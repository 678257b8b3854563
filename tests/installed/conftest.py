"""The build tools and the dependencies are downloaded once. Each install then finds them on PYTHONPATH."""

import os
import shutil
import tomllib

import pytest

from tests.installed.commands import OFFLINE, PIP, call, snapshot_repository


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    return snapshot_repository(tmp_path_factory.mktemp("source") / "project")


@pytest.fixture(scope="session")
def build_tools(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("build-tools")
    required = tomllib.loads((repository / "pyproject.toml").read_text())["build-system"]["requires"]
    call(*PIP, "install", "--target", folder, "pip", *required, cwd=folder)
    return folder


@pytest.fixture(scope="session")
def wheel(repository, build_tools, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    call(*PIP, "wheel", "--no-deps", repository, cwd=folder, PYTHONPATH=str(build_tools), **OFFLINE)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture(scope="session")
def dependencies(wheel, tmp_path_factory):
    """What the wheel's metadata asks for, without the project itself."""
    folder = tmp_path_factory.mktemp("dependencies")
    call(*PIP, "install", "--target", folder, wheel, cwd=folder)
    for own in folder.glob("gitops_accel*"):
        shutil.rmtree(own)
    return folder


@pytest.fixture(scope="session")
def offline(build_tools, dependencies):
    """The environment variables under which pip builds and installs the project with no download."""
    return OFFLINE | {"PYTHONPATH": f"{dependencies}{os.pathsep}{build_tools}"}
