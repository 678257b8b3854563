import pytest

from tests.live.stage import Stage


@pytest.fixture(autouse=True)
def no_other_cluster(monkeypatch, tmp_path):
    """No test may reach the developer's own cluster."""
    monkeypatch.setenv("KUBECONFIG", str(tmp_path / "absent"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.delenv("KUBERNETES_SERVICE_HOST", raising=False)


@pytest.fixture(scope="module")
def stage(control_plane, tmp_path_factory):
    built = Stage(control_plane(), tmp_path_factory.mktemp("live"))
    yield built
    built.clear()


@pytest.fixture
def cluster(stage):
    """What a test changes is undone."""
    stage.keep()
    yield stage
    stage.undo()
