"""`--run-tests`, with the test as the Job controller."""

import os
import signal
import threading

import pytest

from gitops_accel.live import api
from tests.live.stage import COMPLETE, FAILED, NAMESPACE, ROLES, container, merged, owner, pod, user
from tests.report.schemas import conforming
from tests.support import write

LABEL = "gitops-accel/verify"
REQUEST = api.Api.request


@pytest.fixture(scope="module", autouse=True)
def installed(stage):
    stage.install("helm")


@pytest.fixture(scope="module")
def runner(stage):
    return user(stage.plane, "runner", *ROLES)


def contents(cluster):
    kinds = (("batch/v1", "Job"), ("v1", "Pod"), ("v1", "Service"))
    return {item["metadata"]["uid"] for kind in kinds for item in cluster.client.list(*kind, NAMESPACE)}


@pytest.fixture(autouse=True)
def nothing_is_left_and_nothing_else_is_gone(installed, cluster):
    before = contents(cluster)
    yield
    assert contents(cluster) == before


@pytest.fixture
def on_create(monkeypatch):
    """Calls a function with each object that the server has just stored for the command."""

    def install(react):
        def request(self, method, path, body=None):
            stored = REQUEST(self, method, path, body)
            if method == "POST":
                react(stored)
            return stored

        monkeypatch.setattr(api.Api, "request", request)

    return install


def add_pod(cluster, job, node, status):
    name = job["metadata"]["name"]
    item = pod(f"{name}-a", owner("batch/v1", "Job", name) | job["spec"]["template"]["metadata"], node, status)
    cluster.client.create(item)
    cluster.client.set_status(item, status)


def test_a_pass_a_failure_and_a_timeout(cluster, runner, on_create):
    def react(job):
        pool = job["metadata"]["labels"]["gitops-accel/pool"]
        if pool == "train":
            cluster.client.set_status(job, COMPLETE)
        elif pool == "desks":
            assert job["spec"]["template"]["spec"]["containers"][0]["terminationMessagePolicy"].startswith("Fallback")
            ended = {"terminated": {"exitCode": 1, "reason": "Error", "message": "no CUDA device\n"}}
            add_pod(cluster, job, "desks-1", container("Failed", state=ended))
            cluster.client.set_status(job, FAILED)
        else:
            waiting = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": "0/5 nodes"}
            add_pod(cluster, job, None, {"conditions": [waiting]})

    on_create(react)
    result = cluster.run("--run-tests", "--timeout", "0.3s", "--format", "json", kubeconfig=runner)
    report = conforming("verify", result.out)
    run_id = report["tests"][0]["name"][-8:]
    assert [(item["status"], item["reason"].replace(run_id, "ID")) for item in report["tests"]] == [
        ("passed", ""),
        ("failed", "pod verify-gpu/test-desks-ID-a failed: container main exited with 1 (Error: no CUDA device)"),
        (
            "failed",
            "not finished after 0.3 s: pod verify-gpu/test-split-mig-1g-5gb-ID-a is not scheduled: "
            "Unschedulable: 0/5 nodes",
        ),
    ]
    assert (result.code, [item["rule"] for item in report["findings"]]) == (1, ["test-failed"] * 2)
    assert f"Job verify-gpu/test-train-{run_id}: passed\n" in result.err
    assert result.err.endswith("removed 3 test objects\n")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_in_the_middle_of_a_request(cluster, runner, on_create, number):
    assert threading.current_thread() is threading.main_thread()
    # A job in the background inherits an ignored SIGINT.
    before = signal.signal(number, signal.default_int_handler)
    on_create(lambda job: os.kill(os.getpid(), number))
    result = cluster.run("--run-tests", kubeconfig=runner)
    assert signal.signal(number, before) is signal.default_int_handler
    assert (result.code, result.out) == (128 + number, "")
    assert result.err.endswith("removed 1 test object\n")


def test_an_object_whose_answer_was_lost_is_removed(cluster, runner, on_create):
    def lose(job):
        raise api.Unreachable("no answer")

    on_create(lose)
    result = cluster.run("--run-tests", kubeconfig=runner)
    assert result.code == 2
    assert result.err.endswith("removed 1 test object\ngitops-accel: no answer\n")


def test_a_namesake_is_left_alone(cluster, runner, on_create, monkeypatch):
    monkeypatch.setattr("gitops_accel.live.trial.secrets.token_hex", lambda _: "0123abcd")
    theirs = merged(cluster.held["Job", cluster.names("Job")[0]], {"metadata": {"name": "test-train-0123abcd"}})
    cluster.put(theirs)
    on_create(lambda job: cluster.client.set_status(job, COMPLETE))
    report = cluster.verify("--run-tests", kubeconfig=runner)
    assert [item["status"] for item in report["tests"]] == ["failed", "passed", "passed"]
    assert cluster.client.get("batch/v1", "Job", "test-train-0123abcd", NAMESPACE)
    cluster.remove("Job", "test-train-0123abcd")


def test_what_cannot_be_removed_is_named(cluster, runner, monkeypatch):
    def request(self, method, path, body=None):
        if method == "DELETE" and body:
            raise api.Refusal(500, "etcd is down")
        return REQUEST(self, method, path, body)

    monkeypatch.setattr(api.Api, "request", request)
    found = cluster.verify("--run-tests", "--timeout", "0.1", kubeconfig=runner)["findings"][0]
    assert found["rule"] == "test-not-removed"
    assert cluster.plane.kubectl(*found["hint"].removeprefix("run: kubectl ").split()).returncode == 0


def test_a_user_who_may_not_delete_creates_nothing(cluster):
    rules = [{"apiGroups": ["batch"], "resources": ["jobs"], "verbs": ["create"]}]
    maker = user(cluster.plane, "maker", ROLES[0], merged(ROLES[0], {"metadata": {"name": "jobs"}, "rules": rules}))
    result = cluster.run("--run-tests", kubeconfig=maker)
    assert result.code == 2
    assert 'cannot delete resource "jobs"' in result.err


def test_objects_that_a_test_refers_to_are_its_own(cluster, runner, on_create, tmp_path, monkeypatch):
    spec = f"""
        gitopsAccel: v1
        name: live
        delivery: {{tool: helm}}
        accelerators: {{tpu: {{test: {{namespace: {NAMESPACE}}}}}}}
        pools:
          slice: {{accelerator: tpu, model: tpu-v5p-slice, topology: 2x2x4, nodes: 4, devices: 4, tests: on-demand}}
    """
    write(tmp_path, {"cluster.yaml": spec})
    monkeypatch.setattr(cluster, "folder", tmp_path)
    made = []
    on_create(made.append)
    cluster.verify("--run-tests", "--timeout", "0.1", kubeconfig=runner)
    service, job = made
    template, run_id = job["spec"]["template"], job["metadata"]["labels"][LABEL]
    assert template["spec"]["subdomain"] == service["metadata"]["name"] == f"test-slice-{run_id}"
    assert service["spec"]["selector"][LABEL] == template["metadata"]["labels"][LABEL] == run_id
