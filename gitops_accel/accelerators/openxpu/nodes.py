"""What OpenXPU's nodes advertise, and the mistakes that a spec can make about them."""

from collections.abc import Iterator

from gitops_accel.accelerators.openxpu import FACTS
from gitops_accel.accelerators.openxpu.names import names_of_image
from gitops_accel.accelerators.openxpu.settings import NAME, Settings
from gitops_accel.addons.kube_scheduler import FACTS as SCHEDULER_FACTS
from gitops_accel.cluster.model import key_matches
from gitops_accel.cluster.version import Version
from gitops_accel.core.accelerator import Advertisement
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.images import Image
from gitops_accel.core.objects import DEFAULT_SCHEDULER
from gitops_accel.core.spec import PoolSpec, Spec
from gitops_accel.core.wording import closest
from gitops_accel.hardware.nvidia import OPERATOR_OPT_OUT, card_names, find_card

_LABELS: dict[str, str] = FACTS["nodeLabel"] | OPERATOR_OPT_OUT


def check_spec(spec: Spec) -> Iterator[Finding]:
    settings = Settings.in_use(spec)
    if settings is None:
        return
    for pool in spec.pools:
        yield from _labels(pool)
    for pool in spec.pools_of(NAME):
        yield from _card(pool)
    for field in (settings.field["image"], settings.field["extender"]["image"]):
        if (names := names_of_image(field.text or "")) and names != settings.names:
            message = f"this image uses the {names.domain} names, but the spec uses {settings.names.domain}"
            yield error("openxpu-mixed-names", field, message, f"set names: {names.domain}")
    yield from _control_plane(spec, settings) if settings.on_control_plane else _second_scheduler(spec, settings)


def advertise(pool: PoolSpec, spec: Spec) -> Advertisement:
    settings = Settings(spec.settings(NAME))
    card = find_card(pool.field["model"].value)
    memory = pool.field["gpuMemoryMiB"].integer or (card and card.memory_mib)
    shares, devices = memory // FACTS["shareMiB"], pool.field["devices"].value
    return Advertisement(
        resources={settings.names.shares: shares * devices, settings.names.counts: devices},
        assigned_labels=_LABELS,
        unknown_labels=tuple(FACTS["foreignLabels"]),
        schedulers=() if settings.on_control_plane else (settings.scheduler_name,),
        traits={"shares_per_gpu": shares},
        remarks={settings.names.shares: f"{shares} per GPU, of {FACTS['shareMiB']} MiB each"},
    )


def _card(pool: PoolSpec) -> Iterator[Finding]:
    model = pool.field["model"]
    if model.text is None or pool.field["gpuMemoryMiB"].present:
        return
    hint = "set gpuMemoryMiB to what `nvidia-smi --query-gpu=memory.total --format=csv` prints"
    card = find_card(model.text)
    if card is None:
        if meant := closest(model.text, card_names()):
            hint = f"did you mean {meant}? If not, {hint}"
        yield error("openxpu-gpu-memory", model, f"{model.text} is not a known card, so its shares are unknown", hint)
    elif not card.memory_confirmed:
        hint += f" (probably {card.memory_mib})" if card.memory_mib else ""
        message = f"the memory that {model.text} reports is unconfirmed, so its shares are unknown"
        yield error("openxpu-gpu-memory", model, message, hint)


def _labels(pool: PoolSpec) -> Iterator[Finding]:
    for key, field in (*pool.field["labels"].entries(), *pool.field["selector"].entries()):
        if pool.accelerator == NAME and key in _LABELS and field.text not in (None, _LABELS[key]):
            message = f"an OpenXPU node needs {key}={_LABELS[key]}, not {field.text}"
            yield error("openxpu-node-label", field, message, "remove this label: the right one is added for you")
        elif pool.accelerator != NAME and field.text and field.text == FACTS["nodeLabel"].get(key):
            message = f"{key}={field.text} puts OpenXPU's device plugin on pool {pool.name}, which does not use OpenXPU"
            yield warning("openxpu-node-label", field, message, "remove this label, or set accelerator: openxpu")


def _control_plane(spec: Spec, settings: Settings) -> Iterator[Finding]:
    if (block := settings.field["kubeScheduler"]).mapping:
        message = "kubeScheduler has no effect with scheduler: control-plane"
        yield warning("openxpu-scheduler-setting", block, message, "remove one of the two")
    keys = (key for pool in spec.pools for key in pool.selector)
    if spec.field["managedControlPlane"].value is True:
        message = "this cluster's control plane is managed, so its scheduler cannot be given files"
        yield error("openxpu-scheduler-setting", settings.field["scheduler"], message, "use scheduler: second")
    elif managed := next((key for key in keys if key_matches(key, SCHEDULER_FACTS["managedLabels"])), None):
        message = f"the label {managed} suggests a managed control plane, whose scheduler cannot be changed"
        yield warning("openxpu-scheduler-setting", settings.field["scheduler"], message, "use scheduler: second")


def _second_scheduler(spec: Spec, settings: Settings) -> Iterator[Finding]:
    rule, block = "openxpu-scheduler-setting", settings.field["kubeScheduler"]
    for field in (*settings.field.find("extender.host"), *settings.field.find("extender.nodePort")):
        message = f"{field.key} has no effect: a second scheduler reaches the extender through its Service"
        yield warning(rule, field.key_span(), message, "remove it, or set scheduler: control-plane")
    if settings.scheduler_name == DEFAULT_SCHEDULER:
        message = f"a second scheduler named {DEFAULT_SCHEDULER} would race the cluster's own for every pod"
        yield error(rule, block["name"], message, "choose another name, or set scheduler: control-plane")
    field = block["version"] if block["version"].present else block["image"]
    release = Version.parse(field.spelling if field.key == "version" else Image.parse(field.text or "").tag)
    if release and release not in (spec.kubernetes, Version(spec.kubernetes.major, spec.kubernetes.minor - 1)):
        message = f"kube-scheduler {release} is not supported with Kubernetes {spec.kubernetes}"
        yield warning(rule, field, message, "use the cluster's release or the one before it")
