import os
from contextlib import ExitStack

import pytest

from tests.e2e.control_plane import ControlPlane
from tests.e2e.programs import CHECKOUT, CURRENT, MissingProgram


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """A missing program skips the test, except in CI, where it fails."""
    try:
        return (yield)
    except MissingProgram as missing:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(missing))


pytest_runtest_setup = pytest_runtest_call


@pytest.fixture(scope="session")
def upstream():
    """The folder of the vendors' real CRDs, which the project does not ship."""
    folder = CHECKOUT.parent / "shared" / "upstream"
    if not folder.is_dir():
        pytest.skip(f"the vendors' CRDs are not in {folder}")
    return folder


@pytest.fixture(scope="session")
def control_plane():
    """`control_plane(version, *flags)`: a server that tests share. Each removes the Nodes and Pods that it made.

    For a server of its own, a test uses `with ControlPlane(version)`.
    """
    running = {}
    with ExitStack() as stack:

        def get(version=CURRENT, *flags):
            if (version, flags) not in running:
                running[version, flags] = stack.enter_context(ControlPlane(version, flags))
            return running[version, flags]

        yield get
