"""Changes to valid network, RBAC, webhook and cluster objects. kube-apiserver 1.34.3 agrees with CASES."""

import copy
import json

import pytest

from tests.support import ROOT, findings, load

SEEDS = {
    item["metadata"]["name"]: item
    for name in ("network", "cluster")
    for item in load(ROOT / f"tests/differential/seeds/{name}.yaml")
}
INVALID, MISSING, CONFLICT, REPEATED = "invalid-value", "missing-field", "conflicting-fields", "duplicate-value"
PATH = "spec/rules/0/http/paths/0"
BLOCK = "spec/egress/0/to/0/ipBlock"
HOOK = "webhooks/0"
RANGES = "service.beta.kubernetes.io/load-balancer-source-ranges"

# A seed, values by path, and the one rule drawn with a part of its message. A valid change has neither.
CASES = [
    *((name, {}) for name in SEEDS),
    ("inside", {"spec": None}, MISSING, "Service needs spec"),
    ("inside", {"spec/ports": []}, MISSING, "spec needs ports"),
    ("inside", {"spec/ports/1/name": None}, MISSING, "spec.ports[1] needs name"),
    ("inside", {"spec/ports/1/name": "http"}, REPEATED, "name http"),
    ("inside", {"spec/ports/1/port": 80}),
    ("inside", {"spec/ports/1/port": 80, "spec/ports/1/protocol": None}, REPEATED, "port 80"),
    ("inside", {"spec/ports/0/nodePort": 30001}, CONFLICT, "spec.ports[0].nodePort"),
    ("inside", {"spec/ports/0/targetPort": "8080"}, INVALID, "spec.ports[0].targetPort"),
    ("inside", {"spec/ports/0/targetPort": 0}),
    ("inside", {"spec/externalIPs": None}, CONFLICT, "spec.externalTrafficPolicy"),
    ("inside", {"spec/externalIPs/0": "192.000.002.010"}),
    ("inside", {"spec/externalIPs/0": "::ffff:127.0.0.1"}, INVALID, "loopback"),
    ("inside", {"spec/externalIPs/0": "ff02::1"}, INVALID, "link-local"),
    ("inside", {"spec/sessionAffinityConfig/clientIP/timeoutSeconds": 86401}, INVALID, "timeoutSeconds"),
    ("inside", {"spec/sessionAffinityConfig/clientIP/timeoutSeconds": 0, "spec/sessionAffinity": "None"}),
    ("inside", {"spec/ipFamilies": ["IPv4", "IPv6"], "spec/ipFamilyPolicy": None}, CONFLICT, "spec.ipFamilies[1]"),
    ("inside", {"spec/trafficDistribution": "PreferSameNode"}),
    ("inside", {"spec/loadBalancerClass": "a"}, CONFLICT, "spec.loadBalancerClass"),
    ("inside", {"spec/allocateLoadBalancerNodePorts": False}, CONFLICT, "spec.allocateLoadBalancerNodePorts"),
    ("inside", {"metadata/annotations": {RANGES: "10.0.0.0/8"}}, CONFLICT, RANGES),
    ("headless", {"spec/selector": None, "spec/ipFamilies": ["IPv6", "IPv4"]}),
    ("headless", {"spec/type": "NodePort"}, INVALID, "spec.clusterIP cannot be None"),
    ("headless", {"spec/clusterIPs": ["None", "10.96.0.9"], "spec/selector": None}, INVALID, "spec.clusterIPs"),
    ("alias", {"spec/clusterIP": "None"}, CONFLICT, "spec.clusterIP"),
    ("alias", {"spec/externalName": "https://db"}, INVALID, "spec.externalName"),
    ("alias", {"spec/ports": [{"port": 80, "nodePort": 80}]}),
    ("balanced", {"spec/ports/0/port": 10250}),
    ("balanced", {"spec/clusterIP": None}, MISSING, "spec needs clusterIP"),
    ("balanced", {"spec/clusterIP": "10.96.0.51"}, INVALID, "spec.clusterIPs[0]"),
    ("balanced", {"spec/ipFamilies": ["IPv6"]}, INVALID, "must be an IPv6 address"),
    ("balanced", {"spec/ports/1/nodePort": 30080, "spec/ports/1/protocol": "UDP"}, REPEATED, "nodePort 30080"),
    ("balanced", {"spec/ports/1": {"name": "udp", "port": 80, "nodePort": 30080, "protocol": "UDP"}}),
    ("balanced", {"spec/healthCheckNodePort": 30080}, REPEATED, "node port 30080"),
    ("balanced", {"spec/externalTrafficPolicy": None}, CONFLICT, "spec.healthCheckNodePort"),
    ("balanced", {"spec/loadBalancerSourceRanges": [" 10.0.0.1/8 "]}),
    ("balanced", {"spec/loadBalancerSourceRanges": ["10.0.0.1"]}, INVALID, "spec.loadBalancerSourceRanges[0]"),
    ("manual", {"subsets/0/addresses": []}, MISSING, "subsets[0] needs addresses"),
    ("manual", {"subsets/0/ports/1/name": "http"}),
    ("slice", {"addressType": "IPv6"}, INVALID, "endpoints[0].addresses[0]"),
    ("slice", {"addressType": "FQDN", "endpoints/0/addresses/0": "db"}, INVALID, "with a dot"),
    ("slice", {"addressType": "FQDN", "endpoints/0/addresses/0": "db.example.com."}),
    ("slice", {"ports/0/name": None}, MISSING, "ports[1] needs name"),
    ("site", {"spec/rules": []}, MISSING, "spec needs rules"),
    ("site", {"spec/ingressClassName": "other"}, CONFLICT, "kubernetes.io/ingress.class"),
    ("site", {"spec/rules/0/host": "192.0.2.1"}, INVALID, "not an IP address"),
    ("site", {"spec/rules/0/host": "a.*.com"}, INVALID, "spec.rules[0].host"),
    ("site", {f"{PATH}/path": "/a//b"}, INVALID, "cannot hold '//'"),
    ("site", {f"{PATH}/path": "/a/.."}, INVALID, "cannot hold '/..'"),
    ("site", {f"{PATH}/path": "/.well-known(/|$)"}),
    ("site", {f"{PATH}/path": None}, MISSING, "needs path"),
    ("site", {f"{PATH}/backend/service/port/name": "http"}, CONFLICT, "port.number"),
    ("site", {f"{PATH}/backend/service/name": "1st"}, INVALID, "start with a letter"),
    ("class", {"spec/parameters/scope": None}, CONFLICT, "spec.parameters.namespace"),
    ("class", {"spec/controller": "nginx"}, INVALID, "spec.controller"),
    ("policy", {f"{BLOCK}/except/0": "10.0.0.0/8"}, INVALID, "except[0]"),
    ("policy", {f"{BLOCK}/except/0": "2001:db8::/64"}, INVALID, "except[0]"),
    ("policy", {"spec/egress/0/to/0/podSelector": {}}, CONFLICT, "ipBlock"),
    ("policy", {"spec/egress/0/ports/0/endPort": 7999}, INVALID, "below port 8000"),
    ("policy", {"spec/ingress/0/ports/0/endPort": 90}, CONFLICT, "endPort"),
    ("policy", {"spec/policyTypes": ["Ingress", "Ingress"]}),
    ("reader", {"rules/0": {"nonResourceURLs": ["/x"], "verbs": ["get"]}}, CONFLICT, "in a Role"),
    ("reader", {"rules/0/apiGroups": None}, MISSING, "rules[0] needs apiGroups"),
    ("monitor", {"rules/0/apiGroups": [""]}, CONFLICT, "together with apiGroups"),
    ("readers", {"subjects/0/apiGroup": "rbac.authorization.k8s.io"}, CONFLICT, "subjects[0].apiGroup"),
    ("monitors", {"subjects/0/namespace": None}, MISSING, "subjects[0] needs namespace"),
    ("monitors", {"roleRef/kind": "Role"}, INVALID, "roleRef.kind"),
    ("node-1", {"spec/taints/1/effect": "NoSchedule"}, REPEATED, "key and effect"),
    ("node-1", {"spec/podCIDRs/1": "10.245.0.0/24"}, INVALID, "spec.podCIDRs[1]"),
    ("node-1", {"spec/podCIDRs/0": "dropped"}),
    ("node-1", {"status/capacity/pods": "1500m"}, INVALID, "status.capacity.pods"),
    ("node-1", {"metadata/annotations": {"scheduler.alpha.kubernetes.io/taints": "a=b"}}, INVALID, "must be JSON"),
    ("guarded", {"metadata/labels": {"pod-security.kubernetes.io/warn": "strict"}}, INVALID, "'strict'"),
    ("guarded", {"metadata/labels": {"pod-security.kubernetes.io/warn-version": "1.30"}}, INVALID, "'1.30'"),
    ("guarded", {"metadata/labels": {"pod-security.kubernetes.io/other": "x"}}),
    ("guarded", {"metadata/labels": {"pod-security.kubernetes.io/warn": None}}, INVALID, "cannot be ''"),
    ("guarded", {"spec/finalizers/0": "cleanup"}, INVALID, "spec.finalizers[0]"),
    ("urgent", {"value": 1000000001}, INVALID, "value must be at most"),
    ("urgent", {"metadata/name": "system-mine"}, INVALID, "reserved"),
    ("urgent", {"metadata/name": "system-node-critical"}, INVALID, "must be 2000001000"),
    ("urgent", {"metadata/name": "system-node-critical", "value": 2000001000}),
    ("sandbox", {"scheduling/tolerations": [{"operator": "Exists"}] * 2}, REPEATED, "toleration"),
    ("sandbox", {"overhead/podFixed": {"gpu": "1"}}, INVALID, "gpu"),
    ("mutator", {f"{HOOK}/name": "example.com"}, INVALID, "two dots"),
    ("mutator", {f"{HOOK}/clientConfig/service/path": "/Mutate"}, INVALID, "service.path"),
    ("mutator", {f"{HOOK}/rules/0/resources": ["pods/*", "pods/exec"]}, INVALID, "resources[1]"),
    ("mutator", {f"{HOOK}/rules/0/resources": ["*", "pods"]}, INVALID, "resources[1]"),
    ("mutator", {f"{HOOK}/rules/0/resources": ["pods/exec", "pods/*", "pods", "*"]}),
    ("mutator", {f"{HOOK}/matchConditions": [{"name": "a", "expression": "true"}] * 2}, REPEATED, "name a"),
    ("checker", {f"{HOOK}/clientConfig/url": "https://hook.example.com/?a=b"}, INVALID, "clientConfig.url"),
    ("checker", {f"{HOOK}/admissionReviewVersions": ["v2"]}, INVALID, "must include v1"),
]


