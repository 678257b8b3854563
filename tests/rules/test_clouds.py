import json

import pytest

from tests.support import findings, places

GKE, AWS, AZURE = (
    "cloud.google.com/gke-accelerator",
    "karpenter.k8s.aws/instance-gpu-name",
    "karpenter.azure.com/sku-gpu-name",
)
SPEC = "gitopsAccel: v1\nname: lab\nplatform: eks\ndelivery: {tool: helm}\npools:\n  cpu: {nodes: 1}\n"
OPERATOR = """\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: gpu, namespace: argocd}
spec:
  project: default
  destination: {server: "https://kubernetes.default.svc", namespace: gpu-operator}
  source:
    repoURL: https://helm.ngc.nvidia.com/nvidia
    chart: gpu-operator
    targetRevision: v26.7.0
    helm:
      valuesObject: {%s}
"""


def pod(placement):
    head = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n"
    return f"{head}  {placement}\n  containers: [{{name: a, image: 'a:1'}}]\n"


def selecting(key, value):
    return pod(f"nodeSelector: {{{key}: {value}}}")


def any_of(*keys, operator="Exists"):
    terms = [{"matchExpressions": [{"key": key, "operator": operator}]} for key in keys]
    required = {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}
    return pod(f"affinity: {json.dumps({'nodeAffinity': required})}")


def node(labels=None, name="a", **info):
    status = {"allocatable": {"cpu": "8", "memory": "8Gi"}, "nodeInfo": info}
    item = {"apiVersion": "v1", "kind": "Node", "metadata": {"name": name, "labels": labels or {}}, "status": status}
    return f"---\n{json.dumps(item)}\n"


EKS = node({AWS: "l4"}, kubeletVersion="v1.33.5-eks-113cf36")
K3S = node(kubeletVersion="v1.33.5+k3s1")
TALOS = node(osImage="Talos (v1.13.0)")


@pytest.mark.parametrize(
    ("key", "value", "meant"),
    [
        (GKE, "nvidia-tesla-l4", "nvidia-l4"),
        (GKE, "nvidia-t4", "nvidia-tesla-t4"),
        (GKE, "NVIDIA-L4", "nvidia-l4"),
        (GKE, "nvidia-h100", "nvidia-h100-80gb"),
        (GKE, "NVIDIA-H100-80GB-HBM3", "nvidia-h100-80gb"),
        (GKE, "nvidia-tesla-a100-80gb", "nvidia-a100-80gb"),
        (GKE, "nvidia-a100-40gb", "nvidia-tesla-a100"),
        (GKE, "nvidia-telsa-t4", "nvidia-tesla-t4"),
        (AWS, "A100", "a100"),
        (AWS, "nvidia-a10g", "a10g"),
        (AZURE, "a100", "A100"),
        (AZURE, "t4", "T4"),
        ("karpenter.k8s.aws/instance-accelerator-name", "tranium2", "trainium2"),
        ("cloud.google.com/gke-gpu-driver-version", "LATEST", "latest"),
    ],
)
def test_a_near_miss_is_a_warning(tmp_path, key, value, meant):
    (found,) = findings(tmp_path, selecting(key, value))
    assert places([found]) == [("misspelt-cloud-label-value", "warning", 5, len(key) + 20)]
    assert found["hint"] == f"did you mean {meant}?"


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *((GKE, name) for name in ("nvidia-tesla-p4", "nvidia-tesla-p100", "nvidia-l4-vws", "nvidia-b300")),
        (GKE, "nvidia-h100-94gb"),
        *((AWS, name) for name in ("k80", "gb200", "l40", "m60")),
        (AZURE, "H100"),
        ("karpenter.k8s.aws/instance-accelerator-name", "trainium3"),
    ],
)
def test_another_card_is_left_alone(tmp_path, key, value):
    assert findings(tmp_path, selecting(key, value)) == []


def test_a_karpenter_node_pool_is_checked(tmp_path):
    text = f"""
    apiVersion: karpenter.sh/v1
    kind: NodePool
    metadata: {{name: gpu}}
    spec: {{template: {{spec: {{requirements: [{{key: {AWS}, operator: In, values: [t4, L4]}}]}}}}}}
    """
    assert [item["hint"] for item in findings(tmp_path, text)] == ["did you mean l4?"]


