"""The operator, a DeviceConfig for each pool, and a test of each resource."""

from gitops_accel.accelerators.amd import FACTS
from gitops_accel.accelerators.amd.device_configs import pool_objects, profiles
from gitops_accel.accelerators.amd.nodes import resources
from gitops_accel.accelerators.amd.release import NAME, build_release
from gitops_accel.accelerators.amd.settings import (
    ACCELERATOR,
    PROFILE_LABEL,
    builds_driver,
    chart_facts,
    driver_version,
    is_installed,
    layout,
    namespace_of,
    profile_name,
    writes_configs,
)
from gitops_accel.addons.pinning import pin_chart
from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.cluster.taints import Taint
from gitops_accel.core.component import Bundle, Component, Guide, Manifest, Pin
from gitops_accel.core.smoke import smoke_job, smoke_pod_spec
from gitops_accel.core.spec import Spec

CONFIGS = "amd-device-configs"
# The device plugin hands a container /dev/kfd and the render node of each of its GPUs.
_TEST = "test -c /dev/kfd && ls /dev/dri/renderD* && amd-smi version"


def build(spec: Spec, cluster: Cluster) -> Bundle:
    settings, facts, installed = spec.settings(ACCELERATOR), chart_facts(), is_installed(spec)
    namespace = namespace_of(spec)
    test_namespace = settings.at("test.namespace").text or (namespace if installed else "amd-tests")
    chart, findings = pin_chart(facts, settings, spec)
    pools = list(zip(spec.pools_of(ACCELERATOR), cluster.pools_of(ACCELERATOR), strict=True))
    configs = [item for given, pool in pools for item in pool_objects(spec, given, pool, namespace, chart.version)]
    tests = [_test(spec, pool, name, test_namespace) for given, pool in pools for name in resources(given)]
    release = build_release(spec, cluster, chart)
    operator = Component(
        NAME, namespace, settings, release=release, pod_security="privileged", needs=pools[0][1].addons
    )
    device_configs = Component(
        CONFIGS,
        namespace,
        settings,
        objects=configs,
        pod_security="privileged",
        needs=[NAME],
        image_fields=facts["imageFields"],
    )
    components = [operator] if installed and not writes_configs(spec) else [operator, device_configs]
    needs = [components[-1].name]
    components.append(Component("amd-tests", test_namespace, settings["test"], objects=tests, needs=needs, test=True))
    partitioned = writes_configs(spec) and any(layout(given) for given, _ in pools)
    # A node loses NFD's labels when its worker is evicted.
    addons = {"nfd": {"taints": [Taint.parse(facts["partitioningTaint"])]}} if partitioned else {}
    pins = {"driverVersion": Pin("driver amdgpu", driver_version(spec))} if builds_driver(spec) else {}
    record = {given.name: profiles(spec, given) for given, _ in pools if installed and layout(given)}
    return Bundle(FACTS["title"], components, _guide(spec, partitioned), findings, dict(addons), record, pins)


def _test(spec: Spec, pool: Pool, resource: str, namespace: str) -> Manifest:
    image = spec.settings(ACCELERATOR).at("test.image").text or chart_facts()["images"]["test"]
    pod = smoke_pod_spec(pool, image, ["/bin/bash", "-c", _TEST], {resource: 1})
    return smoke_job(pool, namespace, pod, resource.partition("/")[2])


def _retired_profiles(spec: Spec) -> list[str]:
    pools = [pool for pool in spec.pools_of(ACCELERATOR) if layout(pool)]
    return sorted({name for pool in pools for name in profiles(spec, pool)} - set(map(profile_name, pools)))


def _guide(spec: Spec, partitioned: bool) -> Guide:
    guide = Guide(tests=["Each Job takes one GPU or partition, and fails unless the container has its device files."])
    if not is_installed(spec):
        guide.hosts.append("The driver and AMD's device plugin must already run, with each pool's modes and naming.")
        return guide
    guide.hosts.append(
        "The operator builds the amdgpu driver in the cluster and blacklists the kernel's own. Reboot a node on which "
        "that one is loaded. The build pulls the nodes' base image from Docker Hub and packages from repo.radeon.com, "
        "also with a mirror."
        if builds_driver(spec)
        else "Each GPU node needs the amdgpu driver loaded: `/dev/kfd` must exist on the host."
    )
    if partitioned:
        taint = chart_facts()["partitioningTaint"]
        guide.manual_steps.append(
            f"To partition a node, taint it with `{taint}`, set its pool's `{PROFILE_LABEL}` label, and remove the "
            "taint when the config manager's log reports success. The taint evicts every pod that does not tolerate "
            "it, so first add the toleration to the node's network and DNS pods. Until then the node advertises its "
            "old layout."
        )
    guide.upgrade.append("Set `accelerators.amd.version`. A hook of the chart upgrades its CRDs.")
    guide.upgrade += [
        f"The profile `{name}` stays for unmoved nodes. Once `kubectl get nodes -l {PROFILE_LABEL}={name}` lists none, "
        "add it to `accelerators.amd.dropConfigs`, and generate again."
        for name in (_retired_profiles(spec) if partitioned else ())
    ]
    guide.removal.append(
        "The chart's uninstall hooks delete every DeviceConfig, and then its CRDs. Flux and plain Helm skip them; "
        "Argo CD cannot."
    )
    return guide
