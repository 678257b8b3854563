"""HAMi: NVIDIA GPUs shared by memory and cores."""

from gitops_accel.source.data import load_data

NAME = "hami"
FACTS = load_data(__file__)
GPU, MEMORY, PERCENTAGE, CORES = FACTS["names"].values()
# What asks for a part of a GPU.
SHARES = (MEMORY, PERCENTAGE, CORES)
