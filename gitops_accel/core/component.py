"""What an accelerator or an addon asks to have installed, in terms that suit every delivery tool."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding

Manifest = dict[str, Any]
PodSecurity = Literal["restricted", "baseline", "privileged"]


class Chart(NamedTuple):
    # `https://…`, or `oci://…` without the chart's name.
    repository: str
    name: str
    version: str


class ChartImage(NamedTuple):
    """An image that a chart pulls. Its reference is `<value at key>[/<name>]:<tag>`; keys are dotted paths."""

    # The value that holds the registry, and that a mirror rewrites.
    key: str
    default: str
    # Empty where the value at `key` is the whole reference.
    tag: str
    name: str = ""
    name_key: str = ""
    tag_key: str = ""
    # The switch that the image depends on, and its default. An image that is off is rewritten but not listed.
    enabled_key: str = ""
    enabled: bool = True
    # Shown beside the image in the list of what to copy.
    remark: str = ""


class PostRenderPatch(NamedTuple):
    """A change to a chart's output that no value can make."""

    # A strategic merge patch, with `apiVersion`, `kind` and `metadata.name`.
    patch: Manifest
    reason: str
    # JSON pointers to what it sets, for a tool that must leave the manual edit alone.
    pointers: tuple[str, ...] = ()


class Drift(NamedTuple):
    """Fields that differ on every render, or that a controller changes after they are applied."""

    group: str
    kind: str
    name: str
    pointers: tuple[str, ...]


class Readiness(NamedTuple):
    """How to wait for a custom resource that the delivery tools cannot judge."""

    api_version: str
    kind: str
    # A key of `status`.
    status_field: str
    ready: str
    failed: str | None = None


class Pin(NamedTuple):
    """A version that a tree keeps until it is upgraded, or until it would be the version `of` something else."""

    of: str
    version: str


class ValuesSource(NamedTuple):
    """Helm values that are kept out of the spec, in a Secret or a ConfigMap."""

    kind: str
    name: str
    key: str


@dataclass
class Release:
    chart: Chart
    name: str
    values: dict[str, Any]
    images: Sequence[ChartImage] = ()
    post_render: Sequence[PostRenderPatch] = ()
    # The CRDs in the chart's `crds/` folder: replaced on upgrade, never deleted.
    crds: Sequence[str] = ()
    # The cluster-scoped kinds that the chart makes, as `group/Kind`, and the other namespaces that it writes to.
    cluster_kinds: Sequence[str] = ()
    other_namespaces: Sequence[str] = ()
    timeout_minutes: int = 10
    # True where the chart's uninstall hooks delete CRDs or others' objects. Argo CD cannot skip them.
    skips_uninstall_hooks: bool = False
    # Set by the pipeline. Where the chart comes from elsewhere: its makers' repository, and any path in the Git one.
    published_at: str = ""
    chart_path: str = ""
    values_from: Sequence[ValuesSource] = ()
    # By the field of a Flux HelmRepository: the name of a Secret for the chart's repository.
    repository_secrets: Mapping[str, str] = field(default_factory=dict)
    # Kustomize patches that give its pods the site's settings, and the namespaces that those pods run in.
    site_patches: Sequence[dict[str, Any]] = ()
    pod_namespaces: Sequence[str] = ()

    @property
    def is_tarball(self) -> bool:
        return self.chart_path.endswith((".tgz", ".tar.gz"))


@dataclass
class Component:
    """One unit of ordering: a Helm release, or plain objects.

    The pipeline applies `install`, `values` and `patches` from `settings`, and the registry mirror.
    """

    # A DNS label, unique in the tree; it names the folder.
    name: str
    namespace: str
    # The block of the spec that tunes this component.
    settings: Field
    release: Release | None = None
    # Namespaced objects state their namespace; an object without one is cluster-scoped.
    objects: list[Manifest] = field(default_factory=list)
    # Dotted paths at which its custom resources name an image outside a container, for the mirror.
    # `*` is any key. An image is a reference, or a map of `repository` and `tag`.
    image_fields: Sequence[str] = ()
    pod_security: PodSecurity = "baseline"
    # True where its objects' namespaces belong to others: the tree neither creates nor labels them.
    is_guest: bool = False
    # Components that must be ready first. One that is not installed is skipped.
    needs: Sequence[str] = ()
    # The user's own apps that must be ready first, as `name` or `namespace/name`. The pipeline sets it.
    outside_needs: Sequence[str] = ()
    # Tests run to completion, and again whenever what they need changes. Nothing waits on them.
    test: bool = False
    readiness: Sequence[Readiness] = ()
    drift: Sequence[Drift] = ()
    # Files for a person to put in place, by path in the tree. They are never applied.
    files: dict[str, str] = field(default_factory=dict)


@dataclass
class Guide:
    """One system's part of the tree's README, as Markdown paragraphs."""

    hosts: list[str] = field(default_factory=list)
    manual_steps: list[str] = field(default_factory=list)
    tests: list[str] = field(default_factory=list)
    upgrade: list[str] = field(default_factory=list)
    removal: list[str] = field(default_factory=list)


@dataclass
class Bundle:
    """All that one accelerator or addon contributes to a tree."""

    title: str
    components: list[Component]
    guide: Guide = field(default_factory=Guide)
    findings: list[Finding] = field(default_factory=list)
    # The addons that it needs, each with the options that the addon's `build` documents.
    addons: dict[str, Mapping[str, Any]] = field(default_factory=dict)
    # JSON data that the next `generate` offers in `Spec.record`. Given that, a builder must make the same bundle again.
    record: dict[str, Any] = field(default_factory=dict)
    # The versions in use, by the dotted key in the system's block that sets each. A chart's `version` needs no entry.
    pins: dict[str, Pin] = field(default_factory=dict)
