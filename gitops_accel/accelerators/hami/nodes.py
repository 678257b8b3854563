"""What HAMi's nodes advertise, and the mistakes that a spec can make about them."""

from collections.abc import Iterator

from gitops_accel.accelerators.hami import FACTS, GPU, NAME
from gitops_accel.accelerators.hami.gpus import Gpus
from gitops_accel.accelerators.hami.install import plugin_selector, scheduler_of
from gitops_accel.cluster.version import Version
from gitops_accel.core.accelerator import Advertisement
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.spec import PoolSpec, Spec
from gitops_accel.core.wording import closest
from gitops_accel.hardware.nvidia import OPERATOR_OPT_OUT, PLUGIN_OPT_OUT, card_names, find_card
from gitops_accel.source.data import load_data

CHART = load_data(__file__, "chart.yaml")
_SETTING = "hami-setting"
_SCALES = ("deviceSplitCount", "deviceMemoryScaling", "deviceCoreScaling")


def check_spec(spec: Spec) -> Iterator[Finding]:
    settings, pools = spec.settings(NAME), spec.pools_of(NAME)
    for pool in pools:
        yield from _check_card(pool)
    selector = plugin_selector(settings["values"])
    for pool in spec.pools:
        labels = {key: field for block in ("labels", "selector") for key, field in pool.field[block].entries()}
        if pool.accelerator != NAME and selector and selector.items() <= {**pool.selector, **pool.labels}.items():
            message = f"this label puts HAMi's device plugin on pool {pool.name}, which does not use HAMi"
            hint = f"remove the label, or set accelerator: {NAME}"
            report = error if pool.accelerator in ("nvidia", "openxpu") else warning
            yield report("hami-second-plugin", labels[next(iter(selector))], message, hint)
    if settings["install"].value is not False:
        yield from _check_chart(spec, settings, pools[0].field["accelerator"])


def _check_card(pool: PoolSpec) -> Iterator[Finding]:
    model = pool.field["model"]
    if model.text is None or pool.field["gpuMemoryMiB"].present:
        return
    card = find_card(model.text)
    if card is None or not card.memory_confirmed:
        hint = "set gpuMemoryMiB to what `nvidia-smi --query-gpu=memory.total --format=csv` prints"
        if card is None and (meant := closest(model.text, card_names())):
            hint = f"did you mean {meant}? If not, {hint}"
        yield error("hami-gpu-memory", model, f"the memory of {model.text} is not known", hint)


def _check_chart(spec: Spec, settings: Field, first_use: Field) -> Iterator[Finding]:
    if not spec.kubernetes.within(CHART["oldestKubernetes"], None):
        message = f"HAMi supports Kubernetes {CHART['oldestKubernetes']} and later, not {spec.kubernetes}"
        yield warning(_SETTING, first_use, message, "upgrade the cluster")
    version = Version.parse(settings["version"].spelling)
    if version and not version.within(CHART["oldestChart"], None):
        message = (
            f"charts before {CHART['oldestChart']} name their images by other values than those that are generated"
        )
        yield error(_SETTING, settings["version"], message, f"use {CHART['version']}, or set install: false")
    values = settings["values"]
    for key, name in FACTS["names"].items():
        if values[key].text not in (None, name):
            message = f"the tests and the checks know this resource only as {name}"
            yield error(_SETTING, values[key], message, "remove this value")
    for key in _SCALES:
        if (field := values["devicePlugin"][key]).present and not _number(field):
            yield error(_SETTING, field, f"{key} must be a number above zero", "correct it, or remove it")
    for field in (*values.find("devicePlugin.nodeConfiguration"), *values.find("device-config.content")):
        message = f"what {field.key} changes on the nodes is not in the cluster model"
        yield warning(
            _SETTING, field.key_span(), message, "prefer splitCount and memoryScaling, or validate with --nodes"
        )


def _number(field: Field) -> float:
    return field.value if type(field.value) in (int, float) and 0 < field.value < 2**31 else 0


def advertise(pool: PoolSpec, spec: Spec) -> Advertisement:
    settings = spec.settings(NAME)
    plugin = settings.at("values.devicePlugin")
    split, memory_scale, core_scale = (_number(plugin[key]) for key in _SCALES)
    card, stated = find_card(pool.field["model"].value), pool.field["gpuMemoryMiB"].integer
    memory = stated or (card and card.memory_mib) or 0
    gpus = Gpus(
        devices=pool.field["devices"].value,
        split=int(split) or settings["splitCount"].integer or FACTS["splitCount"],
        memory_mib=int(memory * (memory_scale or _number(settings["memoryScaling"]) or 1)),
        cores=int(100 * (core_scale or 1)),
        models=(pool.field["model"].value,),
        exact=bool(stated),
    )
    by_operator = settings["driver"].text == "gpu-operator"
    own_class = plugin["runtimeClassName"].text if plugin["createRuntimeClass"].value is True else None
    return Advertisement(
        resources={GPU: gpus.devices * gpus.split},
        assigned_labels=plugin_selector(settings["values"]) | (PLUGIN_OPT_OUT if by_operator else OPERATOR_OPT_OUT),
        unknown_labels=("nvidia.com/*",),
        schedulers=(scheduler_of(settings["values"]),),
        runtime_classes=(own_class,) if own_class else (),
        traits=gpus._asdict(),
        remarks={GPU: f"{gpus.split} per GPU, which share {gpus.memory_mib} MiB"},
    )
