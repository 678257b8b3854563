"""What a pool of NVIDIA GPUs advertises."""

from gitops_accel.accelerators.nvidia import FACTS, GPU, RENAMED
from gitops_accel.accelerators.nvidia.configs import config_labels, config_switches
from gitops_accel.accelerators.nvidia.drivers import driver_labels, driver_of, driver_switches
from gitops_accel.accelerators.nvidia.labels import OWNED_LABELS, PCI_LABEL, written_labels
from gitops_accel.accelerators.nvidia.settings import CLASSIC, DEVICE_PLUGIN, NFD, GpuPool, operator_of
from gitops_accel.accelerators.nvidia.spec_checks import check_spec
from gitops_accel.cluster.names import label_value_problem
from gitops_accel.cluster.quantity import parse_quantity
from gitops_accel.core.accelerator import Advertisement
from gitops_accel.core.spec import PoolSpec, Spec

__all__ = ["advertise", "check_spec"]
_SPLIT = "create the new MIG devices and restart the device plugin: nothing in this tree does"
_JOIN = "destroy the old MIG devices: nothing in this tree does"


def advertise(pool: PoolSpec, spec: Spec) -> Advertisement:
    gpus = GpuPool(pool, operator_of(spec))
    sharing, written = gpus.sharing, written_labels(gpus)
    if spec.addon(NFD)["install"].value is False or spec.addon(NFD).at("values.worker.config").present:
        written.pop(PCI_LABEL, None)
    suffix = RENAMED if sharing and sharing.rename else ""
    replicas = sharing.replicas if sharing else 1
    resources = {name + suffix: count * replicas for name, count in gpus.units.items()}
    foretold = {key: value for key, value in written.items() if value and not label_value_problem(value)}
    is_by_hand = gpus.layout and not (gpus.operator.manages_mig or gpus.operator.uses_dra)
    return Advertisement(
        resources=resources,
        assigned_labels=config_labels(gpus) | driver_labels(gpus),
        switches=(*config_switches(gpus), *driver_switches(gpus)),
        discovered_labels=foretold,
        unknown_labels=tuple(key for key in written if key not in foretold),
        owned_labels=OWNED_LABELS,
        sizes={key: size for key in ("cpu", "memory") if (size := parse_quantity(gpus.instance_type[key].value))},
        addons=(NFD,) if _needs_shared_nfd(gpus) else (),
        bundled_addons=(NFD,) if gpus.operator.installed and not gpus.operator.is_standalone else (),
        runtime_classes=(*_runtime_classes(gpus), *filter(None, [gpus.operator.runtime_class])),
        traits={
            "devices": gpus.devices,
            "driverVersion": pool.field["driverVersion"].text,
            "replicas": replicas,
            "sharingStrategy": sharing and sharing.strategy,
            "featureDiscovery": gpus.operator.discovers_features,
            "deviceClasses": gpus.device_classes,
            # The device plugin refuses more than one of these to a container, after the pod is scheduled.
            "onePerContainer": tuple(resources) if sharing and sharing.one_per_container else (),
        },
        remarks={name: _remark(gpus) for name in resources if name != GPU},
        # NVIDIA's gpu-operator-mig.rst: GPU workloads must be off a node before its MIG layout changes.
        layout=gpus.layout_in_words,
        driver=driver_of(gpus, spec),
        preparing=_SPLIT if is_by_hand else "",
        undoing=_JOIN if is_by_hand else "",
    )


def _needs_shared_nfd(gpus: GpuPool) -> bool:
    operator = gpus.operator
    needs_one = operator.installed and operator.mode == DEVICE_PLUGIN and operator.discovers_features
    return needs_one and not operator.plugin_runs_nfd


def _runtime_classes(gpus: GpuPool) -> tuple[str, ...]:
    values = gpus.operator.values
    if gpus.operator.mode != CLASSIC or values.at("cdi.nriPluginEnabled").value is True:
        return ()
    with_cdi = () if values.at("cdi.enabled").value is False else FACTS["cdiRuntimeClasses"]
    return (values.at("operator.runtimeClass").text or FACTS["runtimeClasses"][0], *with_cdi)


def _remark(gpus: GpuPool) -> str:
    if gpus.sharing and gpus.sharing.rename:
        return f"renamed at {gpus.sharing.field['rename'].span()}"
    return f"split by MIG at {gpus.field['mig'].span()}"
