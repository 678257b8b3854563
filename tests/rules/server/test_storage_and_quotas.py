"""Volumes, storage, ConfigMaps, Secrets and quotas. The real server confirms each verdict."""

import pytest

from gitops_accel.source.parser import parse
from tests.support import findings, run, write

INVALID, MISSING, CONFLICT, DUPLICATE = "invalid-value", "missing-field", "conflicting-fields", "duplicate-value"
SIZED = "accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}"
EPHEMERAL = f"ephemeral: {{volumeClaimTemplate: {{spec: {{{SIZED}}}}}}}"
ISCSI = "iscsi: {targetPortal: san, iqn: 'iqn.2001-04.com.example:a', lun: 0"
FORMS = {
    "Pod": "spec: {serviceAccountName: default, containers: [{name: app, image: app}], volumes: [%s]}",
    "PersistentVolumeClaim": f"spec: {{{SIZED}, %s}}",
    "PersistentVolume": "spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, %s}",
    "StorageClass": "provisioner: example.com/disk, %s",
    "ResourceQuota": "spec: {%s}",
    "LimitRange": "spec: {limits: [%s]}",
}


def downward(reference):
    return f"{{name: a, downwardAPI: {{items: [{{path: a, {reference}}}]}}}}"


def projected(*sources):
    return f"{{name: a, projected: {{sources: [{', '.join(sources)}]}}}}"


def template(extra="", metadata=""):
    return f"{{name: a, ephemeral: {{volumeClaimTemplate: {{metadata: {{{metadata}}}, spec: {{{SIZED}, {extra}}}}}}}}}"


def pinned(expression):
    terms = f"[{{matchExpressions: [{expression}]}}]"
    return f"local: {{path: /a}}, nodeAffinity: {{required: {{nodeSelectorTerms: {terms}}}}}"


