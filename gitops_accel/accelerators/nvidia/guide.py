"""NVIDIA's part of the generated README."""

from gitops_accel.accelerators.nvidia.configs import LAYOUT_LABEL, SHARING_LABEL
from gitops_accel.accelerators.nvidia.drivers import DRIVER_LABEL
from gitops_accel.accelerators.nvidia.settings import CLASSIC, DEVICE_PLUGIN, DRA, DRA_DRIVER, gpu_pools, operator_of
from gitops_accel.cluster.quantity import format_quantity, parse_quantity
from gitops_accel.core.component import Guide
from gitops_accel.core.spec import Spec
from gitops_accel.core.wording import join

_STATUS = {CLASSIC: "clusterpolicy", DEVICE_PLUGIN: "nodes -o yaml", DRA: "gpucluster", DRA_DRIVER: "resourceslices"}


def write_guide(spec: Spec, namespace: str, test_namespace: str) -> Guide:
    operator = operator_of(spec)
    guide = Guide(hosts=_hosts(spec))
    guide.tests.append(
        f"Each pool has one vector-add Job per resource in `{test_namespace}`. Its log ends with `Test PASSED` and "
        "`Done`."
    )
    if not operator.installed and operator.mode != CLASSIC:
        guide.manual_steps.append(
            f"This tree does not install or configure the {'DRA driver' if operator.uses_dra else 'device plugin'}. "
            "The cluster's own must tolerate the pools' taints and serve each pool as the spec describes."
        )
        return guide
    if not operator.installed:
        guide.manual_steps.append(
            "This tree does not install or configure the GPU Operator. The cluster's own must tolerate the pools' "
            "taints and give each pool the time-slicing and MIG layout that the spec describes. Compare "
            "`kubectl describe nodes` with `gitops-accel plan`."
        )
        return guide
    guide.tests.append(
        f"If none runs, look at `kubectl get {_STATUS[operator.mode]}` and `kubectl -n {namespace} get pods`."
    )
    guide.upgrade.append("Set `accelerators.nvidia.version`, and generate again.")
    if operator.installs_driver:
        guide.upgrade.append("A new driver is rolled out one node at a time, and evicts that node's GPU pods.")
    pools = gpu_pools(spec)
    if any(gpus.sharing for gpus in pools):
        what = "sharing" if any("mps" in gpus.field for gpus in pools) else "time-slicing"
        guide.upgrade.append(
            f"Changed {what} gets a new config name. Once the change is applied, set the new `{SHARING_LABEL}` "
            "on the pool's nodes, or remove that label where sharing ends."
        )
    if not operator.manages_mig:
        guide.manual_steps += [
            f"Nothing here sets up MIG. On {'GPU ' + join(map(str, indexes)) if indexes else 'each GPU'} of pool "
            f"`{gpus.pool.name}`, turn it on and make "
            f"{join(f'{count} x `{profile}`' for profile, count in profiles.items())}, also after each reboot."
            for gpus in pools
            for indexes, profiles in gpus.splits
        ]
    elif any(gpus.layout for gpus in pools):
        guide.manual_steps.append(
            f"Take GPU workloads off a node before you set or change its `{LAYOUT_LABEL}` label, then wait for "
            f"`{LAYOUT_LABEL}.state=success`. Some clouds also need `WITH_REBOOT=true` in the value `migManager.env`."
        )
        guide.removal.append(
            f"First set `{LAYOUT_LABEL}=all-disabled` on the MIG nodes, to make their GPUs whole again."
        )
    if operator.uses_dra:
        guide.removal.append(
            "Delete GPU workloads and their ResourceClaims first: only the DRA driver can release them."
        )
    elif operator.is_standalone:
        guide.removal.append("Stop GPU workloads before you remove the device plugin.")
    else:
        guide.removal.append("Stop GPU workloads before you remove the operator. Its CRDs stay in the cluster.")
    return guide


def _hosts(spec: Spec) -> list[str]:
    operator = operator_of(spec)
    hosts = []
    if not operator.installs_driver:
        hosts.append("GPU nodes need an image that has the NVIDIA driver installed.")
    elif operator.installed:
        hosts.append("The operator installs the NVIDIA driver, so GPU nodes must not have one of their own.")
        hosts += [
            f"Pool `{gpus.pool.name}` is an exception: its image must have the driver, and its nodes must join with "
            f"the label `{DRIVER_LABEL}=false`."
            for gpus in gpu_pools(spec)
            if not gpus.gets_driver
        ]
        if spec.registry_mirror:
            hosts.append(
                "The driver container downloads OS packages. Without internet access, name a ConfigMap with your "
                "package mirror in the value `driver.repoConfig.configMapName`."
            )
    if least := parse_quantity(operator.field["minimumDisk"].value):
        hosts.append(f"Each GPU node needs at least {format_quantity(least, 'storage')} of disk.")
    if operator.installed and operator.uses_dra:
        hosts.append("The container runtime must have CDI on, as containerd 2.0 has by default.")
    elif operator.installed and operator.is_standalone:
        runtime = f"the RuntimeClass `{operator.runtime_class}`" if operator.runtime_class else "the default runtime"
        hosts.append(f"GPU nodes need the NVIDIA Container Toolkit, set up as {runtime}.")
    elif operator.installed and not operator.values["toolkit"].present:
        hosts.append(
            "The container toolkit expects containerd at its usual paths. On RKE2, k3s or MicroK8s, set `platform` "
            "in the spec."
        )
    return hosts
