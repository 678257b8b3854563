"""NVIDIA's part of the generated README."""

from gitops_accel.accelerators.nvidia.configs import LAYOUT_LABEL, SHARING_LABEL
from gitops_accel.accelerators.nvidia.settings import gpu_pools, operator_of
from gitops_accel.cluster.quantity import format_quantity, parse_quantity
from gitops_accel.core.component import Guide
from gitops_accel.core.spec import Spec


def write_guide(spec: Spec, namespace: str, test_namespace: str) -> Guide:
    operator = operator_of(spec)
    guide = Guide(hosts=_hosts(spec))
    guide.tests.append(
        f"Each pool has one vector-add Job per resource in `{test_namespace}`. Its log ends with `Test PASSED` and "
        "`Done`."
    )
    if not operator.installed:
        guide.manual_steps.append(
            "This tree does not install or configure the GPU Operator. The cluster's own must tolerate the pools' "
            "taints and give each pool the time-slicing and MIG layout that the spec describes. Compare "
            "`kubectl describe nodes` with `gitops-accel plan`."
        )
        return guide
    guide.tests.append(f"If none runs, look at `kubectl get clusterpolicy` and `kubectl -n {namespace} get pods`.")
    guide.upgrade.append("Set `accelerators.nvidia.version`, and generate again.")
    if operator.installs_driver:
        guide.upgrade.append("A new driver is rolled out one node at a time, and evicts that node's GPU pods.")
    pools = gpu_pools(spec)
    if any(gpus.sharing for gpus in pools):
        guide.upgrade.append(
            f"Changed time-slicing gets a new config name. Once the change is applied, set the new `{SHARING_LABEL}` "
            "on the pool's nodes, or remove that label where sharing ends."
        )
    if any(gpus.layout for gpus in pools):
        guide.manual_steps.append(
            f"Take GPU workloads off a node before you set or change its `{LAYOUT_LABEL}` label, then wait for "
            f"`{LAYOUT_LABEL}.state=success`. Some clouds also need `WITH_REBOOT=true` in the value `migManager.env`."
        )
        guide.removal.append(
            f"First set `{LAYOUT_LABEL}=all-disabled` on the MIG nodes, to make their GPUs whole again."
        )
    guide.removal.append("Stop GPU workloads before you remove the operator. Its CRDs stay in the cluster.")
    return guide


def _hosts(spec: Spec) -> list[str]:
    operator = operator_of(spec)
    hosts = []
    if not operator.installs_driver:
        hosts.append("GPU nodes need an image that has the NVIDIA driver installed.")
    elif operator.installed:
        hosts.append("The operator installs the NVIDIA driver, so GPU nodes must not have one of their own.")
        if spec.registry_mirror:
            hosts.append(
                "The driver container downloads OS packages. Without internet access, name a ConfigMap with your "
                "package mirror in the value `driver.repoConfig.configMapName`."
            )
    if least := parse_quantity(operator.field["minimumDisk"].value):
        hosts.append(f"Each GPU node needs at least {format_quantity(least, 'storage')} of disk.")
    if operator.installed:
        hosts.append(
            "The container toolkit expects containerd at its usual paths. On RKE2, k3s or MicroK8s, give theirs in "
            "the value `toolkit.env`."
        )
    return hosts