# By kind: the text to put in its form, then the one rule that it draws and a part of the message, or nothing.
CASES = {
    "Pod": [
        ("{name: a}, {name: a}", DUPLICATE, "name a"),
        ("{name: a, emptyDir: {}, hostPath: {path: /a}}", CONFLICT, "volumes[0].hostPath"),
        ("{name: a, secret: {secretName: a, defaultMode: 644}}", INVALID, "secret.defaultMode"),
        ("{name: a, secret: {secretName: a, defaultMode: 0777}}",),
        ("{name: a, configMap: {name: a, items: [{key: a, path: ..data}]}}", INVALID, "items[0].path"),
        ("{name: a, configMap: {name: a, items: [{key: a, path: a}, {key: b, path: a}]}}",),
        (projected("{secret: {name: a, items: [{key: a, path: a}, {key: b, path: a}]}}"), DUPLICATE, "path a"),
        (projected("{secret: {name: a}, configMap: {name: a}}"), CONFLICT, "sources[0].configMap"),
        (projected("{serviceAccountToken: {path: a, expirationSeconds: 599}}"), INVALID, "expirationSeconds"),
        (projected("{serviceAccountToken: {path: /a}}"), INVALID, "serviceAccountToken.path"),
        (projected("{serviceAccountToken: {path: a}}", "{serviceAccountToken: {path: a}}", "{}"),),
        (projected("{clusterTrustBundle: {path: /a}}"),),
        (downward("fieldRef: {fieldPath: spec.nodeName}"), INVALID, "fieldRef.fieldPath"),
        (downward("resourceFieldRef: {resource: limits.cpu}"), MISSING, "containerName"),
        (downward("resourceFieldRef: {containerName: b, resource: limits.cpu, divisor: 1Mi}"), INVALID, "divisor"),
        (downward("resourceFieldRef: {containerName: b, resource: limits.memory, divisor: 1024Ki}"),),
        (downward("mode: 0"), MISSING, "fieldRef or resourceFieldRef"),
        (f"{{name: a, {EPHEMERAL}}}, {{name: b, persistentVolumeClaim: {{claimName: it-a}}}}", INVALID, "claimName"),
        (template(metadata="name: a"), CONFLICT, "metadata.name"),
        (template(metadata="finalizers: []"), CONFLICT, "metadata.finalizers"),
        (template(metadata="creationTimestamp: null, name: ''"),),
        (template("dataSource: {kind: Dataset, name: a}"), MISSING, "apiGroup"),
        (f"{{name: {'a' * 61}, {ISCSI}, initiatorName: eui.0123456789abcdef}}}}", INVALID, "targetPortal"),
        (f"{{name: {'a' * 60}, {ISCSI}, initiatorName: eui.0123456789abcdef}}}}",),
        (f"{{name: a, {ISCSI}, chapAuthDiscovery: true}}}}", MISSING, "secretRef"),
        ("{name: a, fc: {targetWWNs: [a]}}", MISSING, "lun"),
        ("{name: a, fc: {wwids: [a], lun: 300}}",),
        ("{name: a, azureDisk: {diskName: a, diskURI: /subscriptions/a}}", INVALID, "diskURI"),
        ("{name: a, flexVolume: {driver: a, options: {a.K8s.io/b: c}}}", INVALID, "reserved"),
        ("{name: a, image: {pullPolicy: Sometimes}}",),
    ],
    "PersistentVolumeClaim": [
        ("dataSource: {kind: Dataset, name: a}",),
        ("dataSourceRef: {kind: Dataset, name: a}", MISSING, "apiGroup"),
        ("dataSourceRef: {kind: Dataset, name: a, namespace: Other}",),
        (
            "dataSource: {kind: PersistentVolumeClaim, name: a}, dataSourceRef: {kind: PersistentVolumeClaim, name: b}",
            CONFLICT,
            "spec.dataSource",
        ),
        ("dataSource: {}",),
        ("dataSource: {kind: PersistentVolumeClaim}", MISSING, "needs name"),
        ("storageClassName: ''",),
        ("volumeMode: ''", INVALID, "spec.volumeMode"),
    ],
    "PersistentVolume": [
        ("volumeMode: Block", MISSING, "a volume source"),
        ("local: {path: /a}", MISSING, "nodeAffinity"),
        (pinned("{key: a, operator: Gt, values: ['1', '2']}"), INVALID, "values"),
        (pinned("{key: a, operator: In, values: [a b]}"), INVALID, "values[0]"),
        ("hostPath: {path: /.//}, persistentVolumeReclaimPolicy: Recycle", CONFLICT, "persistentVolumeReclaimPolicy"),
        ("hostPath: {path: /a}, nfs: {server: a, path: /a}", CONFLICT, "spec.nfs"),
        ("hostPath: {path: /a}, flexVolume: {driver: a}",),
        ("csi: {driver: a, volumeHandle: a}, flexVolume: {driver: a}", CONFLICT, "spec.csi"),
        ("hostPath: {path: /a}, volumeAttributesClassName: a", CONFLICT, "volumeAttributesClassName"),
    ],
    "StorageClass": [
        ("allowedTopologies: [{}]", MISSING, "matchLabelExpressions"),
        ("reclaimPolicy: Recycle", INVALID, "reclaimPolicy"),
        ("parameters: {" + ", ".join(f"a{index}: b" for index in range(513)) + "}", INVALID, "513 keys"),
        (
            "allowedTopologies: [{matchLabelExpressions: [{key: a, values: [b, c]}]},"
            " {matchLabelExpressions: [{key: a, values: [c, b]}]}]",
            DUPLICATE,
            "topology",
        ),
    ],
    "ConfigMap": [
        ("data: {a: b}, binaryData: {a: YQ==}", DUPLICATE, "key a"),
        ("data: {a/b: c}", INVALID, "'a/b' in data"),
        (f"data: {{a: {'b' * 2**20}}}",),
        (f"data: {{a: {'b' * 2**20}}}, binaryData: {{b: YQ==}}", INVALID, "1048577 bytes"),
    ],
    "Secret": [
        ("type: kubernetes.io/tls, stringData: {tls.crt: ''}", MISSING, "needs tls.key"),
        ("type: kubernetes.io/basic-auth", MISSING, "username or password"),
        (
            "type: kubernetes.io/ssh-auth, data: {ssh-privatekey: YQ==}, stringData: {ssh-privatekey: ''}",
            INVALID,
            "empty",
        ),
        ("type: kubernetes.io/service-account-token", MISSING, "service-account.name"),
        ("type: kubernetes.io/dockerconfigjson, data: {.dockercfg: e30=}", MISSING, ".dockerconfigjson"),
        ("type: kubernetes.io/dockercfg, stringData: {.dockercfg: e30=}", INVALID, "JSON"),
        ("type: kubernetes.io/dockercfg, stringData: {.dockercfg: '[]'}", INVALID, "JSON"),
        ("type: kubernetes.io/dockercfg, stringData: {.dockercfg: '{\"a\": NaN}'}", INVALID, "JSON"),
        ("type: kubernetes.io/dockercfg, data: {.dockercfg: YQ==}, stringData: {.dockercfg: 'null'}",),
    ],
    "ResourceQuota": [
        ("hard: {gpu: 1}", INVALID, "'gpu' in spec.hard"),
        ("hard: {storage: 1Gi}", INVALID, "'storage' in spec.hard"),
        ("hard: {limits.hugepages-2Mi: 1Gi}", INVALID, "in spec.hard"),
        ("hard: {count/pods: 1.5}", INVALID, "whole number"),
        ("hard: {pods: 0.9999, requests.nvidia.com/gpu: 0.5}",),
        ("hard: {cpu: 1}, scopes: [BestEffort]", CONFLICT, "spec.hard.cpu"),
        ("hard: {requests.nvidia.com/gpu: 1}, scopes: [BestEffort]",),
        ("hard: {pods: 1}, scopes: [VolumeAttributesClass]", CONFLICT, "spec.hard.pods"),
        ("scopes: [NotTerminating, Terminating]", CONFLICT, "spec.scopes[1]"),
        ("scopes: [BestEffort], scopeSelector: {matchExpressions: [{scopeName: NotBestEffort, operator: Exists}]}",),
        ("scopeSelector: {matchExpressions: [{scopeName: BestEffort, operator: In}]}", INVALID, "operator"),
        ("scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In}]}", MISSING, "values"),
    ],
    "LimitRange": [
        ("{type: Pod}, {type: Pod}", DUPLICATE, "type Pod"),
        ("{type: Pod, default: {cpu: 1}}", CONFLICT, "limits[0].default"),
        ("{type: PersistentVolumeClaim}", MISSING, "min.storage"),
        ("{type: Container, min: {cpu: 2}, max: {cpu: 1}}", INVALID, "min.cpu"),
        ("{type: Container, default: {cpu: 2}, max: {cpu: 1}}", INVALID, "default.cpu"),
        ("{type: Container, min: {cpu: -1}}",),
        ("{type: Container, max: {requests.nvidia.com/gpu: 1}}", INVALID, "in spec.limits[0].max"),
        ("{type: Container, max: {nvidia.com/gpu: 4}, defaultRequest: {nvidia.com/gpu: 0}}", INVALID, "must equal"),
        ("{type: Container, max: {nvidia.com/gpu: 4}, min: {nvidia.com/gpu: 0}}",),
        ("{type: Pod, min: {cpu: 1}, max: {cpu: 2}, maxLimitRequestRatio: {cpu: 3}}", INVALID, "max / min = 2"),
        ("{type: Pod, min: {cpu: 0}, max: {cpu: 2}, maxLimitRequestRatio: {cpu: 3}}",),
        ("{type: Pod, maxLimitRequestRatio: {cpu: 0.5}}", INVALID, "at least 1"),
    ],
}


