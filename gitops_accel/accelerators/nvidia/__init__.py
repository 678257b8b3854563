"""NVIDIA GPUs, and the names that NVIDIA's software uses."""

import re

from gitops_accel.source.data import load_data

FACTS = load_data(__file__)
GPU = "nvidia.com/gpu"
MIG_PREFIX = "nvidia.com/mig-"
# What the device plugin adds to a resource that it renames.
RENAMED = ".shared"
PRODUCT_LABEL = f"{GPU}.product"
STRATEGY_LABEL = "nvidia.com/mig.strategy"
OPERATOR, PLUGIN, POLICY = "gpu-operator", "nvidia-device-plugin", "nvidia.com/ClusterPolicy"
GPU_CLASS, MIG_CLASS = "gpu.nvidia.com", "mig.nvidia.com"
GPU_CLUSTER = "nvidia.com/GPUCluster"


def is_plugin_resource(name: str) -> bool:
    return name.removesuffix(RENAMED) == GPU or name.startswith(MIG_PREFIX)


def profile_in_names(profile: str) -> str:
    """A MIG profile as resource names and labels spell it."""
    return profile.replace("+", ".")


def mig_resource(profile: str) -> str:
    return MIG_PREFIX + profile_in_names(profile)


def model_in(product: str) -> str:
    """A product label, less the endings for MIG and sharing."""
    return re.sub(r"(-MIG-.*|-SHARED)$", "", product)


def profile_in(product: str) -> str:
    """The MIG profile that a product label names under the strategy single, if any."""
    return product.removesuffix("-SHARED").partition("-MIG-")[2]
