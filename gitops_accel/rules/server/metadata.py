"""Object metadata."""

from gitops_accel.core.objects import KubeObject
from gitops_accel.rules.server.common import ANNOTATIONS, LABELS
from gitops_accel.rules.server.table import Review, fields

TEMPLATE_METADATA = fields(labels=LABELS, annotations=ANNOTATIONS)


def check_metadata(item: KubeObject, review: Review) -> None:
    TEMPLATE_METADATA(item.root["metadata"], review)