def test_where_the_model_knows_the_label_only_the_fit_is_reported(tmp_path):
    assert [item["rule"] for item in findings(tmp_path, selecting(AWS, "L4"), nodes=EKS)] == [
        "selector-matches-no-pool"
    ]


@pytest.mark.parametrize(("model", "severity"), [({"nodes": EKS}, "error"), ({"spec": SPEC}, "warning")])
def test_another_clouds_label_is_one_finding(tmp_path, model, severity):
    found = findings(tmp_path, selecting(GKE, "nvidia-tesla-l4"), **model)
    assert places(found) == [("other-cloud-label", severity, 5, 18)]
    assert found[0]["message"] == f"{GKE} is a node label of GKE, but this cluster is on EKS"
    assert [item["rule"] for item in findings(tmp_path, any_of(GKE, AZURE), **model)] == ["other-cloud-label"]


@pytest.mark.parametrize("model", [{"nodes": EKS}, {"spec": SPEC}])
def test_a_portable_pod_is_left_alone(tmp_path, model):
    assert findings(tmp_path, any_of(GKE, AWS), **model) == []
    assert findings(tmp_path, any_of(GKE, operator="DoesNotExist"), **model) == []


def test_a_label_that_the_nodes_have_is_not_foreign(tmp_path):
    nodes = node({GKE: "nvidia-l4"}, kubeletVersion="v1.33.5-eks-113cf36")
    assert findings(tmp_path, selecting(GKE, "nvidia-l4"), nodes=nodes) == []


@pytest.mark.parametrize(
    ("selector", "expected"),
    [(f"{GKE}: nvidia-l4", ("other-cloud-label", 30)), (f"{AWS}: L4", ("misspelt-cloud-label-value", 67))],
)
def test_a_pools_selector_is_checked(tmp_path, selector, expected):
    text = SPEC + f"  gpu: {{nodes: 1, selector: {{{selector}}}, accelerator: nvidia, model: NVIDIA-L4, devices: 1}}\n"
    assert places(findings(tmp_path, text + "kubernetes: 1.34")) == [(expected[0], "warning", 7, expected[1])]


def platform_findings(folder, values, nodes):
    found = findings(folder, OPERATOR % values, nodes=nodes)
    return [(item["line"], item["message"]) for item in found if item["rule"] == "gpu-operator-wrong-for-platform"]


def socket(path):
    return f"toolkit: {{env: [{{name: CONTAINERD_SOCKET, value: {path}}}]}}"


@pytest.mark.parametrize(
    ("nodes", "values", "line", "text"),
    [
        (K3S, "", 9, "but k3s has it at /run/k3s/containerd/containerd.sock"),
        (node(kubeletVersion="v1.33.5+rke2r1"), socket("/run/containerd/containerd.sock"), 12, "but RKE2 has it"),
        (node({"microk8s.io/cluster": "true"}), socket("/run/k3s/containerd/containerd.sock"), 12, "but MicroK8s"),
        (TALOS, "", 9, "its driver and toolkit on Talos"),
        (TALOS, "driver: {enabled: false}, toolkit: {enabled: true}", 12, "its toolkit on Talos"),
        (node({"cloud.google.com/gke-nodepool": "gpus", GKE: "nvidia-l4"}), "", 9, "beside the operator's on gpus"),
    ],
)
def test_operator_values_that_do_not_suit_the_nodes(tmp_path, nodes, values, line, text):
    ((at, message),) = platform_findings(tmp_path, values, nodes)
    assert at == line
    assert text in message


@pytest.mark.parametrize(
    ("nodes", "values"),
    [
        (K3S, socket("/run/k3s/containerd/containerd.sock")),
        (K3S, socket("/srv/containerd.sock")),
        (K3S, "toolkit: {enabled: false}"),
        (K3S, "cdi: {nriPluginEnabled: true}"),
        (TALOS, "driver: {enabled: false}, toolkit: {enabled: false}"),
        (TALOS + node(name="b", osImage="Ubuntu 24.04"), ""),
        (
            node({GKE: "nvidia-l4", "gke-no-default-nvidia-gpu-device-plugin": "true"}, kubeletVersion="v1.33.1-gke.1"),
            "",
        ),
        (EKS, ""),
    ],
)
def test_operator_values_that_suit_the_nodes(tmp_path, nodes, values):
    assert platform_findings(tmp_path, values, nodes) == []