def changed(name, changes):
    item = copy.deepcopy(SEEDS[name])
    for path, value in changes.items():
        *parents, last = (int(step) if step.isdigit() else step for step in path.split("/"))
        holder = item
        for step in parents:
            holder = holder[step]
        holder[last] = value
    return item


def errors(folder, item, version="1.34"):
    found = findings(folder, json.dumps(item, indent=1), "--kube-version", version)
    return [entry for entry in found if entry["severity"] == "error"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[0]} {case[1]}")
def test_change(tmp_path, case):
    name, changes, *expected = case
    found = errors(tmp_path, changed(name, changes))
    assert [entry["rule"] for entry in found] == expected[:1]
    assert all(expected[1] in entry["message"] for entry in found)


def test_a_node_port_outside_the_default_range_names_the_flag(tmp_path):
    [found] = findings(tmp_path, json.dumps(changed("balanced", {"spec/ports/0/nodePort": 8080})))
    assert found["severity"] == "warning"
    assert found["message"] == "spec.ports[0].nodePort must be from 30000 to 32767, not 8080"
    assert "--service-node-port-range" in found["hint"]


def test_what_hangs_on_the_clusters_address_ranges_is_no_error(tmp_path):
    addresses = ["2001:db8::5", "192.0.2.5"]
    changes = {"spec/clusterIP": addresses[0], "spec/clusterIPs": addresses, "spec/ipFamilyPolicy": "RequireDualStack"}
    assert errors(tmp_path, changed("balanced", changes)) == []


