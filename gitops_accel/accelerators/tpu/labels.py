"""The values of the TPU labels that something selects."""

from collections.abc import Iterator, Mapping

from gitops_accel.accelerators.tpu import LABELS, RESOURCE
from gitops_accel.accelerators.tpu.slices import meant_model, topology_problem, unknown_model
from gitops_accel.cluster.model import Pool
from gitops_accel.cluster.names import label_value_problem
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error

Selected = Mapping[str, Field]


def value_of(selected: Selected, label: str) -> str:
    """Empty where the label is absent, or its value is malformed or in capitals, as a placeholder is."""
    text = (field.text or "") if (field := selected.get(LABELS[label])) else ""
    is_placeholder = text.isupper() and text[0].isalpha() and not meant_model(text)
    return "" if is_placeholder or label_value_problem(text) else text


def _has_tpu_under_gpu_label(selected: Selected) -> bool:
    text = value_of(selected, "gpu").lower()
    return text.startswith("tpu") or (text.startswith(("v", "ct")) and meant_model(text) is not None)


def matching_pools(selected: Selected, context: Context) -> list[Pool]:
    """The TPU pools that have the selected values. What a cluster has overrules our table."""
    wanted = {LABELS[label]: text for label in ("model", "topology") if (text := value_of(selected, label))}
    pools = context.cluster.advertising(RESOURCE) if context.cluster else []
    return [pool for pool in pools if all(text in pool.values_of(key) for key, text in wanted.items())]


def check_labels(selected: Selected, context: Context) -> Iterator[Finding]:
    if _has_tpu_under_gpu_label(selected):
        field = selected[LABELS["gpu"]]
        message = f"{field.text} is a TPU, and {LABELS['gpu']} names only GPUs"
        hint = f"select {LABELS['model']}: {meant_model(field.spelling) or field.text}"
        yield error("tpu-under-gpu-label", field, message, hint)
    if matching_pools(selected, context):
        return
    model = value_of(selected, "model")
    if model and (doubt := unknown_model(selected[LABELS["model"]])):
        yield doubt
    if value_of(selected, "topology") and (problem := topology_problem(model, selected[LABELS["topology"]])):
        yield problem
