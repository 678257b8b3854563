"""What Gaudi nodes advertise, and the mistakes in their part of a spec."""

from collections.abc import Iterator

from gitops_accel.accelerators.gaudi import FACTS, NAME
from gitops_accel.accelerators.gaudi.settings import SOFTWARE, mode_of, plugin_image, version_of
from gitops_accel.cluster.taints import untolerated
from gitops_accel.core.accelerator import Advertisement
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.images import is_tag
from gitops_accel.core.spec import PoolSpec, Spec
from gitops_accel.core.wording import join

# A ClusterPolicy has one selector, so several pools need a label in common.
COMMON_LABEL = {"gitops-accel/gaudi": "true"}
_UNCONFIRMED = "gaudi-unconfirmed"
_MODES_THAT_READ = {
    "image": ("plugin", "policy"),
    "containerEngine": ("policy",),
    "values": ("operator",),
    "namespace": ("plugin", "operator"),
}


def check_spec(spec: Spec) -> Iterator[Finding]:
    settings = spec.settings(NAME)
    if settings["install"].value is False:
        return
    mode = mode_of(settings)
    for key, modes in _MODES_THAT_READ.items():
        if settings[key].present and mode not in modes:
            message = f"{settings[key].dotted} has no effect in mode {mode}"
            yield warning("unused-setting", settings[key].key_span(), message, f"use mode {join(modes, 'or')}")
    if not spec.kubernetes.within(SOFTWARE["oldestKubernetes"], None):
        message = f"the Gaudi device plugin is made for Kubernetes {SOFTWARE['oldestKubernetes']} and later"
        yield warning(_UNCONFIRMED, spec.field["kubernetes"], message, "upgrade the cluster")
    yield from _check_version(settings, mode)
    if mode == "policy":
        yield from _check_policy(settings)
    if mode == "operator":
        mirror = ", so the registry mirror is not applied to it" if spec.registry_mirror else ""
        message = f"the values and images of the chart {SOFTWARE['chart']['name']} are unknown{mirror}"
        hint = "compare `values` with `helm show values`; modes plugin and policy are checked in full"
        yield warning(_UNCONFIRMED, settings["mode"], message, hint)
    for pool in spec.pools_of(NAME) if mode != "plugin" else ():
        if taints := untolerated(pool.taints, ()):
            message = f"a ClusterPolicy takes no tolerations, and the operator's pods may not tolerate {join(taints)}"
            yield warning(_UNCONFIRMED, pool.field["taints"], message, "remove the taint, or use mode plugin")


def _check_version(settings: Field, mode: str) -> Iterator[Finding]:
    version, known = version_of(settings), SOFTWARE["versions"]
    if not is_tag(version):
        yield error("invalid-spec", settings["version"], f"{version} cannot be an image's tag", f"use {known[0]}")
    elif mode == "plugin" and (settings["image"].present or version in SOFTWARE["olderPlugin"]["versions"]):
        return
    elif mode != "operator" and version not in known:
        hint = f"check that the generated images exist, or use {join(known, 'or')}"
        yield warning(_UNCONFIRMED, settings["version"], f"no images are known for release {version}", hint)


def _check_policy(settings: Field) -> Iterator[Finding]:
    if not settings["containerEngine"].present:
        message = "mode policy needs containerEngine: the operator rewrites that engine's configuration"
        yield error("invalid-spec", settings["mode"], message, "set it to containerd, crio or docker")
    if plugin_image(settings).digest:
        message = "a ClusterPolicy names an image by its tag, not by a digest"
        yield error("invalid-spec", settings["image"], message, "remove the digest")


def advertise(pool: PoolSpec, spec: Spec) -> Advertisement:
    settings = spec.settings(NAME)
    writes_policy = mode_of(settings) == "policy" and settings["install"].value is not False
    return Advertisement(
        resources={FACTS["resource"]: pool.field["devices"].value},
        assigned_labels=COMMON_LABEL if writes_policy and len(spec.pools_of(NAME)) > 1 else {},
        unknown_labels=("habana.ai/*",),
    )
