"""The judge must be able to say no: every other end-to-end test rests on that."""

import pytest

from tests.e2e.programs import CURRENT

DEVICE = "example.com/device"


def pod(name, devices):
    container = {"name": "main", "image": "example.com/main:1", "resources": {"limits": {DEVICE: devices}}}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": {"containers": [container]}}


@pytest.mark.parametrize("version", [CURRENT, "1.22"])
def test_an_unknown_field_is_refused(control_plane, version):
    client = control_plane(version).client
    wrong = pod("typo", 1)
    assert client.apply(wrong, dry_run=True).ok
    wrong["spec"]["nodeSelecter"] = {"a": "b"}
    assert "nodeSelecter" in client.apply(wrong, dry_run=True).message


@pytest.mark.parametrize("version", [CURRENT, "1.22"])
def test_a_pod_binds_only_where_it_fits(control_plane, version):
    plane = control_plane(version)
    status = {"allocatable": {"pods": "10", DEVICE: "1"}}
    node = plane.client.create({"apiVersion": "v1", "kind": "Node", "metadata": {"name": "one"}, "status": status})
    try:
        with plane.scheduler():
            assert plane.wait_for_scheduling(plane.client.create(pod("fits", 1))).node == "one"
            assert f"Insufficient {DEVICE}" in plane.wait_for_scheduling(plane.client.create(pod("waits", 1))).reason
    finally:
        plane.client.delete_all("v1", "Pod")
        plane.client.delete(node)
