"""The build tools are downloaded once. Each install finds them, and the dependencies, on PYTHONPATH."""

import os
import tomllib
from importlib import metadata

import pytest
from packaging.requirements import Requirement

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
    """Links to the installed copies of what the wheel's metadata asks for, and to nothing else."""
    folder = tmp_path_factory.mktemp("dependencies")
    waiting, seen = [(next(metadata.distributions(path=[str(wheel)])), "")], set()
    while waiting:
        needy, extra = waiting.pop()
        for wanted in map(Requirement, needy.requires or ()):
            if wanted.marker and not wanted.marker.evaluate({"extra": extra}):
                continue
            found = metadata.distribution(wanted.name)
            fresh = {(found.name, name) for name in ("", *wanted.extras)} - seen
            seen |= fresh
            waiting += [(found, name) for _, name in fresh]
            for top in {path.parts[0] for path in found.files} - {"..", "__pycache__"}:
                if not (folder / top).exists():
                    (folder / top).symlink_to(found.locate_file(top))
    return folder


@pytest.fixture(scope="session")
def offline(build_tools, dependencies):
    """The environment variables under which pip builds and installs the project with no download."""
    return OFFLINE | {"PYTHONPATH": f"{dependencies}{os.pathsep}{build_tools}"}
