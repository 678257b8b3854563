"""What the spec chooses for MindCluster's build of Volcano."""

from collections.abc import Iterator

from gitops_accel.accelerators.ascend import FACTS, layouts, servers
from gitops_accel.accelerators.ascend.npu_plugin import release_of
from gitops_accel.accelerators.ascend.settings import PLUGIN, has_own_volcano, plugin_line
from gitops_accel.cluster.version import Version
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.images import Image, split_registry
from gitops_accel.core.spec import PoolSpec, Spec
from gitops_accel.core.wording import join

BUILD = FACTS["volcano"]
_RULE, _UNUSED = "ascend-volcano-settings", "ascend-unused-setting"
_IMAGES = ("schedulerImage", "controllerImage")
# Each follows from another setting.
_DERIVED = {"useClusterInfoManager": "set clusterd", "presetVirtualDevice": "set a pool's vnpu.dynamic"}


def settings(spec: Spec) -> Field:
    return spec.settings("ascend")["volcano"]


def image(spec: Spec, key: str) -> str:
    given = Image.parse(settings(spec)[key].text or BUILD[key])
    # A tree's record has the image without its registry.
    if given.repository == split_registry(BUILD[key])[1]:
        given = given._replace(repository=BUILD[key])
    return str(given if given.tag or given.digest else given._replace(tag=BUILD["tag"]))


def plugin_name(spec: Spec) -> str | None:
    """None where the image's tag does not tell. Releases before the pinned one put the architecture in it."""
    is_pinned = release_of(image(spec, "schedulerImage")) == PLUGIN["version"]
    return settings(spec)["plugin"].text or (BUILD["pluginPrefix"] + PLUGIN["version"] if is_pinned else None)


def init_params(spec: Spec) -> dict[str, str]:
    is_dynamic = any(layouts.plugin_mode(pool) == layouts.DYNAMIC for pool in spec.pools_of("ascend"))
    derived = {"presetVirtualDevice": not is_dynamic, "useClusterInfoManager": settings(spec)["clusterd"].value is True}
    given = {
        key: str(item.value).lower() if type(item.value) is bool else item.spelling
        for key, item in settings(spec)["initParams"].entries()
    }
    return {**BUILD["initParams"], **given, **{key: str(value).lower() for key, value in derived.items()}}


def policy(pool: PoolSpec) -> str | None:
    if server := servers.server_of(pool):
        return pool.field["policy"].text or server.get("policy")
    is_usual = pool.field["model"].text == "Ascend910B" and pool.field["devices"].integer == 8
    return pool.field["policy"].text or (BUILD["anyOfEight"] if is_usual else None)


def master_pools(spec: Spec) -> list[PoolSpec]:
    return [pool for pool in spec.pools if BUILD["masterLabel"].items() <= {**pool.selector, **pool.labels}.items()]


def _is_installed(spec: Spec) -> bool:
    return has_own_volcano(spec) and spec.addon("volcano")["install"].value is not False


def host_steps(spec: Spec) -> Iterator[str]:
    if _is_installed(spec) and not master_pools(spec):
        yield (
            "MindCluster's Volcano runs only on nodes with its label, which no pool has. Label a control plane "
            "node first: `kubectl label node NODE masterselector=dls-master-node`."
        )
    if has_own_volcano(spec) and settings(spec)["clusterd"].value is True:
        yield "ClusterD must run in the cluster, or MindCluster's Volcano schedules no NPU job."


def check_spec(spec: Spec) -> Iterator[Finding]:
    if _is_installed(spec):
        yield from _check_install(spec)
    else:
        cause = "addons.volcano.install is false" if has_own_volcano(spec) else "build is not mindcluster"
        used = ("build", "clusterd") if has_own_volcano(spec) else ("build",)
        for key, field in settings(spec).entries():
            if key not in used:
                yield warning(_UNUSED, field.key_span(), f"{key} has no effect, because {cause}", "remove it")
    for pool in spec.pools_of("ascend") if has_own_volcano(spec) else ():
        model, devices = pool.field["model"], servers.devices(pool)
        resource = FACTS["models"].get(model.text, {}).get("mindcluster")
        needs_one = resource == BUILD["needsAnnotation"] or (resource in BUILD["resources"] and devices > 8)
        if needs_one and not policy(pool) and not layouts.plugin_mode(pool):
            message = f"MindCluster's Volcano has no default policy for a server with {devices} {model.text}"
            yield error(_RULE, model, message, f"set the pool's policy to the server's {BUILD['annotation']}")


def _check_install(spec: Spec) -> Iterator[Finding]:
    own, addon = settings(spec), spec.addon("volcano")
    missing = [key for key in _IMAGES if not own[key].present]
    if missing and plugin_line(spec) not in (None, Version.of(PLUGIN["version"])):
        message = f"the default Volcano images are from MindCluster {PLUGIN['version']}, not {plugin_line(spec)}"
        yield warning(_RULE, own["build"], message, f"set {join(missing)} to that release's")
    if plugin_name(spec) is None:
        hint = "set plugin to the name of the .so file in the image's folder plugins"
        yield error(_RULE, own["schedulerImage"], "the name of this image's NPU plugin is not known", hint)
    for key, hint in _DERIVED.items():
        if key in own["initParams"]:
            yield error(_RULE, own["initParams"][key].key_span(), f"{key} follows from the spec", f"{hint} instead")
    line = Version.of(BUILD["chartVersion"])
    pinned = Version.parse(addon["version"].spelling.removeprefix("v")) if addon["version"].present else None
    if pinned and pinned != line and not own["schedulerImage"].present:
        message = f"chart {pinned} gives the CRDs and the webhook, but MindCluster's scheduler is built on {line}"
        yield warning(_RULE, addon["version"], message, "remove it")
    for key, field in addon.at("values.custom").entries():
        if str(key).startswith(("scheduler_", "controller_")) and key != "scheduler_name":
            message = f"{key} is for the chart's own pods, which MindCluster's replace"
            yield warning(_UNUSED, field.key_span(), message, "use accelerators.ascend.volcano.patches")
