import os
from contextlib import ExitStack

import pytest

from tests.e2e.control_plane import ControlPlane
from tests.e2e.programs import CURRENT, MissingProgram

os.environ["GITOPS_ACCEL_DEBUG"] = "1"

COSTLY_FIXTURES = ("control_plane", "repository")
# What stops each shared server, by its version and flags.
RUNNING = {}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Files that share a costly fixture go to one worker, and first. Any other file goes to a worker whole."""
    if not config.getoption("loadgroup", False):
        return
    shared = {item.path: name for item in items for name in COSTLY_FIXTURES if name in item.fixturenames}
    for item in items:
        item.add_marker(pytest.mark.xdist_group(shared.get(item.path, item.path.stem)))
    items.sort(key=lambda item: item.path not in shared)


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


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    """An idle server still takes CPU. One with flags serves one file, and the others end after their last file."""
    try:
        return (yield)
    finally:
        if nextitem is None or nextitem.path != item.path:
            rest = item.session.items[item.session.items.index(nextitem) :] if nextitem and RUNNING else []
            is_last = not any("control_plane" in later.fixturenames for later in rest)
            for key in [key for key in RUNNING if key[1] or is_last]:
                RUNNING.pop(key).close()


@pytest.fixture(scope="session")
def control_plane():
    """`control_plane(version, *flags)`: a server that tests share. Each removes the Nodes and Pods that it made.

    For a server of its own, a test uses `with ControlPlane(version)`.
    """
    planes = {}

    def get(version=CURRENT, *flags):
        if (key := (version, flags)) not in RUNNING:
            stack = ExitStack()
            planes[key] = stack.enter_context(ControlPlane(version, flags))
            RUNNING[key] = stack
        return planes[key]

    yield get
    while RUNNING:
        RUNNING.popitem()[1].close()
