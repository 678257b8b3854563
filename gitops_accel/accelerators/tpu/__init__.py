"""Google TPUs on GKE."""

from gitops_accel.source.data import load_data

NAME = "tpu"
FACTS = load_data(__file__)
RESOURCE: str = FACTS["resource"]
LABELS: dict[str, str] = FACTS["labels"]
