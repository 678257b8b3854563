import pytest

from tests.addons.test_kube_scheduler import HEAD, config, config_map, scheduler
from tests.support import findings, places

FIELD, VALUE = "scheduler-config-field", "scheduler-config-value"
PROFILE, PLUGIN = "scheduler-profile", "scheduler-plugin"
UNKNOWN, REMOVED = "scheduler-flag-unknown", "scheduler-flag-removed"
REFERENCE = "scheduler-config-reference"


def at(text, word):
    """The line and column of the last `word`."""
    before = text[: text.rindex(word)]
    return before.count("\n") + 1, len(before) - before.rfind("\n")


def expect(folder, text, rule, severity, word, hint=""):
    found = findings(folder, text)
    assert places(found) == [(rule, severity, *at(text, word))]
    assert hint in found[0]["hint"]


def enabled(name, point="score"):
    return f"profiles: [{{plugins: {{{point}: {{enabled: [{{name: {name}}}]}}}}}}]"


def fit_args(args):
    return f"profiles:\n- pluginConfig:\n  - name: NodeResourcesFit\n    args:\n      {args}"


REFUSED = [
    ("leaderElecton: {}", FIELD, "leaderElecton", "did you mean leaderElection?"),
    ("schedulerName: gpu", FIELD, "schedulerName", "belongs under profiles[]"),
    ("profiles: [{extenders: []}]", FIELD, "extenders", "belongs at the top"),
    ("healthzBindAddress: 0.0.0.0:10251", FIELD, "healthz", "remove it"),
    (fit_args("ignoredResource: []"), FIELD, "ignoredResource", "ignoredResources?"),
    (fit_args("scoringStrategy: {type: MostAlocated}"), VALUE, "MostAlocated", "MostAllocated?"),
    ("extenders: [{httpTimeout: 4000}]", VALUE, "4000", "30s"),
    ("extenders: [{ignorable: 'true'}]", VALUE, "'true'", "true or false"),
    ("extenders: [{urlPrefix: 'http://e', prioritizeVerb: p}]", VALUE, "prioritizeVerb", "weight: 1"),
    ("extenders: [{managedResources: [{name: cpu}]}]", VALUE, "cpu", "domain"),
    ("percentageOfNodesToScore: 101", VALUE, "101", "at most 100"),
    ("leaderElection: {resourceLock: endpoints}", VALUE, "endpoints", "leases"),
    ("profiles: [{schedulerName: gpu}, {schedulerName: gpu}]", PROFILE, "gpu", "keep one"),
    (enabled("NodeResourcesMostAllocated"), PLUGIN, "NodeResourcesMost", "scoringStrategy"),
    (enabled("EBSLimits", "filter"), PLUGIN, "EBSLimits", "NodeVolumeLimits"),
    (enabled("Coscheduling"), PLUGIN, "Coscheduling", "built with"),
    ("parallelism: 1\nparallelism: 2", "repeated-key", "parallelism", "remove one"),
    ("parallelism: 1\n  profiles: []", "yaml-syntax", ": []", "indentation"),
]
ACCEPTED = [
    "extenders:\nleaderElection: {leaderElect: false, resourceLock: endpoints}",
    "profiles: [{pluginConfig: [{name: Coscheduling, args: {anything: 1}}]}]",
    "profiles: [{plugins: {score: {disabled: [{name: '*'}, {name: SelectorSpread}]}}}]",
    fit_args("kind: NodeResourcesFitArgs\n      scoringStrategy: {type: MostAllocated}"),
]


@pytest.mark.parametrize(("body", "rule", "word", "hint"), REFUSED)
def test_refused_config(tmp_path, body, rule, word, hint):
    expect(tmp_path, config_map(HEAD + body) + scheduler("v1.34.3"), rule, "error", word, hint)


@pytest.mark.parametrize("body", ACCEPTED)
def test_accepted_config(tmp_path, body):
    assert findings(tmp_path, config_map(HEAD + body) + scheduler("v1.34.3")) == []


def test_image_tag_wins_over_the_cluster(tmp_path):
    text = config_map(HEAD + "delayCacheUntilActive: true")
    assert findings(tmp_path, text + scheduler("v1.29.4"), "--kube-version", "1.25") == []
    expect(tmp_path, text + scheduler("v1.25.3"), FIELD, "error", "delayCache")


def test_another_build_may_have_other_plugins(tmp_path):
    assert findings(tmp_path, config_map(HEAD + enabled("Coscheduling")) + scheduler("v0.30.6")) == []


@pytest.mark.parametrize(
    ("body", "rule", "severity", "word"),
    [
        ('"extender": []', FIELD, "error", '"extender"'),
        ('"extenders": [{"filterVerbs": "f", "enableHTTPS": false}]', FIELD, "warning", '"filterVerbs"'),
        ('"extenders": [{"httpTimeout": "30s"}]', VALUE, "error", '"30s"'),
        ('"extenders": [{"urlPrefix": "http://e" "weight": 1}]', "yaml-syntax", "error", '"weight"'),
    ],
)
def test_policy(tmp_path, body, rule, severity, word):
    text = config_map(f'{{"kind": "Policy", "apiVersion": "v1",\n{body}}}') + scheduler("v1.20.3")
    expect(tmp_path, text, rule, severity, word)


