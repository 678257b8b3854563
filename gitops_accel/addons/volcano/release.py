"""Volcano's Helm release, with only the values that the chosen chart reads."""

from collections.abc import Iterator, Sequence
from typing import Any

from gitops_accel.addons.controllers import controller_tolerations
from gitops_accel.cluster.model import Cluster
from gitops_accel.cluster.version import Version
from gitops_accel.core.component import Chart, ChartImage, PostRenderPatch, Release
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.spec import Spec
from gitops_accel.source.data import load_data
from gitops_accel.source.writer import dump

CHART = load_data(__file__, "chart.yaml")
RELEASE_NAME = "volcano"
# Against 1 each for CPU and memory, so that free devices stay together on few nodes.
BINPACK_WEIGHT = 10


def chart_version(spec: Spec) -> str:
    """The spec's, else the newest that supports its Kubernetes, else the newest."""
    pinned = spec.addon("volcano")["version"]
    if pinned.present:
        version = pinned.spelling.removeprefix("v")
        in_line = (entry["version"] for entry in CHART["releases"] if entry["version"].rpartition(".")[0] == version)
        return str(next(in_line, version))
    suitable = (entry for entry in CHART["releases"] if spec.kubernetes.within(entry["first"], entry["last"]))
    return str(next(suitable, CHART["releases"][0])["version"])


def reads(version: str, value: str) -> bool:
    return _is_from(version, CHART["since"][value])


def _is_from(version: str, line: str | None) -> bool:
    parsed = Version.parse(version)
    return parsed is None or parsed.within(line, None)


def check_release(spec: Spec) -> Iterator[Finding]:
    settings, version = spec.addon("volcano"), chart_version(spec)
    pinned, line = settings["version"], Version.parse(version)
    if line is None:
        newest = CHART["releases"][0]["version"]
        yield error("volcano-chart-version", pinned, f"{version} is not a chart version", f"use one such as {newest}")
        return
    known = next((entry for entry in CHART["releases"] if Version.of(entry["version"]) == line), None)
    if known and not spec.kubernetes.within(known["first"], known["last"]):
        yield warning(
            "volcano-kubernetes-version",
            pinned if pinned.present else spec.field["kubernetes"],
            f"Volcano {line} supports Kubernetes {known['first']} to {known['last']}, not {spec.kubernetes}",
            "set addons.volcano.version to a release that supports it"
            + (", or remove it to get the closest" if pinned.present else ", once there is one"),
        )
    custom = settings.at("values.custom")
    if custom["scheduler_name"].text and not reads(version, "scheduler_name"):
        yield error(
            "volcano-chart-version",
            custom["scheduler_name"],
            f"chart {version} ignores custom.scheduler_name, so no scheduler would take the generated tests",
            f"remove it, or use chart {CHART['since']['scheduler_name']} or later",
        )
    if spec.registry_mirror and custom["metrics_enable"].value is True:
        yield warning(
            "volcano-unmirrored-images",
            custom["metrics_enable"],
            "the chart's Prometheus, Grafana and kube-state-metrics images are fixed, so they bypass the mirror",
            "turn custom.metrics_enable off, and scrape Volcano with your own monitoring",
        )


def build_release(spec: Spec, cluster: Cluster, binpack: Sequence[str]) -> Release:
    version = chart_version(spec)
    user_values = spec.addon("volcano")["values"]
    tolerations = controller_tolerations(cluster)
    custom: dict[str, Any] = {}
    patches: list[PostRenderPatch] = []
    if reads(version, "scheduler_config_override"):
        custom["scheduler_config_override"] = dump(scheduler_config(binpack))
    if tolerations and reads(version, "default_tolerations"):
        custom["default_tolerations"] = tolerations
    elif tolerations:
        name = spec.addon("volcano")["releaseName"].text or RELEASE_NAME
        patches = [_toleration_patch(name, workload, tolerations) for workload in CHART["workloads"]]
    optional_kinds = [
        kind
        for switch, kinds in CHART["optionalClusterKinds"].items()
        if user_values["custom"][switch].value is True
        for kind in kinds
    ]
    return Release(
        Chart(CHART["repository"], CHART["name"], version),
        RELEASE_NAME,
        {"custom": custom} if custom else {},
        images=[
            _image(image, version, user_values) for image in CHART["images"] if _is_from(version, image.get("since"))
        ],
        post_render=patches,
        cluster_kinds=[*CHART["clusterKinds"], *optional_kinds],
    )


def scheduler_config(binpack: Sequence[str]) -> dict[str, Any]:
    """The chart's default plugins, with `binpack` told of the devices: it scores only the resources that it lists."""
    packing: dict[str, Any] = {"name": "binpack"}
    if binpack:
        packing["arguments"] = {
            "binpack.weight": BINPACK_WEIGHT,
            "binpack.resources": ", ".join(binpack),
            **{f"binpack.resources.{resource}": BINPACK_WEIGHT for resource in binpack},
        }
    ordering = [{"name": "priority"}, {"name": "gang", "enablePreemptable": False}, {"name": "conformance"}]
    placing = [
        {"name": "overcommit"},
        {"name": "drf", "enablePreemptable": False},
        {"name": "predicates"},
        {"name": "proportion"},
        {"name": "nodeorder"},
        packing,
    ]
    return {"actions": "enqueue, allocate, backfill", "tiers": [{"plugins": ordering}, {"plugins": placing}]}


def _toleration_patch(release: str, workload: dict[str, str], tolerations: list[dict[str, str]]) -> PostRenderPatch:
    return PostRenderPatch(
        {
            "apiVersion": workload["apiVersion"],
            "kind": workload["kind"],
            "metadata": {"name": f"{release}-{workload['suffix']}"},
            "spec": {"template": {"spec": {"tolerations": tolerations}}},
        },
        "every pool is tainted, and this version of the chart has no value for tolerations",
        ("/spec/template/spec/tolerations",),
    )


def _image(image: dict[str, Any], version: str, user_values: Field) -> ChartImage:
    name_key, own_tag = f"basic.{image['part']}_image_name", f"basic.{image['part']}_image_tag_version"
    has_own_tag = reads(version, "component_image_tags") and user_values.at(own_tag).value
    whole = ChartImage(
        name_key,
        image["name"],
        f"v{version}",
        tag_key=own_tag if has_own_tag else "basic.image_tag_version",
        enabled_key=f"custom.{image['switch']}",
        enabled=image["enabled"],
    )
    if not reads(version, "image_registry"):
        return whole
    return whole._replace(key="basic.image_registry", default=CHART["registry"], name=image["name"], name_key=name_key)