def manifest(kind, body):
    version = "storage.k8s.io/v1" if kind == "StorageClass" else "v1"
    return f"{{apiVersion: {version}, kind: {kind}, metadata: {{name: it}}, {FORMS.get(kind, '%s') % body}}}"


each_case = pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(manifest(kind, body), expected, id=f"{kind}-{index}")
        for kind, cases in CASES.items()
        for index, (body, *expected) in enumerate(cases)
    ],
)


def errors(folder, text, version="1.34"):
    return [item for item in findings(folder, f"---\n{text}", "--kube-version", version) if item["severity"] == "error"]


@each_case
def test_our_verdict(tmp_path, text, expected):
    found = errors(tmp_path, text)
    assert [item["rule"] for item in found] == expected[:1], found
    assert all(expected[1] in item["message"] for item in found), found


@each_case
def test_the_servers_verdict(control_plane, text, expected):
    reply = control_plane("1.34").client.dry_run(parse(f"---\n{text}").documents[0])
    assert reply.status == (422 if expected else 201), reply.message


def test_an_image_volume_is_checked_where_it_is_not_dropped(tmp_path):
    (found,) = errors(tmp_path, manifest("Pod", "{name: a, image: {}}"), "1.35")
    assert found["message"] == "spec.volumes[0].image needs reference"


def test_a_decimal_mode_gets_the_octal_as_its_hint(tmp_path):
    (found,) = errors(tmp_path, manifest("Pod", "{name: a, configMap: {name: a, defaultMode: 755}}"))
    assert found["hint"] == "write 0755: without the 0 it is decimal"


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_secrets_value_is_not_shown(tmp_path, form):
    body = "type: kubernetes.io/dockercfg, stringData: {.dockercfg: hunter2, a b: hunter2}"
    write(tmp_path, {"secret.yaml": f"---\n{manifest('Secret', body)}"})
    result = run("validate", "secret.yaml", "--format", form, cwd=tmp_path)
    assert result.code == 1
    assert "JSON object" in result.out
    assert "hunter2" not in result.out + result.err