@pytest.mark.parametrize(
    ("tag", "flags", "rule", "severity", "word"),
    [
        ("v1.26.0", "--logtostderr", REMOVED, "error", "--log"),
        ("v1.30.3", "--emulated-version=1.30", UNKNOWN, "error", "--emu"),
        ("v1.34.3", "--leader-elct", UNKNOWN, "error", "--lead"),
        ("v1.34.3", "--novel", UNKNOWN, "error", "--novel"),
        ("v1.36.0", "--novel", UNKNOWN, "warning", "--novel"),
        ("v1.34.3", "-config=/c", UNKNOWN, "error", "-config"),
        ("v1.34.3", "--config /c", UNKNOWN, "error", "--config"),
        ("v1.34.3", "--leader-elect, 'false'", UNKNOWN, "error", "false"),
        ("v1.34.3", "sh, -c, kube-scheduler --port=0 | tee --append x", REMOVED, "error", "--port"),
    ],
)
def test_bad_flag(tmp_path, tag, flags, rule, severity, word):
    expect(tmp_path, scheduler(tag, flags), rule, severity, word)


def test_flags_of_a_release_that_was_not_run(tmp_path):
    assert findings(tmp_path, scheduler("v1.27.0", "--lock-object-name=a, -v=2, --leader_elect")) == []


@pytest.mark.parametrize("given", ["{address: 0.0.0.0}", "[{name: address, value: 0.0.0.0}]"])
def test_kubeadm_extra_args(tmp_path, given):
    text = "apiVersion: kubeadm.k8s.io/v1beta3\nkind: ClusterConfiguration\nkubernetesVersion: v1.24.3\n"
    text = config_map(f"{text}scheduler:\n  extraArgs: {given}\n").replace("  c: |", "  ClusterConfiguration: |")
    expect(tmp_path, text, REMOVED, "error", "address", "--bind-address")


@pytest.mark.parametrize(
    ("old", "new", "severity", "word"),
    [
        ("/etc/s/c", "/etc/s/d", "error", "/etc/s/d"),
        ("/etc/s/c", "/etc/t/c", "error", "/etc/t/c"),
        ("/etc/s/c", "/etc/s", "error", "/etc/s]"),
        ("configMap: {name: s}", "configMap: {name: s, items: [{key: other, path: c}]}", "error", "other"),
        ("configMap: {name: s}", "configMap: {name: s2}", "warning", "s2"),
    ],
)
def test_config_path(tmp_path, old, new, severity, word):
    expect(tmp_path, config_map(HEAD) + scheduler("v1.34.3").replace(old, new), REFERENCE, severity, word)


def test_cluster_api_extra_args(tmp_path):
    text = "apiVersion: controlplane.cluster.x-k8s.io/v1beta1\nkind: KubeadmControlPlane\nmetadata: {name: c}\n"
    text += "spec:\n  version: v1.30.3\n  kubeadmConfigSpec:\n"
    text += "    clusterConfiguration: {scheduler: {extraArgs: {bind-adress: 0.0.0.0}}}\n"
    expect(tmp_path, text, UNKNOWN, "error", "bind-adress", "--bind-address?")


def test_sub_path(tmp_path):
    pod = scheduler("v1.34.3", "--config, /etc/s").replace("mountPath:", "subPath: c, mountPath:")
    assert findings(tmp_path, config_map(HEAD) + pod) == []


def test_config_map_in_another_namespace(tmp_path):
    text = config_map(HEAD).replace("{name: s}", "{name: s, namespace: a}")
    text += scheduler("v1.34.3").replace("metadata: {name: s}", "metadata: {name: s, namespace: b}")
    expect(tmp_path, text, REFERENCE, "warning", "s}}]", "one namespace")


SERVICE = """---
apiVersion: v1
kind: Service
metadata: {name: extender, namespace: gpu}
spec: {type: NodePort, selector: {app: e}, ports: [{port: 80, targetPort: 8080, nodePort: 32000}]}
---
apiVersion: v1
kind: Pod
metadata: {name: e, namespace: gpu, labels: {app: e}}
spec: {containers: [{name: e, image: "example.com/e:1", ports: [{containerPort: 8080}]}]}
"""


@pytest.mark.parametrize(
    ("url", "severity", "word"),
    [
        ("http://extender.gpu.svc:8080/x", "error", "8080/x"),
        ("http://extender.other.svc/x", "warning", "extender.other"),
        ("http://extendr.gpu.svc.cluster.local/x", "warning", "extendr"),
        ("http://127.0.0.1:32001/x", "warning", "32001"),
    ],
)
def test_url_against_its_service(tmp_path, url, severity, word):
    expect(tmp_path, config_map(config(url)) + SERVICE, "extender-service", severity, word)


@pytest.mark.parametrize("url", ["http://extender.gpu/x", "http://127.0.0.1:32000", "http://extender.example.com:81"])
def test_url_that_may_be_right(tmp_path, url):
    assert findings(tmp_path, config_map(config(url)) + SERVICE) == []


def test_target_port(tmp_path):
    text = config_map(config("http://extender.gpu")) + SERVICE.replace("targetPort: 8080", "targetPort: 9090")
    expect(tmp_path, text, "extender-service", "warning", "9090", "8080")


def test_kubeadm_config_in_a_plain_file(tmp_path):
    text = "apiVersion: kubeadm.k8s.io/v1beta3\nkind: ClusterConfiguration\nkubernetesVersion: v1.24.3\n"
    found = findings(tmp_path, text + "scheduler:\n  extraArgs:\n    policy-config-file: /etc/policy.json\n")
    assert [(item["rule"], item["line"]) for item in found] == [("scheduler-flag-removed", 6)]
