"""The labels that GPU Feature Discovery and the operator write on a pool's nodes."""

from gitops_accel.accelerators.nvidia import GPU, PRODUCT_LABEL, STRATEGY_LABEL, mig_resource, profile_in_names
from gitops_accel.accelerators.nvidia.configs import LAYOUT_LABEL, SHARING_LABEL
from gitops_accel.accelerators.nvidia.settings import GpuPool
from gitops_accel.accelerators.nvidia.sharing import MPS

_NFD = "feature.node.kubernetes.io/"
PCI_LABEL = f"{_NFD}pci-10de.present"
_INSTANCE_DETAILS = ("multiprocessors", "slices.*", "engines.*")
_GPU_DETAILS = ("product", "count", "replicas", "sharing-strategy", "memory", "family", "machine", "mode", "clique")

# Written only where the operands run. `gpu.present` is not among them: any node with an NVIDIA card gets that.
OWNED_LABELS = (
    *(f"{GPU}.{detail}" for detail in (*_GPU_DETAILS, "compute.*", *_INSTANCE_DETAILS)),
    "nvidia.com/mig-*",
    "nvidia.com/mig.capable",
    STRATEGY_LABEL,
    "nvidia.com/mps.capable",
    "nvidia.com/cuda.*",
    "nvidia.com/gfd.timestamp",
    "nvidia.com/vgpu.*",
)


def written_labels(gpus: GpuPool) -> dict[str, str | None]:
    """By key or key pattern. None stands for a value that cannot be foretold."""
    operator = gpus.operator
    has_operator = not operator.is_standalone and (operator.installed or operator.discovers_features)
    labels: dict[str, str | None] = {f"{GPU}.present": "true" if has_operator else None}
    labels |= dict.fromkeys((f"{GPU}.deploy.*", f"{GPU}.workload.config", f"{LAYOUT_LABEL}*"))
    labels[f"{_NFD}*"] = None
    values = operator.values
    is_own_nfd = has_operator and operator.installed and values.at("nfd.enabled").value is not False
    if is_own_nfd and not values.at("node-feature-discovery.worker.config").present:
        labels[PCI_LABEL] = "true"
    if not operator.installed:
        labels[SHARING_LABEL] = None
    if not operator.discovers_features:
        return labels | dict.fromkeys(OWNED_LABELS)
    return labels | _node_labels(gpus) | _resource_labels(gpus)


def _node_labels(gpus: GpuPool) -> dict[str, str | None]:
    card, operator = gpus.card, gpus.operator
    # Reported memory shifts with the driver and with ECC.
    labels: dict[str, str | None] = dict.fromkeys(
        f"{GPU}.{detail}" for detail in ("memory", "machine", "mode", "clique", "compute.*")
    )
    labels |= dict.fromkeys(("nvidia.com/cuda.*", "nvidia.com/gfd.timestamp", "nvidia.com/vgpu.*"))
    labels[f"{GPU}.family"] = card.family if card else None
    if memory := gpus.description["memoryMiB"].integer:
        labels[f"{GPU}.memory"] = str(memory)
    labels["nvidia.com/mig.capable"] = str(bool(card.mig_profiles)).lower() if card and not gpus.is_vgpu else None
    is_mps = gpus.sharing is not None and gpus.sharing.strategy == MPS
    labels["nvidia.com/mps.capable"] = str(is_mps).lower() if operator.installed or is_mps else None
    if operator.strategy != "none":
        is_known = operator.installed or operator.strategy_field.present or gpus.layout
        labels[STRATEGY_LABEL] = operator.strategy if is_known else None
    return labels


def _resource_labels(gpus: GpuPool) -> dict[str, str | None]:
    if not gpus.layout:
        return _described(gpus, GPU, "", gpus.devices)
    single = gpus.operator.strategy == "single"
    labels: dict[str, str | None] = {
        PRODUCT_LABEL: gpus.model,
        f"{GPU}.count": str(gpus.devices),
        f"{GPU}.replicas": "0",
        f"{GPU}.sharing-strategy": "none",
    }
    if gpus.whole:
        labels |= _described(gpus, GPU, "", gpus.devices)
    for profile, count in gpus.layout.items():
        resource = GPU if single else mig_resource(profile)
        labels |= _described(gpus, resource, f"-MIG-{profile_in_names(profile)}", count)
        labels |= dict.fromkeys(f"{resource}.{detail}" for detail in ("memory", *_INSTANCE_DETAILS))
    return labels


def _described(gpus: GpuPool, resource: str, product_suffix: str, count: int) -> dict[str, str | None]:
    sharing = gpus.sharing
    if sharing and not sharing.rename:
        product_suffix += "-SHARED"
    return {
        f"{resource}.product": gpus.model and gpus.model + product_suffix,
        f"{resource}.count": str(count),
        f"{resource}.replicas": str(sharing.replicas if sharing else 1),
        f"{resource}.sharing-strategy": sharing.strategy if sharing else "none",
    }
