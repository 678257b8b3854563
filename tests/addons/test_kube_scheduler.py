import textwrap

import pytest

from gitops_accel.addons.kube_scheduler.formats import config_versions
from gitops_accel.cluster.version import Version
from tests.support import findings, places

HEAD = "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\n"
POLICY = '{"kind": "Policy", "apiVersion": "v1", "extenders": []}'


def config(url):
    return f"{HEAD}extenders:\n- urlPrefix: {url}\n  filterVerb: filter\n"


def config_map(text):
    return (
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: s}\ndata:\n  c: |\n" + textwrap.indent(text, "    ") + "\n"
    )


def scheduler(tag, flag="--config=/etc/s/c"):
    return (
        "---\napiVersion: v1\nkind: Pod\nmetadata: {name: s}\nspec:\n  volumes: [{name: c, configMap: {name: s}}]\n"
        f"  containers:\n  - name: s\n    image: registry.k8s.io/kube-scheduler:{tag}\n    args: [{flag}]\n"
        "    volumeMounts: [{name: c, mountPath: /etc/s}]\n"
    )


def test_every_release_has_a_config_version():
    newest = [config_versions(Version(1, minor))[-1] for minor in range(18, 38)]
    assert newest == ["v1alpha2", *["v1beta1"] * 3, "v1beta2", *["v1beta3"] * 2, *["v1"] * 13]


@pytest.mark.parametrize(
    ("url", "severity", "column"),
    [
        ("http://[hostname]:80/x", "error", 21),
        ("http://<node-ip>:80/x", "error", 21),
        ("ext:80/x", "error", 14),
        ("tcp://ext:80", "error", 14),
        ("http://:80/x", "error", 14),
        ("http://ext:99999/x", "error", 25),
        ("http://ext:http/x", "error", 25),
        ("http://ext/x?a=b", "error", 24),
        ("http://ext/x/filter", "warning", 24),
    ],
)
def test_bad_url(tmp_path, url, severity, column):
    assert places(findings(tmp_path, config(url))) == [("extender-url", severity, 4, column)]


@pytest.mark.parametrize("url", ["http://ext", "https://[::1]:443/x/", "http://e.ns.svc:80", "http://${HOST}:${PORT}"])
def test_good_url(tmp_path, url):
    assert findings(tmp_path, config(url)) == []


def test_service_name_in_a_static_pods_config(tmp_path):
    text = config("http://e.ns.svc:80") + "clientConnection: {kubeconfig: /etc/kubernetes/scheduler.conf}\n"
    assert places(findings(tmp_path, text)) == [("extender-url", "warning", 4, 21)]


def test_finding_in_a_config_map_points_into_the_outer_file(tmp_path):
    assert places(findings(tmp_path, config_map(config("http://ext:0")))) == [("extender-url", "error", 9, 29)]


@pytest.mark.parametrize(("tag", "severities"), [("v1.20.0", []), ("v1.23.0", ["error"]), ("latest", ["warning"])])
def test_config_map_is_judged_by_the_scheduler_that_mounts_it(tmp_path, tag, severities):
    assert [item["severity"] for item in findings(tmp_path, config_map(POLICY) + scheduler(tag))] == severities


def test_policy_file_is_judged_by_the_cluster(tmp_path):
    assert findings(tmp_path, {"p.json": POLICY}, "--kube-version", "1.22") == []
    found = findings(tmp_path, {"p.json": POLICY}, "--kube-version", "1.23")
    assert places(found) == [("scheduler-config-version", "error", 1, 10)]


def test_policy_flag_is_judged_by_the_image(tmp_path):
    assert findings(tmp_path, scheduler("v1.22.4", "--policy-config-file=/p")) == []
    found = findings(tmp_path, scheduler("v1.23.0", "--policy-config-file=/p"))
    assert places(found) == [("scheduler-flag-removed", "error", 10, 12)]


def test_resource_managed_twice(tmp_path):
    text = HEAD + "extenders:\n" + "- managedResources: [{name: example.com/a}]\n" * 2
    assert places(findings(tmp_path, text)) == [("extender-conflict", "error", 5, 29)]


@pytest.mark.parametrize(
    "body", ["extenders: 3", "extenders: [3, {urlPrefix: [], managedResources: x}]", "profiles: [1]"]
)
def test_misshapen_config_does_not_crash(tmp_path, body):
    assert {item["rule"] for item in findings(tmp_path, HEAD + body)} == {"scheduler-config-value"}


@pytest.mark.parametrize(("tag", "rules"), [("v1.23.6", []), ("v1.24.3", ["scheduler-flag-removed"])])
def test_port_flag(tmp_path, tag, rules):
    assert [place[0] for place in places(findings(tmp_path, scheduler(tag, "--port=0")))] == rules