def test_a_backend_may_start_with_a_digit_from_1_36(tmp_path):
    assert errors(tmp_path, changed("site", {f"{PATH}/backend/service/name": "1st"}), "1.36") == []


def test_a_beta_ingress_has_its_own_backend_fields(tmp_path):
    ingress = {"apiVersion": "networking.k8s.io/v1beta1", "kind": "Ingress", "metadata": {"name": "old"}}
    assert errors(tmp_path, ingress | {"spec": {"backend": {"serviceName": "web", "servicePort": 80}}}, "1.20") == []


@pytest.mark.parametrize(
    ("name", "changes", "version", "part"),
    [
        ("inside", {"spec/trafficDistribution": None}, "1.24", "spec.externalTrafficPolicy is not allowed"),
        ("site", {}, "1.24", "together with spec.ingressClassName"),
        ("balanced", {"spec/ports/0/port": 10250}, "1.24", "the kubelet's port"),
        ("balanced", {"spec/ports/0/protocol": "UDP"}, "1.22", "cannot mix protocols"),
    ],
)
def test_older_servers_are_stricter(tmp_path, name, changes, version, part):
    item = changed(name, changes)
    item["spec"] = {key: value for key, value in item["spec"].items() if value is not None}
    assert [part in entry["message"] for entry in errors(tmp_path, item, version)] == [True]
    assert errors(tmp_path, item) == []
