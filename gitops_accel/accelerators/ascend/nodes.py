"""What Ascend nodes advertise, and the mistakes in a spec that its schema cannot see."""

from collections.abc import Iterator

from gitops_accel.accelerators.ascend import FACTS, layouts, own_volcano, servers
from gitops_accel.accelerators.ascend.settings import (
    HUAWEI_CLOUD,
    MINDCLUSTER,
    PLUGIN,
    has_own_volcano,
    installs_plugin,
    is_unified,
    plugin_line,
    resource_name,
    stack,
)
from gitops_accel.addons.volcano.scheduler import scheduler_name
from gitops_accel.cluster.names import is_extended_resource, qualified_name_problem
from gitops_accel.core.accelerator import Advertisement
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.spec import PoolSpec, Spec


def advertise(pool: PoolSpec, spec: Spec) -> Advertisement:
    resources, layout = layouts.resources(pool, spec), layouts.describe(pool)
    common = Advertisement(
        resources=resources,
        schedulers=(scheduler_name(spec),),
        traits={
            "stack": stack(spec),
            "model": pool.field["model"].text,
            "server": pool.field["server"].text,
            "resource": resource_name(pool, spec),
            "devices": servers.devices(pool),
            "cores": layouts.cores(pool),
            "needs_volcano": has_own_volcano(spec),
        },
        remarks=dict.fromkeys(resources, layout or f"stack {stack(spec)}"),
        layout=layout or ("whole chips" if stack(spec) == MINDCLUSTER else ""),
        preparing=layouts.preparing(pool),
        undoing=layouts.UNDOING if layouts.static_sizes(pool) else "",
    )
    if stack(spec) == HUAWEI_CLOUD:
        return common._replace(unknown_labels=(FACTS["cloudLabel"],))
    worker_label = PLUGIN["workerLabel"] if installs_plugin(spec) else {}
    labels_itself = is_unified(plugin_line(spec))
    return common._replace(
        assigned_labels=worker_label | servers.server_label(pool) | ({} if labels_itself else _model_label(pool)),
        discovered_labels=_model_label(pool) if labels_itself else {},
        unknown_labels=(*PLUGIN["ownLabels"], *PLUGIN["sharedLabels"]),
        owned_labels=tuple(PLUGIN["ownLabels"]),
    )


def check_spec(spec: Spec) -> Iterator[Finding]:
    pools = spec.pools_of("ascend")
    for pool in pools:
        yield from servers.check_server(pool)
    if stack(spec) == HUAWEI_CLOUD:
        yield from _check_cloud_settings(spec)
        for pool in pools:
            yield from _check_cloud_pool(pool)
        return
    first, last = PLUGIN["kubernetes"]["first"], PLUGIN["kubernetes"]["last"]
    if pools and installs_plugin(spec) and not spec.kubernetes.within(first, last):
        yield warning(
            "ascend-kubernetes-version",
            spec.field["kubernetes"],
            f"MindCluster {PLUGIN['version']} supports Kubernetes {first} to {last}, not {spec.kubernetes}",
            "try the device plugin on one node first",
        )
    for pool in pools:
        yield from _check_mindcluster_pool(pool, spec)
        yield from layouts.check_pool(pool, spec)
    yield from own_volcano.check_spec(spec)


def _model_label(pool: PoolSpec) -> dict[str, str]:
    return {PLUGIN["modelLabel"]: FACTS["models"][pool.field["model"].text]["label"]}


def _check_cloud_settings(spec: Spec) -> Iterator[Finding]:
    for key in ("version", "namespace", "image", "patches", "volcano"):
        if (setting := spec.settings("ascend")[key]).present:
            yield warning(
                "ascend-unused-setting",
                setting.key_span(),
                f"{key} has no effect: on stack {HUAWEI_CLOUD} the platform supplies the device plugin",
                f"remove it, or use stack {MINDCLUSTER}",
            )


def _check_cloud_pool(pool: PoolSpec) -> Iterator[Finding]:
    model, given = pool.field["model"], pool.field["resourceName"]
    hint = "set resourceName to the NPU resource that `kubectl describe node` shows"
    for key in ("vnpu", "cards"):
        if pool.field[key].present:
            message = f"{key} needs MindCluster's device plugin, and the stack is {HUAWEI_CLOUD}"
            yield error(layouts.RULE, pool.field[key].key_span(), message, f"remove it, or use stack {MINDCLUSTER}")
    if given.text is not None:
        if qualified_name_problem(given.text) or not is_extended_resource(given.text):
            yield error("ascend-resource-name", given, f"{given.text!r} is not the name of a device resource", hint)
    elif model.text in FACTS["models"] and HUAWEI_CLOUD not in FACTS["models"][model.text]:
        yield error("ascend-resource-name", model, f"Huawei Cloud's resource name for {model.text} is not known", hint)


def _check_mindcluster_pool(pool: PoolSpec, spec: Spec) -> Iterator[Finding]:
    model, given = pool.field["model"], pool.field["resourceName"]
    if given.present:
        yield error(
            "ascend-resource-name",
            given.key_span(),
            f"on stack {MINDCLUSTER} the resource name follows from the model",
            f"remove resourceName, or use stack {HUAWEI_CLOUD}",
        )
    since, line = FACTS["models"].get(model.text, {}).get("since"), plugin_line(spec)
    if line and not line.within(since, None):
        yield warning(
            "ascend-plugin-version",
            model,
            f"MindCluster {line} has no device plugin manifest for {model.text}",
            f"set accelerators.ascend.version to {PLUGIN['version']}",
        )
