"""MindCluster's scheduler and controller. Their images start a shell by default, so Volcano's chart cannot run them."""

from typing import Any

from gitops_accel.accelerators.ascend import own_volcano
from gitops_accel.accelerators.ascend.own_volcano import BUILD
from gitops_accel.addons.volcano.scheduler import scheduler_name
from gitops_accel.addons.volcano.vendor import VendorBuild
from gitops_accel.core.component import Manifest
from gitops_accel.core.spec import Spec
from gitops_accel.source.templates import render_manifests
from gitops_accel.source.writer import dump

_CONTROL_PLANE = [
    {"key": f"node-role.kubernetes.io/{role}", "operator": "Exists", "effect": "NoSchedule"}
    for role in ("control-plane", "master")
]


def vendor_build(spec: Spec) -> VendorBuild:
    def objects(namespace: str, config: dict[str, Any]) -> list[Manifest]:
        taints = sorted({taint for pool in own_volcano.master_pools(spec) for taint in pool.taints})
        return render_manifests(
            __file__,
            "volcano.yaml.j2",
            namespace=namespace,
            config=dump(_with_npu_plugin(config, spec)),
            scheduler_image=own_volcano.image(spec, "schedulerImage"),
            controller_image=own_volcano.image(spec, "controllerImage"),
            name_flag=f"--scheduler-name={scheduler_name(spec)}",
            master_label=BUILD["masterLabel"],
            tolerations=[*_CONTROL_PLANE, *(taint.toleration() for taint in taints)],
        )

    return VendorBuild(own_volcano.settings(spec), BUILD["chartVersion"], objects)


def _with_npu_plugin(config: dict[str, Any], spec: Spec) -> dict[str, Any]:
    """As in MindCluster's own config, few other plugins score nodes. `binpack` does if it packs other devices."""
    tiers = [
        [
            plugin if plugin["name"] == "nodeorder" or "arguments" in plugin else plugin | {"enableNodeOrder": False}
            for plugin in tier["plugins"]
            if plugin["name"] != "overcommit"
        ]
        for tier in config["tiers"]
    ]
    tiers[0].append({"name": own_volcano.plugin_name(spec)})
    params = {"name": "init-params", "arguments": own_volcano.init_params(spec)}
    return config | {
        "tiers": [{"plugins": plugins} for plugins in tiers],
        "configurations": [*config.get("configurations", ()), params],
    }
